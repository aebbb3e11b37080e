use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Tuning};

use crate::adjust::go_straight;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;

settings! {
    /// Goes straight for a set time at a press of the button `dash`, with no gravity or steering. A
    /// jump ends it and keeps its speed.
    ///
    /// It follows the walk. With none held it follows the aim, or in 2D the latest walk.
    pub struct Dash as "dash" {
        /// How fast it goes.
        speed: f64 = 24.0, in "m/s";
        /// How long it lasts.
        duration: f64 = 0.15, in "s";
        /// The speed that is left at the end. If low, the dash stops dead.
        exit_speed: f64 = 10.0, in "m/s";
        /// From the end of one to the start of the next.
        cooldown: f64 = 0.4, in "s";
        /// How many there are for each time in the air.
        air_dashes: u32 = 1, from 0 to 100, slider 10;
        /// Whether it goes along the [aim](anyhz::Mover::set_aim) instead, up and down too.
        follows_aim: bool = false;
    }
}

impl Dash {
    /// The [button](anyhz::Mover::set_button) that it answers to.
    pub const BUTTON: &'static str = Self::NAME;
}

impl Rule for Dash {
    fn role(&self) -> Role {
        Role::State
    }

    /// Remembers its direction.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let has_one = now.is_supported() || now.record.uses < self.air_dashes;
        let aim = if self.follows_aim { now.aim() } else { DVec3::ZERO };
        let way = aim.try_normalize().or(now.forward().try_normalize());
        way.filter(|_| has_one && now.is_pressed(Self::BUTTON))
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        now.last_for(self.duration);
        now.mover.set_velocity(now.mover.ground_velocity() + now.record.vector * self.speed)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        if now.is_time_up() {
            let stride = now.stride().clamp_length_max(self.exit_speed);
            now.mover.set_velocity(now.mover.ground_velocity() + stride)?;
        }
        // A jump of the same instant, which the dash has levelled, does not end it.
        let has_jumped = now.event == EventKind::Jumped && now.mover.velocity().y > 0.0;
        Ok(!now.is_time_up() && !has_jumped)
    }

    fn adjust(&self, _: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        go_straight(tuning);
        Ok(())
    }

    fn cooldown(&self) -> f64 {
        self.cooldown
    }
}
