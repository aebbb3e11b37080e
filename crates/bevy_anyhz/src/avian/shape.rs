//! Sweeps against Avian's shapes, as their `f64` twins. Nothing is copied or cached.

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep};
use avian3d::parry::bounding_volume::Aabb;
use avian3d::parry::partitioning::Bvh;
use avian3d::parry::shape::{self as single, Shape, TypedShape};
use parry3d_f64::math::Pose;
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::{Ball, Capsule, Cone, Cuboid, Cylinder, HalfSpace, Segment, Triangle};

use super::placed::pose;

/// Widens every search, in metres, past the rounding of `f32` bounds.
pub(super) const ROUNDING: f64 = 1e-2;

/// A triangle whose width is under this share of its length is a line, with no normal.
const SLIVER: f64 = 1e-9;

/// Visits the hit on each convex piece of a shape that stands still at `pose`, and is thicker by
/// `margin` metres.
pub(super) fn each_hit(shape: &dyn Shape, pose: Pose, margin: f64, sweep: &Sweep, found: Found) {
    Placed { pose, sweep, border: margin }.each_hit(shape, found);
}

type Found<'a> = &'a mut dyn FnMut(Hit);

#[derive(Clone, Copy)]
struct Placed<'a> {
    pose: Pose,
    sweep: &'a Sweep,
    /// How far the solid reaches beyond the shape: by its margin, and by being rounded.
    border: f64,
}

impl Placed<'_> {
    fn each_hit(self, shape: &dyn Shape, found: Found) {
        let hit = match shape.as_typed_shape() {
            TypedShape::Ball(it) => self.convex(Ball::new(it.radius.into())),
            TypedShape::Cuboid(it) => self.convex(Cuboid::new(it.half_extents.as_dvec3())),
            TypedShape::Capsule(it) => {
                self.convex(Capsule { segment: segment(it.segment), radius: it.radius.into() })
            }
            TypedShape::Cylinder(it) => self
                .convex(Cylinder { half_height: it.half_height.into(), radius: it.radius.into() }),
            TypedShape::Cone(it) => self.convex(Cone::new(it.half_height.into(), it.radius.into())),
            TypedShape::Segment(it) => self.convex(segment(*it)),
            TypedShape::Triangle(it) => triangle(*it.vertices()).and_then(|it| self.convex(it)),
            TypedShape::HalfSpace(it) => {
                it.normal.as_dvec3().try_normalize().and_then(|it| self.convex(HalfSpace::new(it)))
            }
            TypedShape::ConvexPolyhedron(it) => self.hull(it),
            // All that is known of it is its own projection, in `f32`.
            TypedShape::Custom(it) => self.nearest_by(|point| {
                let projection = it.project_local_point(point.as_vec3(), true);
                if projection.is_inside { point } else { projection.point.as_dvec3() }
            }),

            TypedShape::RoundCuboid(it) => return self.rounded(it, found),
            TypedShape::RoundTriangle(it) => return self.rounded(it, found),
            TypedShape::RoundCylinder(it) => return self.rounded(it, found),
            TypedShape::RoundCone(it) => return self.rounded(it, found),
            TypedShape::RoundConvexPolyhedron(it) => return self.rounded(it, found),

            TypedShape::TriMesh(it) => {
                return self.parts(it.bvh(), |index| self.each_hit(&it.triangle(index), found));
            }
            TypedShape::Polyline(it) => {
                return self.parts(it.bvh(), |index| self.each_hit(&it.segment(index), found));
            }
            TypedShape::Compound(it) => return self.compound(it, found),
            TypedShape::HeightField(it) => {
                let visit = &mut |_, triangle: &single::Triangle| self.each_hit(triangle, found);
                return it.map_elements_in_local_aabb(&self.reach(), visit);
            }
            TypedShape::Voxels(it) => return self.voxels(it, found),
        };
        hit.into_iter().for_each(found);
    }

    fn rounded<S: Shape>(self, shape: &single::RoundShape<S>, found: Found) {
        Self { border: self.border + f64::from(shape.border_radius), ..self }
            .each_hit(&shape.inner_shape, found);
    }

    fn parts(self, tree: &Bvh, visit: impl FnMut(u32)) {
        tree.intersect_aabb(&self.reach()).for_each(visit);
    }

    fn compound(self, compound: &single::Compound, found: Found) {
        self.parts(compound.bvh(), |index| {
            let (offset, part) = &compound.shapes()[index as usize];
            self.offset(pose(offset.translation.as_dvec3(), offset.rotation))
                .each_hit(&**part, found);
        });
    }

    fn voxels(self, voxels: &single::Voxels, found: Found) {
        let cube = Cuboid::new(voxels.voxel_size().as_dvec3() / 2.0);
        let near = voxels.voxels_intersecting_local_aabb(&self.reach());
        let centres = near.filter(|voxel| !voxel.state.is_empty()).map(|it| it.center.as_dvec3());
        centres
            .filter_map(|it| self.offset(Pose::from_translation(it)).convex(cube))
            .for_each(found);
    }

    fn offset(self, offset: Pose) -> Self {
        Self { pose: self.pose * offset, ..self }
    }

    /// Its faces are taken from its corners, as scaling it unevenly leaves their normals wrong.
    fn hull(self, hull: &single::ConvexPolyhedron) -> Option<Hit> {
        let (points, ring) = (hull.points(), hull.vertices_adj_to_face());
        let inside = points.iter().map(|it| it.as_dvec3()).sum::<DVec3>() / points.len() as f64;
        let corner = |index: u32| points[ring[index as usize] as usize].as_dvec3();
        let fans = hull.faces().iter().flat_map(|face| {
            let first = face.first_vertex_or_edge;
            (first + 2..first + face.num_vertices_or_edges).map(move |last| [first, last - 1, last])
        });
        let faces = fans.map(|corners| corners.map(corner));
        self.nearest_by(|point| anyhz_parry::nearest_on_hull(faces.clone(), inside, point))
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
