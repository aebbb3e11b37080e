//! Where a collider is between Avian's steps: carried on at the velocity that it had.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Hit, Sweep};
use parry3d_f64::math::Pose;

/// Differences under these, in metres, radians and m/s, are the rounding of Avian's `f32`.
const SAME_PLACE: f64 = 1e-3;
const SAME_TURN: f64 = 1e-5;
const SAME_VELOCITY: f64 = 1e-3;

/// A surface whose normal points up by this much, about 45°, is on top of its solid.
const ON_TOP: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub pose: Pose,
    pub known_at: Duration,
    /// The point that it spins about, and that has `velocity`.
    pub pivot: DVec3,
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
    /// A platform moves what is in its way. A dynamic body only blocks and carries, or a pebble
    /// would shove a character.
    pub shoves: bool,
}

impl Course {
    pub fn still(pose: Pose) -> Self {
        let (pivot, velocity, spin) = (pose.translation, DVec3::ZERO, DVec3::ZERO);
        Self { pose, known_at: Duration::ZERO, pivot, velocity, spin, shoves: false }
    }

    /// At least the speed of every point in a box.
    pub fn top_speed(&self, low: DVec3, high: DVec3) -> f64 {
        let furthest = (self.pivot - low).max(high - self.pivot).length();
        self.velocity.length() + self.spin.length() * furthest
    }

    /// Whether `later` is just where this course leads, so that a path planned on it still holds.
    /// One planned on a spinning body never does, since each point of it turns.
    pub fn leads_to(&self, later: &Self) -> bool {
        let expected = self.pose_at(later.known_at);
        expected.translation.abs_diff_eq(later.pose.translation, SAME_PLACE)
            && expected.rotation.abs_diff_eq(later.pose.rotation, SAME_TURN)
            && self.velocity.abs_diff_eq(later.velocity, SAME_VELOCITY)
            && (later.spin == DVec3::ZERO || later.known_at == self.known_at)
    }

    /// The hit on the moving collider, given the `hit` of a sweep on it standing at a pose.
    pub fn sweep(
        &self,
        sweep: &Sweep,
        hit: impl FnOnce(&Sweep, Pose) -> Option<Hit>,
    ) -> Option<Hit> {
        let pivot = self.pivot + self.velocity * self.seconds_to(sweep.time);
        let velocity_at = |point: DVec3| self.velocity + self.spin.cross(point - pivot);
        let seconds = if self.shoves { sweep.duration.as_secs_f64() } else { 0.0 };
        let travel = velocity_at(sweep.from) * seconds;
        let mut relative = *sweep;
        relative.motion -= travel;

        let mut hit = hit(&relative, self.pose_at(sweep.time))?;
        if self.shoves {
            hit.velocity = velocity_at(hit.point);
        } else if hit.normal.y >= ON_TOP {
            // Its shape is not carried on between steps, so neither may its plane be.
            hit.velocity = velocity_at(hit.point).reject_from_normalized(hit.normal);
        }
        hit.point += travel * hit.fraction;
        Some(hit)
    }

    /// How long it is carried on for, to get to `time`.
    fn seconds_to(&self, time: Duration) -> f64 {
        if self.shoves { time.as_secs_f64() - self.known_at.as_secs_f64() } else { 0.0 }
    }

    fn pose_at(&self, time: Duration) -> Pose {
        let seconds = self.seconds_to(time);
        if seconds == 0.0 || (self.velocity, self.spin) == (DVec3::ZERO, DVec3::ZERO) {
            return self.pose;
        }
        let turn = DQuat::from_scaled_axis(self.spin * seconds);
        let arm = turn * (self.pose.translation - self.pivot);
        Pose::from_parts(self.pivot + self.velocity * seconds + arm, turn * self.pose.rotation)
    }
}
