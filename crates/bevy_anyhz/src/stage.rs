//! Plays a [`Frame`] for a character, and tells the app what came of it.

use anyhz::{Error, Event, EventKind, Move, Mover, OpenAir};
use anyhz_host::{Record, Setup};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::frame::{Clocks, Frame};
use crate::hierarchy::Hierarchy;
use crate::ready_moves::ReadyMoves;
use crate::solids::{Colliders, Surroundings};
use crate::{
    Character, CharacterEvent, CharacterInput, CharacterMoves, CharacterPush, CharacterTuning,
    Solids,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Parts {
    pub entity: Entity,
    pub character: &'static mut Character,
    pub push: Option<&'static CharacterPush>,
    name: Option<&'static Name>,
    tuning: &'static mut CharacterTuning,
    ready_moves: ReadyMoves,
    own_moves: Option<&'static mut CharacterMoves>,
    input: &'static mut CharacterInput,
    transform: &'static mut Transform,
}

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    time: Res<'w, Time>,
    solids: Option<Res<'w, Solids>>,
    hierarchy: Hierarchy<'w, 's>,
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
        stage.play(&mut parts, &OpenAir);
    }
}

impl Stage<'_, '_> {
    /// Moves one character.
    pub fn play(&mut self, parts: &mut PartsItem, colliders: &dyn Colliders) {
        let (entity, character, end) = (parts.entity, &mut *parts.character, self.time.elapsed());
        let clocks = Clocks::new(end.saturating_sub(self.time.delta()), character.mover());
        let has_ready_moves = !parts.ready_moves.is_empty();
        let has_moves = has_ready_moves || parts.own_moves.is_some();
        let solids = self.solids.as_deref();
        let world = Surroundings { colliders, solids, clocks, has_zones: has_moves };
        let frame = Frame { world: &world, end, parent: self.hierarchy.above(entity) };
        let react = |event: Event, mover: &mut Mover| {
            if is_reported(&event, has_moves) {
                let event = CharacterEvent::new(entity, event, &world);
                self.messages.write(event);
                self.commands.trigger(event);
            }
            parts.own_moves.as_mut().map_or(Ok(()), |own| own.react(&event, mover, &world))
        };
        let complain = |what: &str, error: &Error| {
            let name = parts.name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
            log::error!("Character {entity}{name} {what}: {error}");
        };

        let mut setup = Setup::default();
        (setup.tuning, setup.push) = (parts.tuning.0, parts.push.map(|push| push.0));
        // Their memory outlasts their components, so taking one away does not end its cooldown.
        let keeps_moves = has_ready_moves || character.body.moves.is_some();
        setup.moves = keeps_moves.then(|| parts.ready_moves.settings());
        let refuse = |error: &Error| complain("keeps its last good setting", error);
        let taken_in = frame.take_in(character, setup, parts.transform.translation, refuse);
        let played = taken_in.and_then(|()| {
            let before = *character.mover().tuning();
            let advanced = frame.advance(character, &mut parts.input, react);
            if *character.mover().tuning() != before {
                parts.tuning.0 = *character.mover().tuning();
            }
            advanced
        });
        character.time = end;
        character.write(&mut parts.transform);
        if let Some(error) = played.err().filter(|error| character.fault != Some(error.name())) {
            complain("cannot move", &error);
        }
        character.fault = played.err().map(|error| error.name());
    }
}

/// Whether the app hears of an event. Moves hear of all.
fn is_reported(event @ Event { kind, .. }: &Event, has_moves: bool) -> bool {
    // A turning view alone makes over a hundred changes a second.
    *kind != EventKind::Changed
        && (has_moves || !kind.is_for_moves())
        && Record::of(event).is_some()
}
