//! The curves that a steering law can give.

use glam::DVec3;

use crate::math::Fade;

/// Terms in a series. More would lengthen its span, but chords already cut spans about as short.
pub const TERMS: usize = 13;

/// Motion from one starting velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    pub start: DVec3,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `dv/dt = push - rate (v - target)`.
    Linear { target: DVec3, rate: f64, push: DVec3 },
    /// The velocity goes straight toward `target`. The terms are those of the share of the way
    /// that is left.
    Series { target: DVec3, terms: [f64; TERMS], peak_rate: f64 },
    /// The acceleration is a cubic in the share of `span`, in seconds, that has passed.
    Cubic { terms: [DVec3; 4], span: f64 },
}

impl Steering {
    pub const STILL: Self = Self::steady(DVec3::ZERO, DVec3::ZERO);

    /// At a constant acceleration.
    pub const fn steady(start: DVec3, push: DVec3) -> Self {
        Self { start, form: Form::Linear { target: start, rate: 0.0, push } }
    }

    /// The displacement and velocity, `t` seconds in.
    #[inline]
    pub fn at(&self, t: f64) -> (DVec3, DVec3) {
        let start = self.start;
        match &self.form {
            &Form::Linear { target, rate, push } => {
                let fade = Fade::new(rate, t);
                let (moved, velocity) = (fade.distance(start, target), fade.value(start, target));
                match push {
                    DVec3::ZERO => (moved, velocity),
                    _ => (moved + push * fade.pushed(), velocity + push * fade.coasted()),
                }
            }
            Form::Series { target, terms, .. } => {
                // The share less 1, and its mean since the start, by Horner's rule.
                let (change, mean) = (1..TERMS).rev().fold((0.0, 0.0), |(change, mean), n| {
                    ((change + terms[n]) * t, (mean + terms[n] / (n + 1) as f64) * t)
                });
                let gap = start - *target;
                ((start + gap * mean) * t, start + gap * change)
            }
            &Form::Cubic { terms: [a, b, c, d], span } => {
                let s = t / span;
                let once = a + (b / 2.0 + (c / 3.0 + d * (s / 4.0)) * s) * s;
                let twice = a / 2.0 + (b / 6.0 + (c / 12.0 + d * (s / 20.0)) * s) * s;
                ((start + twice * t) * t, start + once * t)
            }
        }
    }

    /// The most that the velocity changes per second.
    pub fn peak_acceleration(&self) -> f64 {
        match &self.form {
            &Form::Linear { target, rate, push: DVec3::ZERO }
            | &Form::Series { target, peak_rate: rate, .. } => rate * self.start.distance(target),
            &Form::Linear { target, rate, push } => (push - (self.start - target) * rate).length(),
            Form::Cubic { terms, .. } => terms.iter().map(|term| term.length()).sum(),
        }
    }
}
