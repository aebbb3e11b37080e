//! Reads Avian's components.

use std::time::Duration;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Heft, Hit, Push, Sweep, Zone};
use anyhz_host::Layers;
use avian3d::collider_tree::{ColliderTree, ColliderTrees};
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;

use super::body::Body;
use super::clock::Steps;
use super::placed::{Placed, pose};
use super::shape;
use super::trail::Trail;
use super::witness::Role;
use crate::{Character, Conveyor, GravityZone, OneWay, Turntable};

#[derive(SystemParam)]
pub(crate) struct Space<'w, 's> {
    pub steps: Res<'w, Steps>,
    trees: Res<'w, ColliderTrees>,
    clock: Res<'w, Time<Physics>>,
    default_friction: Res<'w, DefaultFriction>,
    pieces: Query<'w, 's, Piece, Without<ColliderDisabled>>,
    finishes: Query<'w, 's, Finish>,
    bounds: Query<'w, 's, &'static ColliderAabb>,
    bodies: Query<'w, 's, (Body, Option<&'static Trail>)>,
    attached: Query<'w, 's, &'static RigidBodyColliders>,
    layers: Query<'w, 's, &'static CollisionLayers>,
    sensors: Query<'w, 's, (), With<Sensor>>,
    parents: Query<'w, 's, &'static ChildOf>,
    characters: Query<'w, 's, Has<ColliderDisabled>, With<Character>>,
    pub gravity: Query<'w, 's, &'static GravityZone>,
}

#[derive(QueryData)]
struct Piece {
    collider: &'static Collider,
    bounds: &'static ColliderAabb,
    margin: Option<&'static CollisionMargin>,
    attachment: Option<(&'static ColliderOf, &'static ColliderTransform)>,
    is_platform: Has<Trail>,
}

/// What a collider has of its own, or else from its body.
#[derive(QueryData)]
struct Finish {
    friction: Option<&'static Friction>,
    conveyor: Option<&'static Conveyor>,
    turntable: Option<&'static Turntable>,
    is_one_way: Has<OneWay>,
}

/// The character that a collider is looked at for.
#[derive(Clone, Copy)]
pub(super) struct Onlooker {
    pub entity: Entity,
    /// At rest, where it is.
    pub body: Sweep,
    pub push: Option<Push>,
    /// Whether the platform that carries it is met a step behind its poses.
    pub is_behind: bool,
}

/// A collider that is not disabled.
pub(super) struct Obstacle<'a> {
    pub entity: Entity,
    pub placed: Placed,
    /// Whether a step may have moved it.
    pub is_lively: bool,
    collider: &'a Collider,
    heft: Heft,
    friction_scale: f64,
    /// How much thicker than its shape it is, in metres.
    margin: f64,
}

/// A collider that is the same to every character, all through the frame.
pub(super) struct Scenery<'a> {
    pub obstacle: Obstacle<'a>,
    pub kind: Kind,
}

/// What says whether a character has to do with a collider.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub role: Role,
    pub layers: CollisionLayers,
}

impl Obstacle<'_> {
    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let first = |sweep: &Sweep, shift| {
            let mut first = None;
            self.each_hit(sweep, shift, &mut |hit| {
                first = sweep.first(first.into_iter().chain([hit]))
            });
            first
        };
        self.placed.course.sweep(sweep, first)
    }

    pub fn contacts(&self, body: &Sweep, found: impl FnMut(Hit)) {
        self.placed.course.contacts(body, found, |shift, found| self.each_hit(body, shift, found));
    }

    /// Visits the hit on each convex piece, once its course has shifted it.
    fn each_hit(&self, sweep: &Sweep, shift: DAffine3, found: &mut dyn FnMut(Hit)) {
        let (shape, pose) = (&**self.collider.shape_scaled(), self.placed.shifted(shift));
        shape::each_hit(shape, pose, self.margin, sweep, &mut |mut hit| {
            (hit.solid, hit.friction_scale) = (self.entity.to_bits(), self.friction_scale);
            self.heft.felt(sweep, hit).map(&mut *found);
        });
    }
}

impl Space<'_, '_> {
    /// The collider that a hit's number stands for.
    pub fn collider(&self, solid: u64) -> Option<Entity> {
        let is_known =
            |&entity: &Entity| self.pieces.contains(entity) || self.characters.contains(entity);
        Entity::try_from_bits(solid).filter(is_known)
    }

    /// The body that carries a collider, or else the collider itself.
    pub(super) fn carrier(&self, collider: Entity) -> Entity {
        let attachment = self
            .pieces
            .get(collider)
            .ok()
            .filter(|it| !it.is_platform)
            .and_then(|it| it.attachment);
        attachment.map(|(of, _)| of.body).filter(|&it| self.bodies.contains(it)).unwrap_or(collider)
    }

    /// The course of a platform that has ever moved, as it was known at a time.
    pub(super) fn platform(&self, carrier: Entity, time: Duration) -> Option<Placed> {
        (!self.characters.contains(carrier)).then_some(())?;
        let is_tracked = self.bodies.get(carrier).ok()?.1.is_some_and(Trail::is_tracked);
        self.place(carrier, time, None).filter(|placed| is_tracked || !placed.course.is_still())
    }

    /// Visits the colliders whose bounds meet these. The kinematic tree is searched only if it
    /// `has_platforms`, as in a crowd it is full of characters.
    pub(super) fn each_near(
        &self,
        bounds: ColliderAabb,
        has_platforms: bool,
        mut visit: impl FnMut(Entity),
    ) {
        let ColliderTrees { dynamic_tree, kinematic_tree, static_tree, standalone_tree } =
            &*self.trees;
        let kinematic_tree = Some(kinematic_tree).filter(|_| has_platforms);
        let trees = [dynamic_tree, static_tree, standalone_tree].into_iter().chain(kinematic_tree);
        for tree in trees.filter(|tree| !tree.proxies.is_empty()) {
            tree.aabb_traverse(bounds.into(), |proxy| {
                // A tree's own bounds are wider.
                let is_near =
                    |it: &Entity| self.bounds.get(*it).is_ok_and(|it| it.intersects(&bounds));
                tree.get_proxy(proxy).map(|it| it.collider).filter(is_near).map(&mut visit);
                true
            });
        }
    }

    pub(super) fn has_platforms(&self) -> bool {
        self.kinematic().next().is_some()
    }

    /// Whether a step could move anything.
    pub(super) fn is_lively(&self) -> bool {
        !self.steps.moving.is_empty()
            || colliders(&self.trees.dynamic_tree).chain(self.kinematic()).next().is_some()
    }

    /// The colliders of kinematic bodies, but for those of characters that are no zones.
    fn kinematic(&self) -> impl Iterator<Item = Entity> {
        let all = self.trees.kinematic_tree.proxies.iter().map(|(_, proxy)| proxy);
        let is_character = |body: Entity| self.characters.contains(body);
        all.filter(move |it| it.is_sensor() || !it.body.is_some_and(is_character))
            .map(|it| it.collider)
    }

    /// The speed of the fastest point of any platform in this frame, in m/s.
    pub(super) fn fastest_platform(&self) -> f64 {
        let speed = |collider| {
            let (bounds, carrier) =
                (self.pieces.get(collider).ok()?.bounds, self.carrier(collider));
            let speed = |it: &Placed| it.top_speed(bounds.min.as_dvec3(), bounds.max.as_dvec3());
            match self.bodies.get(carrier).ok()?.1 {
                Some(trail) => trail.courses().map(speed).reduce(f64::max),
                None => self.place(carrier, Duration::MAX, None).as_ref().map(speed),
            }
        };
        let moved = self.steps.moving.iter().flat_map(|&body| {
            self.attached.get(body).into_iter().flat_map(|attached| attached.iter()).chain([body])
        });
        self.kinematic().chain(moved).filter_map(speed).fold(0.0, f64::max)
    }

    /// The speed of the fastest dynamic body, in m/s.
    pub(super) fn fastest_loose_body(&self) -> f64 {
        let place = |collider| self.place(self.carrier(collider), Duration::MAX, None);
        let loose = colliders(&self.trees.dynamic_tree).filter_map(place);
        loose.map(|placed| placed.course.belt.length()).fold(0.0, f64::max)
    }

    /// The sensor that a zone's number stands for.
    pub(super) fn sensor(&self, zone: u64) -> Option<Entity> {
        Entity::try_from_bits(zone).filter(|&entity| self.sensors.contains(entity))
    }

    pub(super) fn has_sensors(&self) -> bool {
        !self.sensors.is_empty()
    }

    pub(super) fn zone(&self, sensor: Entity) -> Zone {
        Zone::new(sensor.to_bits(), self.layers(sensor).memberships.0)
    }

    pub(super) fn kind(&self, collider: Entity) -> Kind {
        let role = if self.sensors.contains(collider) { Role::Zone } else { Role::Solid };
        Kind { role, layers: self.layers(collider) }
    }

    /// Whether a collider is part of a character that the onlooker does not meet by it. That is its
    /// own zones, and the solids of all, which the group keeps apart.
    pub(super) fn is_passed_over(&self, collider: Entity, onlooker: Entity, role: Role) -> bool {
        self.parents.iter_ancestors(collider).chain([collider]).any(|owner| match role {
            Role::Solid => self.characters.contains(owner),
            Role::Zone => owner == onlooker,
        })
    }

    /// `None` if it moves, is loose or one-way, or is part of a character. Any `onlooker` will do.
    pub(super) fn scenery(&self, entity: Entity, onlooker: &Onlooker) -> Option<Scenery<'_>> {
        let obstacle = self.obstacle(entity, Duration::MAX, onlooker)?;
        let mut owners = self.parents.iter_ancestors(entity).chain([entity]);
        let is_scenery = !obstacle.is_lively
            && !self.bodies.get(self.carrier(entity)).ok()?.0.is_loose()
            && obstacle.placed.course.one_way.is_none()
            && !owners.any(|owner| self.characters.contains(owner));
        is_scenery.then(|| Scenery { obstacle, kind: self.kind(entity) })
    }

    /// Which other characters one meets.
    pub(super) fn layers_in_group(&self, character: Entity) -> Layers {
        let CollisionLayers { memberships, filters } = self.layers(character);
        let is_ghost =
            self.sensors.contains(character) || self.characters.get(character) == Ok(true);
        if is_ghost { Layers::NONE } else { Layers { layer: memberships.0, mask: filters.0 } }
    }

    /// A collider as it was known at a time. A loose one gives way to an `onlooker` that pushes.
    pub(super) fn obstacle(
        &self,
        entity: Entity,
        time: Duration,
        onlooker: &Onlooker,
    ) -> Option<Obstacle<'_>> {
        let (piece, carrier) = (self.pieces.get(entity).ok()?, self.carrier(entity));
        let (body, trail) = self.bodies.get(carrier).ok()?;
        let is_sensor = self.sensors.contains(entity);
        let heft = if is_sensor { Heft::Heavy } else { body.heft(onlooker.push) };
        (heft != Heft::Slight).then_some(())?;
        let mut placed = self.place(carrier, time, Some(onlooker))?;
        // A child's own `Position` is a step behind its body's, so it is placed by its offset.
        if let Some((_, offset)) = piece.attachment.filter(|_| carrier != entity) {
            placed.pose *= pose(offset.translation.as_dvec3(), offset.rotation.0);
        }
        heft.steady(&mut placed.course, onlooker.body.up());
        let owner = piece.attachment.map_or(entity, |(of, _)| of.body);
        let (own, shared) = (self.finishes.get(entity).ok()?, self.finishes.get(owner).ok()?);
        let belt = own.conveyor.or(shared.conveyor).filter(|belt| belt.0.is_finite());
        placed.course.belt += belt.map_or(DVec3::ZERO, |belt| belt.0.as_dvec3());
        if let Some(turntable) =
            own.turntable.or(shared.turntable).filter(|spin| spin.0.is_finite())
        {
            placed.course.belt_spin += turntable.0.as_dvec3();
            if placed.course.is_still() && !body.is_loose() {
                placed.course.pivot = placed.pose.translation;
            }
        }
        placed.course.one_way =
            ((own.is_one_way || shared.is_one_way) && !is_sensor).then(|| onlooker.body.up());
        let friction = own.friction.or(shared.friction).unwrap_or(&self.default_friction.0);
        let usual = Friction::default().dynamic_coefficient;
        Some(Obstacle {
            entity,
            placed,
            is_lively: trail.map_or(
                !self.steps.are_fixed || body.is_loose() || self.characters.contains(carrier),
                Trail::is_lively,
            ),
            collider: piece.collider,
            heft,
            friction_scale: (friction.dynamic_coefficient / usual).into(),
            margin: piece.margin.map_or(0.0, |margin| margin.0.max(0.0).into()),
        })
    }

    pub(super) fn layers(&self, entity: Entity) -> CollisionLayers {
        self.layers.get(entity).copied().unwrap_or_default()
    }

    /// Whether a solid is met a step behind its poses. `None` if it is loose, or is gone.
    pub(super) fn is_behind(&self, solid: u64) -> Option<bool> {
        let (body, trail) = self.bodies.get(self.carrier(self.collider(solid)?)).ok()?;
        (!body.is_loose()).then(|| trail.is_some_and(Trail::is_tracked))
    }

    fn place(&self, carrier: Entity, time: Duration, by: Option<&Onlooker>) -> Option<Placed> {
        let (body, trail) = self.bodies.get(carrier).ok()?;
        if let Some(trail) = trail {
            return Some(trail.at(time));
        }
        let Steps { end, length, .. } = *self.steps;
        let mut placed = body.placed(&self.clock, end)?;
        if let Some(onlooker) = by.filter(|_| body.is_loose()) {
            let (mut course, step) = (placed.course, length.as_secs_f64());
            course.go_along(&onlooker.body);
            let Sweep { from: foot, carry, .. } = onlooker.body;
            onlooker.push.inspect(|_| course.give_way(foot));
            let carry = carry.reject_from_normalized(onlooker.body.up());
            // It takes a step to give way, so the character is never carried into it.
            let away = Some(course.velocity - carry).filter(|it| it.dot(course.pivot - foot) > 0.0);
            let away = away.filter(|_| onlooker.push.is_some()).unwrap_or_default();
            let late = step * if onlooker.is_behind { away + carry } else { away };
            course.pivot -= late;
            placed.pose.translation -= late;
            placed.course = course;
        }
        Some(placed)
    }
}

fn colliders(tree: &ColliderTree) -> impl Iterator<Item = Entity> {
    tree.proxies.iter().map(|(_, proxy)| proxy.collider)
}
