//! Avian's colliders as an [`anyhz::World`].
//!
//! Avian's spatial query finds the colliders that are near. The sweep against each is then solved
//! in `f64`: a shape cast iterates to a tolerance in `f32`, where the mover follows a face exactly.
//!
//! | Module | Job |
//! |---|---|
//! | `space`, `body`, `shape` | Colliders and their bodies, as Avian has them |
//! | `clock`, `trail`, `placed` | Avian's steps, and a platform's course through them |
//! | `view`, `witness` | One character's sweeps, and whether a change has spoilt their answers |
//! | `draw`, `push` | Where a rider is drawn, and impulses on dynamic bodies |

mod body;
mod clock;
mod draw;
mod placed;
mod push;
mod shape;
mod space;
mod trail;
mod view;
mod witness;

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::{PhysicsSchedule, PhysicsStepSystems, PhysicsSystems};
use bevy_app::{App, FixedPostUpdate, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_transform::TransformSystems;

pub(crate) use self::draw::Offset;
pub(crate) use self::space::Space;
pub(crate) use self::view::{Fastest, View};
pub(crate) use self::witness::Witness;
use crate::stage::{Parts, Stage};
use crate::{Conveyor, OneWay, Phase};

/// A step moves platforms, and may come after the characters have moved.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AfterStep;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let moves = (move_characters, draw::riders).chain().run_if(is_added);
    let after_step = || AfterStep.after(PhysicsSystems::Writeback).run_if(is_added);
    let push = push::push.before(PhysicsStepSystems::First).ambiguous_with_all();
    app.register_type::<Conveyor>()
        .register_type::<OneWay>()
        .init_resource::<clock::Steps>()
        .configure_sets(FixedPostUpdate, after_step())
        .configure_sets(PostUpdate, after_step())
        .add_systems(schedule, moves.in_set(Phase::WithPhysics))
        .add_systems(PhysicsSchedule, (push, clock::note_step.in_set(PhysicsStepSystems::Last)))
        .add_systems(FixedPostUpdate, (trail::follow, draw::riders).chain().in_set(AfterStep))
        .add_systems(
            PostUpdate,
            draw::riders.in_set(AfterStep).before(TransformSystems::Propagate),
        );
}

pub(crate) fn is_added(trees: Option<Res<ColliderTrees>>) -> bool {
    trees.is_some()
}

fn move_characters(mut all: Query<Parts>, mut stage: Stage, space: Space) {
    let fastest = Fastest::default();
    for mut parts in &mut all {
        let witness = std::mem::take(&mut parts.character.witness);
        let pusher = parts.push.map(|_| parts.character.mover().position());
        let view = View::new(&space, &fastest, parts.entity, pusher, witness);
        stage.play(&mut parts, &view);
        parts.character.witness = view.into_witness();
    }
}
