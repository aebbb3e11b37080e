//! The nearest point of a convex shape, however it is stretched or sheared.

use anyhz::glam::{DMat3, DQuat, DVec3};
use anyhz::{Hit, Sweep};
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::{Capsule, Cuboid, Cylinder, Triangle};

use super::frame::{Frame, Unmoved};
use super::mesh::SLIVER;

/// Axes are square, or equally long, to within this share: the rounding of an engine's `f32`.
const TRUE: f64 = 1e-6;

/// A search ends when its steps are under this share of the point's distance from the origin.
const SETTLED: f64 = 1e-14;

/// A search takes about 30 rounds for each time that one axis is longer than another.
const MAX_ROUNDS: usize = 4096;

/// The nearest point to `point` of the convex hull that has these `faces`, or `point` itself if it
/// is inside. The faces may wind either way, as long as `inside` is in the hull.
pub fn nearest_on_hull(
    faces: impl IntoIterator<Item = [DVec3; 3]>,
    inside: DVec3,
    point: DVec3,
) -> DVec3 {
    let outward = faces.into_iter().map(|[a, b, c]| {
        // A flat hull has each face twice, and they stay as they are.
        let (normal, out) = ((b - a).cross(c - a), a - inside);
        let is_inward = normal.dot(out) < -TRUE * normal.length() * out.length();
        if is_inward { Triangle::new(a, c, b) } else { Triangle::new(a, b, c) }
    });
    let has_area =
        |face: &Triangle| face.scaled_normal().length() > SLIVER * face.perimeter().powi(2);
    nearest_on_faces(outward.filter(has_area), &Unmoved, point)
}

/// The nearest point is on a face that `point` is in front of. The faces wind outward.
pub(super) fn nearest_on_faces(
    faces: impl Iterator<Item = Triangle>,
    frame: &impl Frame,
    point: DVec3,
) -> DVec3 {
    let local = frame.local(point);
    faces
        .filter(|face| face.scaled_normal().dot(local - face.a) >= 0.0)
        .map(|face| frame.triangle(&face).project_local_point(point, true).point)
        .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        .unwrap_or(point)
}

/// A shape that parry can project onto.
pub(super) trait Primitive: PointQuery {
    /// Whether a stretch of the axes by these squared lengths keeps each nearest point so.
    fn bears(stretch: DVec3) -> bool;

    #[inline]
    fn nearest(&self, point: DVec3) -> DVec3 {
        self.project_local_point(point, true).point
    }

    /// The nearest point to `point`, as `frame` measures distance once the shape is turned.
    fn nearest_in(&self, rotation: DQuat, frame: &impl Frame, point: DVec3) -> DVec3
    where
        Self: Sized,
    {
        // Nesterov's projected descent on the squared distance. It is paced by bounds on the
        // greatest and least stretch.
        let axes = axes(rotation, frame);
        let (metric, local) = (axes.transpose() * axes, rotation.conjugate() * frame.local(point));
        let trace = |matrix: DMat3| matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z;
        let condition = (trace(metric) * trace(metric.inverse())).sqrt();
        let (pace, momentum) = (1.0 / trace(metric), (condition - 1.0) / (condition + 1.0));
        let mut best = self.nearest(local);
        let mut ahead = best;
        for _ in 0..MAX_ROUNDS {
            let next = self.nearest(ahead - metric * (ahead - local) * pace);
            let is_settled = next.distance(ahead) <= SETTLED * next.length();
            (ahead, best) = (next + (next - best) * momentum, next);
            if is_settled {
                break;
            }
        }
        point + axes * (best - local)
    }
}

impl Primitive for Cuboid {
    fn bears(_: DVec3) -> bool {
        true
    }

    #[inline]
    fn nearest(&self, point: DVec3) -> DVec3 {
        let half = self.half_extents;
        point + ((-half - point).max(DVec3::ZERO) - (point - half).max(DVec3::ZERO))
    }

    fn nearest_in(&self, rotation: DQuat, frame: &impl Frame, point: DVec3) -> DVec3 {
        let half = DMat3::from_diagonal(self.half_extents);
        let sides = (0..3).flat_map(|axis| [1.0, -1.0].map(|sign| (axis, sign)));
        let faces = sides.flat_map(|(axis, sign)| {
            let [out, u, v] = [0, 1, 2].map(|next| rotation * half.col((axis + next) % 3));
            let (out, u) = (out * sign, u * sign);
            [1.0, -1.0]
                .map(|to| Triangle::new(out - (u + v) * to, out + (u - v) * to, out + (u + v) * to))
        });
        nearest_on_faces(faces.filter(|face| face.scaled_normal() != DVec3::ZERO), frame, point)
    }
}

impl Primitive for Cylinder {
    fn bears(stretch: DVec3) -> bool {
        (stretch.x - stretch.z).abs() <= TRUE * stretch.x
    }
}

impl Primitive for Capsule {
    fn bears(stretch: DVec3) -> bool {
        stretch.max_element() - stretch.min_element() <= TRUE * stretch.x
    }
}

#[inline]
pub(super) fn hit_primitive<P: Primitive, F: Frame>(
    sweep: &Sweep,
    shape: &P,
    rotation: DQuat,
    frame: &F,
) -> Option<Hit> {
    if F::MAY_STRETCH {
        let axes = axes(rotation, frame);
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = axes.transpose() * axes;
        let stretch = DVec3::new(x.x, y.y, z.z);
        let lean =
            DVec3::new(x.y * x.y / (x.x * y.y), y.z * y.z / (y.y * z.z), z.x * z.x / (z.z * x.x));
        if lean.max_element() > TRUE * TRUE || !P::bears(stretch) {
            return sweep.hit_convex(|point| shape.nearest_in(rotation, frame, point));
        }
    }
    // Carrying back only the offset keeps the normal of an unturned face exact.
    let offset = |local| shape.nearest(local) - local;
    if rotation == DQuat::IDENTITY {
        return sweep.hit_convex(|point| point + frame.vector(offset(frame.local(point))));
    }
    sweep.hit_convex(|point| {
        point + frame.vector(rotation * offset(rotation.conjugate() * frame.local(point)))
    })
}

/// The shape's own axes, as the sweep sees them.
fn axes(rotation: DQuat, frame: &impl Frame) -> DMat3 {
    frame.linear() * DMat3::from_quat(rotation)
}
