//! The stateless functions, for floats and vectors alike, as Godot's own `lerp` is.

use std::error::Error;

use anyhz::Decay;
use anyhz::glam::DVec3;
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

    /// Has all bodies read concave shapes and height maps anew. Call it after editing one in place.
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
