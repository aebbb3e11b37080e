//! How a body pushes, as a resource.

use anyhz::Push;
use godot::prelude::*;

use crate::resource::resource;

resource! {
    /// How a body pushes rigid bodies and nudges other characters.
    ///
    /// Put one in a body's `push_tuning`. What it moves is close at every frame rate, but is
    /// not the same to the bit.
    AnyhzPush holds push: Push;
    properties {
        /// It weighs on what the body stands on, and strikes what the body runs into or lands on.
        #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "kg"))]
        mass(get_mass, set_mass): f64 = mass;

        /// The most force that walking into something gives. A crate moves if this is over its weight
        /// times its friction.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "N"))]
        strength(get_strength, set_strength): f64 = strength;

        /// How fast the body parts from another that it touches. Both need some.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
        nudge_speed(get_nudge_speed, set_nudge_speed): f64 = nudge_speed;
    }
}
