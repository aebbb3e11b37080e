//! The stateless functions, for floats and vectors alike, as Godot's own `lerp` is.

use std::error::Error;

use anyhz::glam::{DVec3, Quat};
use anyhz::{Brake, Chance, Decay, OldFeel, Order, Spring};
use godot::prelude::*;

use crate::convert::{narrow, wide};
use crate::report;

/// Functions that give the same result at any frame rate.
///
/// Values are floats, `Vector2` or `Vector3`, and a `rate` is per second. A bad argument logs one
/// error and gives the starting value, or zero.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct Anyhz;

#[godot_api]
impl Anyhz {
    /// Decays `from` toward `to`. It replaces `lerp(from, to, rate * delta)`.
    #[func]
    fn exp_decay(from: Variant, to: Variant, rate: f64, delta: f64) -> Variant {
        let step =
            |[from, to]: [DVec3; 2]| Ok(Decay::from_rate(rate)?.toward(from, to, delta)?.value);
        apply("exp_decay", [&from, &to], step).unwrap_or(from)
    }

    /// How far something goes while its velocity decays from `from` toward `to`.
    /// It replaces `velocity * delta`.
    #[func]
    fn exp_decay_distance(from: Variant, to: Variant, rate: f64, delta: f64) -> Variant {
        let step =
            |[from, to]: [DVec3; 2]| Ok(Decay::from_rate(rate)?.toward(from, to, delta)?.distance);
        apply("exp_decay_distance", [&from, &to], step).unwrap_or_else(|| like(&from, DVec3::ZERO))
    }

    /// How far something goes while its velocity does `move_toward(from, to, rate * delta)`.
    #[func]
    fn move_toward_distance(from: Variant, to: Variant, rate: f64, delta: f64) -> Variant {
        let step = |[from, to]: [DVec3; 2]| Ok(anyhz::move_toward(from, to, rate, delta)?.distance);
        apply("move_toward_distance", [&from, &to], step)
            .unwrap_or_else(|| like(&from, DVec3::ZERO))
    }

    /// How far something goes under a constant acceleration, such as gravity.
    #[func]
    fn accelerate_distance(velocity: Variant, acceleration: Variant, delta: f64) -> Variant {
        let step = |[velocity, acceleration]: [DVec3; 2]| {
            Ok(anyhz::accelerate(velocity, acceleration, delta)?.distance)
        };
        apply("accelerate_distance", [&velocity, &acceleration], step)
            .unwrap_or_else(|| like(&velocity, DVec3::ZERO))
    }

    /// Decays an angle in radians toward `to`, the short way round. It replaces `lerp_angle`.
    #[func]
    fn exp_decay_angle(from: f64, to: f64, rate: f64, delta: f64) -> f64 {
        let turned = Decay::from_rate(rate).and_then(|decay| decay.turn(from, to, delta));
        report("Anyhz.exp_decay_angle", turned).unwrap_or(from)
    }

    /// Decays a rotation toward `to`, the short way round. It replaces `slerp`.
    #[func]
    fn exp_decay_rotation(from: Quaternion, to: Quaternion, rate: f64, delta: f64) -> Quaternion {
        let quat = |q: Quaternion| Quat::from_xyzw(q.x, q.y, q.z, q.w);
        let turned =
            Decay::from_rate(rate).and_then(|decay| decay.turn(quat(from), quat(to), delta));
        report("Anyhz.exp_decay_rotation", turned)
            .map_or(from, |q| Quaternion::new(q.x, q.y, q.z, q.w))
    }

    /// Decays `from` toward a target that moved steadily during the frame, as a camera does.
    #[func]
    fn follow(
        from: Variant,
        target_before: Variant,
        target_now: Variant,
        rate: f64,
        delta: f64,
    ) -> Variant {
        let step = |[from, before, now]: [DVec3; 3]| {
            Ok(Decay::from_rate(rate)?.follow(from, before, now, delta)?.value)
        };
        apply("follow", [&from, &target_before, &target_now], step).unwrap_or(from)
    }

    /// Steps a damped spring, and returns its new position and velocity. Its swings fade at `rate`,
    /// and with no damping it would swing `frequency` times a second. `rate / TAU` is critical.
    #[func]
    fn spring(
        position: Variant,
        velocity: Variant,
        target: Variant,
        rate: f64,
        frequency: f64,
        delta: f64,
    ) -> VarArray {
        moved("spring", [&position, &velocity, &target], |[position, velocity, target]| {
            Spring::new(Decay::from_rate(rate)?, frequency)?.step(position, velocity, target, delta)
        })
    }

    /// Steps friction plus a constant `braking` to a true stop, and returns the new position and
    /// velocity.
    #[func]
    fn brake(
        position: Variant,
        velocity: Variant,
        rate: f64,
        braking: f64,
        delta: f64,
    ) -> VarArray {
        moved("brake", [&position, &velocity], |[_, velocity]| {
            Brake::new(Decay::from_rate(rate)?, braking)?.step(velocity, delta)
        })
    }

    /// Steps as `velocity = (velocity + acceleration * delta) * kept; position += velocity * delta`
    /// did at `hz` frames a second, and returns the new position and velocity.
    #[func]
    fn old_feel(
        position: Variant,
        velocity: Variant,
        acceleration: Variant,
        kept: f64,
        hz: f64,
        delta: f64,
    ) -> VarArray {
        moved("old_feel", [&position, &velocity, &acceleration], |[_, velocity, acceleration]| {
            OldFeel::new(kept, hz, Order::AccelerateFrictionMove)?.step(
                velocity,
                acceleration,
                delta,
            )
        })
    }

    /// What to roll against in this frame, for a `probability` that was rolled each frame at `hz`.
    #[func]
    fn chance(probability: f64, hz: f64, delta: f64) -> f64 {
        number(
            "chance",
            Chance::from_per_frame(probability, hz).and_then(|chance| chance.within(delta)),
        )
    }

    /// The rate for `velocity *= kept` at `hz` frames a second.
    #[func]
    fn rate_from_per_frame(kept: f64, hz: f64) -> f64 {
        number("rate_from_per_frame", Decay::from_per_frame(kept, hz).map(Decay::rate))
    }

    /// The rate for `lerp(from, to, weight)` at `hz` frames a second.
    #[func]
    fn rate_from_lerp(weight: f64, hz: f64) -> f64 {
        number("rate_from_lerp", Decay::from_lerp(weight, hz).map(Decay::rate))
    }

    /// The rate for `velocity *= pow(kept, delta)`.
    #[func]
    fn rate_from_per_second(kept: f64) -> f64 {
        number("rate_from_per_second", Decay::from_per_second(kept).map(Decay::rate))
    }

    /// The rate at which a gap halves in `seconds`.
    #[func]
    fn rate_from_half_life(seconds: f64) -> f64 {
        number("rate_from_half_life", Decay::from_half_life(seconds).map(Decay::rate))
    }

    /// The rate at which something that starts at `speed` coasts for `distance`.
    #[func]
    fn rate_from_stopping_distance(distance: f64, speed: f64) -> f64 {
        number(
            "rate_from_stopping_distance",
            Decay::from_stopping_distance(distance, speed).map(Decay::rate),
        )
    }

    /// The fraction kept each frame at `hz` frames a second.
    #[func]
    fn rate_to_per_frame(rate: f64, hz: f64) -> f64 {
        number("rate_to_per_frame", Decay::from_rate(rate).and_then(|decay| decay.per_frame(hz)))
    }

    /// The fraction kept each second.
    #[func]
    fn rate_to_per_second(rate: f64) -> f64 {
        number("rate_to_per_second", Decay::from_rate(rate).map(Decay::per_second))
    }

    /// The seconds in which a gap halves.
    #[func]
    fn rate_to_half_life(rate: f64) -> f64 {
        number("rate_to_half_life", Decay::from_rate(rate).map(Decay::half_life))
    }

    /// Has all bodies read every shape anew. They notice an edit without this.
    #[func]
    fn reload_meshes() {
        crate::physics::forget_all();
    }
}

fn number(name: &str, outcome: Result<f64, anyhz::Error>) -> f64 {
    report(format_args!("Anyhz.{name}"), outcome).unwrap_or_default()
}

/// Runs `step` on values that are all of one kind, and gives its answer as that kind.
fn apply<const N: usize>(
    name: &str,
    values: [&Variant; N],
    step: impl FnOnce([DVec3; N]) -> Result<DVec3, Box<dyn Error>>,
) -> Option<Variant> {
    let outcome = widened(values).and_then(step);
    report(format_args!("Anyhz.{name}"), outcome).map(|answer| like(values[0], answer))
}

/// The position and velocity, which are the first two values, after `step`.
fn moved<const N: usize>(
    name: &str,
    values: [&Variant; N],
    step: impl FnOnce([DVec3; N]) -> Result<anyhz::Step<DVec3>, anyhz::Error>,
) -> VarArray {
    let outcome = widened(values).and_then(|wide| Ok((wide[0], step(wide)?)));
    match report(format_args!("Anyhz.{name}"), outcome) {
        Some((start, step)) => [start + step.distance, step.value]
            .iter()
            .map(|&value| like(values[0], value))
            .collect(),
        None => values[..2].iter().copied().cloned().collect(),
    }
}

fn widened<const N: usize>(values: [&Variant; N]) -> Result<[DVec3; N], Box<dyn Error>> {
    let widen = |value: &Variant| match value.get_type() {
        VariantType::INT => Some((1, DVec3::ZERO.with_x(value.to::<i64>() as f64))),
        VariantType::FLOAT => Some((1, DVec3::ZERO.with_x(value.to()))),
        VariantType::VECTOR2 => {
            Some((2, wide(Vector3::new(value.to::<Vector2>().x, value.to::<Vector2>().y, 0.0))))
        }
        VariantType::VECTOR3 => Some((3, wide(value.to()))),
        _ => None,
    };
    let widened = values.map(widen);
    let size = |value: &Option<(u8, DVec3)>| value.map(|(size, _)| size);
    if widened.iter().any(|value| value.is_none() || size(value) != size(&widened[0])) {
        return Err("the values must be all floats, all Vector2 or all Vector3".into());
    }
    Ok(widened.map(|value| value.unwrap_or_default().1))
}

fn like(example: &Variant, value: DVec3) -> Variant {
    match example.get_type() {
        VariantType::VECTOR2 => Vector2::new(value.x as f32, value.y as f32).to_variant(),
        VariantType::VECTOR3 => narrow(value).to_variant(),
        _ => value.x.to_variant(),
    }
}
