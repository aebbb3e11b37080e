use std::time::Duration;

use anyhz::EventKind;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;

/// A jump, a dash, a landing, a contact, a jam, a timer or a press of a
/// [`Character`](crate::Character). One with [`CharacterMoves`](crate::CharacterMoves) also reports
/// the apex, and leaving a wall.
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
    /// The Avian collider that it landed on or ran into.
    pub collider: Option<Entity>,
}
