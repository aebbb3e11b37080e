use std::time::Duration;

use anyhz::describe::Detail;
use anyhz::{Event, EventKind};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;

use crate::solids::Surroundings;

/// A jump, a dash, a landing, a contact, a jam, a timer or a press of a
/// [`Character`](crate::Character). One with moves, ready-made or its own, also reports their
/// starts and ends, the apex, leaving a wall, and entering and leaving zones.
///
/// Each is both written as a message and triggered for observers, in order of time.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// When it truly happened, on the clock of `Time::elapsed`.
    pub time: Duration,
    /// Where the character's lowest point was, in the world.
    pub position: Vec3,
    /// What happened.
    pub kind: EventKind,
    /// The Avian collider that it landed on or ran into, or the sensor that it entered or left.
    pub collider: Option<Entity>,
}

impl CharacterEvent {
    pub(crate) fn new(entity: Entity, event: Event, world: &Surroundings) -> Self {
        let Detail { contact, zone, .. } = event.kind.detail();
        let solid = contact.and_then(|contact| world.colliders.entity(contact.solid));
        let collider = solid.or_else(|| world.colliders.sensor(zone?.id));
        let (time, position) = (world.clocks.to_app(event.time), event.position.as_vec3());
        Self { entity, time, position, kind: event.kind, collider }
    }
}
