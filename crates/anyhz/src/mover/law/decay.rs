//! The decay law, `dv/dt = -k (v - target)`, where `k` depends on the heading of `v`.
//!
//! The gap `v - target` keeps its direction and only shrinks, so one scalar describes the motion:
//! the share `s(t)` of the gap that is left, with `ds/dt = -k s`. Where `k` is constant, `s` is an
//! exponential. Elsewhere it is a Taylor series. Each holds for a span that the starting state
//! alone decides. A steady force turns the gap, and then the curve is fitted.

use glam::{DVec2, DVec3};

use super::fall::Fall;
use super::fit::fit;
use super::steering::{Form, Steering, TERMS};
use crate::clock::{self, Nanos};
use crate::math;
use crate::mover::tolerance::{
    ALIGNED, CLOSED, OUT_OF_REST, REST, SERIES_ERROR, SETTLED, SHORT_OF_REST, SQUARE, THRESHOLD,
};
use crate::tuning::Blend;

#[derive(Clone, Copy)]
pub struct Rates {
    /// `k` when heading with the walk, per second.
    pub friction: f64,
    /// `k` when heading against the walk, per second.
    pub pushback: f64,
    pub blend: Blend,
    /// The vertical motion that counts toward the heading.
    pub fall: Fall,
}

/// The law for one segment.
pub struct Decaying<'a> {
    pub speed: f64,
    pub walk: DVec3,
    pub force: DVec3,
    pub rates: &'a Rates,
}

impl Decaying<'_> {
    /// The motion from `velocity`, and how long it holds: at least a nanosecond.
    pub fn solve(&self, velocity: DVec3) -> (Steering, Nanos) {
        if self.force != DVec3::ZERO && !self.has_one_rate() {
            return self.forced(velocity);
        }
        let target = self.target();
        let start = if velocity.distance(target) < CLOSED { target } else { velocity };
        let (form, span) = self.piece(start, 0.0);
        match clock::rounded_down(span) {
            0 => (Steering { start, form: self.across_nanosecond(start) }, 1),
            span => (Steering { start, form }, span),
        }
    }

    /// In m/s², at `t` seconds into the fall.
    pub fn acceleration(&self, velocity: DVec3, t: f64) -> DVec3 {
        (self.target() - velocity) * self.rate(self.with_fall(velocity, t)) + self.force
    }

    fn target(&self) -> DVec3 {
        self.walk * self.speed
    }

    fn has_one_rate(&self) -> bool {
        self.rates.friction == self.rates.pushback || self.walk == DVec3::ZERO
    }

    /// The velocity that gives the heading, at `t` seconds into the fall.
    pub fn with_fall(&self, velocity: DVec3, t: f64) -> DVec3 {
        velocity.with_y(velocity.y + self.rates.fall.at(t).1)
    }

    fn at_rate(&self, rate: f64) -> Form {
        Form::Linear { target: self.target(), rate, push: self.force }
    }

    fn forced(&self, start: DVec3) -> (Steering, Nanos) {
        let (ahead, back) = (self.blended(self.walk.length()), self.blended(-self.walk.length()));
        let slack = (self.target().length() * ahead.max(back) + self.force.length()) * THRESHOLD;
        if self.with_fall(start, 0.0).length() > slack {
            return fit(start, |t, _, velocity| self.acceleration(velocity, t));
        }
        // A headwind that beats friction and not pushback holds the body at rest, by a rate between.
        let holding = -self.force.dot(self.walk) / self.target().dot(self.walk);
        let form = self.at_rate(holding.min(back).max(ahead));
        let curve = Steering { start, form };
        (curve, clock::rounded_up(2.0 * slack / curve.peak_acceleration()).max(1))
    }

    /// `k` as `base + slope * d`, wherever the blend does not clamp.
    fn rate_line(&self) -> (f64, f64) {
        let Rates { friction, pushback, blend, .. } = *self.rates;
        match blend {
            Blend::Clamped => (pushback, friction - pushback),
            Blend::Linear => ((friction + pushback) / 2.0, (friction - pushback) / 2.0),
        }
    }

    /// `k` where the dot product of heading and walk is `d`.
    fn blended(&self, d: f64) -> f64 {
        let (base, slope) = self.rate_line();
        (base + slope * if self.rates.blend == Blend::Clamped { d.max(0.0) } else { d }).max(0.0)
    }

    /// `k` at `velocity`.
    pub fn rate(&self, velocity: DVec3) -> f64 {
        self.blended(match velocity.length() {
            ..REST => self.heading_from_rest(),
            speed => velocity.dot(self.walk) / speed,
        })
    }

    /// `d` as the body leaves rest, when it heads the way that it accelerates. If gravity counts,
    /// that way depends on `k` and so on `d` itself, and bisection finds the `d` that agrees.
    fn heading_from_rest(&self) -> f64 {
        let (length, gravity) = (self.walk.length(), self.rates.fall.peak_acceleration());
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
    fn piece(&self, start: DVec3, t: f64) -> (Form, f64) {
        let fall = self.rates.fall.series::<TERMS>(t);
        let velocity = start.with_y(start.y + fall[0]);
        let (gap, rate) = (start - self.target(), self.rate(velocity));
        let constant = |span| (self.at_rate(rate), span);
        if self.has_one_rate() || gap.length() < SETTLED {
            return constant(f64::INFINITY);
        }

        let (speed, acceleration) = (velocity.length(), (gap * rate - DVec3::Y * fall[1]).length());
        if speed < REST {
            return constant(OUT_OF_REST / acceleration);
        }

        // The heading is fixed if nothing pulls the velocity off the line that it is on.
        let (along, across) = (start.dot(self.walk), start.cross(self.walk.normalize()).length());
        let in_line = across < ALIGNED * speed && (along > 0.0 || across < REST);
        let straight = fall[..2] == [0.0; 2] && (in_line || self.speed == 0.0);
        let opposed = along < -SQUARE * speed;
        if opposed && (straight || self.rates.blend == Blend::Clamped) {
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
        let span = reach(&terms, gap).min(SHORT_OF_REST * speed / acceleration);
        let peak_rate = self.rates.friction.max(self.rates.pushback);
        (Form::Series { target: self.target(), terms, peak_rate }, span)
    }

    /// The Taylor coefficients of `s`. Each line matches the terms of order `n` in its equation.
    fn series(&self, start: DVec3, fall: &[f64; TERMS]) -> [f64; TERMS] {
        let (gap, (base, slope)) = (start - self.target(), self.rate_line());
        let mut v = [DVec3::ZERO; TERMS];
        let [mut speed, mut d, mut s] = [[0.0; TERMS]; 3];
        s[0] = 1.0;
        // It is written out for each order, since sums of a known length take no branches.
        macro_rules! for_orders {
            ($($n:tt)+) => {$(
                let n: usize = $n;
                // v = target + s gap
                v[n] = if n == 0 { start } else { gap * s[n] };
                v[n].y += fall[n];
                // speed² = v · v
                let square: f64 = (0..n + 1).map(|i| v[i].dot(v[n - i])).sum();
                let known = product_term(&speed, &speed, n);
                speed[n] =
                    if n == 0 { math::sqrt(square) } else { (square - known) / (2.0 * speed[0]) };
                // d speed = v · walk
                d[n] = (v[n].dot(self.walk) - product_term(&d, &speed, n)) / speed[0];
                // ds/dt = -(base + slope d) s
                s[n + 1] = -(base * s[n] + slope * product_term(&d, &s, n)) / (n + 1) as f64;
            )+};
        }
        const { assert!(TERMS == 13) };
        if cfg!(target_family = "wasm") {
            // Every player downloads it, so there size counts for more.
            (0..TERMS - 1).for_each(|order| {
                for_orders!(order);
            });
        } else {
            for_orders!(0 1 2 3 4 5 6 7 8 9 10 11);
        }
        s
    }

    /// The constant rate that has the law's effect over one nanosecond, for a nanosecond in which
    /// `k` jumps or turns. Rounding a jump to the clock would leave a lasting error in the velocity.
    fn across_nanosecond(&self, start: DVec3) -> Form {
        const NANOSECOND: f64 = 1e-9;
        /// Shorter pieces are stretched to this, in seconds, at the rate that they start with.
        const SHORTEST: f64 = NANOSECOND / 4096.0;
        let (mut velocity, mut t) = (start, 0.0);
        while t < NANOSECOND {
            let (mut form, mut span) = self.piece(velocity, t);
            if span < SHORTEST {
                (form, span) = (self.at_rate(self.rate(self.with_fall(velocity, t))), SHORTEST);
            }
            velocity = Steering { start: velocity, form }.at(span.min(NANOSECOND - t)).1;
            t += span;
        }
        let lost = velocity.distance(start) / start.distance(self.target());
        self.at_rate(-math::ln_1p(-lost) / NANOSECOND)
    }
}

/// The seconds until either of the last two terms of the velocity, `size tⁿ`, is `SERIES_ERROR`.
fn reach(terms: &[f64; TERMS], gap: DVec3) -> f64 {
    let [lower, upper] = [TERMS - 2, TERMS - 1].map(|n| (n, (terms[n] * gap).length()));
    // The two are equal at `t = lower / upper`, and the lower leads until then. This saves a root.
    let when_equal = (0..lower.0).fold(lower.1, |size, _| size * (lower.1 / upper.1));
    let (n, size) = if when_equal > SERIES_ERROR { lower } else { upper };
    math::pow(SERIES_ERROR / size, 1.0 / n as f64)
}

/// The term of order `n` in the product of two series. Terms not yet solved are zero.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn product_term(a: &[f64; TERMS], b: &[f64; TERMS], n: usize) -> f64 {
    (0..n + 1).map(|i| a[i] * b[n - i]).sum()
}
