//! Places real instants in an engine's frames.
//!
//! An engine's deltas add up to real time, but each is smoothed, clamped or measured a little late. So
//! a press is not placed by its age at the frame's end, which would give it that jitter. The real clock
//! leads the sum of the deltas by a *lag*, and one steady lag is taken off every instant.

use std::collections::VecDeque;

/// The steady lag is the least of this many seconds. With any more, some presses would belong to frames
/// that have been played. With that, some belong just past this frame, and wait for the next.
const MEMORY: f64 = 2.0;

/// The longest such wait, in seconds. A lag that grows by more is time that the engine has dropped.
/// Godot's jitter fix moves its clock by up to 8 ms either way.
const LONGEST_WAIT: f64 = 0.025;

/// All in real seconds.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// When the latest frame began, and the sum of the deltas up to its end.
    now: f64,
    played: f64,
    /// Recent lags with their times. Each is less than all that came after it.
    lags: VecDeque<(f64, f64)>,
    /// The instant that the start of the frame stands for.
    start: f64,
}

impl Clock {
    /// `length` is `None` while the game's time stands still, and so says nothing of real time.
    pub fn begin_frame(&mut self, now: f64, length: Option<f64>) {
        let length = length.unwrap_or(now - self.now);
        (self.now, self.played) = (now, self.played + length);
        let lag = now - self.played;
        while self.lags.pop_back_if(|&mut (_, later)| later >= lag).is_some() {}
        while self.lags.pop_front_if(|&mut (then, _)| now - then > MEMORY).is_some() {}
        self.lags.push_back((now, lag));
        self.start = self.played - length + self.lags[0].1.max(lag - LONGEST_WAIT);
    }

    /// How far into the frame an instant is. One from before it is at its start.
    pub fn place(&self, instant: f64) -> f64 {
        (instant.min(self.now) - self.start).max(0.0)
    }
}
