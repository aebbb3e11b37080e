//! Moves of the whole scene, which are no travel: a shift of its origin, and a rollback.

use anyhz::glam::DVec3;
use avian3d::collider_tree::update_moved_collider_aabbs;
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;

use super::body::Body;
use super::clock::Steps;
use super::trail::Trail;
use crate::character::{Character, Placement};
use crate::hierarchy::Hierarchy;

/// A character that is put less far than this, in metres, is only teleported.
const LEAST_SHIFT: f64 = 2.0;

/// A body was shifted with a character if the two went the same way to within this, in metres.
/// Easing draws a body up to a step's travel from where it is.
const SAME_SHIFT: f64 = 1.0;

/// The same for two that differ only by the rounding of `f32`, as a share of the numbers.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// When a character and colliders are put far away together, Avian would not know until its next
/// step, and the character would have lost its ground by then. This moves them all at once.
pub(super) fn shift(
    mut characters: Query<(Entity, &mut Character, &Transform)>,
    mut bodies: Query<(Entity, &mut Position, Option<&mut Trail>), Without<Character>>,
    hierarchy: Hierarchy,
    mut commands: Commands,
) {
    let jump = |entity, character: &Character, transform: &Transform| {
        let parent = hierarchy.parent(entity);
        (parent.is_some() || !character.is_drawn_at(transform.translation)).then_some(())?;
        let now = parent.unwrap_or_default().transform_point3(transform.translation.as_dvec3());
        let jump = now - (character.mover().drawn_pose().0 + character.drawn_offset());
        (character.is_placed() && jump.is_finite() && jump.length() >= LEAST_SHIFT).then_some(jump)
    };
    let Some(by) = characters.iter().find_map(|(entity, it, at)| jump(entity, it, at)) else {
        return;
    };
    let is_exact =
        |own: DVec3, at: DVec3| own.distance(by) <= ROUNDING * (at.length() + by.length());
    let mut has_company = false;
    for (entity, mut position, trail) in &mut bodies {
        let Some(drawn) = hierarchy.of(entity).map(|pose| pose.translation) else { continue };
        let own = drawn - position.0.as_dvec3();
        if own.distance(by) <= SAME_SHIFT {
            let before = position.0.as_dvec3();
            position.0 = if is_exact(own, drawn) { drawn } else { before + by }.as_vec3();
            trail.into_iter().for_each(|mut trail| trail.shift(position.0.as_dvec3() - before));
            has_company = true;
        }
    }
    if !has_company {
        return;
    }
    for (entity, mut character, transform) in &mut characters {
        let is_along =
            jump(entity, &character, transform).is_some_and(|it| it.distance(by) <= SAME_SHIFT);
        if is_along && character.body.mover.shift(by).is_ok() {
            character.placement = Placement::Written(transform.translation);
        }
    }
    commands.run_system_cached(update_moved_collider_aabbs::<Collider>);
}

/// When characters are restored, each platform that has been put back where it lately was takes up
/// the course that it had there.
pub(super) fn rewind(
    characters: Query<&Character>,
    mut platforms: Query<(Body, &mut Trail)>,
    mut steps: ResMut<Steps>,
    (time, physics): (Res<Time>, Res<Time<Physics>>),
) {
    if !characters.iter().any(|it| matches!(it.placement, Placement::Restored)) {
        return;
    }
    if steps.end > time.elapsed() {
        // The fixed clock has been rolled back too, and this is its first tick since.
        steps.end = time.elapsed().saturating_sub(time.delta());
        steps.recent.clear();
    }
    for (body, mut trail) in &mut platforms {
        if let Some(now) = body.placed(&physics, steps.end) {
            trail.rewind(&now, steps.end);
        }
    }
}
