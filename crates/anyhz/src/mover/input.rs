//! What the player and the game can do to the body.

use glam::{DVec2, DVec3};

use crate::error::{Error, finite, no_longer_than};
use crate::limits::MAX_SPEED;

/// One change of input, as data, for logs and [`Mover::replay`](crate::Mover::replay).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Input {
    /// See [`Mover::set_walk`](crate::Mover::set_walk).
    Walk(DVec2),
    /// See [`Mover::set_jump`](crate::Mover::set_jump).
    Jump(bool),
    /// See [`Mover::dash`](crate::Mover::dash).
    Dash(DVec2),
    /// See [`Mover::add_impulse`](crate::Mover::add_impulse).
    Impulse(DVec3),
    /// See [`Mover::set_crouch`](crate::Mover::set_crouch).
    Crouch(bool),
}

impl Input {
    /// Checks the input, as a [`Mover`](crate::Mover) does on being given it.
    pub fn validate(&self) -> Result<(), Error> {
        match *self {
            Self::Walk(walk) => finite("walk", walk.extend(0.0)).map(drop),
            Self::Dash(DVec2::ZERO) => Err(Error::Zero { name: "dash" }),
            Self::Dash(direction) => finite("dash", direction.extend(0.0)).map(drop),
            Self::Impulse(impulse) => no_longer_than("impulse", impulse, MAX_SPEED).map(drop),
            Self::Jump(_) | Self::Crouch(_) => Ok(()),
        }
    }
}
