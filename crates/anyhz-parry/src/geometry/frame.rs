//! Where a shape is put.

use anyhz::glam::{DAffine3, DMat3, DVec3};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::shape::Triangle;

/// How a shape's own coordinates lie in those of a sweep.
pub(crate) trait Frame {
    const MAY_STRETCH: bool;

    /// The map from the shape's directions to the sweep's.
    fn linear(&self) -> DMat3;
    fn local(&self, point: DVec3) -> DVec3;
    fn local_bounds(&self, bounds: Aabb) -> Aabb;
    fn bounds(&self, local: Aabb) -> Aabb;
    fn vector(&self, local: DVec3) -> DVec3;
    fn triangle(&self, local: &Triangle) -> Triangle;
}

/// The two are the same.
pub(crate) struct Unmoved;

impl Frame for Unmoved {
    const MAY_STRETCH: bool = false;

    fn linear(&self) -> DMat3 {
        DMat3::IDENTITY
    }
    fn local(&self, point: DVec3) -> DVec3 {
        point
    }
    fn local_bounds(&self, bounds: Aabb) -> Aabb {
        bounds
    }
    fn bounds(&self, local: Aabb) -> Aabb {
        local
    }
    fn vector(&self, local: DVec3) -> DVec3 {
        local
    }
    fn triangle(&self, local: &Triangle) -> Triangle {
        *local
    }
}

/// A frame that is known to be rigid leaves the code for stretched shapes out of a program.
pub(crate) struct Transformed<const IS_RIGID: bool> {
    pub forward: DAffine3,
    pub inverse: DAffine3,
}

impl<const IS_RIGID: bool> Frame for Transformed<IS_RIGID> {
    const MAY_STRETCH: bool = !IS_RIGID;

    fn linear(&self) -> DMat3 {
        self.forward.matrix3
    }
    fn local(&self, point: DVec3) -> DVec3 {
        self.inverse.transform_point3(point)
    }
    fn local_bounds(&self, bounds: Aabb) -> Aabb {
        transformed(bounds, &self.inverse)
    }
    fn bounds(&self, local: Aabb) -> Aabb {
        transformed(local, &self.forward)
    }
    fn vector(&self, local: DVec3) -> DVec3 {
        self.forward.transform_vector3(local)
    }
    fn triangle(&self, local: &Triangle) -> Triangle {
        local.vertices().map(|vertex| self.forward.transform_point3(vertex)).into()
    }
}

fn transformed(bounds: Aabb, by: &DAffine3) -> Aabb {
    let half = by.matrix3.abs() * bounds.half_extents();
    Aabb::from_half_extents(by.transform_point3(bounds.center()), half)
}
