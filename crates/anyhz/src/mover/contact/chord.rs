//! Sweeps a path's chord through the world, to find how much of the path stands.

use core::cell::Cell;

use glam::DVec3;

use super::body::Body;
use super::gather::{self, Contacts};
use super::path::Path;
use super::probe::{Align, Probe};
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::limits::{MAX_SWEEPS, SHORTEST_CHORD, SHORTEST_STRIDE};
use crate::math;
use crate::mover::tolerance::CREEP;

/// How long a segment lasts, and what the body meets at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stop {
    pub span: Nanos,
    /// As it is at the start of the segment.
    pub surface: Option<Surface>,
    /// How far curved ground falls below its plane, for each square metre of the way walked.
    pub droop: f64,
}

pub struct Chord<'a> {
    body: &'a Body,
    path: &'a Path,
    probe: &'a Probe<'a>,
    /// The last answer of `moved`. Most questions are about the same instant.
    known: Cell<Option<(Nanos, DVec3)>>,
}

/// What is left of the held surfaces at some time.
struct Remains {
    is_whole: bool,
    /// How far the body is above everything under it that is within reach.
    hover: f64,
}

impl Stop {
    pub fn after(span: Nanos) -> Self {
        Self { span, ..Self::default() }
    }
}

impl<'a> Chord<'a> {
    pub fn new(body: &'a Body, path: &'a Path, probe: &'a Probe<'a>) -> Self {
        Self { body, path, probe, known: Cell::new(None) }
    }

    /// Where the path stops, within `span`. A span of zero means that it cannot start.
    pub fn stop(&self, span: Nanos, align: Align) -> Stop {
        let span = if let Path::Curve(_) = self.path { self.by_held_planes(span) } else { span };
        match span {
            0 => Stop::after(0),
            span => self.by_slivers(self.by_ending_surfaces(self.by_new_solids(span, align))),
        }
    }

    /// A curve lasts until it comes to a wall that the body holds, or to the far side of a crease.
    fn by_held_planes(&self, mut span: Nanos) -> Nanos {
        let touching = self.probe.shape.touching();
        for plane in self.body.walls.iter().chain(&self.body.crease) {
            let clearance = self.body.clearance(plane);
            if span > 0 && self.approach(plane, span) > clearance + touching {
                span = self.time_of_contact(plane, span, clearance).unwrap_or(span);
            }
        }
        span
    }

    fn by_new_solids(&self, span: Nanos, align: Align) -> Stop {
        let (mut stop, mut swept) = (Stop::after(span), 0);
        for _ in 0..MAX_SWEEPS {
            let chord = self.moved(stop.span);
            let Some(found) = self.probe.sweep(self.body.position, chord, stop.span, align) else {
                return stop;
            };
            let at = |span| Stop { span, surface: Some(found.surface), droop: 0.0 };
            let gap = found.surface.gap(self.body.position);
            swept = (stop.span as f64 * found.fraction) as Nanos;
            let way = chord - found.surface.travel(clock::seconds(stop.span));
            let is_far = way.length() * found.fraction > self.probe.shape.stride();
            let clearance = match self.path {
                // The plane of a bulge that is met at a glance runs on behind the body. It says
                // nothing of here, so the body goes nearer.
                _ if is_far && gap < -self.probe.shape.touching() => return Stop::after(swept / 2),
                // A plane that is within reach joins those of a stride, and does not split it.
                Path::Stride(_) if gap <= self.probe.shape.reach() => return at(0),
                _ if found.overlapping => return at(0),
                _ if self.body.is_level() => self.body.clearance(&found.surface),
                _ => gap.max(0.0),
            };
            match self.time_of_contact(&found.surface, stop.span, clearance) {
                Some(span) if span <= swept => return at(span),
                // The curve gets there after its chord, so the stretch between is still unswept.
                Some(span) => stop = at(span),
                None if swept + 1 >= stop.span => return stop,
                None if swept == 0 => return at(0),
                None => return Stop::after(swept),
            }
        }
        Stop::after(swept.min(stop.span).max(1))
    }

    /// A sweep is thinner than the body, so a slow, flat one can end a hair inside a wall that it has
    /// not met. It would be pushed back from there, and come on again.
    fn by_slivers(&self, stop: Stop) -> Stop {
        let (body, shape) = (self.body, self.probe.shape);
        let is_held_up = !body.walls.is_empty() || body.steered_velocity().length() < CREEP;
        if !shape.is_flat() || !is_held_up || stop.surface.is_some() {
            return stop;
        }
        let moved = self.moved(stop.span);
        if !(shape.touching()..shape.stride()).contains(&moved.length()) {
            return stop;
        }
        let (mut end, mut contacts) = (*body, Contacts::new());
        end.move_to(body.time + stop.span, body.position + moved, body.velocity);
        gather::gather(&end, &Probe { time: end.time, ..*self.probe }, &mut contacts);
        let is_new = |it: &&Surface| {
            (body.is_grounded() || !body.build.is_walkable(it.normal))
                && !body.held().any(|held| held.is_like(it))
        };
        let mut walls = contacts.iter().filter(|it| end.is_in(it) && it.spin.is_none());
        let Some(wall) = walls.find(is_new) else { return stop };
        let wall = wall.later(-clock::seconds(stop.span));
        match self.time_of_contact(&wall, stop.span, body.clearance(&wall)) {
            Some(_) if body.is_in(&wall) => {
                Stop { surface: Some(wall.through(body.position)), ..Stop::after(0) }
            }
            Some(span) => {
                let span = if let Path::Curve(_) = self.path { span } else { 0 };
                Stop { surface: Some(wall), ..Stop::after(span) }
            }
            None => stop,
        }
    }

    /// Stops short if a surface that the body holds is gone by the end. A round body takes a stride,
    /// and rolls. A flat one goes to just past the edge.
    fn by_ending_surfaces(&self, stop: Stop) -> Stop {
        let (body, shape) = (self.body, self.probe.shape);
        if stop.span == 0 || (body.ground().is_none() && body.walls.is_empty()) {
            return stop;
        }
        let seconds = clock::seconds(stop.span);
        let along = |held: &Surface| self.moved(stop.span) - held.travel(seconds);
        let held = body.ground().into_iter().chain(&body.walls);
        let way =
            held.map(along).fold(DVec3::ZERO, |a, b| if b.length() > a.length() { b } else { a });
        // A gap to steep ground is a longer way down.
        let upness = body.ground().map_or(1.0, |ground| ground.normal.y);
        let least = if shape.is_flat() { shape.sag() } else { shape.stride() * math::sqrt(upness) };
        let stride = least.max(way.with_y(0.0).length() / seconds * SHORTEST_STRIDE);
        if way.length() <= stride {
            return self.drooped(stop, || self.remains(stop.span).hover);
        }
        let remains = self.remains(stop.span);
        if remains.is_whole {
            let is_curved = body.field.bend != 0.0 || shape.is_flat();
            return if is_curved { self.drooped(stop, || remains.hover) } else { stop };
        }
        let short = clock::rounded_down(seconds * stride / way.length()).max(1);
        if !shape.is_flat() {
            return self.drooped(Stop::after(short), || self.remains(short).hover);
        }
        let (mut held, mut gone) = (0, stop.span);
        while gone - held > short {
            let middle = held.midpoint(gone);
            *(if self.remains(middle).is_whole { &mut held } else { &mut gone }) = middle;
        }
        let stop = if gone == stop.span { stop } else { Stop::after(gone) };
        self.drooped(stop, || self.remains(gone).hover)
    }

    /// Bends a way over ground that may be curved, so that it ends on the ground and not on its plane.
    /// The body would otherwise climb by saw teeth. To a flat foot, that is only a step on the way up.
    fn drooped(&self, stop: Stop, hover: impl FnOnce() -> f64) -> Stop {
        let (body, shape) = (self.body, self.probe.shape);
        let walked = |elapsed| body.walked(self.moved(elapsed), elapsed);
        let may_curve = body.ground().is_some_and(|ground| match shape.is_flat() {
            true => !body.build.is_walkable(ground.normal) && ground.climb(body.velocity) > 0.0,
            false => ground.normal.y < 1.0 || body.field.bend != 0.0,
        });
        if !may_curve || walked(stop.span).length() <= shape.touching() {
            return stop;
        }
        let hover = hover();
        // The droop is not swept, so it stays within what has been observed.
        if hover <= shape.touching() || hover > shape.reach() + shape.skin {
            return stop;
        }
        // A way that turns back is further out in its middle, and must not droop more there.
        let [end, middle] = [stop.span, stop.span / 2].map(|it| walked(it).length_squared());
        Stop { droop: hover / end.max(middle), ..stop }
    }

    fn remains(&self, elapsed: Nanos) -> Remains {
        let later = Probe { time: self.probe.time + elapsed, ..*self.probe };
        let (body, position) = (self.body, self.body.position + self.moved(elapsed));
        let held = || body.ground().into_iter().chain(&body.walls).enumerate();
        // A wall that the body has gone away from may end unseen.
        let is_close = |it: &Surface| {
            !later.shape.is_flat()
                || it.gap(body.position) - self.approach(it, elapsed) <= later.shape.sag()
        };
        let mut lost =
            held().filter(|(_, it)| is_close(it)).fold(0_u32, |set, (i, _)| set | 1 << i);
        let (mut hover, most) =
            (f64::MAX, if later.shape.is_flat() { later.shape.sag() } else { f64::MAX });
        let upness = body.ground().map_or(1.0, |ground| ground.normal.y);
        gather::each(body, &later, position, |contact| {
            let gap = contact.gap(position);
            if contact.normal.y > 0.0 {
                hover = hover.min(gap / contact.normal.y);
            }
            let is_near = |place| {
                gap <= if place == 0 { most.min(later.shape.reach() * upness) } else { most }
            };
            for (place, _) in held().filter(|&(place, it)| it.continues(contact) && is_near(place))
            {
                lost &= !(1 << place);
            }
        });
        Remains { is_whole: lost == 0, hover }
    }

    /// The last nanosecond before the path has come `clearance` closer to the plane, if it has by
    /// the end of `span`.
    fn time_of_contact(&self, plane: &Surface, span: Nanos, clearance: f64) -> Option<Nanos> {
        let excess = |elapsed| self.approach(plane, elapsed) - clearance;
        // Coming back is no new meeting unless the body has been clear in between. Only a landing
        // is timed however low the hop.
        let is_landing = !self.body.is_level() && self.body.build.is_walkable(plane.normal);
        let is_new = clearance > 0.0 || (is_landing && plane.spin.is_none());
        if !is_new && excess(span) > 0.0 && excess(span.min(SHORTEST_CHORD)) > 0.0 {
            return Some(0);
        }
        let time = clock::last_below(span, excess)?;
        Some(if is_new || -excess(time / 2) > self.probe.shape.touching() { time } else { 0 })
    }

    /// How much closer to the plane the body has come after `elapsed`.
    fn approach(&self, plane: &Surface, elapsed: Nanos) -> f64 {
        plane.normal.dot(plane.travel(clock::seconds(elapsed)) - self.moved(elapsed))
    }

    fn moved(&self, elapsed: Nanos) -> DVec3 {
        let known = self.known.get().filter(|&(then, _)| then == elapsed);
        let (_, moved) = known.unwrap_or_else(|| (elapsed, self.path.at(elapsed).0));
        self.known.set(Some((elapsed, moved)));
        moved
    }
}
