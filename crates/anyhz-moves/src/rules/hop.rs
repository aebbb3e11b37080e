use anyhz::Error;
use anyhz::glam::DVec3;

use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::level;
use crate::settings::settings;

settings! {
    /// Jumps at the instant of each landing while jump is held, so that the ground takes no speed.
    pub struct Hop as "hop" {
        /// The speed that each hop adds.
        gain: f64 = 0.0, in "m/s";
        /// The speed at which hops add no more.
        top_speed: f64 = 16.0, in "m/s";
    }
}

impl Rule for Hop {
    fn role(&self) -> Role {
        Role::Accent
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let mover = &now.mover;
        (mover.is_jump_held() && mover.is_grounded() && mover.can_jump()).then_some(DVec3::ZERO)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        let gain = (self.top_speed - now.stride().length()).clamp(0.0, self.gain);
        now.jump(
            now.mover.carry(),
            now.stride() + level(now.stride()) * gain,
            now.mover.tuning().jump_height,
        )
    }
}
