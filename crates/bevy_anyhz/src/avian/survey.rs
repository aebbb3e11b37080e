//! What all characters need to know of the whole scene, found once a frame.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use avian3d::prelude::*;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::space::Scenery;
use super::trail::Trail;
use crate::{Character, Conveyor, GravityZone, OneWay, Turntable};

/// Each cell is filled by the first character that needs it.
#[derive(Default)]
pub(crate) struct Survey<'a> {
    /// In m/s.
    pub(super) fastest_platform: OnceCell<f64>,
    pub(super) fastest_loose_body: OnceCell<f64>,
    pub(super) has_platforms: OnceCell<bool>,
    pub(super) is_lively: OnceCell<bool>,
    /// Each collider that a character has come near, and how it is if it is the same to all.
    pub(super) scenery: RefCell<EntityHashMap<Option<Rc<Scenery<'a>>>>>,
    /// The colliders that have appeared or changed since the last frame.
    pub(super) fresh: EntityHashSet,
}

type HasChanged = Or<(
    Changed<Collider>,
    (Changed<ColliderTransform>, Without<Trail>),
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
    pub fn survey<'a>(&mut self) -> Survey<'a> {
        let fresh = self.changed.iter().chain(self.enabled.read()).chain(self.hardened.read());
        Survey { fresh: fresh.collect(), ..Survey::default() }
    }
}
