//! Which steep surfaces are steps.
//!
//! The body meets a step with a steep normal, just as it meets a steep slope or a wall. It is a step
//! if its top is within `step_height` of the ground at its foot, and the body can go up to there,
//! across by the least depth, and down onto it.

use glam::DVec3;

use super::body::{Body, Support};
use super::bounds::{self, Bound, Bounds};
use super::probe::{Align, Found, Probe};
use super::solve;
use super::surface::Surface;
use crate::clock;
use crate::limits::{MAX_SPEED, MAX_SWEEPS};
use crate::math::horizontal;
use crate::mover::tolerance::{BRUSH, NEGLIGIBLE, PARALLEL, RISER, SHORTEST_FLIGHT, SIDESTEP};
use crate::tuning::Mode;

/// A surface that the body touches at `position`, and that may be the side of a step.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub body: &'a Body,
    pub probe: &'a Probe<'a>,
    pub surface: &'a Surface,
    pub position: DVec3,
    /// The way that the body is driven, on the level.
    pub push: DVec3,
}

/// How far the body got, and the normal of what it met there.
struct Blocked {
    at: DVec3,
    normal: DVec3,
}

/// Whether a surface faces up or sideways, and is met within a step of the footing of a body at
/// `position`.
pub fn is_low(body: &Body, surface: &Surface, position: DVec3) -> bool {
    // On stairs a round foot hangs below the edge that holds it up.
    let footing = body.ground().map_or(position.y, |ground| {
        let support = ground.contact(position, body.shape()).point;
        support.y + ground.slope().dot(horizontal(surface.point - support)).max(0.0)
    });
    body.build.mode != Mode::TopDown
        && surface.normal.y >= 0.0
        && surface.point.y - footing <= body.build.step_height
}

impl Face<'_> {
    /// The ground that the body comes from, if it leads to the contact and is within a step of it.
    /// That serves over a gap too, in a flight too short to notice.
    pub fn own_base(&self) -> Option<Surface> {
        let Self { body, surface, position, .. } = *self;
        let (build, contact) = (&body.build, self.contact());
        let flight = clock::seconds(SHORTEST_FLIGHT);
        let has_fallen = |ground: &Surface| {
            ground.rest(position).y - position.y > build.gravity * flight * flight / 2.0
        };
        let ground = body.ground().or(body.underfoot().filter(|lost| !has_fallen(lost)));
        let leads_to_it = |base: &&Surface| {
            let back = (base.point - contact).with_y(0.0);
            build.is_walkable(base.normal)
                && surface.outward().dot(back) > build.shape.bite()
                && back.length() <= build.shape.slip() + build.step_height
                && self.rise(base).abs() <= build.step_height
                && !self.sinks_from(base)
        };
        ground.into_iter().chain(&body.base).find(leads_to_it).copied()
    }

    /// The base of the step that the body is on, for as long as that holds it up. This is a stride
    /// more than a step, as the body may have climbed so much before it looked again.
    pub fn kept_base(&self) -> Option<Surface> {
        let (build, contact) = (&self.body.build, self.contact());
        let most = build.step_height + build.shape.stride();
        self.body.base.filter(|base| {
            self.rise(base).abs().max(-base.gap(self.position)) <= most
                && !self.sinks_from(base)
                && horizontal(base.point - contact).length()
                    <= build.shape.slip() + build.step_height
        })
    }

    /// The ground that a ball rolls down to from the contact, if that is within `depth`.
    pub fn base_within(&self, depth: f64) -> Option<Surface> {
        let (ball, contact) = (self.probe.ball(), self.contact());
        let radius = ball.shape.radius;
        let mut from = contact + (self.surface.outward() * 2.0 + DVec3::Y) * radius;
        let (lowest, mut way) = (contact.y - depth - 4.0 * radius, DVec3::NEG_Y);
        for _ in 0..MAX_SWEEPS {
            let motion = way * ((lowest - from.y) / way.y);
            let Found { mut surface, fraction, .. } = ball.cast(from, motion)?;
            // In a side view, a slope is as steep as it is in the plane of motion.
            let normal_in_plane = self.probe.mode.confine(surface.normal).normalize_or_zero();
            if self.body.build.is_walkable(normal_in_plane) {
                // The ball stops short of the very foot.
                let short = horizontal(contact - surface.point).clamp_length_max(3.0 * radius);
                surface.point.y += surface.slope().dot(short).max(0.0);
                return Some(surface).filter(|base| contact.y - self.foot(base) <= depth);
            }
            from += motion * fraction;
            from += surface.normal * (self.probe.shape.near() - surface.gap(from));
            if surface.normal.dot(way) < 0.0 {
                way = way.reject_from_normalized(surface.normal).try_normalize()?;
            }
            (way.y < -PARALLEL && from.y > lowest).then_some(())?;
        }
        None
    }

    /// The first of the ground behind the body and the ground below the contact that passes `test`.
    pub fn find_base<T>(&self, test: impl Fn(&Surface) -> Option<T>) -> Option<(Surface, T)> {
        let tested = |base: Surface| Some((base, test(&base)?));
        let own = self.own_base();
        let is_higher = |below: &Surface| {
            own.is_none_or(|own| self.foot(below) > self.foot(&own) + self.probe.shape.touching())
        };
        let below = || self.base_within(self.body.build.step_height).filter(is_higher);
        own.and_then(tested).or_else(|| tested(below()?))
    }

    /// The height of the solid just over the contact, if it is a step up from `base`.
    pub fn top(&self, base: &Surface) -> Option<f64> {
        let (build, contact, foot) = (&self.body.build, self.contact(), self.foot(base));
        let highest = foot + build.step_height;
        let depth = (highest - contact.y + build.shape.sag()).max(0.0);
        let drop = |at: DVec3| self.probe.ball().cast(at.with_y(highest), DVec3::NEG_Y * depth);

        // The contact is on the edge itself, or on a face that must end within a step.
        let over_contact = drop(contact).filter(|found| found.fraction > 0.0)?;
        let is_tread = |found: &Found| build.is_walkable(found.surface.normal);
        let top = Some(over_contact).filter(is_tread).or_else(|| drop(self.face_at(highest)));
        if top.is_some_and(|found| found.fraction == 0.0) {
            return None;
        }
        let tread = top.filter(is_tread).map(|tread| tread.surface.point.y);
        let has_room = match tread {
            Some(tread) => self.has_room(tread, tread - foot) || self.has_room(highest, 0.0),
            // A ridge or a heap has no tread, and must pass beneath the body whole.
            None => self.pass(highest, 0.0).is_ok(),
        };
        (has_room && self.outruns(&over_contact.surface)).then_some(over_contact.surface.point.y)
    }

    /// What the body stands on once it is lifted over an upright riser from `base`, and where.
    pub fn mount(&self, base: &Surface) -> Option<(Surface, DVec3)> {
        let (tread, top) = self.lift(base)?;
        // Sweeps are thinner than the body, so it may be a hair inside what would push it off again.
        let mut landed = Body { position: top, support: Support::Standing(tread), ..*self.body };
        landed.forget_all_but_ground();
        self.probe.contacts(top, |overhang| {
            if overhang.normal.y < 0.0 && landed.is_in(overhang) {
                landed.hold_wall(*overhang);
            }
        });
        let stays = solve::push_out(&mut landed)
            && self.surface.outward().dot(landed.position - top) <= self.probe.shape.near();
        (stays && self.carries_on(self.push_at(top.y)) && self.outruns(&tread))
            .then_some((tread, top))
    }

    /// Whether the body comes at the face too fast for `push` to turn it straight back.
    pub fn carries_on(&self, push: DVec3) -> bool {
        let outward = self.surface.outward();
        let turned_back = BRUSH * outward.dot(push.normalize_or_zero()).max(0.0);
        outward.dot(self.body.velocity - self.surface.velocity) + turned_back <= NEGLIGIBLE
    }

    /// False if a belt on the `tread` would carry the body off, and its walk would bring it back.
    fn outruns(&self, tread: &Surface) -> bool {
        let Self { body, surface, push, .. } = *self;
        let ways = [
            tread.velocity - surface.velocity,
            push * body.build.pace,
            body.velocity - surface.velocity,
        ];
        let [belt, walk, speed] = ways.map(|it| surface.outward().dot(it));
        walk >= 0.0 || belt + walk.min(speed) <= NEGLIGIBLE
    }

    /// The push, as it is turned by a wall that the body gives way from on the way up to `height`.
    fn push_at(&self, height: f64) -> DVec3 {
        let given = self.up(height).map_or(DVec3::ZERO, |it| (it - self.position).with_y(0.0));
        let wall = given.normalize_or_zero();
        // A little is left of one that is head on, or rounding would say which way it turns.
        self.push - wall * (wall.dot(self.push).min(0.0) * (1.0 - PARALLEL))
    }

    fn lift(&self, base: &Surface) -> Option<(Surface, DVec3)> {
        let Self { body, surface: riser, position, .. } = *self;
        let shape = body.shape();
        let (tread, height) = if shape.is_flat() {
            // An edge may only graze the plane of motion, so the rim may lean out of that, toward it.
            let aside = riser.point - position - body.build.mode.confine(riser.point - position);
            let leaning = || self.tread(base, aside.try_normalize()? * shape.bite());
            let (tread, place) = self.tread(base, DVec3::ZERO).or_else(leaning)?;
            if horizontal(place) != horizontal(position) {
                return Some((tread, place));
            }
            (tread, place.y)
        } else {
            // A round foot takes hold of the edge just below its widest, and rolls on from there.
            let normal = (riser.outward() + DVec3::Y * (1.25 * RISER)).normalize();
            let point = riser.point.with_y(self.top(base)?);
            let edge = Surface { normal, point, ..*riser };
            (edge, point.y - (1.0 - normal.y) * shape.radius)
        };
        let mut lifted = self.up(height.max(position.y)).ok()?;
        // Giving way on the way up may have taken it to where the tread is higher.
        if shape.is_flat() {
            lifted.y = lifted.y.max(tread.rest(lifted).y);
        }
        // It goes a hair over the edge, since from exactly there the top and the side are as near.
        let over = riser.gap(lifted)
            + shape.touching() / 10.0
            + shape.rounding() * (1.0 - tread.steepness());
        let lifted = match over {
            // It has given way from a wall on the way up, which may still be there.
            over if over > shape.reach() => self.across(lifted, over).ok()?,
            over => lifted - riser.outward() * over.max(0.0),
        };
        Some((tread.through(lifted), lifted))
    }

    /// What a flat foot comes down on, just over the riser and `aside`, and where it would rest on
    /// that. The foot finds it itself, as the step may be higher at one side of it.
    fn tread(&self, base: &Surface, aside: DVec3) -> Option<(Surface, DVec3)> {
        let Self { body, probe, surface: riser, position, .. } = *self;
        let (build, shape) = (&body.build, probe.shape);
        let highest = (self.foot(base) + build.step_height).min(position.y + build.step_height);
        let lift = |height| self.up(height).unwrap_or_else(|blocked| blocked.at) + aside;
        let lifted = lift(highest);
        let (mut over, mut tread) = self.come_down(lifted)?;
        // A low step needs less giving way than the highest.
        let enough = tread.rest(over).y.max(tread.rest(position).y) + shape.bite();
        if horizontal(lifted) != horizontal(position + aside) && enough < lifted.y {
            (over, tread) = self.come_down(lift(enough))?;
        }

        // A plane is true only near where it was found, unless it is level. A steep one may be curved.
        let is_near = horizontal(over - aside - position).length() <= 2.0 * shape.reach();
        let is_true_here = tread.normal.y == 1.0 || (is_near && build.is_walkable(tread.normal));
        let place = tread.rest(if is_true_here { position } else { over - aside });
        let top = place.y;
        let is_within =
            (riser.point.y - shape.near()..=highest.min(lifted.y + shape.skin)).contains(&top);
        let has_room = || match build.is_walkable(tread.normal) {
            true => [lifted.y, top].into_iter().any(|height| self.has_room(height, 0.0)),
            // A steep face holds only a body that goes on up it.
            false => {
                let face = Face { surface: &tread, position: place, ..*self };
                tread.normal.y >= RISER
                    && tread.outward().dot(self.body.heading(self.push)) < 0.0
                    && face.top(base).is_some()
            }
        };
        // A wall may just have taken its speed, so it looks straight back from the riser too.
        let behind = [-body.steered_velocity(), riser.outward() * MAX_SPEED];
        let mut drops = behind.into_iter().filter_map(|way| drop_along(body, probe, top, way));
        let mut is_leap = || drops.any(|drop| drop > build.step_height + shape.reach());
        (is_within && has_room() && !(body.is_grounded() && is_leap())).then_some((tread, place))
    }

    /// The place just over the riser from where the body is `lifted` to, and what is under it there.
    fn come_down(&self, lifted: DVec3) -> Option<(DVec3, Surface)> {
        let bite = self.probe.shape.bite();
        let over = self.across(lifted, self.surface.gap(lifted) + bite).ok()?;
        let below = self.probe.cast(over, DVec3::Y * (self.position.y - lifted.y - bite))?.surface;
        (below.normal.y > 0.0).then_some((over, below))
    }

    /// Whether the body can [`pass`](Self::pass) onto a tread. A slope that can be walked is room.
    fn has_room(&self, height: f64, side: f64) -> bool {
        self.pass(height, side).err().is_none_or(|it| self.body.build.is_walkable(it.normal))
    }

    /// Goes up to `height`, and then across until the body's side, at `side` above its lowest point,
    /// is past the face by the least depth.
    fn pass(&self, height: f64, side: f64) -> Result<DVec3, Blocked> {
        let (build, outward) = (&self.body.build, self.surface.outward());
        let short = (build.shape.width_at(side, outward) - build.step_depth).max(0.0);
        let from = self.up(height.max(self.position.y))?;
        self.across(from, (outward.dot(from - self.face_at(height)) - short).max(0.0))
    }

    /// Where the body is once lifted to `height`, giving way from walls that lean in.
    fn up(&self, height: f64) -> Result<DVec3, Blocked> {
        let (from, most) = (self.position, self.body.build.most_give());
        self.go(from, from.with_y(height), Bounds::new(), most)
    }

    /// Where the body is once it has gone `distance` in over the face, sliding along walls. One that
    /// would slide the other way would drop off the step, and take it again without end.
    fn across(&self, from: DVec3, distance: f64) -> Result<DVec3, Blocked> {
        let inward = -self.surface.outward();
        let no_less = Bounds::from_iter([Bound { normal: inward, least: 0.0 }]);
        let most = SIDESTEP * distance.abs().min(self.body.build.step_depth);
        let goal = from + inward * distance;
        let end = self.go(from, goal, no_less, most)?;
        let ways = [self.body.heading(self.push), self.push];
        let is_onward = end == goal || ways.iter().all(|way| way.dot(end - from) >= 0.0);
        is_onward.then_some(end).ok_or(Blocked { at: from, normal: DVec3::ZERO })
    }

    /// Goes straight to `goal`, or to a place that is level with it, within `sides` and at `most` so
    /// far aside.
    fn go(&self, from: DVec3, goal: DVec3, mut sides: Bounds, most: f64) -> Result<DVec3, Blocked> {
        // A round foot must clear what is just below it. A flat one would catch on a level tread.
        let is_level = from.y == goal.y && !self.probe.shape.is_flat();
        let align = if is_level { Align::Foot } else { Align::Middle };
        let (mut end, mut blocked) = (goal, Blocked { at: from, normal: DVec3::ZERO });
        for _ in 0..MAX_SWEEPS {
            let Some(found) = self.probe.sweep(from, end - from, 0, align) else { return Ok(end) };
            let wall = found.surface;
            let share = wall.gap(from) / (wall.gap(from) - wall.gap(end));
            let at = from.lerp(end, share.max(0.0).min(found.fraction));
            blocked = Blocked { at, normal: wall.normal };
            if found.overlapping || !self.body.build.is_wall(wall.normal) {
                break;
            }
            sides.push(Bound { normal: wall.outward(), least: -wall.gap(goal) / wall.steepness() });
            match bounds::nearest(DVec3::ZERO, &sides) {
                Some(aside) if aside.length() <= most => end = goal + aside,
                _ => break,
            }
        }
        Err(blocked)
    }

    /// Whether the body is going down, below `base`. That says nothing of how far there is to fall.
    fn sinks_from(&self, base: &Surface) -> bool {
        self.contact().y < base.point.y - self.probe.shape.reach()
            && self.surface.outward().dot(self.body.heading(self.push)) > 0.0
    }

    /// How far the contact is above `base`, which is not known to rise any further on the way there.
    fn rise(&self, base: &Surface) -> f64 {
        let way = self.contact() - base.point;
        way.y - base.slope().dot(horizontal(way)).min(0.0)
    }

    /// The height that a step up from `base` is measured from.
    fn foot(&self, base: &Surface) -> f64 {
        self.contact().y - self.rise(base).max(0.0)
    }

    /// Where the surface was met. An upright one may report any height on the body's side.
    fn contact(&self) -> DVec3 {
        match self.surface.normal.y {
            0.0 => self.surface.point.with_y(self.position.y + self.probe.shape.rounding()),
            _ => self.surface.point,
        }
    }

    /// Where the surface's plane reaches `height`, straight uphill from the contact.
    fn face_at(&self, height: f64) -> DVec3 {
        let (contact, surface) = (self.contact(), self.surface);
        let run = (height - contact.y) * surface.normal.y / surface.steepness();
        (contact - surface.outward() * run).with_y(height)
    }
}

/// How far below `top` the ground is where `velocity` soon takes the body, within the least depth
/// of a step. `None` if that is over two steps.
///
/// A flat foot takes a step at once, so two that come this close together are one.
pub fn drop_along(body: &Body, probe: &Probe, top: f64, velocity: DVec3) -> Option<f64> {
    let (build, position) = (&body.build, body.position);
    // It may be within reach of the edge, and not on it, at each end.
    let depth = (build.step_depth - 2.0 * build.shape.reach()).max(0.0);
    let way = (velocity * clock::seconds(SHORTEST_FLIGHT)).clamp_length_max(depth);
    // Inside a wall it could find no ground, so it stays well short of one.
    let there = position + way * probe.cast(position, way).map_or(1.0, |wall| wall.fraction / 2.0);
    let found = probe.cast(there, DVec3::NEG_Y * (build.step_height + build.snap_distance))?;
    let ground = found.surface;
    if found.overlapping || ground.normal.y <= 0.0 {
        return Some(0.0);
    }
    // A slope that can be walked is no part of the drop.
    let here = if build.is_walkable(ground.normal) { position } else { there };
    Some(top - ground.rest(there).y.max(ground.rest(here).y))
}
