use core::f64::consts::TAU;

use crate::decay::Decay;
use crate::error::{Error, finite, non_negative, within};
use crate::math::{self, Fade};
use crate::vector::{Step, Vector};

/// The highest rate or frequency, per second. Its square must not overflow.
const MAX: f64 = 1e9;

/// A damped spring: `x'' = -ω² (x - target) - 2 rate x'`.
///
/// ```
/// let spring = anyhz::Spring::from_smooth_time(0.3)?;
/// let (mut position, mut velocity) = (0.0, 0.0);
/// let step = spring.step(position, velocity, 10.0, 1.0 / 60.0)?;
/// position += step.distance;
/// velocity = step.value;
/// # assert!(position > 0.0 && velocity > 0.0);
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "SmoothDamp", alias = "smooth_damp")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    rate: f64,
    /// In radians a second.
    omega: f64,
}

impl Spring {
    /// A spring whose swings fade by `damping`, and that would swing `frequency` times a second
    /// with none. Below `damping.rate() / 2π`, it creeps to the target and does not swing.
    pub fn new(damping: Decay, frequency: f64) -> Result<Self, Error> {
        Ok(Self {
            omega: TAU * within("frequency", frequency, 0.0, MAX)?,
            ..Self::critical(damping)?
        })
    }

    /// The quickest spring with this damping that does not swing.
    pub fn critical(damping: Decay) -> Result<Self, Error> {
        let rate = within("rate", damping.rate, 0.0, MAX)?;
        Ok(Self { rate, omega: rate })
    }

    /// The critical spring that Unity's `SmoothDamp` approximates, with no cap on its speed.
    pub fn from_smooth_time(seconds: f64) -> Result<Self, Error> {
        Self::critical(Decay { rate: 2.0 / within("smooth_time", seconds, 2.0 / MAX, f64::MAX)? })
    }

    /// Runs for `dt` seconds. The step's value is the new velocity.
    pub fn step<V: Vector>(
        self,
        position: V,
        velocity: V,
        target: V,
        dt: impl Into<f64>,
    ) -> Result<Step<V>, Error> {
        let gap = finite("position", position.widen())? - finite("target", target.widen())?;
        let velocity = finite("velocity", velocity.widen())?;
        let (even, odd) = self.waves(non_negative("dt", dt.into())?);
        let Self { rate, omega } = self;
        let distance = gap * (even - 1.0) + (velocity + gap * rate) * odd;
        Step::narrowed(velocity * even - (velocity * rate + gap * (omega * omega)) * odd, distance)
    }

    /// `cos(w t)` and `sin(w t) / w`, where `w² = ω² - rate²`, each faded by `e^(-rate t)`. They pass
    /// smoothly through critical damping, beyond which they are hyperbolic.
    fn waves(self, t: f64) -> (f64, f64) {
        let Self { rate, omega } = self;
        let w = math::sqrt(((omega - rate) * (omega + rate)).abs());
        if omega > rate && w > 0.0 {
            let fade = math::exp(-rate * t);
            (fade * math::cos(w * t), fade * math::sin(w * t) / w)
        } else {
            // The slower of the two decays is `rate - w`, written so that it does not cancel.
            let slow = math::exp(if omega == 0.0 { 0.0 } else { -omega * omega / (rate + w) * t });
            let fast = Fade::new(2.0 * w, t);
            (slow * (1.0 + fast.kept) / 2.0, slow * fast.coasted())
        }
    }
}
