//! What one player holds, from the engine's events.
//!
//! A press counts only if nothing else has handled it. A release always does, even in a pause, so that
//! no key sticks.

use std::time::Duration;

use anyhz::glam::DVec2;
use anyhz_host::{Action, Pilot, Piloting};
use godot::classes::*;
use godot::prelude::*;

use super::actions;
use super::desk::{self, pixels};
use super::pointer::{Mouse, Pointer};
use super::touch::{self, Finger};

/// Values of `gamepad` that are no one pad's.
pub const NO_PAD: i32 = -2;
pub const ANY_PAD: i32 = -1;

/// The source of `Input.action_press`, which sends no event. Fingers are numbered on from it.
const SCRIPT: u64 = 0;

/// A node's properties.
#[derive(Clone, Default, PartialEq)]
pub struct Options {
    pub actions: Vec<(StringName, Action)>,
    pub buttons: Vec<StringName>,
    pub is_enabled: bool,
    pub advances: bool,
    pub has_keyboard: bool,
    pub gamepad: i32,
    pub has_touch: bool,
    pub mouse: Mouse,
    /// In radians for a pixel. `None` if there is no view to turn.
    pub sensitivity: Option<f64>,
    pub inverts_pitch: bool,
    pub piloting: Piloting,
}

struct Binding {
    action: StringName,
    does: Action,
    /// Its strength in `Input` at the last frame, and whether an event has accounted for a change since.
    polled: f64,
    has_event: bool,
}

/// What waits for the frame's length to be known.
pub enum News {
    Hold(u64, Action, f64, Option<Duration>),
    Look(DVec2, Option<Duration>),
    ReleaseAll,
}

#[derive(Default)]
pub struct Seat {
    /// With the last good value of any that is bad.
    pub options: Options,
    pub pointer: Pointer,
    pub news: Vec<News>,
    /// What was wrong with the options, so that each fault is told once.
    faults: Vec<String>,
    bindings: Vec<Binding>,
    holds: Vec<(u64, Action, f64)>,
    fingers: Vec<(u64, Finger)>,
}

impl News {
    pub fn tell(self, pilot: &mut Pilot) {
        match self {
            Self::Hold(source, action, strength, stamp) => {
                pilot.hold(source, action, strength, stamp)
            }
            Self::Look(by, stamp) => pilot.look(by, stamp),
            Self::ReleaseAll => pilot.release_all(),
        }
    }
}

impl Seat {
    /// Takes in the node's properties, and gives what is newly wrong with them.
    pub fn accept(&mut self, mut wanted: Options) -> Vec<String> {
        let mut faults = Vec::new();
        let sensitivity = wanted.sensitivity.unwrap_or_default();
        if let Err(fault) = anyhz::Error::check_range("mouse_sensitivity", sensitivity, 0.0, 1.0) {
            wanted.sensitivity = self.options.sensitivity.or(Some(0.0));
            faults.push(fault.to_string());
        }
        if let Err(fault) = wanted.piloting.validate() {
            let scheme = wanted.piloting.scheme;
            wanted.piloting = Piloting { scheme, buttons: Vec::new(), ..self.options.piloting };
            faults.push(fault.to_string());
        }
        for action in wanted.buttons.iter().filter(|action| !action.is_empty()) {
            match actions::button(action) {
                Ok(name) => {
                    wanted.actions.push((action.clone(), Action::Button(name)));
                    wanted.piloting.buttons.push(name);
                }
                Err(fault) => faults.push(format!("the button \"{action}\": {fault}")),
            }
        }
        let map = InputMap::singleton();
        wanted.actions.retain(|(action, _)| {
            let mut find = || actions::find(action).map_err(|fault| faults.push(fault)).is_ok();
            !action.is_empty() && (map.has_action(action) || find())
        });
        let hears = |it: &Options| (it.is_enabled, it.has_keyboard, it.gamepad, it.has_touch);
        let is_rewired =
            wanted.actions != self.options.actions || hears(&wanted) != hears(&self.options);
        self.options = wanted;
        if is_rewired {
            self.rewire();
        }
        let told = std::mem::replace(&mut self.faults, faults.clone());
        faults.retain(|fault| !told.contains(fault));
        faults
    }

    fn rewire(&mut self) {
        self.news.clear();
        self.release_all();
        let is_alone = self.options.gamepad == ANY_PAD;
        let bind = |(action, does): &(StringName, Action)| {
            let events = actions::find(action).unwrap_or_default();
            let keys = events.iter_shared().filter_map(|it| it.try_cast::<InputEventKey>().ok());
            keys.for_each(|key| desk::with(|desk| desk.watch(&key)));
            // A direction that is already held walks, but the press that closed a menu does not jump.
            let polled =
                if is_alone && actions::is_direction(*does) { 0.0 } else { polled(action) };
            Binding { action: action.clone(), does: *does, polled, has_event: false }
        };
        self.bindings = self.options.actions.iter().map(bind).collect();
    }

    pub fn release_all(&mut self) {
        self.holds.clear();
        self.fingers.clear();
        self.news.push(News::ReleaseAll);
    }

    pub fn unplug(&mut self, pad: i32) {
        self.release(|source, _| actions::pad_of(source) == Some(pad));
    }

    /// An event as it reaches the window, before anything can handle it.
    pub fn overhear(&mut self, event: &Gd<InputEvent>) {
        self.bindings.iter_mut().for_each(|it| it.has_event |= event.is_action(&it.action));
        self.hear_action(event, false);
        self.hear_lift(event);
    }

    /// An event that nothing has handled, in a viewport of this size.
    pub fn hear(&mut self, event: &Gd<InputEvent>, viewport: Vector2) {
        let is_mouse = event.is_class("InputEventMouse");
        // Godot can make a mouse's events of a finger's, and a finger's of a mouse's.
        let is_emulated = event.get_device() == InputEvent::DEVICE_ID_EMULATION;
        if !self.options.is_enabled || is_mouse && is_emulated || self.pointer.hear(event) {
            return;
        }
        self.hear_action(event, true);
        self.hear_lift(event);
        let Options { has_keyboard, has_touch, mouse, sensitivity, .. } = self.options;
        match_class! { event.clone(),
            it @ InputEventMouseMotion => if has_keyboard && mouse.turns_view(&it) {
                desk::with(|desk| desk.parts_of(&it)).into_iter().for_each(|(at, by)| self.look(by, at));
            },
            it @ InputEventScreenTouch => if has_touch && it.is_pressed() {
                let (source, place) = (finger(it.get_index()), pixels(it.get_position()));
                self.fingers.retain(|&(known, _)| known != source);
                self.fingers.push((source, Finger::at(place, pixels(viewport), sensitivity.is_some())));
                self.move_finger(source, place, DVec2::ZERO);
            },
            it @ InputEventScreenDrag => {
                let (place, by) = (pixels(it.get_position()), pixels(it.get_screen_relative()));
                self.move_finger(finger(it.get_index()), place, by);
            },
        }
    }

    /// Takes in each action that has changed with no event, as a virtual joystick's do.
    pub fn poll(&mut self, is_running: bool) {
        let may_press = is_running && self.options.is_enabled && self.options.has_keyboard;
        for index in 0..self.bindings.len() {
            let Binding { action, does, polled: before, has_event } = &mut self.bindings[index];
            let (does, now) = (*does, polled(action));
            let is_silent = !std::mem::take(has_event) & (std::mem::replace(before, now) != now);
            if is_silent && now == 0.0 {
                self.release(|_, action| action == does);
            }
            let now = if actions::is_direction(does) { now } else { now.ceil() };
            self.hold(SCRIPT, does, now, None, is_silent && may_press);
        }
    }

    fn hear_action(&mut self, event: &Gd<InputEvent>, may_press: bool) {
        let Some(source) = actions::source(event) else { return };
        let (pad, stamp) = (actions::pad_of(source), desk::with(|desk| desk.time_of(event)));
        let is_repeat = desk::with(|desk| desk.is_repeat(event));
        let is_own_pad = pad == Some(self.options.gamepad);
        let is_ours = pad.map_or(self.options.has_keyboard, |_| self.options.gamepad == ANY_PAD);
        // An action is often bound to the first pad alone, and then stands for a player's own.
        let mut as_first = event.duplicate_resource();
        as_first.set_device(if is_own_pad { 0 } else { event.get_device() });
        for index in (0..self.bindings.len()).filter(|_| is_ours || is_own_pad) {
            let Binding { ref action, does, .. } = self.bindings[index];
            let [own, first] = [event, &as_first].map(|it| actions::strength(it, action, does));
            // A key's repeats take up a walk that began in a menu, but press nothing.
            let may_press = may_press && (!is_repeat || actions::is_direction(does));
            self.hold(source, does, own.max(first), stamp, may_press);
        }
    }

    fn hear_lift(&mut self, event: &Gd<InputEvent>) {
        let touch = event.clone().try_cast::<InputEventScreenTouch>().ok();
        if let Some(lifted) = touch.filter(|it| !it.is_pressed()).map(|it| finger(it.get_index())) {
            self.fingers.retain(|&(source, _)| source != lifted);
            self.release(|source, _| source == lifted);
        }
    }

    fn move_finger(&mut self, source: u64, place: DVec2, by: DVec2) {
        match self.fingers.iter().find(|it| it.0 == source).map(|it| it.1) {
            Some(Finger::Look) => self.look(by * touch::LOOK_GAIN, None),
            Some(finger) => {
                for (action, strength) in finger.holds(place) {
                    self.hold(source, action, strength.max(0.0), None, true);
                }
            }
            None => {}
        }
    }

    fn look(&mut self, pixels: DVec2, stamp: Option<Duration>) {
        let sense = DVec2::new(1.0, if self.options.inverts_pitch { -1.0 } else { 1.0 });
        self.news.extend(self.options.sensitivity.map(|it| News::Look(pixels * sense * it, stamp)));
    }

    fn hold(
        &mut self,
        source: u64,
        action: Action,
        to: f64,
        at: Option<Duration>,
        may_press: bool,
    ) {
        let place = self.holds.iter().position(|it| (it.0, it.1) == (source, action));
        let from = place.map_or(0.0, |place| self.holds[place].2);
        if to < from || to > from && may_press {
            place.inspect(|&place| _ = self.holds.swap_remove(place));
            self.holds.extend((to > 0.0).then_some((source, action, to)));
            self.news.push(News::Hold(source, action, to, at));
        }
    }

    fn release(&mut self, is_meant: impl Fn(u64, Action) -> bool) {
        let released = self.holds.extract_if(.., |it| is_meant(it.0, it.1));
        self.news.extend(released.map(|(source, action, _)| News::Hold(source, action, 0.0, None)));
    }
}

fn finger(index: i32) -> u64 {
    SCRIPT + 1 + u64::from(index as u16)
}

fn polled(action: &StringName) -> f64 {
    Input::singleton().get_action_raw_strength(action).into()
}
