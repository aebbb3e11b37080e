//! The question that a world is asked, and its answer.

use core::time::Duration;

use glam::{DQuat, DVec3};

use crate::tuning::BodyShape;

/// A body that moves along a straight line at a steady speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// A capsule, unless the world [supports](super::World::supports) others.
    pub shape: BodyShape,
    /// Its radius, or half the width of a box, in metres.
    pub radius: f64,
    /// Its height from tip to tip, in metres.
    pub height: f64,
    /// How it is turned about `from`, if its up is not y. This is `None` unless the world
    /// [supports it](super::World::supports_tilt).
    pub tilt: Option<DQuat>,
    /// Where the lowest point of its axis starts.
    pub from: DVec3,
    /// How far it moves. It may be zero.
    pub motion: DVec3,
    /// When it starts, on the mover's clock. Only moving solids need this.
    pub time: Duration,
    /// How long it takes. It may be zero. Only moving solids need this.
    pub duration: Duration,
    /// The body's [`carry`](crate::Mover::carry), in m/s. Only loose solids need this.
    pub carry: DVec3,
    /// Whether the body has just found no room. A solid that must never crush it, such as another
    /// character, should now hold back.
    pub is_cornered: bool,
    /// Whether that was not enough. Such a solid should now let it through, as one-way solids do.
    pub is_trapped: bool,
    /// Above zero, the body is at rest, and a solid within this many metres is a hit.
    pub(crate) reach: f64,
}

/// Where a [`Sweep`] meets a solid.
///
/// The mover takes the plane through `point` and solves its own time of contact, so `point` and
/// `normal` should be precise while `fraction` may be rough. It ignores a hit that is not finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the sweep comes before the hit, from 0 to 1.
    pub fraction: f64,
    /// The point on the solid's surface, at the time of the hit.
    pub point: DVec3,
    /// The unit direction from the solid toward the body.
    pub normal: DVec3,
    /// Any number that tells this solid from others. It comes back in events.
    pub solid: u64,
    /// The velocity of the solid at `point`, in m/s.
    pub velocity: DVec3,
    /// Multiplies the ground's friction, pushback and idle rates. Ice is about 0.05.
    pub friction_scale: f64,
    /// The solid's spin, right-handed and in radians a second. A [`Course`](super::Course) fills this in.
    pub spin: DVec3,
    /// The point that it spins about, at the time of the hit.
    pub pivot: DVec3,
    /// Whether the body can drop through the solid. A [`Course`](super::Course) fills this in.
    pub is_one_way: bool,
}

impl Hit {
    /// A normal with this much along a body's up, about 45°, is on top of its solid. It stands in for a
    /// tuning's slope limit, which a world does not know.
    pub const ON_TOP: f64 = 0.7;

    /// A hit on solid 0, which stands still and has ordinary friction.
    #[inline]
    pub fn new(fraction: f64, point: DVec3, normal: DVec3) -> Self {
        let (solid, velocity, spin, pivot, is_one_way) = Default::default();
        let friction_scale = 1.0;
        Self { fraction, point, normal, solid, velocity, friction_scale, spin, pivot, is_one_way }
    }
}

impl Sweep {
    /// A sweep of a capsule at time zero that takes no time.
    pub fn new(radius: f64, height: f64, from: DVec3, motion: DVec3) -> Self {
        let (shape, tilt, time, duration, is_cornered, reach, is_trapped) = Default::default();
        Self {
            shape,
            radius,
            height,
            tilt,
            from,
            motion,
            time,
            duration,
            carry: DVec3::ZERO,
            is_cornered,
            reach,
            is_trapped,
        }
    }

    /// The body at rest at its start, for [`World::contacts`](super::World::contacts). Its
    /// [`bounds`](Self::bounds) are wider by `reach` metres, and [`hit_convex`](Self::hit_convex)
    /// gives the nearest plane of a solid that is so close.
    #[inline]
    #[must_use]
    pub fn within(&self, reach: f64) -> Self {
        let reach = reach.max(f64::MIN_POSITIVE);
        Self { motion: DVec3::ZERO, duration: Duration::ZERO, reach, ..*self }
    }

    /// The low and high corners of a box round the whole sweep.
    #[inline]
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let to = self.from + self.motion;
        let sides = DVec3::new(self.radius, 0.0, self.radius);
        let (below, above) =
            self.tilt.map_or((-sides, sides.with_y(self.height)), |tilt| self.tilted_box(tilt));
        (self.from.min(to) + below - self.reach, self.from.max(to) + above + self.reach)
    }

    /// The hit to report out of several: the earliest, then the deepest, then the first given.
    #[inline]
    pub fn first(&self, hits: impl IntoIterator<Item = Hit>) -> Option<Hit> {
        let order = |hit: &Hit| (hit.fraction, self.gap(self.from, hit.point, hit.normal));
        // A fold would copy the best hit at every step.
        let mut first = None;
        for hit in hits {
            if first.as_ref().is_none_or(|first| order(&hit) < order(first)) {
                first = Some(hit);
            }
        }
        first
    }

    /// How far the body, with its lowest point at `foot`, is in front of a plane.
    #[inline]
    pub fn gap(&self, foot: DVec3, point: DVec3, normal: DVec3) -> f64 {
        normal.dot(foot - point) - self.extent(normal)
    }

    /// How far the body extends beyond its lowest point, against `normal`.
    #[inline]
    pub(crate) fn extent(&self, normal: DVec3) -> f64 {
        let normal = self.tilt.map_or(normal, |tilt| tilt.conjugate() * normal);
        if self.shape != BodyShape::Capsule {
            return self.flat_width(normal) - normal.y.min(0.0) * self.height;
        }
        let centre = if normal.y < 0.0 { self.height - self.radius } else { self.radius };
        self.radius - normal.y * centre
    }
}
