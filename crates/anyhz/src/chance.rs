use crate::decay::Decay;
use crate::error::{Error, non_negative, within};
use crate::math::Fade;

/// How often a random thing happens.
///
/// A roll in each frame happens more often on a faster machine. Roll against
/// [`within`](Self::within) instead, and the wait for the first success is the same at any rate.
///
/// ```
/// let chance = anyhz::Chance::from_per_frame(0.05, 60.0)?;
/// assert!((chance.within(1.0 / 30.0)? - 0.0975).abs() < 1e-12);
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "random", alias = "probability")]
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Chance {
    /// The decay of the odds that it has not happened yet.
    waiting: Decay,
}

impl Chance {
    /// From the `probability` of a roll made each frame at `hz` frames a second.
    pub fn from_per_frame(probability: f64, hz: f64) -> Result<Self, Error> {
        Ok(Self { waiting: Decay::from_lerp(within("probability", probability, 0.0, 1.0)?, hz)? })
    }

    /// From how many times a second it happens, on average.
    pub fn from_rate(rate: f64) -> Result<Self, Error> {
        Ok(Self { waiting: Decay::from_rate(rate)? })
    }

    /// How many times a second it happens, on average.
    pub fn rate(self) -> f64 {
        self.waiting.rate
    }

    /// The probability that it happens at least once in `dt` seconds.
    pub fn within(self, dt: impl Into<f64>) -> Result<f64, Error> {
        Ok(Fade::new(self.rate(), non_negative("dt", dt.into())?).lost)
    }
}
