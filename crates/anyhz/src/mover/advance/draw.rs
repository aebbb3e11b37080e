//! Draws the curve from a state: the controls give the laws, and the held planes bend them.
//! It needs no world.

use glam::{DVec2, DVec3};

use super::crease;
use super::state::State;
use crate::clock::{self, Nanos};
use crate::limits::{AIR_STRIDE, BRIEF, LONGEST, SHORTEST_AT_SPEED, SHORTEST_CHORD};
use crate::math::{self, horizontal, with_height};
use crate::mover::contact::steer::{self, Steered};
use crate::mover::contact::{Body, Support, rope, support};
use crate::mover::controls::laws;
use crate::mover::law::{Drive, Fall, Height, Rule, Segment, Steering, Tether};
use crate::mover::tolerance::{CREEP, TAUT, TURN_OF_UP};

/// The laws in closed form. `None` on a steep slope and on a taut leash, which couple them, and
/// where they switch without end.
pub fn curve(state: &State) -> Option<Segment> {
    match &state.tether {
        _ if state.body.is_sliding() || state.recent.is_hurried(&state.body) => None,
        None => Some(untied(state)),
        Some(tether) => rope::as_wall(&state.body, tether).is_none().then(|| tied(state, tether)),
    }
}

/// The laws for a brief time and with no thresholds. A wall keeps undoing what they do, so the body
/// would stay for ever just short of one. It comes with what presses the body to its walls.
pub fn rough(state @ State { body, controls, tuning, .. }: &State) -> (Segment, DVec3) {
    let span = BRIEF.min(span_of_planes(body));
    let draw = |state: &State| {
        let fall = fall(state).map_or(Fall::STILL, |it| it.stretched_over(clock::seconds(BRIEF)));
        let (drive, Steered { drift, velocity, .. }) = steer(state, fall);
        segment(&state.body, span, drift, drive.solve_roughly(velocity).0, fall)
    };
    // A lead has no memory, so the walls bound it once, in the stride. Twice would turn it to and fro.
    let segment = match &controls.lead {
        Some(lead) => draw(&State { body: lead.unhindered(body), ..*state }),
        None => draw(state),
    };
    (segment, laws::press(controls, body, tuning))
}

/// The same on a tether. While the rope bears what the walls leave of the body's weight, the law is
/// that of a free swing, so each law keeps the body where it applies.
pub fn rough_on(state: &State, tether: &Tether) -> (Segment, DVec3) {
    let State { body, controls, tuning, .. } = state;
    if !rope::can_hang(body) {
        return rough(&State { body: rope::as_wall(body, tether).unwrap_or(*body), ..*state });
    }
    let push = laws::swing(controls, body, tuning, tether.steering);
    let touched = body.walls.iter().filter(|wall| body.clearance(wall) <= body.shape().near());
    let weight = support::allowed(push, touched);
    if !tether.bears(body.position, body.velocity, weight) {
        return rough(state);
    }
    let (span, steering) = (BRIEF.min(span_of_planes(body)), Steering::steady(body.velocity, push));
    (Segment { span, steering, height: Height::Steered, ..Segment::WAITING }, push)
}

/// In free air a taut tether makes a pendulum.
fn tied(state: &State, tether: &Tether) -> Segment {
    let State { body, controls, tuning, .. } = state;
    let push = laws::swing(controls, body, tuning, tether.steering);
    let mut segment = match tether.swing(body.position, body.velocity, push) {
        Some((steering, span)) => {
            let span = span.min(chord_span(state, steering.peak_acceleration(), Fall::STILL));
            Segment { span, steering, height: Height::Steered, ..Segment::WAITING }
        }
        None => untied(state),
    };
    // A rope that is taut already is given room for the rounding of the curve.
    let slack = tether.slack(body.position);
    let least_slack = if slack > TAUT { 0.0 } else { slack.min(0.0) - TAUT };
    let is_stretched = |elapsed| {
        let position = body.position + segment.at(elapsed).0;
        tether.later(clock::seconds(elapsed)).slack(position) < least_slack
    };
    segment.span =
        clock::last_before(segment.span, is_stretched).map_or(segment.span, |last| last + 1);
    segment
}

fn untied(state: &State) -> Segment {
    let body = &state.body;
    let (fall, fall_span) = match fall(state).map(|it| (it, clock::rounded_up(it.span()))) {
        // Each turn in a curved field takes the rise back across the threshold that it has reached, in
        // ever shorter segments. So a threshold that is near ends none.
        Some((fall, ..BRIEF)) if body.field.bend != 0.0 => {
            (fall.stretched_over(clock::seconds(BRIEF)), BRIEF)
        }
        fall => fall.unwrap_or((Fall::STILL, Nanos::MAX)),
    };
    let (drive, Steered { drift, velocity, .. }) = steer(state, fall);
    let (steering, steering_span) = match !body.walls.is_empty() && velocity.length() < CREEP {
        true => drive.without_heading().solve(velocity),
        false => drive.solve(velocity),
    };
    let chord_span = chord_span(state, steering.peak_acceleration(), fall);
    segment(body, steering_span.min(fall_span).min(chord_span).max(1), drift, steering, fall)
}

fn segment(body: &Body, span: Nanos, drift: DVec3, steering: Steering, fall: Fall) -> Segment {
    let height = match &body.support {
        Support::Standing(_) | Support::TopDown => Height::Following(body.ground_slope()),
        Support::Skimming(ground) => Height::Skimming(ground.slope(), fall),
        _ if body.build.is_flying => Height::Steered,
        Support::Airborne | Support::Wedged => Height::Falling(fall),
    };
    let spin = body.ground().map_or(Segment::WAITING.spin, |ground| {
        (ground.spin, ground.lever(body.position, body.shape()))
    });
    Segment { span, carry: body.ground_velocity(), spin, drift, steering, height }
}

/// The vertical law, unless something bears the body.
fn fall(State { body, controls, tuning, .. }: &State) -> Option<Fall> {
    (!body.is_grounded() && !body.build.is_flying).then(|| laws::fall(controls, body, tuning))
}

/// The steering law, with what the surfaces that the body touches leave of it.
fn steer(state: &State, fall: Fall) -> (Drive, Steered) {
    let State { body, controls, tuning, .. } = state;
    let mut drive = laws::drive(controls, body, tuning, fall);
    let surfs = tuning.ramp_lift && matches!(drive.rule, Rule::Strafe(_));
    let on_slope = match body.is_sliding() && !surfs {
        true if body.is_wedged() => Some(steer::in_wedge(body, &drive)),
        true => steer::across_slope(body, &drive),
        false => None,
    };
    let mut steered = on_slope.unwrap_or_else(|| steer::along_wall(body, &drive));
    if controls.lead.is_some() {
        return (Drive { wish: steered.wish, ..drive }, steered);
    }
    if tuning.speed_along_slope
        && body.is_grounded()
        && let Some(ground) = body.ground().filter(|ground| body.build.is_walkable(ground.normal))
    {
        let heading = horizontal(steered.wish.walk).normalize_or_zero();
        drive.speed /= DVec2::new(1.0, ground.slope().dot(heading)).length();
        steered = steer::along_wall(body, &drive);
    }
    if tuning.slope_gravity > 0.0
        && let Some(along) = crease::along(state, &drive)
    {
        steered = along;
    }
    drive.wish = steered.wish;
    (drive, steered)
}

/// The longest time that one straight sweep can stand for, when `steering` is the most that the
/// steered velocity changes per second.
fn chord_span(state: &State, steering: f64, fall: Fall) -> Nanos {
    let (body, shape) = (&state.body, state.body.shape());
    let stretch = with_height(body.ground_slope(), 1.0).length();

    // Under an acceleration `a`, a path strays from its chord by at most `a t² / 8`.
    let spin = body.ground().map_or(0.0, |ground| ground.spin.acceleration());
    let acceleration = steering * stretch + fall.peak_acceleration() + spin;
    let by_sag =
        clock::rounded_down(math::sqrt(8.0 * shape.sag() / acceleration)).max(SHORTEST_CHORD);

    // A surface is checked at both ends of a chord, so a hole as wide as the radius is seen.
    let on_surface = body.ground().is_some() || !body.walls.is_empty();
    let stride = match body.build.corner_nudge {
        // A slot in a wall is found from no further than the nudge.
        nudge if nudge > 0.0 && body.ground().is_none() && on_surface => nudge,
        _ => shape.radius * if on_surface { 1.0 } else { AIR_STRIDE },
    };
    let speed = body.velocity.distance(body.ground_velocity()) * stretch;
    let by_length = clock::rounded_down(stride.min(TURN_OF_UP / body.field.bend.abs()) / speed)
        .max(SHORTEST_AT_SPEED);

    let is_waiting = matches!(body.support, Support::Skimming(_)) || state.is_waiting();
    by_sag.min(by_length).min(span_of_planes(body)).min(if is_waiting { BRIEF } else { LONGEST })
}

/// How long the held planes stay true. A solid may spin, and the face of a step may run on past
/// where it is one.
fn span_of_planes(body: &Body) -> Nanos {
    let fastest = body.held().map(|held| held.spin.rate.length_squared()).fold(0.0, f64::max);
    let by_turn =
        clock::rounded_down(body.shape().turn() / math::sqrt(fastest)).max(SHORTEST_CHORD);
    let step = body.ground().filter(|_| body.base.is_some());
    let climb = step.map_or(0.0, |face| face.climb(body.velocity).abs());
    by_turn.min(clock::rounded_down(body.shape().stride() / climb).max(1))
}
