//! An advance that stops at each event, so that the game can act there.

use core::time::Duration;

use super::Mover;
use super::advance::Frame;
use super::event::{Event, Outbox};
use super::input::Input;
use crate::clock::Nanos;
use crate::error::Error;
use crate::limits::{MAX_REACTIONS, REACTION_WINDOW};
use crate::world::World;

/// One frame of a mover, taken an event at a time.
///
/// After each event the mover stands at its instant. Change it in any way but its time, and carry
/// on. The result is the same at any frame rate, and doing nothing changes no bit.
///
/// ```
/// use anyhz::{EventKind, Floor, Mover, Tuning};
///
/// let world = Floor::default();
/// let mut player = Mover::new(Tuning::default(), [0.0, 1.0, 0.0], &world)?;
/// let mut advance = player.begin(5.0)?;
/// while let Some(event) = advance.next(&mut player, &world)? {
///     if let EventKind::Landed { .. } = event.kind {
///         player.add_impulse([0.0, 7.0, 0.0])?;
///     }
/// }
/// assert!(!player.is_grounded());
/// # Ok::<(), anyhz::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the mover moves only as events are taken"]
pub struct Advance<'a> {
    frame: Frame<'a>,
    outbox: Outbox,
    /// Where it left the mover's clock, until it is found elsewhere.
    reached: Option<Nanos>,
    /// When the current burst of events began, and how many it has had.
    burst: (Nanos, u32),
}

impl Mover {
    /// Begins a frame of `dt` seconds, in which the game can act at each event.
    #[inline]
    pub fn begin(&mut self, dt: impl Into<f64>) -> Result<Advance<'static>, Error> {
        Ok(Advance::new(Frame::lasting(&mut self.timeline, dt.into())?, self))
    }

    /// Begins a [`replay`](Self::replay), in which the game can act at each event.
    #[inline]
    pub fn begin_replay<'a>(
        &mut self,
        inputs: &'a [(Duration, Input)],
        until: Duration,
    ) -> Result<Advance<'a>, Error> {
        Ok(Advance::new(Frame::replaying(&self.timeline, inputs, until)?, self))
    }
}

impl<'a> Advance<'a> {
    #[inline]
    fn new(frame: Frame<'a>, mover: &Mover) -> Self {
        let now = mover.timeline.clock.now;
        Self { frame, outbox: Outbox::default(), reached: Some(now), burst: (now, 0) }
    }

    /// The time that the frame ends at, on the mover's clock.
    pub fn end(&self) -> Duration {
        Duration::from_nanos(self.frame.until)
    }

    /// Moves the mover on to the next event. `None` means that it has reached the end.
    ///
    /// It is safe to carry on after an error. [`Error::Overrun`] takes the place of an event, which
    /// breaks the loop that caused it. After [`Error::AdvancedWithin`] or
    /// [`Error::UnsupportedShape`], the frame is over.
    pub fn next(&mut self, mover: &mut Mover, world: &dyn World) -> Result<Option<Event>, Error> {
        self.next_by(self.end(), mover, world)
    }

    /// As [`next`](Self::next), but it goes no further than `time`. This is how a change in the
    /// world, such as an engine's tick, is made at its own time within a frame.
    pub fn next_by(
        &mut self,
        time: Duration,
        mover: &mut Mover,
        world: &dyn World,
    ) -> Result<Option<Event>, Error> {
        let pause = time.min(self.end()).as_nanos() as Nanos;
        let (timeline, inputs) = (&mut mover.timeline, self.frame.inputs.len());
        let Some(reached) = self.reached.take() else { return Ok(None) };
        if timeline.clock.now != reached {
            return Err(Error::AdvancedWithin);
        }
        let next = self.frame.next(timeline, world, &mut self.outbox, pause);
        timeline.state.check(world)?;
        let now = *self.reached.insert(timeline.clock.now);
        let Some(event) = next? else { return timeline.zones.check_room().map(|()| None) };

        // A log is finite, so its own inputs are no loop.
        if now - self.burst.0 >= REACTION_WINDOW || self.frame.inputs.len() < inputs {
            self.burst = (now, 0);
        }
        self.burst.1 += 1;
        if self.burst.1 > MAX_REACTIONS { Err(Error::Overrun) } else { Ok(Some(event)) }
    }

    /// Calls `react` at every event. The frame is played to its end even after an error, and the
    /// first one is returned.
    pub fn finish(
        mut self,
        mover: &mut Mover,
        world: &dyn World,
        mut react: impl FnMut(Event, &mut Mover) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        while let Some(next) = self.next(mover, world).transpose() {
            outcome = outcome.and(next.and_then(|event| react(event, mover)));
        }
        outcome
    }
}
