//! The body's own frame, whose y is its up. The mover works in that, and converts at the probe and at
//! the public API. It shares its origin with the world, so points and vectors convert alike.

use glam::{DQuat, DVec3};

use crate::math;
use crate::mover::event::Contact;
use crate::mover::tolerance::{NEGLIGIBLE, PARALLEL};

/// `None` is the world's own frame, which converts nothing and so changes no bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Basis(pub Option<DQuat>);

/// The gravity where the body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// Multiplies the tuning's.
    pub scale: f64,
    /// The unit vector against it. That is y, unless up follows the ground.
    pub zenith: DVec3,
    /// How fast it turns, in radians for each metre on the level. It is negative in a hollow.
    pub bend: f64,
}

impl Field {
    pub const USUAL: Self = Self { scale: 1.0, zenith: DVec3::Y, bend: 0.0 };
}

impl Basis {
    pub fn rotation(self) -> DQuat {
        self.0.unwrap_or(DQuat::IDENTITY)
    }

    /// From the body's frame to the world.
    #[inline]
    pub fn out(self, vector: DVec3) -> DVec3 {
        self.0.map_or(vector, |tilt| tilt * vector)
    }

    /// From the world to the body's frame.
    #[inline]
    pub fn back(self, vector: DVec3) -> DVec3 {
        self.0.map_or(vector, |tilt| tilt.conjugate() * vector)
    }

    /// The same for a normal or a velocity, without the rounding that would make a floor a slope.
    pub fn back_true(self, vector: DVec3) -> DVec3 {
        let Some(own) = self.0.map(|tilt| tilt.conjugate() * vector) else { return vector };
        let is_rounding = own.abs().cmplt(DVec3::splat(NEGLIGIBLE * own.abs().max_element()));
        DVec3::select(is_rounding, DVec3::ZERO, own)
    }

    pub fn contact_out(self, contact: Contact) -> Contact {
        let [point, normal, velocity] =
            [contact.point, contact.normal, contact.velocity].map(|it| self.out(it));
        Contact { point, normal, velocity, ..contact }
    }

    /// This frame after a `turn` that is given in it. Turns that cancel leave the world's own.
    pub fn turned(self, turn: DQuat) -> Self {
        let turned = (self.rotation() * turn).normalize();
        Self(Some(turned).filter(|it| it.xyz().length() > NEGLIGIBLE / 4.0))
    }
}

/// The shortest turn from y to the unit vector `up`. A half turn is about z.
pub fn turn_to(up: DVec3) -> DQuat {
    let aside = up.x * up.x + up.z * up.z;
    if up.y < 0.0 && aside < PARALLEL * PARALLEL {
        return DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0);
    }
    // This is `1 + up.y`, in a form that does not cancel.
    let w = if up.y < 0.0 { aside / (1.0 - up.y) } else { 1.0 + up.y };
    DQuat::from_xyzw(up.z, 0.0, -up.x, w).normalize()
}

/// A turn as its axis times its angle, of up to half a turn.
pub fn axis_of(turn: DQuat) -> DVec3 {
    let (axis, sine) = (turn.xyz().normalize_or_zero(), turn.xyz().length());
    axis * (2.0 * math::atan2(sine, turn.w.abs())).copysign(turn.w)
}

/// The inverse of [`axis_of`]. glam's own would call the system's `sin`.
pub fn turn_about(axis: DVec3) -> DQuat {
    let (sin, cos) = math::sin_cos(axis.length() / 2.0);
    DQuat::from_vec4((axis.normalize_or_zero() * sin).extend(cos))
}
