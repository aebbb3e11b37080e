//! The small functions, for movement with no mover.

use anyhz::glam::DVec3;
use anyhz::{Decay, Error, Step};

use crate::pointer::put;
use crate::status::{AnyhzStatus, guard};
use crate::vector::AnyhzVec3;

/// One exact step of a value.
#[repr(C)]
pub struct AnyhzStep {
    /// At the end of the step.
    pub value: AnyhzVec3,
    /// The integral of the value over the step. If that is a velocity, add this to the position.
    pub distance: AnyhzVec3,
}

fn put_step(
    out: Option<&mut AnyhzStep>,
    solve: impl Fn() -> Result<Step<DVec3>, Error>,
) -> AnyhzStatus {
    guard(|| {
        let Step { value, distance, .. } = solve()?;
        put(out, AnyhzStep { value: value.into(), distance: distance.into() })
    })
}

fn put_rate(out: Option<&mut f64>, convert: impl Fn() -> Result<Decay, Error>) -> AnyhzStatus {
    guard(|| put(out, convert()?.rate()))
}

/// Writes the exact form of lerp(from, to, rate * dt).
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_exp_decay(
    from: f64,
    to: f64,
    rate: f64,
    dt: f64,
    value: Option<&mut f64>,
) -> AnyhzStatus {
    guard(|| put(value, Decay::from_rate(rate)?.toward(from, to, dt)?.value))
}

/// Writes a step in which the gap to a target shrinks by `rate` a second.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_decay_toward(
    from: AnyhzVec3,
    to: AnyhzVec3,
    rate: f64,
    dt: f64,
    step: Option<&mut AnyhzStep>,
) -> AnyhzStatus {
    put_step(step, || Decay::from_rate(rate)?.toward(from.into(), to.into(), dt))
}

/// Writes a step that goes straight to a target at `rate` units a second, and stops there.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_move_toward(
    from: AnyhzVec3,
    to: AnyhzVec3,
    rate: f64,
    dt: f64,
    step: Option<&mut AnyhzStep>,
) -> AnyhzStatus {
    put_step(step, || anyhz::move_toward(from.into(), to.into(), rate, dt))
}

/// Writes a step under a steady acceleration, such as gravity.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_accelerate(
    velocity: AnyhzVec3,
    acceleration: AnyhzVec3,
    dt: f64,
    step: Option<&mut AnyhzStep>,
) -> AnyhzStatus {
    put_step(step, || anyhz::accelerate(velocity.into(), acceleration.into(), dt))
}

/// Writes the rate at which a gap halves in so many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_rate_of_half_life(seconds: f64, rate: Option<&mut f64>) -> AnyhzStatus {
    put_rate(rate, || Decay::from_half_life(seconds))
}

/// Writes the rate that `v *= kept` had at `hz` frames a second. With an `hz` of 1 it is that of
/// `v *= pow(kept, dt)`.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_rate_of_per_frame(
    kept: f64,
    hz: f64,
    rate: Option<&mut f64>,
) -> AnyhzStatus {
    put_rate(rate, || Decay::from_per_frame(kept, hz))
}

/// Writes the rate that `x = lerp(x, to, weight)` had at `hz` frames a second.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_rate_of_lerp(weight: f64, hz: f64, rate: Option<&mut f64>) -> AnyhzStatus {
    put_rate(rate, || Decay::from_lerp(weight, hz))
}
