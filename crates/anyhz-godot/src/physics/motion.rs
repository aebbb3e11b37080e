//! How one of the engine's bodies moves on the mover's clock.

use std::collections::VecDeque;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Track};

use super::server::BodyState;
use super::ticks::{Tick, Ticks};

/// The most poses that wait for their ticks. A body that is not being advanced takes none.
const MAX_WAITING: usize = 256;

pub struct Motion {
    track: Track,
    /// The track over the tick before.
    previous: Track,
    /// Poses that are yet to be taken, each with the number of the tick that it follows.
    waiting: VecDeque<(u64, DAffine3)>,
    /// The velocity and spin of its surface, which apply at once.
    belt: (DVec3, DVec3),
}

impl Motion {
    /// Starts from what the server says now.
    pub fn new(state: &BodyState, ticks: &Ticks) -> Self {
        let mut course = Course::default();
        (course.time, (course.velocity, course.spin)) = (ticks.known_at(), state.rates);
        let track = Track::new(state.placement, course);
        Self { track, previous: track, waiting: VecDeque::new(), belt: state.belt }
    }

    /// Takes in the server's state after the tick with this `number`.
    pub fn read(&mut self, state: &BodyState, number: u64, ticks: &Ticks) {
        if state.is_loose || !ticks.is_in_step {
            *self = Self::new(state, ticks);
        } else {
            self.belt = state.belt;
            self.note(number, state.placement);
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
        if length > 0.0 {
            let due = self.waiting.partition_point(|&(after, _)| after <= number);
            let pose =
                self.waiting.drain(..due).next_back().map_or(self.track.pose(), |(_, pose)| pose);
            self.previous = self.track;
            if pose != self.track.pose() || !self.track.course().is_still() {
                self.track.tick(pose, time, length);
            }
        }
    }

    /// Where the course of one of its shapes keeps that shape, and the course.
    pub fn place(&self, offset: DAffine3, is_one_way: bool) -> (DAffine3, Course) {
        let (transform, mut course) = (self.track.pose() * offset, self.track.course());
        (course.belt, course.belt_spin) = self.belt;
        // Only 2D shapes are one-way, and their y points down the screen.
        course.one_way = is_one_way.then(|| -transform.matrix3.y_axis.normalize_or_zero());
        (transform, course)
    }

    /// Takes a point that rides on it at `time` to where it is drawn, when its node is at `node`.
    /// With physics interpolation, `blend` is the length of a tick.
    pub fn to_drawn(&self, time: f64, node: DAffine3, blend: Option<f64>) -> Option<DAffine3> {
        /// In metres. The node and the server round a pose in their own ways.
        const SAME_POSE: f64 = 1e-4;
        let drawn = match blend {
            None => node,
            Some(_) if node.abs_diff_eq(self.track.pose(), SAME_POSE) => return None,
            // Its node is synced to physics, and so is a tick behind the server.
            Some(length) => self.previous.pose_at(time - length),
        };
        Some(drawn * self.track.pose_at(time).inverse()).filter(DAffine3::is_finite)
    }
}
