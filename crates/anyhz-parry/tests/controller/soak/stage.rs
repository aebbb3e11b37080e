//! A level whose solids turn round, as a game would run it.

use std::cell::Cell;
use std::time::Duration;

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz::{BodyShape, Event, Gravity, Hit, Move, Mover, Sweep, World, Zone};
use anyhz_moves::Moves;
use anyhz_parry::Level;

use crate::room::Room;
use crate::script::{Counted, Run, Script};

pub struct Stage {
    /// The level as it is from each of these times on.
    levels: Vec<(Duration, Level)>,
    /// Whether its world lists contacts, or only answers sweeps.
    pub lists_contacts: bool,
    /// Whether the mover and its moves are stored and opened again after each frame.
    pub stores: bool,
}

/// A stage at one time.
pub struct Scene<'a> {
    level: &'a Level,
    lists_contacts: bool,
}

impl World for Scene<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.level.sweep(sweep)
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.lists_contacts && self.level.contacts(body, reach, found)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.level.zones(sweep, found);
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.level.zone_velocity(zone, body)
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.level.gravity(body)
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn supports_tilt(&self) -> bool {
        true
    }
}

impl Stage {
    pub fn new(room: &Room, lists_contacts: bool) -> Self {
        Self::tipped(room, lists_contacts, DQuat::IDENTITY)
    }

    /// A stage for a level that never changes.
    pub fn of(level: Level) -> Self {
        Self { levels: vec![(Duration::ZERO, level)], lists_contacts: true, stores: false }
    }

    pub fn tipped(room: &Room, lists_contacts: bool, tip: DQuat) -> Self {
        let tipped = room.pieces.iter().map(|piece| piece.mapped(DAffine3::from_quat(tip)).solid());
        let mut level =
            if tip == DQuat::IDENTITY { room.level() } else { Level::new(tipped).unwrap() };
        let mut levels = vec![(Duration::ZERO, level.clone())];
        for (time, solid, velocity) in room.reversals() {
            level.set_velocity(solid, tip * velocity, time).unwrap();
            levels.push((time, level.clone()));
        }
        Self { levels, lists_contacts, stores: false }
    }

    pub fn at(&self, time: Duration) -> Scene<'_> {
        Scene { level: &self.latest(time).1, lists_contacts: self.lists_contacts }
    }

    pub fn last_change(&self, time: Duration) -> Duration {
        self.latest(time).0
    }

    fn latest(&self, time: Duration) -> &(Duration, Level) {
        &self.levels[self.levels.partition_point(|(since, _)| *since <= time) - 1]
    }

    /// Plays `script`, showing the mover to `watch` at each event and after each frame. Gives the
    /// run, and how many queries it took.
    pub fn play(
        &self,
        (script, mut moves): (&Script, Option<Moves>),
        frames: impl Iterator<Item = f64>,
        mut watch: impl FnMut(Option<Event>, &Mover),
    ) -> (Run, u64) {
        let mut world = Counted(self.at(Duration::ZERO), Cell::new(0));
        let (mut mover, mut events) = (script.start(&world), Vec::new());
        let mut changes = self.levels[1..].iter().peekable();
        for (mut due, until) in script.cut(frames) {
            loop {
                let change = changes.next_if(|(time, _)| *time <= until);
                let end = change.map_or(until, |(time, _)| *time);
                let inputs = due.split_off(..due.partition_point(|(time, _)| *time <= end));
                let mut advance = mover.begin_replay(inputs.unwrap(), end).unwrap();
                while let Some(event) = advance.next(&mut mover, &world).unwrap() {
                    watch(Some(event), &mover);
                    moves.react(&event, &mut mover, &world).unwrap();
                    events.push(event);
                }
                let Some((_, level)) = change else { break };
                world.0.level = level;
                mover.world_changed();
            }
            watch(None, &mover);
            if self.stores {
                let stored = serde_json::to_string(&(mover, moves)).unwrap();
                (mover, moves) = serde_json::from_str(&stored).unwrap();
            }
        }
        (Run { mover, events }, world.1.get())
    }
}
