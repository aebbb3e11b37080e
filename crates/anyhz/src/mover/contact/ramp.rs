//! Ramps that turn speed into height. Only a rise of more than a step is worth leaving the ground
//! for: less would make a body that walks into a bank hop at its foot.

use super::body::Body;
use super::probe::Probe;
use super::surface::Surface;
use crate::mover::tolerance::{CREEP, SAME_CURVE};

/// Whether a grounded body runs on up the steep `ramp` that it has just met.
pub fn runs_up(body: &Body, ramp: &Surface) -> bool {
    let Some(ground) = body.ground().filter(|_| body.build.takes_lift) else { return false };
    let velocity = body.velocity.with_y(body.velocity.y + ground.climb(body.velocity));
    let closing = ramp.normal.dot(ramp.velocity - velocity);
    ramp.normal.y > 0.0 && clears_a_step(body, closing * ramp.normal.y)
}

/// Whether the body flies off the crest of the slope that it is climbing.
pub fn flies_off(body: &Body, probe: &Probe) -> bool {
    let Some(ground) = body.ground().filter(|_| body.build.takes_lift) else { return false };
    let (shape, climb) = (body.shape(), ground.climb(body.velocity));
    let below = |position| {
        let found = probe.feel(position, -ground.normal, shape.hover());
        found.filter(|found| !found.overlapping).map(|found| found.surface)
    };
    // The edge of a stair is as steep as a ramp, but has no slope leading up to it.
    let is_slope = || {
        let back = (body.velocity - ground.velocity).with_y(climb).normalize() * shape.max_push();
        below(body.position - back).is_some_and(|old| old.normal.dot(ground.normal) > SAME_CURVE)
    };
    clears_a_step(body, climb)
        && below(body.position).is_none_or(|next| next.climb(body.velocity) < climb - CREEP)
        && is_slope()
}

/// Whether this upward speed is good for more than a step.
pub fn clears_a_step(body: &Body, rise: f64) -> bool {
    rise * rise.abs() > 2.0 * body.build.gravity * body.build.step_height
}
