//! Time as a whole number of nanoseconds, so that sums of frames are exact.

use core::time::Duration;

use crate::error::{Error, within};
use crate::math;

pub(crate) type Nanos = u64;

pub(crate) const MILLISECOND: Nanos = 1_000_000;

/// The longest frame: a day. Work grows with the time simulated, so a wild `dt` would be a hang.
pub(crate) const MAX_FRAME_SECONDS: f64 = 86_400.0;

/// The clock stops after three centuries, well before `Nanos` overflows.
const MAX_SECONDS: f64 = 1e10;

pub(crate) fn seconds(nanos: Nanos) -> f64 {
    nanos as f64 / 1e9
}

/// The nearest whole nanosecond. Like the two below, it saturates.
pub(crate) fn nearest(seconds: f64) -> Nanos {
    math::round(seconds * 1e9) as Nanos
}

pub(crate) fn rounded_down(seconds: f64) -> Nanos {
    (seconds * 1e9) as Nanos
}

pub(crate) fn rounded_up(seconds: f64) -> Nanos {
    math::ceil(seconds * 1e9) as Nanos
}

/// The last nanosecond before something has `happened`, if it has by the end of `span`.
pub(crate) fn last_before(span: Nanos, happened: impl Fn(Nanos) -> bool) -> Option<Nanos> {
    happened(span).then(|| {
        let (mut before, mut after) = (0, span);
        while after - before > 1 {
            let middle = before.midpoint(after);
            if happened(middle) { after = middle } else { before = middle }
        }
        before
    })
}

/// The same for a smooth `excess`, which has happened once it is above zero. This is Dekker's method:
/// it follows the secant of its last two looks, and halves the range where that leads out of it.
pub(crate) fn last_below(span: Nanos, excess: impl Fn(Nanos) -> f64) -> Option<Nanos> {
    /// A simple zero takes about six looks. After this many it only halves.
    const MAX_SECANTS: u32 = 12;
    let mut newer = Some((span as f64, excess(span))).filter(|&(_, excess)| excess > 0.0)?;
    let (mut older, mut before, mut after, mut looks) = ((0.0, excess(0)), 0, span, 0);
    while after - before > 1 {
        let zero = newer.0 - newer.1 * (newer.0 - older.0) / (newer.1 - older.1);
        let is_within = zero >= before.max(1) as f64 && zero <= after as f64 && looks < MAX_SECANTS;
        let time = if is_within {
            (zero as Nanos).clamp(before + 1, after - 1)
        } else {
            before.midpoint(after)
        };
        (older, newer, looks) = (newer, (time as f64, excess(time)), looks + 1);
        if newer.1 > 0.0 { after = time } else { before = time }
    }
    Some(before)
}

/// The time that frames have reached, in whole nanoseconds. It starts at zero.
///
/// What float frame times leave over is carried, so it keeps step with a [`Mover`](crate::Mover)
/// that is given the same frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clock {
    pub(crate) now: Nanos,
    /// The part of a nanosecond that float frame times have left over, from -0.5 to 0.5.
    pub(crate) carry: f64,
}

impl Clock {
    /// The time that it shows.
    pub fn time(self) -> Duration {
        Duration::from_nanos(self.now)
    }

    /// This clock after a frame of `dt` seconds, from zero to a day.
    pub fn after(self, dt: f64) -> Result<Self, Error> {
        if within("dt", dt, 0.0, MAX_FRAME_SECONDS)? == 0.0 {
            return Ok(self);
        }
        let exact = dt * 1e9 + self.carry;
        let whole = math::round(exact).max(0.0);
        Self { now: self.now.saturating_add(whole as Nanos), carry: exact - whole }.checked()
    }

    /// This clock, moved on to `time`.
    pub(crate) fn at(self, time: Duration) -> Result<Self, Error> {
        let earliest = self.time();
        let dt = time.checked_sub(earliest).ok_or(Error::TimeReversed { time, earliest })?;
        within("dt", dt.as_secs_f64(), 0.0, MAX_FRAME_SECONDS)?;
        Self { now: self.now + dt.as_nanos() as Nanos, ..self }.checked()
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        within("time", seconds(self.now), 0.0, MAX_SECONDS)?;
        within("carry", self.carry, -0.5, 0.5)?;
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secants_end_where_halving_does() {
        let curves: [fn(f64) -> f64; 4] =
            [|t| t, |t| t * t * t, |t| t * (t - 0.01), |t| (1e3 * t).min(1.0) + t];
        for (curve, level) in curves.into_iter().flat_map(|it| [1e-9, 1e-4, 5.0].map(|y| (it, y))) {
            let (excess, span) = (|time| curve(seconds(time)) - level, 100 * MILLISECOND);
            assert_eq!(last_below(span, excess), last_before(span, |time| excess(time) > 0.0));
        }
    }
}
