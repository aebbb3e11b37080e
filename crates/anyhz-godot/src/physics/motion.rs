//! How one of the engine's bodies moves on the mover's clock.

use std::cell::Cell;
use std::collections::VecDeque;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Track};

use super::server::BodyState;
use super::solid::Look;
use super::ticks::Tick;

/// The most poses that wait for their ticks. A body that is not being advanced takes none.
const MAX_WAITING: usize = 256;

/// The parts of the engine's loop in which a game moves its nodes.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Tick,
    Frame,
}

pub struct Motion {
    track: Track,
    /// The track over the tick before.
    previous: Track,
    /// Poses that are yet to be taken, each with the number of the tick that it follows.
    waiting: VecDeque<(u64, DAffine3)>,
    /// The velocity and spin of its surface, which apply at once.
    belt: (DVec3, DVec3),
    /// The foot of a body that it gives way to.
    pusher: Option<DVec3>,
    /// Where its node was as the current phase began. Only one that has moved is watched.
    sighted: Option<(DAffine3, Phase)>,
    /// The phase that last moved it.
    moved_in: Option<Phase>,
    /// The end of the last frame, in seconds, if frames take the place of its ticks.
    frame_end: Option<f64>,
    /// Whether its node is synced to physics, and so is a tick behind the server. That shows only
    /// while it moves, and still matters in the tick after it stops.
    is_node_behind: Cell<bool>,
}

impl Motion {
    /// Starts from what the server says now.
    pub fn new(state: &BodyState, look: &Look) -> Self {
        let mut course = Course::default();
        (course.time, (course.velocity, course.spin)) = (look.ticks.known_at(), state.rates);
        let track = Track::new(state.placement, course).scaled(look.grain);
        Self {
            track,
            previous: track,
            waiting: VecDeque::new(),
            belt: state.belt,
            pusher: look.pusher.filter(|_| state.is_loose),
            sighted: None,
            moved_in: None,
            frame_end: None,
            is_node_behind: Cell::new(false),
        }
    }

    /// Takes in the server's state.
    ///
    /// A node that is moved in `_process` would cover a long frame's way in one tick and rest in
    /// the others. So it is followed by its `node`, and takes each frame to get there.
    pub fn read(&mut self, state: &BodyState, look: &Look, node: impl Fn() -> Option<DAffine3>) {
        if state.is_loose || !look.ticks.is_in_step {
            return *self = Self::new(state, look);
        }
        self.belt = state.belt;
        let frame = look.ticks.drawn_frame().filter(|_| self.moved_in == Some(Phase::Frame));
        let Some(((start, end), pose)) = frame.and_then(|frame| Some((frame, node()?))) else {
            self.frame_end = None;
            return self.note(look.tick, state.placement);
        };
        self.waiting.clear();
        if self.frame_end.replace(end) != Some(end) {
            self.head_for(pose, start, end - start);
        }
    }

    /// Takes note of where its node is as a phase begins.
    pub fn sight(&mut self, node: impl Fn() -> Option<DAffine3>, phase: Phase) {
        let node = self.moved_in.and_then(|_| node());
        let last = std::mem::replace(&mut self.sighted, node.map(|node| (node, phase)));
        if let Some((_, mover)) = last.filter(|&(old, _)| node.is_some_and(|node| node != old)) {
            self.moved_in = Some(mover);
        }
    }

    pub fn note(&mut self, number: u64, pose: DAffine3) {
        if pose != self.waiting.back().map_or(self.track.pose(), |&(_, last)| last) {
            self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
            self.waiting.push_back((number, pose));
        }
    }

    /// Whether a tick could change its course.
    pub fn is_lively(&self) -> bool {
        !self.waiting.is_empty() || self.track != self.previous || !self.track.course().is_still()
    }

    pub fn tick(&mut self, Tick { number, time, length }: Tick) {
        if length > 0.0 && self.frame_end.is_none() {
            let due = self.waiting.partition_point(|&(after, _)| after <= number);
            let pose =
                self.waiting.drain(..due).next_back().map_or(self.track.pose(), |(_, pose)| pose);
            self.head_for(pose, time, length);
        }
    }

    fn head_for(&mut self, pose: DAffine3, time: f64, length: f64) {
        self.previous = self.track;
        if pose != self.track.pose() || !self.track.course().is_still() {
            self.track.tick(pose, time, length);
            self.moved_in.get_or_insert(Phase::Tick);
        }
    }

    /// Where the course of one of its shapes keeps that shape, and the course.
    pub fn place(&self, offset: DAffine3) -> (DAffine3, Course) {
        let (transform, mut course) = (self.track.pose() * offset, self.track.course());
        (course.belt, course.belt_spin) = self.belt;
        self.pusher.inspect(|&foot| course.give_way(foot));
        (transform, course)
    }

    /// Takes a point that rides on it at `time` to where it is drawn, when its node is at `node`.
    /// With physics interpolation, `blend` is the length of a tick.
    pub fn to_drawn(&self, time: f64, node: DAffine3, blend: Option<f64>) -> Option<DAffine3> {
        /// In metres. The node and the server round a pose in their own ways.
        const SAME_POSE: f64 = 1e-4;
        if !self.track.course().is_still() {
            self.is_node_behind.set(!node.abs_diff_eq(self.track.pose(), SAME_POSE));
        }
        let drawn = match blend {
            None => node,
            Some(_) if self.frame_end.is_some() => node,
            Some(length) if self.is_node_behind.get() => self.previous.pose_at(time - length),
            Some(_) => return None,
        };
        Some(drawn * self.track.pose_at(time).inverse()).filter(DAffine3::is_finite)
    }
}
