//! Ties Avian's steps to the clock that characters move by.

use std::time::Duration;

use avian3d::prelude::{Physics, PhysicsSchedule, PhysicsStepSystems, PhysicsTime};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

#[derive(Resource, Default)]
pub(crate) struct LastStep {
    /// The time on the app's clock that Avian's positions stand for.
    pub end: Duration,
    pub length: Duration,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<LastStep>()
        .add_systems(PhysicsSchedule, note_step.in_set(PhysicsStepSystems::Last));
}

fn note_step(
    mut last: ResMut<LastStep>,
    physics: Res<Time<Physics>>,
    fixed: Res<Time<Fixed>>,
    frame: Res<Time<Virtual>>,
) {
    // Avian's own clock can be paused and scaled. Its step shows which of the app's drives it.
    let is_fixed = physics.delta() == fixed.delta().mul_f64(physics.relative_speed_f64());
    let driver = if is_fixed { fixed.as_generic() } else { frame.as_generic() };
    *last = LastStep { end: driver.elapsed(), length: driver.delta() };
}
