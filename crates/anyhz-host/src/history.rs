use std::collections::VecDeque;

/// Times that are closer than this, in seconds, are one instant that was rounded in two ways.
const SAME_TIME: f64 = 1e-6;

/// The most changes that are kept, however close together.
const MAX_CHANGES: usize = 512;

/// A time on a body's clock. One instant can both end a frame and begin the next, and a state may be
/// saved in between, so it has three moments.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Moment {
    order: f64,
    time: f64,
}

impl Moment {
    /// How far back a [`History`] reaches, in seconds.
    pub const KEPT: f64 = 2.5;

    /// Within the frame that comes up to `time`, in seconds.
    pub fn ending(time: f64) -> Self {
        Self { order: time - SAME_TIME, time }
    }

    /// Between frames.
    pub fn at(time: f64) -> Self {
        Self { order: time, time }
    }

    /// Within the frame that goes on from `time`.
    pub fn beginning(time: f64) -> Self {
        Self { order: time + SAME_TIME, time }
    }

    /// In seconds.
    pub fn time(self) -> f64 {
        self.time
    }
}

/// What a body has lately been told of something, such as a platform's course, so that a replay
/// after a rollback can be told the same at the same times.
#[derive(Clone, Debug)]
pub struct History<T> {
    changes: VecDeque<(Moment, T)>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { changes: VecDeque::new() }
    }
}

impl<T> History<T> {
    /// Takes note of a value that holds from a moment on, in place of any from then or later.
    pub fn record(&mut self, from: Moment, value: T) {
        self.changes.truncate(self.changes.partition_point(|(old, _)| *old < from));
        self.changes.push_back((from, value));
        let too_old = self.count_by(Moment::at(from.time - Moment::KEPT)).saturating_sub(1);
        self.changes.drain(..too_old.max(self.changes.len().saturating_sub(MAX_CHANGES)));
    }

    /// The value at a moment. Before all that it has, that is the earliest.
    pub fn at(&self, moment: Moment) -> Option<&T> {
        self.changes.get(self.count_by(moment).saturating_sub(1)).map(|(_, value)| value)
    }

    /// The value that was recorded last.
    pub fn latest(&self) -> Option<&T> {
        self.changes.back().map(|(_, value)| value)
    }

    /// When the value first changes after a moment.
    pub fn next_after(&self, moment: Moment) -> Option<Moment> {
        self.changes.get(self.count_by(moment).max(1)).map(|&(from, _)| from)
    }

    fn count_by(&self, moment: Moment) -> usize {
        self.changes.partition_point(|(from, _)| *from <= moment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_between_two_frames_has_seen_only_the_first() {
        let mut history = History::default();
        history.record(Moment::beginning(0.0), 'a');
        history.record(Moment::ending(1.0), 'b');
        history.record(Moment::beginning(1.0), 'c');
        for saved in [1.0 - 1e-9, 1.0 + 1e-9].map(Moment::at) {
            assert_eq!(history.at(saved), Some(&'b'));
            assert_eq!(history.next_after(saved), Some(Moment::beginning(1.0)));
        }
        assert_eq!(history.at(Moment::at(-5.0)), Some(&'a'));
    }

    #[test]
    fn it_is_bounded_in_time_and_in_size() {
        for (step, kept) in [(0.5, 6), (1e-3, MAX_CHANGES)] {
            let mut history = History::default();
            (0..9000).for_each(|nth| history.record(Moment::at(f64::from(nth) * step), nth));
            assert_eq!((history.changes.len(), history.latest()), (kept, Some(&8999)));
        }
    }
}
