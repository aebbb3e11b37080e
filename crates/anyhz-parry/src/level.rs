use std::time::Duration;

use anyhz::glam::{DAffine3, DMat3, DQuat, DVec3};
use anyhz::{BodyShape, Course, Hit, Sweep, World, Zone};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::partitioning::{Bvh, TraversalAction};

use crate::error::{Cause, Error, MAX_LENGTH, MAX_SPEED, MAX_SPIN, each_within, within};
use crate::geometry::{self, Frame, Geometry, Transformed, Unmoved};
use crate::solid::Solid;

/// A set of solids and zones. In hits and events, each is numbered by its place in the set, from zero.
///
/// Still solids, and the triangles of each mesh, are kept in bounding-volume trees. Every sweep
/// checks the bounds of every moving solid.
#[derive(Clone, Debug, Default)]
pub struct Level {
    bodies: Vec<Body>,
    /// Leaves for all bodies, where they were at time zero. Those of `moving` ones are ignored.
    tree: Bvh,
    moving: Vec<usize>,
    has_zones: bool,
}

#[derive(Clone, Debug)]
struct Body {
    geometry: Geometry,
    bounds: Aabb,
    /// No part of it is further from its origin.
    radius: f64,
    /// Its origin is the pivot.
    course: Course,
    /// How far it has turned by the time of its course.
    turn: DMat3,
    has_moved: bool,
    friction_scale: f64,
    /// Its layers, if it is a zone and not a solid.
    zone: Option<u32>,
}

impl Level {
    /// Checks the solids and builds their trees.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Result<Self, Error> {
        let body = |(solid, given)| Body::new(given).map_err(|cause| Error { solid, cause });
        let bodies = solids.into_iter().enumerate().map(body).collect::<Result<Vec<_>, _>>()?;
        let tree =
            geometry::tree(bodies.iter().map(|body| body.bounds.translated(body.course.pivot)));
        let moving = (0..bodies.len()).filter(|&index| bodies[index].has_moved).collect();
        let has_zones = bodies.iter().any(|body| body.zone.is_some());
        Ok(Self { bodies, tree, moving, has_zones })
    }

    /// Gives a solid a new velocity, in m/s, from `time` on.
    ///
    /// To keep paths the same at every frame rate, advance each mover to `time`, call this, and
    /// then call [`Mover::world_changed`](anyhz::Mover::world_changed). The level forgets how the
    /// solid moved before, so a rollback past `time` needs a clone of the level from then.
    pub fn set_velocity(
        &mut self,
        solid: usize,
        velocity: impl Into<DVec3>,
        time: Duration,
    ) -> Result<(), Error> {
        let fault = |cause| Error { solid, cause };
        let body = self.bodies.get_mut(solid).ok_or(fault(Cause::NoSuchSolid))?;
        let velocity =
            each_within("velocity", velocity.into(), -MAX_SPEED, MAX_SPEED).map_err(fault)?;
        (body.course.pivot, body.turn) = (body.position_at(time), body.turn_at(time));
        (body.course.time, body.course.velocity) = (time.as_secs_f64(), velocity);
        if !std::mem::replace(&mut body.has_moved, true) {
            self.moving.push(solid);
        }
        Ok(())
    }

    /// Where the origin of a solid is at `time`, for drawing it.
    pub fn position(&self, solid: usize, time: Duration) -> Option<DVec3> {
        Some(self.bodies.get(solid)?.position_at(time))
    }

    /// How far a solid has spun by `time`, on top of the rotation that it was given.
    pub fn turn(&self, solid: usize, time: Duration) -> Option<DQuat> {
        Some(DQuat::from_mat3(&self.bodies.get(solid)?.turn_at(time)))
    }

    /// Visits the bodies that the sweep may meet, with their numbers.
    fn each_near(&self, sweep: &Sweep, mut visit: impl FnMut(u64, &Body)) {
        let reach = geometry::reach(sweep);
        self.tree.traverse(|node| {
            // With no early exit there is one branch to mispredict, and not six.
            if (node.mins().cmple(reach.maxs) & node.maxs().cmpge(reach.mins)).bitmask() != 0b111 {
                return TraversalAction::Prune;
            }
            if let Some(index) = node.leaf_data()
                && let body @ Body { has_moved: false, .. } = &self.bodies[index as usize]
            {
                visit(index.into(), body);
            }
            TraversalAction::Continue
        });
        for &index in &self.moving {
            if self.bodies[index].may_meet(sweep, &reach) {
                visit(index as u64, &self.bodies[index]);
            }
        }
    }
}

impl World for Level {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut first = None;
        self.each_near(sweep, |index, body| {
            if body.zone.is_none()
                && let Some(hit) = body.sweep(sweep, index)
            {
                match &mut first {
                    None => first = Some(hit),
                    Some(earlier) => first = sweep.first([*earlier, hit]),
                }
            }
        });
        first
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let near = body.within(reach);
        self.each_near(&near, |index, solid| {
            if solid.zone.is_none() {
                solid.contacts(&near, index, found);
            }
        });
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        if !self.has_zones {
            return;
        }
        self.each_near(sweep, |index, body| {
            if let Some(layers) = body.zone.filter(|_| body.sweep(sweep, index).is_some()) {
                found(Zone::new(index, layers));
            }
        });
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }
}

impl Body {
    fn new(solid: Solid) -> Result<Self, Cause> {
        let geometry = Geometry::new(solid.shape, solid.rotation)?;
        let mut course = Course::default();
        course.pivot = each_within("position", solid.position, -MAX_LENGTH, MAX_LENGTH)?;
        course.velocity = each_within("velocity", solid.velocity, -MAX_SPEED, MAX_SPEED)?;
        course.spin = each_within("spin", solid.spin, -MAX_SPIN, MAX_SPIN)?;
        course.belt = each_within("belt", solid.belt, -MAX_SPEED, MAX_SPEED)?;
        course.one_way = solid.is_one_way.then_some(DVec3::Y);
        let bounds = geometry.bounds();
        Ok(Self {
            bounds,
            radius: bounds.mins.abs().max(bounds.maxs.abs()).length(),
            geometry,
            course,
            turn: DMat3::IDENTITY,
            zone: solid.zone,
            has_moved: !course.is_still(),
            friction_scale: within("friction_scale", solid.friction_scale, 0.0, 1e4)?,
        })
    }

    fn position_at(&self, time: Duration) -> DVec3 {
        self.course.shift(time.as_secs_f64()).transform_point3(self.course.pivot)
    }

    fn turn_at(&self, time: Duration) -> DMat3 {
        self.course.shift(time.as_secs_f64()).matrix3 * self.turn
    }

    /// Whether the sweep may reach it, however it has turned. This is far cheaper than turning it.
    fn may_meet(&self, sweep: &Sweep, reach: &Aabb) -> bool {
        let Course { time, pivot, velocity, .. } = self.course;
        let half_way = velocity * (sweep.duration.as_secs_f64() / 2.0);
        let middle = pivot + velocity * (sweep.time.as_secs_f64() - time) + half_way;
        reach.intersects(&Aabb::from_half_extents(middle, half_way.abs() + self.radius))
    }

    fn sweep(&self, sweep: &Sweep, solid: u64) -> Option<Hit> {
        let hit = self.course.sweep(sweep, |sweep, shift| {
            let (sweep, origin) = self.about_origin(sweep, shift);
            let mut hit = match self.spun(shift) {
                None => {
                    self.is_near(&sweep, &Unmoved).then(|| self.geometry.sweep(&sweep, &Unmoved))
                }
                Some(spun) => {
                    self.is_near(&sweep, &spun).then(|| self.geometry.sweep(&sweep, &spun))
                }
            }??;
            hit.point += origin;
            Some(hit)
        })?;
        Some(self.named(hit, solid))
    }

    fn contacts(&self, body: &Sweep, solid: u64, found: &mut dyn FnMut(Hit)) {
        let named = |hit| found(self.named(hit, solid));
        self.course.contacts(body, named, |shift, found| {
            let (body, origin) = self.about_origin(body, shift);
            let mut found = |mut hit: Hit| {
                hit.point += origin;
                found(hit);
            };
            match self.spun(shift) {
                None => self.geometry.contacts(&body, &Unmoved, &mut found),
                Some(spun) => self.geometry.contacts(&body, &spun, &mut found),
            }
        });
    }

    fn named(&self, mut hit: Hit, solid: u64) -> Hit {
        (hit.solid, hit.friction_scale) = (solid, self.friction_scale);
        hit
    }

    /// The sweep about the body's own origin, where positions keep all their digits, and that origin.
    fn about_origin(&self, sweep: &Sweep, shift: DAffine3) -> (Sweep, DVec3) {
        let (mut sweep, origin) = (*sweep, shift.transform_point3(self.course.pivot));
        sweep.from -= origin;
        (sweep, origin)
    }

    /// How it has turned, if it spins.
    fn spun(&self, shift: DAffine3) -> Option<Transformed<true>> {
        (self.course.spin != DVec3::ZERO).then(|| {
            let turn = shift.matrix3 * self.turn;
            let [forward, inverse] = [turn, turn.transpose()].map(DAffine3::from_mat3);
            Transformed { forward, inverse }
        })
    }

    fn is_near(&self, sweep: &Sweep, frame: &impl Frame) -> bool {
        self.bounds.intersects(&frame.local_bounds(geometry::reach(sweep)))
    }
}
