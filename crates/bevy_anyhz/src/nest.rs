//! Characters that are descendants of characters, as a rider is of its mount.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::Character;
use crate::hierarchy::Hierarchy;
use crate::turning::Turning;

/// A copy of a character's `Transform`, which can be read while those of all characters are written.
#[derive(Component, Default)]
pub(crate) struct Nest(pub Transform);

pub(crate) fn note(mut all: Query<(&mut Nest, &Transform), With<Children>>) {
    all.iter_mut().for_each(|(mut nest, transform)| nest.0 = *transform);
}

/// Draws each again under the places that its ancestors have moved to.
pub(crate) fn redraw(
    mut all: Query<(Entity, &mut Character, &mut Transform, &mut Turning), With<ChildOf>>,
    nests: Query<(), With<Nest>>,
    hierarchy: Hierarchy,
) {
    for (entity, mut character, mut transform, mut turning) in &mut all {
        if character.is_drawn_at(transform.translation)
            && hierarchy.ancestors(entity).any(|it| nests.contains(it))
        {
            let (parent, offset) = (hierarchy.above(entity), character.drawn_offset());
            character.draw(offset, parent);
            character.write(&mut transform);
            turning.write(
                &mut transform,
                parent.to_scale_rotation_translation().1,
                character.mover(),
            );
        }
    }
}
