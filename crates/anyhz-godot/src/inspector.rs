//! How properties show in the inspector.

use godot::register::info::PropertyInfo;

use crate::convert::Canvas;

/// Turns a slider in metres, m/s or m/s² into one in pixels, with the range that those need.
pub fn to_pixels(property: &mut PropertyInfo) {
    let hint = property.hint_info.hint_string.to_string();
    let Some((range, per)) = hint.split_once("suffix:m") else { return };
    let mut parts: Vec<_> = range.split(',').map(String::from).collect();
    for end in parts.iter_mut().take(2) {
        if let Ok(meters) = end.parse::<f64>() {
            *end = (meters * Canvas::USUAL_METER).to_string();
        }
    }
    property.hint_info.hint_string = (&format!("{}suffix:px{per}", parts.join(","))).into();
}
