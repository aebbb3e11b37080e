//! One member's part in one leg of a frame.

use std::cell::Cell;
use std::time::Duration;

use anyhz::{Error, Event, Mover, World};

use super::place::{Findings, Place};
use super::view::View;
use super::{Group, roll};
use crate::{Character, Frame, Stage, Stale};

/// What [`Frame::next_in`] needs to play one member through the current leg.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The member's place, unless it has joined since the last beat.
    place: Option<usize>,
    /// The start and the end of the leg, on the mover's clock.
    start: Duration,
    end: Duration,
    /// How long after the beat it starts.
    since_beat: Duration,
    outcome: Result<(), Error>,
}

impl Turn {
    /// When the leg ends, on the mover's clock. A host may give each leg a [`Frame`] of its own.
    pub fn end(&self) -> Duration {
        self.end
    }

    /// The same turn, which goes no further than `pause` on the mover's clock.
    pub fn until(self, pause: Duration) -> Self {
        Self { end: self.end.min(pause), ..self }
    }
}

impl Group {
    /// Starts a member's turn in the current leg. `scene` is its world, with no members in it.
    pub fn turn(&mut self, id: u64, character: &mut Character, scene: &dyn World) -> Turn {
        let place = roll::find(&self.places, id, self.frame.last);
        self.frame.last = place.unwrap_or_default();
        let (mover, leg) = (&mut character.mover, self.frame.leg);
        let outcome = place.map_or(Ok(()), |index| self.places[index].brief(mover, scene));
        let since_beat = (self.time - leg).saturating_sub(self.beat.unwrap_or_default());
        Turn { place, start: mover.time(), end: mover.time() + leg, since_beat, outcome }
    }
}

impl Frame<'_> {
    /// As [`next`](Self::next), among the other members and up to the end of the leg.
    pub fn next_in(
        &mut self,
        group: &mut Group,
        turn: Turn,
        character: &mut Character,
        stage: &mut impl Stage,
    ) -> Option<Event> {
        self.note(turn.outcome);
        let place = turn.place.and_then(|index| group.places.get_mut(index));
        let Some(place) = place.filter(|place| !place.fences.is_empty()) else {
            return self.next_by(turn.end, character, stage);
        };
        let mut among = Among { stage, place, turn, findings: Cell::new(place.findings) };
        let event = self.next_by(turn.end, character, &mut among);
        place.findings = among.findings.get();
        event
    }
}

/// A stage with a member's fences on it. Only the path meets them: they are no ledges to climb or
/// points to hook, so the moves' own casts do not.
struct Among<'a, S> {
    stage: &'a mut S,
    place: &'a Place,
    turn: Turn,
    findings: Cell<Findings>,
}

impl<S: Stage> Stage for Among<'_, S> {
    fn world(&self) -> &dyn World {
        self.stage.world()
    }

    fn planning(&self) -> impl World {
        let Self { place, turn, findings, .. } = self;
        let beat = turn.start.as_nanos() as i64 - turn.since_beat.as_nanos() as i64;
        View { scene: self.stage.planning(), place, beat, findings }
    }

    fn next_tick(&mut self) -> Option<Duration> {
        self.stage.next_tick()
    }

    fn take_tick(&mut self, mover: &Mover) -> Option<Stale> {
        self.stage.take_tick(mover)
    }

    fn react(&mut self, event: &Event, mover: &mut Mover) -> Result<(), Error> {
        self.stage.react(event, mover)
    }
}
