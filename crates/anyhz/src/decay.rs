use core::f64::consts::LN_2;

#[cfg(feature = "bevy_reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use glam::DVec3;

use crate::error::{Error, finite, non_negative, positive, within};
use crate::math::{self, Fade};
use crate::vector::{Step, Vector};

/// How fast a gap closes, when it closes by the same share in every equal span of time.
///
/// Make one from whichever figure you have, and read it back as any other.
///
/// ```
/// use anyhz::Decay;
///
/// // `velocity *= 0.998`, tuned at 120 frames a second.
/// let friction = Decay::from_per_frame(0.998, 120.0)?;
/// assert!((friction.per_second() - 0.78643884).abs() < 1e-8);
///
/// let (mut position, mut velocity) = (0.0, 25.0);
/// let step = friction.friction(velocity, 1.0 / 60.0)?;
/// position += step.distance;
/// velocity = step.value;
/// # assert!(velocity / 60.0 < position && position < 25.0 / 60.0);
/// # Ok::<(), anyhz::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "bevy_reflect", reflect(Default, no_auto_register))]
pub struct Decay {
    /// Per second, from zero to infinity.
    pub(crate) rate: f64,
}

impl Decay {
    /// No friction: the gap never closes.
    pub const ZERO: Self = Self { rate: 0.0 };

    /// The gap closes as soon as any time passes.
    pub const INSTANT: Self = Self { rate: f64::INFINITY };

    /// From the `k` in `exp(-k * dt)`, per second. Infinity is [`Self::INSTANT`].
    pub fn from_rate(rate: f64) -> Result<Self, Error> {
        Ok(Self { rate: within("rate", rate, 0.0, f64::INFINITY)? })
    }

    /// From the seconds in which the gap halves. Infinity is [`Self::ZERO`].
    pub fn from_half_life(seconds: f64) -> Result<Self, Error> {
        Self::from_rate(LN_2 / within("half_life", seconds, 0.0, f64::INFINITY)?)
    }

    /// From the fraction kept after a second: the `f` in `v *= pow(f, dt)`.
    pub fn from_per_second(kept: f64) -> Result<Self, Error> {
        Self::from_rate(-math::ln(within("per_second", kept, 0.0, 1.0)?))
    }

    /// From the fraction kept each frame at `hz` frames a second: the `f` in `v *= f`.
    pub fn from_per_frame(kept: f64, hz: f64) -> Result<Self, Error> {
        Self::from_rate(-math::ln(within("per_frame", kept, 0.0, 1.0)?) * positive("hz", hz)?)
    }

    /// From the weight used each frame at `hz` frames a second: the `w` in `x = lerp(x, to, w)`.
    pub fn from_lerp(weight: f64, hz: f64) -> Result<Self, Error> {
        Self::from_rate(-math::ln_1p(-within("lerp", weight, 0.0, 1.0)?) * positive("hz", hz)?)
    }

    /// From how far something coasts when it starts at `speed`. Infinity is [`Self::ZERO`].
    pub fn from_stopping_distance(distance: f64, speed: f64) -> Result<Self, Error> {
        let distance = within("distance", distance, 0.0, f64::INFINITY)?;
        Self::from_rate(positive("speed", speed)? / distance)
    }

    /// The `k` in `exp(-k * dt)`, per second.
    pub fn rate(self) -> f64 {
        self.rate
    }

    /// The seconds in which the gap halves.
    pub fn half_life(self) -> f64 {
        LN_2 / self.rate
    }

    /// The fraction kept after a second.
    pub fn per_second(self) -> f64 {
        math::exp(-self.rate)
    }

    /// The fraction kept each frame at `hz` frames a second.
    pub fn per_frame(self, hz: f64) -> Result<f64, Error> {
        Ok(math::exp(-self.rate / positive("hz", hz)?))
    }

    /// The lerp weight for each frame at `hz` frames a second.
    pub fn lerp(self, hz: f64) -> Result<f64, Error> {
        Ok(-math::expm1(-self.rate / positive("hz", hz)?))
    }

    /// How far something coasts when it starts at `speed`.
    pub fn stopping_distance(self, speed: f64) -> Result<f64, Error> {
        Ok(if non_negative("speed", speed)? == 0.0 { 0.0 } else { speed / self.rate })
    }

    /// Decays `from` toward `to` for `dt` seconds: solves `dv/dt = -rate (v - to)`.
    pub fn toward<V: Vector>(self, from: V, to: V, dt: impl Into<f64>) -> Result<Step<V>, Error> {
        let (from, to) = (finite("from", from.widen())?, finite("to", to.widen())?);
        let fade = Fade::new(self.rate, non_negative("dt", dt.into())?);
        Step::narrowed(fade.value(from, to), fade.distance(from, to))
    }

    /// Decays `velocity` toward zero for `dt` seconds.
    #[doc(alias = "drag")]
    pub fn friction<V: Vector>(self, velocity: V, dt: impl Into<f64>) -> Result<Step<V>, Error> {
        finite("velocity", velocity.widen())?;
        self.toward(velocity, V::narrow(DVec3::ZERO), dt)
    }
}

/// Decays `from` toward `to` at `rate` per second for `dt` seconds: the drop-in for
/// `lerp(from, to, rate * dt)`.
///
/// It cannot fail: if `rate` or `dt` is zero, negative or NaN, it returns `from`.
/// [`Decay::toward`] checks its arguments, and also gives the distance covered.
///
/// ```
/// let camera = anyhz::exp_decay([0.0, 0.0], [10.0, 0.0], 5.0, 0.5);
/// assert!((camera[0] - 9.17915_f32).abs() < 1e-5);
/// ```
#[doc(alias = "lerp", alias = "damp", alias = "smooth_nudge")]
#[must_use]
#[inline]
pub fn exp_decay<V: Vector>(from: V, to: V, rate: impl Into<f64>, dt: impl Into<f64>) -> V {
    let (rate, dt) = (rate.into(), dt.into());
    let exponent = rate as f32 * dt as f32;
    if !(rate > 0.0 && dt > 0.0) {
        from
    } else if V::IS_SINGLE && exponent <= LN_2 as f32 {
        // The round trips through `f64` lose nothing, and compile to nothing.
        let (from, to) = (from.widen().as_vec3(), to.widen().as_vec3());
        let lost = math::lost_in_f32(exponent);
        // `to - from` could overflow, which at most half of each cannot.
        V::narrow((from + (to * lost - from * lost)).as_dvec3())
    } else {
        V::narrow(Fade::new(rate, dt).value(from.widen(), to.widen()))
    }
}

/// Stored as its rate. JSON has no infinity, so the largest finite number stands for it.
#[cfg(feature = "serde")]
impl serde::Serialize for Decay {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.rate.min(f64::MAX))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Decay {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            f64::MAX => Ok(Self::INSTANT),
            rate => Self::from_rate(rate).map_err(serde::de::Error::custom),
        }
    }
}
