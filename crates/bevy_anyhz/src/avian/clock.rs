//! Ties Avian's steps to the clock that characters move by.

use std::time::Duration;

use avian3d::prelude::{Physics, PhysicsTime};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

#[derive(Resource, Default)]
pub(crate) struct Steps {
    /// The time on the app's clock that Avian's positions stand for.
    pub end: Duration,
    pub length: Duration,
    /// Whether Avian steps once in each fixed tick.
    pub are_fixed: bool,
    /// The ends of those that a character may not have met yet, in order.
    pub recent: Vec<Duration>,
    /// The time that every character has passed.
    pub passed: Duration,
    /// The bodies that have moved in any of those.
    pub moving: Vec<Entity>,
}

impl Steps {
    /// Takes note of a step.
    pub fn add(&mut self, step: Time, frame: &Time<Virtual>) {
        // A character in a fixed schedule meets a step in the tick after it.
        let passed = frame.elapsed().saturating_sub(frame.delta() + step.delta());
        self.recent.retain(|time| (passed..step.elapsed()).contains(time));
        self.recent.push(step.elapsed());
        (self.end, self.length, self.passed) = (step.elapsed(), step.delta(), passed);
    }
}

pub(super) fn note_step(
    mut steps: ResMut<Steps>,
    physics: Res<Time<Physics>>,
    fixed: Res<Time<Fixed>>,
    frame: Res<Time<Virtual>>,
) {
    // Avian's own clock can be paused and scaled. Its step shows which of the app's drives it.
    let is_fixed = physics.delta() == fixed.delta().mul_f64(physics.relative_speed_f64());
    steps.are_fixed = is_fixed;
    steps.add(if is_fixed { fixed.as_generic() } else { frame.as_generic() }, &frame);
}
