//! One shape of one body, carried on from the last physics tick at the velocity that it had.

use std::rc::Rc;

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz::{Hit, Sweep};

use super::form::Form;
use super::region::Region;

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

/// Where a body is and how it moves, at one time.
#[derive(Clone, Copy, PartialEq)]
pub struct Motion {
    pub placement: DAffine3,
    pub mobility: Mobility,
    /// The velocity at the origin of `placement`, in m/s.
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
    pub friction_scale: f64,
}

#[derive(Clone)]
pub struct Obstacle {
    /// The body's RID, and the shape's place in it.
    pub key: (u64, i32),
    pub solid: u64,
    pub form: Rc<Form>,
    pub transform: DAffine3,
    pub bounds: Region,
    pub motion: Motion,
    /// The time on the caller's clock, in seconds, that all this stands for.
    pub known_at: f64,
    /// The only side from which it is solid, if it has one.
    pub one_way: Option<DVec3>,
}

impl Obstacle {
    pub fn is_just_like(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.form, &other.form)
            && (self.transform, self.motion, self.one_way)
                == (other.transform, other.motion, other.one_way)
    }

    /// Whether `later` is this one, further along its course.
    pub fn leads_to(&self, later: &Self) -> bool {
        let (old, new) = (&self.motion, &later.motion);
        if old.mobility == Mobility::Static || self.known_at == later.known_at {
            return self.is_just_like(later);
        }
        Rc::ptr_eq(&self.form, &later.form)
            && self.at(later.known_at).abs_diff_eq(later.transform, SAME_PLACE)
            && old.velocity.abs_diff_eq(new.velocity, SAME_VELOCITY)
            && (old.spin, old.friction_scale, self.one_way)
                == (DVec3::ZERO, new.friction_scale, later.one_way)
    }

    /// False only if nothing in the region can meet it.
    pub fn can_reach(&self, region: Region) -> bool {
        self.motion.mobility == Mobility::Platform || self.bounds.meets(region)
    }

    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let Motion { mobility, velocity, spin, friction_scale, .. } = self.motion;
        let (time, shoves) = (sweep.time.as_secs_f64(), mobility == Mobility::Platform);
        if !self.can_reach(Region::of(sweep)) {
            return None;
        }
        let (transform, pivot) = (self.at(time), self.pivot_at(time));
        let velocity_at = |point: DVec3| velocity + spin.cross(point - pivot);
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
        (hit.solid, hit.friction_scale) = (self.solid, friction_scale);
        Some(hit)
    }

    /// How long it is carried on for, to get to `time`.
    fn seconds_to(&self, time: f64) -> f64 {
        if self.motion.mobility == Mobility::Platform { time - self.known_at } else { 0.0 }
    }

    fn pivot_at(&self, time: f64) -> DVec3 {
        self.motion.placement.translation + self.motion.velocity * self.seconds_to(time)
    }

    fn at(&self, time: f64) -> DAffine3 {
        let Motion { placement, velocity, spin, .. } = self.motion;
        if self.seconds_to(time) == 0.0 || (velocity, spin) == (DVec3::ZERO, DVec3::ZERO) {
            return self.transform;
        }
        let turn = DQuat::from_scaled_axis(spin * self.seconds_to(time));
        DAffine3::from_rotation_translation(
            turn,
            self.pivot_at(time) - turn * placement.translation,
        ) * self.transform
    }
}
