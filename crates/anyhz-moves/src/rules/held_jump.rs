use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Tuning};

use crate::adjust::weightless;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;

settings! {
    /// Keeps a jump at its launch speed while jump is held. The heights of jumps are then those of a tap.
    pub struct HeldJump as "held_jump" {
        /// For how long at most.
        duration: f64 = 0.2, in "s";
    }
}

impl Rule for HeldJump {
    fn role(&self) -> Role {
        Role::Accent
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        (now.event == EventKind::Jumped && is_held_up(now)).then_some(DVec3::ZERO)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        now.last_for(self.duration);
        Ok(())
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        if now.event == EventKind::Jumped {
            self.start(now)?;
        }
        Ok(is_held_up(now) && !now.is_time_up())
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        weightless(now, tuning);
        Ok(())
    }
}

fn is_held_up(now: &Moment) -> bool {
    now.mover.is_jump_held() && now.stride().y > 0.0 && !now.is_supported()
}
