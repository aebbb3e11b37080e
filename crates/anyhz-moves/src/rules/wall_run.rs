use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Law, Tuning};

use crate::adjust::{coast, sink};
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::{INTENT, SAME_WALL, Wall, level};
use crate::settings::{MOST, settings};

/// A body that moves away from a wall at this share of `min_speed` is leaving it.
const PARTING: f64 = 0.25;

/// A run slips past a panel that stands out by up to this, in radii.
const LIP: f64 = 0.25;

settings! {
    /// Runs along a wall that is met at speed, for as long as the walk leads on. Add a
    /// [wall jump](crate::WallJump) to jump off. After one run, a wall takes another only after a
    /// jump. It is for 3D.
    pub struct WallRun as "wall_run" {
        /// The least speed along the wall.
        min_speed: f64 = 4.0, in "m/s";
        /// A slower run is boosted to this.
        speed: f64 = 10.0, in "m/s";
        /// For how long at most.
        duration: f64 = 1.5, in "s";
        /// The share of gravity that is left once the body has stopped rising.
        gravity_scale: f64 = 0.1, from 0 to 1;
        /// How far from a wall a run can start. At zero the body must touch it.
        reach: f64 = 0.0, in "m", slider 2;
        /// How fast the walk builds up to `speed`. At zero the run starts there.
        acceleration: f64 = 0.0, in "m/s²", slider 100;
        /// The share of an upward speed that is kept on starting.
        rise_kept: f64 = 1.0, from 0 to 1;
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
        self.wall(now).map(|wall| wall.normal).filter(|&normal| !is_spent(normal))
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        now.last_for(self.duration);
        let boosted = if self.acceleration == 0.0 { self.speed } else { 0.0 };
        let wall = Wall { normal: now.record.vector, velocity: now.velocity_of(self.wall(now)) };
        let along = along(now, wall);
        let rise = now.stride_over(wall.velocity).y.max(0.0) * self.rise_kept;
        now.set_stride(wall.velocity, (level(along) * along.length().max(boosted)).with_y(rise))
    }

    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        let wall = self.wall(now).map(|wall| wall.normal);
        let wall = wall.filter(|normal| normal.dot(now.record.vector) >= SAME_WALL);
        let wall = wall.or_else(|| self.regained(now).map(|_| now.record.vector));
        now.record.vector = wall.unwrap_or(now.record.vector);
        now.past.wall = wall.map(|normal| (normal, now.time())).or(now.past.wall);
        Ok(wall.is_some() && !now.is_time_up())
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        let grip = -now.record.vector * tuning.gravity;
        tuning.force = grip.clamp_length_max(MOST / 2.0).into();
        tuning.corner_nudge = tuning.corner_nudge.max(LIP * tuning.radius);
        let air = &mut tuning.air;
        coast(air);
        if self.acceleration > 0.0 {
            (air.law, air.speed, air.acceleration) = (Law::Strafe, self.speed, self.acceleration);
        }
        sink(tuning, tuning.gravity * self.gravity_scale);
        Ok(())
    }

    fn carrier(&self, now: &Moment) -> Option<DVec3> {
        self.wall(now).or_else(|| self.regained(now)).map(|wall| wall.velocity)
    }

    /// A wall may curve, or come within reach.
    fn is_watching(&self, now: &Moment) -> bool {
        now.record.is_active || (self.reach > 0.0 && !now.is_supported())
    }

    fn refills(&self, now: &Moment) -> bool {
        now.is_supported() || now.event == EventKind::Jumped
    }
}

impl WallRun {
    /// A wall that the body is going along, with a walk that leads on and not away from it.
    fn wall(&self, now: &Moment) -> Option<Wall> {
        let is_nearing = |wall: &Wall| {
            wall.normal.dot(now.stride_over(wall.velocity)) < self.min_speed * PARTING
        };
        let near = || now.wall_within(self.reach).filter(is_nearing);
        now.upright_wall().or_else(near).filter(|&wall| self.can_run_on(wall, now))
    }

    /// The wall that the grip will bring the body back to within a radius, as past a facet or a seam.
    fn regained(&self, now: &Moment) -> Option<Wall> {
        let Tuning { radius, gravity, .. } = *now.mover.tuning();
        let hit = now.probe(now.record.vector * -2.0 * radius)?;
        let wall = Wall::upright(&hit).filter(|&wall| self.can_run_on(wall, now))?;
        let parting = wall.normal.dot(now.stride_over(wall.velocity)).max(0.0);
        let room = (1.0 - hit.fraction) * 2.0 * radius;
        (parting * parting <= 2.0 * gravity * room).then_some(wall)
    }

    fn can_run_on(&self, wall: Wall, now: &Moment) -> bool {
        let (along, walk) = (along(now, wall), now.walk());
        let leads_on = walk.dot(level(along)) >= INTENT && walk.dot(wall.normal) < INTENT;
        leads_on && along.length() >= self.min_speed && !now.mover.is_grounded()
    }
}

fn along(now: &Moment, wall: Wall) -> DVec3 {
    now.stride_over(wall.velocity).with_y(0.0).reject_from_normalized(wall.normal)
}
