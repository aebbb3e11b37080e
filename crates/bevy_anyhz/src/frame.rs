//! One frame of one character: its components in, and its mover advanced.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Error, Event, Input, Mover, World};
use anyhz_host::{Setup, Stale};
use bevy_math::Vec3;

use crate::character::{Character, Placement};
use crate::input::CharacterInput;
use crate::solids::Surroundings;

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
}

/// The engine's steps that are yet to come in a frame.
struct Steps<'a>(&'a Surroundings<'a>, &'a [Duration]);

impl anyhz_host::Stage for Steps<'_> {
    fn world(&self) -> &dyn World {
        self.0
    }

    fn next_tick(&mut self) -> Option<Duration> {
        self.1.first().map(|&step| self.0.clocks.to_mover(step))
    }

    fn take_tick(&mut self) -> Option<Stale> {
        self.0.colliders.look_at(*self.1.split_off_first()?)
    }
}

impl Frame<'_> {
    /// Takes in the world, the settings, and any move that the game has made.
    pub fn take_in(
        &self,
        character: &mut Character,
        mut setup: Setup,
        now: Vec3,
        refuse: impl FnMut(&Error),
    ) -> Result<(), Error> {
        let stale = self.world.colliders.look_at(self.world.clocks.app);
        stale.inspect(|stale| stale.tell(&mut character.body.mover));
        character.body.accept(&mut setup, refuse)?;
        let velocity = match character.placement {
            Placement::New => Some(DVec3::ZERO),
            Placement::Written(_) if !character.is_drawn_at(now) => {
                Some(character.mover().velocity())
            }
            Placement::Written(_) | Placement::Restored => None,
        };
        if let Some(velocity) = velocity {
            let position = self.parent.transform_point3(now.as_dvec3());
            character.body.mover.teleport(position, velocity, self.world)?;
            character.draw_at(character.mover().position(), self.parent);
        }
        character.body.set_moves(setup.moves.as_ref(), self.world)
    }

    /// Plays the inputs that are due, and lets `react` act at each event. A bad input stops the
    /// character from advancing, and a reaction that fails does not.
    pub fn advance(
        &self,
        character: &mut Character,
        input: &mut CharacterInput,
        mut react: impl FnMut(Event, &mut Mover) -> Result<(), Error>,
    ) -> Result<(), Error> {
        input.drop_invalid()?;
        let (Character { body, pusher, .. }, clocks) = (&mut *character, self.world.clocks);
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
        let mut pusher = body.push.map(|_| pusher);
        if let Some((push, pusher)) = body.push.zip(pusher.as_mut()) {
            pusher.begin(push, &mut body.mover, self.world)?;
        }
        let steps = self.world.colliders.steps();
        let [first, last] = [clocks.app, self.end].map(|by| steps.partition_point(|&it| it <= by));
        let mut steps = Steps(self.world, &steps[first..last]);
        let mut frame = anyhz_host::Frame::new(body.mover.begin_replay(&due, end)?);
        while let Some(event) = frame.next(body, &mut steps) {
            pusher.iter_mut().for_each(|pusher| pusher.hear(&event));
            frame.note(react(event, &mut body.mover));
        }
        pusher.iter_mut().for_each(|pusher| pusher.feel(&body.mover, None));
        input.queue.drain(..due.len());
        character.draw_at(character.mover().position(), self.parent);
        frame.outcome
    }
}
