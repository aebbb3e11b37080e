//! The forces that the approach and strafe laws are made of.

use glam::DVec3;

use super::fit::fit;
use super::steering::{Form, Steering};
use crate::clock::{self, Nanos};
use crate::mover::tolerance::{ALIGNED, CLOSED, THRESHOLD};

/// `dv/dt = push - resistance`, less its part along `locked`.
#[derive(Clone, Copy)]
pub struct Forces {
    pub push: DVec3,
    pub resistance: Resistance,
    /// A unit vector along which the velocity is held, or zero.
    pub locked: DVec3,
}

#[derive(Clone, Copy)]
pub enum Resistance {
    /// This rate times the velocity.
    Drag(f64),
    /// Of one `strength`, in m/s², toward the velocity `goal`. Once there, it holds out against any
    /// weaker push, as dry friction does.
    Brake { strength: f64, goal: DVec3 },
}

impl Forces {
    pub fn acceleration(&self, velocity: DVec3) -> DVec3 {
        self.free(match self.resistance {
            Resistance::Drag(rate) => self.push - velocity * rate,
            Resistance::Brake { strength, goal } => {
                self.push + (goal - velocity).normalize_or_zero() * strength
            }
        })
    }

    /// The motion from `start`, and how long it holds: at least a nanosecond.
    pub fn solve(&self, start: DVec3) -> (Steering, Nanos) {
        let push = self.free(self.push);
        let (strength, goal) = match self.resistance {
            Resistance::Brake { strength, goal } => (strength, goal),
            Resistance::Drag(rate) => {
                let target = start - self.free(start);
                let start = if start.distance(target) < CLOSED { target } else { start };
                return (Steering { start, form: Form::Linear { target, rate, push } }, Nanos::MAX);
            }
        };
        let gap = goal - start;
        if gap.length() <= (strength + push.length()) * THRESHOLD {
            return (Steering::steady(goal, push - push.clamp_length_max(strength)), Nanos::MAX);
        }
        let (way, acceleration) = (gap.normalize(), self.acceleration(start));
        if acceleration.cross(way).length() > ALIGNED * acceleration.length() {
            return fit(start, |_, _, velocity| self.acceleration(velocity));
        }
        let span = clock::rounded_down(gap.length() / acceleration.dot(way).max(0.0).abs());
        (Steering::steady(start, acceleration), span.max(1))
    }

    /// The velocity after one step of `t` seconds, as a game would take it. It cannot overshoot.
    pub fn step(&self, start: DVec3, t: f64) -> DVec3 {
        match self.resistance {
            Resistance::Drag(_) => self.solve(start).0.at(t).1,
            Resistance::Brake { strength, goal } => {
                let pushed = start + self.push * t;
                pushed + (goal - pushed).clamp_length_max(strength * t)
            }
        }
    }

    fn free(&self, vector: DVec3) -> DVec3 {
        vector - self.locked * self.locked.dot(vector)
    }
}
