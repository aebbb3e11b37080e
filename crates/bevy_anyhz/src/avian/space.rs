//! Reads Avian's components.

use anyhz::Course;
use anyhz::glam::{DQuat, DVec3};
use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::Quat;
use bevy_time::Time;
use parry3d_f64::math::Pose;

use super::clock::LastStep;
use super::placed::Placed;
use crate::surface::{Conveyor, OneWay};

#[derive(SystemParam)]
pub(crate) struct Space<'w, 's> {
    pub spatial: SpatialQuery<'w, 's>,
    pub last_step: Res<'w, LastStep>,
    trees: Res<'w, ColliderTrees>,
    clock: Res<'w, Time<Physics>>,
    default_friction: Res<'w, DefaultFriction>,
    pieces: Query<'w, 's, Piece, (Without<Sensor>, Without<ColliderDisabled>)>,
    bodies: Query<'w, 's, Body>,
    layers: Query<'w, 's, &'static CollisionLayers>,
    parents: Query<'w, 's, &'static ChildOf>,
}

#[derive(QueryData)]
struct Piece {
    collider: &'static Collider,
    bounds: &'static ColliderAabb,
    position: &'static Position,
    rotation: &'static Rotation,
    friction: Option<&'static Friction>,
    margin: Option<&'static CollisionMargin>,
    conveyor: Option<&'static Conveyor>,
    is_one_way: Has<OneWay>,
    attachment: Option<(&'static ColliderOf, &'static ColliderTransform)>,
}

#[derive(QueryData)]
struct Body {
    entity: Entity,
    kind: &'static RigidBody,
    position: &'static Position,
    rotation: &'static Rotation,
    centre_of_mass: &'static ComputedCenterOfMass,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
    friction: Option<&'static Friction>,
    is_disabled: Has<RigidBodyDisabled>,
}

/// A collider that is neither a sensor nor disabled.
pub(super) struct Obstacle<'a> {
    pub collider: &'a Collider,
    pub placed: Placed,
    pub friction_scale: f64,
    /// How much thicker than its shape it is, in metres.
    pub margin: f64,
}

impl Space<'_, '_> {
    /// The collider that a hit's number stands for.
    pub fn collider(&self, solid: u64) -> Option<Entity> {
        Entity::try_from_bits(solid).filter(|&entity| self.pieces.contains(entity))
    }

    /// The speed of the fastest point of any kinematic body, in m/s.
    pub fn fastest_platform(&self) -> f64 {
        let speed = |entity| {
            let (placed, bounds) =
                (self.obstacle(entity)?.placed, self.pieces.get(entity).ok()?.bounds);
            Some(placed.top_speed(bounds.min.as_dvec3(), bounds.max.as_dvec3()))
        };
        let proxies = self.trees.kinematic_tree.proxies.iter();
        proxies.filter_map(|(_, proxy)| speed(proxy.collider)).fold(0.0, f64::max)
    }

    /// Whether the layers of the two interact, and the collider is no part of the character.
    pub(super) fn blocks(&self, collider: Entity, character: Entity) -> bool {
        let layers = |entity| self.layers.get(entity).copied().unwrap_or_default();
        layers(character).interacts_with(layers(collider))
            && collider != character
            && self.parents.iter_ancestors(collider).all(|ancestor| ancestor != character)
    }

    pub(super) fn obstacle(&self, entity: Entity) -> Option<Obstacle<'_>> {
        let piece = self.pieces.get(entity).ok()?;
        let attached = piece
            .attachment
            .and_then(|(of, offset)| Some((self.bodies.get(of.body).ok()?, offset)));
        let still = Placed {
            pose: pose(piece.position.0.as_dvec3(), piece.rotation.0),
            course: Course::default(),
        };
        let mut placed = attached.as_ref().map_or(still, |(body, offset)| {
            self.place(body, (body.entity != entity).then_some(offset))
        });
        placed.course.belt += piece.conveyor.map_or(DVec3::ZERO, |conveyor| conveyor.0.as_dvec3());
        placed.course.one_way = piece.is_one_way.then_some(DVec3::Y);
        let friction =
            piece.friction.or_else(|| attached?.0.friction).unwrap_or(&self.default_friction.0);
        let usual = Friction::default().dynamic_coefficient;
        let friction_scale = (friction.dynamic_coefficient / usual).into();
        let margin = piece.margin.map_or(0.0, |margin| margin.0.max(0.0).into());
        Some(Obstacle { collider: piece.collider, placed, friction_scale, margin })
    }

    /// A child's own `Position` is a step behind its body's, so it is placed by its `offset`.
    fn place(&self, body: &BodyItem, offset: Option<&ColliderTransform>) -> Placed {
        let origin = pose(body.position.0.as_dvec3(), body.rotation.0);
        let pose = offset.map_or(origin, |offset| {
            origin * pose(offset.translation.as_dvec3(), offset.rotation.0)
        });
        let mut course = Course::default();
        let rates = [body.velocity.0, body.spin.0]
            .map(|rate| rate.as_dvec3() * self.clock.relative_speed_f64());
        let is_moving = !(body.kind.is_static() || body.is_disabled || self.clock.is_paused());
        if is_moving && (rates[0] + rates[1]).is_finite() {
            course.time = self.last_step.end.as_secs_f64();
            course.pivot = origin.transform_point(body.centre_of_mass.0.as_dvec3());
            match body.kind.is_kinematic() {
                true => [course.velocity, course.spin] = rates,
                false => [course.belt, course.belt_spin] = rates,
            }
        }
        Placed { pose, course }
    }
}

/// A unit quaternion in `f32` is a little too long or short in `f64`, and would scale the shape.
pub(super) fn pose(translation: DVec3, rotation: Quat) -> Pose {
    Pose::from_parts(translation, DQuat::normalize(rotation.as_dquat()))
}
