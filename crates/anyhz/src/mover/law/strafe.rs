//! The strafing law: friction against the velocity, and a push along the walk that stops at a cap.
//!
//! The cap limits only the part of the velocity along the walk, so turning the walk gains speed.
//! There are six smooth pieces: under, on or over the cap, and above or below `stop_speed`.

use glam::DVec3;

use super::drive::Wish;
use super::fit::while_true;
use super::forces::{Forces, Resistance};
use super::steering::Steering;
use crate::clock::Nanos;
use crate::mover::tolerance::THRESHOLD;

#[derive(Clone, Copy)]
pub struct Strafe {
    /// Under a full walk, in m/s².
    pub acceleration: f64,
    /// Per second.
    pub friction: f64,
    /// Below this, in m/s, friction is as strong as it is at this.
    pub stop_speed: f64,
}

impl Strafe {
    /// The motion from `velocity` under a cap of `speed`, and how long it holds.
    pub fn solve(&self, speed: f64, wish: Wish, mut velocity: DVec3) -> (Steering, Nanos) {
        let (way, cap, most) = self.push(speed, wish);
        let mut forces = self.coasting(wish, velocity);
        let coasting = forces;
        // The push that would keep the velocity along the walk as it is.
        let needed = |velocity| -coasting.acceleration(velocity).dot(way);
        let can_hold = |velocity| (0.0..=most).contains(&needed(velocity));

        let friction = self.friction * velocity.length().max(self.stop_speed);
        let slack = (most + friction + wish.force.length()) * THRESHOLD;
        let over = |velocity: DVec3| velocity.dot(way) - cap;
        let is_on_cap = over(velocity).abs() <= slack;
        let is_held = is_on_cap && can_hold(velocity);
        let is_pushed = if is_on_cap { needed(velocity) > most } else { over(velocity) < 0.0 };
        if is_held {
            velocity -= way * over(velocity);
            forces.locked = way;
        } else if is_pushed {
            forces.push += way * most;
        }

        // A speed that dipped under `stop_speed` and came back would be missed, so the piece also
        // ends where it is least.
        let is_drag = matches!(forces.resistance, Resistance::Drag(_));
        let is_slowing = |v: DVec3| self.stop_speed > 0.0 && forces.acceleration(v).dot(v) < 0.0;
        let may_dip = is_drag && forces.push != DVec3::ZERO && is_slowing(velocity);
        while_true(forces.solve(velocity), |_, velocity| {
            let keeps_side = match (is_held, is_pushed) {
                (true, _) => can_hold(velocity),
                (_, true) => over(velocity) <= slack / 2.0,
                _ => over(velocity) >= -slack / 2.0,
            };
            keeps_side && self.is_fast(velocity) == is_drag && (!may_dip || is_slowing(velocity))
        })
    }

    /// The velocity after one step of `t` seconds, as a game would take it.
    pub fn step(&self, speed: f64, wish: Wish, velocity: DVec3, t: f64) -> DVec3 {
        let (way, cap, most) = self.push(speed, wish);
        let slowed = self.coasting(wish, velocity).step(velocity, t);
        slowed + way * (cap - slowed.dot(way)).clamp(0.0, most * t)
    }

    /// The direction of the walk, its cap and its acceleration.
    fn push(&self, speed: f64, Wish { walk, .. }: Wish) -> (DVec3, f64, f64) {
        (walk.normalize_or_zero(), speed * walk.length(), self.acceleration * walk.length())
    }

    fn is_fast(&self, velocity: DVec3) -> bool {
        self.friction == 0.0 || velocity.length() >= self.stop_speed
    }

    /// Every force but the push along the walk.
    fn coasting(&self, wish: Wish, velocity: DVec3) -> Forces {
        let resistance = match self.is_fast(velocity) {
            true => Resistance::Drag(self.friction),
            false => {
                Resistance::Brake { strength: self.friction * self.stop_speed, goal: DVec3::ZERO }
            }
        };
        Forces { push: wish.force, resistance, locked: DVec3::ZERO }
    }
}
