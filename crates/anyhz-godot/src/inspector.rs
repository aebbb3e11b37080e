//! How properties show in the inspector.

use anyhz::Tuning;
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
