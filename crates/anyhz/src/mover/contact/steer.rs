//! What the walls that the body holds leave of its steering.

use glam::DVec3;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::solve::{self, Rule};
use super::support::allowed;
use super::surface::Surface;
use crate::mover::law::{Drive, Wish};
use crate::mover::tolerance::{CLING_SPEED, HOLDING_CREASE, NEGLIGIBLE, PARALLEL};

/// The start of a law. Velocities are relative to the ground.
pub struct Steered {
    /// The steady velocity that the law does not act on.
    pub drift: DVec3,
    /// The starting velocity, less the drift.
    pub velocity: DVec3,
    pub wish: Wish,
}

/// The law along the wall that the body is pressed to, if there is one that keeps its closed form.
/// The velocity blends from its start to its target, so if both run along the wall, all of it does.
pub fn along_wall(body: &Body, drive: &Drive) -> Steered {
    let velocity = body.steered_velocity();
    let free = Steered { drift: DVec3::ZERO, velocity, wish: drive.wish };
    if body.walls.is_empty() {
        return free;
    }
    let is_free_of_fall = body.is_level() || body.build.is_flying;
    let is_plain = |rule: &&Rule| {
        rule.gap <= body.shape().touching()
            && rule.shear == DVec3::ZERO
            && (is_free_of_fall || rule.normal.y == 0.0)
    };
    let mut rules = solve::Rules::new();
    solve::add_rules(body, &mut rules);
    rules.retain(|rule| {
        rule.gap <= body.shape().near() && rule.bound().margin(velocity) <= CLING_SPEED
    });
    let target = drive.aim(velocity);
    // What one wall left of the law, another that is near would turn, perhaps against the walk.
    let is_enough = |wall: &Bound| {
        let along = wall.flatten(target);
        wall.margin(target) < 0.0
            && rules.iter().all(|other| other.bound().margin(along) >= -NEGLIGIBLE)
    };
    rules.iter().filter(is_plain).map(Rule::bound).find(is_enough).map_or(free, |wall| Steered {
        drift: wall.normal * wall.least,
        velocity: velocity.reject_from_normalized(wall.normal),
        wish: drive.wish.map(|vector| vector.reject_from_normalized(wall.normal)),
    })
}

/// The horizontal law on steep ground. Only gravity acts along the fall line, so the steering acts
/// across it. `None` if it pulls the body off, harder than gravity presses.
pub fn across_slope(body: &Body, drive: &Drive) -> Option<Steered> {
    let velocity = body.steered_velocity();
    let target = drive.aim(velocity);
    let pull = allowed(drive.acceleration(velocity).with_y(-body.build.gravity), &body.walls);
    let is_pulled_off =
        |slope: &Surface| slope.normal.dot(target) > 0.0 && slope.normal.dot(pull) > PARALLEL;
    if body.walls.iter().filter(|wall| wall.normal.y > 0.0).all(is_pulled_off) {
        return None;
    }
    let fall_line = allowed(DVec3::NEG_Y, &body.walls).with_y(0.0).try_normalize()?;
    let across = |vector: DVec3| vector.reject_from_normalized(fall_line);
    let wish = drive.wish.map(|vector| across(on_the_level(body, vector)));
    Some(Steered { drift: velocity - across(velocity), velocity: across(velocity), wish })
}

/// The horizontal law in a wedge. It acts along one line: the level way or the crease that best suits
/// the walk. Where a crease ends, or gets too steep for the solver to let it climb, it holds the body.
pub fn in_wedge(body: &Body, drive: &Drive) -> Steered {
    let velocity = body.steered_velocity();
    let (target, walls) = (drive.aim(velocity), &body.walls);
    let is_open = |way: DVec3| walls.iter().all(|wall| wall.normal.dot(way) >= -PARALLEL);
    let mut along = on_the_level(body, target).normalize_or_zero();
    // Each pair comes in both orders, and so gives both ways along its crease.
    for first in walls {
        for second in walls {
            let crease = first.normal.cross(second.normal).normalize_or_zero();
            let level = crease.with_y(0.0).normalize_or_zero();
            let is_better = along == DVec3::ZERO || level.dot(target) > along.dot(target);
            if level != DVec3::ZERO
                && is_better
                && crease.y.abs() <= HOLDING_CREASE
                && is_open(crease)
            {
                along = level;
            }
        }
    }
    Steered { drift: DVec3::ZERO, velocity, wish: drive.wish.map(|it| along * along.dot(it)) }
}

/// What is left of `push` when each slope is a wall, as it is from the ground.
pub fn on_the_level(body: &Body, push: DVec3) -> DVec3 {
    let twins: Bounds =
        body.walls.iter().map(|wall| Bound { normal: wall.outward(), least: 0.0 }).collect();
    bounds::nearest(push, &twins).unwrap_or_default()
}
