//! Where a solid is at each time, as a list of steady motions.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhz::glam::{DMat3, DQuat, DVec3};
use anyhz::{Course, Heft, Sweep};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};

use super::body::Shape;
use crate::error::{Cause, MAX_LENGTH, MAX_SPIN, each_within, unit};

/// A move that is faster than this, in m/s, is a warp.
const FASTEST_MOVE: f64 = 500.0;

/// A followed solid whose velocity or spin changes by more than this from one pose to the next, in
/// m/s and radians a second, was put there and did not travel.
const LEAP: f64 = 25.0;

/// A solid that is within this of a pose, in metres and radians, is there but for rounding.
const ARRIVED: f64 = 1e-9;

/// How many legs are kept of a solid whose level is never told the time.
const MAX_LEGS: usize = 1_024;

/// Covers the rounding of a moving solid's place, in metres.
const MARGIN: f64 = 1e-3;

/// Where a solid is to go. What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Pose {
    /// Of its origin. Without one, its pivot stays where it is.
    pub position: Option<DVec3>,
    /// It replaces the rotation that the solid was given.
    pub rotation: Option<DQuat>,
}

impl Pose {
    /// A position alone.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self { position: Some(position.into()), rotation: None }
    }

    /// The same with this rotation.
    pub fn rotated(self, rotation: impl Into<DQuat>) -> Self {
        Self { rotation: Some(rotation.into()), ..self }
    }
}

/// One steady motion, which lasts until the next.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub since: Duration,
    pub course: Course,
    /// How far the solid has turned by the time of its course.
    pub turn: DMat3,
    /// Whether it is the way to a pose, whose velocity and spin end with it.
    pub is_errand: bool,
}

#[derive(Clone, Debug)]
pub struct Route {
    /// In order, and never empty. The first also serves for any time before it.
    pub legs: VecDeque<Arc<Leg>>,
    /// For a solid that is followed, the velocity and spin to its latest pose, even by a leap.
    pub followed: Option<(DVec3, DVec3)>,
}

impl Leg {
    /// As a `body` meets it, to which a loose solid has this `heft`, if that is known.
    #[inline]
    pub fn course_for(&self, shape: &Shape, body: &Sweep, heft: Option<Heft>) -> Course {
        let mut course = self.course;
        course.one_way = course.one_way.map(|_| body.up());
        if shape.mass.is_some() && heft != Some(Heft::Heavy) {
            (course.belt, course.belt_spin) = self.rates();
            (course.velocity, course.spin) = Default::default();
            Heft::Light.steady(&mut course, body.up());
            course.go_along(body);
            course.give_way(body.from);
        }
        course
    }

    /// At the time of its course.
    #[inline]
    pub fn origin(&self, shape: &Shape) -> DVec3 {
        self.course.pivot + self.turn * shape.arm
    }

    pub fn origin_at(&self, shape: &Shape, time: Duration) -> DVec3 {
        self.course.shift(time.as_secs_f64()).transform_point3(self.origin(shape))
    }

    pub fn turn_at(&self, time: Duration) -> DMat3 {
        self.course.shift(time.as_secs_f64()).matrix3 * self.turn
    }

    /// A box that the solid stays in for some `seconds`. This is far cheaper than turning it.
    pub fn reach(&self, shape: &Shape, time: Duration, seconds: f64) -> Aabb {
        let Course { pivot, velocity, spin, .. } = self.course;
        // A loose solid may be met where it was at the start of the leg.
        let lag = shape.mass.map_or(Duration::ZERO, |_| time.saturating_sub(self.since));
        let (time, seconds) = (time - lag, seconds + lag.as_secs_f64());
        let half_way = velocity * (seconds / 2.0);
        let middle = pivot + velocity * (time.as_secs_f64() - self.course.time) + half_way;
        if spin != DVec3::ZERO {
            return Aabb::from_half_extents(middle, half_way.abs() + shape.radius + MARGIN);
        }
        let centre = middle + self.turn * (shape.arm + shape.bounds.center());
        let half = self.turn.abs() * shape.bounds.half_extents();
        Aabb::from_half_extents(centre, half_way.abs() + half + MARGIN)
    }

    /// The same motion, as one that starts at `time`.
    fn resumed(&self, time: Duration) -> Self {
        let mut course = self.course;
        course.pivot = course.shift(time.as_secs_f64()).transform_point3(course.pivot);
        course.time = time.as_secs_f64();
        Self { since: time, course, turn: self.turn_at(time), ..*self }
    }

    fn with(mut self, (velocity, spin): (DVec3, DVec3), is_errand: bool) -> Self {
        (self.course.velocity, self.course.spin) = (velocity, spin);
        Self { is_errand, ..self }
    }

    fn rates(&self) -> (DVec3, DVec3) {
        (self.course.velocity, self.course.spin)
    }

    /// At rest in a pose from `time` on.
    fn ending(&self, shape: &Shape, pose: Pose, time: Duration) -> Result<Self, Cause> {
        let mut end = Self { since: time, ..self.with(Default::default(), false) };
        end.course.time = time.as_secs_f64();
        if let Some(rotation) = pose.rotation {
            end.turn = DMat3::from_quat(unit(rotation)? * shape.rotation.inverse());
        }
        if let Some(position) = pose.position {
            let position = each_within("position", position, -MAX_LENGTH, MAX_LENGTH)?;
            end.course.pivot = position - end.turn * shape.arm;
        }
        Ok(end)
    }

    /// The velocity and spin that take it to `end` on time, by the shortest turn.
    fn rates_to(&self, end: &Self) -> (DVec3, DVec3) {
        let turn = DQuat::from_mat3(&(end.turn * self.turn.transpose())).normalize();
        let (axis, sin) = (turn.xyz() * turn.w.signum()).normalize_and_length();
        let turn = axis * (2.0 * libm::atan2(sin, turn.w.abs()));
        let seconds = (end.since - self.since).as_secs_f64();
        let rate = |way: DVec3| if way.length() > ARRIVED { way / seconds } else { DVec3::ZERO };
        (rate(end.course.pivot - self.course.pivot), rate(turn))
    }
}

impl Route {
    pub fn new(course: Course) -> Self {
        let leg = Leg { since: Duration::ZERO, course, turn: DMat3::IDENTITY, is_errand: false };
        Self { legs: [Arc::new(leg)].into(), followed: None }
    }

    #[inline]
    pub fn at(&self, time: Duration) -> &Leg {
        &self.legs[self.place_at(time)]
    }

    #[inline]
    pub fn place_at(&self, time: Duration) -> usize {
        self.legs.partition_point(|leg| leg.since <= time).saturating_sub(1)
    }

    /// Each leg that starts within these times, after the one that it replaces.
    pub fn changes(&self, from: Duration, to: Duration) -> impl Iterator<Item = [&Leg; 2]> {
        let first = self.legs.partition_point(|leg| leg.since < from).max(1);
        let pairs = (first..self.legs.len()).map(|it| [&*self.legs[it - 1], &*self.legs[it]]);
        pairs.take_while(move |[_, next]| next.since <= to)
    }

    /// A box round all of it, unless it goes on for ever. A sweep takes a leg to last, so each has
    /// some time to spare.
    pub fn range(&self, shape: &Shape) -> Option<Aabb> {
        let (mut range, mut end) = (Aabb::new_invalid(), None);
        for leg in self.legs.iter().rev() {
            let seconds = match end.replace(leg.since) {
                Some(end) => (end - leg.since + super::notices::LONGEST_PLAN).as_secs_f64(),
                None => (leg.course.velocity == DVec3::ZERO).then_some(0.0)?,
            };
            range.merge(&leg.reach(shape, leg.since, seconds));
        }
        Some(range)
    }

    /// Changes the steady velocity and spin from `time` on.
    pub fn steer(&mut self, time: Duration, change: impl FnOnce(&mut Course)) {
        let leg = self.at(time).resumed(time);
        let mut leg = if leg.is_errand { leg.with(Default::default(), false) } else { leg };
        change(&mut leg.course);
        self.replace_from(&[leg]);
        self.followed = None;
    }

    /// Goes to a pose and stops there.
    pub fn go(&mut self, shape: &Shape, pose: Pose, times: [Duration; 2]) -> Result<(), Cause> {
        let (start, end) = self.ends(shape, pose, times)?;
        match start.rates_to(&end) {
            rates if start.since < end.since && can_travel(rates) => {
                self.replace_from(&[start.with(rates, true), end]);
            }
            _ => self.replace_from(&[start.ending(shape, pose, start.since)?]),
        }
        self.followed = None;
        Ok(())
    }

    /// The same for one of a stream of poses, some of which may be leaps.
    pub fn follow(&mut self, shape: &Shape, pose: Pose, times: [Duration; 2]) -> Result<(), Cause> {
        let (start, end) = self.ends(shape, pose, times)?;
        if start.since == end.since {
            return Ok(());
        }
        let rates = start.rates_to(&end);
        let measured = self.followed.replace(rates).unwrap_or_default();
        let before = self.at(start.since.saturating_sub(Duration::from_nanos(1))).rates();
        let is_like =
            |old: (DVec3, DVec3)| old.0.distance(rates.0).max(old.1.distance(rates.1)) <= LEAP;
        if rates == Default::default() && start.course.is_still() {
            // It keeps its legs, so that no mover has to look again.
            self.legs.truncate(self.place_at(start.since) + 1);
        } else if can_travel(rates) && (is_like(before) || is_like(measured)) {
            self.replace_from(&[start.with(rates, true), end]);
        } else {
            // It leaps first, and then goes on as it was going, so that a rider keeps its spot.
            self.replace_from(&[end.with(before, true).resumed(start.since), end]);
        }
        Ok(())
    }

    /// Drops the legs that were over by `horizon`.
    pub fn forget(&mut self, horizon: Option<Duration>) {
        let excess = self.legs.len().saturating_sub(MAX_LEGS);
        self.legs.drain(..horizon.map_or(excess, |horizon| self.place_at(horizon)));
    }

    fn ends(&self, shape: &Shape, pose: Pose, times: [Duration; 2]) -> Result<(Leg, Leg), Cause> {
        let [from, to] = times;
        if to < from {
            return Err(Cause::EndsBeforeStart { from, to });
        }
        let start = self.at(from).resumed(from);
        Ok((start, start.ending(shape, pose, to)?))
    }

    /// These take the place of all that was to happen from their start on. The first leg stays, so
    /// that a change is always from something.
    fn replace_from(&mut self, legs: &[Leg]) {
        let since = legs[0].since;
        self.legs.truncate(self.legs.partition_point(|leg| leg.since < since).max(1));
        if self.legs[0].since > since {
            self.legs[0] = Arc::new(self.legs[0].resumed(since));
        }
        self.legs.extend(legs.iter().copied().map(Arc::new));
    }
}

fn can_travel((velocity, spin): (DVec3, DVec3)) -> bool {
    velocity.length() <= FASTEST_MOVE && spin.length() <= MAX_SPIN
}
