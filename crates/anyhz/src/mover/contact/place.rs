//! Puts the body somewhere new: out of any solid, and on the ground if it is there.

use glam::DVec3;

use super::body::Body;
use super::probe::{Align, Probe};
use super::{footing, touch, walls};
use crate::limits::MAX_ATTEMPTS;
use crate::mover::event::{EventKind, Outbox};
use crate::mover::tolerance::ON_GROUND;
use crate::world::ONE_WAY_DEPTH;

/// Where a buried body looks for room. Down counts four times as far: there may be nothing below.
const WAYS_OUT: [DVec3; 6] =
    [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::new(0.0, -0.25, 0.0)];

/// Each ring of the search is this much wider than the last.
const GROWTH: f64 = 1.2;

/// Enough rings to get from a centimetre to any position that is allowed.
const RINGS: usize = 150;

pub fn put(body: &mut Body, probe: &Probe, position: DVec3, velocity: DVec3) {
    (body.position, body.velocity) = (position, body.build.mode.confine(velocity));
    body.let_go();

    body.position =
        pushed_free(*body, probe).or_else(|| nearest_room(probe, position)).unwrap_or(position);
    // The thinner shape has further to go to reach a slope.
    if let Some(found) = probe.feel(body.position, DVec3::NEG_Y, probe.shape.short_stride())
        && let ground = found.surface
        && !found.overlapping
        && ground.gap(body.position) <= ON_GROUND * probe.shape.scale()
        && footing::is_ground(body, probe, &ground, body.position)
        && velocity.y <= ground.velocity.y
    {
        body.position = ground.rest(body.position);
        touch::stand(body, ground, None);
    }
}

/// Lowers a standing body until one-way ground no longer holds it, unless other ground does.
pub fn drop_through(body: &mut Body, probe: &Probe, outbox: &mut Outbox) {
    let Some(ground) = body.ground().filter(|_| body.is_grounded()) else { return };
    let depth = ONE_WAY_DEPTH * probe.shape.radius + probe.shape.hover();
    let below = body.position - DVec3::Y * (depth / ground.normal.y).min(probe.shape.max_push());
    if probe.overlap(below).is_none() {
        outbox.push(body.event(EventKind::LeftGround));
        body.position = below;
        body.clear_ground();
    }
}

/// Whether settling may take the body to `position`, if that is out of a solid.
///
/// A sweep that starts inside one solid sees no other, so a push is blind. It is safe within half
/// of the body's size, as passing through anything takes the whole. A crushed body lets a moving
/// solid pass, and is not lifted onto one that has stopped. Only a still solid that appears over
/// the body pushes it further.
pub fn is_fair_push(body: &Body, probe: &Probe, position: DVec3, was_crushed: bool) -> bool {
    let (shape, push) = (body.shape(), position - body.position);
    let is_short = push.with_y(0.0).length() <= shape.radius && push.y.abs() <= shape.height / 2.0;
    if is_short && !was_crushed {
        return true;
    }
    probe.overlap(body.position).is_none_or(|solid| {
        let is_still = solid.velocity == DVec3::ZERO;
        match was_crushed {
            true => is_still && is_short && push.y <= shape.hover(),
            false => is_still && solid.gap(body.position) < -shape.max_push(),
        }
    })
}

/// Where pushes from the solids that it overlaps take the body, if they are shallow and agree.
fn pushed_free(mut body: Body, probe: &Probe) -> Option<DVec3> {
    for _ in 0..MAX_ATTEMPTS {
        let Some(surface) = probe.overlap(body.position) else { return Some(body.position) };
        body.hold_wall(surface);
        // Once the axis is inside a solid, its normal is only a guess.
        if surface.gap(body.position)
            < probe.shape.sag() - probe.shape.radius.min(probe.shape.height / 2.0)
            || !walls::push_out(&mut body)
        {
            break;
        }
    }
    None
}

/// The nearest free position along an axis, against the solid that it leaves.
fn nearest_room(probe: &Probe, position: DVec3) -> Option<DVec3> {
    let distances = core::iter::successors(Some(probe.shape.max_push()), |d| Some(d * GROWTH));
    let ways = WAYS_OUT.map(|way| probe.mode.confine(way));
    let mut offsets = distances.take(RINGS).flat_map(|distance| ways.map(|way| way * distance));
    let offset = offsets.find(|&offset| probe.overlap(position + offset).is_none())?;

    let free = position + offset;
    let Some(found) = probe.sweep(free, -offset, 0, Align::Middle) else { return Some(free) };
    let share = found.surface.gap(free) / found.surface.normal.dot(offset);
    Some(free - offset * if share.abs() <= 1.0 { share } else { found.fraction })
}
