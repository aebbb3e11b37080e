//! Which surfaces are ground.

use glam::DVec3;

use super::body::Body;
use super::probe::{Align, Probe};
use super::step::Step;
use super::surface::Surface;

/// Whether the body, touching `surface` at `position`, can stand on it.
pub fn is_ground(body: &Body, probe: &Probe, surface: &Surface, position: DVec3) -> bool {
    let (build, step) = (&body.build, Step { body, probe, surface, position });
    if build.is_flying {
        return false;
    }
    if !build.is_walkable(surface.normal) {
        return build.shape.can_grip(surface.normal) && step.edge().is_some();
    }
    // The edge of a ledge has a walkable normal too. It does not hold a body that hangs more than
    // a step below it, or catch one that is on its way off.
    let hangs = (1.0 - surface.normal.y) * build.shape.rounding() > build.step_height;
    !(hangs || body.is_sliding_off(surface)) || step.base().is_some()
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
        return step.tread().filter(|(tread, position)| is_ground(body, probe, tread, *position));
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
