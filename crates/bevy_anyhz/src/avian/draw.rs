//! Draws a rider where its platform is drawn. The mover is not touched.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use avian3d::prelude::TranslationInterpolation;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use super::space::Space;
use crate::character::{Character, Placement};
use crate::hierarchy::Hierarchy;

/// A platform that is drawn further than this from its course, in metres, has been teleported.
const MAX_OFFSET: f64 = 2.0;

/// The seconds that the offset takes to pass from one ground's to the next's, so as not to jolt.
const HANDOVER: f64 = 0.1;

/// How far from its mover a character is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offset {
    latest: DVec3,
    /// The body that it stands on, since when, and how far it was then from that body's offset.
    ground: Option<Entity>,
    since: Option<Duration>,
    gap: DVec3,
    /// The solid that it last stood on, which carries it through the air too.
    floor: Option<u64>,
}

impl Offset {
    pub fn latest(&self) -> DVec3 {
        self.latest
    }

    fn follow(&mut self, ground: Option<Entity>, exact: DVec3, time: Duration) {
        // One that is new or restored has no place to pass from.
        let is_new = self.since.is_none();
        if is_new || ground != self.ground {
            let gap = if is_new { DVec3::ZERO } else { self.latest - exact };
            (self.ground, self.since, self.gap) = (ground, Some(time), gap);
        }
        let left = 1.0 - time.saturating_sub(self.since.unwrap_or(time)).as_secs_f64() / HANDOVER;
        self.latest = exact + self.gap * left.max(0.0);
    }
}

pub(super) fn riders(
    mut all: Query<(Entity, &mut Character, &mut Transform)>,
    space: Space,
    hierarchy: Hierarchy,
) {
    // By collider and time. Most characters share one floor.
    let mut floors = BTreeMap::new();
    for (entity, mut character, mut transform) in &mut all {
        if !character.is_drawn_at(transform.translation) {
            continue;
        }
        let (mover, time, mut offset) = (character.mover(), character.time, character.offset);
        let read = |solid| {
            let ground = space.carrier(space.collider(solid)?);
            Some((ground, drawn_from_felt(ground, time, &space, &hierarchy)))
        };
        offset.floor = character.gait.ground.or(offset.floor);
        let floor = offset
            .floor
            .and_then(|solid| floors.entry((solid, time)).or_insert_with(|| read(solid)).as_ref());
        let exact = floor.and_then(|(_, drawn)| {
            let (drawn, felt) = (drawn.as_ref()?, mover.position());
            let exact = drawn.transform_point3(felt) - felt;
            (exact.length() <= MAX_OFFSET).then_some(exact)
        });
        offset.follow(floor.map(|&(ground, _)| ground), exact.unwrap_or_default(), time);
        if (offset.latest, character.offset.latest) != (DVec3::ZERO, DVec3::ZERO) {
            character.draw(offset.latest, hierarchy.above(entity));
            character.write(&mut transform);
        }
        character.bypass_change_detection().offset = offset;
    }
}

/// Where a character's easing starts from.
#[derive(Component)]
pub(super) struct EasedFrom(Vec3);

type Eased = (Entity, &'static Character, &'static mut Transform, Option<&'static mut EasedFrom>);

/// Easing stops where it is when a game turns the `Transform` between ticks. That is no teleport.
pub(super) fn undo_easing(
    mut all: Query<Eased, With<TranslationInterpolation>>,
    mut commands: Commands,
) {
    for (entity, character, mut transform, from) in &mut all {
        let now = transform.translation;
        let Some(mut from) = from else {
            commands.entity(entity).try_insert(EasedFrom(now));
            continue;
        };
        let start = std::mem::replace(&mut from.0, now);
        let Placement::Written(end) = character.placement else { continue };
        let way = start - end;
        let share = (now - end).dot(way) / way.length_squared();
        if (0.0..=1.0).contains(&share) && character.is_drawn_at(now - way * share) {
            character.write(&mut transform);
        }
    }
}

/// Takes a point of a platform from where a mover feels it at `time` to where it is drawn now.
pub(super) fn drawn_from_felt(
    platform: Entity,
    time: Duration,
    space: &Space,
    hierarchy: &Hierarchy,
) -> Option<DAffine3> {
    let felt = space.platform(platform, time)?.pose_at(time.as_secs_f64());
    let (_, turn, place) = hierarchy.of(platform)?.to_scale_rotation_translation();
    Some(DAffine3::from_rotation_translation(turn.normalize(), place) * felt.inverse())
}
