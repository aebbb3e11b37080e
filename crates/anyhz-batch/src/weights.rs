//! The solution of `dv/dt = g - k v` over one step, as three weights:
//!
//! ```text
//! v' = v - v lost    + g coasted        lost    = 1 - e^-x,   x = k dt
//! p' = p + v coasted + g dt pushed      coasted = dt lost / x
//!                                       pushed  = (dt - coasted) / x
//! ```
//!
//! Both quotients cancel as `x` nears zero. There, one polynomial gives `pushed`, and the other
//! two follow from it by multiplying instead of dividing.

use std::f32::consts::{LN_2, LOG2_E};

use fearless_simd::prelude::*;

/// `(x - 1 + e^-x) / x²`, to a share of 1e-8 up to `x = ln 2`. It is exact at zero and at five
/// Chebyshev points, which takes two terms fewer than the Taylor series.
const POLYNOMIAL: [f32; 6] =
    [0.5, -0.166_666_63, 0.041_665_666, -0.008_325_153, 0.001_361_362_3, -0.000_156_925_26];

/// Beyond this `x`, `e^-x` is lost in the rounding of `1 - e^-x`.
const ALL_LOST: f32 = 20.0;

#[derive(Clone, Copy)]
pub(crate) struct Weights<S: Simd> {
    pub lost: S::f32s,
    pub coasted: S::f32s,
    pub pushed: S::f32s,
}

impl<S: Simd> Weights<S> {
    /// For rates from zero to infinity, and a `dt` above zero.
    #[inline(always)]
    pub fn new(simd: S, rate: S::f32s, dt: f32) -> Self {
        let gentle = Self::gentle(simd, rate, dt);
        let is_gentle = (rate * dt).simd_lt(LN_2);
        if is_gentle.all_true() {
            return gentle;
        }
        let steep = Self::steep(simd, (rate * dt).max(LN_2), dt);
        Self {
            lost: is_gentle.select(gentle.lost, steep.lost),
            coasted: is_gentle.select(gentle.coasted, steep.coasted),
            pushed: is_gentle.select(gentle.pushed, steep.pushed),
        }
    }

    /// The same for each vector of `rates`. The first loop has no branch, and usually is all.
    #[inline(always)]
    pub fn fill(simd: S, block: &mut [Self], rates: &[f32], dt: f32) {
        let (vectors, mut highest) = (rates.chunks_exact(S::f32s::LEN), S::f32s::splat(simd, 0.0));
        for (weights, rate) in block.iter_mut().zip(vectors.clone()) {
            let rate = S::f32s::from_slice(simd, rate);
            (*weights, highest) = (Self::gentle(simd, rate, dt), highest.max(rate));
        }
        if !(highest * dt).simd_lt(LN_2).all_true() {
            for (weights, rate) in block.iter_mut().zip(vectors) {
                *weights = Self::new(simd, S::f32s::from_slice(simd, rate), dt);
            }
        }
    }

    /// Up to `x = ln 2`.
    #[inline(always)]
    fn gentle(simd: S, rate: S::f32s, dt: f32) -> Self {
        let (x, [lower @ .., highest]) = (rate * dt, POLYNOMIAL);
        let mut pushed = S::f32s::splat(simd, highest * dt);
        for &term in lower.iter().rev() {
            pushed = pushed.mul_add(x, term * dt);
        }
        let coasted = (-x).mul_add(pushed, dt);
        Self { lost: rate * coasted, coasted, pushed }
    }

    /// From `x = ln 2` on: `e^-x = 2^-n e^-rest`, with `rest < ln 2`.
    #[inline(always)]
    fn steep(simd: S, x: S::f32s, dt: f32) -> Self {
        let (one, capped) = (S::f32s::splat(simd, 1.0), x.min(ALL_LOST));
        let halvings: S::i32s = (capped * LOG2_E).to_int();
        let rest = halvings.to_float::<S::f32s>().mul_add(-LN_2, capped);
        // Taking one from a float's exponent halves it.
        let halved: S::f32s =
            (one.bitcast::<S::i32s>() - (halvings << (f32::MANTISSA_DIGITS - 1))).bitcast();
        let lost = halved.mul_add(Self::gentle(simd, rest, 1.0).lost, one - halved);
        let per_x = one / x;
        let share = lost * per_x;
        Self { lost, coasted: share * dt, pushed: (one - share) * per_x * dt }
    }
}
