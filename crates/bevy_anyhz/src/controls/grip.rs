//! What one player holds.
//!
//! A release goes to what its source was holding, whatever the bindings now say. Each frame ends with
//! a look at the devices themselves, so a release that is never reported leaves nothing stuck.

use std::hash::BuildHasher;
use std::time::Duration;

use anyhz_host::Action;
use bevy_math::Vec2;
use bevy_platform::hash::FixedHasher;

use super::CharacterControls;
use super::devices::{Devices, Report, Source};
use super::touch::Finger;

#[derive(Clone, Debug, Default)]
pub(super) struct Grip {
    held: Vec<(Source, Action)>,
    pub fingers: Vec<Finger>,
    /// `None` unless it was taking input in the last frame.
    situation: Option<Situation>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    pub is_paused: bool,
    /// Whether there is a view to turn.
    pub has_view: bool,
    /// Whether the mouse is the game's, and not a pointer.
    pub has_mouse: bool,
}

impl Situation {
    /// A press in a pause is a menu's, and must not act when play goes on.
    fn allows(self, action: Action) -> bool {
        use Action::{LookDown, LookLeft, LookRight, LookUp};
        match action {
            LookLeft | LookRight | LookUp | LookDown => self.has_view,
            _ => is_direction(action) || !self.is_paused,
        }
    }
}

impl CharacterControls {
    pub(super) fn take_in(&mut self, reports: &[Report], devices: &Devices, situation: Situation) {
        let situation = Some(situation).filter(|_| self.is_enabled && devices.has_focus());
        let was_off = std::mem::replace(&mut self.grip.situation, situation).is_none();
        let Some(situation) = situation else {
            if !was_off {
                self.pilot.release_all();
                self.grip = Grip::default();
            }
            return;
        };
        for &report in reports {
            match report {
                Report::Changed { source: Source::Mouse(_), value: 1.0, .. }
                    if !situation.has_mouse => {}
                Report::Changed { source, value, stamp } => {
                    self.set(source, value, stamp, |_| true)
                }
                Report::MouseMoved { by, stamp }
                    if situation.has_mouse && self.device.has_mouse() =>
                {
                    self.look(by, stamp);
                }
                Report::MouseMoved { .. } => {}
                Report::Touched(touch, window) => self.touch(touch, window),
            }
        }
        if was_off {
            // A held walk goes on, but the key that closed a menu is no jump.
            for source in devices.held() {
                self.set(source, devices.value(source), None, is_direction);
            }
        }
        let is_gone =
            |source: Source, device| devices.value(source) == 0.0 || !source.is_on(device);
        while let Some(&(source, _)) = self.grip.held.iter().find(|it| is_gone(it.0, self.device)) {
            self.release(source, None);
        }
    }

    /// Holds an action with a strength from 0 to 1.
    pub(super) fn hold(
        &mut self,
        source: Source,
        action: Action,
        strength: f32,
        stamp: Option<Duration>,
    ) {
        let is_allowed = self.grip.situation.is_some_and(|it| it.allows(action));
        let strength = if is_allowed { strength } else { 0.0 };
        let count = self.grip.held.len();
        self.grip.held.retain(|&held| held != (source, action));
        if strength > 0.0 || self.grip.held.len() < count {
            self.grip.held.extend((strength > 0.0).then_some((source, action)));
            self.pilot.hold(FixedHasher.hash_one(source), action, strength.into(), stamp);
        }
    }

    pub(super) fn release(&mut self, source: Source, stamp: Option<Duration>) {
        while let Some(&(_, action)) = self.grip.held.iter().find(|held| held.0 == source) {
            self.hold(source, action, 0.0, stamp);
        }
    }

    /// By pixels, to the right and down.
    pub(super) fn look(&mut self, by: Vec2, stamp: Option<Duration>) {
        if self.grip.situation.is_some_and(|it| it.has_view && !it.is_paused) {
            self.pilot.look((by * self.sensitivity).as_dvec2(), stamp);
        }
    }

    /// Has a source hold those of its actions that are `wanted`.
    fn set(
        &mut self,
        source: Source,
        value: f32,
        stamp: Option<Duration>,
        wanted: fn(Action) -> bool,
    ) {
        if value == 0.0 || !source.is_on(self.device) {
            return self.release(source, stamp);
        }
        for index in 0..self.bindings.len() {
            let (binding, action) = self.bindings[index];
            if let Some(strength) = source.strength(binding, value).filter(|_| wanted(action)) {
                self.hold(source, action, strength, stamp);
            }
        }
    }
}

fn is_direction(action: Action) -> bool {
    use Action::{Back, Forward, Left, LookDown, LookLeft, LookRight, LookUp, Right};
    matches!(action, Left | Right | Forward | Back | LookLeft | LookRight | LookUp | LookDown)
}
