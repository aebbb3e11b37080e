use std::time::Duration;

use anyhz::glam::DAffine3;
use anyhz::{Course, Sweep};

/// No plan lasts longer than this.
const LONGEST_PLAN: Duration = Duration::from_millis(100);

/// The sweeps that a mover's plan rests on, and the solids that they met. The plan holds until one
/// of those is lost or another crosses it, so a solid that is off the path changes no bit.
///
/// `K` tells solids apart, and `S` is a solid as it was when it was met.
#[derive(Clone, Debug)]
pub struct Witness<K, S> {
    sweeps: Vec<Sweep>,
    met: Vec<(Duration, K, S)>,
}

impl<K, S> Default for Witness<K, S> {
    fn default() -> Self {
        Self { sweeps: Vec::new(), met: Vec::new() }
    }
}

impl<K: PartialEq, S> Witness<K, S> {
    /// Those that it has noted and not forgotten.
    pub fn sweeps(&self) -> &[Sweep] {
        &self.sweeps
    }

    /// Takes note of a sweep, whatever it meets.
    pub fn note(&mut self, sweep: &Sweep) {
        self.sweeps.push(*sweep);
    }

    /// Takes note of a solid that a sweep met.
    pub fn meet(&mut self, sweep: &Sweep, key: K, solid: impl FnOnce() -> S) {
        if !self.met.iter().any(|(time, old, _)| (*time, old) == (sweep.time, &key)) {
            self.met.push((sweep.time, key, solid()));
        }
    }

    /// Forgets that a solid was met.
    pub fn forget(&mut self, key: &K) {
        self.met.retain(|(_, old, _)| old != key);
    }

    /// Forgets what no plan can still rest on at `now`.
    pub fn pass_to(&mut self, now: Duration) {
        self.retain(|time| time + LONGEST_PLAN >= now);
    }

    /// Keeps only the sweeps that started at some times, and what they met.
    pub fn retain(&mut self, is_kept: impl Fn(Duration) -> bool) {
        self.sweeps.retain(|sweep| is_kept(sweep.time));
        self.met.retain(|&(time, ..)| is_kept(time));
    }

    /// For when the plan is no longer the one that it saw made.
    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    /// Whether a solid that the plan met has gone, or left its course.
    pub fn has_lost_any(&self, is_on_course: impl Fn(&K, &S) -> bool) -> bool {
        self.met.iter().any(|(_, key, solid)| !is_on_course(key, solid))
    }

    /// Whether a solid that the plan did not meet is now in its way.
    pub fn is_crossed_by(&self, key: &K, is_hit_by: impl FnMut(&Sweep) -> bool) -> bool {
        self.met.iter().all(|(_, old, _)| old != key) && self.sweeps.iter().any(is_hit_by)
    }
}

/// Whether a later reading of a solid's pose and course is the earlier one, carried on.
pub fn keeps_course(earlier: (DAffine3, &Course), later: (DAffine3, &Course)) -> bool {
    let leads_on = || earlier.1.leads_to(earlier.0, later.1, later.0);
    match earlier.1.is_still() && later.1.is_still() {
        // No rounding comes between two readings of a still solid.
        true => earlier.0 == later.0 && (earlier.1 == later.1 || leads_on()),
        false => leads_on(),
    }
}
