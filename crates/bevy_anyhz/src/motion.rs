use anyhz::{Error, Key, Motion};
use bevy_transform::components::Transform;

/// Clips are keyed at 24, 30 or 60 a second, and this lands on every key of each.
const SAMPLES_PER_SECOND: f32 = 120.0;

/// The longest that a motion can be, in seconds.
const LONGEST: f64 = 10_000.0;

/// Bakes root motion from a clip of `duration` seconds, for
/// [`play_motion`](crate::CharacterInput::play_motion).
///
/// `root` gives the root's `Transform` at a time, in a space where the model faces -z, as
/// `AnimationClip::sample_clamped` or any `Curve` does. Unless it `rises`, heights are left out.
///
/// ```
/// use bevy::prelude::*;
///
/// let roll = bevy_anyhz::root_motion(0.5, false, |time| Transform::from_xyz(0.0, 0.9, -8.0 * time))?;
/// assert_eq!(roll.keys().last().unwrap().position.z, -4.0);
/// # Ok::<(), bevy_anyhz::anyhz::Error>(())
/// ```
pub fn root_motion(
    duration: f32,
    rises: bool,
    mut root: impl FnMut(f32) -> Transform,
) -> Result<Motion, Error> {
    Error::check_range("duration", duration.into(), 1e-3, LONGEST)?;
    let count = (duration * SAMPLES_PER_SECOND).round().max(1.0);
    let (start, mut yaw) = (root(0.0).rotation.inverse(), 0.0);
    let key = |index: u32| {
        let time = duration * (index as f32 / count);
        let Transform { translation, rotation, .. } = root(time);
        yaw = anyhz_host::twist((rotation * start).as_dquat()).unwrap_or(yaw);
        Key::new(time.into(), translation.as_dvec3()).turned(yaw)
    };
    Motion::of_root(&mut Vec::from_iter((0..=count as u32).map(key)), rises)
}
