//! The horizontal law, `dv/dt = -k (v - target)`, where `k` depends on the heading of `v`.
//!
//! The gap `v - target` keeps its direction and only shrinks, so one scalar describes the motion:
//! the share `s(t)` of the gap that is left, with `ds/dt = -k s`. Where `k` is constant, `s` is an
//! exponential. Elsewhere it is a Taylor series. Each holds for a span that the starting state
//! alone decides.

use glam::{DVec2, DVec3};

use super::fall::Fall;
use crate::clock::{self, Nanos};
use crate::math::{self, Fade, horizontal, with_height};
use crate::mover::tolerance::{
    ALIGNED, CLOSED, OUT_OF_REST, REST, SERIES_ERROR, SETTLED, SHORT_OF_REST, SQUARE,
};
use crate::tuning::Blend;

/// Terms in a series. More would lengthen its span, but chords already cut spans about as short.
const TERMS: usize = 13;

/// The settings of the law for one segment.
#[derive(Clone, Copy)]
pub struct Law {
    pub speed: f64,
    pub walk: DVec2,
    /// `k` when heading with the walk, per second.
    pub friction: f64,
    /// `k` when heading against the walk, per second.
    pub pushback: f64,
    pub blend: Blend,
    /// The vertical motion that counts toward the heading.
    pub fall: Fall,
}

/// Horizontal motion from one starting velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    start: DVec2,
    target: DVec2,
    share: Share,
}

/// The function `s(t)`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Share {
    Exponential { rate: f64 },
    Series { terms: [f64; TERMS], peak_rate: f64 },
}

impl Steering {
    pub const STILL: Self =
        Self { start: DVec2::ZERO, target: DVec2::ZERO, share: Share::Exponential { rate: 0.0 } };

    /// The displacement and velocity, `t` seconds in.
    pub fn at(&self, t: f64) -> (DVec2, DVec2) {
        match self.share {
            Share::Exponential { rate } => {
                let (from, to) = (self.start.extend(0.0), self.target.extend(0.0));
                let fade = Fade::new(rate, t);
                (fade.distance(from, to).truncate(), fade.value(from, to).truncate())
            }
            Share::Series { terms, .. } => {
                // `s - 1` and its mean since the start, by Horner's rule.
                let (change, mean) = (1..TERMS).rev().fold((0.0, 0.0), |(change, mean), n| {
                    ((change + terms[n]) * t, (mean + terms[n] / (n + 1) as f64) * t)
                });
                let gap = self.start - self.target;
                ((self.start + gap * mean) * t, self.start + gap * change)
            }
        }
    }

    /// The most that the velocity changes per second.
    pub fn peak_acceleration(&self) -> f64 {
        let (Share::Exponential { rate } | Share::Series { peak_rate: rate, .. }) = self.share;
        rate * self.start.distance(self.target)
    }
}

impl Law {
    /// The motion from `velocity`, and how long it holds: at least a nanosecond.
    pub fn solve(&self, velocity: DVec2) -> (Steering, Nanos) {
        let target = self.target();
        let start = if velocity.distance(target) < CLOSED { target } else { velocity };
        let (share, span) = self.piece(start, 0.0);
        match clock::rounded_down(span) {
            0 => (self.steering(start, self.across_nanosecond(start)), 1),
            span => (self.steering(start, share), span),
        }
    }

    /// This law, with `k` held at its value for `velocity`.
    pub fn frozen(self, velocity: DVec3) -> Self {
        let rate = self.rate(velocity);
        Self { friction: rate, pushback: rate, ..self }
    }

    fn target(&self) -> DVec2 {
        self.walk * self.speed
    }

    fn steering(&self, start: DVec2, share: Share) -> Steering {
        Steering { start, target: self.target(), share }
    }

    /// `k` as `base + slope * d`, wherever the blend does not clamp.
    fn rate_line(&self) -> (f64, f64) {
        match self.blend {
            Blend::Clamped => (self.pushback, self.friction - self.pushback),
            Blend::Linear => {
                ((self.friction + self.pushback) / 2.0, (self.friction - self.pushback) / 2.0)
            }
        }
    }

    /// `k` where the dot product of heading and walk is `d`.
    fn blended(&self, d: f64) -> f64 {
        let (base, slope) = self.rate_line();
        (base + slope * if self.blend == Blend::Clamped { d.max(0.0) } else { d }).max(0.0)
    }

    /// `k` at `velocity`.
    pub fn rate(&self, velocity: DVec3) -> f64 {
        self.blended(match velocity.length() {
            ..REST => self.heading_from_rest(),
            speed => horizontal(velocity).dot(self.walk) / speed,
        })
    }

    /// `d` as the body leaves rest, when it heads the way that it accelerates. If gravity counts,
    /// that way depends on `k` and so on `d` itself, and bisection finds the `d` that agrees.
    fn heading_from_rest(&self) -> f64 {
        let (length, gravity) = (self.walk.length(), self.fall.peak_acceleration());
        let (mut low, mut high) = (0.0, length);
        if gravity > 0.0 {
            for _ in 0..f64::MANTISSA_DIGITS {
                let d = (low + high) / 2.0;
                let steering = self.blended(d) * self.speed * length;
                let implied = length * steering / DVec2::new(steering, gravity).length();
                if implied > d { low = d } else { high = d }
            }
        }
        high
    }

    /// The function `s` from `start`, at `t` seconds into the fall, and the seconds that it holds.
    fn piece(&self, start: DVec2, t: f64) -> (Share, f64) {
        let fall = self.fall.series::<TERMS>(t);
        let velocity = with_height(start, fall[0]);
        let (gap, rate) = (start - self.target(), self.rate(velocity));
        let constant = |span| (Share::Exponential { rate }, span);
        if self.friction == self.pushback || self.walk == DVec2::ZERO || gap.length() < SETTLED {
            return constant(f64::INFINITY);
        }

        let (speed, acceleration) = (velocity.length(), with_height(gap * rate, fall[1]).length());
        if speed < REST {
            return constant(OUT_OF_REST / acceleration);
        }

        // The heading is fixed if nothing pulls the velocity off the line that it is on.
        let (along, across) = (start.dot(self.walk), start.perp_dot(self.walk.normalize()).abs());
        let in_line = across < ALIGNED * speed && (along > 0.0 || across < REST);
        let straight = fall[..2] == [0.0; 2] && (in_line || self.speed == 0.0);
        let opposed = along < -SQUARE * speed;
        if opposed && (straight || self.blend == Blend::Clamped) {
            // `along` decays toward `pull`, and `k` holds until it crosses zero.
            let pull = self.target().dot(self.walk);
            return constant(if rate == 0.0 {
                f64::INFINITY
            } else {
                math::ln_1p(-along / pull) / rate
            });
        }
        if straight {
            return constant(f64::INFINITY);
        }

        let terms = self.series(start, &fall);
        let reach = |n: usize| math::pow(SERIES_ERROR / (terms[n] * gap).length(), 1.0 / n as f64);
        let span = reach(TERMS - 1).min(reach(TERMS - 2)).min(SHORT_OF_REST * speed / acceleration);
        (Share::Series { terms, peak_rate: self.friction.max(self.pushback) }, span)
    }

    /// The Taylor coefficients of `s`. Each line matches the terms of order `n` in its equation.
    fn series(&self, start: DVec2, fall: &[f64; TERMS]) -> [f64; TERMS] {
        let (gap, (base, slope)) = (start - self.target(), self.rate_line());
        let mut v = [DVec3::ZERO; TERMS];
        let [mut speed, mut d, mut s] = [[0.0; TERMS]; 3];
        s[0] = 1.0;
        for n in 0..TERMS - 1 {
            // v = target + s gap
            v[n] = with_height(if n == 0 { start } else { gap * s[n] }, fall[n]);
            // speed² = v · v
            let square: f64 = (0..=n).map(|i| v[i].dot(v[n - i])).sum();
            let known = product_term(&speed, &speed, n);
            speed[n] =
                if n == 0 { math::sqrt(square) } else { (square - known) / (2.0 * speed[0]) };
            // d speed = v · walk
            d[n] = (horizontal(v[n]).dot(self.walk) - product_term(&d, &speed, n)) / speed[0];
            // ds/dt = -(base + slope d) s
            s[n + 1] = -(base * s[n] + slope * product_term(&d, &s, n)) / (n + 1) as f64;
        }
        s
    }

    /// The constant rate that has the law's effect over one nanosecond, for a nanosecond in which
    /// `k` jumps or turns. Rounding a jump to the clock would leave a lasting error in the velocity.
    fn across_nanosecond(&self, start: DVec2) -> Share {
        const NANOSECOND: f64 = 1e-9;
        /// Shorter pieces are stretched to this, in seconds, at the rate that they start with.
        const SHORTEST: f64 = NANOSECOND / 4096.0;
        let (mut velocity, mut t) = (start, 0.0);
        while t < NANOSECOND {
            let (mut share, mut span) = self.piece(velocity, t);
            if span < SHORTEST {
                let rate = self.rate(with_height(velocity, self.fall.at(t).1));
                (share, span) = (Share::Exponential { rate }, SHORTEST);
            }
            velocity = self.steering(velocity, share).at(span.min(NANOSECOND - t)).1;
            t += span;
        }
        let lost = velocity.distance(start) / start.distance(self.target());
        Share::Exponential { rate: -math::ln_1p(-lost) / NANOSECOND }
    }
}

/// The term of order `n` in the product of two series. Terms not yet solved are zero.
fn product_term(a: &[f64; TERMS], b: &[f64; TERMS], n: usize) -> f64 {
    (0..=n).map(|i| a[i] * b[n - i]).sum()
}
