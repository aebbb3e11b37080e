//! Which surfaces are ground.

use glam::DVec3;

use super::body::Body;
use super::probe::{Align, Probe};
use super::step::Step;
use super::surface::Surface;
use crate::clock;
use crate::mover::tolerance::SHORTEST_FLIGHT;

/// Whether the body, touching `surface` at `position`, can stand on it.
pub fn is_ground(body: &Body, probe: &Probe, surface: &Surface, position: DVec3) -> bool {
    let (build, step) = (&body.build, Step { body, probe, surface, position });
    if build.is_flying {
        return false;
    }
    if !build.is_walkable(surface.normal) {
        return build.shape.can_grip(surface.normal) && step.edge().is_some();
    }
    // The edge of a ledge has a walkable normal too. It does not hold a round foot that hangs more than
    // a step below it, or catch one that is on its way off.
    let hangs = (1.0 - surface.normal.y) * build.shape.rounding() > build.step_height;
    build.shape.is_flat() || !(hangs || body.is_sliding_off(surface)) || step.base().is_some()
}

/// Where the body would be on the edge above an upright riser, and the plane that it would hold
/// there. A step that is taller than the foot is round meets the side, which cannot roll.
pub fn mounted(body: &Body, probe: &Probe, riser: &Surface) -> Option<(Surface, DVec3)> {
    let (shape, position) = (body.shape(), body.position);
    let grip = shape.edge_grip();
    if body.build.is_flying || riser.normal.y >= grip || riser.gap(position) < -shape.hover() {
        return None;
    }
    let step = Step { body, probe, surface: riser, position };
    if shape.is_flat() {
        let (tread, top) = step.tread()?;
        let behind = || drop_along(body, probe, top.y, -body.steered_velocity());
        let is_leap = || {
            body.is_grounded()
                && behind().is_some_and(|drop| drop > body.build.step_height + shape.hover())
        };
        return (is_ground(body, probe, &tread, top) && !is_leap()).then_some((tread, top));
    }
    let top = body.is_grounded().then(|| step.edge())??;
    let lift = DVec3::Y * (top - (1.0 - grip) * shape.radius - position.y);
    let from = position - riser.normal * riser.gap(position).min(0.0);
    if lift.y <= 0.0 || probe.sweep(from, lift, 0, Align::Middle).is_some() {
        return None;
    }
    let edge = Surface { normal: riser.normal.with_y(grip).normalize(), ..*riser };
    Some((edge.through(from + lift), from + lift))
}

/// How far below `top` the ground is where `velocity` soon takes the body, within the least depth
/// of a step. `None` if that is over two steps.
///
/// A flat foot takes a step at once. Two that come so close together would be a leap.
pub fn drop_along(body: &Body, probe: &Probe, top: f64, velocity: DVec3) -> Option<f64> {
    let (build, position) = (&body.build, body.position);
    // It may be a hover past the edge at each end.
    let depth = (build.step_depth - 2.0 * build.shape.hover()).max(0.0);
    let way = (velocity * clock::seconds(SHORTEST_FLIGHT)).clamp_length_max(depth);
    // Inside a wall it could feel no ground, so it stays well short of one.
    let wall = probe.sweep(position, way, 0, Align::Middle);
    let there = position + way * wall.map_or(1.0, |wall| wall.fraction / 2.0);
    let found = probe.feel(there, DVec3::NEG_Y, 2.0 * build.step_height)?;
    let ground = found.surface;
    if found.overlapping || ground.normal.y <= 0.0 {
        return Some(0.0);
    }
    // A slope that can be walked is no part of the drop.
    let here = if build.is_walkable(ground.normal) { position } else { there };
    Some(top - ground.rest(there).y.max(ground.rest(here).y))
}
