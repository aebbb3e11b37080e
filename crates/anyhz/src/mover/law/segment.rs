//! A piece of the path, as a function of time.

use glam::{DVec2, DVec3};

use super::fall::Fall;
use super::spin::Spin;
use super::steering::Steering;
use crate::clock::{self, Nanos};
use crate::limits::BRIEF;
use crate::math::{self, horizontal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// How long it holds, if nothing is in the way. At least a nanosecond.
    pub span: Nanos,
    /// The velocity of the ground, which all the rest is relative to.
    pub carry: DVec3,
    /// How the ground spins, and the way from its contact to the centre of the foot.
    pub spin: (Spin, DVec3),
    /// The velocity that walls impose, relative to the ground.
    pub drift: DVec3,
    pub steering: Steering,
    pub height: Height,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Height {
    Falling(Fall),
    /// Follows a slope, given as the rise per metre along x and z.
    Following(DVec2),
    /// Follows a slope, while the speed of a jump runs down.
    Skimming(DVec2, Fall),
    /// Is part of the steering.
    Steered,
}

impl Segment {
    pub const WAITING: Self = Self {
        span: BRIEF,
        carry: DVec3::ZERO,
        spin: (Spin::NONE, DVec3::ZERO),
        drift: DVec3::ZERO,
        steering: Steering::STILL,
        height: Height::Falling(Fall::STILL),
    };

    /// The displacement and the velocity at `elapsed` after the start.
    pub fn at(&self, elapsed: Nanos) -> (DVec3, DVec3) {
        let t = clock::seconds(elapsed);
        let (steered, steering) = self.steering.at(t);
        let (moved, velocity) = (self.drift * t + steered, self.drift + steering);
        let (rise, rising) = match self.height {
            Height::Falling(fall) => fall.at(t),
            Height::Following(slope) => (slope.dot(horizontal(moved)), 0.0),
            Height::Skimming(slope, fall) => (slope.dot(horizontal(moved)), fall.at(t).1),
            Height::Steered => (moved.y, velocity.y),
        };
        let (moved, velocity) = (moved.with_y(rise), velocity.with_y(rising) + self.carry);
        let (moved, velocity) = self.spun(moved, velocity, t);
        // Adding zero turns -0 to 0.
        (moved + self.carry * t, velocity + 0.0)
    }

    /// Turns the foot, and what it has `walked`, with the ground. So a body at rest keeps its spot.
    fn spun(&self, walked: DVec3, velocity: DVec3, t: f64) -> (DVec3, DVec3) {
        let (spin, foot) = self.spin;
        if spin.is_none() {
            return (walked, velocity);
        }
        // The walk keeps its heading, so on average it has been carried round for half of the time.
        let walked = math::turned(walked, DVec3::NEG_Y * (spin.rate.y * t / 2.0));
        let (swerve, change) = spin.at(t);
        let is_standing = matches!(self.height, Height::Following(_));
        let change = if is_standing { change } else { change.with_y(0.0) };
        (math::turned(foot + walked, spin.rate * t) - foot + swerve, velocity + change)
    }
}
