//! Which steep surfaces are steps.
//!
//! A capsule meets the edge of a step with a steep normal, just as it meets a steep slope. It is a
//! step if there is ground within `step_height` below it, and the body, lifted onto it, can go on.

use glam::DVec3;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::probe::{Align, Probe};
use super::shape::Build;
use super::surface::Surface;
use crate::limits::MAX_WALLS;
use crate::math::horizontal;
use crate::mover::tolerance::{BALL, OUTWARD, PARALLEL, SIDESTEP, STEEPEST_GROUND};
use crate::tuning::Mode;
use crate::world::Hit;

/// A surface that the body touches at `position`.
pub struct Step<'a> {
    pub body: &'a Body,
    pub probe: &'a Probe<'a>,
    pub surface: &'a Surface,
    pub position: DVec3,
}

impl Step<'_> {
    /// The height of the solid just over the contact, if this is a step.
    pub fn edge(&self) -> Option<f64> {
        let Build { shape, mode, step_height, step_depth, .. } = self.body.build;
        let contact = self.contact();
        if mode == Mode::TopDown || self.surface.normal.y < 0.0 || self.is_out_of_reach() {
            return None;
        }
        let base = self.base()?.min(contact.y);
        let (highest, lowest) = (base + step_height, contact.y - shape.sag());
        let drop = |at: DVec3| self.drop_ball(at.with_y(highest), (highest - lowest).max(0.0));

        // The contact is on the edge itself, or on a face that must end within a step.
        let over_contact = drop(contact).filter(|hit| hit.fraction > 0.0)?;
        let is_tread = |hit: &Hit| self.body.build.is_walkable(hit.normal);
        let top = Some(over_contact).filter(is_tread).or_else(|| drop(self.face_at(highest)));
        if top.is_some_and(|hit| hit.fraction == 0.0) {
            return None;
        }
        let has_tread = top.filter(is_tread).is_some_and(|hit| {
            let top = hit.point.y;
            let short = shape.width_at(top - base) - step_depth;
            self.has_room(self.face_at(top) + self.surface.outward() * short)
        });
        // A ridge or a heap has no tread, and must pass beneath the body whole.
        (has_tread || self.has_room(self.face_at(highest))).then_some(over_contact.point.y)
    }

    /// The height of the walkable ground at the foot of the surface, if it is within a step.
    pub fn base(&self) -> Option<f64> {
        let (build, contact) = (&self.body.build, self.contact());
        // Room for the ball to clear the riser, and to reach ground that slopes away from it.
        let margin = 2.0 * BALL * build.shape.radius;
        let steepness = horizontal(self.surface.normal).length() / self.surface.normal.y;
        let depth = build.step_height + margin * (2.0 + steepness.min(STEEPEST_GROUND));
        let distances @ [.., far] = OUTWARD.map(|radii| radii * build.shape.radius);

        let mut face: Option<Hit> = None;
        distances.into_iter().chain([build.step_run() + margin]).find_map(|distance| {
            // Further out than any gap, only the foot of an unbroken face counts.
            let face_above = face.take();
            (distance <= far || face_above.is_some()).then_some(())?;
            let from = contact + self.surface.outward() * distance + DVec3::Y * margin;
            let hit = self.drop_ball(from, depth).filter(|hit| hit.fraction > 0.0)?;
            if !build.is_walkable(hit.normal) {
                face = Some(hit);
                return None;
            }
            // Follow the ground back to the riser. It is not known to rise across a gap.
            let back = (contact - hit.point).with_y(0.0);
            let back = back.with_y(-hit.normal.dot(back) / hit.normal.y);
            let share = match face_above {
                Some(face) => face.normal.dot(face.point - hit.point) / face.normal.dot(back),
                None if back.y < 0.0 => 1.0,
                None => 2.0 * margin / horizontal(back).length(),
            };
            let height = hit.point.y + back.y * if share > 0.0 { share.min(1.0) } else { 0.0 };
            (contact.y - height <= build.step_height).then_some(height)
        })
    }

    /// Whether the contact is more than a step above the body's own ground, carried on up to it.
    fn is_out_of_reach(&self) -> bool {
        let contact = self.contact();
        let footing = self.body.ground().map_or(self.position.y, |ground| {
            // On stairs the foot hangs below the edge that holds the body up.
            let support = ground.contact(self.position, self.body.shape()).point;
            support.y + ground.slope().dot(horizontal(contact - support)).max(0.0)
        });
        contact.y - footing > self.body.build.step_height
    }

    /// Whether the body, lifted to the height of `goal`, can go as far in as that. It may slide
    /// along a wall at its side.
    fn has_room(&self, goal: DVec3) -> bool {
        let (build, inward) = (&self.body.build, -self.surface.outward());
        let mut from = self.position.with_y(goal.y.max(self.position.y));
        let way = inward * inward.dot(goal - from).max(0.0);
        let goal = from + way;
        let mut walls = Bounds::new();
        walls.push(Bound { normal: inward, least: 0.0 });
        for _ in 0..MAX_WALLS {
            let is_near = |aside: &DVec3| aside.length() <= SIDESTEP * build.step_depth;
            let Some(aside) = bounds::nearest(DVec3::ZERO, &walls).filter(is_near) else { break };
            let found = self.probe.sweep(from, goal + aside - from, 0, Align::Foot);
            let Some(wall) = found.map(|found| found.surface) else { return true };
            let lean = horizontal(wall.normal).length();
            if build.is_walkable(wall.normal) || lean < PARALLEL {
                return wall.normal.y > 0.0;
            }
            walls.push(Bound { normal: wall.outward(), least: -wall.gap(goal) / lean });
            from -= wall.outward() * (wall.gap(from).min(0.0) / lean);
        }
        false
    }

    /// Where the surface was met. An upright one may report any height on the body's side.
    fn contact(&self) -> DVec3 {
        match self.surface.normal.y {
            0.0 => self.surface.point.with_y(self.position.y + self.body.shape().radius),
            _ => self.surface.point,
        }
    }

    /// Where the surface's plane reaches `height`, straight uphill from the contact.
    fn face_at(&self, height: f64) -> DVec3 {
        let (contact, normal) = (self.contact(), self.surface.normal);
        let run = (height - contact.y) * normal.y / horizontal(normal).length();
        (contact - self.surface.outward() * run).with_y(height)
    }

    fn drop_ball(&self, from: DVec3, depth: f64) -> Option<Hit> {
        self.probe.drop_ball(BALL * self.body.shape().radius, from, depth)
    }
}
