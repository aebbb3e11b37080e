//! Colliders that are placed within a body, and those that the game moves there.

use std::time::Duration;

use avian3d::physics_transform::PhysicsTransformConfig;
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use super::clock::Steps;
use super::placed::{Placed, pose};
use super::trail::Trail;
use crate::Character;

/// Avian's own number, for a round shape that is stretched.
const SUBDIVISIONS: u32 = 10;

/// Where a collider has been within its body since it joined.
#[derive(Component)]
pub(super) struct Rest(ColliderTransform);

pub(super) type IsNew = (Or<(Added<Collider>, Added<ColliderOf>)>, Without<Character>);

/// Gives a new collider the offset and scale that Avian's next step will. Until then its offset lacks
/// its parents' scale, and both are rounded otherwise.
pub(super) fn settle(
    mut new: Query<(Entity, &mut Collider, Option<&mut ColliderTransform>), IsNew>,
    nodes: Query<(&Transform, Has<RigidBody>)>,
    parents: Query<&ChildOf>,
    config: Res<PhysicsTransformConfig>,
) {
    for (entity, mut collider, offset) in &mut new {
        let line = Vec::from_iter([entity].into_iter().chain(parents.iter_ancestors(entity)));
        let mut composed = ColliderTransform::default();
        for (depth, (own, is_body)) in nodes.iter_many(line.iter().rev()).enumerate() {
            let (own, scale) = (ColliderTransform::from(*own), composed.scale * own.scale);
            composed = match is_body || depth == 0 {
                true => ColliderTransform { scale, ..ColliderTransform::default() },
                false => ColliderTransform {
                    translation: composed.transform_point(own.translation),
                    rotation: Rotation(composed.rotation.0 * own.rotation.0),
                    scale,
                },
            };
        }
        offset.filter(|_| line.len() > 1).map(|mut offset| offset.set_if_neq(composed));
        if config.transform_to_collider_scale && collider.scale() != composed.scale {
            collider.set_scale(composed.scale, SUBDIVISIONS);
        }
    }
}

type Limb = (Entity, &'static ColliderOf, &'static ColliderTransform, Option<&'static Rest>);
type MayHaveMoved = (Or<(Changed<ColliderTransform>, With<Trail>)>, Without<RigidBody>);
type Owner = (&'static Position, &'static Rotation, &'static Trail);

/// One that has ever moved within its body is a platform of its own. A loose body has no trail, and no limbs.
pub(super) fn follow(
    mut limbs: Query<(Limb, Option<&mut Trail>), MayHaveMoved>,
    bodies: Query<Owner, (With<RigidBody>, Without<Character>)>,
    mut steps: ResMut<Steps>,
    mut commands: Commands,
) {
    for ((entity, of, offset, rest), trail) in &mut limbs {
        let Ok((position, rotation, body_trail)) = bodies.get(of.body) else {
            trail.inspect(|_| _ = commands.entity(entity).try_remove::<Trail>());
            continue;
        };
        let within = |it: &ColliderTransform| pose(it.translation.as_dvec3(), it.rotation.0);
        let now = Placed::still(pose(position.0.as_dvec3(), rotation.0) * within(offset));
        if !now.affine().is_finite() {
            continue;
        }
        match (trail, rest) {
            (Some(mut trail), _) => trail.take_step(entity, now, &mut steps, || true),
            (None, Some(Rest(rest))) if within(rest) != within(offset) => {
                let mut before = body_trail.at(steps.end.saturating_sub(Duration::from_nanos(1)));
                before.pose *= within(rest);
                let mut trail = Trail::new(before);
                trail.take_step(entity, now, &mut steps, || true);
                commands.entity(entity).try_insert(trail);
            }
            (None, Some(_)) => {}
            (None, None) => _ = commands.entity(entity).try_insert(Rest(*offset)),
        }
    }
}
