use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Tuning};

use crate::adjust::{coast, sink};
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::{INTENT, SAME_WALL, level};
use crate::settings::{MOST, settings};

settings! {
    /// Runs along a wall that is met at speed, for as long as the walk leads on. Add a
    /// [`WallJump`](crate::WallJump) to jump off. After one run, a wall takes another only after a jump.
    pub struct WallRun as "wall_run" {
        /// The least speed along the wall, in m/s.
        min_speed: f64 = 4.0, from 0.0, to MOST;
        /// A slower run is boosted to this, in m/s.
        speed: f64 = 10.0, from 0.0, to MOST;
        /// For how long at most, in seconds.
        duration: f64 = 1.5, from 0.0, to MOST;
        /// The share of gravity that is left once the body has stopped rising, from 0 to 1.
        gravity_scale: f64 = 0.1, from 0.0, to 1.0;
    }
}

impl Rule for WallRun {
    fn role(&self) -> Role {
        Role::State
    }

    /// Remembers the wall's normal.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let is_spent =
            |normal: DVec3| now.record.uses > 0 && normal.dot(now.record.vector) >= SAME_WALL;
        self.wall(now).filter(|&normal| !is_spent(normal))
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        now.last_for(self.duration);
        let along = along(now, now.record.vector).clamp_length_min(self.speed);
        now.mover.set_velocity(along.with_y(now.mover.velocity().y.max(0.0)))
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        let wall = self.wall(now).filter(|normal| normal.dot(now.record.vector) >= SAME_WALL);
        now.record.vector = wall.unwrap_or(now.record.vector);
        Ok(wall.is_some() && !now.is_time_up())
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        let grip = -now.record.vector * tuning.gravity;
        tuning.force = grip.clamp_length_max(MOST / 2.0).into();
        coast(&mut tuning.air);
        sink(tuning, tuning.gravity * self.gravity_scale);
        Ok(())
    }

    /// A wall may curve.
    fn is_watching(&self, now: &Moment) -> bool {
        now.record.is_active
    }

    fn refills(&self, now: &Moment) -> bool {
        now.is_supported() || now.event == EventKind::Jumped
    }
}

impl WallRun {
    /// A wall that the body is going along, with a walk that leads on and not away from it.
    fn wall(&self, now: &Moment) -> Option<DVec3> {
        now.upright_wall().filter(|&normal| {
            let (along, walk) = (along(now, normal), now.walk());
            let leads_on = walk.dot(level(along)) >= INTENT && walk.dot(normal) < INTENT;
            leads_on && along.length() >= self.min_speed && !now.mover.is_grounded()
        })
    }
}

fn along(now: &Moment, normal: DVec3) -> DVec3 {
    now.mover.velocity().with_y(0.0).reject_from_normalized(normal)
}
