//! How a body acts on rigid bodies and on other characters.
//!
//! An engine steps its rigid bodies, so a push is not the same to the bit at every rate.
//! Forces are given out by the engine's tick, which keeps it close.

mod heft;
mod nudge;
mod pusher;
mod rigid;

#[cfg(feature = "bevy_reflect")]
use bevy_reflect::std_traits::ReflectDefault;

pub use self::heft::Heft;
pub use self::nudge::Nudger;
pub use self::pusher::Pusher;
pub use self::rigid::{RigidBodies, RigidBody};

crate::settings! {
    /// How a body pushes. A [`Pusher`] applies it to rigid bodies, and a [`Nudger`] to other characters.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "bevy_reflect", reflect(Default, no_auto_register))]
    pub struct Push {
        /// It weighs on what the body stands on, and strikes what the body runs into or lands on.
        mass: f64 = 80.0, in "kg", from 0 to 1e9, slider 200;
        /// The most force that walking into something gives. A crate moves if this is over its
        /// weight times its friction.
        strength: f64 = 600.0, in "N", from 0 to 1e9, slider 2_000;
        /// How fast the body parts from another that it touches. Both need some.
        nudge_speed: f64 = 0.0, in "m/s", slider 10;
    }

    /// Checks every field against its range.
    pub fn validate("");
}
