//! An engine's rigid bodies, as a [`Pusher`](super::Pusher) sees them.

use glam::{DMat3, DVec3};

/// The rigid bodies of a physics engine, each known by its number in a [`Hit`](crate::Hit).
pub trait RigidBodies {
    /// The state of a solid, if it is a body that forces can move.
    fn get(&mut self, solid: u64) -> Option<RigidBody>;

    /// Gives it an impulse, in newton seconds, at a point in the world.
    fn apply_impulse(&mut self, solid: u64, impulse: DVec3, point: DVec3);
}

/// The state of one rigid body, in the world's axes. Start from the default and set each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidBody {
    /// Its centre of mass.
    pub centre: DVec3,
    /// The velocity of that, in m/s.
    pub velocity: DVec3,
    /// Right-handed, in radians a second.
    pub spin: DVec3,
    /// In 1/kg.
    pub inverse_mass: f64,
    /// About the centre, in 1/(kg m²).
    pub inverse_inertia: DMat3,
    /// The engine's gravity there, in m/s². A character weighs what a rigid body of its mass would.
    pub gravity: DVec3,
}

impl Default for RigidBody {
    fn default() -> Self {
        let (centre, velocity, spin, gravity) = Default::default();
        Self { centre, velocity, spin, inverse_mass: 0.0, inverse_inertia: DMat3::ZERO, gravity }
    }
}

impl RigidBody {
    /// How fast a point of it is going along `way`, in m/s.
    pub(super) fn speed_at(&self, point: DVec3, way: DVec3) -> f64 {
        (self.velocity + self.spin.cross(point - self.centre)).dot(way)
    }

    /// The mass that a push along `way` at `point` feels, in kg. It is less where the body can turn.
    pub(super) fn mass_at(&self, point: DVec3, way: DVec3) -> f64 {
        let lever = (point - self.centre).cross(way);
        1.0 / (self.inverse_mass + lever.dot(self.inverse_inertia * lever))
    }
}
