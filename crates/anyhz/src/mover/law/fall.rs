//! The vertical law, in closed form.

use glam::DVec3;

use crate::math::Fade;
use crate::mover::tolerance::NEGLIGIBLE;

/// What pulls on a body in the air. Accelerations are in m/s², downward, and speeds in m/s.
pub struct Weight {
    /// Below zero it is an updraught, which is the same at any speed.
    pub rising: f64,
    pub falling: f64,
    /// Within this speed of the apex, gravity is multiplied by `hang_scale`.
    pub hang_speed: f64,
    pub hang_scale: f64,
    /// The speed at which an updraught lets go.
    pub fastest_rise: f64,
}

/// Vertical motion for as long as one rule applies. Speeds are in m/s, upward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fall {
    /// `dv/dt = -gravity`, until the speed `until`, and never past `terminal`.
    Free { speed: f64, gravity: f64, until: f64, terminal: f64 },
    /// `dv/dt = -rate (v - terminal)`, from at or below `terminal`.
    Braked { speed: f64, rate: f64, terminal: f64 },
}

impl Fall {
    pub const STILL: Self = Self::Free { speed: 0.0, gravity: 0.0, until: 0.0, terminal: 0.0 };

    /// From an upward `speed`. A fall that is faster than `limit` slows to it at the `brake` rate.
    pub fn new(speed: f64, pull: &Weight, limit: f64, brake: f64) -> Self {
        let (terminal, hang) = (-limit, pull.hang_speed);
        let (gravity, until) = if pull.rising < 0.0 {
            let gravity = if speed < pull.fastest_rise { pull.rising } else { 0.0 };
            return Self::Free { speed, gravity, until: pull.fastest_rise, terminal: speed };
        } else if speed <= terminal + NEGLIGIBLE {
            // Over moving ground it has been added to that ground's speed, and may be out by a rounding.
            return Self::Braked { speed, rate: brake, terminal };
        } else if speed > hang {
            (pull.rising, hang)
        } else if speed > 0.0 {
            (pull.rising * pull.hang_scale, 0.0)
        } else if speed > -hang {
            (pull.falling * pull.hang_scale, terminal.max(-hang))
        } else {
            (pull.falling, terminal)
        };
        Self::Free { speed, gravity, until, terminal }
    }

    /// The same fall, slowed if need be to reach terminal velocity no sooner than `t`.
    pub fn stretched_over(self, t: f64) -> Self {
        match self {
            Self::Free { speed, gravity, until, terminal } => {
                Self::Free { speed, gravity: gravity.min((speed - terminal) / t), until, terminal }
            }
            Self::Braked { .. } => self,
        }
    }

    /// Seconds until another rule applies.
    pub fn span(self) -> f64 {
        match self {
            Self::Free { gravity: 0.0, .. } | Self::Braked { .. } => f64::INFINITY,
            Self::Free { speed, gravity, until, .. } => (speed - until) / gravity,
        }
    }

    /// The height gained and the speed, `t` seconds in.
    pub fn at(self, t: f64) -> (f64, f64) {
        match self {
            // A span is rounded up to a nanosecond, which must not carry the speed past its limit.
            Self::Free { speed, gravity, terminal, .. } => {
                ((speed - gravity * t / 2.0) * t, (speed - gravity * t).max(terminal))
            }
            Self::Braked { speed, rate, terminal } => {
                let (fade, from, to) = (Fade::new(rate, t), DVec3::Y * speed, DVec3::Y * terminal);
                (fade.distance(from, to).y, fade.value(from, to).y)
            }
        }
    }

    /// The Taylor coefficients of the speed about `t`.
    pub fn series<const N: usize>(self, t: f64) -> [f64; N] {
        let mut series = [0.0; N];
        series[0] = self.at(t).1;
        match self {
            Self::Free { gravity, .. } => series[1] = -gravity,
            Self::Braked { rate, terminal, .. } => {
                series[1] = -rate * (series[0] - terminal);
                for n in 2..N {
                    series[n] = -rate * series[n - 1] / n as f64;
                }
            }
        }
        series
    }

    /// The most that the speed changes per second.
    pub fn peak_acceleration(self) -> f64 {
        self.series::<2>(0.0)[1].abs()
    }
}
