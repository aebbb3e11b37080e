use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::adjust::float;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;
use crate::turns::REST;

settings! {
    /// Flies from one press of the button `fly` to the next. Jump goes up and crouch goes down.
    pub struct Fly as "fly" {
        /// How fast it goes.
        speed: f64 = 12.0, in "m/s";
        /// The rate at which it starts and stops. If low, it drifts.
        response: f64 = 6.0, in "/s", from 0.01 to 10_000, slider 20;
        /// Whether flying forward follows the [aim](anyhz::Mover::set_aim) up and down.
        follows_aim: bool = true;
    }
}

impl Fly {
    /// The [button](anyhz::Mover::set_button) that it answers to.
    pub const BUTTON: &'static str = Self::NAME;
}

impl Rule for Fly {
    fn role(&self) -> Role {
        Role::Support
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        now.is_pressed(Self::BUTTON).then_some(DVec3::ZERO)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        Ok(!now.is_pressed(Self::BUTTON))
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        float(now, tuning, now.course(self.follows_aim), self.speed, self.response)
    }

    /// A change of aim is no event.
    fn is_watching(&self, now: &Moment) -> bool {
        now.record.is_active && self.follows_aim && now.walk() != DVec3::ZERO
    }

    /// The press that ends a flight must not start the next.
    fn cooldown(&self) -> f64 {
        REST.as_secs_f64()
    }
}
