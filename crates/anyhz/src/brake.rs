use crate::decay::Decay;
use crate::error::{Error, finite, non_negative};
use crate::math::{self, Fade};
use crate::vector::{Step, Vector};

/// Friction plus a constant deceleration, which comes to a true stop: `dv/dt = -rate v - braking`.
///
/// It replaces `if speed < threshold { speed = 0 }`, which stops at a different place at each
/// frame rate, and at a high one never lets a weak push get going.
///
/// ```
/// let brake = anyhz::Brake::new(anyhz::Decay::from_half_life(0.2)?, 3.0)?;
/// let step = brake.step(10.0_f64, 60.0)?;
/// assert_eq!((step.value, step.distance), (0.0, brake.stopping_distance(10.0)?));
/// # Ok::<(), anyhz::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brake {
    friction: Decay,
    braking: f64,
}

impl Brake {
    /// From the friction, and the speed that `braking` takes each second on top of it.
    pub fn new(friction: Decay, braking: f64) -> Result<Self, Error> {
        Ok(Self { friction, braking: non_negative("braking", braking)? })
    }

    /// Slows `velocity` for `dt` seconds.
    pub fn step<V: Vector>(self, velocity: V, dt: impl Into<f64>) -> Result<Step<V>, Error> {
        let (velocity, dt) =
            (finite("velocity", velocity.widen())?, non_negative("dt", dt.into())?);
        let speed = math::length(velocity);
        if speed == 0.0 || dt == 0.0 {
            return Step::narrowed(velocity, velocity * dt);
        }
        let stop = self.stopping_time(speed)?;
        let (left, distance) = self.after(speed, dt.min(stop));
        Step::narrowed(
            velocity * if dt < stop { left / speed } else { 0.0 },
            velocity / speed * distance,
        )
    }

    /// The seconds that it takes to stop from `speed`. With no braking, that is for ever.
    pub fn stopping_time(self, speed: f64) -> Result<f64, Error> {
        let rate = self.friction.rate;
        if non_negative("speed", speed)? == 0.0 || rate == f64::INFINITY {
            return Ok(0.0);
        }
        let by_braking_alone = speed / self.braking;
        Ok(if rate == 0.0 { by_braking_alone } else { math::ln_1p(rate * by_braking_alone) / rate })
    }

    /// How far it goes before it stops from `speed`.
    pub fn stopping_distance(self, speed: f64) -> Result<f64, Error> {
        match self.stopping_time(speed)? {
            f64::INFINITY => self.friction.stopping_distance(speed),
            time => Ok(self.after(speed, time).1),
        }
    }

    /// The speed and the distance at a time no later than the stop.
    fn after(self, speed: f64, t: f64) -> (f64, f64) {
        let fade = Fade::new(self.friction.rate, t);
        let left = speed * fade.kept - self.braking * fade.coasted();
        (left.max(0.0), speed * fade.coasted() - self.braking * fade.pushed())
    }
}
