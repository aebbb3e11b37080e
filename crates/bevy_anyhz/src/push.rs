use std::ops::{Deref, DerefMut};

use anyhz::{Nudger, Push};
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::Time;

use crate::character::Character;

/// Makes a [`Character`] push Avian's dynamic bodies, weigh on them, and nudge other characters.
///
/// What it moves is close at every frame rate, but is not the same to the bit.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, PartialEq, no_auto_register)]
#[type_path = "bevy_anyhz"]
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

pub(crate) fn nudge(mut all: Query<(Entity, &mut Character, &CharacterPush)>, time: Res<Time>) {
    let nudger = |(entity, character, push): (Entity, &Character, &CharacterPush)| {
        let push = push.validate().map_or(character.body.push, |()| Some(push.0))?;
        let nudger = Nudger::new(entity.to_bits(), push, character.mover())?;
        character.is_placed().then_some((entity, nudger))
    };
    let (entities, crowd): (Vec<_>, Vec<_>) = all.iter().filter_map(nudger).unzip();
    for (entity, nudger) in entities.into_iter().zip(&crowd) {
        if let Ok((_, mut character, _)) = all.get_mut(entity) {
            let added =
                character.body.mover.add_impulse(nudger.impulse(&crowd, time.delta_secs_f64()));
            added.unwrap_or_else(|error| log::error!("Character {entity} cannot nudge: {error}"));
        }
    }
}
