//! Sweeps against Avian's shapes, as their `f64` twins. Nothing is copied or cached.

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep};
use avian3d::parry::bounding_volume::Aabb;
use avian3d::parry::shape::{self as single, Shape, TypedShape};
use parry3d_f64::math::Pose;
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::{Ball, Capsule, Cone, Cuboid, Cylinder, HalfSpace, Segment, Triangle};

use super::placed::pose;

/// Widens every search, in metres, past the rounding of `f32` bounds.
pub(super) const ROUNDING: f64 = 1e-2;

/// A triangle whose width is under this share of its length is a line, with no normal.
const SLIVER: f64 = 1e-9;

/// The hit on a shape that stands still at `pose`, and is thicker by `margin` metres.
pub(super) fn hit(shape: &dyn Shape, pose: Pose, margin: f64, sweep: &Sweep) -> Option<Hit> {
    Placed { pose, sweep, border: margin }.hit(shape)
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    pose: Pose,
    sweep: &'a Sweep,
    /// How far the solid reaches beyond the shape: by its margin, and by being rounded.
    border: f64,
}

impl Placed<'_> {
    fn hit(self, shape: &dyn Shape) -> Option<Hit> {
        match shape.as_typed_shape() {
            TypedShape::Ball(it) => self.convex(Ball::new(it.radius.into())),
            TypedShape::Cuboid(it) => self.convex(Cuboid::new(it.half_extents.as_dvec3())),
            TypedShape::Capsule(it) => {
                self.convex(Capsule { segment: segment(it.segment), radius: it.radius.into() })
            }
            TypedShape::Cylinder(it) => self
                .convex(Cylinder { half_height: it.half_height.into(), radius: it.radius.into() }),
            TypedShape::Cone(it) => self.convex(Cone::new(it.half_height.into(), it.radius.into())),
            TypedShape::Segment(it) => self.convex(segment(*it)),
            TypedShape::Triangle(it) => self.convex(triangle(*it.vertices())?),
            TypedShape::HalfSpace(it) => {
                self.convex(HalfSpace::new(it.normal.as_dvec3().try_normalize()?))
            }
            TypedShape::ConvexPolyhedron(it) => self.nearest_by(|point| nearest_on_hull(it, point)),

            TypedShape::RoundCuboid(it) => self.rounded(it),
            TypedShape::RoundTriangle(it) => self.rounded(it),
            TypedShape::RoundCylinder(it) => self.rounded(it),
            TypedShape::RoundCone(it) => self.rounded(it),
            TypedShape::RoundConvexPolyhedron(it) => self.rounded(it),

            TypedShape::TriMesh(it) => {
                self.first(it.bvh().intersect_aabb(&self.reach()), |i| self.hit(&it.triangle(i)))
            }
            TypedShape::Polyline(it) => {
                self.first(it.bvh().intersect_aabb(&self.reach()), |i| self.hit(&it.segment(i)))
            }
            TypedShape::Compound(it) => self.first(it.bvh().intersect_aabb(&self.reach()), |i| {
                let (offset, part) = &it.shapes()[i as usize];
                self.offset(pose(offset.translation.as_dvec3(), offset.rotation)).hit(&**part)
            }),
            TypedShape::HeightField(it) => self.height_field(it),
            TypedShape::Voxels(it) => self.voxels(it),

            // All that is known of it is its own projection, in `f32`.
            TypedShape::Custom(it) => self.nearest_by(|point| {
                let projection = it.project_local_point(point.as_vec3(), true);
                if projection.is_inside { point } else { projection.point.as_dvec3() }
            }),
        }
    }

    fn rounded<S: Shape>(self, shape: &single::RoundShape<S>) -> Option<Hit> {
        Self { border: self.border + f64::from(shape.border_radius), ..self }
            .hit(&shape.inner_shape)
    }

    fn height_field(self, field: &single::HeightField) -> Option<Hit> {
        let mut first = None;
        field.map_elements_in_local_aabb(&self.reach(), &mut |_, triangle| {
            first = self.sweep.first(first.into_iter().chain(self.hit(triangle)));
        });
        first
    }

    fn voxels(self, voxels: &single::Voxels) -> Option<Hit> {
        let cube = Cuboid::new(voxels.voxel_size().as_dvec3() / 2.0);
        let near = voxels.voxels_intersecting_local_aabb(&self.reach());
        self.first(near.filter(|voxel| !voxel.state.is_empty()), |voxel| {
            self.offset(Pose::from_translation(voxel.center.as_dvec3())).convex(cube)
        })
    }

    fn offset(self, offset: Pose) -> Self {
        Self { pose: self.pose * offset, ..self }
    }

    fn first<T>(
        self,
        parts: impl Iterator<Item = T>,
        hit: impl Fn(T) -> Option<Hit>,
    ) -> Option<Hit> {
        self.sweep.first(parts.filter_map(hit))
    }

    fn convex(self, shape: impl PointQuery) -> Option<Hit> {
        self.nearest_by(|point| shape.project_local_point(point, true).point)
    }

    /// The hit on a convex shape, given its nearest point to a point in its own coordinates.
    fn nearest_by(self, nearest: impl Fn(DVec3) -> DVec3) -> Option<Hit> {
        self.sweep.hit_convex(|point| {
            let local = self.pose.inverse_transform_point(point);
            let offset = nearest(local) - local;
            // Carrying back only the offset keeps the normal of an unturned face exact.
            point + self.pose.rotation * (offset - offset.clamp_length_max(self.border))
        })
    }

    /// A box round the sweep, in the shape's own coordinates.
    fn reach(self) -> Aabb {
        let ((low, high), spare) = (self.sweep.bounds(), self.border + ROUNDING);
        let local = parry3d_f64::bounding_volume::Aabb::new(low - spare, high + spare)
            .transform_by(&self.pose.inverse());
        Aabb::new(local.mins.as_vec3(), local.maxs.as_vec3())
    }
}

fn segment(segment: single::Segment) -> Segment {
    Segment::new(segment.a.as_dvec3(), segment.b.as_dvec3())
}

fn triangle(vertices: [bevy_math::Vec3; 3]) -> Option<Triangle> {
    let triangle = Triangle::from(vertices.map(|vertex| vertex.as_dvec3()));
    (triangle.scaled_normal().length() > SLIVER * triangle.perimeter().powi(2)).then_some(triangle)
}

/// The nearest point is on a face that `point` is in front of. With none, `point` is inside.
fn nearest_on_hull(hull: &single::ConvexPolyhedron, point: DVec3) -> DVec3 {
    let corner = |index: u32| hull.points()[hull.vertices_adj_to_face()[index as usize] as usize];
    let facing = hull.faces().iter().filter(|face| {
        face.normal.as_dvec3().dot(point - corner(face.first_vertex_or_edge).as_dvec3()) >= 0.0
    });
    let fans = facing.flat_map(|face| {
        let first = face.first_vertex_or_edge;
        (first + 2..first + face.num_vertices_or_edges).map(move |last| [first, last - 1, last])
    });
    fans.filter_map(|corners| triangle(corners.map(corner)))
        .map(|triangle| triangle.project_local_point(point, true).point)
        .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        .unwrap_or(point)
}
