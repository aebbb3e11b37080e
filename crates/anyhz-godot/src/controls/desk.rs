//! The one stamper, which all controls share.

use std::cell::RefCell;
use std::time::Duration;

use anyhz::glam::DVec2;
use anyhz_host::FrameTime;
use anyhz_stamp::{Stamper, Window as Handle};
use godot::classes::display_server::HandleType;
use godot::classes::*;
use godot::prelude::*;

use super::{actions, keys};

thread_local! {
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Desk {
    stamper: Stamper,
    /// How many controls are in the tree.
    seats: usize,
    /// The number of the frame whose events are being stamped.
    page: Option<u64>,
    /// The number of the latest frame to begin, when it did, and its time scale.
    frame: Option<(u64, Duration, f64)>,
    latest: Option<Stamped>,
    /// The sources that have been released among this frame's events, and not pressed since.
    lifted: Vec<Option<u64>>,
}

/// The event that the window is passing round. Nodes get it, or a copy that has been moved.
struct Stamped {
    event: Gd<InputEvent>,
    time: Option<Duration>,
    is_repeat: bool,
    /// Of a movement of the mouse.
    parts: Vec<(Duration, [f64; 2])>,
}

pub fn with<T>(act: impl FnOnce(&mut Desk) -> T) -> T {
    DESK.with_borrow_mut(|desk| act(desk.get_or_insert_default()))
}

/// Stops the stamper's threads, before the library is unloaded.
pub fn close() {
    DESK.take();
}

impl Desk {
    pub fn sit(&mut self) {
        self.seats += 1;
    }

    pub fn leave(&mut self) {
        self.seats -= 1;
        if self.seats == 0 {
            self.stamper.begin_frame(None);
            (self.page, self.latest) = (None, None);
        }
    }

    pub fn watch(&mut self, binding: &InputEventKey) {
        keys::key(binding).inspect(|&key| self.stamper.watch(key));
    }

    /// Notes when the frame began, which is best done before any script has spent time in it.
    pub fn begin_frame(&mut self, root: &Window) {
        let (number, now) = (self.turn_page(root), self.stamper.now());
        if self.frame.is_none_or(|(last, ..)| last != number) {
            self.frame = Some((number, now, Engine::singleton().get_time_scale()));
            self.latest = None;
        }
    }

    pub fn frame_time(&self, delta: f64) -> FrameTime {
        let (_, now, time_scale) = self.frame.unwrap_or_default();
        FrameTime { now, delta, time_scale, behind: Duration::ZERO }
    }

    /// Dates an event as it reaches the window. That includes those that the UI will take, whose
    /// times would otherwise be left for later ones.
    pub fn stamp(&mut self, event: &Gd<InputEvent>, root: &Window) {
        if self.latest.as_ref().is_some_and(|latest| latest.event == *event) {
            return;
        }
        self.turn_page(root);
        // On X11, Godot calls a press an echo if the key was down when the frame's events began.
        let source = actions::source(event);
        let is_repeat = event.is_echo() && !self.lifted.contains(&source);
        self.lifted.retain(|&lifted| lifted != source);
        self.lifted.extend(event.is_released().then_some(source));
        let (stamper, is_pressed, mut parts) = (&mut self.stamper, event.is_pressed(), Vec::new());
        let time = match_class! { event.clone(),
            it @ InputEventKey => {
                keys::key(&it).filter(|_| !is_repeat).and_then(|key| stamper.key(key, is_pressed))
            },
            it @ InputEventMouseButton => {
                keys::button(it.get_button_index()).and_then(|it| stamper.mouse_button(it, is_pressed))
            },
            it @ InputEventMouseMotion => {
                parts = stamper.mouse_motion(pixels(it.get_screen_relative()).into());
                None
            },
            _ @ InputEventJoypadButton => stamper.pad_button(is_pressed),
            it @ InputEventJoypadMotion => stamper.pad_axis(it.get_axis_value().into()),
            _ => None,
        };
        self.latest = Some(Stamped { event: event.clone(), time, is_repeat, parts });
    }

    pub fn time_of(&self, event: &InputEvent) -> Option<Duration> {
        self.stamped(event)?.time
    }

    pub fn is_repeat(&self, event: &InputEvent) -> bool {
        event.is_echo() && self.stamped(event).is_none_or(|it| it.is_repeat)
    }

    /// A movement of the mouse in pixels, in parts that each have a time, or else whole.
    pub fn parts_of(&self, event: &InputEventMouseMotion) -> Vec<(Option<Duration>, DVec2)> {
        match self.stamped(event).filter(|it| !it.parts.is_empty()) {
            Some(it) => it.parts.iter().map(|&(time, by)| (Some(time), by.into())).collect(),
            None => vec![(None, pixels(event.get_screen_relative()))],
        }
    }

    fn stamped(&self, event: &InputEvent) -> Option<&Stamped> {
        self.latest.as_ref().filter(|latest| latest.event.get_class() == event.get_class())
    }

    /// A frame's events come before the frame does. Gives its number.
    fn turn_page(&mut self, root: &Window) -> u64 {
        let number = Engine::singleton().get_process_frames();
        if self.page.replace(number) != Some(number) {
            self.lifted.clear();
            self.stamper.begin_frame(root.has_focus().then(main_window));
        }
        number
    }
}

fn main_window() -> Handle {
    let server = DisplayServer::singleton();
    let handle = || server.window_get_native_handle(HandleType::WINDOW_HANDLE);
    match server.get_name().to_string().as_str() {
        "X11" => Handle::X11(handle() as u32),
        "Windows" => Handle::Win32(handle() as isize),
        _ => Handle::Other,
    }
}

pub fn pixels(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
