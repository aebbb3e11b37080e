//! Sweeps a segment's chord through the world, to find how much of the segment stands.

use core::cell::Cell;

use glam::DVec3;

use super::body::Body;
use super::probe::{Align, Probe};
use super::surface::Surface;
use super::{toe, walls};
use crate::clock::{self, Nanos};
use crate::limits::{MAX_SWEEPS, SHORTEST_STRIDE};
use crate::mover::law::Segment;
use crate::mover::tolerance::{BRINK, CROSSED, TOUCHING};

/// How long a segment lasts, and what the body meets at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub span: Nanos,
    /// As it is at the start of the segment.
    pub surface: Option<Surface>,
}

pub struct Survey<'a> {
    body: &'a Body,
    segment: &'a Segment,
    probe: &'a Probe<'a>,
    /// The last answer of `moved`. Most questions are about the same instant.
    known: Cell<Option<(Nanos, DVec3)>>,
}

impl<'a> Survey<'a> {
    pub fn new(body: &'a Body, segment: &'a Segment, probe: &'a Probe<'a>) -> Self {
        Self { body, segment, probe, known: Cell::new(None) }
    }

    /// Where the segment stops, within `span`. A span of zero means that it cannot start.
    pub fn stop(&self, span: Nanos, align: Align) -> Stop {
        let stop = self.by_new_solids(self.by_held_surfaces(span), align);
        self.by_ending_surfaces(stop)
    }

    /// Stops where the body comes back to a wall that it is leaving, or to the far side of a crease.
    fn by_held_surfaces(&self, span: Nanos) -> Stop {
        let body = self.body;
        let walls = body.walls.iter().filter(|_| !body.is_scraping()).map(|wall| (wall, 1));
        let crease = body.crease().map(|ground| (ground, 0));
        let mut stop = Stop { span, surface: None };
        // A wall that is crossed at once is one that the segment already follows as best it can.
        for (surface, soonest) in walls.chain(crease) {
            if self.approach(surface, stop.span) > self.clearance(surface) + CROSSED
                && let Some(span) =
                    self.time_of_contact(surface, stop.span).filter(|&span| span >= soonest)
            {
                stop = Stop { span, surface: Some(*surface) };
            }
        }
        stop
    }

    fn by_new_solids(&self, mut stop: Stop, align: Align) -> Stop {
        let mut swept = 0;
        for _ in 0..MAX_SWEEPS {
            let chord = self.moved(stop.span);
            let Some(found) = self.probe.sweep(self.body.position, chord, stop.span, align) else {
                return stop;
            };
            let surface = Some(found.surface);
            swept = (stop.span as f64 * found.fraction) as Nanos;
            match self.time_of_contact(&found.surface, stop.span) {
                _ if found.overlapping => return Stop { span: 0, surface },
                Some(span) if span <= swept => return Stop { span, surface },
                // The curve gets there after its chord, so the stretch between is still unswept.
                Some(span) => stop = Stop { span, surface },
                None if swept + 1 >= stop.span => return stop,
                None => return Stop { span: swept, surface: surface.filter(|_| swept == 0) },
            }
        }
        Stop { span: swept.min(stop.span).max(1), surface: None }
    }

    /// Stops short if a surface that the body holds is gone by the end. A round body takes a short
    /// stride. A flat one does not roll round an edge, so it goes to just past where that is.
    fn by_ending_surfaces(&self, mut stop: Stop) -> Stop {
        let shape = self.probe.shape;
        for surface in self.body.ground().into_iter().chain(&self.body.walls) {
            let seconds = clock::seconds(stop.span);
            let along = self.moved(stop.span) - surface.travel(seconds);
            let least = if shape.is_flat() { BRINK * shape.skin() } else { shape.short_stride() };
            let stride = least.max(along.with_y(0.0).length() / seconds * SHORTEST_STRIDE);
            let is_held = |elapsed| self.is_held(surface, elapsed, stop.surface.as_ref());
            if along.length() <= stride || is_held(stop.span) {
                continue;
            }
            let short = clock::rounded_down(seconds * stride / along.length()).max(1);
            if !shape.is_flat() {
                return Stop { span: short, surface: None };
            }
            let (mut held, mut gone) = (0, stop.span);
            while gone - held > short {
                let middle = held.midpoint(gone);
                *(if is_held(middle) { &mut held } else { &mut gone }) = middle;
            }
            stop = Stop { span: gone, surface: stop.surface.filter(|_| gone == stop.span) };
        }
        stop
    }

    /// Whether `surface` is still beside the body after `elapsed`, when `next` may be there too.
    fn is_held(&self, surface: &Surface, elapsed: Nanos, next: Option<&Surface>) -> bool {
        let later = Probe { time: self.probe.time + elapsed, ..*self.probe };
        let (shape, position) = (later.shape, self.body.position + self.moved(elapsed));
        let reach = if shape.is_flat() { (BRINK - 1.0) * shape.skin() } else { shape.hover() };
        let is_on_edge = || {
            let moved = surface.later(clock::seconds(elapsed));
            self.body.ground() == Some(surface)
                && toe::hold(&later, position, &moved, reach).is_some_and(|it| it.is_like(surface))
        };
        let reach =
            reach + if shape.is_flat() { surface.gap(self.body.position).max(0.0) } else { 0.0 };
        later.feel(position, walls::way_to(self.body, surface, next), reach).is_some()
            || is_on_edge()
    }

    /// The last nanosecond before the curve crosses the plane, if it is across after `span`.
    fn time_of_contact(&self, surface: &Surface, span: Nanos) -> Option<Nanos> {
        let clearance = self.clearance(surface);
        let time = clock::last_before(span, |elapsed| self.approach(surface, elapsed) > clearance)?;
        // A spin bends the path into a plane that the body follows. That is no new meeting, unless
        // the body has been clear of the plane in between.
        let spins = self.body.ground().into_iter().chain([surface]).any(|it| !it.whirl.is_none());
        let has_parted = || clearance - self.approach(surface, time / 2) > CROSSED;
        Some(if !spins || has_parted() { time } else { 0 })
    }

    fn clearance(&self, surface: &Surface) -> f64 {
        let gap = surface.gap(self.body.position);
        if gap < if self.body.is_level() { TOUCHING } else { 0.0 } { 0.0 } else { gap }
    }

    /// How much closer to the plane the body has come after `elapsed`.
    fn approach(&self, surface: &Surface, elapsed: Nanos) -> f64 {
        surface.normal.dot(surface.travel(clock::seconds(elapsed)) - self.moved(elapsed))
    }

    fn moved(&self, elapsed: Nanos) -> DVec3 {
        let known = self.known.get().filter(|&(then, _)| then == elapsed);
        let (_, moved) = known.unwrap_or_else(|| (elapsed, self.segment.at(elapsed).0));
        self.known.set(Some((elapsed, moved)));
        moved
    }
}
