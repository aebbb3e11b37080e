//! What happens at the instant when the body meets a surface, or parts from the ground.

use glam::DVec3;

use super::body::{Body, Support};
use super::probe::Probe;
use super::surface::Surface;
use super::{footing, nudge, ramp, walls};
use crate::mover::event::{EventKind, Outbox};

/// Takes `surface` as ground or as a wall.
pub fn meet(body: &mut Body, probe: &Probe, surface: Surface, outbox: &mut Outbox) {
    if nudge::round_corner(body, probe, &surface) {
        return;
    }
    let (shape, position) = (body.shape(), body.position);
    let lift = (surface.normal.y > 0.0).then(|| surface.rest(position).y - position.y);
    let within_push = lift.is_some_and(|lift| lift.abs() <= shape.max_push());
    if within_push && footing::is_ground(body, probe, &surface, position) {
        body.position = surface.rest(position);
        set_ground(body, surface);
        land_or_lift_off(body, outbox);
        if body.ground().is_none() && lift > Some(shape.near()) {
            body.hold_wall(surface); // Whatever pushed the body in must not do so again.
        }
    } else if let Some((edge, position)) = footing::mounted(body, probe, &surface) {
        body.position = position;
        set_ground(body, edge);
        land_or_lift_off(body, outbox);
    } else {
        if body.build.is_walkable(surface.normal) && !within_push {
            leave_ground(body); // It is buried, and the way out is up.
        }
        meet_wall(body, surface, outbox);
        if ramp::runs_up(body, &surface) {
            fly_off(body);
        }
    }
    walls::slide(body);
}

fn meet_wall(body: &mut Body, wall: Surface, outbox: &mut Outbox) {
    if !body.knows(&wall) && !body.is_sliding_off(&wall) {
        let climb = body.ground().map_or(0.0, |ground| ground.climb(body.velocity));
        let closing = wall.normal.dot(wall.velocity - body.velocity - DVec3::Y * climb);
        let contact = wall.contact(body.position, body.shape());
        outbox.push(body.event(EventKind::Contact { impact_speed: closing.max(0.0), contact }));
    }
    if !body.build.slides_on_ceiling && !body.is_grounded() && body.build.is_ceiling(wall.normal) {
        body.velocity.y = body.velocity.y.min(wall.velocity.y);
    }
    body.last_wall = Some((body.time, wall.normal));
    // The time of contact is rounded down, which at great speed leaves a gap.
    let gap = wall.gap(body.position);
    body.hold_wall(if gap > body.shape().near() { wall.through(body.position) } else { wall });
}

/// Makes the height follow `ground`. A body in the air has not landed by this alone.
pub fn set_ground(body: &mut Body, ground: Surface) {
    let Support::Standing { ground: old, crease } = body.support else {
        body.support = Support::Skimming(ground);
        return;
    };
    // A platform that changes its velocity takes the body along.
    if old.solid == ground.solid {
        body.velocity += ground.velocity - old.velocity;
    }
    let crease = [old].into_iter().chain(crease).find(|old| body.is_in_corner(old, &ground));
    stand(body, ground, crease);
}

pub fn stand(body: &mut Body, ground: Surface, crease: Option<Surface>) {
    (body.velocity.y, body.carried) = (ground.velocity.y, ground.velocity);
    body.support = Support::Standing { ground, crease };
}

/// A body that is skimming the ground clears it, lands on it, or skims on.
pub fn land_or_lift_off(body: &mut Body, outbox: &mut Outbox) {
    let Support::Skimming(ground) = body.support else { return };
    let rise = body.velocity.y - ground.velocity.y;
    if rise > ground.climb(body.velocity) {
        body.clear_ground();
    } else if rise <= 0.0 {
        stand(body, ground, None);
        if body.hop.take().is_none() {
            let contact = ground.contact(body.position, body.shape());
            outbox.push(body.event(EventKind::Landed { impact_speed: rise.abs(), contact }));
        }
    }
}

/// Whether that is worth an event is not known until the flight has been looked at.
pub fn leave_ground(body: &mut Body) {
    if let Support::Standing { ground, .. } = body.support {
        body.hop = Some((body.time, ground));
    }
    if let Some(&ground) = body.ground() {
        // Brushing the edge on the way down is part of leaving it.
        body.last_wall = Some((body.time, ground.normal));
        body.clear_ground();
    }
}

/// Leaves the ground with the rise that its slope gives.
pub fn fly_off(body: &mut Body) {
    if let Some(ground) = body.ground() {
        body.velocity.y = body.velocity.y.max(ground.velocity.y + ground.climb(body.velocity));
    }
    leave_ground(body);
}
