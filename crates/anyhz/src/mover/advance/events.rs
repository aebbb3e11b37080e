//! One advance of the mover, as an iterator over its events.

use core::fmt;
use core::time::Duration;

use super::timeline::Timeline;
use crate::clock::{Clock, Nanos};
use crate::mover::event::{Event, Outbox};
use crate::mover::input::Input;
use crate::world::World;

/// The events of one advance, in order of time.
///
/// The mover does its work as this is read, so a frame of any length needs no memory. Dropping it
/// finishes the advance: `mover.advance(dt, &world)?;` is a whole frame.
pub struct Events<'a> {
    mover: &'a mut Timeline,
    world: &'a dyn World,
    /// Valid, in order, and all within the advance.
    inputs: &'a [(Duration, Input)],
    until: Nanos,
    outbox: Outbox,
}

impl<'a> Events<'a> {
    pub(crate) fn new(
        mover: &'a mut Timeline,
        world: &'a dyn World,
        inputs: &'a [(Duration, Input)],
        end: Clock,
    ) -> Self {
        mover.clock.carry = end.carry;
        Self { mover, world, inputs, until: end.now, outbox: Outbox::default() }
    }

    /// Ends the advance where it has got to.
    pub(crate) fn stop(mut self) {
        (self.until, self.inputs) = (self.mover.clock.now, &[]);
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            if let Some(event) = self.outbox.pop().or_else(|| self.mover.pop_action()) {
                return Some(event);
            }
            let goal = self.inputs.first().map_or(self.until, |(time, _)| time.as_nanos() as Nanos);
            if self.mover.clock.now < goal {
                self.mover.step_toward(goal, self.world, &mut self.outbox);
            } else {
                let &(_, input) = self.inputs.split_off_first()?;
                self.mover.apply(&input);
            }
        }
    }
}

impl core::iter::FusedIterator for Events<'_> {}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        self.for_each(drop);
    }
}

impl fmt::Debug for Events<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events")
            .field("until", &Duration::from_nanos(self.until))
            .finish_non_exhaustive()
    }
}
