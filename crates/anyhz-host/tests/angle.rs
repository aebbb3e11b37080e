//! The portable turns, beside glam's.

use anyhz::glam::{DQuat, DVec3, EulerRot};
use anyhz_host::{angle_between, turn_by};
use fastrand::Rng;

#[test]
fn turns_and_angles_agree_with_glams() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let (yaw, pitch) = (rng.f64() * 20.0 - 10.0, rng.f64() * 3.0 - 1.5);
        let turn = turn_by(yaw, pitch);
        assert!(turn.abs_diff_eq(DQuat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0), 1e-14));
        assert!((angle_between(turn * DVec3::Y, DVec3::Y * 3.0) - pitch.abs()).abs() < 1e-14);
    }
}
