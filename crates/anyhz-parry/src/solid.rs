use anyhz::glam::{DQuat, DVec3};

/// One solid, as a description. [`Level::new`](crate::Level::new) checks it. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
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
}

#[derive(Clone, Debug, PartialEq)]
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

    /// Puts the solid's origin here at time zero.
    pub fn at(self, position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Turns the solid about its origin.
    pub fn rotated(self, rotation: impl Into<DQuat>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Moves the solid steadily, in m/s.
    pub fn moving(self, velocity: impl Into<DVec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Spins the solid steadily about its origin: right-handed, in radians a second.
    pub fn spinning(self, spin: impl Into<DVec3>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// Makes the solid a conveyor, which carries what stands on it at this velocity, in m/s.
    pub fn conveying(self, belt: impl Into<DVec3>) -> Self {
        Self { belt: belt.into(), ..self }
    }

    /// Makes the solid one that is met only from above, by the foot.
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
        }
    }
}
