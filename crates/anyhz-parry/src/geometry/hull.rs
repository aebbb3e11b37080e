//! Convex hulls of any proportions, with the same faces on every system.
//!
//! parry's builder starts from eigenvectors, and so from the system's `acos`, whose last bit decides
//! how a cube's sides are cut. This is Quickhull on an exact test of which side a point is on.

use anyhz::glam::DVec3;
use parry3d_f64::shape::Triangle;
use robust::{Coord3D, orient3d};

use super::mesh::{SLIVER, triangles};
use crate::error::Cause;

/// A face of the hull so far, and its share of the points that are still outside.
struct Face {
    corners: [u32; 3],
    outside: Vec<u32>,
}

/// The faces of the convex hull, wound outward.
pub(super) fn faces(points: &[DVec3]) -> Result<Vec<Triangle>, Cause> {
    let &any = points.first().ok_or(Cause::Empty)?;
    let furthest = |distance: &dyn Fn(DVec3) -> f64| {
        let index = greatest(0..points.len() as u32, |index| distance(points[index as usize]));
        index.map(|index| (index, points[index as usize])).unwrap_or_default()
    };
    let (a, origin) = furthest(&|point| point.distance_squared(any));
    let (b, end) = furthest(&|point| point.distance_squared(origin));
    let (along, length) = (end - origin).normalize_and_length();
    let (c, side) = furthest(&|point| along.cross(point - origin).length_squared());
    let (normal, width) = along.cross(side - origin).normalize_and_length();
    if width <= SLIVER * length {
        return Err(Cause::Empty);
    }
    let (d, top) = furthest(&|point| normal.dot(point - origin).abs());
    if normal.dot(top - origin).abs() > SLIVER * length {
        return triangles(points, &wrap(points, [a, b, c], d));
    }

    // A flat hull is the base of a pyramid, from both sides.
    let (apex, pyramid) = (points.len() as u32, [points, &[origin + normal * length]].concat());
    let base = wrap(&pyramid, [a, b, c], apex).into_iter().filter(|face| !face.contains(&apex));
    triangles(points, &base.flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]).collect::<Vec<_>>())
}

/// Grows the tetrahedron on `base` and `apex` until no point is outside.
fn wrap(points: &[DVec3], base: [u32; 3], apex: u32) -> Vec<[u32; 3]> {
    let height = |corners, point| height(points, corners, point);
    let face = |corners, loose: &mut Vec<u32>| {
        let outside = loose.extract_if(.., |point| height(corners, *point) > 0.0).collect();
        Face { corners, outside }
    };
    let [a, b, c] = base;
    let [a, b, c] = if height(base, apex) > 0.0 { [a, c, b] } else { base };
    let mut loose = (0..points.len() as u32).collect();
    let mut faces = Vec::from(
        [[a, b, c], [b, a, apex], [c, b, apex], [a, c, apex]].map(|first| face(first, &mut loose)),
    );

    let peak = |face: &Face| greatest(face.outside.iter().copied(), |it| height(face.corners, it));
    while let Some(peak) = faces.iter().find_map(peak) {
        let (mut edges, mut loose) = (Vec::new(), Vec::new());
        for seen in faces.extract_if(.., |face| height(face.corners, peak) > 0.0) {
            let [a, b, c] = seen.corners;
            for edge in [(a, b), (b, c), (c, a)] {
                edges.insert(edges.partition_point(|other| *other < edge), edge);
            }
            loose.extend(seen.outside);
        }
        let horizon = edges.iter().filter(|&&(from, to)| edges.binary_search(&(to, from)).is_err());
        faces.extend(horizon.map(|&(from, to)| face([from, to, peak], &mut loose)));
    }
    faces.into_iter().map(|face| face.corners).collect()
}

/// How far a point is in front of a face, times twice the face's area. Its sign is exact.
fn height(points: &[DVec3], [a, b, c]: [u32; 3], point: u32) -> f64 {
    let at = |index: u32| {
        let DVec3 { x, y, z } = points[index as usize];
        Coord3D { x, y, z }
    };
    -orient3d(at(a), at(b), at(c), at(point))
}

fn greatest(indices: impl Iterator<Item = u32>, measure: impl Fn(u32) -> f64) -> Option<u32> {
    let measured = indices.map(|index| (measure(index), index));
    measured.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
}
