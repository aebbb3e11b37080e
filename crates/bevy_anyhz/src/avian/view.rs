//! Avian's space as one character sees it, for one frame.

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Hit, Sweep, World, Zone};
use anyhz_host::Stale;
use avian3d::prelude::ColliderAabb;
use bevy_ecs::entity::Entity;

use super::shape;
use super::space::{Obstacle, Space};
use super::witness::{Record, Role, Witness};
use crate::solids::Colliders;

/// Speeds in m/s. Each is found at the first sweep that needs it, and most frames have none.
#[derive(Default)]
pub(crate) struct Fastest {
    platform: OnceCell<f64>,
    loose_body: OnceCell<f64>,
}

pub(crate) struct View<'a> {
    space: &'a Space<'a, 'a>,
    fastest: &'a Fastest,
    character: Entity,
    /// The character's foot, if it pushes.
    pusher: Option<DVec3>,
    /// It knows of the steps up to this time, and of none after.
    time: Cell<Duration>,
    witness: RefCell<Witness>,
}

impl<'a> View<'a> {
    pub fn new(
        space: &'a Space,
        fastest: &'a Fastest,
        character: Entity,
        pusher: Option<DVec3>,
        witness: Witness,
    ) -> Self {
        let (time, witness) = (witness.time.into(), witness.into());
        Self { space, fastest, character, pusher, time, witness }
    }

    pub fn into_witness(self) -> Witness {
        self.witness.into_inner()
    }

    /// Holds Avian's bounds of all that could be in the way, though those are from its last step.
    fn search_bounds(&self, sweep: &Sweep) -> ColliderAabb {
        let (space, steps) = (self.space, &self.space.steps);
        let platform = *self.fastest.platform.get_or_init(|| space.fastest_platform());
        let loose = |_| *self.fastest.loose_body.get_or_init(|| space.fastest_loose_body());
        let fastest = platform.max(self.pusher.map_or(0.0, loose));
        let apart = sweep.time.abs_diff(steps.end) + sweep.duration + 2 * steps.length;
        let margin = fastest * apart.as_secs_f64() + shape::ROUNDING;
        let (low, high) = sweep.bounds();
        ColliderAabb { min: (low - margin).as_vec3(), max: (high + margin).as_vec3() }
    }

    fn obstacle(&self, entity: Entity, role: Role) -> Option<Obstacle<'_>> {
        self.space.concerns(entity, self.character, role).then_some(())?;
        self.space.obstacle(entity, self.time.get(), self.pusher)
    }

    fn search(&self, bounds: ColliderAabb, role: Role, mut visit: impl FnMut(Obstacle)) {
        self.space.spatial.aabb_intersections_with_aabb_callback(bounds, |entity| {
            self.obstacle(entity, role).map(&mut visit);
            true
        });
    }

    /// Visits every collider that a sweep could meet, and keeps a record of those that `meets` says
    /// it does.
    fn witness(&self, sweep: &Sweep, role: Role, mut meets: impl FnMut(&Obstacle) -> bool) {
        let mut witness = self.witness.borrow_mut();
        let record = witness.of(role);
        record.note(sweep);
        self.search(self.search_bounds(sweep), role, |obstacle| {
            if meets(&obstacle) {
                record.forget(&obstacle.entity);
                record.meet(sweep, obstacle.entity, || obstacle.placed);
            }
        });
    }

    /// Visits every hit of a sweep.
    fn hits(&self, sweep: &Sweep, role: Role, mut visit: impl FnMut(Entity, Hit)) {
        self.witness(sweep, role, |it| it.sweep(sweep).map(|hit| visit(it.entity, hit)).is_some());
    }

    /// Whether a collider that the plan did not meet has moved into its way.
    fn is_crossed(&self, record: &Record, role: Role) -> bool {
        let mut is_crossed = false;
        let bounds = record.sweeps().iter().map(|sweep| self.search_bounds(sweep));
        if let Some(bounds) = bounds.reduce(ColliderAabb::merged) {
            self.search(bounds, role, |new| {
                is_crossed |= new.is_lively
                    && record.is_crossed_by(&new.entity, |sweep| new.sweep(sweep).is_some());
            });
        }
        is_crossed
    }
}

impl Colliders for View<'_> {
    fn entity(&self, solid: u64) -> Option<Entity> {
        self.space.collider(solid)
    }

    fn sensor(&self, zone: u64) -> Option<Entity> {
        self.space.sensor(zone)
    }

    fn steps(&self) -> &[Duration] {
        &self.space.steps.recent
    }

    fn look_at(&self, time: Duration) -> Option<Stale> {
        let (before, witness) = (self.time.replace(time), &mut *self.witness.borrow_mut());
        witness.pass_to(time);
        let has_stepped = self.steps().iter().any(|&step| before < step && step <= time);
        let may_have_moved = has_stepped && self.space.is_lively();
        let mut is_spoilt = |role| {
            let record = witness.of(role);
            let now = |entity| self.obstacle(entity, role);
            record.has_lost_any(|&key, then| now(key).is_some_and(|it| then.leads_to(&it.placed)))
                || (may_have_moved && self.is_crossed(record, role))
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

impl World for View<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut first = None::<Hit>;
        self.hits(sweep, Role::Solid, |_, hit| {
            // Avian reorders its trees as it steps, so the order of the search must not settle a tie.
            let mut both = [first.unwrap_or(hit), hit];
            both.sort_by_key(|hit| hit.solid);
            first = sweep.first(both);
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
        if self.space.has_sensors() {
            // The mover keeps only the first few, so those must not depend on the search either.
            let mut zones = Vec::new();
            self.hits(sweep, Role::Zone, |sensor, _| zones.push(self.space.zone(sensor)));
            zones.sort_unstable();
            zones.into_iter().for_each(found);
        }
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}
