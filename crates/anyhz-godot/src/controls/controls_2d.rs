use anyhz_host::Scheme;
use godot::prelude::*;

use super::class::controls_class;
use crate::body::AnyhzBody2D;

controls_class! {
    /// Plays its parent, an `AnyhzBody2D`, from input actions, with no script.
    ///
    /// It gives each press at the time that it really happened, and advances the body.
    AnyhzControls2D: AnyhzBody2D, drop = "ui_down";
    fields {
        /// Whether right is the body's own right, which turns with its up, so that one held key goes
        /// round a loop. If not, it is the screen's.
        #[export]
        follow_ground: bool,
    }
    methods {
        fn adapt(&self, mut options: Options) -> Options {
            options.piloting.scheme = if self.follow_ground { Scheme::Ground } else { Scheme::Screen };
            options
        }

        /// A `Camera2D` follows its parent by itself.
        fn place_camera(_: Gd<Self>) {}
    }
}
