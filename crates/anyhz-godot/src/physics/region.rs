//! Boxes and balls, for telling what is near.

use anyhz::glam::{BVec3, DAffine3, DVec3};
use anyhz::{BodyShape, Sweep};

/// A box along the axes.
#[derive(Clone, Copy, PartialEq)]
pub struct Region {
    pub low: DVec3,
    pub high: DVec3,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ball {
    pub centre: DVec3,
    pub radius: f64,
}

impl Region {
    pub const EMPTY: Self = Self { low: DVec3::splat(Self::FAR), high: DVec3::splat(-Self::FAR) };
    pub const ALL: Self = Self { low: Self::EMPTY.high, high: Self::EMPTY.low };

    /// Beyond any position, and still finite under any transform.
    const FAR: f64 = 1e30;

    pub fn about(centre: DVec3, half: DVec3) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    pub fn round(points: impl IntoIterator<Item = DVec3>) -> Self {
        points
            .into_iter()
            .map(|point| Self { low: point, high: point })
            .fold(Self::EMPTY, Self::join)
    }

    pub fn of(sweep: &Sweep) -> Self {
        sweep.bounds().into()
    }

    pub fn centre(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn half(self) -> DVec3 {
        (self.high - self.low) / 2.0
    }

    pub fn corners(self) -> impl Iterator<Item = DVec3> {
        let sides = (0..8).map(|bits| BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0));
        sides.map(move |is_high| DVec3::select(is_high, self.high, self.low))
    }

    pub fn grown(self, by: DVec3) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn moved(self, way: DVec3) -> Self {
        Self { low: self.low + way, high: self.high + way }
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn placed(self, transform: &DAffine3) -> Self {
        if self == Self::EMPTY {
            return self;
        }
        Self::about(
            transform.transform_point3(self.centre()),
            transform.matrix3.abs() * self.half(),
        )
    }

    pub fn holds(self, other: Self) -> bool {
        self.join(other) == self
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub fn reaches(self, ball: Ball) -> bool {
        let nearest = ball.centre.max(self.low).min(self.high);
        nearest.distance_squared(ball.centre) <= ball.radius * ball.radius
    }
}

impl From<(DVec3, DVec3)> for Region {
    fn from((low, high): (DVec3, DVec3)) -> Self {
        Self { low, high }
    }
}

impl Ball {
    /// A query's radius is a whole number of these, in metres, so that it seldom changes.
    pub const STEP: f64 = 0.25;

    /// The least ball about `centre` that holds the whole sweep.
    pub fn holding(sweep: &Sweep, centre: DVec3) -> Self {
        let start = sweep.centre() - centre;
        let furthest = start.length_squared().max((start + sweep.motion).length_squared());
        let side = if sweep.shape == BodyShape::Capsule { 0.0 } else { sweep.radius };
        let corner = DVec3::new(side, sweep.height / 2.0, side);
        Self { centre, radius: furthest.sqrt() + corner.length() }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    pub fn rounded_up(self) -> Self {
        Self { radius: (self.radius / Self::STEP).ceil() * Self::STEP, ..self }
    }

    pub fn region(self) -> Region {
        Region::about(self.centre, DVec3::splat(self.radius))
    }
}
