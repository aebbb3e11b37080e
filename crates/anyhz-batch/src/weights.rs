//! The solution of `dv/dt = g - k v` over one step, as three weights:
//!
//! ```text
//! v' = v - v lost    + g coasted        lost    = 1 - e^-x,   x = k dt
//! p' = p + v coasted + g pushed         coasted = dt lost / x
//!                                       pushed  = dt (dt - coasted) / x
//! ```
//!
//! Both quotients cancel as `x` nears zero. There, one series gives `pushed / dt²`, and the other
//! two follow from it by multiplying instead of dividing.

use std::f32::consts::{LN_2, LOG2_E};

use fearless_simd::prelude::*;

/// `(x - 1 + e^-x) / x²` is the sum of `(-x)^n / (n + 2)!`. Up to `x = ln 2`, the first term left
/// out is under 4e-8 of it.
const SERIES: [f32; 8] = [
    1.0 / 2.0,
    -1.0 / 6.0,
    1.0 / 24.0,
    -1.0 / 120.0,
    1.0 / 720.0,
    -1.0 / 5040.0,
    1.0 / 40320.0,
    -1.0 / 362_880.0,
];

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
        let x = rate * dt;
        let is_gentle = x.simd_lt(LN_2);
        let gentle = Self::by_series(simd, x);
        let unit = if is_gentle.all_true() {
            gentle
        } else {
            let steep = Self::by_halvings(simd, x.max(LN_2));
            Self {
                lost: is_gentle.select(gentle.lost, steep.lost),
                coasted: is_gentle.select(gentle.coasted, steep.coasted),
                pushed: is_gentle.select(gentle.pushed, steep.pushed),
            }
        };
        Self { lost: unit.lost, coasted: unit.coasted * dt, pushed: unit.pushed * (dt * dt) }
    }

    /// The weights for `dt = 1`, up to `x = ln 2`.
    #[inline(always)]
    fn by_series(simd: S, x: S::f32s) -> Self {
        let [lower @ .., highest] = SERIES;
        let mut pushed = S::f32s::splat(simd, highest);
        for &term in lower.iter().rev() {
            pushed = pushed.mul_add(x, term);
        }
        let coasted = (-x).mul_add(pushed, 1.0);
        Self { lost: x * coasted, coasted, pushed }
    }

    /// The weights for `dt = 1`, from `x = ln 2` on: `e^-x = 2^-n e^-rest`, with `rest < ln 2`.
    #[inline(always)]
    fn by_halvings(simd: S, x: S::f32s) -> Self {
        let (one, capped) = (S::f32s::splat(simd, 1.0), x.min(ALL_LOST));
        let halvings: S::i32s = (capped * LOG2_E).to_int();
        let rest = halvings.to_float::<S::f32s>().mul_add(-LN_2, capped);
        // Taking one from a float's exponent halves it.
        let halved: S::f32s =
            (one.bitcast::<S::i32s>() - (halvings << (f32::MANTISSA_DIGITS - 1))).bitcast();
        let lost = halved.mul_add(Self::by_series(simd, rest).lost, one - halved);
        let per_x = one / x;
        let coasted = lost * per_x;
        Self { lost, coasted, pushed: (one - coasted) * per_x }
    }
}
