use std::time::Duration;

use anyhz::glam::DAffine3;
use anyhz::{Course, Sweep};

/// No sweep of a plan, or of a look ahead from it, is this long after its start.
const FORESIGHT: Duration = Duration::from_millis(500);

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
        // One frame may last a day.
        if self.sweeps.first().is_some_and(|first| first.time + 2 * FORESIGHT < sweep.time) {
            self.pass_to(sweep.time - FORESIGHT);
        }
        self.sweeps.push(*sweep);
    }

    /// Takes note of a solid that a sweep met.
    pub fn meet(&mut self, sweep: &Sweep, key: K, solid: S) {
        match self.met.iter_mut().find(|(_, old, _)| *old == key) {
            Some(old) => *old = (sweep.time, key, solid),
            None => self.met.push((sweep.time, key, solid)),
        }
    }

    /// Forgets what came before the plan that was made at [`planned_at`](anyhz::Mover::planned_at).
    pub fn pass_to(&mut self, planned_at: Duration) {
        if let Some(last) = self.sweeps.iter().rposition(|sweep| sweep.time < planned_at) {
            self.sweeps.drain(..=last);
            self.met.retain(|&(time, ..)| time >= planned_at);
        }
    }

    /// For when the plan is no longer the one that it saw made.
    pub fn clear(&mut self) {
        self.sweeps.clear();
        self.met.clear();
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
