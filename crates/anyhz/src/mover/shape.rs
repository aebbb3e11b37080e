//! The body's capsule, and the tolerances that follow from its size.

use glam::DVec3;

use crate::math;
use crate::world::Sweep;

/// An upright capsule, placed by its lowest point. All lengths are in metres.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub radius: f64,
    pub height: f64,
}

impl Shape {
    /// How much thinner than the body its sweeps are: a millimetre, or less for a small body.
    /// A thinner capsule passes over the surfaces that the body touches, and over their seams.
    pub fn skin(self) -> f64 {
        (self.radius / 200.0).min(1e-3)
    }

    /// How far the path may stray from a swept chord. The body sinks by at most this plus the skin.
    pub fn sag(self) -> f64 {
        2.0 * self.skin()
    }

    /// A wall within this gap is touching.
    pub fn near(self) -> f64 {
        self.skin() / 2.0
    }

    /// How far a surface may curve away from its plane before the plane is replaced.
    pub fn hover(self) -> f64 {
        4.0 * self.skin()
    }

    /// How far the body can go along a plane before even a sharp edge drops away by `hover`.
    /// The body rolls round an edge on its own radius, which gives a drop of `length² / 2 radius`.
    pub fn short_stride(self) -> f64 {
        math::sqrt(2.0 * self.radius * self.hover())
    }

    /// The furthest that the body is pushed without a sweep. Its axis stays out of other solids,
    /// so they still push back the right way.
    pub fn max_push(self) -> f64 {
        self.radius / 2.0
    }

    /// How far the body reaches beyond its lowest point, against `normal`.
    pub fn reach(self, normal: DVec3) -> f64 {
        Sweep::new(self.radius, self.height, DVec3::ZERO, DVec3::ZERO).reach(normal)
    }
}
