//! The three steering laws, each as an equation for the true path and as a game's step for the
//! rivals. None of the mover's code is used here.

use anyhz::glam::DVec3;
use anyhz::{Blend, Handling, Heading, Law};

/// A velocity within this of rest, a target or a cap, in m/s, is on it.
const NEAR: f64 = 1e-9;

pub struct Steering {
    pub handling: Handling,
    pub walk: DVec3,
    pub force: DVec3,
    /// The ground's friction scale.
    pub grip: f64,
    pub is_flying: bool,
}

impl Steering {
    /// In m/s², at a velocity whose fall is changing by `fall`.
    pub fn acceleration(&self, velocity: DVec3, fall: f64) -> DVec3 {
        let steered = self.steered(velocity);
        let gap = self.target() - steered;
        match self.handling.law {
            Law::Approach if gap.length() < NEAR => beyond(self.force, self.strength()),
            Law::Approach => self.force + gap.normalize() * self.strength(),
            Law::Strafe => self.strafing(steered),
            _ => self.force + gap * self.rate(velocity, fall),
        }
    }

    /// The steered velocity after a step of `dt`, which closes the share `weight(rate)` of a gap.
    pub fn step(&self, velocity: DVec3, fall: f64, dt: f64, weight: impl Fn(f64) -> f64) -> DVec3 {
        let (steered, pushed) = (self.steered(velocity), self.force * dt);
        match self.handling.law {
            Law::Approach => (steered + pushed).move_towards(self.target(), self.strength() * dt),
            Law::Strafe => {
                let (way, cap, most) = self.push();
                let drop = steered.length().max(self.handling.stop_speed) * weight(self.friction());
                let slowed = beyond(steered + pushed, drop);
                slowed + way * (cap - slowed.dot(way)).clamp(0.0, most * dt)
            }
            _ => steered.lerp(self.target(), weight(self.rate(velocity, fall))) + pushed,
        }
    }

    fn steered(&self, velocity: DVec3) -> DVec3 {
        if self.is_flying { velocity } else { velocity.with_y(0.0) }
    }

    fn target(&self) -> DVec3 {
        self.walk * self.handling.speed
    }

    fn strength(&self) -> f64 {
        let Handling { acceleration, braking, .. } = self.handling;
        self.grip * if self.walk == DVec3::ZERO { braking } else { acceleration }
    }

    fn friction(&self) -> f64 {
        self.grip * self.handling.friction.rate()
    }

    /// The direction of a strafing push, its cap and its acceleration.
    fn push(&self) -> (DVec3, f64, f64) {
        let most = self.grip * self.handling.acceleration * self.walk.length();
        (self.walk.normalize_or_zero(), self.target().length(), most)
    }

    fn strafing(&self, velocity: DVec3) -> DVec3 {
        let (way, cap, most) = self.push();
        let friction = self.friction() * velocity.length().max(self.handling.stop_speed);
        let is_at_rest = velocity.length() < NEAR;
        let rest =
            if is_at_rest { self.force } else { self.force - velocity.normalize() * friction };
        let push = match velocity.dot(way) - cap {
            over if over.abs() < NEAR => (-rest.dot(way)).clamp(0.0, most),
            ..0.0 => most,
            _ => 0.0,
        };
        beyond(rest + way * push, if is_at_rest { friction } else { 0.0 })
    }

    /// The rate `k` of the decay law.
    fn rate(&self, velocity: DVec3, fall: f64) -> f64 {
        let (counted, pull) = match self.handling.heading {
            Heading::Full => (velocity, self.force + DVec3::Y * fall),
            _ => (self.steered(velocity), self.force),
        };
        if counted.length() >= NEAR {
            return self.rate_heading(counted);
        }
        if pull == DVec3::ZERO {
            return self.rate_heading(self.walk);
        }
        // Pulled from rest, it heads the way that it accelerates, which depends on the rate itself.
        let narrow = |(low, high): (f64, f64), _| {
            let rate = low.midpoint(high);
            let implied = self.rate_heading(self.target() * rate + pull);
            if implied > rate { (rate, high) } else { (low, rate) }
        };
        (0..70).fold((0.0, 10_000.0), narrow).0
    }

    fn rate_heading(&self, direction: DVec3) -> f64 {
        let Handling { friction, pushback, idle, blend, .. } = self.handling;
        let d = direction.normalize_or_zero().dot(self.walk);
        let share = if blend == Blend::Linear { (d + 1.0) / 2.0 } else { d.clamp(0.0, 1.0) };
        let rate = match self.walk {
            DVec3::ZERO => idle.unwrap_or(friction).rate(),
            _ => pushback.rate() + (friction.rate() - pushback.rate()) * share,
        };
        rate * self.grip
    }
}

/// What is left of `vector` when its length is cut by `hold`.
fn beyond(vector: DVec3, hold: f64) -> DVec3 {
    vector.normalize_or_zero() * (vector.length() - hold).max(0.0)
}
