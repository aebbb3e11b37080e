//! Where a path turns right round, as a player would see it.

use anyhz::glam::DVec3;

/// A move of less than this, in metres, has no direction that a player could see.
const UNSEEN: f64 = 1e-4;

/// The last move that could be seen.
pub struct Swing {
    end: DVec3,
    way: DVec3,
}

impl Swing {
    pub fn at(start: DVec3) -> Self {
        Self { end: start, way: DVec3::ZERO }
    }

    /// Follows the path on to `position`, and says whether that turns it by over 120°.
    pub fn reverses(&mut self, position: DVec3) -> bool {
        if position.distance(self.end) < UNSEEN {
            return false;
        }
        let way = (position - self.end).normalize();
        let before = std::mem::replace(self, Self { end: position, way });
        way.dot(before.way) <= -0.5
    }
}
