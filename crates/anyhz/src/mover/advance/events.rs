//! One advance of the mover, as an iterator over its events.

use core::fmt;
use core::time::Duration;

use super::frame::Frame;
use super::timeline::Timeline;
use crate::clock::Nanos;
use crate::mover::event::{Event, Outbox};
use crate::world::World;

/// The events of one advance, in order of time.
///
/// The mover does its work as this is read, so a frame of any length needs no memory. Dropping it
/// finishes the advance: `mover.advance(dt, &world)?;` is a whole frame.
///
/// To change the mover at an event, or to hear those that are
/// [for moves](crate::EventKind::is_for_moves), use [`Mover::begin`](crate::Mover::begin).
pub struct Events<'a> {
    timeline: &'a mut Timeline,
    world: &'a dyn World,
    frame: Frame<'a>,
    outbox: Outbox,
}

impl<'a> Events<'a> {
    /// The frame's inputs must fit the mover, as an iterator has no way to refuse one.
    #[inline]
    pub(crate) fn new(timeline: &'a mut Timeline, world: &'a dyn World, frame: Frame<'a>) -> Self {
        Self { timeline, world, frame, outbox: Outbox::default() }
    }

    /// Ends the advance where it has got to.
    pub(crate) fn stop(mut self) {
        (self.frame.until, self.frame.inputs) = (self.timeline.clock.now, &[]);
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let next =
            || self.frame.next(self.timeline, self.world, &mut self.outbox, Nanos::MAX).ok()?;
        core::iter::from_fn(next).find(|event| !event.kind.is_for_moves())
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
            .field("until", &Duration::from_nanos(self.frame.until))
            .finish_non_exhaustive()
    }
}
