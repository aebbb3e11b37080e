//! Transforms in the world. They are composed afresh, since a `GlobalTransform` is a frame old, or
//! not yet set.

use anyhz::glam::DAffine3;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;

use crate::Character;
use crate::nest::Nest;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    transforms: Query<'w, 's, &'static Transform, Without<Character>>,
    nests: Query<'w, 's, &'static Nest>,
}

impl Hierarchy<'_, '_> {
    /// From the coordinates of an entity's `Transform` to the world's.
    pub fn above(&self, entity: Entity) -> DAffine3 {
        self.parent(entity).unwrap_or_default()
    }

    /// The same, unless they are one.
    pub fn parent(&self, entity: Entity) -> Option<DAffine3> {
        let ancestors = self.parents.iter_ancestors(entity).map_while(|parent| self.own(parent));
        ancestors.reduce(|below, parent| parent * below)
    }

    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors(entity)
    }

    /// Where an entity that is no character is drawn.
    #[cfg(feature = "avian")]
    pub fn of(&self, entity: Entity) -> Option<DAffine3> {
        Some(self.above(entity) * self.own(entity)?)
    }

    fn own(&self, entity: Entity) -> Option<DAffine3> {
        self.transforms
            .get(entity)
            .ok()
            .or_else(|| Some(&self.nests.get(entity).ok()?.0))
            .map(affine)
    }
}

pub(crate) fn affine(transform: &Transform) -> DAffine3 {
    transform.compute_affine().as_daffine3()
}
