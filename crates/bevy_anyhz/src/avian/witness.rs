//! What a character's planned path rests on, so that only a change to that makes it plan again.

use std::time::Duration;

use anyhz::Sweep;
use avian3d::prelude::ColliderAabb;
use bevy_ecs::entity::Entity;

use super::placed::Placed;

/// No plan lasts longer than this.
const LONGEST_PLAN: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
pub(crate) struct Witness {
    /// When it was last held against the world, on the app's clock.
    pub(super) time: Duration,
    solids: Record,
    zones: Record,
}

/// What a collider is to a character.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solid,
    Zone,
}

/// The sweeps for colliders in one role, and what they met.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub sweeps: Vec<Sweep>,
    pub met: Vec<Met>,
}

/// A collider that a sweep met, and the course that it was on.
#[derive(Clone, Debug)]
pub(super) struct Met {
    pub entity: Entity,
    pub placed: Placed,
    /// When it was last met.
    time: Duration,
}

impl Witness {
    pub(super) fn of(&mut self, role: Role) -> &mut Record {
        match role {
            Role::Solid => &mut self.solids,
            Role::Zone => &mut self.zones,
        }
    }

    /// Moves on to `time`, and forgets what no plan can still rest on.
    pub(super) fn pass_to(&mut self, time: Duration) {
        self.time = time;
        for record in [&mut self.solids, &mut self.zones] {
            record.sweeps.retain(|sweep| sweep.time + LONGEST_PLAN >= time);
            record.met.retain(|met| met.time + LONGEST_PLAN >= time);
        }
    }
}

impl Record {
    pub fn meet(&mut self, entity: Entity, placed: Placed, time: Duration) {
        self.met.retain(|old| old.entity != entity);
        self.met.push(Met { entity, placed, time });
    }

    pub fn has_met(&self, entity: Entity) -> bool {
        self.met.iter().any(|met| met.entity == entity)
    }

    /// A box that holds the `bounds` of every sweep.
    pub fn reach(&self, bounds: impl Fn(&Sweep) -> ColliderAabb) -> Option<ColliderAabb> {
        self.sweeps.iter().map(bounds).reduce(ColliderAabb::merged)
    }

    pub fn forget(&mut self) {
        self.sweeps.clear();
        self.met.clear();
    }
}
