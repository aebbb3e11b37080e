//! What a character's collider does to dynamic bodies.
//!
//! To Avian a kinematic body has no limit to its mass, and would throw aside whatever it walked
//! toward. So it only stops what runs into it, and leaves pushing to [`CharacterPush`]. What is too
//! slight to block it is thrown aside all the same.
//!
//! [`CharacterPush`]: crate::CharacterPush

use anyhz::Heft;
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::Time;

use super::body::Weight;
use super::presence::Presence;
use crate::Character;

/// A gap that no body crosses in a step, in metres.
const OUT_OF_REACH: f32 = 1e3;

pub(super) fn soften(
    mut contacts: ResMut<ContactGraph>,
    characters: Query<(&Character, &Presence, &LinearVelocity)>,
    bodies: Query<(&RigidBody, Weight), Without<Character>>,
    colliders: Query<&ColliderOf>,
    (step, substeps): (Res<Time<Physics>>, Res<SubstepCount>),
) {
    // The solver looks one substep past the end of a step.
    let reach = step.delta_secs() * (1.0 + 1.0 / substeps.0.max(1) as f32);
    if characters.is_empty() {
        return;
    }
    for pair in contacts.iter_active_touching_mut() {
        let Some((first, second)) = pair.body1.zip(pair.body2) else { continue };
        // Normals point from the first to the second.
        for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            let Ok((kind, weight)) = bodies.get(other) else { continue };
            let Ok((character, presence, velocity)) = characters.get(own) else { continue };
            if !kind.is_dynamic() || Heft::of(weight.mass(), character.body.push) == Heft::Slight {
                continue;
            }
            let shown = character.mover().shown();
            let ground = shown.ground.and_then(Entity::try_from_bits);
            let is_ground =
                ground.is_some_and(|it| colliders.get(it).is_ok_and(|of| of.body == other));
            let travel = (velocity.0 - shown.carried.as_vec3()) * (presence.ahead + reach);
            for manifold in &mut pair.manifolds {
                let approach = (sign * manifold.normal.dot(travel)).max(0.0);
                manifold.friction = 0.0;
                for point in &mut manifold.points {
                    point.penetration -= if is_ground { OUT_OF_REACH } else { approach };
                    point.warm_start_normal_impulse = 0.0;
                }
            }
        }
    }
}
