use anyhz::Cooldown;
use godot::prelude::*;

use crate::report;

/// The wait between uses of a weapon or an ability, which gives the same uses per second at any
/// frame rate. It starts ready.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct AnyhzCooldown {
    cooldown: Cooldown,
}

#[godot_api]
impl AnyhzCooldown {
    /// A cooldown of `seconds` between uses, or null if that is out of range.
    #[func]
    fn create(seconds: f64) -> Option<Gd<Self>> {
        report("AnyhzCooldown.create", Cooldown::new(seconds))
            .map(|cooldown| Gd::from_object(Self { cooldown }))
    }

    /// Changes the time between uses, counting from the last one.
    #[func]
    fn set_period(&mut self, seconds: f64) {
        report("AnyhzCooldown.set_period", self.cooldown.set_period(seconds));
    }

    /// Passes a frame, and returns how many uses fall in it. While `held`, it is used each time
    /// that it is ready.
    #[func]
    fn step(&mut self, held: bool, delta: f64) -> i64 {
        report("AnyhzCooldown.step", self.cooldown.step(held, delta)).unwrap_or_default() as i64
    }

    /// Uses it now, if it is ready.
    #[func]
    fn try_use(&mut self) -> bool {
        self.cooldown.try_use()
    }

    /// How full its bar is: 0 just after a use, and 1 when ready.
    #[func]
    fn get_progress(&self) -> f64 {
        self.cooldown.progress()
    }
}
