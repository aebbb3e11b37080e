//! The settings of steering.

use crate::decay::Decay;
use crate::describe::choices;

crate::settings! {
    /// How the velocity is steered toward `speed` times the walk vector. Each [`Law`] names the
    /// settings that it reads.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
    pub struct Handling {
        /// The speed that a full walk settles at.
        speed: f64 = 8.0, in "m/s", slider 30;
        /// The decay while walking with the velocity. If low, boosts last and starts are slow.
        friction: Decay = Decay { rate: 10.0 }, in "/s", laws [Decay, Strafe];
        /// The decay while walking against the velocity. If high, holding back stops a dash.
        pushback: Decay = Decay { rate: 20.0 }, in "/s", laws [Decay];
        /// The decay while not walking.
        idle: Option<Decay> = None, in "/s", follows "friction", laws [Decay];
        /// Clamped, steering sideways is all pushback. Linear, it is half of that and half friction.
        blend: Blend = Blend::Clamped, laws [Decay];
        /// Which velocity the walk is compared with. If it is the full one, a fast fall brakes like
        /// steering sideways.
        heading: Heading = Heading::Horizontal, laws [Decay];
        /// Decay eases toward the walk, by friction and pushback. Approach goes straight there, by
        /// acceleration and braking. Strafe has friction and acceleration, and gains speed in a turn.
        #[cfg_attr(feature = "serde", serde(default))]
        #[cfg_attr(feature = "bevy_reflect", reflect(default))]
        law: Law = Law::Decay;
        /// How fast the velocity changes while walking. If low, the body feels heavy.
        #[cfg_attr(feature = "serde", serde(default = "usual_acceleration"))]
        #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_acceleration"))]
        acceleration: f64 = usual_acceleration(), in "m/s²", slider 200, laws [Approach, Strafe];
        /// How fast the body stops while not walking. At zero it coasts.
        #[cfg_attr(feature = "serde", serde(default = "usual_acceleration"))]
        #[cfg_attr(feature = "bevy_reflect", reflect(default = "usual_acceleration"))]
        braking: f64 = usual_acceleration(), in "m/s²", slider 200, laws [Approach];
        /// Below this speed friction weakens no further, so that a stop is crisp.
        #[cfg_attr(feature = "serde", serde(default))]
        #[cfg_attr(feature = "bevy_reflect", reflect(default))]
        stop_speed: f64 = 0.0, in "m/s", slider 10, laws [Strafe];
    }

    pub(super) fn check_as_ground("ground.");
    pub(super) fn check_as_air("air.");
}

choices! {
    /// A rule for steering.
    pub enum Law {
        /// The gap to the target shrinks by `friction`, `pushback` or `idle`, as `blend` and `heading` say.
        Decay,
        /// The velocity goes straight to the target, at `acceleration` or `braking`.
        #[doc(alias = "move_toward")]
        Approach,
        /// `friction` slows the body, down to `stop_speed`, and `acceleration` pushes it until its
        /// speed along the walk is `speed`. Turning the walk gains speed.
        Strafe,
    }

    /// How the dot product `d` of heading and walk sets the share of friction against pushback.
    pub enum Blend {
        /// `clamp(d, 0, 1)`: steering sideways is all pushback.
        Clamped,
        /// `(d + 1) / 2`: steering sideways is half of each.
        Linear,
    }

    /// Which velocity gives the heading.
    pub enum Heading {
        /// The horizontal velocity alone.
        Horizontal,
        /// The whole velocity, so that a fast fall brakes like steering sideways.
        Full,
    }
}

impl Handling {
    /// The decay law, with rates per second.
    pub(crate) fn decaying(speed: f64, friction: f64, pushback: f64) -> Self {
        let (friction, pushback) = (Decay { rate: friction }, Decay { rate: pushback });
        Self { speed, friction, pushback, ..Self::default() }
    }
}

fn usual_acceleration() -> f64 {
    50.0
}
