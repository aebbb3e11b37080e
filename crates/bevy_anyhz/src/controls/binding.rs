//! Which input does what.

use anyhz_host::Action;
use bevy_ecs::entity::Entity;
use bevy_input::prelude::*;
use bevy_math::Rect;

/// An input that can hold an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Binding {
    /// A key, by its place on the keyboard.
    Key(KeyCode),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button or a trigger of a gamepad.
    Gamepad(GamepadButton),
    /// A stick, pushed right or up.
    Positive(GamepadAxis),
    /// A stick, pushed left or down.
    Negative(GamepadAxis),
    /// A finger that comes down in a part of the window, from 0 at the top left to 1. Any other
    /// finger is a stick on the left half, and turns the view on the right.
    Touch(Rect),
}

/// Whose input a [`CharacterControls`](crate::CharacterControls) takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Every device's.
    #[default]
    All,
    /// The keyboard's and the mouse's.
    Keyboard,
    /// That of the entity's `Gamepad`.
    Gamepad(Entity),
}

impl Device {
    pub(super) fn has_mouse(self) -> bool {
        matches!(self, Self::All | Self::Keyboard)
    }
}

impl From<KeyCode> for Binding {
    fn from(key: KeyCode) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<GamepadButton> for Binding {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}

pub(super) fn usual() -> Vec<(Binding, Action)> {
    use Binding::{Gamepad, Key, Negative, Positive, Touch};
    use GamepadAxis::{LeftStickX, LeftStickY, RightStickX, RightStickY};
    use GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp, East, South, West};
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let corner = Rect::new(0.75, 0.6, 1.0, 1.0);
    let all: [(_, &[_]); _] = [
        (Action::Left, &[Key(KeyA), Key(ArrowLeft), Gamepad(DPadLeft), Negative(LeftStickX)]),
        (Action::Right, &[Key(KeyD), Key(ArrowRight), Gamepad(DPadRight), Positive(LeftStickX)]),
        (Action::Forward, &[Key(KeyW), Key(ArrowUp), Gamepad(DPadUp), Positive(LeftStickY)]),
        (Action::Back, &[Key(KeyS), Key(ArrowDown), Gamepad(DPadDown), Negative(LeftStickY)]),
        (Action::LookLeft, &[Negative(RightStickX)]),
        (Action::LookRight, &[Positive(RightStickX)]),
        (Action::LookUp, &[Positive(RightStickY)]),
        (Action::LookDown, &[Negative(RightStickY)]),
        (Action::Jump, &[Key(KeyCode::Space), Gamepad(South), Touch(corner)]),
        (Action::Crouch, &[Key(KeyCode::ControlLeft), Gamepad(East)]),
        (Action::Drop, &[Key(KeyCode::ControlLeft), Gamepad(East)]),
        (Action::Dash, &[Key(KeyCode::ShiftLeft), Gamepad(West)]),
    ];
    all.into_iter()
        .flat_map(|(action, inputs)| inputs.iter().map(move |&it| (it, action)))
        .collect()
}
