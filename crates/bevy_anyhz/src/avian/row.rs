//! Systems that each wait for the last. To hand each to a thread would cost more than most of them
//! do, so a row of them is a schedule of its own.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::is_added;

#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Row {
    Move,
    BeforeTick,
    AfterTick,
    AfterFrame,
}

impl Row {
    /// Gives the one system that runs them.
    pub fn of<M>(
        self,
        app: &mut App,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> ScheduleConfigs<ScheduleSystem> {
        let mut schedule = Schedule::new(self);
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems.chain());
        app.add_schedule(schedule);
        (move |world: &mut World| world.run_schedule(self)).run_if(is_added)
    }
}
