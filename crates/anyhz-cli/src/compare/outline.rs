//! The level as lines in a flat view.

use anyhz::glam::{DVec2, DVec3};
use parry3d_f64::shape::{Capsule, Cuboid};
use parry3d_f64::transformation::try_convex_hull;

use crate::scenario::{Piece, Shape};

/// Lines round a sphere or a capsule.
const ROUNDNESS: u32 = 32;

/// The edges of a solid, where it is at time zero.
pub fn edges(piece: &Piece) -> Vec<[DVec3; 2]> {
    let sides = |triangles: &[[u32; 3]]| {
        triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect()
    };
    let (vertices, lines): (Vec<DVec3>, Vec<[u32; 2]>) = match &piece.shape {
        Shape::Box { size } => Cuboid::new(*size / 2.0).to_outline(),
        Shape::Capsule { radius, height } => {
            Capsule::new_y(height / 2.0 - radius, *radius).to_outline(ROUNDNESS)
        }
        Shape::Hull { points } => {
            let (vertices, faces) = try_convex_hull(points).unwrap_or_default();
            (vertices, sides(&faces))
        }
        Shape::Mesh(mesh) => (mesh.vertices.clone(), sides(&mesh.triangles)),
    };
    let place = |index: u32| piece.center + piece.rotation * vertices[index as usize];
    lines.into_iter().map(|line| line.map(place)).collect()
}

/// The part of a line that is between two corners.
pub fn clip([from, to]: [DVec2; 2], low: DVec2, high: DVec2) -> Option<[DVec2; 2]> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let (start, change) = (from[axis], to[axis] - from[axis]);
        if change == 0.0 {
            (low[axis]..=high[axis]).contains(&start).then_some(())?;
        } else {
            let (a, b) = ((low[axis] - start) / change, (high[axis] - start) / change);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    (enter < leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}
