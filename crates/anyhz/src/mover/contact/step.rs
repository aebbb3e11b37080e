//! Which steep surfaces are steps.
//!
//! The body meets a step with a steep normal, just as it meets a steep slope or a wall. It is a step
//! if there is ground within `step_height` below it, and the body, lifted onto it, can go on.

use glam::DVec3;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::probe::{Align, Probe};
use super::shape::Build;
use super::surface::Surface;
use super::toe;
use crate::clock;
use crate::limits::MAX_WALLS;
use crate::math::horizontal;
use crate::mover::tolerance::{
    BALL, OUTWARD, PARALLEL, SHORTEST_FLIGHT, SIDESTEP, STEEPEST_GROUND,
};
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
        let foot = self.foot()?;
        // From a flat sole the test reaches further in, which must not spoil what is a step from below.
        let below =
            || self.body.shape().is_flat().then(|| self.base())?.filter(|&base| base < foot);
        self.edge_from(foot).or_else(|| self.edge_from(below()?))
    }

    fn edge_from(&self, base: f64) -> Option<f64> {
        let (Build { shape, step_height, .. }, contact) = (self.body.build, self.contact());
        let (highest, lowest) = (base + step_height, contact.y - shape.sag());
        let drop = |at: DVec3| self.drop_ball(at.with_y(highest), (highest - lowest).max(0.0));

        // The contact is on the edge itself, or on a face that must end within a step.
        let over_contact = drop(contact).filter(|hit| hit.fraction > 0.0)?;
        let is_tread = |hit: &Hit| self.body.build.is_walkable(hit.normal);
        let top = Some(over_contact).filter(is_tread).or_else(|| drop(self.face_at(highest)));
        if top.is_some_and(|hit| hit.fraction == 0.0) {
            return None;
        }
        let has_tread = top.filter(is_tread).is_some_and(|hit| self.is_deep(base, hit.point.y));
        // A ridge or a heap has no tread, and must pass beneath the body whole.
        (has_tread || self.has_room(self.face_at(highest))).then_some(over_contact.point.y)
    }

    /// What a flat foot stands on once it is lifted over an upright surface, and where, if this is
    /// a step. The foot finds that itself, as the step may be higher at one side of it.
    pub fn tread(&self) -> Option<(Surface, DVec3)> {
        let Self { body: Body { build, .. }, probe, surface, position } = *self;
        let (base, inward) = (self.foot()?, -surface.outward());
        let from = position + inward * surface.gap(position).min(0.0);
        let (highest, skin) = (base + build.step_height, build.shape.skin());
        let lift = Some(highest - position.y).filter(|&lift| lift > 0.0)?;
        let ceiling = probe.sweep(from, DVec3::Y * lift, 0, Align::Middle);
        let lift = ceiling.map_or(lift, |ceiling| lift * ceiling.fraction - skin);

        let touching = position + inward * surface.gap(position);
        let tread = toe::reach(probe, touching + DVec3::Y * lift, inward, surface.point, lift)?;
        let top = tread.rest(position);
        // A heap has no tread, and must pass beneath the body whole.
        let has_room = || [top.y, position.y + lift].into_iter().any(|top| self.is_deep(base, top));
        let is_step = top.y > position.y
            && top.y <= highest.min(position.y + lift + skin)
            && (!build.is_walkable(tread.normal) || has_room());
        is_step.then_some((tread, top))
    }

    /// The height that the step is measured from, if the surface could be one.
    fn foot(&self) -> Option<f64> {
        let (build, contact) = (&self.body.build, self.contact());
        if build.mode == Mode::TopDown || self.surface.normal.y < 0.0 || self.is_out_of_reach() {
            return None;
        }
        // A flat foot bridges dips, and carries its own ground on to the step. So it does over a gap
        // that it crosses in a flight too short to notice.
        let flight = clock::seconds(SHORTEST_FLIGHT);
        let unnoticed = build.gravity * flight * flight / 2.0;
        let left = self.body.underfoot().filter(|left| left.point.y - contact.y <= unnoticed);
        let is_sole = |ground: &&Surface| {
            let leads_to_it = self.surface.outward().dot(ground.point - contact) > 0.0;
            build.shape.is_flat() && build.is_walkable(ground.normal) && leads_to_it
        };
        let sole = self.body.ground().or(left).filter(is_sole).map(|ground| {
            let support = ground.contact(self.body.position, build.shape).point;
            support.y + ground.slope().dot(horizontal(contact - support))
        });
        let is_level = sole.is_some_and(|sole| sole >= contact.y - build.shape.skin());
        let below = if is_level { None } else { self.base() };
        Some(sole.into_iter().chain(below).reduce(f64::max)?.min(contact.y))
    }

    /// Whether the body has room to go on by the least depth, on a step from `base` up to `top`.
    fn is_deep(&self, base: f64, top: f64) -> bool {
        let (build, outward) = (&self.body.build, self.surface.outward());
        let short = build.shape.width_at(top - base, outward) - build.step_depth;
        self.has_room(self.face_at(top) + outward * short)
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
        // A flat foot that was level with the tread would catch on its edge.
        let align = if build.shape.is_flat() { Align::Middle } else { Align::Foot };
        let mut walls = Bounds::new();
        walls.push(Bound { normal: inward, least: 0.0 });
        for _ in 0..MAX_WALLS {
            let is_near = |aside: &DVec3| aside.length() <= SIDESTEP * build.step_depth;
            let Some(aside) = bounds::nearest(DVec3::ZERO, &walls).filter(is_near) else { break };
            let found = self.probe.sweep(from, goal + aside - from, 0, align);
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
            0.0 => self.surface.point.with_y(self.position.y + self.body.shape().rounding()),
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
