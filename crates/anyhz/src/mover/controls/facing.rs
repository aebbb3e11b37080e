//! The way that a character faces, which turns toward a goal in closed form. It moves nothing.

use core::f64::consts::TAU;

use glam::DVec3;

use crate::clock::{self, Nanos};
use crate::math::{self, Fade};
use crate::mover::tolerance::NEGLIGIBLE;
use crate::tuning::Tuning;

/// Angles are in radians about the body's y, with zero along -z, and leave out the ground's turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    /// When it had this yaw and rate.
    pub since: Nanos,
    pub yaw: f64,
    /// In radians a second.
    pub rate: f64,
    pub goal: f64,
}

impl Facing {
    pub fn still(since: Nanos, yaw: f64) -> Self {
        Self { since, yaw, rate: 0.0, goal: yaw }
    }

    /// The same turn, as it stands at a later time.
    pub fn at(self, time: Nanos, tuning: &Tuning) -> Self {
        let (t, gap) = (clock::seconds(time.saturating_sub(self.since)), self.yaw - self.goal);
        if (gap, self.rate) == (0.0, 0.0) {
            return Self { since: time, ..self };
        }
        let (gap, rate) = if tuning.turn_speed_degrees > 0.0 {
            let most = tuning.turn_speed_degrees.to_radians() * t;
            (gap - gap.clamp(-most, most), 0.0)
        } else {
            // A critically damped spring: `gap'' = -k² gap - 2 k gap'`.
            let k = tuning.turn_glide.rate;
            let (swing, left) = (self.rate + k * gap, Fade::new(k, t).kept);
            ((gap + swing * t) * left, (self.rate - k * swing * t) * left)
        };
        Self { since: time, yaw: self.goal + gap, rate, goal: self.goal }
    }

    /// Sets out for `goal` by the shorter way. The goal that it has changes no bit.
    pub fn turn_to(&mut self, goal: f64, now: Nanos, tuning: &Tuning) {
        if math::remainder(goal - self.goal, TAU).abs() > NEGLIGIBLE {
            *self = self.at(now, tuning);
            self.goal = self.yaw + math::remainder(goal - self.yaw, TAU);
        }
    }
}

/// The yaw that faces along `way`.
pub fn yaw_of(way: DVec3) -> f64 {
    math::atan2(0.0 - way.x, 0.0 - way.z)
}
