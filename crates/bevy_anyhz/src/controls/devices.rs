//! What Bevy has heard in a frame, and what it says is held.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent};
use bevy_input::keyboard::KeyboardInput;
use bevy_input::mouse::{AccumulatedMouseMotion, MouseButtonInput};
use bevy_input::prelude::*;
use bevy_math::Vec2;
use bevy_window::Window;

use super::binding::{Binding, Device};
use super::stamps::Stamps;

/// One key, button, axis or finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Key(KeyCode),
    Mouse(MouseButton),
    Button(Entity, GamepadButton),
    Axis(Entity, GamepadAxis),
    Finger(u64),
}

impl Source {
    pub fn is_on(self, device: Device) -> bool {
        match self {
            _ if device == Device::All => true,
            Self::Key(_) | Self::Mouse(_) => device == Device::Keyboard,
            Self::Button(pad, _) | Self::Axis(pad, _) => device == Device::Gamepad(pad),
            Self::Finger(_) => false,
        }
    }

    /// How hard it holds a binding when it has this `value`, if it is that binding's.
    pub fn strength(self, binding: Binding, value: f32) -> Option<f32> {
        match (self, binding) {
            (Self::Key(own), Binding::Key(key)) if own == key => Some(value),
            (Self::Mouse(own), Binding::Mouse(button)) if own == button => Some(value),
            (Self::Button(_, own), Binding::Gamepad(button)) if own == button => Some(value),
            (Self::Axis(_, own), Binding::Positive(axis)) if own == axis => Some(value.max(0.0)),
            (Self::Axis(_, own), Binding::Negative(axis)) if own == axis => Some((-value).max(0.0)),
            _ => None,
        }
    }
}

/// A stamp is when it really happened, on the clock of [`Stamps`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Report {
    /// A button is now at 0 or 1, or an axis from -1 to 1.
    Changed { source: Source, value: f32, stamp: Option<Duration> },
    /// In pixels, to the right and down.
    MouseMoved { by: Vec2, stamp: Option<Duration> },
    /// With the size of its window.
    Touched(TouchInput, Vec2),
}

#[derive(SystemParam)]
pub(super) struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub buttons: Res<'w, ButtonInput<MouseButton>>,
    touches: Res<'w, Touches>,
    pads: Query<'w, 's, (Entity, &'static Gamepad)>,
    windows: Query<'w, 's, &'static Window>,
}

impl Devices<'_, '_> {
    /// An app with no window always has.
    pub fn has_focus(&self) -> bool {
        self.windows.is_empty() || self.windows.iter().any(|window| window.focused)
    }

    /// Its value at the end of the frame. That of a gamepad that has gone is zero.
    pub fn value(&self, source: Source) -> f32 {
        match source {
            Source::Key(key) => self.keys.pressed(key).into(),
            Source::Mouse(button) => self.buttons.pressed(button).into(),
            Source::Button(pad, button) => {
                self.pad(pad).is_some_and(|it| it.pressed(button)).into()
            }
            Source::Axis(pad, axis) => self.pad(pad).and_then(|it| it.get(axis)).unwrap_or(0.0),
            Source::Finger(id) => self.touches.get_pressed(id).is_some().into(),
        }
    }

    /// The keys, gamepad buttons and axes that may be held.
    pub fn held(&self) -> impl Iterator<Item = Source> {
        let pads = self.pads.iter().flat_map(|(entity, pad)| {
            let buttons = pad.get_pressed().map(move |&it| Source::Button(entity, it));
            buttons.chain(GamepadAxis::all().map(|it| Source::Axis(entity, it)))
        });
        self.keys.get_pressed().map(|&key| Source::Key(key)).chain(pads)
    }

    /// A UI takes a press for itself by clearing it from the `ButtonInput`.
    fn is_taken(&self, source: Source) -> bool {
        match source {
            Source::Key(key) => !self.keys.just_pressed(key),
            Source::Mouse(button) => !self.buttons.just_pressed(button),
            Source::Button(pad, button) => !self.pad(pad).is_some_and(|it| it.just_pressed(button)),
            Source::Axis(..) | Source::Finger(_) => false,
        }
    }

    fn pad(&self, entity: Entity) -> Option<&Gamepad> {
        Some(self.pads.get(entity).ok()?.1)
    }
}

#[derive(SystemParam)]
pub(super) struct Reports<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    clicks: MessageReader<'w, 's, MouseButtonInput>,
    buttons: MessageReader<'w, 's, GamepadButtonStateChangedEvent>,
    axes: MessageReader<'w, 's, GamepadAxisChangedEvent>,
    touches: MessageReader<'w, 's, TouchInput>,
    motion: Res<'w, AccumulatedMouseMotion>,
}

impl Reports<'_, '_> {
    /// Those of this frame. Each source's are in order.
    pub fn read(&mut self, devices: &Devices, stamps: &mut Stamps) -> Vec<Report> {
        let keys = self.keys.read().filter(|it| !it.repeat);
        let keys = keys.map(|it| (Source::Key(it.key_code), it.state));
        let clicks = self.clicks.read().map(|it| (Source::Mouse(it.button), it.state));
        let buttons =
            self.buttons.read().map(|it| (Source::Button(it.entity, it.button), it.state));
        let presses = keys.chain(clicks).chain(buttons);
        let presses = presses.map(|(source, state)| (source, f32::from(state.is_pressed())));
        let axes = self.axes.read().map(|it| (Source::Axis(it.entity, it.axis), it.value));

        let mut all = Vec::new();
        for (source, value) in presses.chain(axes) {
            let stamp = stamps.claim(source, value);
            if value == 0.0 || !devices.is_taken(source) {
                all.push(Report::Changed { source, value, stamp });
            }
        }
        let parts = stamps.split_motion(self.motion.delta);
        all.extend(parts.into_iter().map(|(by, stamp)| Report::MouseMoved { by, stamp }));
        let touched = |touch: &TouchInput| {
            Some(Report::Touched(*touch, devices.windows.get(touch.window).ok()?.size()))
        };
        all.extend(self.touches.read().filter_map(touched));
        all
    }
}
