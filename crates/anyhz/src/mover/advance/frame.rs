//! One advance of a timeline, an event at a time.

use core::time::Duration;

use super::timeline::Timeline;
use crate::clock::{Clock, Nanos};
use crate::error::Error;
use crate::mover::event::{Event, Outbox};
use crate::mover::input::Input;
use crate::world::World;

#[derive(Debug)]
pub struct Frame<'a> {
    /// Valid, in order, and all within the frame.
    pub inputs: &'a [(Duration, Input)],
    pub until: Nanos,
}

impl<'a> Frame<'a> {
    pub fn lasting(timeline: &mut Timeline, dt: f64) -> Result<Self, Error> {
        let Clock { now: until, carry } = timeline.clock.after(dt)?;
        timeline.clock.carry = carry;
        Ok(Self { inputs: &[], until })
    }

    pub fn replaying(
        timeline: &Timeline,
        inputs: &'a [(Duration, Input)],
        until: Duration,
    ) -> Result<Self, Error> {
        let mut reached = timeline.clock;
        for (time, input) in inputs {
            input.validate()?;
            reached = reached.at(*time)?;
        }
        reached.at(until)?;
        Ok(Self { inputs, until: timeline.clock.at(until)?.now })
    }

    /// Moves on to the next event, or else to `pause` or the end. Within one nanosecond the order is
    /// contacts, timers, inputs, and then settling when time next passes.
    pub fn next(
        &mut self,
        timeline: &mut Timeline,
        world: &dyn World,
        outbox: &mut Outbox,
        pause: Nanos,
    ) -> Result<Option<Event>, Error> {
        loop {
            if let Some(event) = outbox.pop().or_else(|| timeline.pop_event()) {
                return Ok(Some(event));
            }
            let due = self.inputs.first().map_or(self.until, |(time, _)| time.as_nanos() as Nanos);
            if timeline.clock.now < due.min(pause) {
                timeline.state.check(world)?;
                timeline.step_toward(due.min(pause), world, outbox);
            } else if timeline.clock.now >= due
                && let Some((_, input)) = self.inputs.split_off_first()
            {
                timeline.apply(input, Some(world))?;
            } else {
                return Ok(None);
            }
        }
    }
}
