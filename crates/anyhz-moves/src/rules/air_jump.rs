use anyhz::Error;
use anyhz::glam::DVec3;

use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;

settings! {
    /// Jumps again in the air. Ground, water and ladders give the jumps back.
    pub struct AirJump as "air_jump" {
        /// How many. One is a double jump.
        count: u32 = 1, from 0 to 100, slider 10;
        /// The height of each.
        height: f64 = 1.2, in "m";
        /// How far the jump turns the body to the walk. At 1 it can double back at full speed.
        redirect: f64 = 0.0, from 0 to 1;
    }
}

impl Rule for AirJump {
    fn role(&self) -> Role {
        Role::Accent
    }

    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let is_due = now.is_jump_pressed() && !now.is_supported() && now.record.uses < self.count;
        is_due.then_some(DVec3::ZERO)
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        let velocity = now.stride().with_y(0.0);
        let turned = now.walk().try_normalize().map_or(velocity, |way| way * velocity.length());
        now.jump(now.mover.carry(), velocity.lerp(turned, self.redirect), self.height)
    }
}
