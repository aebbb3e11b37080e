//! Keeps the planes that the body holds true to the world as it moves along them.

use glam::{DVec2, DVec3};

use super::body::Body;
use super::probe::{Found, Probe};
use super::step::Step;
use super::surface::Surface;
use super::walls::way_to;
use super::{footing, toe, touch};
use crate::math::horizontal;
use crate::mover::tolerance::{NEGLIGIBLE, SAME_CURVE};

/// Feels for each wall again, and forgets those that have ended or become ground.
///
/// A wall is kept a little beyond touching. A sweep would miss a return that ends within the skin,
/// and each miss would feed a body that rocks in a corner.
pub fn walls(body: &mut Body, probe: &Probe) {
    let (shape, position, latest) = (body.shape(), body.position, body.last_wall);
    for old in core::mem::take(&mut body.walls) {
        body.last_wall = Some((body.time, old.normal));
        if latest == body.last_wall {
            body.hold_wall(old); // It was met this instant.
            continue;
        }
        let found = probe.feel(position, -old.normal, shape.hover());
        let Some(Found { surface, overlapping: false, .. }) = found else { continue };
        let hidden = body.is_in_corner(&old, &surface);
        let likeness = |held: &Surface| held.normal.dot(surface.normal);
        let is_underfoot = body.ground().is_some_and(|ground| likeness(ground) > likeness(&old));
        for wall in hidden.then_some(old).into_iter().chain((!is_underfoot).then_some(surface)) {
            if !footing::is_ground(body, probe, &wall, position)
                && footing::mounted(body, probe, &wall).is_none()
            {
                body.hold_wall(wall);
            }
        }
    }
}

/// Keeps the body on the ground over crests and down steps, or lets it go.
pub fn ground(body: &mut Body, probe: &Probe) {
    let Some(&old) = body.ground() else { return };
    let found = probe.feel(body.position, way_to(body, &old, None), body.shape().ground_reach());
    if found.is_some_and(|found| found.overlapping) {
        return; // The next sweep finds the same solid, and pushes the body out.
    }
    let next = ground_nearby(body, probe, &old, found)
        .or_else(|| edge_held(body, probe, &old))
        .or_else(|| step_down(body, probe, &old));
    match next.filter(|(ground, _)| !runs_off(body, probe, &old, ground)) {
        Some((ground, position)) => {
            body.position = position;
            touch::set_ground(body, ground);
        }
        None => match found.filter(|found| is_at_brink(body, &old, &found.surface)) {
            Some(Found { surface, .. }) => {
                // It keeps the point where the ground was last good, so it cannot stray far.
                body.position = settled_on(body, &surface);
                touch::set_ground(body, Surface { point: old.point, ..surface });
                let uphill = Surface { normal: surface.outward(), ..surface };
                body.hold_wall(uphill.through(body.position));
            }
            None => touch::leave_ground(body),
        },
    }
}

/// Whether going toward `heading` leads down off an edge, onto a steep wall that slopes away
/// beneath it. Following the edge leads into the wall, so the only way on is to let go and slide.
pub fn leads_off_onto_wall(body: &Body, heading: DVec2) -> bool {
    let Some(&Surface { normal: edge, .. }) = body.ground() else { return false };
    // The way down a wall with normal `n` is `n n.y - up`.
    let slopes_away =
        |wall: &Surface| wall.normal.y > 0.0 && wall.normal.y * wall.normal.dot(edge) > edge.y;
    body.touching().any(slopes_away)
        && horizontal(edge).dot(heading) > 0.0
        && !body.build.is_walkable(edge)
}

/// Whether the body has climbed a steep surface to where it stops being a step. That is a wall.
/// Letting go instead, it would slide back, land and climb again many times a second.
fn is_at_brink(body: &Body, old: &Surface, next: &Surface) -> bool {
    let downhill = next.normal.with_y(0.0);
    body.is_grounded()
        && downhill.length() > NEGLIGIBLE
        && body.shape().can_grip(next.normal)
        && old.normal.dot(next.normal) > SAME_CURVE
        && downhill.dot(body.velocity - old.velocity) <= NEGLIGIBLE
        && body.is_beside(old)
        && next.swing().y >= -NEGLIGIBLE // Ground that tips under it was not climbed.
}

/// The ground where the old plane was, and where the body rests on it.
fn ground_nearby(
    body: &Body,
    probe: &Probe,
    old: &Surface,
    found: Option<Found>,
) -> Option<(Surface, DVec3)> {
    let is_ground = |surface: &Surface| footing::is_ground(body, probe, surface, body.position);
    let mut ground = found?.surface;
    if !is_ground(&ground) {
        // A steep slope beside the body may have been in the way.
        let way = way_to(body, old, Some(&ground));
        let found = probe.feel(body.position, way, body.shape().ground_reach());
        ground = found.filter(|found| !found.overlapping)?.surface;
        is_ground(&ground).then_some(())?;
    }
    Some((ground, settled_on(body, &ground)))
}

/// The edge that the rim of a flat foot is on, and where the body rests there.
fn edge_held(body: &Body, probe: &Probe, old: &Surface) -> Option<(Surface, DVec3)> {
    let edge = toe::hold(probe, body.position, old, body.shape().ground_reach())?;
    let position = edge.rest(body.position);
    footing::is_ground(body, probe, &edge, position).then_some((edge, position))
}

/// Where the body goes to close its gap to `ground`. Against a nearly upright plane, closing a
/// small gap would be a long drop, so it is left or closed in part.
fn settled_on(body: &Body, ground: &Surface) -> DVec3 {
    let (shape, position) = (body.shape(), body.position);
    let rest = ground.rest(position);
    let close_enough =
        !body.build.is_walkable(ground.normal) && ground.gap(position).abs() <= shape.near();
    match rest.distance(position) {
        _ if close_enough => position,
        ..NEGLIGIBLE => position,
        drop if drop <= shape.short_stride() => rest,
        drop => position.lerp(rest, shape.short_stride() / drop),
    }
}

/// The ground within a step below the old, and where the body rests on it.
fn step_down(body: &Body, probe: &Probe, old: &Surface) -> Option<(Surface, DVec3)> {
    if !body.is_grounded() {
        return None;
    }
    let shape = body.shape();
    let depth = body.build.step_height + shape.hover();
    let ground = probe.feel(body.position, DVec3::NEG_Y, depth)?.surface;
    let position = Some(ground).filter(|ground| ground.normal.y > 0.0)?.rest(body.position);
    // Measured between contacts, as the body may have rolled part of the way down already.
    let drop = old.contact(body.position, shape).point.y - ground.contact(position, shape).point.y;
    let in_reach = drop <= depth && (body.position.y - position.y).abs() <= depth;
    (in_reach && footing::is_ground(body, probe, &ground, position)).then_some((ground, position))
}

/// Whether the body is crossing the edge of a drop too fast for gravity to roll it round.
fn runs_off(body: &Body, probe: &Probe, old: &Surface, next: &Surface) -> bool {
    let velocity = (body.velocity - next.velocity).with_y(0.0);
    let outward = velocity.dot(next.outward());
    let curves_away = velocity.dot(next.normal - old.normal) > NEGLIGIBLE;
    curves_away
        && outward * outward.abs() > body.build.gravity * body.shape().radius
        && Step { body, probe, surface: next, position: next.rest(body.position) }.base().is_none()
}
