//! Draws the path from a state: the controls give the laws, and the held planes bend them.
//! It needs no world.

use glam::{DVec2, DVec3};

use super::gully;
use super::state::State;
use crate::clock::{self, Nanos};
use crate::limits::{AIR_STRIDE, BRIEF, LONGEST, SHORTEST_AT_SPEED, SHORTEST_CHORD};
use crate::math::{self, horizontal, with_height};
use crate::mover::contact::walls::{self, Course};
use crate::mover::contact::{Support, rope, slide};
use crate::mover::controls::laws;
use crate::mover::law::{Drive, Fall, Height, Rule, Segment, Tether};
use crate::mover::tolerance::{CLING_SPEED, CREEP, TAUT};

pub fn segment(state: &State) -> Segment {
    match (&state.jam, &state.tether) {
        (Some(_), _) => Segment { span: LONGEST, ..Segment::WAITING },
        (None, None) => untied(state),
        (None, Some(tether)) => tied(state, tether),
    }
}

/// In free air a taut tether makes a pendulum. Among solids it is one more wall.
fn tied(state: &State, tether: &Tether) -> Segment {
    let State { body, controls, tuning, .. } = state;
    if let Some(body) = rope::as_wall(body, tether) {
        let segment = untied(&State { body, ..*state });
        return Segment { span: segment.span.min(BRIEF), ..segment };
    }
    let push = laws::swing(controls, tuning, tether.steering);
    let mut segment = match tether.swing(body.position, body.velocity, push) {
        Some((steering, span)) => {
            let chord_span = chord_span(state, steering.peak_acceleration(), Fall::STILL);
            Segment {
                span: span.min(chord_span),
                steering,
                height: Height::Steered,
                ..Segment::WAITING
            }
        }
        None => untied(state),
    };
    // A rope that is taut already is given room for the rounding of the curve.
    let slack = tether.slack(body.position);
    let least_slack = if slack > TAUT { 0.0 } else { slack.min(0.0) - TAUT };
    let is_stretched = |elapsed| tether.slack(body.position + segment.at(elapsed).0) < least_slack;
    segment.span =
        clock::last_before(segment.span, is_stretched).map_or(segment.span, |last| last + 1);
    segment
}

fn untied(state: &State) -> Segment {
    let State { body, controls, tuning, .. } = state;
    // A slanted wall keeps undoing what the laws do, so the body would stay for ever just short of
    // a threshold. Against one, the laws run for a fixed time, with no thresholds.
    let scraping = body.is_scraping();
    let free_fall = laws::fall(controls, body, tuning);
    let is_borne = body.is_grounded() || body.build.is_flying || (!scraping && is_pinned_up(state));
    let (fall, fall_span) = match (is_borne, scraping) {
        (true, _) => (Fall::STILL, Nanos::MAX),
        (false, true) => (free_fall.stretched_over(clock::seconds(BRIEF)), BRIEF),
        (false, false) => (free_fall, clock::rounded_up(free_fall.span())),
    };
    let height = match &body.support {
        Support::Standing { .. } | Support::TopDown => Height::Following(body.ground_slope()),
        Support::Skimming(ground) => Height::Skimming(ground.slope(), fall),
        _ if body.build.is_flying => Height::Steered,
        Support::Airborne | Support::Wedged => Height::Falling(fall),
    };
    let mut drive = laws::drive(controls, body, tuning, fall);
    let course = steer(state, &mut drive);
    let (steering, steering_span) = if scraping || state.recent.is_hurried() {
        drive.solve_roughly(course.velocity)
    } else if !body.walls.is_empty() && course.velocity.length() < CREEP {
        drive.without_heading().solve(course.velocity)
    } else {
        drive.solve(course.velocity)
    };
    let chord_span = chord_span(state, steering.peak_acceleration(), fall);
    let mut segment = Segment {
        span: steering_span.min(fall_span).min(chord_span).max(1),
        carry: body.ground_velocity(),
        whirl: body.ground().map_or(Segment::WAITING.whirl, |ground| {
            (ground.whirl, ground.lever(body.position, body.shape()))
        }),
        drift: course.drift,
        steering,
        height,
        bend: DVec3::ZERO,
    };

    if scraping {
        // Bend the path so that its chord slides along the walls.
        let t = clock::seconds(segment.span);
        let mean = segment.at(segment.span).0 / t;
        match walls::slid(body, mean).unwrap_or(mean) {
            DVec3::ZERO => return Segment { span: segment.span, ..Segment::WAITING },
            slid => segment.bend = (slid - mean) * (2.0 / t),
        }
    }
    segment
}

/// Whether an updraught holds the body against a level ceiling.
fn is_pinned_up(State { body, tuning, .. }: &State) -> bool {
    laws::is_lifted(tuning)
        && body.velocity.y > -CLING_SPEED
        && body.touching().any(|wall| wall.normal.y == -1.0)
}

/// Leaves of the steering what the surfaces that the body touches allow.
fn steer(state: &State, drive: &mut Drive) -> Course {
    let State { body, tuning, .. } = state;
    let surfs = tuning.ramp_lift && matches!(drive.rule, Rule::Strafe(_));
    let slides = body.is_scraping() && !body.is_wedged() && !surfs;
    let sliding = slides.then(|| slide::course(body, drive)).flatten();
    let mut course = sliding.unwrap_or_else(|| walls::course(body, drive));
    if tuning.speed_along_slope
        && body.is_grounded()
        && let Some(ground) = body.ground().filter(|ground| body.build.is_walkable(ground.normal))
    {
        let heading = horizontal(course.wish.walk).normalize_or_zero();
        drive.speed /= DVec2::new(1.0, ground.slope().dot(heading)).length();
        course = walls::course(body, drive);
    }
    if tuning.slope_gravity > 0.0
        && let Some(along) = gully::along(state, drive)
    {
        (course.velocity, course.wish) = along;
    }
    drive.wish = course.wish;
    course
}

/// The longest time that one straight sweep can stand for, when `steering` is the most that the
/// steered velocity changes per second.
fn chord_span(State { body, controls, .. }: &State, steering: f64, fall: Fall) -> Nanos {
    let shape = body.shape();
    let stretch = with_height(body.ground_slope(), 1.0).length();

    // Under an acceleration `a`, a path strays from its chord by at most `a t² / 8`.
    let whirl = body.ground().map_or(0.0, |ground| ground.whirl.acceleration());
    let acceleration = steering * stretch + fall.peak_acceleration() + whirl;
    let by_sag =
        clock::rounded_down(math::sqrt(8.0 * shape.sag() / acceleration)).max(SHORTEST_CHORD);

    // A surface is checked at both ends of a chord, so a hole as wide as the radius is seen.
    let on_surface = body.ground().is_some() || !body.walls.is_empty();
    let is_on_steep_face = body.ground().is_some_and(|face| !body.build.is_walkable(face.normal));
    let stride = match body.build.corner_nudge {
        // A slot in a wall is found from no further than the nudge.
        nudge if nudge > 0.0 && body.ground().is_none() && on_surface => nudge,
        // A step's face may run on down past the ground that made it one.
        _ if shape.is_flat() && is_on_steep_face => shape.short_stride(),
        _ => shape.radius * if on_surface { 1.0 } else { AIR_STRIDE },
    };
    let speed = body.velocity.distance(body.ground_velocity()) * stretch;
    let by_length = clock::rounded_down(stride / speed).max(SHORTEST_AT_SPEED);

    let spins = body.ground().into_iter().chain(&body.walls).map(|held| held.whirl.spin.length());
    let by_turn = clock::rounded_down(shape.turn() / spins.fold(0.0, f64::max)).max(SHORTEST_CHORD);

    let waiting =
        matches!(body.support, Support::Skimming(_)) || controls.crouching != controls.crouch;
    // On curved ground, a body that settled by stale planes would rock for ever.
    let settling = speed + steering > 0.0 && stretch > 1.0 && walls::is_settling(body);
    by_sag.min(by_length).min(by_turn).min(if waiting || settling { BRIEF } else { LONGEST })
}
