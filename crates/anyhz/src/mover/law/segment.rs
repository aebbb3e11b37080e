//! A piece of the path, as a function of time.

use glam::{DVec2, DVec3};

use super::fall::Fall;
use super::steering::Steering;
use crate::clock::{self, Nanos};
use crate::limits::BRIEF;
use crate::math::{horizontal, with_height};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// How long it holds, if nothing is in the way. At least a nanosecond.
    pub span: Nanos,
    /// The velocity of the ground.
    pub carry: DVec3,
    /// The velocity that walls impose, relative to the ground.
    pub drift: DVec2,
    pub steering: Steering,
    pub height: Height,
    /// The steady acceleration that keeps the body off slanted walls.
    pub bend: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Height {
    Falling(Fall),
    /// Follows a slope, given as the rise per metre along x and z.
    Following(DVec2),
    /// Follows a slope, while the speed of a jump runs down.
    Skimming(DVec2, Fall),
}

impl Segment {
    pub const WAITING: Self = Self {
        span: BRIEF,
        carry: DVec3::ZERO,
        drift: DVec2::ZERO,
        steering: Steering::STILL,
        height: Height::Falling(Fall::STILL),
        bend: DVec3::ZERO,
    };

    /// The displacement and the velocity at `elapsed` after the start.
    pub fn at(&self, elapsed: Nanos) -> (DVec3, DVec3) {
        let t = clock::seconds(elapsed);
        let (steered, steering) = self.steering.at(t);
        let (moved, velocity) = (self.drift * t + steered, self.drift + steering);
        let (rise, rising) = match self.height {
            Height::Falling(fall) => fall.at(t),
            Height::Following(slope) => (slope.dot(moved), self.carry.y),
            Height::Skimming(slope, fall) => (slope.dot(moved), fall.at(t).1),
        };
        (
            with_height(moved, rise) + (self.carry + self.bend * (t / 2.0)) * t,
            with_height(velocity + horizontal(self.carry), rising) + self.bend * t,
        )
    }
}
