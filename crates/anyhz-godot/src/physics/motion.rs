//! How one of the engine's bodies or areas moves on the mover's clock.

use std::cell::Cell;
use std::collections::VecDeque;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Sweep, Track};
use anyhz_host::{History, Moment};

use super::look::Look;
use super::server::BodyState;
use super::ticks::{Step, Tick, Ticks};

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
    /// Whether it has moved in either of those. It is asked many times in a frame.
    is_moving: bool,
    /// Poses that are yet to be taken, each with the number of the tick that it follows.
    waiting: VecDeque<(u64, DAffine3)>,
    /// The velocity and spin of its surface, which apply at once.
    belt: (DVec3, DVec3),
    /// Whether it is read afresh at each look, and takes no ticks.
    is_loose: bool,
    /// The body that meets it, if it is loose, and whether that pushes.
    walker: Option<(Sweep, bool)>,
    /// Where its node was as the current phase began. Only one that has moved is watched.
    sighted: Option<(DAffine3, Phase)>,
    /// The phase that last moved it.
    moved_in: Option<Phase>,
    /// The end of the last frame, in seconds, if frames take the place of its ticks.
    frame_end: Option<f64>,
    /// Whether its node is synced to physics, and so is a tick behind the server. That shows only
    /// while it moves, and still matters in the tick after it stops.
    is_node_behind: Cell<bool>,
    jump: Option<Jump>,
    past: History<(DAffine3, Course)>,
    /// How far a replay has got, if the solid is not now as it was then.
    replayed: Option<Moment>,
}

/// One that the track has made with its rider. The server and the node may each show it late.
#[derive(Clone, Copy)]
pub struct Jump {
    /// Where the rider was, and how far it went.
    pub from: DVec3,
    pub way: DVec3,
    /// The server shows it after this tick, if it was made at all.
    pub tick: u64,
    /// Whether the rider is drawn at the new place at once, and not when the node gets there.
    pub is_drawn: bool,
}

impl Motion {
    /// Starts from what the server says now.
    pub fn new(state: &BodyState, look: &Look) -> Self {
        let mut course = Course::default();
        (course.time, (course.velocity, course.spin)) = (look.ticks.known_at(), state.rates);
        let track =
            Track::new(state.placement, course).scaled(look.grain).doubted(look.walker.velocity);
        Self {
            track,
            previous: track,
            is_moving: !track.course().is_still(),
            waiting: VecDeque::new(),
            belt: state.belt,
            is_loose: state.is_loose,
            walker: state.is_loose.then_some((look.walker.shape, look.walker.push.is_some())),
            sighted: None,
            moved_in: None,
            frame_end: None,
            is_node_behind: Cell::new(false),
            jump: None,
            past: History::default(),
            replayed: None,
        }
    }

    /// Takes in the server's state. Unless it `was_followed` up to now, it starts afresh.
    ///
    /// A node that is moved in `_process` would cover a long frame's way in one tick and rest in
    /// the others. So it is followed by its `node`, and takes each frame to get there.
    pub fn read(
        &mut self,
        state: &BodyState,
        look: &Look,
        was_followed: bool,
        node: impl Fn() -> Option<DAffine3>,
    ) {
        let frame = look.ticks.drawn_frame().filter(|_| self.moved_in == Some(Phase::Frame));
        self.belt = state.belt;
        if state.is_loose || self.is_loose || !(was_followed && look.ticks.is_in_step) {
            let past = look.ticks.is_in_step.then(|| std::mem::take(&mut self.past));
            *self = Self { past: past.unwrap_or_default(), ..Self::new(state, look) };
        } else if let Some(((start, end), pose)) = frame.and_then(|it| Some((it, node()?))) {
            self.waiting.clear();
            self.jump = None;
            if self.frame_end.replace(end) != Some(end) {
                self.head_for(pose, start, end - start);
            }
        } else {
            self.frame_end = None;
            self.note(look.tick, state.placement);
        }
        self.seek(look.ticks.replayed(), Moment::beginning(look.time));
    }

    /// Puts it on a course that is known better than the server knows it.
    pub fn follow(&mut self, pose: DAffine3, course: Course) {
        self.track = Track::new(DAffine3 { translation: course.pivot, ..pose }, course);
        (self.belt, self.walker, self.replayed) = Default::default();
        self.is_loose = true;
    }

    /// Has its node watched before it has ever moved.
    pub fn watch(&mut self) {
        self.moved_in.get_or_insert(Phase::Tick);
    }

    /// Takes note of where its node is, in a phase or as that begins.
    pub fn sight(&mut self, node: impl Fn() -> Option<DAffine3>, phase: Phase) {
        let node = self.moved_in.and_then(|_| node());
        let last = std::mem::replace(&mut self.sighted, node.map(|node| (node, phase)));
        if let Some((_, mover)) =
            last.filter(|&(old, _)| node.is_some_and(|node| differ(node, old)))
        {
            self.moved_in = Some(mover);
        }
    }

    pub fn note(&mut self, number: u64, mut pose: DAffine3) {
        if let Some(jump) = self.jump {
            let jumped = self.after_jump(pose);
            if number <= jump.tick {
                pose = jumped;
            } else if jumped != pose {
                self.shift(-jump.way);
                self.jump = None;
            } else if number > jump.tick + 1 {
                self.jump = None;
            }
        }
        if pose != self.waiting.back().map_or(self.track.pose(), |&(_, last)| last) {
            self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
            self.waiting.push_back((number, pose));
        }
    }

    /// Whether it has never been seen to move, so that the same state would change nothing.
    pub fn is_settled(&self) -> bool {
        self.moved_in.is_none() && !self.is_loose && !self.is_lively()
    }

    /// Whether a tick could change its course.
    pub fn is_lively(&self) -> bool {
        self.replayed.is_some()
            || !self.is_loose && (self.is_moving || !self.waiting.is_empty() || self.jump.is_some())
    }

    pub fn step(&mut self, step: Step, ticks: &Ticks) {
        if let Step::Tick(Tick { number, time, length }) = step
            && length > 0.0
            && self.frame_end.is_none()
            && !self.is_loose
        {
            let due = self.waiting.partition_point(|&(after, _)| after <= number);
            let pose =
                self.waiting.drain(..due).next_back().map_or(self.track.pose(), |(_, pose)| pose);
            self.head_for(pose, time, length);
        }
        self.seek(ticks.replayed(), ticks.moment(step.time()));
    }

    fn head_for(&mut self, pose: DAffine3, time: f64, length: f64) {
        self.previous = self.track;
        if pose != self.track.pose() || !self.track.course().is_still() {
            self.track.tick(pose, time, length);
            self.watch();
        }
        self.is_moving = self.track != self.previous || !self.track.course().is_still();
    }

    /// Where the course of one of its shapes keeps that shape, and the course.
    pub fn place(&self, offset: DAffine3) -> (DAffine3, Course) {
        let then = self.replayed.and_then(|moment| self.past.at(moment));
        let (pose, mut course) = then.copied().unwrap_or_else(|| self.present());
        if let Some((body, is_pushing)) = &self.walker {
            course.go_along(body);
            if *is_pushing {
                course.give_way(body.from);
            }
        }
        (pose * offset, course)
    }

    fn present(&self) -> (DAffine3, Course) {
        let mut course = self.track.course();
        (course.belt, course.belt_spin) = self.belt;
        (self.track.pose(), course)
    }

    /// Takes a point that rides on it at `time` to where it is drawn, when its node is at `node`.
    /// With physics interpolation, `blend` is the length of a tick.
    pub fn to_drawn(&self, time: f64, node: DAffine3, blend: Option<f64>) -> Option<DAffine3> {
        /// In metres. The node and the server round a pose in their own ways.
        const SAME_POSE: f64 = 1e-4;
        let node = self.jump.filter(|jump| jump.is_drawn).map_or(node, |_| self.after_jump(node));
        if !self.track.course().is_still() {
            self.is_node_behind.set(!node.abs_diff_eq(self.track.pose(), SAME_POSE));
        }
        let drawn = match blend {
            _ if self.is_loose => return None,
            None => node,
            Some(_) if self.frame_end.is_some() => node,
            Some(length) if self.is_node_behind.get() => self.previous.pose_at(time - length),
            Some(_) => return None,
        };
        Some(drawn * self.track.pose_at(time).inverse()).filter(DAffine3::is_finite)
    }
}

/// Replays.
impl Motion {
    /// Goes to the moment that a replay has reached, or else takes note of how it is `now`.
    fn seek(&mut self, replayed: Option<Moment>, now: Moment) {
        let (pose, course) = self.present();
        let is_same = |(old_pose, old): &(DAffine3, Course)| {
            let mut old = *old;
            old.time = if old.is_still() { course.time } else { old.time };
            (*old_pose, old) == (pose, course)
        };
        self.replayed = replayed.filter(|&then| {
            self.past.next_after(then).is_some() || !self.past.latest().is_none_or(is_same)
        });
        if replayed.is_none() && !self.past.latest().is_some_and(is_same) {
            self.past.record(now, (pose, course));
        }
    }

    /// Whether a replay that has reached a moment has it somewhere else than it is now.
    pub fn differed_at(&self, moment: Option<Moment>) -> bool {
        moment.is_some_and(|moment| self.next_change(moment).is_some())
    }

    /// When its course first changed after a moment.
    pub fn next_change(&self, after: Moment) -> Option<Moment> {
        self.past.next_after(after)
    }
}

/// Jumps.
impl Motion {
    /// How far a rider at `foot` has been taken by a jump, if the `latest` pose is one.
    pub fn jump_to(&self, latest: DAffine3, foot: DVec3, look: &Look) -> Option<DVec3> {
        let (pose, course) = self.present();
        let due = self.frame_end.map_or(look.ticks.known_at(), |_| look.ticks.frame().1);
        let seconds = (due - course.time).max(0.0);
        let spot = self.track.pose_at(look.time).inverse().transform_point3(foot);
        let expected = (course.shift(course.time + seconds) * pose).transform_point3(spot)
            + course.belt * if self.is_loose { seconds } else { 0.0 };
        let latest = self.after_jump(latest);
        let way = latest.transform_point3(spot) - expected;
        // A long frame holds several ticks, in which a solid may gain much by travel.
        let by_frames = self.is_loose || self.frame_end.is_some();
        let step = if by_frames { look.ticks.frame().1 - look.ticks.frame().0 } else { 0.0 };
        let poses = [pose].into_iter().chain(self.waiting.iter().map(|it| it.1)).chain([latest]);
        let spots: Vec<_> = poses.map(|pose| pose.transform_point3(spot)).collect();
        let is_leap = |pair: &[DVec3]| self.is_jump(pair[1] - pair[0], step, look);
        (self.is_jump(way, step, look) && spots.windows(2).any(is_leap)).then_some(way)
    }

    /// Whether straying by `way` in a tick, or in more `seconds`, would be a jump.
    pub fn is_jump(&self, way: DVec3, seconds: f64, look: &Look) -> bool {
        self.track.is_jump(way, seconds.max(look.ticks.usual_length()))
    }

    pub fn take_jump(&mut self, jump: Jump) {
        self.shift(jump.way);
        self.jump = Some(jump);
        let waiting = std::mem::take(&mut self.waiting).into_iter();
        let unshifted = |pose| DAffine3::from_translation(-jump.way) * pose;
        self.waiting =
            waiting.map(|(tick, pose)| (tick, self.after_jump(unshifted(pose)))).collect();
    }

    /// A pose as it is once it has made the jump, whether or not it had.
    fn after_jump(&self, pose: DAffine3) -> DAffine3 {
        let Some(Jump { from, way, .. }) = self.jump else { return pose };
        let rider = from + way;
        let gap = (pose * self.track.pose().inverse()).transform_point3(rider) - rider;
        let is_late = (gap + way).length_squared() < gap.length_squared();
        if is_late { DAffine3::from_translation(way) * pose } else { pose }
    }

    fn shift(&mut self, way: DVec3) {
        self.track.shift(way);
        self.previous.shift(way);
        self.waiting.iter_mut().for_each(|(_, pose)| pose.translation += way);
    }
}

/// Whether two poses differ by more than the rounding of a node's `f32`s.
fn differ(one: DAffine3, other: DAffine3) -> bool {
    !one.abs_diff_eq(other, 1e-6 * (1.0 + one.translation.length()))
}
