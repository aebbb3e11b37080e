//! What has been heard and not yet matched with an event of the engine's.

use std::time::{Duration, Instant};

use crate::{Key, MouseButton};

/// The parts of a movement are all of it if they add up to within this many pixels.
const ROUNDING: f64 = 0.01;

/// An engine's dead zone and scaling change an axis by less than this.
const SAME_VALUE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Key(Key, bool),
    MouseButton(MouseButton, bool),
    /// In the device's own counts, or zero where those are not known.
    Motion([f64; 2]),
    PadButton(bool),
    /// From 0 to 1 over the axis's range.
    PadAxis(f64),
}

impl Signal {
    /// A directional pad is a pair of axes with three values, where an engine has four buttons.
    pub fn of_axis(value: i32, min: i32, max: i32) -> Self {
        let [value, min, max] = [value, min, max].map(f64::from);
        match max - min {
            ..=2.0 => Self::PadButton(value != 0.0),
            range => Self::PadAxis((value - min) / range),
        }
    }
}

struct Entry {
    signal: Signal,
    time: Duration,
    /// An event that is heard in one frame may have just missed the engine, and so come in the next.
    is_of_last_frame: bool,
}

pub struct Ledger {
    epoch: Option<Instant>,
    entries: Vec<Entry>,
}

impl Default for Ledger {
    fn default() -> Self {
        // The standard library has no clock in a browser.
        Self { epoch: (!cfg!(target_family = "wasm")).then(Instant::now), entries: Vec::new() }
    }
}

impl Ledger {
    pub fn now(&self) -> Duration {
        self.epoch.map_or(Duration::ZERO, |epoch| epoch.elapsed())
    }

    /// Notes what happened at an instant.
    pub fn note(&mut self, signal: Signal, at: Instant) {
        let time = self.epoch.and_then(|epoch| at.checked_duration_since(epoch));
        self.entries.extend(time.map(|time| Entry { signal, time, is_of_last_frame: false }));
    }

    /// Takes back the latest entry of this signal.
    pub fn retract(&mut self, signal: Signal) {
        if let Some(place) = self.entries.iter().rposition(|entry| entry.signal == signal) {
            self.entries.remove(place);
        }
    }

    pub fn turn_page(&mut self) {
        self.entries.retain_mut(|entry| !std::mem::replace(&mut entry.is_of_last_frame, true));
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn claim(&mut self, signal: Signal) -> Option<Duration> {
        let place = self.entries.iter().position(|entry| entry.signal == signal)?;
        Some(self.entries.remove(place).time)
    }

    pub fn claim_axis(&mut self, value: f64) -> Option<Duration> {
        // The axis may be a trigger, or a stick that points either way.
        let gap = |share: f64| {
            let [trigger, stick] = [share, 2.0 * share - 1.0].map(|it| it.abs() - value.abs());
            trigger.abs().min(stick.abs())
        };
        let gaps =
            self.entries.iter().enumerate().filter_map(|(place, entry)| match entry.signal {
                Signal::PadAxis(share) => Some((place, gap(share))),
                _ => None,
            });
        let nearest = gaps.filter(|&(_, gap)| gap < SAME_VALUE).min_by(|a, b| a.1.total_cmp(&b.1));
        Some(self.entries.remove(nearest?.0).time)
    }

    /// If the first few movements add up to `whole`, they are its parts. Otherwise the engine has scaled
    /// it, and it is shared among them all by their lengths.
    pub fn claim_motion(&mut self, whole: [f64; 2]) -> Vec<(Duration, [f64; 2])> {
        let moves = self.entries.iter().filter_map(|entry| match entry.signal {
            Signal::Motion(by) => Some((entry.time, by)),
            _ => None,
        });
        let (mut parts, mut left): (Vec<_>, _) = (moves.collect(), whole);
        let last = parts.iter().position(|&(_, [x, y])| {
            left = [left[0] - x, left[1] - y];
            left[0].hypot(left[1]) < ROUNDING
        });
        if let Some(last) = last {
            parts.truncate(last + 1);
            parts[last].1 = [0, 1].map(|axis| parts[last].1[axis] + left[axis]);
        } else {
            let weight = |[x, y]: [f64; 2]| x.hypot(y).max(ROUNDING);
            let sum: f64 = parts.iter().map(|&(_, by)| weight(by)).sum();
            parts.iter_mut().for_each(|(_, by)| *by = whole.map(|it| it * weight(*by) / sum));
        }
        let mut seen = 0;
        self.entries.retain(|entry| {
            let is_motion = matches!(entry.signal, Signal::Motion(_));
            seen += usize::from(is_motion);
            !is_motion || seen > parts.len()
        });
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One whose nth signal came at n milliseconds, from 1.
    fn ledger(signals: &[Signal]) -> Ledger {
        let mut ledger = Ledger::default();
        for (&signal, nth) in signals.iter().zip(1..) {
            ledger.note(signal, ledger.epoch.unwrap() + ms(nth));
        }
        ledger
    }

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn two_taps_in_a_frame_get_their_own_times_once() {
        let [down, up] = [true, false].map(|is_pressed| Signal::Key(Key(57), is_pressed));
        let mut ledger = ledger(&[down, up, Signal::Key(Key(17), true), down, up]);
        let times = [down, up, down, up, down].map(|signal| ledger.claim(signal));
        assert_eq!(times, [Some(ms(1)), Some(ms(2)), Some(ms(4)), Some(ms(5)), None]);
    }

    #[test]
    fn an_entry_lasts_into_the_next_frame_and_no_further() {
        let press = Signal::PadButton(true);
        let mut ledger = ledger(&[press, press]);
        ledger.turn_page();
        assert_eq!(ledger.claim(press), Some(ms(1)));
        ledger.turn_page();
        assert_eq!(ledger.claim(press), None);
    }

    #[test]
    fn a_movement_gets_its_own_parts_and_leaves_later_ones() {
        let mut ledger = ledger(&[[3.0, 0.0], [-1.0, 2.0], [5.0, 5.0]].map(Signal::Motion));
        assert_eq!(ledger.claim_motion([2.0, 2.0]), [(ms(1), [3.0, 0.0]), (ms(2), [-1.0, 2.0])]);
        assert_eq!(ledger.claim_motion([5.0, 5.0]), [(ms(3), [5.0, 5.0])]);
        assert_eq!(ledger.claim_motion([1.0, 0.0]), []);
    }

    #[test]
    fn a_scaled_movement_is_shared_by_length_or_evenly() {
        let mut known = ledger(&[[1.0, 0.0], [3.0, 0.0]].map(Signal::Motion));
        assert_eq!(known.claim_motion([8.0, 0.0]), [(ms(1), [2.0, 0.0]), (ms(2), [6.0, 0.0])]);
        let mut unknown = ledger(&[Signal::Motion([0.0; 2]); 2]);
        assert_eq!(unknown.claim_motion([8.0, 2.0]), [(ms(1), [4.0, 1.0]), (ms(2), [4.0, 1.0])]);
    }

    #[test]
    fn an_axis_is_matched_as_a_stick_or_a_trigger_and_a_hat_as_a_button() {
        let heard = [(-32768, -32768, 32767), (-1, -1, 1), (51, 0, 255), (0, -1, 1)];
        let mut ledger = ledger(&heard.map(|(value, min, max)| Signal::of_axis(value, min, max)));
        assert_eq!(ledger.claim_axis(0.8), None);
        assert_eq!([0.2, -1.0].map(|it| ledger.claim_axis(it)), [Some(ms(3)), Some(ms(1))]);
        let hat = [true, false].map(|is_pressed| ledger.claim(Signal::PadButton(is_pressed)));
        assert_eq!(hat, [Some(ms(2)), Some(ms(4))]);
    }
}
