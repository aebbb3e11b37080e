//! Whether a solid is there to be met.

use std::time::Duration;

/// What the game has last said of a solid, and from when that counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presence {
    pub is_off: bool,
    /// Such a solid is off too, and is kept only while it can still be met.
    pub is_removed: bool,
    /// Until this time it is met as if `is_off` were the opposite.
    pub since: Duration,
}

impl Presence {
    #[inline]
    pub fn is_met(&self, time: Duration) -> bool {
        self.is_off == (time < self.since)
    }

    /// The opposite, from a time or else at once. Two switches for one time cancel.
    pub fn switched(self, since: Option<Duration>) -> Self {
        let since = since.filter(|&it| it != self.since).unwrap_or_default();
        Self { is_off: !self.is_off, since, ..self }
    }
}
