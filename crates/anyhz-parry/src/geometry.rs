//! A solid's shape, checked and turned, about its own origin.
//!
//! Sweeps go through parry's point projections and not its shape cast. A cast iterates to a
//! tolerance, while a projection gives the exact plane of a face, which the mover then follows.

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz::{Hit, Sweep};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Pose;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::{Capsule, Cuboid, Cylinder, Triangle};
use parry3d_f64::transformation::try_convex_hull;

use crate::error::{Cause, MAX_LENGTH, each_within, within};
use crate::solid::Shape;

/// A triangle whose width is under this share of its length is a line, with no normal.
const SLIVER: f64 = 1e-9;

/// A hull whose thickness is under this share of its width is stretched while it is built.
const THIN: f64 = 0.01;

/// A normal that leans behind a one-sided triangle by less than this is still on its edge.
const EDGE_ON: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Cuboid(Cuboid, DQuat),
    Capsule(Capsule),
    Cylinder(Cylinder, DQuat),
    /// Faces that wind outward.
    Hull(Vec<Triangle>),
    Mesh {
        triangles: Vec<Triangle>,
        tree: Bvh,
        one_sided: bool,
    },
}

impl Geometry {
    pub fn new(shape: Shape, rotation: DQuat) -> Result<Self, Cause> {
        within("the rotation's length", rotation.length(), 0.99, 1.01)?;
        let rotation = rotation.normalize();
        let turned = |points: Vec<DVec3>| -> Result<Vec<DVec3>, Cause> {
            let turn =
                |point| Ok(rotation * each_within("a vertex", point, -MAX_LENGTH, MAX_LENGTH)?);
            points.into_iter().map(turn).collect()
        };
        Ok(match shape {
            Shape::Cuboid { size } => Self::Cuboid(
                Cuboid::new(each_within("size", size, 0.0, MAX_LENGTH)? / 2.0),
                rotation,
            ),
            Shape::Capsule { radius, height } => {
                within("radius", radius, 0.0, MAX_LENGTH)?;
                within("height", height, 2.0 * radius, 2.0 * MAX_LENGTH)?;
                let end = rotation * DVec3::Y * (height / 2.0 - radius);
                Self::Capsule(Capsule::new(-end, end, radius))
            }
            Shape::Cylinder { radius, height } => {
                let half_height = within("height", height, 0.0, MAX_LENGTH)? / 2.0;
                Self::Cylinder(
                    Cylinder::new(half_height, within("radius", radius, 0.0, MAX_LENGTH)?),
                    rotation,
                )
            }
            Shape::Hull { points } => Self::Hull(hull(&turned(points)?)?),
            Shape::Mesh { vertices, triangles: indices, one_sided } => {
                let triangles = triangles(&turned(vertices)?, &indices)?;
                let tree = tree(triangles.iter().map(Triangle::local_aabb));
                Self::Mesh { triangles, tree, one_sided }
            }
        })
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Cuboid(cuboid, rotation) => cuboid.aabb(&Pose::from_rotation(*rotation)),
            Self::Capsule(capsule) => capsule.local_aabb(),
            Self::Cylinder(cylinder, rotation) => cylinder.aabb(&Pose::from_rotation(*rotation)),
            Self::Hull(triangles) | Self::Mesh { triangles, .. } => {
                Aabb::from_points(triangles.iter().flat_map(|triangle| *triangle.vertices()))
            }
        }
    }

    /// The hit on this shape, where `frame` puts it.
    pub fn sweep(&self, sweep: &Sweep, frame: &impl Frame) -> Option<Hit> {
        match self {
            Self::Cuboid(cuboid, rotation) => {
                sweep.hit_convex(|p| nearest_placed(cuboid, *rotation, frame, p))
            }
            Self::Cylinder(cylinder, rotation) => {
                sweep.hit_convex(|p| nearest_placed(cylinder, *rotation, frame, p))
            }
            Self::Capsule(capsule) => {
                sweep.hit_convex(|p| nearest_placed(capsule, DQuat::IDENTITY, frame, p))
            }
            Self::Hull(faces) => sweep.hit_convex(|point| {
                let local = frame.local(point);
                faces
                    .iter()
                    .filter(|face| face.scaled_normal().dot(local - face.a) >= 0.0)
                    .map(|face| nearest(&frame.triangle(face), point))
                    .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
                    .unwrap_or(point)
            }),
            Self::Mesh { triangles, tree, one_sided } => {
                let hit = |index: u32| {
                    let (local, placed) =
                        (&triangles[index as usize], frame.triangle(&triangles[index as usize]));
                    let hit = sweep.hit_convex(|point| nearest(&placed, point))?;
                    let outward = || frame.local(hit.point + hit.normal) - frame.local(hit.point);
                    (!one_sided || outward().dot(local.scaled_normal().normalize()) > -EDGE_ON)
                        .then_some(hit)
                };
                sweep.first(tree.intersect_aabb(&frame.local_bounds(reach(sweep))).filter_map(hit))
            }
        }
    }
}

/// How a shape's own coordinates lie in those of a sweep.
pub(crate) trait Frame {
    fn local(&self, point: DVec3) -> DVec3;
    fn local_bounds(&self, bounds: Aabb) -> Aabb;
    fn vector(&self, local: DVec3) -> DVec3;
    fn triangle(&self, local: &Triangle) -> Triangle;
}

/// The two are the same.
pub(crate) struct Unmoved;

impl Frame for Unmoved {
    fn local(&self, point: DVec3) -> DVec3 {
        point
    }
    fn local_bounds(&self, bounds: Aabb) -> Aabb {
        bounds
    }
    fn vector(&self, local: DVec3) -> DVec3 {
        local
    }
    fn triangle(&self, local: &Triangle) -> Triangle {
        *local
    }
}

pub(crate) struct Transformed {
    pub forward: DAffine3,
    pub inverse: DAffine3,
}

impl Frame for Transformed {
    fn local(&self, point: DVec3) -> DVec3 {
        self.inverse.transform_point3(point)
    }
    fn local_bounds(&self, bounds: Aabb) -> Aabb {
        Aabb::from_half_extents(
            self.local(bounds.center()),
            self.inverse.matrix3.abs() * bounds.half_extents(),
        )
    }
    fn vector(&self, local: DVec3) -> DVec3 {
        self.forward.transform_vector3(local)
    }
    fn triangle(&self, local: &Triangle) -> Triangle {
        local.vertices().map(|vertex| self.forward.transform_point3(vertex)).into()
    }
}

/// Carrying back only the offset keeps the normal of an unturned face exact.
fn nearest_placed(
    shape: &impl PointQuery,
    rotation: DQuat,
    frame: &impl Frame,
    point: DVec3,
) -> DVec3 {
    let local = rotation.conjugate() * frame.local(point);
    point + frame.vector(rotation * (nearest(shape, local) - local))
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

fn nearest(shape: &impl PointQuery, point: DVec3) -> DVec3 {
    shape.project_local_point(point, true).point
}

/// The faces of the convex hull. parry takes a thin cloud for a flat one, and gives it dented faces,
/// so the cloud is first stretched to be as thick as it is wide.
fn hull(points: &[DVec3]) -> Result<Vec<Triangle>, Cause> {
    let faces = |points: &[DVec3]| {
        let (vertices, indices) = try_convex_hull(points).map_err(|_| Cause::Empty)?;
        triangles(&vertices, &indices)
    };
    let rough = faces(points)?;
    let widest = rough.iter().max_by(|a, b| a.area().total_cmp(&b.area())).ok_or(Cause::Empty)?;
    let (normal, width) = (widest.scaled_normal().normalize(), widest.perimeter());
    let height = |point: DVec3| normal.dot(point - widest.a);
    let thickness = points.iter().map(|&point| height(point).abs()).fold(0.0, f64::max);
    if !(SLIVER..THIN).contains(&(thickness / width)) {
        return Ok(rough);
    }
    let stretch = |point: DVec3, by: f64| point + normal * (height(point) * (by - 1.0));
    let thick: Vec<_> = points.iter().map(|&point| stretch(point, width / thickness)).collect();
    let restore =
        |face: &Triangle| face.vertices().map(|point| stretch(point, thickness / width)).into();
    Ok(faces(&thick)?.iter().map(restore).collect())
}

fn triangles(vertices: &[DVec3], indices: &[[u32; 3]]) -> Result<Vec<Triangle>, Cause> {
    let vertex = |index: u32| {
        vertices
            .get(index as usize)
            .copied()
            .ok_or(Cause::MissingVertex { index, count: vertices.len() })
    };
    let mut triangles = Vec::with_capacity(indices.len());
    for &[a, b, c] in indices {
        let triangle = Triangle::new(vertex(a)?, vertex(b)?, vertex(c)?);
        if triangle.scaled_normal().length() > SLIVER * triangle.perimeter().powi(2) {
            triangles.push(triangle);
        }
    }
    if triangles.is_empty() { Err(Cause::Empty) } else { Ok(triangles) }
}
