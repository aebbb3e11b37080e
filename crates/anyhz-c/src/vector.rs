//! Vectors, and the mirror between a game's axes and the mover's.

use anyhz::glam::{DMat3, DQuat, DVec3};

use crate::status::Outcome;

/// A point or a direction. By default y is up.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyhzVec3 {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Back, or ahead in a left-handed level.
    pub z: f64,
}

/// A rotation, as a unit quaternion. All zeros is taken for no rotation.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyhzQuat {
    /// Of the axis.
    pub x: f64,
    /// Of the axis.
    pub y: f64,
    /// Of the axis.
    pub z: f64,
    /// The cosine of half the angle.
    pub w: f64,
}

impl From<AnyhzVec3> for DVec3 {
    fn from(AnyhzVec3 { x, y, z }: AnyhzVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for AnyhzVec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

/// A left-handed level is the mirror image in z of the one that is simulated. Changing signs rounds
/// nothing, so the two have the same bits.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub(crate) is_left_handed: bool,
}

impl Axes {
    /// A z or a yaw, in either direction.
    pub(crate) fn flip(self, number: f64) -> f64 {
        if self.is_left_handed { -number } else { number }
    }

    /// From the game.
    pub(crate) fn take(self, vector: AnyhzVec3) -> DVec3 {
        DVec3::from(vector).with_z(self.flip(vector.z))
    }

    /// To the game.
    pub(crate) fn give(self, vector: DVec3) -> AnyhzVec3 {
        vector.with_z(self.flip(vector.z)).into()
    }

    /// For what nothing further on checks.
    pub(crate) fn take_finite(self, name: &'static str, vector: AnyhzVec3) -> Outcome<DVec3> {
        const FURTHEST: f64 = 1e9; // Metres, as for a mover and a solid.
        let vector = self.take(vector);
        anyhz::describe::Value::Vector(vector.into()).check(name, (-FURTHEST, FURTHEST))?;
        Ok(vector)
    }

    /// A mirror reverses a turn too, so it is the other two parts of a spin that change.
    pub(crate) fn take_spin(self, AnyhzVec3 { x, y, z }: AnyhzVec3) -> DVec3 {
        DVec3::new(self.flip(x), self.flip(y), z)
    }

    pub(crate) fn take_rotation(self, AnyhzQuat { x, y, z, w }: AnyhzQuat) -> DQuat {
        if [x, y, z, w] == [0.0; 4] {
            return DQuat::IDENTITY;
        }
        DQuat::from_xyzw(self.flip(x), self.flip(y), z, w)
    }

    pub(crate) fn give_rotation(self, rotation: DQuat) -> AnyhzQuat {
        let [x, y, z, w] = rotation.to_array();
        AnyhzQuat { x: self.flip(x), y: self.flip(y), z, w }
    }

    pub(crate) fn take_tensor(self, columns: [AnyhzVec3; 3]) -> DMat3 {
        let [x, y, z] = columns.map(|column| self.take(column));
        DMat3::from_cols(x, y, z * self.flip(1.0))
    }
}
