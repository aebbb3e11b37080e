//! When a body is too fast to stay on the ground. Only a rise of more than a step is worth leaving
//! it for: less would make a body that walks into a bank hop at its foot.

use super::body::Body;
use super::probe::Probe;
use super::step::Face;
use super::surface::Surface;
use crate::mover::tolerance::{CREEP, NEGLIGIBLE};

/// Whether a grounded body runs on up the steep `ramp` that it has just met.
pub fn runs_up(body: &Body, ramp: &Surface) -> bool {
    let Some(ground) = body.ground().filter(|_| body.build.takes_lift) else { return false };
    let velocity = body.velocity.with_y(body.velocity.y + ground.climb(body.velocity));
    let closing = ramp.normal.dot(ramp.velocity - velocity);
    ramp.normal.y > 0.0 && clears_a_step(body, closing * ramp.normal.y)
}

/// Whether the body flies off the crest of the slope that it is climbing, where `next` takes over.
pub fn flies_off(body: &Body, probe: &Probe, next: Option<&Surface>) -> bool {
    let Some(ground) = body.ground().filter(|_| body.build.takes_lift) else { return false };
    let (shape, climb) = (body.shape(), ground.climb(body.velocity));
    // The edge of a stair is as steep as a ramp, but has no slope leading up to it.
    let is_slope = || {
        let back = (body.velocity - ground.velocity).with_y(climb).normalize() * shape.max_push();
        let below = probe.cast(body.position - back, ground.normal * -(shape.reach() + shape.skin));
        below.is_some_and(|old| !old.overlapping && old.surface.continues(ground))
    };
    clears_a_step(body, climb)
        && next.is_none_or(|next| next.climb(body.velocity) < climb - CREEP)
        && is_slope()
}

/// Whether a round foot is crossing `next`, the edge of a drop, too fast for gravity to roll it round.
pub fn runs_off(body: &Body, probe: &Probe, next: &Surface) -> bool {
    let Some(old) = body.ground().filter(|_| !body.shape().is_flat()) else { return false };
    let velocity = (body.velocity - next.velocity).with_y(0.0);
    let outward = velocity.dot(next.outward());
    let edge = Face { body, probe, surface: next, position: body.position };
    velocity.dot(next.normal - old.normal) > NEGLIGIBLE
        && outward * outward.abs() > body.build.gravity * body.shape().radius
        && edge.base_within(body.build.snap_distance).is_none()
}

/// Whether this upward speed is good for more than a step.
pub fn clears_a_step(body: &Body, rise: f64) -> bool {
    rise * rise.abs() > 2.0 * body.build.gravity * body.build.step_height
}
