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

/// The time that frames have reached, in whole nanoseconds. It starts at zero.
///
/// What float frame times leave over is carried, so it keeps step with a [`Mover`](crate::Mover)
/// that is given the same frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        Self { now: self.now + whole as Nanos, carry: exact - whole }.checked()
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
