//! How a body acts on rigid bodies and on other characters.
//!
//! An engine steps its rigid bodies and a frame finds the other characters, so none of this is the
//! same to the bit at every rate. Forces are given out by the engine's tick, which keeps it close.

mod nudge;
mod pusher;
mod rigid;

#[cfg(feature = "bevy_reflect")]
use bevy_reflect::std_traits::ReflectDefault;

pub use self::nudge::Nudger;
pub use self::pusher::Pusher;
pub use self::rigid::{RigidBodies, RigidBody};
use crate::error::{Error, within};
use crate::limits::{MAX_LOAD, MAX_SETTING};

/// How a body pushes. A [`Pusher`] applies it to rigid bodies, and a [`Nudger`] to other characters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "bevy_reflect", reflect(Default, no_auto_register))]
#[non_exhaustive]
pub struct Push {
    /// In kilograms, up to a billion. It weighs on what the body stands on, and strikes what it runs
    /// into or lands on.
    pub mass: f64,
    /// The most force that walking into something gives, in newtons, up to a billion. A crate moves
    /// if this is over its weight times its friction.
    pub strength: f64,
    /// How fast it parts from a character that it touches, in m/s, up to 10,000. Both need some.
    pub nudge_speed: f64,
}

impl Default for Push {
    fn default() -> Self {
        Self { mass: 80.0, strength: 600.0, nudge_speed: 0.0 }
    }
}

impl Push {
    /// Checks every field against its range.
    pub fn validate(&self) -> Result<(), Error> {
        within("mass", self.mass, 0.0, MAX_LOAD)?;
        within("strength", self.strength, 0.0, MAX_LOAD)?;
        within("nudge_speed", self.nudge_speed, 0.0, MAX_SETTING).map(drop)
    }
}
