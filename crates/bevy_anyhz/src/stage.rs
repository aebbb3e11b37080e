//! Plays a frame for all characters as one group, and tells the app what came of it.

use anyhz::{Error, Event, EventKind, Move, Mover, OpenAir, Tuning};
use anyhz_host::{Group, Layers, Record, Setup};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::character::Placement;
use crate::frame::{Clocks, Frame};
use crate::hierarchy::Hierarchy;
use crate::ready_moves::ReadyMoves;
use crate::solids::{Colliders, Solids};
use crate::turning::{Turning, does_face};
use crate::{
    Character, CharacterAnimator, CharacterCamera, CharacterEvent, CharacterGroup, CharacterInput,
    CharacterMoves, CharacterPush, CharacterTuning,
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
    turning: &'static mut Turning,
    camera: Option<&'static mut CharacterCamera>,
    animator: Option<&'static mut CharacterAnimator>,
    controls: Controls,
}

#[cfg(feature = "controls")]
type Controls = Option<&'static mut crate::CharacterControls>;
/// A stand-in, as the derive takes no `cfg` on a field.
#[cfg(not(feature = "controls"))]
type Controls = Entity;

#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    time: Res<'w, Time>,
    group: ResMut<'w, CharacterGroup>,
    solids: Option<Res<'w, Solids>>,
    hierarchy: Hierarchy<'w, 's>,
    messages: MessageWriter<'w, CharacterEvent>,
    commands: Commands<'w, 's>,
}

/// One character through one frame.
pub(crate) struct Actor<'w, 's, C> {
    pub parts: PartsItem<'w, 's>,
    pub colliders: C,
    layers: Layers,
    has_moves: bool,
    pub frame: Frame,
    has_begun: bool,
    /// The tuning that the frame began with, if that is not the component's, which is at fault.
    mended: Option<Box<Tuning>>,
    outcome: Result<(), Error>,
}

/// The system for an app with no physics engine.
pub(crate) fn move_characters(mut all: Query<Parts>, mut stage: Stage, mut warned: Local<bool>) {
    if !all.is_empty() && stage.solids.is_none() && !std::mem::replace(&mut *warned, true) {
        log::warn!("Characters have nothing to stand on. Add Avian's PhysicsPlugins or Solids.");
    }
    let mut actors: Vec<_> =
        all.iter_mut().map(|it| stage.cast(it, OpenAir, Layers::ALL)).collect();
    stage.play(&mut actors);
}

impl Stage<'_, '_> {
    pub fn cast<'w, 's, C>(
        &self,
        parts: PartsItem<'w, 's>,
        colliders: C,
        layers: Layers,
    ) -> Actor<'w, 's, C> {
        let end = self.time.elapsed();
        let clocks = Clocks::new(end.saturating_sub(self.time.delta()), parts.character.mover());
        let frame = Frame::new(clocks, end, self.hierarchy.above(parts.entity));
        let has_moves = !parts.ready_moves.is_empty() || parts.own_moves.is_some();
        let (has_begun, mended, outcome) = (false, None, Ok(()));
        Actor { parts, colliders, layers, has_moves, frame, has_begun, mended, outcome }
    }

    /// Moves every character.
    pub fn play<C: Colliders>(&mut self, actors: &mut [Actor<C>]) {
        let (group, solids) = (&mut self.group.0, self.solids.as_deref());
        let begun = group.begin_span(self.time.delta()).map(drop);
        for actor in actors.iter_mut() {
            actor.outcome = begun.and_then(|()| actor.begin(solids));
            actor.has_begun = actor.outcome.is_ok();
            actor.outcome = actor.outcome.and(actor.begin_followers());
        }
        let mut events = Vec::new();
        while group.next_leg(|roll| {
            for Actor { parts, layers, .. } in
                actors.iter().filter(|it| it.parts.character.is_placed())
            {
                roll.add(parts.entity.to_bits(), *layers, &parts.character.body);
            }
        }) {
            let playing = actors.iter_mut().filter(|actor| actor.has_begun);
            playing.for_each(|actor| actor.play_leg(group, solids, &mut events));
        }
        actors.iter_mut().for_each(|actor| actor.end(solids));
        events.sort_by_key(|event| event.time);
        self.messages.write_batch(events.iter().copied());
        events.into_iter().for_each(|event| self.commands.trigger(event));
    }
}

impl<C: Colliders> Actor<'_, '_, C> {
    fn begin(&mut self, solids: Option<&Solids>) -> Result<(), Error> {
        let (world, parts) =
            (self.frame.world(&self.colliders, solids, self.has_moves), &mut self.parts);
        let mut setup = Setup::default();
        (setup.tuning, setup.push) = (parts.tuning.0, parts.push.map(|push| push.0));
        // Their memory outlasts their components, so taking one away does not end its cooldown.
        let keeps_moves = !parts.ready_moves.is_empty() || parts.character.body.moves.is_some();
        setup.moves = keeps_moves.then(|| parts.ready_moves.settings());
        let who = (parts.entity, parts.name);
        let refuse = |error: &Error| complain(who, "keeps its last good setting", error);
        let character = &mut *parts.character;
        #[cfg(feature = "controls")]
        if let Some(controls) = parts.controls.as_mut().filter(|_| !character.is_placed()) {
            controls.remind();
        }
        let is_restored =
            character.time.is_zero() && !matches!(character.placement, Placement::New);
        self.frame.take_in(character, &mut setup, parts.transform.translation, &world, refuse)?;
        self.mended = character.body.has_refused().then(|| Box::new(setup.tuning));
        let (rotation, parent) = (parts.transform.rotation, self.frame.parent_rotation());
        let turned = parts.turning.read(rotation, parent, character.mover());
        if let Some(yaw) = turned.filter(|_| does_face(character.mover()) && !is_restored) {
            character.body.mover.set_yaw(yaw)?;
        }
        self.frame.begin(character, &mut parts.input, &world)?;
        if !does_face(character.mover()) && parts.turning.yaw() != 0.0 {
            self.frame.face_motions(&mut parts.input, parts.turning.yaw());
        }
        Ok(())
    }

    /// A bad setting of these does not stop the character.
    fn begin_followers(&mut self) -> Result<(), Error> {
        let parts = &mut self.parts;
        let PartsItem { character, camera, animator, turning, .. } = parts;
        let camera = camera.as_mut().map_or(Ok(()), |it| it.begin(character, turning.yaw()));
        let outcome = camera.and(animator.as_mut().map_or(Ok(()), |it| it.begin(character)));
        #[cfg(feature = "controls")]
        if let Some(controls) = &mut parts.controls {
            return outcome.and(controls.begin(character, parts.turning.yaw()));
        }
        outcome
    }

    fn play_leg(
        &mut self,
        group: &mut Group,
        solids: Option<&Solids>,
        events: &mut Vec<CharacterEvent>,
    ) {
        let has_moves = self.has_moves;
        let world = self.frame.world(&self.colliders, solids, has_moves);
        let PartsItem { entity, character, own_moves, input, .. } = &mut self.parts;
        let react = |event: Event, mover: &mut Mover| {
            if is_reported(&event, has_moves) {
                events.push(CharacterEvent::new(*entity, event, &world));
            }
            own_moves.as_mut().map_or(Ok(()), |own| own.react(&event, mover, &world))
        };
        let turn = group.turn(entity.to_bits(), &mut character.body, &world);
        let played = self.frame.play_leg(character, input, (group, turn), &world, react);
        self.outcome = self.outcome.and(played);
    }

    fn end(&mut self, solids: Option<&Solids>) {
        let parts = &mut self.parts;
        let PartsItem {
            entity,
            name,
            character,
            tuning,
            transform,
            turning,
            camera,
            animator,
            input,
            ..
        } = parts;
        let world = self.frame.world(&self.colliders, solids, false);
        let piloted = character.body.view(&world);
        #[cfg(feature = "controls")]
        parts.controls.iter_mut().for_each(|it| it.end(character, piloted));
        camera.iter_mut().for_each(|it| it.end(character, piloted, &world));
        animator.iter_mut().for_each(|it| it.end(character));
        let before = self.mended.as_deref().unwrap_or(&tuning.0);
        if self.has_begun && before != character.mover().tuning() {
            tuning.0 = *character.mover().tuning();
        }
        self.frame.end(character, input, self.has_begun);
        character.write(transform);
        turning.write(transform, self.frame.parent_rotation(), character.mover());
        let fault = self.outcome.err();
        if let Some(error) = fault.filter(|error| character.fault != Some(error.name())) {
            complain(
                (*entity, *name),
                if self.has_begun { "has a fault" } else { "cannot move" },
                &error,
            );
        }
        character.fault = fault.map(|error| error.name());
    }
}

fn complain((entity, name): (Entity, Option<&Name>), what: &str, error: &Error) {
    let name = name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
    log::error!("Character {entity}{name} {what}: {error}");
}

/// Whether the app hears of an event. Moves hear of all.
fn is_reported(event @ Event { kind, .. }: &Event, has_moves: bool) -> bool {
    let is_for_moves = kind.is_for_moves() || kind.detail().zone.is_some();
    // A turning view alone makes over a hundred changes a second.
    *kind != EventKind::Changed && (has_moves || !is_for_moves) && Record::of(event).is_some()
}
