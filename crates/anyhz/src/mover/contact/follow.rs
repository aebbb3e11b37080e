//! Keeps the planes that the body holds true to the world as it moves along them.

use glam::{DVec2, DVec3};

use super::body::Body;
use super::probe::{Align, Found, Probe};
use super::step::Step;
use super::surface::Surface;
use super::walls::{level_way, slid, way_to};
use super::{footing, toe, touch};
use crate::math::{horizontal, with_height};
use crate::mover::tolerance::{HELD_UP, NEGLIGIBLE, SAME_CURVE, SETTLING};

/// Feels for each wall again, and forgets those that have ended. One may have become ground.
///
/// A wall is kept a little beyond touching. A sweep would miss a return that ends within the skin,
/// and each miss would feed a body that rocks in a corner.
pub fn walls(body: &mut Body, probe: &Probe) {
    if body.walls.is_empty() {
        return;
    }
    let before = *body;
    body.walls.clear();
    for &old in &before.walls {
        body.last_wall = Some((body.time, old.normal));
        if before.last_wall == body.last_wall {
            body.hold_wall(old); // It was met this instant.
            continue;
        }
        for wall in felt_for(&before, probe, &old).into_iter().flatten() {
            if footing::is_ground(body, probe, &wall, body.position) {
                body.hold_ground(wall);
            } else if footing::mounted(body, probe, &wall).is_none() {
                body.hold_wall(wall);
            }
        }
    }
}

/// What is now where `old` was. That may be a new surface, and `old` hidden behind it.
fn felt_for(body: &Body, probe: &Probe, old: &Surface) -> [Option<Surface>; 2] {
    let feel = |way| {
        let found = probe.feel(body.position, way, body.shape().hover());
        found.filter(|found| !found.overlapping).map(|found| found.surface)
    };
    let is_other = |found: &Surface| {
        let likeness = |held: &Surface| held.normal.dot(found.normal);
        body.ground().into_iter().chain(&body.walls).any(|held| likeness(held) > likeness(old))
    };
    let found = match feel(-old.normal) {
        Some(other) if is_other(&other) => feel(way_to(body, old, Some(&other))),
        found => found,
    };
    match found {
        Some(other) if is_other(&other) => {
            // Of two planes round one bulge, the older only hangs in the air.
            let is_same_curve = old.normal.dot(other.normal) > SAME_CURVE;
            let is_hidden =
                if is_same_curve { body.is_in_corner(old, &other) } else { body.is_beside(old) };
            [is_hidden.then_some(*old), None]
        }
        _ => [found.filter(|found| body.is_in_corner(old, found)).map(|_| *old), found],
    }
}

/// Keeps the body on the ground over crests and down steps, or lets it go.
pub fn ground(body: &mut Body, probe: &Probe, walk: DVec2) {
    let Some(&old) = body.ground() else { return };
    let found = probe.feel(body.position, way_to(body, &old, None), body.shape().ground_reach());
    if found.is_some_and(|found| found.overlapping) {
        return; // The next sweep finds the same solid, and pushes the body out.
    }
    let next = ground_nearby(body, probe, &old, found).or_else(|| edge_held(body, probe, &old));
    let brink = found.map(|found| found.surface).filter(|next| is_at_brink(body, &old, next, walk));
    if let (None, Some(surface)) = (next, brink) {
        // It keeps the point where the ground was last good, so it cannot stray far.
        body.position = settled_on(body, probe, &surface);
        touch::set_ground(body, Surface { point: old.point, ..surface });
        let uphill = Surface { normal: surface.outward(), ..surface };
        return body.hold_wall(uphill.through(body.position));
    }
    let is_step = next.is_none();
    let next = next.or_else(|| step_down(body, probe, &old));
    match next.filter(|(ground, _)| !runs_off(body, probe, &old, ground)) {
        Some((ground, position)) => {
            body.position = position;
            if is_step {
                // The way down was swept, so a plane that the body is now behind had ended.
                let depth = body.shape().hover();
                body.walls.retain(|wall| wall.gap(position) >= -depth);
            }
            touch::set_ground(body, ground);
        }
        None => touch::leave_ground(body),
    }
}

/// Whether only the ground holds up the walk, by leading down into walls that a level way would
/// clear. The way on is then to let go, and slide along the walls.
pub fn leads_off_onto_wall(body: &Body, walk: DVec2) -> bool {
    let Some(ground) = body.ground().filter(|_| !body.walls.is_empty()) else { return false };
    let walk = with_height(walk, 0.0);
    let level = level_way(walk, body.touching());
    let along_ground =
        slid(body, ground.velocity + walk).map_or(walk, |slid| slid - ground.velocity);
    ground.normal.dot(level) > 0.0
        && along_ground.dot(level) < HELD_UP * level.length_squared()
        && (level == walk || !body.build.is_walkable(ground.normal))
}

/// Whether the body has climbed a steep surface to where it stops being a step. That is a wall.
/// Letting go instead, it would slide back, land and climb again many times a second.
fn is_at_brink(body: &Body, old: &Surface, next: &Surface, walk: DVec2) -> bool {
    let downhill = next.normal.with_y(0.0);
    // Another wall may turn it a little way back while it presses on.
    let drift = if horizontal(downhill).dot(walk) < 0.0 { SETTLING } else { NEGLIGIBLE };
    body.is_grounded()
        && downhill.length() > NEGLIGIBLE
        && body.shape().can_grip(next.normal)
        && old.normal.dot(next.normal) > SAME_CURVE
        && downhill.dot(body.velocity - old.velocity) <= drift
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
    Some((ground, settled_on(body, probe, &ground)))
}

/// The edge that the rim of a flat foot is on, and where the body rests there.
fn edge_held(body: &Body, probe: &Probe, old: &Surface) -> Option<(Surface, DVec3)> {
    let edge = toe::hold(probe, body.position, old, body.shape().ground_reach())?;
    let position = edge.rest(body.position);
    footing::is_ground(body, probe, &edge, position).then_some((edge, position))
}

/// Where the body goes to close its gap to `ground`. Against a nearly upright plane, closing a
/// small gap would be a long drop, so it is left or closed in part, and something else may be below.
fn settled_on(body: &Body, probe: &Probe, ground: &Surface) -> DVec3 {
    let (shape, position) = (body.shape(), body.position);
    let rest = ground.rest(position);
    let close_enough =
        !body.build.is_walkable(ground.normal) && ground.gap(position).abs() <= shape.near();
    let goal = match rest.distance(position) {
        _ if close_enough => position,
        ..NEGLIGIBLE => position,
        drop if drop <= shape.short_stride() => rest,
        drop => position.lerp(rest, shape.short_stride() / drop),
    };
    if position.y - goal.y > shape.hover()
        && !body.build.is_walkable(ground.normal)
        && let Some(below) = probe.sweep(position, goal - position, 0, Align::Middle)
    {
        return position.lerp(goal, below.fraction);
    }
    goal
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
    let is_step = in_reach && footing::is_ground(body, probe, &ground, position);
    let is_cliff = || {
        let top = body.position.y;
        footing::drop_along(body, probe, top, body.steered_velocity())
            .is_none_or(|drop| drop > depth)
    };
    (is_step && !(shape.is_flat() && is_cliff())).then_some((ground, position))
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
