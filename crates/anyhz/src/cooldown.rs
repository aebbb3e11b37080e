use core::time::Duration;

use crate::clock::{self, Clock, Nanos};
use crate::error::{Error, within};
use crate::limits::MAX_WAIT;

/// The wait between uses of a weapon or an ability. It starts ready.
///
/// A timer that is reset on use drops the rest of the frame, and so fires slower at low frame
/// rates. This one carries the remainder while it is held, and stores nothing up while it is idle.
///
/// ```
/// let mut gun = anyhz::Cooldown::new(0.1)?;
/// let (held, mut shots) = (true, 0);
/// for _ in 0..31 {
///     shots += gun.step(held, 1.0 / 31.0)?;
/// }
/// assert_eq!(shots, 10);
/// # Ok::<(), anyhz::Error>(())
/// ```
#[doc(alias = "timer", alias = "fire_rate")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cooldown {
    pub(crate) period: Nanos,
    /// The time since the last use, if there was one.
    pub(crate) since_use: Option<Nanos>,
    /// As in [`Clock`].
    pub(crate) carry: f64,
}

impl Cooldown {
    /// A cooldown of `seconds` between uses.
    pub fn new(seconds: f64) -> Result<Self, Error> {
        let mut cooldown = Self::default();
        cooldown.set_period(seconds)?;
        Ok(cooldown)
    }

    /// Changes the time between uses, counting from the last one.
    pub fn set_period(&mut self, seconds: f64) -> Result<(), Error> {
        self.period = clock::nearest(within("period", seconds, 0.0, MAX_WAIT)?);
        Ok(())
    }

    /// Passes a frame of `dt` seconds, and returns how many uses fall in it. While `held`, it is
    /// used each time that it is ready. A use at the very end of a frame belongs to the next.
    pub fn step(&mut self, held: bool, dt: impl Into<f64>) -> Result<u64, Error> {
        let Clock { now: span, carry } =
            Clock { now: 0, carry: self.carry }.checked()?.after(dt.into())?;
        let first = self.wait();
        let uses = match self.period {
            _ if !held || first >= span => 0,
            0 => return Err(Error::Zero { name: "the period of a held cooldown" }),
            period => (span - first).div_ceil(period),
        };
        self.carry = carry;
        match uses {
            0 => self.pass(Duration::from_nanos(span)),
            _ => self.since_use = Some(span - first - (uses - 1) * self.period),
        }
        Ok(uses)
    }

    /// Passes an exact time with no use.
    pub fn pass(&mut self, time: Duration) {
        let nanos = Nanos::try_from(time.as_nanos()).unwrap_or(Nanos::MAX);
        self.since_use = self.since_use.map(|since| since.saturating_add(nanos));
    }

    /// Uses it now, if it is ready.
    pub fn try_use(&mut self) -> bool {
        let ready = self.is_ready();
        if ready {
            self.since_use = Some(0);
        }
        ready
    }

    /// Whether it can be used now.
    pub fn is_ready(&self) -> bool {
        self.wait() == 0
    }

    /// The time until it is ready.
    pub fn remaining(&self) -> Duration {
        Duration::from_nanos(self.wait())
    }

    /// How full its bar is: 0 just after a use, and 1 when ready.
    pub fn progress(&self) -> f64 {
        if self.is_ready() { 1.0 } else { 1.0 - self.wait() as f64 / self.period as f64 }
    }

    fn wait(&self) -> Nanos {
        self.since_use.map_or(0, |since| self.period.saturating_sub(since))
    }
}
