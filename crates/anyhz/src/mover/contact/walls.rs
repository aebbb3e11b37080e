//! What the walls that the body touches do to its position, velocity and target velocity.

use glam::{DVec2, DVec3};

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::surface::Surface;
use crate::limits::{MAX_SPEED, MAX_WALLS};
use crate::math::{horizontal, with_height};
use crate::mover::law::{Drive, Wish};
use crate::mover::tolerance::{
    CLING_SPEED, LEVEL_CREASE, MAX_LEVERAGE, NEGLIGIBLE, PARALLEL, SETTLING, SUNK, TOUCHING,
};

/// The steering as walls leave it. Velocities are relative to the ground.
pub struct Course {
    /// The steady velocity that walls impose.
    pub drift: DVec3,
    /// The starting velocity, less the drift.
    pub velocity: DVec3,
    pub wish: Wish,
}

/// Pushes the body out of its walls. False if there is no room.
pub fn push_out(body: &mut Body) -> bool {
    let (shape, position) = (body.shape(), body.position);
    let depth = body.walls.iter().map(|wall| -wall.gap(position)).fold(0.0, f64::max);
    if depth < NEGLIGIBLE {
        return true;
    }
    let solve = |sunk: f64| {
        let bounds = bounds_of(body, body.walls.iter(), |wall| -wall.gap(position) - sunk)?;
        bounds::nearest(DVec3::ZERO, &bounds)
    };
    let clean = solve(0.0).filter(|push| push.length() <= MAX_LEVERAGE * depth);
    let tight = || SUNK.into_iter().find_map(|skins| solve(skins * shape.skin()));
    let Some(push) = clean.or_else(tight) else { return false };
    let rise = body.ground_slope().dot(horizontal(push));
    body.position += (push + DVec3::Y * rise).clamp_length_max(shape.max_push());
    true
}

/// Removes the part of the velocity that points into walls. False if they close in on it.
pub fn slide(body: &mut Body) -> bool {
    slid(body, body.velocity).map(|slid| body.velocity = slid).is_some()
}

/// The nearest velocity to `wish` that points into no wall.
pub fn slid(body: &Body, wish: DVec3) -> Option<DVec3> {
    if body.walls.is_empty() {
        return Some(wish);
    }
    let mut bounds = velocity_bounds(body, body.touching())?;
    let relative = wish - body.ground_velocity();
    if bounds.iter().all(|bound| bound.margin(relative) >= 0.0) {
        return Some(wish);
    }
    let wall_speed = |wall: &Surface| wall.velocity.distance(body.ground_velocity());
    let push = MAX_LEVERAGE * body.touching().map(wall_speed).fold(0.0, f64::max);
    // The body and a wall may each be at the top speed.
    let limit = (relative.length() + push).min(2.0 * MAX_SPEED) + CLING_SPEED;
    let solve =
        |bounds: &[Bound]| bounds::nearest(relative, bounds).filter(|v| v.length() <= limit);

    let free = solve(&bounds)?;
    let is_lifted = free.y > relative.y.max(0.0);
    let is_gentle = || free.y < LEVEL_CREASE * free.length();
    let slid = if is_lifted && !body.build.takes_lift && !(body.is_wedged() && is_gentle()) {
        // A steep slope must not be a way up, so it gives no lift unless it is itself rising.
        // The crease that holds a wedged body is a way up, as it is all but level.
        let rise = body.touching().map(|wall| wall.velocity.y).fold(relative.y.max(0.0), f64::max);
        bounds.push(Bound { normal: DVec3::NEG_Y, least: -rise });
        solve(&bounds).unwrap_or(free)
    } else {
        free
    };
    Some(body.build.mode.confine(slid + body.ground_velocity()))
}

/// What the walls leave of a level `walk`, if it stays level.
pub fn level_way<'a>(walk: DVec3, walls: impl IntoIterator<Item = &'a Surface>) -> DVec3 {
    let sides: Bounds =
        walls.into_iter().map(|wall| Bound { normal: wall.outward(), least: 0.0 }).collect();
    bounds::nearest(walk, &sides).unwrap_or(walk)
}

/// Takes from the steering the part that points into walls.
pub fn course(body: &Body, drive: &Drive) -> Course {
    let (mut velocity, mut drift, mut wish) = (body.steered_velocity(), DVec3::ZERO, drive.wish);
    if body.walls.is_empty() {
        return Course { drift, velocity, wish };
    }
    let is_free_of_fall = body.is_level() || body.build.is_flying;
    let upright = |wall: &&Surface| is_free_of_fall || (wall.normal.y == 0.0 && !body.is_wedged());

    // The velocity blends from its start to its target. If both are allowed, all of it is.
    let mut bounds = velocity_bounds(body, body.touching().filter(upright)).unwrap_or_default();
    let target = drive.aim(velocity);
    if is_settling(body)
        && let Some(allowed) = bounds::nearest(target, &bounds).filter(|&allowed| allowed != target)
        && velocity.dot(allowed) <= 0.0
    {
        velocity = bounds::nearest(DVec3::ZERO, &bounds).unwrap_or(velocity);
    }
    bounds.retain(|bound| bound.margin(velocity) <= CLING_SPEED);
    if let Some(allowed) = bounds::nearest(target, &bounds).filter(|&allowed| allowed != target) {
        bounds.retain(|bound| bound.margin(allowed) <= NEGLIGIBLE);
        let tightest = bounds
            .iter()
            .filter(|bound| bound.margin(target) < 0.0)
            .min_by(|a, b| a.margin(velocity).total_cmp(&b.margin(velocity)));
        if let ([a, b], true) = (&bounds[..], body.build.is_flying)
            && let Some(crease) = a.normal.cross(b.normal).try_normalize()
        {
            drift = allowed.reject_from_normalized(crease);
            velocity = velocity.project_onto_normalized(crease);
            wish = wish.map(|vector| vector.project_onto_normalized(crease));
        } else if bounds.len() > 1 && velocity.distance(allowed) <= CLING_SPEED {
            (drift, velocity, wish) = (allowed, DVec3::ZERO, Wish::default());
        } else if let Some(wall) = tightest {
            drift = wall.normal * wall.least;
            velocity = velocity.reject_from_normalized(wall.normal);
            wish = wish.map(|vector| vector.reject_from_normalized(wall.normal));
        }
    }
    Course { drift, velocity, wish }
}

/// Whether the body is moving slowly in a nook: between two walls, or between uneven ground and a
/// slanted wall. The way on turns there, so a body that coasted would swing to and fro.
pub fn is_settling(body: &Body) -> bool {
    let is_uneven = || body.ground_slope() != DVec2::ZERO || body.crease().is_some();
    let is_slanted = |wall: &Surface| wall.normal.y != 0.0;
    let pressed = body.walls.iter().filter(|wall| wall.gap(body.position) <= TOUCHING);
    body.velocity.distance_squared(body.ground_velocity()) < SETTLING * SETTLING
        && (pressed.count() > 1 || (body.touching().any(is_slanted) && is_uneven()))
}

/// The way to feel for `surface`, a unit nearer to its plane. It runs along the other surfaces
/// that the body holds, and along `more`, as they would be met first and hide it.
pub fn way_to(body: &Body, surface: &Surface, more: Option<&Surface>) -> DVec3 {
    let straight = -surface.normal;
    let others = body.ground().into_iter().chain(&body.walls).chain(more);
    let in_the_way = others.filter(|other| !other.is_like(surface)).take(MAX_WALLS);
    if in_the_way.clone().all(|other| other.normal.dot(straight) >= 0.0) {
        return straight;
    }
    let bounds: Bounds = core::iter::once(Bound { normal: straight, least: 1.0 })
        .chain(in_the_way.map(|other| Bound { normal: other.normal, least: 0.0 }))
        .collect();
    bounds::nearest(DVec3::ZERO, &bounds)
        .filter(|way| way.length() <= MAX_LEVERAGE)
        .unwrap_or(straight)
}

/// For each wall, the rule `normal · x >= least(wall)` on the motion that is free. On the ground,
/// `x` is horizontal and brings its rise with it. `None` if no motion can satisfy one.
fn bounds_of<'a>(
    body: &Body,
    walls: impl Iterator<Item = &'a Surface>,
    least: impl Fn(&Surface) -> f64,
) -> Option<Bounds> {
    let mut bounds = Bounds::new();
    for wall in walls {
        let mut normal = wall.normal;
        if body.is_level() {
            normal = with_height(horizontal(normal) + body.ground_slope() * normal.y, 0.0);
        }
        match normal.length() {
            // It is parallel to the ground, like a flat ceiling.
            ..PARALLEL if least(wall) > NEGLIGIBLE => return None,
            ..PARALLEL => {}
            length => bounds.push(Bound { normal: normal / length, least: least(wall) / length }),
        }
    }
    Some(bounds)
}

fn velocity_bounds<'a>(body: &Body, walls: impl Iterator<Item = &'a Surface>) -> Option<Bounds> {
    bounds_of(body, walls, |wall| wall.normal.dot(wall.velocity - body.ground_velocity()))
}
