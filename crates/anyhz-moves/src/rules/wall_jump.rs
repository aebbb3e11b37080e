use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::adjust::coast;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::settings::settings;
use crate::turns::REST;

settings! {
    /// Jumps off a wall, keeping the speed along it. The tuning's `jump_buffer` and `coyote_time` hold
    /// for walls as they do for ground.
    pub struct WallJump as "wall_jump" {
        /// How high it goes.
        height: f64 = 1.5, in "m";
        /// The speed away from the wall.
        push_speed: f64 = 7.0, in "m/s";
        /// For how long the walk has no say. If short, one wall can be climbed.
        steer_lock: f64 = 0.2, in "s";
        /// How far from a wall it can be made. At zero the body must touch it.
        reach: f64 = 0.0, in "m", slider 2;
    }
}

impl Rule for WallJump {
    fn role(&self) -> Role {
        Role::Leap
    }

    /// Remembers the wall's normal.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        (now.is_jump_waiting() && !now.is_supported()).then_some(())?;
        // The body still touches a wall for a moment after it has jumped from it.
        let is_new = |then| now.record.uses == 0 || then > now.record.began.saturating_add(REST);
        let is_late = |then| !now.is_within(then, now.mover.tuning().coyote_time);
        let touched = now.past.wall.filter(|&(_, then)| is_new(then) && !is_late(then));
        let near = || now.wall_within(self.reach).filter(|_| !now.record.is_active);
        touched.map(|(normal, _)| normal).or_else(|| Some(near()?.normal))
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        let normal = now.record.vector;
        now.last_for(self.steer_lock.max(REST.as_secs_f64()));
        let wall = self.wall_velocity(now);
        let along = now.stride_over(wall).reject_from_normalized(normal);
        now.mover.set_carrier(Some(wall))?;
        now.jump(wall, along + normal * self.push_speed, self.height)
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        Ok(!now.is_time_up() && !now.mover.is_grounded() && self.is_due(now).is_none())
    }

    fn adjust(&self, _: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        coast(&mut tuning.air);
        Ok(())
    }
}

impl WallJump {
    fn wall_velocity(&self, now: &Moment) -> DVec3 {
        // A wall that was left within the coyote time is still near.
        let reach = self.reach.max(now.mover.tuning().radius);
        let behind = || now.cast(DVec3::ZERO, now.record.vector * -reach).map(|hit| hit.velocity);
        let touched = now.upright_wall().map(|wall| wall.velocity);
        touched.or_else(behind).unwrap_or(now.mover.carry())
    }
}
