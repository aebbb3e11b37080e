//! What a character's planned path rests on, so that only a change to that makes it plan again.

use std::time::Duration;

use bevy_ecs::entity::Entity;

use super::placed::Placed;

/// The sweeps for colliders in one role, and what they met.
pub(super) type Record = anyhz_host::Witness<Entity, Placed>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Witness {
    /// When it was last held against the world, on the app's clock.
    pub(super) time: Duration,
    /// Whether the last platform that carried the character is met a step behind its poses.
    pub(super) is_behind: bool,
    solids: Record,
    zones: Record,
}

/// What a collider is to a character.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solid,
    Zone,
}

impl Witness {
    pub(super) fn of(&mut self, role: Role) -> &mut Record {
        match role {
            Role::Solid => &mut self.solids,
            Role::Zone => &mut self.zones,
        }
    }

    /// Forgets what came before the plan.
    pub(super) fn pass_to(&mut self, planned_at: Duration) {
        self.solids.pass_to(planned_at);
        self.zones.pass_to(planned_at);
    }
}
