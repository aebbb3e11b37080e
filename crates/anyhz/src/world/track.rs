//! A solid that an engine puts somewhere in each tick.

use glam::{DAffine3, DVec3};

use super::course::Course;
use crate::math;

/// A solid whose velocity changes by more than this in one tick, in m/s, was put there and did not
/// travel. It carries and throws nothing. A lift can still turn round from 12 m/s.
const LEAP: f64 = 25.0;

/// The same for its spin, in radians a second.
const LEAP_OF_SPIN: f64 = 25.0;

/// A solid that is within this of its place, in metres and radians, has arrived. It is the rounding
/// of an engine's `f32`.
const ARRIVED: f64 = 1e-6;

/// Turns the poses that an engine gives a solid into [courses](Course).
///
/// The solid takes the tick after each pose to get there. Both ends of its way are then known, so it
/// never overshoots, and its rider keeps its spot through starts, stops and reversals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pose: DAffine3,
    course: Course,
    /// The velocity and spin from the pose before, even if that was a leap.
    measured: (DVec3, DVec3),
    leap: f64,
}

impl Track {
    /// A solid that is at `pose` at the time of its course. It spins about its own origin.
    pub fn new(pose: DAffine3, mut course: Course) -> Self {
        course.pivot = pose.translation;
        for rate in
            [&mut course.velocity, &mut course.spin, &mut course.belt, &mut course.belt_spin]
        {
            *rate = if rate.is_finite() { *rate } else { DVec3::ZERO };
        }
        Self { pose, course, measured: (course.velocity, course.spin), leap: LEAP }
    }

    /// For a game whose lengths and speeds are `scale` times those of one in metres, as they are in
    /// pixels. A solid is taken to have been teleported if its velocity changes by 25 times this.
    #[must_use]
    pub fn scaled(self, scale: f64) -> Self {
        Self { leap: LEAP * scale, ..self }
    }

    /// The latest pose, which is where the course keeps the solid.
    pub fn pose(&self) -> DAffine3 {
        self.pose
    }

    /// The course up to that pose, and on past it.
    pub fn course(&self) -> Course {
        self.course
    }

    /// Where the solid is at `time`, in seconds.
    pub fn pose_at(&self, time: f64) -> DAffine3 {
        self.course.shift(time) * self.pose
    }

    /// Takes in the `pose` after a tick that ran at `time` and was `length` long, both in seconds.
    /// A tick of no length, as in a hit-stop, changes nothing.
    pub fn tick(&mut self, pose: DAffine3, time: f64, length: f64) {
        if !(length > 0.0 && pose.is_finite()) {
            return;
        }
        let from = self.pose_at(time);
        let rate = |way: DVec3| if way.length() > ARRIVED { way / length } else { DVec3::ZERO };
        let (velocity, spin) = (rate(pose.translation - from.translation), rate(turn(from, pose)));
        let (last_velocity, last_spin) = core::mem::replace(&mut self.measured, (velocity, spin));
        let has_travelled = velocity.distance(last_velocity) <= self.leap
            && spin.distance(last_spin) <= LEAP_OF_SPIN;
        let (velocity, spin) = if has_travelled { (velocity, spin) } else { Default::default() };
        self.course =
            Course { time: time + length, pivot: pose.translation, velocity, spin, ..self.course };
        self.pose = pose;
    }
}

/// The axis and angle that turn one pose to another, as one vector. Their scales are left out.
fn turn(from: DAffine3, to: DAffine3) -> DVec3 {
    let axes = |pose: DAffine3| DVec3::AXES.map(|axis| (pose.matrix3 * axis).normalize_or_zero());
    // Over the three axes, the cross products add up to `2 sin` along the axis of the turn, and the
    // dot products to `1 + 2 cos`.
    let pairs = || axes(from).into_iter().zip(axes(to));
    let sine: DVec3 = pairs().map(|(from, to)| from.cross(to)).sum();
    let cosine = pairs().map(|(from, to)| from.dot(to)).sum::<f64>() - 1.0;
    sine.normalize_or_zero() * math::atan2(sine.length(), cosine)
}
