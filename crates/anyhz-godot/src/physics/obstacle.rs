//! One shape of one body, carried on from the last physics tick at the velocity that it had.

use std::rc::Rc;

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz::{Hit, Sweep};

use super::form::Form;

/// Differences under these, in metres and m/s, are the rounding of Godot's `f32`.
const SAME_PLACE: f64 = 1e-3;
const SAME_VELOCITY: f64 = 1e-2;

/// A surface whose normal points up by this much, about 45°, is on top of its solid.
const ON_TOP: f64 = 0.7;

/// A body is on a one-way platform if it has sunk into it by no more than this, in metres.
const ONE_WAY_DEPTH: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
pub enum Mobility {
    /// It stays put. Its velocity is that of a conveyor belt.
    Static,
    /// It moves whatever is in its way.
    Platform,
    /// A rigid body or another character. It blocks and carries, but a pebble must not shove.
    Loose,
}

pub struct Obstacle {
    pub solid: u64,
    pub form: Rc<Form>,
    pub transform: DAffine3,
    pub mobility: Mobility,
    /// The velocity at the origin of `transform`, in m/s.
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
    pub friction_scale: f64,
    /// The only side from which it is solid, if it has one.
    pub one_way: Option<DVec3>,
}

impl Obstacle {
    pub fn can_move(&self) -> bool {
        self.mobility != Mobility::Static
    }

    /// Whether `later` is this one, `seconds` further along its course.
    pub fn leads_to(&self, later: &Self, seconds: f64) -> bool {
        self.solid == later.solid
            && self.after(seconds).abs_diff_eq(later.transform, SAME_PLACE)
            && self.velocity.abs_diff_eq(later.velocity, SAME_VELOCITY)
            && self.spin == DVec3::ZERO
    }

    /// The hit of a sweep that starts `since` seconds after the tick.
    pub fn sweep(&self, sweep: &Sweep, since: f64) -> Option<Hit> {
        let transform = self.after(since);
        let velocity_at =
            |point: DVec3| self.velocity + self.spin.cross(point - transform.translation);
        let shoves = self.mobility == Mobility::Platform;
        let travel = if shoves {
            velocity_at(sweep.from) * sweep.duration.as_secs_f64()
        } else {
            DVec3::ZERO
        };
        let mut relative = *sweep;
        relative.motion -= travel;

        let mut hit = self.form.sweep(&relative, transform)?;
        let is_open = |side: DVec3| {
            let centre = sweep.from + DVec3::Y * sweep.radius;
            let depth = sweep.radius - hit.normal.dot(centre - hit.point);
            hit.normal.dot(side) < ON_TOP
                || depth > ONE_WAY_DEPTH
                || relative.motion.dot(side) > 0.0
        };
        if self.one_way.is_some_and(is_open) {
            return None;
        }
        if shoves {
            hit.velocity = velocity_at(hit.point);
        } else if hit.normal.y >= ON_TOP {
            // Its shape is not carried on between ticks, so neither may its plane be.
            hit.velocity = velocity_at(hit.point).reject_from_normalized(hit.normal);
        }
        hit.point += travel * hit.fraction;
        (hit.solid, hit.friction_scale) = (self.solid, self.friction_scale);
        Some(hit)
    }

    fn after(&self, seconds: f64) -> DAffine3 {
        if self.mobility != Mobility::Platform {
            return self.transform;
        }
        let mut turned =
            DAffine3::from_quat(DQuat::from_scaled_axis(self.spin * seconds)) * self.transform;
        turned.translation = self.transform.translation + self.velocity * seconds;
        turned
    }
}
