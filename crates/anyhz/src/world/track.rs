//! A solid that an engine puts somewhere in each tick.

use glam::{DAffine3, DVec3};

use super::course::Course;
use crate::math;

/// A solid that seems to gain more than this in one tick, in m/s, was put there and did not travel.
/// It goes on from there as it was going, and its jump carries and throws nothing.
const LEAP: f64 = 25.0;

/// The same for its spin, in radians a second.
const LEAP_OF_SPIN: f64 = 25.0;

/// A solid that is within this of its place, in metres and radians, has arrived. It is the rounding
/// of an engine's `f32`.
const ARRIVED: f64 = 1e-6;

/// When a game slows down, a tick comes before the solid has arrived from the last. It then makes up
/// this share of a tick in each, since all at once would be a burst of speed.
const CATCH_UP: f64 = 0.25;

/// A velocity and a spin.
type Rates = (DVec3, DVec3);

/// Turns the poses that an engine gives a solid into [courses](Course).
///
/// The solid takes the tick after each pose to get there. Both ends of its way are then known, so it
/// never overshoots, and its rider keeps its spot through starts, stops and reversals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pose: DAffine3,
    course: Course,
    /// From the pose before, even if that was a leap, and the latest that were not one.
    measured: Rates,
    believed: Rates,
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
        let rates = (course.velocity, course.spin);
        Self { pose, course, measured: rates, believed: rates, leap: LEAP }
    }

    /// For a game whose lengths and speeds are `scale` times those of one in metres, as they are in
    /// pixels. A solid is taken to have been teleported if its velocity changes by 25 times this.
    #[must_use]
    pub fn scaled(self, scale: f64) -> Self {
        Self { leap: LEAP * scale, ..self }
    }

    /// For a first course that an engine has worked out from two poses, and so may be a jump. Unless
    /// it is slow, or keeps pace with a body that has this `velocity`, it waits for a tick to agree.
    #[must_use]
    pub fn doubted(mut self, velocity: DVec3) -> Self {
        if ![DVec3::ZERO, velocity].iter().any(|&pace| self.is_near((pace, DVec3::ZERO))) {
            self.believed = Rates::default();
            (self.course.velocity, self.course.spin) = self.believed;
        }
        self
    }

    /// Whether straying from its course by `way` in so many `seconds` would be a jump.
    pub fn is_jump(&self, way: DVec3, seconds: f64) -> bool {
        way.length() > self.leap * seconds
    }

    /// Puts it somewhere else, on the same course.
    pub fn shift(&mut self, way: DVec3) {
        self.pose.translation += way;
        self.course.pivot += way;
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
        let last = core::mem::replace(&mut self.measured, rates(self.pose, pose, length));
        let has_travelled =
            [last, self.believed, Rates::default()].into_iter().any(|known| self.is_near(known));
        let (span, (velocity, spin)) = if has_travelled {
            self.believed = self.measured;
            let owed = if self.course.is_still() { 0.0 } else { self.course.time - time };
            let span = length + (owed - CATCH_UP * length).max(0.0);
            (span, rates(self.pose_at(time), pose, span))
        } else {
            (length, self.believed)
        };
        self.course =
            Course { time: time + span, pivot: pose.translation, velocity, spin, ..self.course };
        self.pose = pose;
    }

    /// Whether one tick could take a solid from these rates to those that were last measured.
    fn is_near(&self, (velocity, spin): Rates) -> bool {
        self.measured.0.distance(velocity) <= self.leap
            && self.measured.1.distance(spin) <= LEAP_OF_SPIN
    }
}

fn rates(from: DAffine3, to: DAffine3, seconds: f64) -> Rates {
    let rate = |way: DVec3| if way.length() > ARRIVED { way / seconds } else { DVec3::ZERO };
    (rate(to.translation - from.translation), rate(turn(from, to)))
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

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: f64 = 1.0 / 60.0;

    fn at(x: f64) -> DAffine3 {
        DAffine3::from_translation(DVec3::X * x)
    }

    fn going(speed: f64) -> Track {
        Track::new(at(0.0), Course { velocity: DVec3::X * speed, ..Course::default() })
    }

    #[test]
    fn a_jump_leaves_the_velocity_as_it_was() {
        let mut track = going(3.0);
        for tick in 0..6 {
            let (time, jump) = (f64::from(tick) * TICK, if tick < 2 { 0.0 } else { -500.0 });
            track.tick(at(3.0 * (time + TICK) + jump), time, TICK);
            assert!(track.course().velocity.abs_diff_eq(DVec3::X * 3.0, 1e-9), "tick {tick}");
        }
    }

    #[test]
    fn a_fast_solid_can_stop_dead() {
        let mut track = going(60.0);
        track.tick(at(0.0), 0.0, TICK);
        assert!(track.course().is_still());
    }

    #[test]
    fn a_first_velocity_that_could_be_a_jump_waits_for_a_tick_to_agree() {
        assert_eq!(going(60.0).doubted(DVec3::X * 55.0), going(60.0));
        let mut track = going(60.0).doubted(DVec3::ZERO);
        assert!(track.course().is_still());
        track.tick(at(1.0), 0.0, TICK);
        assert!(track.course().velocity.abs_diff_eq(DVec3::X * 60.0, 1e-9));
    }

    #[test]
    fn slow_motion_brings_no_gap_and_no_burst() {
        let (mut track, slow) = (going(4.0), TICK / 10.0);
        track.tick(at(4.0 * TICK), 0.0, TICK);
        for tick in (1..60).map(f64::from) {
            let before = track.pose_at(tick * slow);
            track.tick(at(4.0 * (TICK + tick * slow)), tick * slow, slow);
            assert!(track.pose_at(tick * slow).abs_diff_eq(before, 1e-12));
            assert!(
                (3.999..=4.0 / (1.0 - CATCH_UP)).contains(&track.course().velocity.x),
                "tick {tick}"
            );
        }
        assert!((track.course().time - 60.0 * slow).abs() < 1e-12);
    }
}
