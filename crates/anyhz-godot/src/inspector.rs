//! How properties and warnings show in the editor.

use anyhz::Tuning;
use godot::classes::node::InternalMode;
use godot::classes::{Engine, Timer};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::convert::Canvas;

/// Turns a slider in metres, m/s or m/s² into one in pixels, with the range that those need.
pub fn to_pixels(property: &mut PropertyInfo) {
    let hint = property.hint_info.hint_string.to_string();
    let Some((range, per)) = hint.split_once("suffix:m") else { return };
    let mut parts: Vec<_> = range.split(',').map(String::from).collect();
    for end in parts.iter_mut().take(2) {
        // An end below zero stands for "not set", and is no length.
        if let Ok(meters @ 0.0..) = end.parse::<f64>() {
            *end = (meters * Canvas::USUAL_METER).to_string();
        }
    }
    property.hint_info.hint_string = (&format!("{}suffix:px{per}", parts.join(","))).into();
}

/// A warning for a tuning in pixels that still has defaults, which are sized for metres.
pub fn left_in_meters(tuning: &Tuning) -> Option<String> {
    let settings = |tuning: &Tuning| {
        [
            ("ground_speed", tuning.ground.speed),
            ("air_speed", tuning.air.speed),
            ("gravity", tuning.gravity),
            ("terminal_velocity", tuning.terminal_velocity),
            ("glide_terminal_velocity", tuning.glide_terminal_velocity),
            ("jump_height", tuning.jump_height),
        ]
    };
    let pairs = settings(tuning).into_iter().zip(settings(&Tuning::default()));
    let left: Vec<_> = pairs.filter(|(own, usual)| own == usual).map(|(own, _)| own.0).collect();
    (!left.is_empty()).then(|| {
        let (names, scale) = (left.join(", "), Canvas::USUAL_METER);
        format!(
            "Its tuning is in pixels, but these are still sized for metres: {names}. \
             Try {scale} times as much."
        )
    })
}

/// Keeps the editor's warning fresh. Godot does not tell a body when a child's shape is edited.
pub fn watch(mut node: Gd<Node>, fault: impl Fn() -> Option<String> + 'static) {
    if Engine::singleton().is_editor_hint() {
        let (mut timer, mut shown, mut watched) = (Timer::new_alloc(), None, node.clone());
        timer.set_autostart(true);
        timer.signals().timeout().connect(move || {
            if std::mem::replace(&mut shown, fault()) != shown {
                watched.update_configuration_warnings();
            }
        });
        node.add_child_ex(&timer).internal(InternalMode::BACK).done();
    }
}
