//! X11, by a second connection. The server dates each event, so there is no thread to wake in time.
//!
//! Keys are the window's own core events, which any number of clients may select. Its buttons can have
//! only one, and asking for them by XInput would take them from an engine that has core events. So the
//! mouse is heard by raw events, as the engines themselves hear it.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, RawMotionEvent, XIEventMask};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask};
use x11rb::rust_connection::RustConnection;

use crate::ledger::{Ledger, Signal};
use crate::{Key, MouseButton, Window};

/// A key's code in X is its code in Linux plus this.
const KEY_OFFSET: u16 = 8;

/// An event that seems older than this is on another clock, as a remote server's are.
const OLDEST: Duration = Duration::from_secs(10);

pub struct Listener {
    connection: RustConnection,
    down: Vec<Key>,
    /// The latest release, its time, and whether that key was down.
    last_release: Option<(Key, u32, bool)>,
}

impl Listener {
    pub fn open(window: Window) -> Option<Self> {
        let Window::X11(window) = window else { return None };
        let (connection, screen) = x11rb::connect(None).ok()?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        let keys = ChangeWindowAttributesAux::new().event_mask(keys);
        connection.change_window_attributes(window, &keys).ok()?.check().ok()?;
        let listener = Self { connection, down: Vec::new(), last_release: None };
        listener.ask_for_mouse(screen);
        Some(listener)
    }

    fn ask_for_mouse(&self, screen: usize) -> Option<()> {
        // From 2.1 on, raw events come even while the engine has grabbed the pointer.
        self.connection.xinput_xi_query_version(2, 2).ok()?.reply().ok()?;
        let buttons = XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE;
        let mask = vec![buttons | XIEventMask::RAW_MOTION];
        let masks = [xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask }];
        let root = self.connection.setup().roots.get(screen)?.root;
        self.connection.xinput_xi_select_events(root, &masks).ok()?.check().ok()
    }

    pub fn watch(&self, _: &[Key]) {}

    /// Waits for all that the server has sent, by asking it something.
    pub fn catch_up(&self) {
        _ = self.connection.get_input_focus().map(|asked| asked.reply());
    }

    /// `None` once the connection is lost.
    pub fn read(&mut self, ledger: &mut Ledger) -> Option<()> {
        let key = |code: u8| Key(u16::from(code).saturating_sub(KEY_OFFSET));
        while let Some(event) = self.connection.poll_for_event().ok()? {
            let (signal, time) = match event {
                Event::KeyPress(it) => (self.press(key(it.detail), it.time, ledger), it.time),
                Event::KeyRelease(it) => (Some(self.release(key(it.detail), it.time)), it.time),
                Event::XinputRawButtonPress(it) => (button(it.detail, true), it.time),
                Event::XinputRawButtonRelease(it) => (button(it.detail, false), it.time),
                Event::XinputRawMotion(it) => (motion(&it), it.time),
                _ => continue,
            };
            signal.zip(instant(time)).inspect(|&(signal, at)| ledger.note(signal, at));
        }
        Some(())
    }

    /// The server puts a false release, with the same time, before each repeat. It does so before a true
    /// press too, for any client but the first to get it.
    fn press(&mut self, key: Key, time: u32, ledger: &mut Ledger) -> Option<Signal> {
        let false_release = self.last_release.take().filter(|it| (it.0, it.1) == (key, time));
        if false_release.is_some() {
            ledger.retract(Signal::Key(key, false));
        }
        self.down.push(key);
        false_release.is_none_or(|(.., was_down)| !was_down).then_some(Signal::Key(key, true))
    }

    fn release(&mut self, key: Key, time: u32) -> Signal {
        self.last_release = Some((key, time, self.down.contains(&key)));
        self.down.retain(|&down| down != key);
        Signal::Key(key, false)
    }
}

fn button(number: u32, is_pressed: bool) -> Option<Signal> {
    let button = match number {
        1 => MouseButton::Left,
        2 => MouseButton::Middle,
        3 => MouseButton::Right,
        8 => MouseButton::Back,
        9 => MouseButton::Forward,
        _ => return None,
    };
    Some(Signal::MouseButton(button, is_pressed))
}

/// An event has values only for the axes in its mask. Those past the first two are wheels.
fn motion(event: &RawMotionEvent) -> Option<Signal> {
    let (mask, mut values) = (*event.valuator_mask.first()?, event.axisvalues_raw.iter());
    let by = [0b01, 0b10].map(|axis| {
        let value = if mask & axis == 0 { None } else { values.next() };
        value.map_or(0.0, |it| f64::from(it.integral) + f64::from(it.frac) / 2f64.powi(32))
    });
    (by != [0.0; 2]).then_some(Signal::Motion(by))
}

/// A server's time is the system's monotonic clock, cut to whole milliseconds and to 32 bits.
#[expect(unsafe_code, reason = "the standard library hides that clock's reading")]
fn instant(time: u32) -> Option<Instant> {
    // SAFETY: a `timespec` is plain integers, and the call only fills it.
    let clock = unsafe {
        let mut clock = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut clock);
        clock
    };
    let (now, clock) = (Instant::now(), Duration::new(clock.tv_sec as u64, clock.tv_nsec as u32));
    let whole = Duration::from_millis((clock.as_millis() as u32).wrapping_sub(time).into());
    let age = whole + Duration::from_nanos((clock.subsec_nanos() % 1_000_000).into());
    now.checked_sub(age).filter(|_| age < OLDEST)
}
