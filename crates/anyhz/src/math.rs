//! Every transcendental function that the crate uses. They come from `libm` and never from the
//! platform, whose last bits differ between systems.

use glam::{DVec2, DVec3};
pub(crate) use libm::{
    atan2, ceil, cos, exp, expm1, log as ln, log1p as ln_1p, pow, remainder, round, sin,
    sincos as sin_cos, sqrt,
};

/// A length that neither overflows nor underflows, for vectors straight from the caller.
pub(crate) fn length(vector: DVec3) -> f64 {
    libm::hypot(libm::hypot(vector.x, vector.y), vector.z)
}

/// The unit vector along a finite one of any length. Scaling first keeps the squares in range.
pub(crate) fn direction(vector: DVec3) -> Option<DVec3> {
    (vector / vector.abs().max_element()).try_normalize()
}

/// The x and z of a vector.
pub(crate) fn horizontal(vector: DVec3) -> DVec2 {
    DVec2::new(vector.x, vector.z)
}

/// The vector with the given x and z, and `y`.
pub(crate) fn with_height(horizontal: DVec2, y: f64) -> DVec3 {
    DVec3::new(horizontal.x, y, horizontal.y)
}

/// `vector`, turned about the axis of `turn` by its length in radians (Rodrigues' formula).
pub(crate) fn turned(vector: DVec3, turn: DVec3) -> DVec3 {
    let Some(axis) = turn.try_normalize() else { return vector };
    let (sin, cos) = sin_cos(turn.length());
    let across = axis.cross(vector);
    vector + across * sin + axis.cross(across) * (1.0 - cos)
}

/// `1 - e^-x` for `x` from 0 to `ln 2`, to the rounding of `f32`, with no call to `exp`.
///
/// The Padé approximant of order 4, `e^-x = (even - odd) / (even + odd)`, is good to 2e-9 there.
#[inline]
pub(crate) fn lost_in_f32(x: f32) -> f32 {
    let square = x * x;
    let even = (square + 180.0) * square + 1680.0;
    let odd = (square + 42.0) * (20.0 * x);
    2.0 * odd / (even + odd)
}

/// How `dv/dt = -rate (v - target)` mixes start and target over one span of time.
#[derive(Clone, Copy)]
pub(crate) struct Fade {
    rate: f64,
    dt: f64,
    /// The share of the gap that is left: `e^(-rate dt)`.
    pub kept: f64,
    /// `1 - kept`, free of cancellation.
    pub lost: f64,
}

impl Fade {
    /// Takes any `rate` from zero to infinity.
    #[inline]
    pub(crate) fn new(rate: f64, dt: f64) -> Self {
        // No time changes nothing, even at an infinite rate, where the product would be NaN.
        let rate = if dt == 0.0 { 0.0 } else { rate };
        let exponent = rate * dt;
        // Whichever share is smaller is computed, so both keep their relative accuracy.
        if exponent < core::f64::consts::LN_2 {
            let lost = -expm1(-exponent);
            Self { rate, dt, kept: 1.0 - lost, lost }
        } else {
            let kept = exp(-exponent);
            Self { rate, dt, kept, lost: 1.0 - kept }
        }
    }

    /// The value at the end of the span: exactly `from` at rate zero and `to` at infinity.
    #[inline]
    pub(crate) fn value(self, from: DVec3, to: DVec3) -> DVec3 {
        if self.lost < self.kept {
            from + (to - from) * self.lost
        } else {
            to + (from - to) * self.kept
        }
    }

    /// The integral of the value over the span.
    #[inline]
    pub(crate) fn distance(self, from: DVec3, to: DVec3) -> DVec3 {
        match self.series() {
            Some(series) => (from + (to - from) * (self.rate * self.dt / 2.0 * series)) * self.dt,
            None => to * self.dt + (from - to) * self.coasted(),
        }
    }

    /// How far a unit velocity goes: `lost / rate`, or `dt` with no friction.
    pub(crate) fn coasted(self) -> f64 {
        match self.series() {
            Some(series) => (1.0 - self.rate * self.dt / 2.0 * series) * self.dt,
            None => self.lost / self.rate,
        }
    }

    /// How far a unit acceleration goes from rest: `(dt - coasted) / rate`, or `dt² / 2`.
    pub(crate) fn pushed(self) -> f64 {
        match self.series() {
            Some(series) => self.dt * self.dt / 2.0 * series,
            None => (self.dt - self.coasted()) / self.rate,
        }
    }

    /// `1 - x/3 + x²/12 - ...` for `x = rate dt`, where that is so small that the closed forms
    /// cancel. Nine terms are exact to rounding there.
    #[inline]
    fn series(self) -> Option<f64> {
        let x = self.rate * self.dt;
        (x < 0.1).then(|| 1.0 - (3..=10).rev().fold(0.0, |rest, n| x / f64::from(n) * (1.0 - rest)))
    }
}
