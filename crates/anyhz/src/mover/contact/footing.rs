//! Which surfaces are ground.
//!
//! A capsule meets the edge of a step with a steep normal, just as it meets a steep slope. The two
//! are told apart by dropping a small ball on each side of the contact: a step has walkable ground
//! on both, no further apart in height than `step_height`.

use glam::DVec3;

use super::body::Body;
use super::probe::{Align, Probe};
use super::shape::Build;
use super::surface::Surface;
use crate::math::horizontal;
use crate::mover::tolerance::{BALL, INWARD, OUTWARD, STEEPEST_GROUND};
use crate::tuning::Mode;

/// Whether the body, touching `surface` at `position`, can stand on it.
pub fn is_ground(body: &Body, probe: &Probe, surface: &Surface, position: DVec3) -> bool {
    let Build { shape, step_height, .. } = body.build;
    if body.build.is_walkable(surface.normal) {
        // The edge of a ledge has a walkable normal too, if `step_height` is small.
        (1.0 - surface.normal.y) * shape.radius <= step_height
            || ground_below(body, probe, surface, position).is_some()
    } else {
        shape.can_grip(surface.normal) && step_top(body, probe, surface, position).is_some()
    }
}

/// Where the body would be on the edge above an upright riser, and the plane that it would hold
/// there. A step taller than the radius meets the side of the capsule, which cannot roll.
pub fn mounted(body: &Body, probe: &Probe, riser: &Surface) -> Option<(Surface, DVec3)> {
    let (shape, position) = (body.shape(), body.position);
    let grip = shape.edge_grip();
    if !body.is_grounded() || riser.normal.y >= grip || riser.gap(position) < -shape.hover() {
        return None;
    }
    let top = step_top(body, probe, riser, position)?;
    let lift = DVec3::Y * (top - (1.0 - grip) * shape.radius - position.y);
    let from = position - riser.normal * riser.gap(position).min(0.0);
    if lift.y <= 0.0 || probe.sweep(from, lift, 0, Align::Middle).is_some() {
        return None;
    }
    let edge = Surface { normal: riser.normal.with_y(grip).normalize(), ..*riser };
    Some((edge.through(from + lift), from + lift))
}

/// The height of the walkable ground on the body's side of the contact, if it is within a step.
pub fn ground_below(body: &Body, probe: &Probe, surface: &Surface, position: DVec3) -> Option<f64> {
    let (contact, radius) = (lowest_contact(body, surface, position), body.shape().radius);
    // Room for the ball to start above, and to reach, ground that slopes away from the contact.
    let margin = OUTWARD[0] * radius;
    let steepness = horizontal(surface.normal).length() / surface.normal.y;
    let depth = body.build.step_height + margin * (2.0 + steepness.min(STEEPEST_GROUND));
    OUTWARD.into_iter().find_map(|distance| {
        let from = contact + surface.outward() * (distance * radius) + DVec3::Y * margin;
        let hit = probe.drop_ball(BALL * radius, from, depth)?;
        if hit.fraction == 0.0 || !body.build.is_walkable(hit.normal) {
            return None;
        }
        // Carry a slope on to the foot of the riser, which is a margin either way from the ball.
        let back = horizontal(contact - hit.point).clamp_length_max(2.0 * margin);
        let height = hit.point.y - horizontal(hit.normal).dot(back) / hit.normal.y;
        (contact.y - height <= body.build.step_height).then_some(height)
    })
}

/// The height of the top of the step that `surface` belongs to, if it belongs to one.
fn step_top(body: &Body, probe: &Probe, surface: &Surface, position: DVec3) -> Option<f64> {
    let Build { shape, mode, step_height, .. } = body.build;
    let contact = lowest_contact(body, surface, position);
    // On stairs the foot hangs below the edge that holds the body up.
    let support = body.ground().map_or(position, |ground| ground.contact(position, shape).point);
    if mode == Mode::TopDown || surface.normal.y < 0.0 || contact.y - support.y > step_height {
        return None;
    }
    let highest = ground_below(body, probe, surface, position)?.min(contact.y) + step_height;
    // Anything lower than the contact is behind the solid, as the floor is under a hollow mesh.
    let lowest = contact.y - shape.sag();
    for distance in INWARD {
        let from = (contact - surface.outward() * (distance * shape.radius)).with_y(highest);
        match probe.drop_ball(BALL * shape.radius, from, highest - lowest) {
            Some(hit) if hit.fraction == 0.0 => return None,
            Some(hit) if body.build.is_walkable(hit.normal) => return Some(hit.point.y),
            _ => {}
        }
    }
    None
}

/// Where the surface was met. An upright one may report any height on the body's side.
fn lowest_contact(body: &Body, surface: &Surface, position: DVec3) -> DVec3 {
    match surface.normal.y {
        0.0 => surface.point.with_y(position.y + body.shape().radius),
        _ => surface.point,
    }
}
