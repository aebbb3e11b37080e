use std::ops::{Deref, DerefMut};

use anyhz::Push;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Makes a [`Character`](crate::Character) push Avian's dynamic bodies, weigh on them, and nudge other characters.
///
/// Dynamic bodies go much the same way at every frame rate, but not the same to the bit.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, PartialEq, no_auto_register)]
#[type_path = "bevy_anyhz"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct CharacterPush(pub Push);

impl Deref for CharacterPush {
    type Target = Push;

    fn deref(&self) -> &Push {
        &self.0
    }
}

impl DerefMut for CharacterPush {
    fn deref_mut(&mut self) -> &mut Push {
        &mut self.0
    }
}
