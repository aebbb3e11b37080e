//! A solid's shape, checked and turned, about its own origin.
//!
//! Sweeps go through parry's point projections and not its shape cast. A cast iterates to a
//! tolerance, while a projection gives the exact plane of a face, which the mover then follows.

mod frame;
mod hull;
mod mesh;
mod nearest;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Hit, Sweep};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Pose;
use parry3d_f64::shape::{Capsule, Cuboid, Cylinder, Triangle};

pub(crate) use self::frame::{Frame, Transformed, Unmoved};
use self::mesh::Mesh;
pub(crate) use self::mesh::{reach, tree};
pub use self::nearest::nearest_on_hull;
use self::nearest::{hit_primitive, nearest_on_faces};
use crate::error::{Cause, MAX_LENGTH, each_within, within};
use crate::solid::Shape;

#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Cuboid(Cuboid, DQuat),
    Capsule(Capsule),
    Cylinder(Cylinder, DQuat),
    /// Faces that wind outward.
    Hull(Vec<Triangle>),
    Mesh(Mesh),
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
            Shape::Hull { points } => Self::Hull(hull::faces(&turned(points)?)?),
            Shape::Mesh { vertices, triangles, one_sided } => {
                Self::Mesh(Mesh::new(mesh::triangles(&turned(vertices)?, &triangles)?, one_sided))
            }
        })
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Cuboid(cuboid, rotation) => cuboid.aabb(&Pose::from_rotation(*rotation)),
            Self::Capsule(capsule) => capsule.local_aabb(),
            Self::Cylinder(cylinder, rotation) => cylinder.aabb(&Pose::from_rotation(*rotation)),
            Self::Hull(triangles) | Self::Mesh(Mesh { triangles, .. }) => {
                Aabb::from_points(triangles.iter().flat_map(|triangle| *triangle.vertices()))
            }
        }
    }

    /// The hit on this shape, where `frame` puts it.
    pub fn sweep(&self, sweep: &Sweep, frame: &impl Frame) -> Option<Hit> {
        match self {
            Self::Cuboid(cuboid, rotation) => hit_primitive(sweep, cuboid, *rotation, frame),
            Self::Cylinder(cylinder, rotation) => hit_primitive(sweep, cylinder, *rotation, frame),
            Self::Capsule(capsule) => hit_primitive(sweep, capsule, DQuat::IDENTITY, frame),
            Self::Hull(faces) => {
                sweep.hit_convex(|point| nearest_on_faces(faces.iter().copied(), frame, point))
            }
            Self::Mesh(mesh) => mesh.sweep(sweep, frame),
        }
    }

    /// The contacts of a body, which comes from [`Sweep::within`], with each convex piece.
    pub fn contacts(&self, body: &Sweep, frame: &impl Frame, found: &mut dyn FnMut(&Hit)) {
        match self {
            Self::Mesh(mesh) => mesh.contacts(body, frame, &mut |hit| found(&hit)),
            convex => convex.sweep(body, frame).iter().for_each(found),
        }
    }
}
