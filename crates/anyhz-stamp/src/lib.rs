//! Tells a game engine when its input events really happened.
//!
//! The engine stays the only source of input. For each event that it delivers, ask for the time:
//!
//! ```
//! use anyhz_stamp::{Key, Stamper, Window};
//!
//! let (mut stamper, space) = (Stamper::default(), Key::named("Space").unwrap());
//! stamper.watch(space);
//!
//! // In each frame:
//! stamper.begin_frame(Some(Window::Other));
//! let frame_time = stamper.now();
//! let pressed_at = stamper.key(space, true).unwrap_or(frame_time);
//! # assert_eq!(pressed_at, frame_time);
//! ```
//!
//! Where it cannot listen, or has heard nothing to match an event, it gives no time and no error.

// Each system uses only a part of what the listeners share.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod desktop;
mod key;
mod ledger;
mod pads;

use std::time::Duration;

use self::desktop::Listener;
pub use self::key::Key;
use self::ledger::{Ledger, Signal};
use self::pads::Pads;

/// The game's window, by the system's own handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Window {
    /// An X11 window's ID, on the display that `DISPLAY` names.
    X11(u32),
    /// An `HWND`.
    Win32(isize),
    /// Any other kind, for which only gamepads are timed.
    Other,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

/// Dates an engine's events. A process needs only one.
///
/// Times are on the clock of [`now`](Self::now). Each is given once, so ask about every event in
/// order, and not about a key's repeats.
#[derive(Default)]
pub struct Stamper {
    ledger: Ledger,
    window: Option<Window>,
    listener: Option<Listener>,
    pads: Pads,
    watched: Vec<Key>,
}

impl Stamper {
    /// Starts a frame, with the game's window if that has focus. What was heard before the last frame
    /// is forgotten, and with no window all is.
    pub fn begin_frame(&mut self, window: Option<Window>) {
        if window != self.window {
            self.listener = None;
            (self.window, self.listener) = (window, window.and_then(Listener::open));
            self.listener.iter().for_each(|listener| listener.watch(&self.watched));
        }
        self.ledger.turn_page();
        self.listen();
    }

    /// The time since the stamper was made. It is always zero in a browser.
    pub fn now(&self) -> Duration {
        self.ledger.now()
    }

    /// Whether it is listening to a window's keys and mouse.
    pub fn hears_window(&self) -> bool {
        self.listener.is_some()
    }

    /// Says that the game uses a key. On Windows, any other is timed only once it has been asked about.
    pub fn watch(&mut self, key: Key) {
        if !self.watched.contains(&key) {
            self.watched.push(key);
            self.listener.iter().for_each(|listener| listener.watch(&self.watched));
        }
    }

    /// When a key went down or up.
    pub fn key(&mut self, key: Key, is_pressed: bool) -> Option<Duration> {
        self.watch(key);
        self.claim(Signal::Key(key, is_pressed))
    }

    /// When a button of the mouse went down or up.
    pub fn mouse_button(&mut self, button: MouseButton, is_pressed: bool) -> Option<Duration> {
        self.claim(Signal::MouseButton(button, is_pressed))
    }

    /// Splits a movement of the mouse, in pixels to the right and down, into timed parts that add up
    /// to it. There are none if it heard no movement.
    pub fn mouse_motion(&mut self, whole: [f64; 2]) -> Vec<(Duration, [f64; 2])> {
        self.listen();
        self.ledger.claim_motion(whole)
    }

    /// When a gamepad's button went down or up. Engines and systems name pads and their buttons in
    /// different ways, so these are matched by their order alone.
    pub fn pad_button(&mut self, is_pressed: bool) -> Option<Duration> {
        let time = self.claim(Signal::PadButton(is_pressed));
        self.or_look_for_pads(time)
    }

    /// When a stick reached a value from -1 to 1, or a trigger one from 0 to 1.
    pub fn pad_axis(&mut self, value: f64) -> Option<Duration> {
        self.listen();
        let time = self.ledger.claim_axis(value);
        self.or_look_for_pads(time)
    }

    fn claim(&mut self, signal: Signal) -> Option<Duration> {
        self.listen();
        self.ledger.claim(signal).or_else(|| {
            // The engine may have been told first.
            self.listener.as_ref()?.catch_up();
            self.listen();
            self.ledger.claim(signal)
        })
    }

    /// No pad is opened until the engine has heard one, so a game with none pays nothing.
    fn or_look_for_pads(&mut self, time: Option<Duration>) -> Option<Duration> {
        if time.is_none() && self.window.is_some() {
            self.pads.look_for_new();
        }
        time
    }

    fn listen(&mut self) {
        self.listener.take_if(|listener| listener.read(&mut self.ledger).is_none());
        self.pads.read(&mut self.ledger);
        if self.window.is_none() {
            self.ledger.clear();
        }
    }
}
