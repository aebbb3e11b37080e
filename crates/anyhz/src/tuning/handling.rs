//! The settings of steering.

use crate::decay::Decay;

/// How the velocity is steered toward `speed` times the walk vector. Each [`Law`] names the
/// settings that it reads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub struct Handling {
    /// The speed that a full walk settles at, in m/s.
    pub speed: f64,
    /// The decay while walking with the velocity. If low, boosts last and starts are slow.
    pub friction: Decay,
    /// The decay while walking against the velocity. If low, turns feel like ice.
    pub pushback: Decay,
    /// The decay while not walking. `None` means the same as `friction`.
    pub idle: Option<Decay>,
    /// How the decay passes from `pushback` to `friction`.
    pub blend: Blend,
    /// Which velocity the walk is compared with.
    pub heading: Heading,
    /// Which law steers.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub law: Law,
    /// How fast the velocity changes while walking, in m/s². If low, the body feels heavy.
    #[cfg_attr(feature = "serde", serde(default = "usual_acceleration"))]
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_acceleration"))]
    pub acceleration: f64,
    /// How fast the body stops while not walking, in m/s². At zero it coasts.
    #[cfg_attr(feature = "serde", serde(default = "usual_acceleration"))]
    #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_acceleration"))]
    pub braking: f64,
    /// Below this speed, in m/s, friction weakens no further, so that a stop is crisp.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "bevy_reflect", reflect(default))]
    pub stop_speed: f64,
}

/// A rule for steering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum Law {
    /// The gap to the target shrinks by `friction`, `pushback` or `idle`, as `blend` and `heading` say.
    #[default]
    Decay,
    /// The velocity goes straight to the target, at `acceleration` or `braking`.
    #[doc(alias = "move_toward")]
    Approach,
    /// `friction` slows the body, down to `stop_speed`, and `acceleration` pushes it until its
    /// speed along the walk is `speed`. Turning the walk gains speed.
    Strafe,
}

/// How the dot product `d` of heading and walk sets the share of friction against pushback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum Blend {
    /// `clamp(d, 0, 1)`: steering sideways is all pushback.
    #[default]
    Clamped,
    /// `(d + 1) / 2`: steering sideways is half of each.
    Linear,
}

/// Which velocity gives the heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[non_exhaustive]
pub enum Heading {
    /// The horizontal velocity alone.
    #[default]
    Horizontal,
    /// The whole velocity, so that a fast fall brakes like steering sideways.
    Full,
}

impl Handling {
    /// The decay law, with rates per second.
    pub(crate) fn decaying(speed: f64, friction: f64, pushback: f64) -> Self {
        Self {
            speed,
            friction: Decay { rate: friction },
            pushback: Decay { rate: pushback },
            idle: None,
            blend: Blend::Clamped,
            heading: Heading::Horizontal,
            law: Law::Decay,
            acceleration: usual_acceleration(),
            braking: usual_acceleration(),
            stop_speed: 0.0,
        }
    }
}

fn usual_acceleration() -> f64 {
    50.0
}
