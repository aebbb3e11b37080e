//! Avian's colliders as an [`anyhz::World`].
//!
//! Avian's spatial query finds the colliders that are near. The sweep against each is then solved
//! in `f64`: a shape cast iterates to a tolerance in `f32`, where the mover follows a face exactly.

pub(crate) mod clock;
mod placed;
mod shape;
mod space;
mod view;

use std::cell::OnceCell;

use avian3d::collider_tree::ColliderTrees;
use bevy_ecs::prelude::*;

use self::space::Space;
pub(crate) use self::view::Neighbours;
use self::view::View;
use crate::stage::{Parts, Stage};

pub(crate) fn is_added(trees: Option<Res<ColliderTrees>>) -> bool {
    trees.is_some()
}

pub(crate) fn move_characters(mut all: Query<Parts>, mut stage: Stage, space: Space) {
    let fastest = OnceCell::new();
    for mut parts in &mut all {
        let neighbours = std::mem::take(&mut parts.character.neighbours);
        if neighbours.have_departed(&space) {
            parts.character.world_changed();
        }
        let view = View::new(&space, parts.entity, &fastest, neighbours);
        stage.play(&mut parts, &view, |solid| space.collider(solid));
        parts.character.neighbours = view.into_neighbours();
    }
}
