//! Godot's values, and the library's.

use anyhz::glam::{DAffine3, DVec3, Vec3};
use godot::prelude::*;

/// How a scene's vectors lie in the mover's space.
pub trait Units: Copy + PartialEq {
    type Vector: Copy + Default + ToGodot;
    type Transform;
    type Spin;

    /// The scene's units in a metre.
    fn scale(self) -> f64;
    /// The same direction in the mover's space, at the same length.
    fn direction_in(self, vector: Self::Vector) -> DVec3;
    /// The same direction in the scene, at the same length.
    fn direction_out(self, vector: DVec3) -> Self::Vector;

    /// From a body's own coordinates to the mover's space.
    fn placement(self, transform: Self::Transform) -> DAffine3;
    /// From a shape's coordinates to its body's.
    fn offset(self, transform: Self::Transform) -> DAffine3;
    fn spin(self, spin: Self::Spin) -> DVec3;

    /// Whether the tuning's metres are pixels.
    fn is_in_pixels(self) -> bool {
        false
    }

    /// How many of the tuning's metres stand for one of a game's that is the usual size.
    fn grain(self) -> f64 {
        1.0
    }

    fn meters(self, vector: Self::Vector) -> DVec3 {
        self.direction_in(vector) / self.scale()
    }

    fn vector(self, meters: DVec3) -> Self::Vector {
        self.direction_out(meters * self.scale())
    }
}

/// A 3D scene, which is the mover's space.
#[derive(Clone, Copy, PartialEq)]
pub struct Meters;

/// A 2D scene, in pixels with y down.
#[derive(Clone, Copy, PartialEq)]
pub struct Canvas {
    pub pixels_per_meter: f64,
    pub top_down: bool,
}

impl Units for Meters {
    type Vector = Vector3;
    type Transform = Transform3D;
    type Spin = Vector3;

    fn scale(self) -> f64 {
        1.0
    }

    fn direction_in(self, vector: Vector3) -> DVec3 {
        wide(vector)
    }

    fn direction_out(self, vector: DVec3) -> Vector3 {
        narrow(vector)
    }

    fn placement(self, transform: Transform3D) -> DAffine3 {
        self.offset(transform)
    }

    fn offset(self, transform: Transform3D) -> DAffine3 {
        let [x, y, z] = transform.basis.to_cols().map(wide);
        DAffine3::from_cols(x, y, z, wide(transform.origin))
    }

    fn spin(self, spin: Vector3) -> DVec3 {
        wide(spin)
    }
}

impl Units for Canvas {
    type Vector = Vector2;
    type Transform = Transform2D;
    type Spin = f32;

    fn scale(self) -> f64 {
        self.pixels_per_meter
    }

    fn is_in_pixels(self) -> bool {
        self.pixels_per_meter == 1.0
    }

    fn grain(self) -> f64 {
        (Self::USUAL_METER / self.pixels_per_meter).max(1.0)
    }

    fn direction_in(self, vector: Vector2) -> DVec3 {
        let (x, y) = (f64::from(vector.x), f64::from(vector.y));
        if self.top_down { DVec3::new(x, 0.0, y) } else { DVec3::new(x, -y, 0.0) }
    }

    fn direction_out(self, vector: DVec3) -> Vector2 {
        let Vector3 { x, y, z } = narrow(vector);
        Vector2::new(x, if self.top_down { z } else { 0.0 - y })
    }

    fn placement(self, transform: Transform2D) -> DAffine3 {
        self.axes() * self.offset(transform)
    }

    /// The depth is scaled like the width, so that circles stay round.
    fn offset(self, transform: Transform2D) -> DAffine3 {
        let flat = |vector: Vector2| DVec3::new(vector.x.into(), vector.y.into(), 0.0);
        let (x, y) = (flat(transform.a), flat(transform.b));
        DAffine3::from_cols(x, y, DVec3::Z * x.length(), flat(transform.origin))
    }

    fn spin(self, spin: f32) -> DVec3 {
        self.axes().matrix3.z_axis.normalize() * f64::from(spin)
    }
}

impl Canvas {
    /// In pixels.
    pub const USUAL_METER: f64 = 32.0;

    /// Where x, y and the depth of the screen point. The scale is the same along all three.
    fn axes(self) -> DAffine3 {
        let (down, depth) =
            if self.top_down { (DVec3::Z, DVec3::NEG_Y) } else { (DVec3::NEG_Y, DVec3::NEG_Z) };
        let [x, y, z] = [DVec3::X, down, depth].map(|axis| axis / self.pixels_per_meter);
        DAffine3::from_cols(x, y, z, DVec3::ZERO)
    }
}

pub fn wide(vector: Vector3) -> DVec3 {
    Vec3::from(vector.to_array()).as_dvec3()
}

pub fn narrow(vector: DVec3) -> Vector3 {
    Vector3::from_array(vector.as_vec3().to_array())
}

/// The object that a solid's number stands for, if it is still there and of this class.
pub fn object<T: GodotClass>(solid: u64) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(solid as i64)?).ok()
}

/// Whether a solid's object is still there, and of one of these classes.
pub fn is_any(solid: u64, classes: &[&str]) -> bool {
    object::<Object>(solid).is_some_and(|it| classes.iter().any(|&class| it.is_class(class)))
}

/// The number that stands for an object as a solid.
pub fn solid_of<T: GodotClass>(object: &Gd<T>) -> u64 {
    object.instance_id_unchecked().to_i64() as u64
}

/// A solid's node, for a message.
pub fn name_of(solid: u64) -> String {
    match object::<Node>(solid) {
        Some(node) if node.is_inside_tree() => format!("\"{}\"", node.get_path()),
        Some(node) => format!("\"{}\"", node.get_name()),
        None => "a body with no node".into(),
    }
}
