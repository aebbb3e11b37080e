//! Avian's colliders as an [`anyhz::World`].
//!
//! Avian's spatial query finds the colliders that are near. The sweep against each is then solved
//! in `f64`: a shape cast iterates to a tolerance in `f32`, where the mover follows a face exactly.
//!
//! | Module | Job |
//! |---|---|
//! | `space`, `body`, `shape` | Colliders and their bodies, as Avian has them |
//! | `clock`, `trail`, `placed` | Avian's steps, and a platform's course through them |
//! | `limb` | Colliders that are placed within a body |
//! | `leap` | Shifts of the origin, and rollbacks |
//! | `view`, `witness`, `survey` | One character's sweeps, and whether a change has spoilt their answers |
//! | `draw`, `presence` | Where a rider is drawn, and each character's own body and collider |
//! | `push`, `bump` | Impulses on dynamic bodies, and what that collider does to them |
//! | `row` | Systems that run one after another |

mod body;
mod bump;
mod clock;
mod draw;
mod leap;
mod limb;
mod placed;
mod presence;
mod push;
mod row;
mod shape;
mod space;
mod survey;
mod trail;
mod view;
mod witness;

use avian3d::collider_tree::{ColliderTrees, update_moved_collider_aabbs};
use avian3d::prelude::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

pub(crate) use self::draw::Offset;
use self::row::Row;
pub(crate) use self::space::Space;
use self::survey::Changes;
pub(crate) use self::view::View;
pub(crate) use self::witness::Witness;
use crate::hierarchy::Hierarchy;
use crate::stage::{Parts, Stage};
use crate::{Character, Conveyor, GravityZone, OneWay, Phase, Turntable, gravity, nest};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let fixed = [
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedFirst.intern(),
        FixedLast.intern(),
    ];
    let is_fixed = fixed.contains(&schedule);
    let shown = (presence::dress, presence::show, update_moved_collider_aabbs::<Collider>);
    let shown = shown.chain().run_if(any_with_component::<Character>);
    // A new collider's bounds are those of its shape before that is scaled.
    let settle = (limb::settle, update_moved_collider_aabbs::<Collider>);
    let moves = (
        gravity::check,
        settle.chain().run_if(any_match_filter::<limb::IsNew>),
        draw::undo_easing,
        nest::note,
        leap::shift,
        leap::rewind,
        move_characters,
        draw::riders,
        (nest::note, nest::redraw).chain(),
        shown,
    );
    let moves = Row::Move.of(app, moves);
    let before_tick = Row::BeforeTick.of(app, leap::shift);
    // Between the ticks of a frame, a platform is not where it will be drawn.
    let riders = draw::riders.run_if(move || is_fixed);
    let after_tick = (presence::put_back, trail::follow, limb::follow, riders, presence::show);
    let after_tick = Row::AfterTick.of(app, after_tick);
    // A step moves platforms, and may come after the characters have moved.
    let after_frame = Row::AfterFrame.of(app, (presence::put_back, draw::riders, presence::show));
    let before_step = (push::push, presence::lead).chain().before(PhysicsStepSystems::First);
    let before_solver =
        bump::soften.after(PhysicsStepSystems::NarrowPhase).before(PhysicsStepSystems::Solver);
    app.register_type::<Conveyor>()
        .register_type::<GravityZone>()
        .register_type::<OneWay>()
        .register_type::<Turntable>()
        .init_resource::<clock::Steps>()
        .add_observer(presence::undress)
        .add_systems(schedule, moves.in_set(Phase::WithPhysics))
        .add_systems(PhysicsSchedule, (before_step, before_solver).ambiguous_with_all())
        .add_systems(
            PhysicsSchedule,
            (clock::note_step, presence::keep)
                .ambiguous_with_all()
                .in_set(PhysicsStepSystems::Last),
        )
        .add_systems(FixedPostUpdate, before_tick.in_set(PhysicsSystems::First))
        .add_systems(FixedPostUpdate, after_tick.after(PhysicsSystems::Writeback))
        .add_systems(
            PostUpdate,
            after_frame.after(PhysicsSystems::Writeback).before(TransformSystems::Propagate),
        );

    // Easing is for what moves in fixed ticks. It would take any other back to an older place.
    if !is_fixed {
        app.add_observer(|added: On<Add, Character>, mut commands: Commands| {
            commands.entity(added.entity).try_insert(NoTransformEasing);
        });
    }
}

pub(crate) fn is_added(trees: Option<Res<ColliderTrees>>) -> bool {
    trees.is_some()
}

fn move_characters(
    mut all: Query<Parts>,
    mut stage: Stage,
    space: Space,
    hierarchy: Hierarchy,
    mut changes: Changes,
) {
    let survey = changes.survey();
    let mut actors = Vec::from_iter(all.iter_mut().map(|mut parts| {
        let (entity, witness) = (parts.entity, std::mem::take(&mut parts.character.witness));
        let push =
            parts.push.map(|it| it.validate().map_or(parts.character.body.push, |()| Some(it.0)));
        let view =
            View::new(&space, &survey, entity, (parts.character.mover(), push.flatten()), witness);
        let mut actor = stage.cast(parts, view, space.layers_in_group(entity));
        // A ship has already sailed on by this frame's steps, where its child starts from before them.
        let ship = |it| draw::drawn_from_felt(it, actor.frame.start(), &space, &hierarchy);
        if let Some(sailed) = hierarchy.ancestors(entity).find_map(ship) {
            actor.frame.place_from(sailed.inverse());
        }
        actor
    }));
    stage.play(&mut actors);
    for actor in &mut actors {
        actor.parts.character.witness = actor.colliders.take_witness();
    }
}
