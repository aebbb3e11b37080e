//! Turns with the same bits on every system. glam's own use the system's sine and cosine.

use anyhz::glam::{DQuat, DVec3};

/// The turn by `yaw` to the left and then by `pitch` upward, in radians.
pub fn turn_by(yaw: f64, pitch: f64) -> DQuat {
    let about = |axis: DVec3, angle: f64| {
        let (sin, cos) = libm::sincos(angle / 2.0);
        DQuat::from_vec4((axis * sin).extend(cos))
    };
    about(DVec3::Y, yaw) * about(DVec3::X, pitch)
}

/// In radians, from zero to half a turn.
pub fn angle_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b))
}

/// How far an animation's root has turned about y, in radians, so that a roll head over heels is no turn.
/// `None` while it is tipped by over 120°, when that has no clear answer.
pub fn twist(turn: DQuat) -> Option<f64> {
    let is_clear = turn.y * turn.y + turn.w * turn.w > 0.25;
    // Rounding would otherwise give a pure roll many keys.
    is_clear.then(|| if turn.y.abs() > 1e-6 { 2.0 * libm::atan2(turn.y, turn.w) } else { 0.0 })
}
