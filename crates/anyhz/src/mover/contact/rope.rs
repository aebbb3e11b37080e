//! What a taut tether does to the body. The world knows nothing of it, so it is a wall only to a
//! copy of the body.

use glam::{DVec2, DVec3};

use super::body::Body;
use super::surface::Surface;
use super::{ramp, solve, support};
use crate::math::with_height;
use crate::mover::law::Tether;
use crate::mover::tolerance::{CREEP, PARALLEL, SIDESTEP};

/// A copy of a body that is no pendulum, holding the plane at which its tether runs out.
pub fn as_wall(body: &Body, tether: &Tether) -> Option<Body> {
    holding(body, tether, body.shape().near())
        .filter(|_| !(can_hang(body) && body.walls.is_empty()))
}

/// The same for any body in a stride, which is not split where the slack runs out.
pub fn as_wall_ahead(body: &Body, tether: &Tether) -> Option<Body> {
    let mut held = holding(body, tether, body.shape().stride())?;
    // A body may stay on a slope that its ground falls away under, and cannot on a rope. So that is
    // the upright wall on the line where its plane meets the ground.
    let is_on_slope = body.ground_slope() != DVec2::ZERO && body.base.is_none();
    if let Some(rope) = held.walls.last_mut().filter(|_| is_on_slope) {
        let across =
            rope.normal.with_y(0.0) + with_height(body.ground_slope() * rope.normal.y, 0.0);
        let (normal, length) = across.normalize_and_length();
        if length > PARALLEL {
            let carry = body.ground_velocity();
            let velocity = carry + normal * (rope.normal.dot(rope.velocity - carry) / length);
            let offset = normal.dot(body.position) - rope.gap(body.position) / length;
            *rope = Surface { normal, offset, velocity, ..*rope };
        }
    }
    Some(held)
}

pub fn can_hang(body: &Body) -> bool {
    !body.is_level() && !body.build.is_flying
}

/// Takes the body back within the length of its tether, and stops it from going further out. A rope
/// from above lifts a body that is fast, or whose ground sinks away.
pub fn rein_in(body: &mut Body, tether: &Tether) {
    let (held, pull) = (held_back(*body, tether), tether.pull(body.position).unwrap_or_default());
    let outward = -pull.with_y(0.0).normalize_or_zero().dot(body.velocity - tether.velocity);
    let is_raised = |held: Body| {
        body.ground()
            .is_some_and(|it| held.clearance(it) > body.clearance(it) + body.shape().near())
    };
    let is_fast = ramp::clears_a_step(body, outward * pull.y) || tears_off(body, tether);
    let lifts = body.ground().is_some() && pull.y > 0.0 && (held.is_none_or(is_raised) || is_fast);
    let lifted = lifts.then(|| {
        let mut lifted = *body;
        support::fly_off(&mut lifted);
        held_back(lifted, tether)
    });
    // An overhang may turn it back into the ground.
    let stays_off = |lifted: &Body| {
        body.ground().is_some_and(|it| it.normal.dot(lifted.velocity - it.velocity) >= -CREEP)
    };
    *body = lifted.flatten().filter(stays_off).or(held).unwrap_or(*body);
}

/// Whether the ground goes from the anchor so squarely that the body would have to race to stay on it.
fn tears_off(body: &Body, tether: &Tether) -> bool {
    let pull = (tether.anchor - body.position).normalize_or_zero();
    body.ground().is_some_and(|ground| {
        let drawn = pull.dot(tether.velocity - ground.velocity);
        let dragged = drawn / pull.reject_from_normalized(ground.normal).length();
        pull.y > 0.0 && ramp::clears_a_step(body, dragged * pull.y)
    })
}

/// Whether solids have forced the body too far past its tether to be drawn back. The way back along
/// them is the stretch over the `freedom`. Within that share of a stride, it cannot pass the anchor.
pub fn is_overstretched(body: &Body, tether: &Tether) -> bool {
    let free = freedom(body, tether);
    -tether.slack(body.position) > body.shape().stride() * free * free
}

/// How much of a unit pull toward the anchor the body's ground and walls leave.
fn freedom(body: &Body, tether: &Tether) -> f64 {
    support::allowed((tether.anchor - body.position).normalize_or_zero(), body.held()).length()
}

/// `None` if the ground and the walls leave it no way back.
fn held_back(body: Body, tether: &Tether) -> Option<Body> {
    let is_taut = tether.pull(body.position).is_some();
    let held =
        if is_taut { holding(&body, tether, body.shape().near()) } else { as_wall(&body, tether) };
    let Some(mut held) = held else { return Some(body) };
    let has_room = solve::push_out(&mut held) && solve::slide(&mut held, DVec3::ZERO);
    has_room.then_some(Body { position: held.position, velocity: held.velocity, ..body })
}

fn holding(body: &Body, tether: &Tether, most_slack: f64) -> Option<Body> {
    let slack = tether.slack(body.position);
    let normal = (tether.anchor - body.position).normalize_or_zero();
    (slack <= most_slack && !tears_off(body, tether)).then(|| {
        let gap = if slack > body.shape().near() { slack } else { slack.min(0.0) };
        let offset = normal.dot(body.position) - gap;
        let mut held = *body;
        held.build.takes_lift = true;
        // An anchor that draws the body into solids would wedge it aside at many times its own speed.
        let is_paid_out = freedom(body, tether) * SIDESTEP < 1.0;
        let velocity =
            if is_paid_out { solve::among_walls(*body, tether.velocity) } else { tether.velocity };
        held.hold_wall(Surface {
            normal,
            offset,
            point: body.position,
            velocity,
            ..Surface::default()
        });
        held
    })
}
