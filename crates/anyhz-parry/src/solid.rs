use anyhz::Gravity;
use anyhz::glam::{DQuat, DVec3};

/// One solid, as a description. [`Level::new`](crate::Level::new) checks it. Lengths are in metres.
// Saved levels hold this by position, so a new field needs a new version of `Changes`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Solid {
    pub(crate) shape: Shape,
    pub(crate) position: DVec3,
    pub(crate) rotation: DQuat,
    pub(crate) velocity: DVec3,
    pub(crate) spin: DVec3,
    pub(crate) belt: DVec3,
    pub(crate) is_one_way: bool,
    pub(crate) friction_scale: f64,
    pub(crate) zone: Option<u32>,
    pub(crate) gravity: Option<Gravity>,
    pub(crate) mass: Option<f64>,
    pub(crate) layers: u32,
    pub(crate) pivot: Option<DVec3>,
    pub(crate) baked_rotation: DQuat,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Shape {
    Cuboid { size: DVec3 },
    Capsule { radius: f64, height: f64 },
    Cylinder { radius: f64, height: f64 },
    Hull { points: Vec<DVec3> },
    Mesh { vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>, one_sided: bool },
}

impl Solid {
    /// A box with these full side lengths, centred on the origin.
    #[doc(alias = "box")]
    pub fn cuboid(size: impl Into<DVec3>) -> Self {
        Self::new(Shape::Cuboid { size: size.into() })
    }

    /// A sphere centred on the origin.
    pub fn sphere(radius: f64) -> Self {
        Self::capsule(radius, 2.0 * radius)
    }

    /// An upright capsule centred on the origin, `height` from tip to tip.
    pub fn capsule(radius: f64, height: f64) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }

    /// An upright cylinder centred on the origin.
    pub fn cylinder(radius: f64, height: f64) -> Self {
        Self::new(Shape::Cylinder { radius, height })
    }

    /// The smallest convex solid that holds all the points.
    pub fn convex_hull(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self::new(Shape::Hull { points: points.into_iter().map(Into::into).collect() })
    }

    /// A hollow shell of triangles, each solid from both sides. Those with no area are left out.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<DVec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let vertices = vertices.into_iter().map(Into::into).collect();
        Self::new(Shape::Mesh {
            vertices,
            triangles: triangles.into_iter().collect(),
            one_sided: false,
        })
    }

    /// Makes a mesh solid only from the side where its triangles wind anticlockwise. Other shapes
    /// have no back.
    pub fn one_sided(mut self) -> Self {
        if let Shape::Mesh { one_sided, .. } = &mut self.shape {
            *one_sided = true;
        }
        self
    }

    /// Puts the solid's origin here, at time zero or when it is added.
    pub fn at(self, position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Turns the solid about its origin.
    pub fn rotated(self, rotation: impl Into<DQuat>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Says that the shape, as it is given, already has this rotation. A [`Pose`](crate::Pose) with
    /// the same one then leaves it as it is.
    pub fn already_rotated(self, rotation: impl Into<DQuat>) -> Self {
        Self { baked_rotation: rotation.into(), ..self }
    }

    /// Makes it spin and swing about this point of the world, such as a hinge, and not about its
    /// origin. The point moves with it.
    pub fn about(self, pivot: impl Into<DVec3>) -> Self {
        Self { pivot: Some(pivot.into()), ..self }
    }

    /// Puts it on these layers, a bit for each, for [`Level::masked`](crate::Level::masked). The
    /// default is 1.
    pub fn on_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Moves the solid steadily, in m/s.
    pub fn moving(self, velocity: impl Into<DVec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Spins the solid steadily about its origin or [pivot](Self::about): right-handed, in radians a second.
    pub fn spinning(self, spin: impl Into<DVec3>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// Makes the solid a conveyor, which carries what stands on it at this velocity, in m/s.
    pub fn conveying(self, belt: impl Into<DVec3>) -> Self {
        Self { belt: belt.into(), ..self }
    }

    /// Makes the solid one that is met only from above, as the body sees it, by the foot.
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Multiplies the friction of a body that stands on it. Ice is about 0.05.
    pub fn friction_scale(self, friction_scale: f64) -> Self {
        Self { friction_scale, ..self }
    }

    /// Makes it a [`Zone`](anyhz::Zone) on these layers, which a body passes through. A mesh is
    /// hollow, so a body is in it only while it touches a triangle.
    pub fn zone(self, layers: u32) -> Self {
        Self { zone: Some(layers), ..self }
    }

    /// Makes it a zone whose gravity acts on a body that touches it. The direction or centre is in
    /// the world, as the zone is placed, and moves with it.
    pub fn gravity(self, gravity: Gravity) -> Self {
        Self { gravity: Some(gravity), zone: self.zone.or(Some(0)), ..self }
    }

    /// Makes it a physics engine's dynamic body of this mass in kg, for a level to
    /// [follow](crate::Level::follow). One that is lighter than a character carries it and gives
    /// way to it, and never shoves it. See [`Heft`](anyhz::Heft).
    pub fn loose(self, mass: f64) -> Self {
        Self { mass: Some(mass), ..self }
    }

    fn new(shape: Shape) -> Self {
        let (position, rotation, velocity, spin, belt, is_one_way, zone) = Default::default();
        Self {
            shape,
            position,
            rotation,
            velocity,
            spin,
            belt,
            is_one_way,
            friction_scale: 1.0,
            zone,
            gravity: None,
            mass: None,
            layers: 1,
            pivot: None,
            baked_rotation: DQuat::IDENTITY,
        }
    }
}
