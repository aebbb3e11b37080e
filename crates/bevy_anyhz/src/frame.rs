//! One frame of one character: its components in, and its mover advanced.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Advance, Error, Event, Input, Mover, Push, Tuning};
use anyhz_moves::Moves;
use bevy_math::Vec3;

use crate::character::{Character, Placement};
use crate::input::CharacterInput;
use crate::solids::{Stale, Surroundings};

/// One instant, such as the start of a frame, on the app's clock and on a mover's, which runs only
/// while the mover does.
#[derive(Clone, Copy)]
pub(crate) struct Clocks {
    app: Duration,
    mover: Duration,
}

impl Clocks {
    pub fn new(app: Duration, mover: &Mover) -> Self {
        Self { app, mover: mover.time() }
    }

    pub fn to_app(self, time: Duration) -> Duration {
        (self.app + time).saturating_sub(self.mover)
    }

    /// A time before the frame becomes its start.
    fn to_mover(self, time: Duration) -> Duration {
        self.mover + time.saturating_sub(self.app)
    }
}

pub(crate) struct Frame<'a> {
    pub world: &'a Surroundings<'a>,
    /// On the app's clock.
    pub end: Duration,
    /// From the coordinates of the character's `Transform` to the world's.
    pub parent: DAffine3,
    pub push: Option<Push>,
}

impl Frame<'_> {
    /// Takes in the world, the tuning, and any move that the game has made.
    pub fn take_in(
        &self,
        character: &mut Character,
        tuning: Tuning,
        now: Vec3,
    ) -> Result<(), Error> {
        self.look_at(self.world.clocks.app, &mut character.mover);
        // A new character needs its size before it is placed, and a move holds even if that is bad.
        let tuned = character.mover.set_tuning(tuning);
        let velocity = match character.placement {
            Placement::New => tuned.map(|()| DVec3::ZERO)?,
            Placement::Written(_) if !character.is_drawn_at(now) => character.mover.velocity(),
            Placement::Written(_) | Placement::Restored => return tuned,
        };
        let position = self.parent.transform_point3(now.as_dvec3());
        character.mover.teleport(position, velocity, self.world)?;
        character.draw_at(character.mover.position(), self.parent);
        tuned
    }

    /// Plays the inputs that are due, and lets `react` act at each event. A bad input stops the
    /// character from advancing, and a reaction that fails does not.
    pub fn advance(
        &self,
        character: &mut Character,
        input: &mut CharacterInput,
        mut react: impl FnMut(Event, &mut Mover, &mut Moves) -> Result<(), Error>,
    ) -> Result<(), Error> {
        input.drop_invalid()?;
        let (Character { mover, moves, pusher, .. }, clocks) = (&mut *character, self.world.clocks);
        let end = clocks.to_mover(self.end);
        let on_mover_clock = |&(time, mut input): &(Duration, Input)| {
            // A yaw with no timestamp was read for this frame, whose length is only now known.
            if let (Duration::ZERO, Input::Steer { dt: dt @ 0.0, .. }) = (time, &mut input) {
                *dt = (end - clocks.mover).as_secs_f64();
            }
            (clocks.to_mover(time), input)
        };
        let due: Vec<_> =
            input.queue[..input.due_by(self.end)].iter().map(on_mover_clock).collect();
        if let Some(push) = self.push {
            pusher.begin(push, mover, self.world)?;
        }
        let outcome = self.play(mover.begin_replay(&due, end)?, mover, |event, mover| {
            if self.push.is_some() {
                pusher.hear(&event);
            }
            react(event, mover, moves)
        });
        if self.push.is_some() {
            pusher.feel(mover, None);
        }
        input.queue.drain(..due.len());
        character.draw_at(character.mover.position(), self.parent);
        outcome
    }

    /// Meets each of the engine's steps at its own time, however many fall in the frame.
    fn play(
        &self,
        mut advance: Advance,
        mover: &mut Mover,
        mut react: impl FnMut(Event, &mut Mover) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Surroundings { colliders, clocks, .. } = *self.world;
        let mut outcome = Ok(());
        for &step in colliders.steps().iter().filter(|&&it| clocks.app < it && it <= self.end) {
            let time = clocks.to_mover(step);
            while let Some(next) = advance.next_by(time, mover, self.world).transpose() {
                outcome = outcome.and(next.and_then(|event| react(event, mover)));
            }
            self.look_at(step, mover);
        }
        outcome.and(advance.finish(mover, self.world, react))
    }

    fn look_at(&self, time: Duration, mover: &mut Mover) {
        match self.world.colliders.look_at(time) {
            Some(Stale::Path) => mover.world_changed(),
            Some(Stale::Zones) => mover.zones_changed(),
            None => {}
        }
    }
}
