//! Going round with a solid that spins.

use glam::DVec3;

use crate::math;

/// A point of a solid, as it goes round the solid's pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spin {
    /// In radians a second.
    pub rate: DVec3,
    /// From the pivot to the point.
    pub arm: DVec3,
}

impl Spin {
    pub const NONE: Self = Self { rate: DVec3::ZERO, arm: DVec3::ZERO };

    pub fn is_none(&self) -> bool {
        self.rate == DVec3::ZERO
    }

    /// What it has added, `t` seconds in, to the displacement and the velocity that the point
    /// would have had by going straight on.
    pub fn at(&self, t: f64) -> (DVec3, DVec3) {
        let swung = self.later(t).arm - self.arm;
        (swung - self.rate.cross(self.arm) * t, self.rate.cross(swung))
    }

    pub fn later(self, t: f64) -> Self {
        Self { arm: math::turned(self.arm, self.rate * t), ..self }
    }

    /// In m/s².
    pub fn acceleration(&self) -> f64 {
        self.rate.cross(self.rate.cross(self.arm)).length()
    }
}
