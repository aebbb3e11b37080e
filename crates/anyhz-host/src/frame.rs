use std::time::Duration;

use anyhz::{Advance, Error, Event, Move, Mover, World};

use crate::character::Character;

/// An engine's world through one frame. A `&dyn World` is one that never ticks.
pub trait Stage {
    /// The solids and zones.
    fn world(&self) -> &dyn World;

    /// The same for the sweeps of the body's own path, which a [`Witness`](crate::Witness) notes.
    fn planning(&self) -> impl World {
        self.world()
    }

    /// When the engine's next tick in this frame is, on the mover's clock.
    fn next_tick(&mut self) -> Option<Duration> {
        None
    }

    /// Takes in that tick, and says what the mover would now find otherwise.
    fn take_tick(&mut self, _: &Mover) -> Option<Stale> {
        None
    }

    /// What the scene itself does at an event, as a jump pad does. The moves hear of it after this.
    fn react(&mut self, _: &Event, _: &mut Mover) -> Result<(), Error> {
        Ok(())
    }
}

impl Stage for &dyn World {
    fn world(&self) -> &dyn World {
        *self
    }
}

/// What a mover has worked out ahead, and must work out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stale {
    /// When it crosses zones, on a path that still holds.
    Zones,
    /// Its path.
    Path,
}

impl Stale {
    /// Has the mover look again.
    pub fn tell(self, mover: &mut Mover) {
        match self {
            Self::Zones => mover.zones_changed(),
            Self::Path => mover.world_changed(),
        }
    }
}

/// One frame of a character. It borrows nothing between events, so a game can do anything there.
#[derive(Debug)]
pub struct Frame<'a> {
    /// The mover's own frame.
    pub advance: Advance<'a>,
    /// The first error. The frame is still played to its end.
    pub outcome: Result<(), Error>,
}

impl<'a> Frame<'a> {
    /// From [`Mover::begin`] or [`Mover::begin_replay`].
    #[inline]
    pub fn new(advance: Advance<'a>) -> Self {
        Self { advance, outcome: Ok(()) }
    }

    /// Moves on to the next event, meeting each tick at its own time, and lets the moves act there.
    pub fn next(&mut self, character: &mut Character, stage: &mut impl Stage) -> Option<Event> {
        self.next_by(Duration::MAX, character, stage)
    }

    /// As [`next`](Self::next), but it goes no further than `pause`, on the mover's clock.
    pub fn next_by(
        &mut self,
        pause: Duration,
        character: &mut Character,
        stage: &mut impl Stage,
    ) -> Option<Event> {
        let Character { mover, moves, followers, pilot, .. } = character;
        // The npm package has controls of its own, and every player downloads what it links.
        let mut pilot = pilot.as_mut().filter(|_| !cfg!(anyhz_npm));
        loop {
            if let Some(event) = followers.pop_event(mover) {
                return Some(event);
            }
            let tick = stage.next_tick().filter(|&tick| tick <= pause);
            let stop = tick.unwrap_or(pause).min(self.advance.end());
            let cue = pilot.as_mut().map(|pilot| pilot.due(mover)).filter(|&due| due <= stop);
            let stop = cue.unwrap_or(stop);
            // A sample waits until time is about to pass, so that it sees all of its instant.
            let sample = followers.due(mover.time()).filter(|&due| due < stop);
            let next = self.advance.next_by(sample.unwrap_or(stop), mover, &stage.planning());
            pilot.iter_mut().for_each(|pilot| pilot.keep_up(mover));
            match next {
                Ok(Some(event)) => {
                    let reacted = stage.react(&event, mover);
                    self.note(reacted.and_then(|()| moves.react(&event, mover, stage.world())));
                    followers.hear(&event, mover, moves.as_ref());
                    return Some(event);
                }
                Ok(None) if sample == Some(mover.time()) => {
                    followers.sample(mover, moves.as_ref(), stage.world());
                }
                Ok(None) if cue == Some(mover.time()) => {
                    let (moves, camera) = (moves.as_ref(), followers.camera.as_mut());
                    self.note(pilot.as_mut().map_or(Ok(()), |it| it.act(mover, moves, camera)));
                }
                Ok(None) if tick.is_none() => return None,
                Ok(None) => stage.take_tick(mover).into_iter().for_each(|stale| stale.tell(mover)),
                Err(error) => self.note(Err(error)),
            }
        }
    }

    /// Keeps an error, if it is the first.
    pub fn note(&mut self, outcome: Result<(), Error>) {
        self.outcome = self.outcome.and(outcome);
    }
}
