//! A body in the air on steep ground: which way it slides, and whether it can.

use glam::{DVec2, DVec3};
use tinyvec::ArrayVec;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::surface::Surface;
use super::walls::Course;
use crate::limits::MAX_WALLS;
use crate::math::{horizontal, with_height};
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
/// The steering, toward `walk` times `speed` at `rate`, takes the body off a surface if it pulls
/// harder than gravity presses.
pub fn course(body: &Body, walk: DVec2, speed: f64, rate: f64) -> Option<Course> {
    let beside: ArrayVec<[Surface; MAX_WALLS]> = body.beside(0, body.position).collect();
    let (velocity, target) = (horizontal(body.velocity), walk * speed);
    let pull = allowed(with_height((target - velocity) * rate, -body.build.gravity), &beside);
    let is_pulled_off = |slope: &Surface| {
        horizontal(slope.normal).dot(target) > 0.0 && slope.normal.dot(pull) > PARALLEL
    };
    if beside.iter().filter(|wall| wall.normal.y > 0.0).all(is_pulled_off) {
        return None;
    }
    let down = allowed(DVec3::NEG_Y, &beside);
    let fall_line = horizontal(down).try_normalize()?;

    // Walking into a crease holds the body in it. Swinging across would keep breaking the fall.
    if body.velocity.y <= 0.0 && leads_into_crease(walk, &beside) {
        let with_fall = horizontal(down).length() * body.velocity.y / down.y;
        let drift = fall_line * velocity.dot(fall_line).max(0.0).min(with_fall);
        return Some(Course { drift, velocity: DVec2::ZERO, walk: DVec2::ZERO });
    }
    // The way across may be shut by a wall, or by the other side of a crease.
    let is_shut = |way: DVec2| body.touching().any(|w| horizontal(w.normal).dot(way) < -PARALLEL);
    let free = |vector: DVec2| {
        Some(vector.project_onto_normalized(fall_line.perp()))
            .filter(|way| !is_shut(way.normalize_or_zero()))
            .unwrap_or_default()
    };
    Some(Course { drift: velocity - free(velocity), velocity: free(velocity), walk: free(walk) })
}

fn leads_into_crease(walk: DVec2, walls: &[Surface]) -> bool {
    let sides: Bounds =
        walls.iter().map(|wall| Bound { normal: wall.outward(), least: 0.0 }).collect();
    let is_stopped = || bounds::nearest(with_height(walk, 0.0), &sides) == Some(DVec3::ZERO);
    walls.len() > 1 && walk != DVec2::ZERO && is_stopped()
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
