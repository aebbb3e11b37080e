//! The steering law in force, whichever it is.

use glam::DVec3;

use super::decay::{Decaying, Rates};
use super::forces::{Forces, Resistance};
use super::steering::Steering;
use super::strafe::Strafe;
use crate::clock::{self, Nanos};
use crate::limits::{BRIEF, LONGEST};

#[derive(Clone, Copy)]
pub struct Drive {
    /// Under a full walk, in m/s.
    pub speed: f64,
    pub wish: Wish,
    pub rule: Rule,
}

/// What acts on the body, in the directions that it is free to steer in.
#[derive(Clone, Copy, Default)]
pub struct Wish {
    /// No longer than 1.
    pub walk: DVec3,
    /// A steady acceleration, in m/s².
    pub force: DVec3,
}

#[derive(Clone, Copy)]
pub enum Rule {
    Decay(Rates),
    /// A straight line to the target velocity, at this many m/s².
    Approach(f64),
    Strafe(Strafe),
}

impl Wish {
    pub fn map(self, change: impl Fn(DVec3) -> DVec3) -> Self {
        let force = if self.force == DVec3::ZERO { self.force } else { change(self.force) };
        Self { walk: change(self.walk), force }
    }
}

impl Drive {
    /// The motion from `velocity`, and how long it holds: at least a nanosecond.
    pub fn solve(&self, velocity: DVec3) -> (Steering, Nanos) {
        match &self.rule {
            Rule::Decay(rates) => self.decaying(rates).solve(velocity),
            &Rule::Approach(strength) => self.approaching(strength).solve(velocity),
            Rule::Strafe(strafe) => strafe.solve(self.speed, self.wish, velocity),
        }
    }

    /// The motion from `velocity` with no thresholds, for when they would come without end. The
    /// decay law keeps its rate, and the others take one brief step.
    pub fn solve_roughly(&self, velocity: DVec3) -> (Steering, Nanos) {
        match &self.rule {
            Rule::Decay(rates) => {
                self.frozen(self.decaying(rates).with_fall(velocity, 0.0)).solve(velocity)
            }
            _ => (Steering::steady(velocity, self.acceleration(velocity)), BRIEF),
        }
    }

    /// This law for a body that is too slow to have a heading.
    pub fn without_heading(self) -> Self {
        self.frozen(DVec3::ZERO)
    }

    /// How the velocity is about to change, in m/s².
    pub fn acceleration(&self, velocity: DVec3) -> DVec3 {
        let t = clock::seconds(BRIEF);
        let stepped = match &self.rule {
            Rule::Decay(rates) => return self.decaying(rates).acceleration(velocity, 0.0),
            &Rule::Approach(strength) => self.approaching(strength).step(velocity, t),
            Rule::Strafe(strafe) => strafe.step(self.speed, self.wish, velocity, t),
        };
        (stepped - velocity) / t
    }

    /// A velocity that the body is heading for. If it points into a wall, the body is pressed there.
    pub fn aim(&self, velocity: DVec3) -> DVec3 {
        match self.wish.force {
            DVec3::ZERO => self.wish.walk * self.speed,
            _ => velocity + self.acceleration(velocity) * clock::seconds(LONGEST),
        }
    }

    /// This law, with the rate of a decay held at its value for `heading`.
    fn frozen(mut self, heading: DVec3) -> Self {
        if let Rule::Decay(rates) = self.rule {
            let rate = self.decaying(&rates).rate(heading);
            self.rule = Rule::Decay(Rates { friction: rate, pushback: rate, ..rates });
        }
        self
    }

    fn decaying<'a>(&self, rates: &'a Rates) -> Decaying<'a> {
        Decaying { speed: self.speed, walk: self.wish.walk, force: self.wish.force, rates }
    }

    fn approaching(&self, strength: f64) -> Forces {
        let resistance = Resistance::Brake { strength, goal: self.wish.walk * self.speed };
        Forces { push: self.wish.force, resistance, locked: DVec3::ZERO }
    }
}
