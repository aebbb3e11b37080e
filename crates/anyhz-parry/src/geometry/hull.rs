//! Convex hulls of any proportions.

use anyhz::glam::{DMat3, DVec3};
use parry3d_f64::shape::Triangle;
use parry3d_f64::transformation::try_convex_hull;

use super::mesh::{SLIVER, triangles};
use crate::error::Cause;

/// The faces of the convex hull, wound outward.
///
/// parry takes a thin cloud for a flat one and a long one for a line. A linear map leaves a hull's
/// faces as they are, so they are found on the cloud stretched to be as wide every way.
pub(super) fn faces(points: &[DVec3]) -> Result<Vec<Triangle>, Cause> {
    let &origin = points.first().ok_or(Cause::Empty)?;
    let offsets: Vec<_> = points.iter().map(|&point| point - origin).collect();
    let furthest = |part: &dyn Fn(DVec3) -> DVec3| {
        let parts = offsets.iter().map(|&offset| part(offset));
        parts.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
    };
    let length = furthest(&|offset| offset);
    let along = length.try_normalize().ok_or(Cause::Empty)?;
    let width = furthest(&|offset| offset.reject_from_normalized(along));
    if width.length() <= SLIVER * length.length() {
        return Err(Cause::Empty);
    }
    let normal = along.cross(width).normalize();
    let thickness = furthest(&|offset| offset.project_onto_normalized(normal)).length();
    let is_flat = thickness <= SLIVER * length.length();

    let stretch = DMat3::from_cols(
        length / length.length_squared(),
        width / width.length_squared(),
        if is_flat { DVec3::ZERO } else { normal / thickness },
    );
    let even: Vec<_> = offsets.iter().map(|&offset| stretch.transpose() * offset).collect();
    let (corners, indices) = try_convex_hull(&even).map_err(|_| Cause::Empty)?;

    // Each corner is one of the given points, which keeps square faces exact.
    let given = |corner: &DVec3| {
        let miss = |&index: &usize| even[index].distance_squared(*corner);
        points[(0..points.len()).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0)]
    };
    triangles(&corners.iter().map(given).collect::<Vec<_>>(), &indices)
}
