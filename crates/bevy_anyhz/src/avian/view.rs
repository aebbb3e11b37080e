//! Avian's space as one character sees it, for one frame.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Gravity, Hit, Mover, Push, Sweep, World, Zone};
use anyhz_host::Stale;
use avian3d::prelude::{ColliderAabb, CollisionLayers};
use bevy_ecs::entity::Entity;

use super::placed::Placed;
use super::shape;
use super::space::{Obstacle, Onlooker, Space};
use super::survey::Survey;
use super::witness::{Record, Role, Witness};
use crate::solids::Colliders;

pub(crate) struct View<'a, 's> {
    space: &'s Space<'s, 's>,
    survey: &'a Survey<'s>,
    onlooker: Onlooker,
    layers: CollisionLayers,
    /// It knows of the steps up to this time, and of none after.
    time: Cell<Duration>,
    /// Whether it has yet to look at the colliders that are fresh.
    is_new: Cell<bool>,
    is_planning: Cell<bool>,
    witness: RefCell<Witness>,
}

impl<'a, 's> View<'a, 's> {
    pub fn new(
        space: &'s Space,
        survey: &'a Survey<'s>,
        entity: Entity,
        (mover, push): (&Mover, Option<Push>),
        mut witness: Witness,
    ) -> Self {
        let is_behind = mover.ground().and_then(|ground| space.is_behind(ground.solid));
        witness.is_behind = is_behind.unwrap_or(witness.is_behind);
        let onlooker = Onlooker { entity, body: mover.body(), push, is_behind: witness.is_behind };
        let (time, is_new, witness) = (witness.time.into(), true.into(), witness.into());
        let (layers, is_planning) = (space.layers(entity), false.into());
        Self { space, survey, onlooker, layers, time, is_new, is_planning, witness }
    }

    pub fn take_witness(&self) -> Witness {
        self.witness.take()
    }

    /// Holds Avian's bounds of all that could be in the way, though those are from its last step.
    fn search_bounds(&self, sweep: &Sweep) -> ColliderAabb {
        let (space, steps) = (self.space, &self.space.steps);
        let platform = *self.survey.fastest_platform.get_or_init(|| space.fastest_platform());
        let loose = |_| *self.survey.fastest_loose_body.get_or_init(|| space.fastest_loose_body());
        let fastest =
            platform.max(self.onlooker.push.map_or(self.onlooker.body.carry.length(), loose));
        let apart = sweep.time.abs_diff(steps.end) + sweep.duration + 2 * steps.length;
        let margin = fastest * apart.as_secs_f64() + shape::ROUNDING;
        let (low, high) = sweep.bounds();
        ColliderAabb { min: (low - margin).as_vec3(), max: (high + margin).as_vec3() }
    }

    /// Reads a collider, if it has that role for this character.
    fn read<T>(&self, entity: Entity, role: Role, read: impl FnOnce(&Obstacle) -> T) -> Option<T> {
        let Self { space, survey, onlooker, layers, .. } = self;
        let find = || space.scenery(entity, onlooker).map(Rc::new);
        let scenery = survey.scenery.borrow_mut().entry(entity).or_insert_with(find).clone();
        let kind = scenery.as_ref().map_or_else(|| space.kind(entity), |it| it.kind);
        (kind.role == role && layers.interacts_with(kind.layers)).then_some(())?;
        match scenery {
            Some(scenery) => Some(read(&scenery.obstacle)),
            None if space.is_passed_over(entity, onlooker.entity, role) => None,
            None => space.obstacle(entity, self.time.get(), onlooker).as_ref().map(read),
        }
    }

    fn search(&self, bounds: ColliderAabb, role: Role, mut visit: impl FnMut(&Obstacle)) {
        let has_platforms = *self.survey.has_platforms.get_or_init(|| self.space.has_platforms());
        self.space.each_near(bounds, has_platforms, |it| _ = self.read(it, role, &mut visit));
    }

    /// Visits every collider that a sweep could meet, and keeps a record of those that `meets` says
    /// it does.
    fn witness(&self, sweep: &Sweep, role: Role, mut meets: impl FnMut(&Obstacle) -> bool) {
        let mut witness = self.witness.borrow_mut();
        let record = witness.of(role);
        let is_planning = self.is_planning.get();
        if is_planning {
            record.note(sweep);
        }
        self.search(self.search_bounds(sweep), role, |obstacle| {
            if meets(obstacle) && is_planning {
                record.meet(sweep, obstacle.entity, obstacle.placed);
            }
        });
    }

    /// With no sensor to search for, a sweep is still noted, for one that appears on it.
    fn note_zone_sweep(&self, sweep: &Sweep) {
        if self.is_planning.get() {
            self.witness.borrow_mut().of(Role::Zone).note(sweep);
        }
    }

    /// Visits every hit of a sweep.
    fn hits(&self, sweep: &Sweep, role: Role, mut visit: impl FnMut(Entity, Hit)) {
        self.witness(sweep, role, |it| it.sweep(sweep).map(|hit| visit(it.entity, hit)).is_some());
    }

    /// Whether a collider that the plan did not meet is now in its way, of those that `may_be`.
    fn is_crossed(&self, record: &Record, role: Role, may_be: impl Fn(&Obstacle) -> bool) -> bool {
        let mut is_crossed = false;
        let bounds = record.sweeps().iter().map(|sweep| self.search_bounds(sweep));
        if let Some(bounds) = bounds.reduce(ColliderAabb::merged) {
            self.search(bounds, role, |new| {
                is_crossed |= may_be(new)
                    && record.is_crossed_by(&new.entity, |sweep| new.sweep(sweep).is_some());
            });
        }
        is_crossed
    }
}

impl Colliders for View<'_, '_> {
    fn entity(&self, solid: u64) -> Option<Entity> {
        self.space.collider(solid)
    }

    fn sensor(&self, zone: u64) -> Option<Entity> {
        self.space.sensor(zone)
    }

    fn gravity_zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        if !self.space.gravity.is_empty() {
            self.zones(sweep, &mut |zone| {
                if self.sensor(zone.id).is_some_and(|it| self.space.gravity.contains(it)) {
                    found(zone);
                }
            });
        } else {
            self.note_zone_sweep(sweep);
        }
    }

    fn set_planning(&self, is_planning: bool) {
        self.is_planning.set(is_planning);
    }

    fn steps(&self) -> &[Duration] {
        &self.space.steps.recent
    }

    fn look_at(&self, time: Duration, planned_at: Duration) -> Option<Stale> {
        let (before, witness) = (self.time.replace(time), &mut *self.witness.borrow_mut());
        witness.time = time;
        let has_stepped = self.steps().iter().any(|&step| before < step && step <= time);
        let may_have_moved =
            has_stepped && *self.survey.is_lively.get_or_init(|| self.space.is_lively());
        // Within a frame, only a step changes anything.
        let is_new = self.is_new.take();
        (is_new || may_have_moved).then(|| witness.pass_to(planned_at))?;
        let fresh = Some(&self.survey.fresh).filter(|all| is_new && !all.is_empty());
        let is_fresh = |entity| fresh.is_some_and(|all| all.contains(&entity));
        let may_cross = |it: &Obstacle| (may_have_moved && it.is_lively) || is_fresh(it.entity);
        let mut is_spoilt = |role| {
            let record = witness.of(role);
            let is_on_course = |&entity: &Entity, then: &Placed| {
                !is_fresh(entity)
                    && self.read(entity, role, |now| then.leads_to(&now.placed)) == Some(true)
            };
            record.has_lost_any(is_on_course)
                || ((may_have_moved || fresh.is_some()) && self.is_crossed(record, role, may_cross))
        };
        let stale = if is_spoilt(Role::Solid) {
            witness.of(Role::Solid).clear();
            Stale::Path
        } else {
            is_spoilt(Role::Zone).then_some(Stale::Zones)?
        };
        witness.of(Role::Zone).clear();
        Some(stale)
    }
}

impl World for View<'_, '_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut first = None::<Hit>;
        self.hits(sweep, Role::Solid, |_, hit| {
            // Avian reorders its trees as it steps, so the order of the search must not settle a tie.
            first = match first {
                None => Some(hit),
                Some(other) if other.solid <= hit.solid => sweep.first([other, hit]),
                Some(other) => sweep.first([hit, other]),
            };
        });
        first
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let near = body.within(reach);
        self.witness(&near, Role::Solid, |obstacle| {
            let mut is_met = false;
            obstacle.contacts(&near, |hit| {
                is_met = true;
                found(hit);
            });
            is_met
        });
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        if !self.space.has_sensors() {
            return self.note_zone_sweep(sweep);
        }
        // The mover keeps only so many, so those must not depend on the search either.
        let mut zones = Vec::new();
        self.hits(sweep, Role::Zone, |sensor, _| zones.push(self.space.zone(sensor)));
        zones.sort_unstable();
        zones.into_iter().for_each(found);
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        let time = body.time.as_secs_f64();
        let velocity = |it: &Obstacle| it.placed.course.velocity_at(body.centre(), time);
        self.sensor(zone.id).and_then(|it| self.read(it, Role::Zone, velocity)).unwrap_or_default()
    }

    fn supports_tilt(&self) -> bool {
        true
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        (!self.space.gravity.is_empty()).then_some(())?;
        let mut all = Vec::new();
        self.search(self.search_bounds(body), Role::Zone, |sensor| {
            let zone =
                self.space.gravity.get(sensor.entity).ok().filter(|_| sensor.sweep(body).is_some());
            all.extend(
                zone.map(|zone| zone.placed(sensor.placed.pose_at(body.time.as_secs_f64()))),
            );
        });
        Gravity::prevailing(body.centre(), all.into_iter().filter(|it| it.validate().is_ok()))
    }
}
