//! When a body is too fast to stay on the ground. Only a rise of more than a step is worth leaving
//! it for: less would make a body that walks into a bank hop at its foot.

use glam::DVec3;

use super::body::{Body, Support};
use super::probe::Probe;
use super::step::Face;
use super::surface::Surface;
use crate::mover::tolerance::{CREEP, NEGLIGIBLE};

/// Turns the velocity of a body that keeps its energy along the ground that it is about to take. It
/// loses only the part that points into that. The face of a step takes nothing.
pub fn turn_onto(body: &mut Body, next: &Surface) {
    let is_turned = body.build.keeps_energy && body.build.is_walkable(next.normal);
    if !is_turned || matches!(body.support, Support::Skimming(_)) {
        return;
    }
    // The climb of such a face was never paid for.
    let old = body.ground().filter(|old| body.build.is_walkable(old.normal));
    let climb = old.map_or(0.0, |old| old.climb(body.velocity));
    let velocity = body.velocity - next.velocity + DVec3::Y * climb;
    let along = velocity.reject_from_normalized(next.normal);
    let turned = match next.normal.dot(velocity) {
        ..0.0 => along,
        _ if body.is_grounded() => along.normalize_or_zero() * velocity.length(),
        _ => return,
    };
    body.velocity = (next.velocity + turned).with_y(body.velocity.y.min(next.velocity.y));
}

/// Whether a grounded body, driven along `push`, runs on up a steep `ramp` that it holds.
pub fn runs_up(body: &Body, ramp: &Surface, push: DVec3) -> bool {
    let Some(ground) = body.ground().filter(|_| body.build.takes_lift) else { return false };
    let climb = ground.climb(body.velocity);
    let closing = ramp.normal.dot(ramp.velocity - body.velocity - DVec3::Y * climb);
    let rise = climb + closing * ramp.normal.y;
    let coasts = body.build.keeps_energy && push == DVec3::ZERO;
    let meets = ramp.normal.y > 0.0 && closing > CREEP && body.clearance(ramp) == 0.0;
    meets && (clears_a_step(body, rise) || (coasts && rise > CREEP))
}

/// Whether the body flies off the crest of the slope that it is climbing, where `next` takes over.
pub fn flies_off(body: &Body, probe: &Probe, next: Option<&Surface>) -> bool {
    let Some(ground) =
        body.ground().filter(|_| body.build.takes_lift && !body.build.follows_ground)
    else {
        return false;
    };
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
    // A solid that has changed its velocity is about to take the body along.
    let base = if old.solid == next.solid { old } else { next };
    let velocity = (body.velocity - base.velocity).with_y(0.0);
    let outward = velocity.dot(next.outward());
    let edge = Face { body, probe, surface: next, position: body.position, push: DVec3::ZERO };
    !body.build.follows_ground
        && velocity.dot(next.normal - old.normal) > NEGLIGIBLE
        && outward * outward.abs() > body.build.gravity * body.shape().radius
        && edge.base_within(body.build.snap_distance).is_none()
}

/// Whether this upward speed is good for more than a step.
pub fn clears_a_step(body: &Body, rise: f64) -> bool {
    rise * rise.abs() > 2.0 * body.build.gravity * body.build.step_height
}
