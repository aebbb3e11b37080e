//! The path from one state, as a function of time. It needs no world.

use glam::{DVec2, DVec3};

use super::fall::Fall;
use super::state::{State, Stuck};
use super::steering::{Law, Steering};
use crate::clock::{self, MILLISECOND, Nanos};
use crate::math::{self, horizontal, with_height};
use crate::tuning::{Heading, MAX_RATE};

/// The longest segment, and so the longest that a change in the world can go unseen.
const LONGEST: Nanos = 100 * MILLISECOND;

/// The longest segment while the body waits on something with no closed form: room to stand,
/// room to move, or the moment to part from a slanted surface.
pub(super) const BRIEF: Nanos = 8 * MILLISECOND;

/// However fast the body is, its speed alone cuts no segment shorter than this.
const SHORTEST_AT_SPEED: Nanos = 2 * MILLISECOND;

/// Sag cuts no segment shorter than this, which bounds the work. It holds the sag up to 6e7 m/s².
const SHORTEST_CHORD: Nanos = 16_000;

/// The longest chord in the air, in radii. Longer ones would each test too many solids.
const AIR_STRIDE: f64 = 8.0;

/// Against a wall, a speed under this, in m/s, is left over from contacts and has no heading.
const CREEP: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Segment {
    /// How long it holds, if nothing is in the way. At least a nanosecond.
    pub span: Nanos,
    /// The velocity of the ground.
    carry: DVec3,
    /// The velocity that walls impose, relative to the ground.
    drift: DVec2,
    steering: Steering,
    height: Height,
    /// The steady acceleration that keeps the body off slanted walls.
    support: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Height {
    Falling(Fall),
    /// Follows a slope, given as the rise per metre along x and z.
    Following(DVec2),
    /// Follows a slope, while the speed of a jump runs down.
    Skimming(DVec2, Fall),
}

impl Segment {
    const WAITING: Self = Self {
        span: BRIEF,
        carry: DVec3::ZERO,
        drift: DVec2::ZERO,
        steering: Steering::STILL,
        height: Height::Falling(Fall::STILL),
        support: DVec3::ZERO,
    };

    pub fn new(state: &State) -> Self {
        if matches!(state.stuck, Some(Stuck::Crushed | Stuck::Stalled)) {
            return Self::WAITING;
        }
        // A slanted wall keeps undoing what the laws do, so the body would stay for ever just short
        // of a threshold. Against one, the laws run for a fixed time, with no thresholds.
        let scraping = state.is_scraping();
        let free_fall = Fall::new(state.velocity.y, state.controls.jump, &state.tuning);
        let (fall, fall_span) = match (state.grounded, scraping) {
            (true, _) => (Fall::STILL, Nanos::MAX),
            (false, true) => (free_fall.stretched_over(clock::seconds(BRIEF)), BRIEF),
            (false, false) => (free_fall, clock::rounded_up(free_fall.span())),
        };
        let height = match (state.grounded, state.ground) {
            (true, _) => Height::Following(state.ground_slope()),
            (false, Some(ground)) => Height::Skimming(ground.slope(), fall),
            (false, None) => Height::Falling(fall),
        };
        let law = horizontal_law(state, fall);
        let course = state.course(law.walk, law.speed);
        let mut law = Law { walk: course.walk, ..law };
        if scraping {
            law = law.frozen(with_height(course.velocity, law.fall.at(0.0).1));
        } else if !state.walls.is_empty() && course.velocity.length() < CREEP {
            law = law.frozen(DVec3::ZERO);
        }
        let (steering, steering_span) = law.solve(course.velocity);
        let mut segment = Self {
            span: steering_span.min(fall_span),
            carry: state.ground_velocity(),
            drift: course.drift,
            steering,
            height,
            support: DVec3::ZERO,
        };
        segment.span = segment.span.min(segment.chord_span(state, fall)).max(1);

        if scraping {
            // Bend the path so that its chord slides along the walls.
            let t = clock::seconds(segment.span);
            let mean = segment.at(segment.span).0 / t;
            segment.support = (state.slid(mean).unwrap_or(mean) - mean) * (2.0 / t);
        }
        segment
    }

    /// The displacement and the velocity at `elapsed` after the start.
    pub fn at(&self, elapsed: Nanos) -> (DVec3, DVec3) {
        let t = clock::seconds(elapsed);
        let (steered, steering) = self.steering.at(t);
        let (moved, velocity) = (self.drift * t + steered, self.drift + steering);
        let (rise, rising) = match self.height {
            Height::Falling(fall) => fall.at(t),
            Height::Following(slope) => (slope.dot(moved), self.carry.y),
            Height::Skimming(slope, fall) => (slope.dot(moved), fall.at(t).1),
        };
        (
            with_height(moved, rise) + (self.carry + self.support * (t / 2.0)) * t,
            with_height(velocity + horizontal(self.carry), rising) + self.support * t,
        )
    }

    /// The longest time that one straight sweep can stand for.
    fn chord_span(&self, state: &State, fall: Fall) -> Nanos {
        let shape = state.shape();
        let stretch = with_height(state.ground_slope(), 1.0).length();

        // Under an acceleration `a`, a path strays from its chord by at most `a t² / 8`.
        let acceleration = self.steering.peak_acceleration() * stretch + fall.peak_acceleration();
        let by_sag =
            clock::rounded_down(math::sqrt(8.0 * shape.sag() / acceleration)).max(SHORTEST_CHORD);

        // A surface is checked at both ends of a chord, so a hole as wide as the radius is seen.
        let on_surface = state.ground.is_some() || !state.walls.is_empty();
        let stride = shape.radius * if on_surface { 1.0 } else { AIR_STRIDE };
        let speed = state.velocity.distance(self.carry) * stretch;
        let by_length = clock::rounded_down(stride / speed).max(SHORTEST_AT_SPEED);

        let waiting =
            matches!(self.height, Height::Skimming(..)) || state.crouching != state.controls.crouch;
        by_sag.min(by_length).min(if waiting { BRIEF } else { LONGEST })
    }
}

/// The horizontal law for the ground or the air, before walls have their say.
fn horizontal_law(state: &State, fall: Fall) -> Law {
    let State { tuning, controls, grounded, .. } = state;
    let handling = if *grounded { &tuning.ground } else { &tuning.air };
    let scale = state.ground.filter(|_| *grounded).map_or(1.0, |ground| ground.friction_scale);
    let [friction, pushback] = match controls.walk {
        DVec2::ZERO => [handling.idle.unwrap_or(handling.friction); 2],
        _ => [handling.friction, handling.pushback],
    }
    .map(|decay| (decay.rate * scale).min(MAX_RATE));
    Law {
        speed: handling.speed
            * if *grounded && state.crouching { tuning.crouch_speed_scale } else { 1.0 },
        walk: controls.walk,
        friction,
        pushback,
        blend: handling.blend,
        fall: if handling.heading == Heading::Full { fall } else { Fall::STILL },
    }
}
