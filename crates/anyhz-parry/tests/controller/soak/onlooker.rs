//! Watches a body whose up may turn, which the judge has no frame for. Each frame is checked against
//! parry's own overlaps.

use std::collections::VecDeque;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Event, EventKind, Mover};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::Pose;
use parry3d_f64::query;
use parry3d_f64::shape::SharedShape;

use super::judge::{MAX_DEPTH, SHAKES};
use crate::piece::Piece;
use crate::script::Script;
use crate::swing::Swing;

/// No shove, dash or fall in a medley comes near this, in m/s.
const FASTEST: f64 = 80.0;

/// As many like events as make a shake are a rattle if they come within this.
const RATTLE: Duration = Duration::from_millis(150);

pub struct Onlooker<'a> {
    script: &'a Script,
    solids: Vec<(Aabb, Pose, SharedShape)>,
    /// The velocity and the spin of the whole scene.
    course: (DVec3, DVec3),
    swing: Swing,
    reversals: VecDeque<Duration>,
    /// Those that a game might play a sound for, since the last input or jump.
    events: VecDeque<(Duration, EventKind)>,
    /// When a move last began or ended, or a motion passed a key.
    last_move: Duration,
    pub fault: Option<(&'static str, Duration)>,
}

impl<'a> Onlooker<'a> {
    pub fn new(script: &'a Script, pieces: &[Piece], course: (DVec3, DVec3)) -> Self {
        let solids = pieces.iter().flat_map(Piece::shapes);
        let solids = solids.map(|(at, it)| (it.compute_aabb(&at), at, it)).collect();
        let (reversals, events, last_move, fault) = Default::default();
        let swing = Swing::at(script.position);
        Self { script, solids, course, swing, reversals, events, last_move, fault }
    }

    pub fn event(&mut self, Event { time, kind, .. }: Event) {
        if let EventKind::MoveStarted(_) | EventKind::MoveEnded(_) | EventKind::Marked(_) = kind {
            self.last_move = time;
        }
        if kind == EventKind::Jumped {
            self.events.clear();
        }
        let since = self.script.last_input(time).max(time.saturating_sub(RATTLE));
        self.events.retain(|&(then, _)| then > since);
        let is_heard = !kind.is_for_moves() && !matches!(kind, EventKind::TimerEnded(_));
        self.events.extend(is_heard.then_some((time, kind)));
        let is_alike = |other: &EventKind| match kind {
            EventKind::Landed { .. } | EventKind::Contact { .. } => other.name() == kind.name(),
            _ => *other == kind,
        };
        let repeats = self.events.iter().filter(|(_, it)| is_alike(it)).count();
        let is_jam = matches!(kind, EventKind::Stalled | EventKind::Crushed);
        self.note(is_jam, "jammed", time);
        self.note(repeats >= SHAKES, "rattling", time);
    }

    pub fn frame(&mut self, mover: &Mover) {
        let time = mover.time();
        self.note(self.is_in_solid(mover), "in a solid", time);
        let is_shaking = self.is_shaking(mover);
        self.note(is_shaking, "shaking", time);
        // A fall with nothing below gives up the scene's velocity for none.
        let speed = mover.velocity().distance(self.course.0).min(mover.velocity().length());
        self.note(speed > FASTEST, "launched", time);
    }

    pub fn note(&mut self, is_found: bool, fault: &'static str, time: Duration) {
        self.fault = self.fault.or(is_found.then_some((fault, time)));
    }

    /// From the world to the scene, as that stood at first.
    pub fn to_scene(&self, time: Duration) -> Pose {
        let (velocity, spin) = self.course;
        let seconds = time.as_secs_f64();
        Pose::from_parts(velocity * seconds, DQuat::from_scaled_axis(spin * seconds)).inverse()
    }

    fn is_in_solid(&self, mover: &Mover) -> bool {
        let body = mover.body();
        let (radius, half) = (body.radius - MAX_DEPTH, body.height / 2.0 - MAX_DEPTH);
        let thinner = match body.shape {
            BodyShape::Capsule => SharedShape::capsule_y(half - radius, radius),
            BodyShape::Cylinder => SharedShape::cylinder(half, radius),
            _ => SharedShape::cuboid(radius, half, radius),
        };
        let pose =
            self.to_scene(mover.time()) * Pose::from_parts(body.centre(), mover.orientation());
        let bounds = thinner.compute_aabb(&pose);
        let mut near = self.solids.iter().filter(|(other, ..)| other.intersects(&bounds));
        near.any(|(_, at, it)| query::intersection_test(&pose, &*thinner, at, &**it).unwrap())
    }

    /// On bumpy ground the middle rightly swings to and fro, so this watches what the body turns about.
    fn is_shaking(&mut self, mover: &Mover) -> bool {
        let (body, time) = (mover.body(), mover.time());
        let height = if body.shape == BodyShape::Capsule { body.radius } else { 0.0 };
        let pivot = self.to_scene(time) * (mover.position() + mover.up() * height);
        let since = self.script.last_input(time).max(self.last_move);
        self.reversals.retain(|&then| then > since);
        self.reversals.extend(self.swing.reverses(pivot).then_some(time));
        self.reversals.len() >= SHAKES
    }
}
