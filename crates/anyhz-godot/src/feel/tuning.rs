use anyhz::Error;
use anyhz_moves::Feel;
use godot::classes::Engine;
use godot::prelude::*;

use super::named;
use crate::generated::AnyhzTuning;
use crate::report;
use crate::resource::Holder;

#[godot_api(secondary)]
impl AnyhzTuning {
    /// The tuning of a feel: "default", "template", "strafe" or "platformer".
    #[func]
    fn from_feel(name: StringName) -> Option<Gd<Self>> {
        named("AnyhzTuning", &name).map(|feel| Self::holding(feel.tuning()))
    }

    /// A tuning that walks and jumps as a `move_and_slide` script with these three numbers does, at
    /// the project's tick rate. As in Godot's template, starts and stops are instant.
    ///
    /// In 2D, give the body's `pixels_per_meter`. Set `falls_at_once` if the script adds gravity
    /// after it has set the jump's velocity and before it moves, which the template does not.
    #[func]
    fn from_script(
        speed: f64,
        jump_velocity: f64,
        gravity: f64,
        #[opt(default = 1.0)] pixels_per_meter: f64,
        #[opt(default = false)] falls_at_once: bool,
    ) -> Option<Gd<Self>> {
        let tick = 1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second());
        let [speed, jump, gravity] =
            [speed, jump_velocity, gravity].map(|it| it.abs() / pixels_per_meter);
        let jump = if falls_at_once { jump - gravity * tick } else { jump };
        let checked = Error::check_range("pixels_per_meter", pixels_per_meter, 1.0, 4096.0);
        let tuning = checked.and_then(|()| Feel::of_script(speed, jump, gravity, tick));
        report("AnyhzTuning.from_script", tuning).map(Self::holding)
    }
}
