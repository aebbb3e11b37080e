//! Godot's keys and buttons, as the stamper names them.

use anyhz_stamp::{Key, MouseButton};
use godot::classes::{InputEventKey, Os};
use godot::global::{Key as Code, KeyLocation, MouseButton as Index};
use godot::prelude::*;

/// Each of Godot's names that differs from a browser's by more than a rule.
const RENAMED: [(&str, &str); 10] = [
    ("Up", "ArrowUp"),
    ("Down", "ArrowDown"),
    ("Left", "ArrowLeft"),
    ("Right", "ArrowRight"),
    ("Apostrophe", "Quote"),
    ("QuoteLeft", "Backquote"),
    ("BackSlash", "Backslash"),
    ("Section", "IntlBackslash"),
    ("Kp Period", "NumpadDecimal"),
    ("Ctrl", "Control"),
];

/// A binding by a key's label is taken to be in its place on a US keyboard.
pub fn key(event: &InputEventKey) -> Option<Key> {
    let place = Some(event.get_physical_keycode()).filter(|&code| code != Code::NONE);
    let name = Os::singleton().get_keycode_string(place.unwrap_or(event.get_keycode())).to_string();
    let name = RENAMED.iter().find(|it| it.0 == name).map_or(name.as_str(), |it| it.1);
    let side = if event.get_location() == KeyLocation::RIGHT { "Right" } else { "Left" };
    let forms = [name.replace("Kp ", "Numpad"), format!("Key{name}"), format!("Digit{name}")];
    forms.into_iter().chain([format!("{name}{side}")]).find_map(|form| Key::named(&form))
}

pub fn button(index: Index) -> Option<MouseButton> {
    Some(match index {
        Index::LEFT => MouseButton::Left,
        Index::MIDDLE => MouseButton::Middle,
        Index::RIGHT => MouseButton::Right,
        Index::XBUTTON1 => MouseButton::Back,
        Index::XBUTTON2 => MouseButton::Forward,
        _ => return None,
    })
}
