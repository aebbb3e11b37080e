//! A level whose solids turn round, as a game would run it.

use std::cell::Cell;
use std::time::Duration;

use anyhz::{Event, Mover};
use anyhz_parry::Level;

use crate::room::Room;
use crate::script::{Counted, Run, Script};

/// The level as it is from each of these times on.
pub struct Stage(Vec<(Duration, Level)>);

impl Stage {
    pub fn new(room: &Room) -> Self {
        let mut level = room.level();
        let mut levels = vec![(Duration::ZERO, level.clone())];
        for (time, solid, velocity) in room.reversals() {
            level.set_velocity(solid, velocity, time).unwrap();
            levels.push((time, level.clone()));
        }
        Self(levels)
    }

    pub fn level(&self, time: Duration) -> &Level {
        &self.0[self.0.partition_point(|(since, _)| *since <= time) - 1].1
    }

    /// Plays `script`, showing the mover to `watch` at each event and after each frame. Gives the
    /// run, and how many sweeps it took.
    pub fn play(
        &self,
        script: &Script,
        frames: impl Iterator<Item = f64>,
        mut watch: impl FnMut(Option<Event>, &Mover),
    ) -> (Run, u64) {
        let mut world = Counted(&self.0[0].1, Cell::new(0));
        let (mut mover, mut events) = (script.start(&world), Vec::new());
        let mut changes = self.0[1..].iter().peekable();
        for (mut due, until) in script.cut(frames) {
            loop {
                let change = changes.next_if(|(time, _)| *time <= until);
                let end = change.map_or(until, |(time, _)| *time);
                let inputs = due.split_off(..due.partition_point(|(time, _)| *time <= end));
                let mut advance = mover.begin_replay(inputs.unwrap(), end).unwrap();
                while let Some(event) = advance.next(&mut mover, &world).unwrap() {
                    watch(Some(event), &mover);
                    events.push(event);
                }
                let Some((_, level)) = change else { break };
                world.0 = level;
                mover.world_changed();
            }
            watch(None, &mover);
        }
        (Run { mover, events }, world.1.get())
    }
}
