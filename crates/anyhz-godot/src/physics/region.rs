//! Boxes and balls, for telling what is near.

use anyhz::glam::{BVec3, DAffine3, DVec3, Vec3Swizzles};
use anyhz::{BodyShape, Sweep};

/// In metres. It is more than a transform loses.
const ROUNDING: f64 = 1e-6;

/// A box along the axes.
#[derive(Clone, Copy, PartialEq)]
pub struct Region {
    pub low: DVec3,
    pub high: DVec3,
}

/// All that a box passes through. For a long ray, that is far less than the box round it.
#[derive(Clone, Copy)]
pub struct Swath {
    start: Region,
    motion: DVec3,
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

impl Swath {
    /// In the coordinates that `transform` gives.
    pub fn of(sweep: &Sweep, transform: &DAffine3) -> Self {
        let mut still = *sweep;
        still.motion = DVec3::ZERO;
        let start = Region::of(&still).grown(DVec3::splat(ROUNDING)).placed(transform);
        Self { start, motion: transform.transform_vector3(sweep.motion) }
    }

    pub fn region(self) -> Region {
        self.start.join(self.start.moved(self.motion))
    }

    /// The two are apart only if they are so along an axis, or across both that and the motion.
    pub fn meets(self, other: Region) -> bool {
        let (gap, half) = (other.centre() - self.start.centre(), other.half() + self.start.half());
        let speed = self.motion.abs();
        let reach = half.yzx() * speed.zxy() + half.zxy() * speed.yzx();
        self.region().meets(other) && gap.cross(self.motion).abs().cmple(reach).all()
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

    /// To a whole number of steps, in a game that has this `grain`.
    pub fn rounded_up(self, grain: f64) -> Self {
        let step = Self::STEP * grain;
        Self { radius: (self.radius / step).ceil() * step, ..self }
    }

    pub fn region(self) -> Region {
        Region::about(self.centre, DVec3::splat(self.radius))
    }
}
