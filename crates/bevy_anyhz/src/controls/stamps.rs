//! When Bevy's input really happened.

use std::time::Duration;

use anyhz_host::Action;
use anyhz_stamp::{self as stamp, Key, Stamper};
use bevy_ecs::prelude::*;
use bevy_input::prelude::*;
use bevy_math::{DVec2, Vec2};
use bevy_platform::cell::SyncCell;
use bevy_window::{RawHandleWrapper, Window};
use raw_window_handle::RawWindowHandle;

use super::CharacterControls;
use super::binding::Binding;
use super::devices::Source;

#[derive(Resource)]
pub(super) struct Stamps {
    stamper: SyncCell<Stamper>,
    /// The keys that have been bound. The stamper is asked about no others.
    keys: Vec<(KeyCode, Option<Key>)>,
    /// When this frame began.
    pub frame_time: Duration,
}

impl Default for Stamps {
    fn default() -> Self {
        let stamper = SyncCell::new(Stamper::default());
        Self { stamper, keys: Vec::new(), frame_time: Duration::ZERO }
    }
}

/// An app with no controls is not listened to.
pub(super) fn begin_frame(
    mut stamps: ResMut<Stamps>,
    windows: Query<(&Window, &RawHandleWrapper)>,
    players: Query<(), With<CharacterControls>>,
) {
    stamps.frame_time = stamps.stamper.get().now();
    let focused = windows.iter().find(|(window, _)| window.focused && !players.is_empty());
    stamps.stamper.get().begin_frame(focused.map(|(_, handle)| match handle.get_window_handle() {
        RawWindowHandle::Xlib(it) => {
            it.window.try_into().map_or(stamp::Window::Other, stamp::Window::X11)
        }
        RawWindowHandle::Xcb(it) => stamp::Window::X11(it.window.get()),
        RawWindowHandle::Win32(it) => stamp::Window::Win32(it.hwnd.get()),
        _ => stamp::Window::Other,
    }));
}

impl Stamps {
    pub fn watch(&mut self, bindings: &[(Binding, Action)]) {
        for &(binding, _) in bindings {
            if let Binding::Key(code) = binding
                && self.keys.iter().all(|&(known, _)| known != code)
            {
                // Both use the W3C's names.
                let key = Key::named(&format!("{code:?}"));
                key.into_iter().for_each(|key| self.stamper.get().watch(key));
                self.keys.push((code, key));
            }
        }
    }

    /// When a source took a value. Each time is given once.
    pub fn claim(&mut self, source: Source, value: f32) -> Option<Duration> {
        let (stamper, is_pressed) = (self.stamper.get(), value > 0.0);
        match source {
            Source::Key(code) => {
                stamper.key(self.keys.iter().find(|&&(known, _)| known == code)?.1?, is_pressed)
            }
            Source::Mouse(button) => stamper.mouse_button(mouse_button(button)?, is_pressed),
            Source::Button(..) => stamper.pad_button(is_pressed),
            Source::Axis(..) => stamper.pad_axis(value.into()),
            Source::Finger(_) => None,
        }
    }

    /// The mouse's movement in a frame, as parts with their times, or else as one with none.
    pub fn split_motion(&mut self, whole: Vec2) -> Vec<(Vec2, Option<Duration>)> {
        if whole == Vec2::ZERO {
            return Vec::new();
        }
        let parts = self.stamper.get().mouse_motion(whole.as_dvec2().into());
        if parts.is_empty() {
            return vec![(whole, None)];
        }
        parts.into_iter().map(|(time, by)| (DVec2::from(by).as_vec2(), Some(time))).collect()
    }
}

fn mouse_button(button: MouseButton) -> Option<stamp::MouseButton> {
    match button {
        MouseButton::Left => Some(stamp::MouseButton::Left),
        MouseButton::Right => Some(stamp::MouseButton::Right),
        MouseButton::Middle => Some(stamp::MouseButton::Middle),
        MouseButton::Back => Some(stamp::MouseButton::Back),
        MouseButton::Forward => Some(stamp::MouseButton::Forward),
        MouseButton::Other(_) => None,
    }
}
