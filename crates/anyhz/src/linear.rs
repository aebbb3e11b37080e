use crate::error::{Error, finite, non_negative};
use crate::math;
use crate::vector::{Step, Vector};

/// Applies a constant `acceleration`, such as gravity, to `velocity` for `dt` seconds.
///
/// ```
/// let step = anyhz::accelerate(10.0, -20.0, 0.5)?;
/// assert_eq!((step.value, step.distance), (0.0, 2.5));
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "gravity")]
pub fn accelerate<V: Vector>(
    velocity: V,
    acceleration: V,
    dt: impl Into<f64>,
) -> Result<Step<V>, Error> {
    let velocity = finite("velocity", velocity.widen())?;
    let dt = non_negative("dt", dt.into())?;
    let gain = finite("acceleration", acceleration.widen())? * dt;
    Step::narrowed(velocity + gain, (velocity + gain / 2.0) * dt)
}

/// Moves `from` straight toward `to` at `rate` units a second for `dt` seconds, and stops there.
///
/// The distance is exact also when `to` is reached part of the way through `dt`.
///
/// ```
/// // Braking from 10 m/s at 20 m/s² ends after half a second, however long the frame is.
/// let step = anyhz::move_toward(10.0, 0.0, 20.0, 3.0)?;
/// assert_eq!((step.value, step.distance), (0.0, 2.5));
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "MoveTowards", alias = "move_towards", alias = "approach")]
pub fn move_toward<V: Vector>(
    from: V,
    to: V,
    rate: impl Into<f64>,
    dt: impl Into<f64>,
) -> Result<Step<V>, Error> {
    let (from, to) = (finite("from", from.widen())?, finite("to", to.widen())?);
    let (rate, dt) = (non_negative("rate", rate.into())?, non_negative("dt", dt.into())?);
    let gap = math::length(to - from);
    if rate * dt < gap {
        let gain = (to - from) * (rate * dt / gap);
        Step::narrowed(from + gain, (from + gain / 2.0) * dt)
    } else {
        let arrival = if gap == 0.0 { 0.0 } else { gap / rate };
        Step::narrowed(to, (from + to) / 2.0 * arrival + to * (dt - arrival))
    }
}
