use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::{MOST, settings};

settings! {
    /// Runs faster while the button `sprint` is held.
    pub struct Sprint as "sprint" {
        /// Multiplies the speed on the ground and in the air.
        speed_scale: f64 = 1.5, from 0 to 100, slider 3;
    }
}

impl Sprint {
    /// The [button](anyhz::Mover::set_button) that it answers to.
    pub const BUTTON: &'static str = Self::NAME;
}

impl Rule for Sprint {
    fn role(&self) -> Role {
        Role::Accent
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let is_running = now.walk() != DVec3::ZERO && !now.mover.is_crouch_held() && !now.is_borne;
        (is_running && now.mover.is_button_held(Self::BUTTON)).then_some(DVec3::ZERO)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        Ok(self.is_due(now).is_some())
    }

    fn adjust(&self, _: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        for handling in [&mut tuning.ground, &mut tuning.air] {
            handling.speed = (handling.speed * self.speed_scale).min(MOST);
        }
        Ok(())
    }
}
