//! A character as Avian sees it: a kinematic body, with a collider of its shape where it is drawn.

use std::time::Duration;

use anyhz::BodyShape;
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::components::Transform;

use super::clock::Steps;
use crate::Character;
use crate::hierarchy::Hierarchy;

/// A collider is made again when its axes have turned by this much, in radians: 2 mm at the head.
const TURNED: f32 = 1e-3;

/// On each character that has been shown to Avian.
#[derive(Component, Default)]
pub(super) struct Presence {
    /// The collider that the plugin gave it, unless the game has its own.
    outfit: Option<(Cut, Collider)>,
    /// Whether the plugin gave it its `RigidBody` too.
    has_lent_body: bool,
    /// Its `Transform` after a step's events, which Avian would otherwise put where the step ends.
    kept: Option<Transform>,
    /// How many seconds of its travel that step starts ahead of the mover.
    pub ahead: f32,
}

/// What a collider is made from.
#[derive(Clone, Copy)]
struct Cut {
    shape: BodyShape,
    radius: f32,
    height: f32,
    /// From the entity's axes, which the game may turn, to the body's.
    turn: Quat,
}

impl Cut {
    fn new(character: &Character, rotation: Quat) -> Self {
        let (tuning, shown) = (character.mover().tuning_in_force(), character.mover().shown());
        let turn = rotation.inverse() * character.mover().drawn_pose().1.as_quat();
        Self {
            shape: tuning.shape,
            radius: tuning.radius as f32,
            height: shown.height as f32,
            turn,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let keeps = |axis: Vec3| (self.turn * axis).abs_diff_eq(other.turn * axis, TURNED);
        (self.shape, self.radius, self.height) == (other.shape, other.radius, other.height)
            && keeps(Vec3::Y)
            && (self.shape != BodyShape::Box || keeps(Vec3::X))
    }

    /// Its origin is at the feet.
    fn collider(&self) -> Collider {
        let Self { shape, radius, height, turn } = *self;
        let up = turn * Vec3::Y;
        let standing = |centred| Collider::compound(vec![(up * height / 2.0, turn, centred)]);
        match shape {
            BodyShape::Box => standing(Collider::cuboid(2.0 * radius, height, 2.0 * radius)),
            BodyShape::Cylinder => standing(Collider::cylinder(radius, height)),
            _ => Collider::capsule_endpoints(radius, up * radius, up * (height - radius)),
        }
    }
}

impl Presence {
    fn wears(&self, collider: &Collider) -> bool {
        let is_it = |own: &Collider| std::sync::Arc::ptr_eq(&own.shape().0, &collider.shape().0);
        self.outfit.as_ref().is_some_and(|(_, own)| is_it(own))
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Wardrobe {
    entity: Entity,
    character: &'static Character,
    transform: &'static Transform,
    presence: Option<&'static mut Presence>,
    collider: Option<&'static mut Collider>,
    body: Option<&'static RigidBody>,
    will_have_collider: Has<ColliderConstructor>,
    children: Option<Ref<'static, Children>>,
    attached: Option<Ref<'static, RigidBodyColliders>>,
}

type IsSolid =
    (Or<(With<Collider>, With<ColliderConstructor>)>, Without<Sensor>, Without<RigidBody>);

/// Gives each character a body, and a collider that fits it unless the game has given it one.
pub(super) fn dress(
    mut all: Query<Wardrobe>,
    (children, solids): (Query<&Children>, Query<(), IsSolid>),
    hierarchy: Hierarchy,
    mut commands: Commands,
) {
    for mut it in all.iter_mut().filter(|it| it.character.is_placed()) {
        let mut entity = commands.entity(it.entity);
        if it.body.is_some_and(RigidBody::is_dynamic) {
            log::error!(
                "Character {} is made kinematic. To make it dynamic, remove its Character.",
                it.entity
            );
            entity.try_insert(RigidBody::Kinematic);
        } else if it.body.is_none() {
            // Avian would move a body with no such place to the origin.
            let (position, rotation) = place(&hierarchy, it.entity, it.transform);
            if !(position.is_finite() && rotation.is_finite()) {
                continue;
            }
            // It would also put the `Transform` back where an earlier body, such as a ragdoll, lay.
            entity.try_remove::<(Position, Rotation)>().try_insert(RigidBody::Kinematic);
        }
        let mut new = Presence::default();
        let is_new = it.presence.is_none();
        let presence = it.presence.as_mut().map_or(&mut new, |it| it.bypass_change_detection());
        presence.has_lent_body |= it.body.is_none();
        let is_worn = it.collider.as_ref().is_some_and(|collider| presence.wears(collider));
        let may_have_proxy = !is_worn
            || it.children.is_some_and(|it| it.is_changed())
            || it.attached.is_some_and(|it| it.is_changed());
        let has_proxy = (it.collider.is_some() && !is_worn)
            || it.will_have_collider
            || (may_have_proxy
                && children.iter_descendants(it.entity).any(|it| solids.contains(it)));

        let cut = Cut::new(it.character, place(&hierarchy, it.entity, it.transform).1);
        let fits = is_worn && presence.outfit.as_ref().is_some_and(|(old, _)| old.is_like(&cut));
        if has_proxy {
            presence.outfit = None;
            if is_worn {
                entity.try_remove::<Collider>();
            }
        } else if !fits && cut.turn.is_finite() {
            let collider = cut.collider();
            presence.outfit = Some((cut, collider.clone()));
            match it.collider {
                Some(mut worn) => *worn = collider,
                None => _ = entity.try_insert(collider),
            }
        }
        if is_new {
            entity.try_insert(new);
        }
    }
}

/// Takes back what it gave, at once, so that what the game inserts next is left alone.
pub(super) fn undress(
    removed: On<Remove, Character>,
    all: Query<(&Presence, Option<&RigidBody>, Option<&Collider>)>,
    mut commands: Commands,
) {
    let Ok((presence, body, collider)) = all.get(removed.entity) else { return };
    let mut entity = commands.entity(removed.entity);
    entity.try_remove::<Presence>();
    let is_worn = collider.is_some_and(|collider| presence.wears(collider));
    if is_worn {
        entity.try_remove::<Collider>();
    }
    if body.is_some_and(RigidBody::is_kinematic) {
        entity.try_insert(LinearVelocity::ZERO);
        if presence.has_lent_body {
            entity.try_remove::<RigidBody>();
        }
        if presence.has_lent_body && (is_worn || collider.is_none()) {
            // A later body would take its place from these, and not from its `Transform`.
            entity.try_remove::<(Position, Rotation)>();
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Double {
    entity: Entity,
    character: &'static Character,
    kind: &'static RigidBody,
    presence: &'static mut Presence,
    transform: &'static mut Transform,
    position: &'static mut Position,
    rotation: &'static mut Rotation,
    velocity: &'static mut LinearVelocity,
    collider: Option<&'static mut Collider>,
    attached: Option<&'static RigidBodyColliders>,
}

type Parts<'w, 's> = Query<
    'w,
    's,
    (&'static ColliderTransform, &'static mut Position, &'static mut Rotation),
    Without<RigidBody>,
>;

impl DoubleItem<'_, '_> {
    /// Puts the body where the character is drawn, and `ahead` of that along its velocity. With `None`
    /// it stands there.
    fn show(&mut self, hierarchy: &Hierarchy, ahead: Option<Duration>, parts: &mut Parts) {
        let (drawn, rotation) = place(hierarchy, self.entity, &self.transform);
        if !(self.kind.is_kinematic() && drawn.is_finite() && rotation.is_finite()) {
            return;
        }
        let velocity = ahead.map_or(Vec3::ZERO, |_| self.character.gait.velocity);
        self.velocity.set_if_neq(LinearVelocity(velocity));
        self.position
            .set_if_neq(Position(drawn + velocity * ahead.unwrap_or_default().as_secs_f32()));
        self.rotation.set_if_neq(Rotation(rotation));
        if let Some(collider) = &mut self.collider
            && collider.scale() != Vec3::ONE
            && self.presence.wears(collider)
        {
            collider.set_scale(Vec3::ONE, 0);
        }
        let mut parts = parts.iter_many_mut(self.attached.into_iter().flatten());
        while let Some((offset, mut position, mut turn)) = parts.fetch_next() {
            position.set_if_neq(Position(self.position.0 + rotation * offset.translation));
            turn.set_if_neq(Rotation((rotation * offset.rotation.0).normalize()));
        }
    }
}

/// After characters have moved, so that a ray finds each where it is drawn.
pub(super) fn show(mut all: Query<Double>, mut parts: Parts, hierarchy: Hierarchy) {
    all.iter_mut().for_each(|mut it| it.show(&hierarchy, Some(Duration::ZERO), &mut parts));
}

/// As a step ends, when the observers of its collisions may have teleported a character.
pub(super) fn keep(mut all: Query<(&mut Presence, &Transform)>) {
    for (mut presence, transform) in &mut all {
        presence.bypass_change_detection().kept = Some(*transform);
    }
}

/// After a step.
pub(super) fn put_back(mut all: Query<(&mut Presence, &mut Transform)>) {
    for (mut presence, mut transform) in &mut all {
        if let Some(kept) = presence.bypass_change_detection().kept.take() {
            transform.set_if_neq(kept);
        }
    }
}

/// Before a step. Characters move once a frame, so each later step of a frame starts further on.
pub(super) fn lead(
    mut all: Query<Double>,
    mut parts: Parts,
    hierarchy: Hierarchy,
    (steps, fixed, frame): (Res<Steps>, Res<Time<Fixed>>, Res<Time<Virtual>>),
) {
    let start = fixed.elapsed().saturating_sub(fixed.delta());
    // One that has not got this far is not being moved, as behind a menu.
    let due = start.min(frame.elapsed().saturating_sub(frame.delta()));
    for mut it in all.iter_mut().filter(|it| it.kind.is_kinematic()) {
        let ahead =
            if steps.are_fixed { start.saturating_sub(it.character.time) } else { Duration::ZERO };
        let ahead = (it.character.time >= due).then_some(ahead);
        it.presence.bypass_change_detection().ahead = ahead.unwrap_or_default().as_secs_f32();
        it.show(&hierarchy, ahead, &mut parts);
    }
}

/// The place and rotation of a character's `Transform` in the world.
fn place(hierarchy: &Hierarchy, entity: Entity, transform: &Transform) -> (Vec3, Quat) {
    let Some(parent) = hierarchy.parent(entity) else {
        return (transform.translation, transform.rotation.normalize());
    };
    let turn = parent.to_scale_rotation_translation().1.as_quat();
    let position = parent.transform_point3(transform.translation.as_dvec3());
    (position.as_vec3(), (turn * transform.rotation).normalize())
}
