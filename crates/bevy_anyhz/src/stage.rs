//! Plays a [`Frame`] for a character, and tells the app what came of it.

use anyhz::glam::DAffine3;
use anyhz::{Event, EventKind, Move, Mover, OpenAir, World};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::character::Placement;
use crate::frame::{Clocks, Frame};
use crate::solids::Surroundings;
use crate::{Character, CharacterEvent, CharacterInput, CharacterMoves, CharacterTuning, Solids};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Parts {
    pub entity: Entity,
    pub character: &'static mut Character,
    name: Option<&'static Name>,
    tuning: &'static mut CharacterTuning,
    moves: Option<&'static mut CharacterMoves>,
    input: &'static mut CharacterInput,
    transform: &'static mut Transform,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    time: Res<'w, Time>,
    solids: Option<Res<'w, Solids>>,
    parents: Query<'w, 's, &'static ChildOf>,
    transforms: Query<'w, 's, &'static Transform, Without<Character>>,
    messages: MessageWriter<'w, CharacterEvent>,
    commands: Commands<'w, 's>,
}

/// The system for an app with no physics engine.
pub(crate) fn move_characters(mut all: Query<Parts>, mut stage: Stage, mut warned: Local<bool>) {
    for mut parts in &mut all {
        if stage.solids.is_none() && !std::mem::replace(&mut *warned, true) {
            log::warn!(
                "Characters have nothing to stand on. Add Avian's PhysicsPlugins or Solids."
            );
        }
        stage.play(&mut parts, &OpenAir, |_| None);
    }
}

impl Stage<'_, '_> {
    /// Moves one character. `entity_of` finds one of the `colliders` from its number in a hit.
    pub fn play(
        &mut self,
        parts: &mut PartsItem,
        colliders: &dyn World,
        entity_of: impl Fn(u64) -> Option<Entity>,
    ) {
        let (entity, character) = (parts.entity, &mut *parts.character);
        let (clocks, parent) = (Clocks::new(&self.time, &character.mover), self.parent_of(entity));
        let world = Surroundings { colliders, solids: self.solids.as_deref(), clocks };
        let frame = Frame { world: &world, clocks, end: self.time.elapsed(), parent };
        let react = |event: Event, mover: &mut Mover| {
            let Event { time, position, kind, .. } = event;
            if parts.moves.is_some() || !kind.is_for_moves() {
                let (time, position) = (clocks.to_app(time), position.as_vec3());
                let collider = solid(kind).and_then(&entity_of);
                let event = CharacterEvent { entity, time, position, kind, collider };
                self.messages.write(event);
                self.commands.trigger(event);
            }
            parts.moves.as_mut().map_or(Ok(()), |moves| moves.react(&event, mover, &world))
        };

        let played =
            frame.take_in(character, parts.tuning.0, parts.transform.translation).and_then(|()| {
                let advanced = frame.advance(character, &mut parts.input, react);
                parts.tuning.set_if_neq(CharacterTuning(*character.mover.tuning()));
                advanced
            });
        if let Placement::Written(translation) = character.placement
            && translation != parts.transform.translation
        {
            parts.transform.translation = translation;
        }
        if let Some(error) = played.err().filter(|error| character.fault != Some(error.name())) {
            let name = parts.name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
            log::error!("Character {entity}{name} cannot move: {error}");
        }
        character.fault = played.err().map(|error| error.name());
    }

    /// Composed afresh, since a `GlobalTransform` is a frame old, or not yet set.
    fn parent_of(&self, entity: Entity) -> DAffine3 {
        let ancestors = self.parents.iter_ancestors(entity);
        ancestors
            .map_while(|parent| self.transforms.get(parent).ok())
            .fold(DAffine3::IDENTITY, |below, parent| parent.compute_affine().as_daffine3() * below)
    }
}

fn solid(kind: EventKind) -> Option<u64> {
    match kind {
        EventKind::Landed { contact, .. } | EventKind::Contact { contact, .. } => {
            Some(contact.solid)
        }
        _ => None,
    }
}
