//! Triangles in a tree, searched nearest first.

use std::cell::Cell;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Hit, Sweep};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d_f64::query::{PointQuery, Ray, RayCast};
use parry3d_f64::shape::Triangle;

use super::frame::Frame;
use crate::error::Cause;

/// A triangle whose width is under this share of its length is a line, with no normal.
pub(super) const SLIVER: f64 = 1e-9;

/// A normal that leans behind a one-sided triangle by less than this is still on its edge.
const EDGE_ON: f64 = 1e-6;

/// Rounds of the search for when a box is reached. The second rules out most near misses.
const ROUNDS: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    pub triangles: Vec<Triangle>,
    tree: Bvh,
    one_sided: bool,
}

impl Mesh {
    pub fn new(triangles: Vec<Triangle>, one_sided: bool) -> Self {
        Self { tree: tree(triangles.iter().map(Triangle::local_aabb)), triangles, one_sided }
    }

    pub fn sweep(&self, sweep: &Sweep, frame: &impl Frame) -> Option<Hit> {
        let (reach, first) = (frame.local_bounds(reach(sweep)), Cell::new(None));
        let soonest = |node: &BvhNode, _| {
            let bounds = Some(node.aabb()).filter(|bounds| bounds.intersects(&reach));
            bounds.and_then(|bounds| soonest_touch(sweep, frame.bounds(bounds))).unwrap_or(f64::MAX)
        };
        self.tree.find_best(f64::MAX, soonest, |index, _| {
            let hit = self.hit(&self.triangles[index as usize], sweep, frame)?;
            first.set(sweep.first(first.get().into_iter().chain([hit])));
            // The search skips what costs as much as its best, and a tie may yet be deeper.
            Some(hit.fraction.next_up())
        });
        first.get()
    }

    pub fn contacts(&self, body: &Sweep, frame: &impl Frame, found: &mut dyn FnMut(Hit)) {
        let (low, high) = body.bounds();
        let reach = frame.local_bounds(Aabb::new(low, high));
        // An upright body, grown by as much as its bounds are.
        let (mut grown, margin) = (*body, body.from.y - low.y);
        (grown.from.y, grown.radius, grown.height) = (low.y, body.radius + margin, high.y - low.y);
        let is_near = |node: &BvhNode| {
            node.aabb().intersects(&reach)
                && (body.tilt.is_some()
                    || soonest_touch(&grown, frame.bounds(node.aabb())).is_some())
        };
        let near = self.tree.leaves(is_near).map(|index| &self.triangles[index as usize]);
        near.filter_map(|triangle| self.hit(triangle, body, frame)).for_each(found);
    }

    fn hit(&self, local: &Triangle, sweep: &Sweep, frame: &impl Frame) -> Option<Hit> {
        let placed = frame.triangle(local);
        let hit = sweep.hit_convex(|point| placed.project_local_point(point, true).point)?;
        let outward = || frame.local(hit.point + hit.normal) - frame.local(hit.point);
        (!self.one_sided || outward().dot(local.scaled_normal().normalize()) > -EDGE_ON)
            .then_some(hit)
    }
}

/// A fraction of the sweep before which it cannot touch the box, or `None` if it never does.
///
/// The capsule's lower ball meets the box, stretched down by the length of the axis, when the
/// capsule meets the box. Their gap is convex along the sweep, so Newton's method stays short of it.
fn soonest_touch(sweep: &Sweep, bounds: Aabb) -> Option<f64> {
    if sweep.shape != BodyShape::Capsule || sweep.tilt.is_some() {
        return soonest_box_touch(sweep, bounds);
    }
    let low = bounds.mins - DVec3::Y * (sweep.height - 2.0 * sweep.radius);
    let mut fraction = 0.0;
    for _ in 0..ROUNDS {
        let centre = sweep.from + DVec3::Y * sweep.radius + sweep.motion * fraction;
        let away = centre - centre.max(low).min(bounds.maxs);
        let distance = away.length();
        if distance <= sweep.radius {
            break;
        }
        let closing = -away.dot(sweep.motion) / distance;
        fraction += (distance - sweep.radius) / closing;
        if closing <= 0.0 || fraction > 1.0 {
            return None;
        }
    }
    Some(fraction)
}

/// The same for the box round a flat-footed or tilted body, whose foot meets the box grown by its size.
fn soonest_box_touch(sweep: &Sweep, bounds: Aabb) -> Option<f64> {
    let mut alone = *sweep;
    (alone.from, alone.motion) = (DVec3::ZERO, DVec3::ZERO);
    let (low, high) = alone.bounds();
    let grown = Aabb::new(bounds.mins - high, bounds.maxs - low);
    grown.cast_local_ray(&Ray::new(sweep.from, sweep.motion), 1.0, true)
}

/// A tree whose leaves are numbered in the order given.
pub(crate) fn tree(leaves: impl Iterator<Item = Aabb>) -> Bvh {
    // parry splits by volume. A flat floor has none, and would give a deep, lopsided tree.
    const THICKNESS: f64 = 1e-3;
    Bvh::from_iter(
        BvhBuildStrategy::Binned,
        leaves.map(|leaf| leaf.loosened(THICKNESS)).enumerate(),
    )
}

pub(crate) fn reach(sweep: &Sweep) -> Aabb {
    let (low, high) = sweep.bounds();
    Aabb::new(low, high)
}

/// Those with any area.
pub(super) fn triangles(vertices: &[DVec3], indices: &[[u32; 3]]) -> Result<Vec<Triangle>, Cause> {
    let vertex = |index: u32| {
        vertices
            .get(index as usize)
            .copied()
            .ok_or(Cause::MissingVertex { index, count: vertices.len() })
    };
    let mut triangles = Vec::with_capacity(indices.len());
    for &[a, b, c] in indices {
        let triangle = Triangle::new(vertex(a)?, vertex(b)?, vertex(c)?);
        let perimeter = triangle.perimeter();
        if triangle.scaled_normal().length() > SLIVER * perimeter * perimeter {
            triangles.push(triangle);
        }
    }
    if triangles.is_empty() { Err(Cause::Empty) } else { Ok(triangles) }
}
