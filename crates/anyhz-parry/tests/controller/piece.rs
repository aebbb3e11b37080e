//! A solid of a random room, in a form that can be turned, mirrored, scaled and cut up.

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz_parry::Solid;
use parry3d_f64::math::Pose;
use parry3d_f64::shape::{Cuboid, SharedShape};

#[derive(Clone)]
pub enum Form {
    Cuboid(DVec3),
    Capsule { radius: f64, length: f64 },
    Hull(Vec<DVec3>),
    Mesh(Vec<DVec3>, Vec<[u32; 3]>),
}

#[derive(Clone)]
pub struct Piece {
    pub form: Form,
    pub centre: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
}

impl Piece {
    pub fn new(form: Form, centre: DVec3, rotation: DQuat) -> Self {
        Self { form, centre, rotation, velocity: DVec3::ZERO, spin: DVec3::ZERO }
    }

    pub fn solid(&self) -> Solid {
        let solid = match self.form.clone() {
            Form::Cuboid(size) => Solid::cuboid(size),
            Form::Capsule { radius, length } => Solid::capsule(radius, length + 2.0 * radius),
            Form::Hull(points) => Solid::convex_hull(points),
            Form::Mesh(vertices, faces) => Solid::mesh(vertices, faces),
        };
        solid.at(self.centre).rotated(self.rotation).moving(self.velocity).spinning(self.spin)
    }

    /// The same as parry's own convex shapes.
    pub fn shapes(&self) -> Vec<(Pose, SharedShape)> {
        let shapes = match &self.form {
            Form::Cuboid(size) => vec![SharedShape::new(Cuboid::new(size / 2.0))],
            Form::Capsule { radius, length } => vec![SharedShape::capsule_y(length / 2.0, *radius)],
            Form::Hull(points) => vec![SharedShape::convex_hull(points).unwrap()],
            Form::Mesh(vertices, faces) => {
                let corners = faces.iter().map(|face| face.map(|index| vertices[index as usize]));
                corners.map(|[a, b, c]| SharedShape::triangle(a, b, c)).collect()
            }
        };
        let pose = Pose::from_parts(self.centre, self.rotation);
        shapes.into_iter().map(|shape| (pose, shape)).collect()
    }

    /// Its image under a map that keeps angles.
    pub fn mapped(&self, map: DAffine3) -> Self {
        // A mirror is a turn and a point reflection, which only a list of points is changed by.
        let scale = map.matrix3.determinant().cbrt();
        let turn = DQuat::from_mat3(&(map.matrix3 / scale));
        let scaled = |points: &[DVec3]| points.iter().map(|point| point * scale).collect();
        let form = match &self.form {
            Form::Cuboid(size) => Form::Cuboid(size * scale.abs()),
            Form::Capsule { radius, length } => {
                Form::Capsule { radius: radius * scale.abs(), length: length * scale.abs() }
            }
            Form::Hull(points) => Form::Hull(scaled(points)),
            Form::Mesh(vertices, faces) => Form::Mesh(scaled(vertices), faces.clone()),
        };
        Self {
            form,
            centre: map.transform_point3(self.centre),
            rotation: turn * self.rotation,
            velocity: map.transform_vector3(self.velocity),
            spin: turn * self.spin,
        }
    }

    /// A still box as eight tiles, parted at these shares of its size. Anything else stays whole.
    pub fn tiled(&self, cut: DVec3) -> Vec<Self> {
        let (Form::Cuboid(size), DVec3::ZERO) = (&self.form, self.velocity) else {
            return vec![self.clone()];
        };
        let tile = |corner: u8| {
            let is_high = [1, 2, 4].map(|bit| corner & bit != 0).into();
            let share = DVec3::select(is_high, 1.0 - cut, cut);
            let middle = DVec3::select(is_high, cut, cut - 1.0) * size / 2.0;
            Self::new(
                Form::Cuboid(size * share),
                self.centre + self.rotation * middle,
                self.rotation,
            )
        };
        (0..8).map(tile).collect()
    }

    /// A still box as twelve triangles.
    pub fn triangulated(&self) -> Self {
        let (Form::Cuboid(size), DVec3::ZERO) = (&self.form, self.velocity) else {
            return self.clone();
        };
        let (vertices, faces) = Cuboid::new(size / 2.0).to_trimesh();
        Self { form: Form::Mesh(vertices, faces), ..*self }
    }
}
