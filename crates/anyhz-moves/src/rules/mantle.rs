use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::adjust::go_straight;
use crate::moment::Moment;
use crate::rule::{Role, Rule};
use crate::sense::INTENT;
use crate::settings::settings;

/// How far onto the ledge the body goes, in radii. At 1, its axis would be over the edge.
const DEPTH: f64 = 1.5;

/// How far above the ledge it passes, in radii.
const CLEARANCE: f64 = 0.05;

/// The seconds between tries, in which a body that something keeps from the ledge can fall away.
const RETRY: f64 = 0.3;

settings! {
    /// Climbs onto a ledge that the walk presses toward in the air: straight up, and then forward.
    pub struct Mantle as "mantle" {
        /// How far above the feet the ledge can be.
        reach: f64 = 1.5, in "m";
        /// How fast it goes.
        speed: f64 = 6.0, in "m/s", from 0.01 to 10_000;
    }
}

impl Rule for Mantle {
    fn role(&self) -> Role {
        Role::Support
    }

    /// Remembers the way that is left to go.
    fn is_due(&self, now: &Moment) -> Option<DVec3> {
        let normal = now.wall_ahead().filter(|_| !now.mover.is_grounded())?.normal;
        let radius = now.mover.tuning().radius;
        let clearance = CLEARANCE * radius;
        // A cast that began on the ceiling would hit it or not by rounding.
        let ceiling = now.cast(DVec3::ZERO, DVec3::Y * self.reach);
        let headroom = ceiling.map_or(self.reach, |hit| hit.fraction * self.reach - clearance);
        let (top, forward) = (DVec3::Y * headroom, -normal * DEPTH * radius);
        if now.cast(top, forward).is_some() {
            return None;
        }
        let ledge = headroom - now.drop_to_ground(top + forward, headroom)?;
        (ledge > clearance).then(|| forward.with_y(ledge + clearance))
    }

    fn start(&self, now: &mut Moment) -> Result<(), Error> {
        self.go(now, DVec3::Y * now.record.vector.y)
    }

    /// A body that has been stopped lets go, and so does one that has not come up to the ledge.
    fn carry_on(&self, now: &mut Moment) -> Result<bool, Error> {
        if now.stride() == DVec3::ZERO {
            return Ok(false);
        }
        let (onward, radius) = (now.record.vector, now.mover.tuning().radius);
        if now.is_time_up() && onward == DVec3::ZERO {
            // It goes on only as fast as the walk asks, so that it can stop on a narrow top.
            let share = now.walk().dot(now.stride().normalize_or_zero()) / INTENT;
            now.set_stride(now.mover.carry(), now.stride() * share.clamp(0.0, 1.0))?;
        } else if now.is_time_up() && now.drop_to_ground(onward, radius).is_some() {
            self.go(now, onward)?;
        }
        Ok(!now.is_time_up())
    }

    fn adjust(&self, now: &Moment, tuning: &mut Tuning) -> Result<(), Error> {
        go_straight(now, tuning);
        Ok(())
    }

    fn carrier(&self, now: &Moment) -> Option<DVec3> {
        Some(now.velocity_of(now.wall_ahead()))
    }

    fn is_watching(&self, now: &Moment) -> bool {
        !now.record.is_active && !now.mover.is_grounded() && now.wall_ahead().is_some()
    }

    fn cooldown(&self) -> f64 {
        RETRY
    }
}

impl Mantle {
    /// Sets out on one leg of the way.
    fn go(&self, now: &mut Moment, leg: DVec3) -> Result<(), Error> {
        now.record.vector -= leg;
        now.last_for(leg.length() / self.speed);
        now.set_stride(now.velocity_of(now.wall_ahead()), leg.normalize_or_zero() * self.speed)
    }
}
