//! The Input Map: the actions that come with the addon, and how hard an event holds an action.

use anyhz::Name;
use anyhz_host::Action;
use godot::classes::*;
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

/// Of the actions that are made on demand. It is no part of the name of a body's button.
const PREFIX: &str = "anyhz_";

/// The device of a binding that any device can press.
const ANY_DEVICE: i32 = -1;

type Usual = (&'static [Key], Option<JoyButton>, Option<(JoyAxis, f32)>);

fn usual(name: &str) -> Option<Usual> {
    Some(match name.strip_prefix(PREFIX)? {
        "left" => (&[Key::A, Key::LEFT], Some(JoyButton::DPAD_LEFT), Some((JoyAxis::LEFT_X, -1.0))),
        "right" => {
            (&[Key::D, Key::RIGHT], Some(JoyButton::DPAD_RIGHT), Some((JoyAxis::LEFT_X, 1.0)))
        }
        "up" => (&[Key::W, Key::UP], Some(JoyButton::DPAD_UP), Some((JoyAxis::LEFT_Y, -1.0))),
        "down" => (&[Key::S, Key::DOWN], Some(JoyButton::DPAD_DOWN), Some((JoyAxis::LEFT_Y, 1.0))),
        "look_left" => (&[], None, Some((JoyAxis::RIGHT_X, -1.0))),
        "look_right" => (&[], None, Some((JoyAxis::RIGHT_X, 1.0))),
        "look_up" => (&[], None, Some((JoyAxis::RIGHT_Y, -1.0))),
        "look_down" => (&[], None, Some((JoyAxis::RIGHT_Y, 1.0))),
        "jump" => (&[Key::SPACE], Some(JoyButton::A), None),
        "crouch" => (&[Key::C], Some(JoyButton::B), None),
        "dash" => (&[Key::Q, Key::X], Some(JoyButton::X), None),
        "sprint" => (&[Key::SHIFT], Some(JoyButton::LEFT_STICK), None),
        _ => return None,
    })
}

/// Makes sure that the Input Map has an action, and gives its bindings.
pub fn find(action: &StringName) -> Result<Array<Gd<InputEvent>>, String> {
    let mut map = InputMap::singleton();
    if !map.has_action(action) {
        let missing = || format!("the Input Map has no action \"{action}\"");
        let (keys, button, axis) = usual(&action.to_string()).ok_or_else(missing)?;
        map.add_action_ex(action).deadzone(0.5).done();
        let mut bind = |mut event: Gd<InputEvent>| {
            event.set_device(ANY_DEVICE);
            map.action_add_event(action, &event);
        };
        for &key in keys {
            let mut event = InputEventKey::new_gd();
            event.set_physical_keycode(key);
            bind(event.upcast());
        }
        if let Some(button) = button {
            let mut event = InputEventJoypadButton::new_gd();
            event.set_button_index(button);
            bind(event.upcast());
        }
        if let Some((axis, way)) = axis {
            let mut event = InputEventJoypadMotion::new_gd();
            event.set_axis(axis);
            event.set_axis_value(way);
            bind(event.upcast());
        }
    }
    Ok(map.action_get_events(action))
}

/// The button of the body's that an action holds.
pub fn button(action: &StringName) -> Result<Name, anyhz::Error> {
    let name = action.to_string();
    Name::new(name.strip_prefix(PREFIX).unwrap_or(&name))
}

/// Whether it is a direction of a stick, which can be held part of the way.
pub fn is_direction(action: Action) -> bool {
    !matches!(
        action,
        Action::Jump | Action::Crouch | Action::Dash | Action::Drop | Action::Button(_)
    )
}

/// From 0 to 1. A direction ignores the action's dead zone, which is square and often half of the reach.
pub fn strength(event: &Gd<InputEvent>, action: &StringName, does: Action) -> f64 {
    if !event.is_action(action) {
        return 0.0;
    }
    if !is_direction(does) {
        return f64::from(u8::from(event.get_action_strength(action) > 0.0));
    }
    let Ok(motion) = event.clone().try_cast::<InputEventJoypadMotion>() else {
        return event.get_action_strength(action).into();
    };
    let bindings = InputMap::singleton().action_get_events(action);
    let axes = bindings.iter_shared().filter_map(|it| it.try_cast::<InputEventJoypadMotion>().ok());
    let along = axes.filter(|it| it.get_axis() == motion.get_axis());
    along
        .map(|it| it.get_axis_value().signum() * motion.get_axis_value())
        .fold(0.0, f32::max)
        .into()
}

/// A number for the key, button or axis that an event is of. Its top bits are its kind and its device.
pub fn source(event: &Gd<InputEvent>) -> Option<u64> {
    let (kind, code) = match_class! { event.clone(),
        it @ InputEventKey => {
            let place = Some(it.get_physical_keycode()).filter(|&code| code != Key::NONE);
            (1, (place.unwrap_or(it.get_keycode()).ord() << 2 | it.get_location().ord()) as u32)
        },
        it @ InputEventMouseButton => (2, it.get_button_index().ord() as u32),
        it @ InputEventAction => (3, it.get_action().hash_u32()),
        it @ InputEventJoypadButton => (4, it.get_button_index().ord() as u32),
        it @ InputEventJoypadMotion => (5, it.get_axis().ord() as u32),
        _ => return None,
    };
    let pad = if kind >= 4 { u64::from(event.get_device() as u16) + 1 } else { 0 };
    Some(kind << 56 | pad << 32 | u64::from(code))
}

/// The gamepad that a source is on, if it is on one.
pub fn pad_of(source: u64) -> Option<i32> {
    (source >> 32 & 0xff_ffff).checked_sub(1).map(|pad| pad as i32)
}
