use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Mover, World};

use crate::error::Error;

/// Whoever holds the weapons.
///
/// A [`Mover`] is one, whose events go unread. To hear them, wrap it in a type of your own.
pub trait Wielder {
    /// Moves on by `time`.
    fn pass(&mut self, time: Duration, world: &dyn World) -> Result<(), Error>;
    /// Where its feet are, and its velocity.
    fn motion(&self) -> (DVec3, DVec3);
    /// Its own up, and the up that holds outside of gravity zones.
    fn ups(&self) -> (DVec3, DVec3) {
        (DVec3::Y, DVec3::Y)
    }
    /// How much lower it is than when it stands, in metres.
    fn stoop(&self) -> f64 {
        0.0
    }
    /// Adds to its velocity.
    fn push(&mut self, impulse: DVec3) -> Result<(), Error>;
}

impl Wielder for Mover {
    fn pass(&mut self, time: Duration, world: &dyn World) -> Result<(), Error> {
        self.advance_to(self.time().saturating_add(time), world)?;
        Ok(())
    }

    fn motion(&self) -> (DVec3, DVec3) {
        (self.position(), self.velocity())
    }

    fn ups(&self) -> (DVec3, DVec3) {
        (self.up(), self.given_up())
    }

    fn stoop(&self) -> f64 {
        self.tuning_in_force().height - self.body().height
    }

    fn push(&mut self, impulse: DVec3) -> Result<(), Error> {
        Ok(self.add_impulse(impulse)?)
    }
}

/// The walk, as x and z, for a stick that is read as right and back from a camera facing `aim`.
/// Looking up or down does not slow it.
pub fn walk_from_view(stick: DVec2, aim: DVec3) -> DVec2 {
    let forward = DVec2::new(aim.x, aim.z).normalize_or(DVec2::NEG_Y);
    forward.perp() * stick.x - forward * stick.y
}
