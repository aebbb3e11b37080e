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
