//! Captures the mouse at a click, and frees it again.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_input::prelude::*;
use bevy_window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use super::devices::Devices;

#[derive(SystemParam)]
pub(super) struct Cursor<'w, 's> {
    options: Query<'w, 's, &'static mut CursorOptions, With<PrimaryWindow>>,
    /// A capture that is the game's own is left to the game.
    was_wanted: Local<'s, bool>,
}

impl Cursor<'_, '_> {
    /// Says whether the mouse was captured before this frame, so that the click that captures it
    /// does nothing else.
    pub fn follow(&mut self, is_wanted: bool, devices: &Devices) -> bool {
        let is_wanted =
            is_wanted && devices.has_focus() && !devices.keys.just_pressed(KeyCode::Escape);
        let was_wanted = std::mem::replace(&mut *self.was_wanted, is_wanted);
        let Ok(mut options) = self.options.single_mut() else { return true };
        let was_captured = options.grab_mode != CursorGrabMode::None;
        if is_wanted && !was_captured && devices.buttons.just_pressed(MouseButton::Left) {
            (options.grab_mode, options.visible) = (CursorGrabMode::Locked, false);
        } else if was_wanted && !is_wanted && was_captured {
            (options.grab_mode, options.visible) = (CursorGrabMode::None, true);
        }
        was_captured
    }
}
