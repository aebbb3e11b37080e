//! One frame of one character: its components in, and its mover advanced.

use std::ops::Range;
use std::time::Duration;

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz::{Error, Event, Input, Mover, World};
use anyhz_host::{Group, Setup, Stale, Turn};
use bevy_math::Vec3;

use crate::character::{Character, Gait, Placement};
use crate::input::CharacterInput;
use crate::solids::{Colliders, Solids, Surroundings};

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

    pub fn on_mover(self, time: Duration) -> Duration {
        (self.mover + time).saturating_sub(self.app)
    }

    /// The same, but a time before the frame becomes its start.
    fn to_mover(self, time: Duration) -> Duration {
        self.mover + time.saturating_sub(self.app)
    }
}

pub(crate) struct Frame {
    clocks: Clocks,
    /// On the app's clock.
    end: Duration,
    /// From the coordinates of the character's `Transform` to the world's.
    parent: DAffine3,
    /// The same at the start of the frame, for placing it.
    parent_at_start: DAffine3,
    /// How many at the front of the queue of inputs are still to come. Those are on the mover's clock.
    due: usize,
    /// The engine's steps that are still to come, as places in its list.
    steps: Range<usize>,
}

/// The engine's steps that are yet to come in a frame.
struct Steps<'a>(&'a Surroundings<'a>, &'a [Duration]);

impl anyhz_host::Stage for Steps<'_> {
    fn world(&self) -> &dyn World {
        self.0
    }

    fn planning(&self) -> impl World {
        Surroundings { is_planning: true, ..*self.0 }
    }

    fn next_tick(&mut self) -> Option<Duration> {
        self.1.first().map(|&step| self.0.clocks.to_mover(step))
    }

    fn take_tick(&mut self, mover: &Mover) -> Option<Stale> {
        self.0.look_at(*self.1.split_off_first()?, mover)
    }
}

impl Frame {
    pub fn new(clocks: Clocks, end: Duration, parent: DAffine3) -> Self {
        Self { clocks, end, parent, parent_at_start: parent, due: 0, steps: 0..0 }
    }

    /// On the app's clock.
    #[cfg(feature = "avian")]
    pub fn start(&self) -> Duration {
        self.clocks.app
    }

    /// Says what takes the parent back to where it was at the start.
    #[cfg(feature = "avian")]
    pub fn place_from(&mut self, back: DAffine3) {
        self.parent_at_start = back * self.parent;
    }

    pub fn world<'a>(
        &self,
        colliders: &'a dyn Colliders,
        solids: Option<&'a Solids>,
        has_moves: bool,
    ) -> Surroundings<'a> {
        Surroundings { colliders, solids, clocks: self.clocks, has_moves, is_planning: false }
    }

    /// Takes in the world, the settings, and any move that the game has made.
    pub fn take_in(
        &self,
        character: &mut Character,
        setup: &mut Setup,
        now: Vec3,
        world: &Surroundings,
        refuse: impl FnMut(&Error),
    ) -> Result<(), Error> {
        let stale = world.look_at(self.clocks.app, character.mover());
        stale.inspect(|stale| stale.tell(&mut character.body.mover));
        character.body.accept(setup, refuse)?;
        let velocity = match character.placement {
            Placement::New => Some(DVec3::ZERO),
            Placement::Written(_) if !character.is_drawn_at(now) => {
                Some(character.mover().velocity())
            }
            Placement::Written(_) | Placement::Restored => None,
        };
        if let Some(velocity) = velocity {
            let position = self.parent_at_start.transform_point3(now.as_dvec3());
            character.body.mover.teleport(position, velocity, world)?;
        }
        character.draw(DVec3::ZERO, self.parent);
        character.body.set_moves(setup.moves.as_ref(), world)
    }

    /// Takes the inputs that are due. A bad one stops the character from advancing.
    pub fn begin(
        &mut self,
        character: &mut Character,
        input: &mut CharacterInput,
        world: &Surroundings,
    ) -> Result<(), Error> {
        input.drop_invalid()?;
        let (Character { body, pusher, .. }, clocks) = (character, self.clocks);
        if let Some(push) = body.push {
            pusher.begin(push, &mut body.mover, world)?;
        }
        let length = clocks.to_mover(self.end) - clocks.mover;
        self.due = input.due_by(self.end);
        for (time, input) in &mut input.queue[..self.due] {
            // A yaw with no timestamp was read for this frame, whose length is only now known.
            if let (Duration::ZERO, Input::Steer { dt: dt @ 0.0, .. }) = (*time, input) {
                *dt = length.as_secs_f64();
            }
            *time = clocks.to_mover(*time);
        }
        let steps = world.colliders.steps();
        let [first, last] = [clocks.app, self.end].map(|by| steps.partition_point(|&it| it <= by));
        self.steps = first..last;
        Ok(())
    }

    /// The rotation of the coordinates that the character's `Transform` is in.
    pub fn parent_rotation(&self) -> DQuat {
        match self.parent.matrix3 == DAffine3::IDENTITY.matrix3 {
            true => DQuat::IDENTITY,
            false => self.parent.to_scale_rotation_translation().1,
        }
    }

    /// Has each motion of this frame start out along a `yaw`.
    pub fn face_motions(&mut self, input: &mut CharacterInput, yaw: f64) {
        for place in (0..self.due).rev() {
            if let (time, Input::Play(_)) = input.queue[place] {
                input.queue.insert(place, (time, Input::Yaw(yaw)));
                self.due += 1;
            }
        }
    }

    /// Plays one of the group's legs, and lets `react` act at each event. A reaction that fails does
    /// not stop the character.
    pub fn play_leg(
        &mut self,
        Character { body, pusher, .. }: &mut Character,
        input: &mut CharacterInput,
        (group, turn): (&mut Group, Turn),
        world: &Surroundings,
        mut react: impl FnMut(Event, &mut Mover) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let waiting = &input.queue[..self.due];
        let due = &waiting[..waiting.partition_point(|&(time, _)| time <= turn.end())];
        let mut steps = Steps(world, &world.colliders.steps()[self.steps.clone()]);
        let mut leg = anyhz_host::Frame::new(body.mover.begin_replay(due, turn.end())?);
        while let Some(event) = leg.next_in(group, turn, body, &mut steps) {
            if body.push.is_some() {
                pusher.hear(&event);
            }
            leg.note(react(event, &mut body.mover));
        }
        let (outcome, count) = (leg.outcome, due.len());
        self.steps.start = self.steps.end - steps.1.len();
        self.due -= input.queue.drain(..count).len();
        outcome
    }

    pub fn end(&self, character: &mut Character, input: &mut CharacterInput, has_played: bool) {
        input.queue.drain(..self.due);
        (character.time, character.gait) = (self.end, Gait::of(character.mover()));
        if !has_played {
            // The world has gone on without it, so its plan no longer holds.
            character.world_changed();
            character.gait.velocity = Vec3::ZERO;
        } else {
            let Character { body, pusher, .. } = character;
            if body.push.is_some() {
                pusher.feel(&body.mover, None);
            }
            character.draw(DVec3::ZERO, self.parent);
        }
    }
}
