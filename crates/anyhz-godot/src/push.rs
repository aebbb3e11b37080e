//! How a body pushes, as a resource. Every property is checked as it is set.

use anyhz::Push;
use godot::prelude::*;

use crate::report;

macro_rules! properties {
    ($($(#$attribute:tt)* $name:ident($get:ident, $set:ident);)*) => {
        /// How a body pushes rigid bodies and nudges other characters.
        ///
        /// Put one in a body's `push_tuning`. What it moves is close at every frame rate, but is
        /// not the same to the bit.
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct AnyhzPush {
            $($(#$attribute)* #[var(get = $get, set = $set)] $name: PhantomVar<f64>,)*
            pub push: Push,
            base: Base<Resource>,
        }

        #[godot_api]
        impl AnyhzPush {$(
            #[func]
            fn $get(&self) -> f64 {
                self.push.$name
            }

            #[func]
            fn $set(&mut self, value: f64) {
                let mut push = self.push;
                push.$name = value;
                if report(concat!("AnyhzPush.", stringify!($name)), push.validate()).is_some() {
                    self.push = push;
                    self.base_mut().emit_changed();
                }
            }
        )*}
    };
}

properties! {
    /// It weighs on what the body stands on, and strikes what the body runs into or lands on.
    #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "kg"))]
    mass(get_mass, set_mass);

    /// The most force that walking into something gives. A crate moves if this is over its weight
    /// times its friction.
    #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "N"))]
    strength(get_strength, set_strength);

    /// How fast the body parts from another that it touches. Both need some.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    nudge_speed(get_nudge_speed, set_nudge_speed);
}
