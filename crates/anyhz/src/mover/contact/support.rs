//! Taking and leaving the ground.

use glam::DVec3;

use super::body::{Body, Support};
use super::bounds::{self, Bound, Bounds};
use super::surface::Surface;
use crate::mover::event::{EventKind, Outbox};
use crate::mover::tolerance::{CREEP, HOLDING_CREASE};

/// Makes the height follow `ground`. A body in the air has not landed by this alone.
pub fn follow(body: &mut Body, ground: Surface) {
    let Support::Standing(old) = &body.support else {
        body.support = Support::Skimming(ground);
        return;
    };
    // A platform that changes its velocity takes the body along.
    if old.solid == ground.solid {
        body.velocity += ground.velocity - old.velocity;
    }
    stand(body, ground);
}

pub fn stand(body: &mut Body, ground: Surface) {
    (body.velocity.y, body.carried) = (ground.velocity.y, ground.velocity);
    body.support = Support::Standing(ground);
}

/// A body that is skimming the ground clears it, lands on it, or skims on.
pub fn land_or_lift_off(body: &mut Body, outbox: &mut Outbox) {
    let Support::Skimming(ground) = body.support else { return };
    let rise = body.velocity.y - ground.velocity.y;
    if rise > ground.climb(body.velocity) {
        clear_ground(body);
    } else if rise <= 0.0 {
        stand(body, ground);
        if body.lost_ground.take().is_none() {
            let contact = body.contact(&ground, body.position);
            outbox.push(body.event(EventKind::Landed { impact_speed: rise.abs(), contact }));
        }
    }
}

/// Stops standing, to rise. The ground may yet rise faster.
pub fn take_off(body: &mut Body) {
    body.support = match (body.ground(), body.support) {
        (Some(&ground), _) => Support::Skimming(ground),
        (_, Support::TopDown) => Support::TopDown,
        _ => Support::Airborne,
    };
    body.lost_ground = None;
}

/// Whether that is worth an event is not known until the flight has been looked at.
pub fn leave_ground(body: &mut Body) {
    if let Support::Standing(ground) = body.support {
        body.lost_ground = Some((body.time, ground));
    }
    if let Some(ground) = body.ground() {
        // Brushing the edge on the way down is part of leaving it.
        body.last_wall = Some((body.time, ground.normal));
        clear_ground(body);
    }
}

/// Leaves the ground with the rise that its slope gives.
pub fn fly_off(body: &mut Body) {
    if let Some(ground) = body.ground() {
        // The face of a step may be all but upright, and would multiply the speed.
        let is_step = !body.build.is_walkable(ground.normal);
        let most = if is_step { body.steered_velocity().length() } else { f64::MAX };
        let climb = ground.climb(body.velocity).min(most);
        body.velocity.y = body.velocity.y.max(ground.velocity.y + climb);
    }
    leave_ground(body);
}

/// Goes into free air.
pub fn clear_ground(body: &mut Body) {
    (body.support, body.crease, body.base) = (Support::Airborne, None, None);
    if body.build.drops_ground_velocity {
        body.velocity -= body.carried.with_y(0.0);
        body.carried *= DVec3::Y;
    }
}

/// The walls that wedge a body in the air are its last ground, or the air's law would go on dragging
/// it after a platform that it has left.
pub fn notice_wedge(body: &mut Body) {
    let bears = |wall: &&Surface| {
        wall.gap(body.position) <= body.shape().near()
            && wall.normal.dot(body.velocity - wall.velocity) <= CREEP
    };
    if !body.is_level() {
        let walls = || body.walls.iter().filter(bears);
        let has_way_down = || allowed(DVec3::NEG_Y, walls()).length() >= HOLDING_CREASE;
        let is_wedged = body.is_sliding() && walls().count() > 1 && !has_way_down();
        body.support = if is_wedged { Support::Wedged } else { Support::Airborne };
        let first = body.walls.first().filter(|_| is_wedged).map(|wall| wall.velocity);
        let shared = first.filter(|&it| body.walls.iter().all(|wall| wall.velocity == it));
        body.carried = shared.unwrap_or(body.carried);
    }
}

/// What the walls leave of `pull`. Of a unit fall, they leave the sine of the slope.
pub fn allowed<'a>(pull: DVec3, walls: impl IntoIterator<Item = &'a Surface>) -> DVec3 {
    let walls: Bounds =
        walls.into_iter().map(|wall| Bound { normal: wall.normal, least: 0.0 }).collect();
    bounds::nearest(pull, &walls).unwrap_or_default()
}
