//! One frame of one character: its components in, and its mover advanced.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Error, Event, Input, Mover, Tuning, World};
use bevy_math::Vec3;
use bevy_time::Time;

use crate::character::{Character, Placement};
use crate::input::CharacterInput;

/// A translation that has changed by less than this, in metres, has not been set by the game. Avian
/// writes a kinematic body's translation back, up to 1e-5 from where it was put.
const UNMOVED: f32 = 1e-4;

/// The start of a frame on the app's clock and on a mover's, which runs only while the mover does.
#[derive(Clone, Copy)]
pub(crate) struct Clocks {
    app: Duration,
    mover: Duration,
}

impl Clocks {
    pub fn new(time: &Time, mover: &Mover) -> Self {
        Self { app: time.elapsed().saturating_sub(time.delta()), mover: mover.time() }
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
    pub world: &'a dyn World,
    pub clocks: Clocks,
    /// On the app's clock.
    pub end: Duration,
    /// From the coordinates of the character's `Transform` to the world's.
    pub parent: DAffine3,
}

impl Frame<'_> {
    /// Takes in the tuning, and any move that the game has made.
    pub fn take_in(
        &self,
        character: &mut Character,
        tuning: Tuning,
        now: Vec3,
    ) -> Result<(), Error> {
        // A new character needs its size before it is placed, and a move holds even if that is bad.
        let tuned = character.mover.set_tuning(tuning);
        let velocity = match character.placement {
            Placement::New => tuned.map(|()| DVec3::ZERO)?,
            Placement::Written(then) if has_moved(then, now) => character.mover.velocity(),
            Placement::Written(_) | Placement::Restored => return tuned,
        };
        let position = self.parent.transform_point3(now.as_dvec3());
        character.mover.teleport(position, velocity, self.world)?;
        self.write(character);
        tuned
    }

    /// Plays the inputs that are due, and lets `react` act at each event. A bad input stops the
    /// character from advancing, and a reaction that fails does not.
    pub fn advance(
        &self,
        character: &mut Character,
        input: &mut CharacterInput,
        react: impl FnMut(Event, &mut Mover) -> Result<(), Error>,
    ) -> Result<(), Error> {
        input.drop_invalid()?;
        let (mover, end) = (&mut character.mover, self.clocks.to_mover(self.end));
        let on_mover_clock = |&(time, mut input): &(Duration, Input)| {
            // A yaw with no timestamp was read for this frame, whose length is only now known.
            if let (Duration::ZERO, Input::Steer { dt: dt @ 0.0, .. }) = (time, &mut input) {
                *dt = (end - self.clocks.mover).as_secs_f64();
            }
            (self.clocks.to_mover(time), input)
        };
        let due: Vec<_> =
            input.queue[..input.due_by(self.end)].iter().map(on_mover_clock).collect();
        let outcome = mover.begin_replay(&due, end)?.finish(mover, self.world, react);
        input.queue.drain(..due.len());
        self.write(character);
        outcome
    }

    fn write(&self, character: &mut Character) {
        // A parent that is scaled to nothing has no place for it.
        let Some(inverse) = self.parent.matrix3.try_inverse() else { return };
        let local = inverse * (character.mover.position() - self.parent.translation);
        character.placement = Placement::Written(local.as_vec3());
    }
}

fn has_moved(then: Vec3, now: Vec3) -> bool {
    !now.abs_diff_eq(then, UNMOVED + 4.0 * f32::EPSILON * then.abs().max_element())
}
