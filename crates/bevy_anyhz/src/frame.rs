//! One frame of one character: its components in, and its mover advanced.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Error, Event, Mover, Tuning, World};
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

    /// Plays the inputs that are due. After an error, the character has not advanced.
    pub fn advance(
        &self,
        character: &mut Character,
        input: &mut CharacterInput,
        report: impl FnMut(Event),
    ) -> Result<(), Error> {
        input.drop_invalid()?;
        let on_mover_clock = |&(time, input)| (self.clocks.to_mover(time), input);
        let due: Vec<_> =
            input.queue[..input.due_by(self.end)].iter().map(on_mover_clock).collect();
        character.mover.replay(&due, self.clocks.to_mover(self.end), self.world)?.for_each(report);
        input.queue.drain(..due.len());
        self.write(character);
        Ok(())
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
