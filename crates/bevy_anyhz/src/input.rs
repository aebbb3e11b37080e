use std::mem::discriminant;
use std::time::Duration;

use anyhz::glam::DVec2;
use anyhz::{Error, Input};
use bevy_ecs::component::Component;
use bevy_math::Vec3;

/// What a [`Character`](crate::Character) is told to do.
///
/// Calls wait here until the character next moves, so a tap between two fixed ticks is not lost.
/// Held inputs stay held, and repeating one every frame changes nothing.
#[derive(Component, Clone, Debug, Default)]
pub struct CharacterInput {
    /// In order of time on the virtual clock. Zero, like any time that has passed, means at once.
    pub(crate) queue: Vec<(Duration, Input)>,
}

impl CharacterInput {
    /// Holds a direction in the world. Its y is ignored, and a length over 1 is cut to 1.
    pub fn set_walk(&mut self, direction: impl Into<Vec3>) {
        self.hold(Input::Walk(horizontal(direction.into())));
    }

    /// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
    pub fn set_jump(&mut self, held: bool) {
        self.hold(Input::Jump(held));
    }

    /// Holds or releases crouch. After a release, the body stands as soon as there is room.
    pub fn set_crouch(&mut self, held: bool) {
        self.hold(Input::Crouch(held));
    }

    /// Dashes along a direction, whose x and z must not both be zero. During the cooldown it does
    /// nothing.
    pub fn dash(&mut self, direction: impl Into<Vec3>) {
        self.at(Duration::ZERO, Input::Dash(horizontal(direction.into())));
    }

    /// Adds to the velocity, in m/s. Walking steers it but does not overwrite it.
    #[doc(alias = "knockback")]
    pub fn add_impulse(&mut self, impulse: impl Into<Vec3>) {
        self.at(Duration::ZERO, Input::Impulse(impulse.into().as_dvec3()));
    }

    /// Applies an input when `Time::elapsed` is `time`, even in the middle of a frame. This is how
    /// a replay or a fuse gives the same path at every frame rate.
    pub fn at(&mut self, time: Duration, input: Input) {
        self.queue.insert(self.due_by(time), (time, input));
    }

    /// How many of the inputs are at or before `time`.
    pub(crate) fn due_by(&self, time: Duration) -> usize {
        self.queue.partition_point(|&(at, _)| at <= time)
    }

    /// Drops every input that the mover would refuse, and says why for the first.
    pub(crate) fn drop_invalid(&mut self) -> Result<(), Error> {
        let verdict = self.queue.iter().try_for_each(|(_, input)| input.validate());
        verdict.inspect_err(|_| self.queue.retain(|(_, input)| input.validate().is_ok()))
    }

    /// Keeps the queue short while nothing drains it, as when fixed ticks are paused.
    fn hold(&mut self, input: Input) {
        let due = self.due_by(Duration::ZERO);
        let mut waiting = self.queue[..due].iter_mut().map(|(_, waiting)| waiting);
        match waiting.rfind(|waiting| discriminant(*waiting) == discriminant(&input)) {
            Some(last) if *last == input => {}
            Some(last @ Input::Walk(_)) => *last = input,
            _ => self.at(Duration::ZERO, input),
        }
    }
}

fn horizontal(direction: Vec3) -> DVec2 {
    DVec2::new(direction.x.into(), direction.z.into())
}
