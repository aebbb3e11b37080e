//! A body in the air on steep ground: which way it slides, and whether it can.

use glam::DVec3;
use tinyvec::ArrayVec;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::surface::Surface;
use super::walls::{Course, level_way, slid};
use crate::limits::MAX_WALLS;
use crate::mover::law::{Drive, Wish};
use crate::mover::tolerance::{CREEP, HOLDING_CREASE, PARALLEL};

/// Whether walls hold the body up, by leaving it next to no way down.
pub fn is_propped_up(body: &Body) -> bool {
    let walls = || body.touching().filter(|wall| !is_leaving(body, wall));
    body.is_scraping()
        && walls().count() > 1
        && allowed(DVec3::NEG_Y, walls()).length() < HOLDING_CREASE
}

/// The horizontal law on steep ground. Only gravity acts along the fall line, so the steering acts
/// across it. `None` if nothing steep bears the body.
///
/// The steering takes the body off a surface if it pulls harder than gravity presses.
pub fn course(body: &Body, drive: &Drive) -> Option<Course> {
    let beside: ArrayVec<[Surface; MAX_WALLS]> = body.beside(0, body.position).collect();
    let velocity = body.velocity.with_y(0.0);
    let target = drive.aim(velocity);
    let pull = allowed(drive.acceleration(velocity).with_y(-body.build.gravity), &beside);
    let is_pulled_off =
        |slope: &Surface| slope.normal.dot(target) > 0.0 && slope.normal.dot(pull) > PARALLEL;
    if beside.iter().filter(|wall| wall.normal.y > 0.0).all(is_pulled_off) {
        return None;
    }
    let down = allowed(DVec3::NEG_Y, &beside);
    let fall_line = down.with_y(0.0).try_normalize()?;

    // Walking into a crease holds the body in it. Swinging across would keep breaking the fall.
    if body.velocity.y <= 0.0 && leads_into_crease(drive.wish.walk, &beside) {
        let with_fall = down.with_y(0.0).length() * body.velocity.y / down.y;
        let drift = fall_line * velocity.dot(fall_line).max(0.0).min(with_fall);
        // A wall that moves still takes the body along.
        let drift = slid(body, drift.with_y(body.velocity.y))?.with_y(0.0);
        return Some(Course { drift, velocity: DVec3::ZERO, wish: Wish::default() });
    }
    // The way across may be shut by a wall, or by the other side of a crease.
    let is_shut = |way: DVec3| body.touching().any(|wall| wall.normal.dot(way) < -PARALLEL);
    let free = |vector: DVec3| {
        Some(vector.project_onto_normalized(fall_line.cross(DVec3::Y)))
            .filter(|way| !is_shut(way.normalize_or_zero()))
            .unwrap_or_default()
    };
    let wish = drive.wish.map(free);
    Some(Course { drift: velocity - free(velocity), velocity: free(velocity), wish })
}

fn leads_into_crease(walk: DVec3, walls: &[Surface]) -> bool {
    walls.len() > 1 && walk != DVec3::ZERO && level_way(walk, walls) == DVec3::ZERO
}

/// What the walls leave of `pull`. Of a unit fall, they leave the sine of the slope.
fn allowed<'a>(pull: DVec3, walls: impl IntoIterator<Item = &'a Surface>) -> DVec3 {
    let walls: Bounds =
        walls.into_iter().map(|wall| Bound { normal: wall.normal, least: 0.0 }).collect();
    bounds::nearest(pull, &walls).unwrap_or_default()
}

fn is_leaving(body: &Body, wall: &Surface) -> bool {
    wall.normal.dot(body.velocity - wall.velocity) > CREEP
}
