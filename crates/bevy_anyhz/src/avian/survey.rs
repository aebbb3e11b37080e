//! What all characters need to know of the whole scene, found once a frame.

use std::cell::OnceCell;

use avian3d::prelude::*;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::{Character, Conveyor, GravityZone, OneWay, Turntable};

/// Each cell is filled by the first character that needs it.
#[derive(Default)]
pub(crate) struct Survey {
    /// In m/s.
    pub(super) fastest_platform: OnceCell<f64>,
    pub(super) fastest_loose_body: OnceCell<f64>,
    pub(super) has_platforms: OnceCell<bool>,
    pub(super) is_lively: OnceCell<bool>,
    /// The colliders that have appeared or changed since the last frame.
    pub(super) fresh: EntityHashSet,
}

type HasChanged = Or<(
    Changed<Collider>,
    Changed<ColliderTransform>,
    Changed<CollisionLayers>,
    Changed<CollisionMargin>,
    Changed<GravityZone>,
    Added<Sensor>,
    Added<OneWay>,
    Added<Conveyor>,
    Added<Turntable>,
)>;

#[derive(SystemParam)]
pub(super) struct Changes<'w, 's> {
    changed: Query<'w, 's, Entity, (HasChanged, Without<Character>)>,
    enabled: RemovedComponents<'w, 's, ColliderDisabled>,
    hardened: RemovedComponents<'w, 's, Sensor>,
}

impl Changes<'_, '_> {
    pub fn survey(&mut self) -> Survey {
        let fresh = self.changed.iter().chain(self.enabled.read()).chain(self.hardened.read());
        Survey { fresh: fresh.collect(), ..Survey::default() }
    }
}
