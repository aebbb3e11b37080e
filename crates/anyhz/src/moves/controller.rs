use core::time::Duration;

use super::Move;
use crate::error::Error;
use crate::mover::{Advance, Event, EventKind, Input, Mover};
use crate::world::World;

/// A mover with its [moves](Move). A copy is a snapshot of both, so prediction and rollback need
/// nothing more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Controller<M> {
    /// Give it input and read it, but advance it through the controller.
    pub mover: Mover,
    /// Their settings and memory.
    pub moves: M,
}

impl<M: Move> Controller<M> {
    /// Puts the two together.
    pub fn new(mover: Mover, moves: M) -> Self {
        Self { mover, moves }
    }

    /// As [`Mover::advance`]. The moves hear each event, and then `report` does.
    pub fn advance(
        &mut self,
        dt: impl Into<f64>,
        world: &dyn World,
        report: impl FnMut(Event),
    ) -> Result<(), Error> {
        let advance = self.mover.begin(dt)?;
        self.finish(advance, world, report)
    }

    /// As [`Mover::replay`]. The log need not hold what the moves do, since they do it again.
    pub fn replay(
        &mut self,
        inputs: &[(Duration, Input)],
        until: Duration,
        world: &dyn World,
        report: impl FnMut(Event),
    ) -> Result<(), Error> {
        let advance = self.mover.begin_replay(inputs, until)?;
        self.finish(advance, world, report)
    }

    /// As [`Mover::predict_landing`], with copies of the moves acting on the way.
    pub fn predict_landing(
        &self,
        seconds: impl Into<f64>,
        world: &dyn World,
    ) -> Result<Option<Event>, Error>
    where
        M: Clone,
    {
        let Self { mut mover, mut moves } = self.clone();
        let mut advance = mover.begin(seconds)?;
        while let Some(event) = advance.next(&mut mover, world)? {
            if matches!(event.kind, EventKind::Landed { .. }) {
                return Ok(Some(event));
            }
            moves.react(&event, &mut mover, world)?;
        }
        Ok(None)
    }

    fn finish(
        &mut self,
        advance: Advance,
        world: &dyn World,
        mut report: impl FnMut(Event),
    ) -> Result<(), Error> {
        advance.finish(&mut self.mover, world, |event, mover| {
            let reacted = self.moves.react(&event, mover, world);
            report(event);
            reacted
        })
    }
}
