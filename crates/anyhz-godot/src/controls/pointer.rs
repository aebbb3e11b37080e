//! Taking the mouse, and giving it back.

use godot::classes::display_server::Feature;
use godot::classes::input::MouseMode;
use godot::classes::{DisplayServer, Input, InputEvent, InputEventMouseMotion};
use godot::global::MouseButtonMask;
use godot::prelude::*;

/// When the mouse turns the view.
#[derive(Clone, Copy, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Mouse {
    Capture,
    WhileCaptured,
    Drag,
    #[default]
    Never,
}

#[derive(Default)]
pub struct Pointer {
    /// Whether the mouse is ours to capture, as it is not in a pause.
    is_in_charge: bool,
}

impl Pointer {
    pub fn take_charge(&mut self, is_in_charge: bool) {
        if std::mem::replace(&mut self.is_in_charge, is_in_charge) != is_in_charge {
            capture(is_in_charge);
        }
    }

    /// Escape frees the mouse, and a click takes it again. True for that click, which does nothing else.
    pub fn hear(&self, event: &InputEvent) -> bool {
        let is_click = event.is_class("InputEventMouseButton") && event.is_pressed();
        let is_taking = self.is_in_charge && is_click && !is_captured();
        if is_taking || self.is_in_charge && event.is_action_pressed("ui_cancel") {
            capture(is_taking);
        }
        is_taking
    }
}

impl Mouse {
    pub fn turns_view(self, motion: &InputEventMouseMotion) -> bool {
        match self {
            Self::Capture | Self::WhileCaptured => is_captured(),
            Self::Drag => motion.get_button_mask().is_set(MouseButtonMask::RIGHT),
            Self::Never => false,
        }
    }
}

/// With no display, a mouse's events come from a script, which has no pointer to free.
pub fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
        || DisplayServer::singleton().get_name() == "headless"
}

fn capture(is_wanted: bool) {
    if DisplayServer::singleton().has_feature(Feature::MOUSE) {
        let mode = if is_wanted { MouseMode::CAPTURED } else { MouseMode::VISIBLE };
        Input::singleton().set_mouse_mode(mode);
    }
}
