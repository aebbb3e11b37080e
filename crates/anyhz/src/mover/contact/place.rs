//! Puts the body somewhere new: out of any solid, and on the ground if it is there.

use glam::DVec3;

use super::body::Body;
use super::classify::{Kind, classify};
use super::probe::{Found, Probe};
use super::shape::Build;
use super::surface::Surface;
use super::{solve, support};
use crate::limits::MAX_ATTEMPTS;
use crate::mover::event::{EventKind, Outbox};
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

    // Once the axis is inside a solid, its normal is only a guess.
    let deepest = probe.shape.radius.min(probe.shape.height / 2.0) - probe.shape.sag();
    let mut pushed = *body;
    body.position = match push_free(&mut pushed, probe, &|it| it.gap(position) >= -deepest) {
        true => pushed.position,
        false => nearest_room(probe, position).unwrap_or(position),
    };
    // The thinner shape has further to go to reach a slope.
    if !body.build.is_flying
        && let Some(Found { surface: ground, overlapping: false, .. }) =
            probe.cast(body.position, DVec3::NEG_Y * probe.shape.stride())
        && ground.gap(body.position) <= probe.shape.height_rounding()
        && velocity.y <= ground.velocity.y
        && let Kind::Ground | Kind::Step(_) =
            classify(body, probe, &ground, body.position, DVec3::ZERO)
    {
        body.position = ground.rest(body.position);
        support::stand(body, ground);
    }
}

/// Gives the body its `standing` build, if there is room. It gives way, by up to a step, from
/// a wall that leans in over it.
pub fn stand_up(body: &mut Body, low: &Probe, standing: Build) -> bool {
    let tall = standing.shape;
    let is_beside = |wall: &Surface| {
        let lean = (tall.extent(wall.normal) - low.shape.extent(wall.normal)) / wall.steepness();
        let way = wall.outward() * -(lean + tall.bite());
        body.build.is_wall(wall.normal)
            && low.cast(body.position, way).is_some_and(|found| found.surface.continues(wall))
    };
    let mut risen = *body;
    risen.resize(standing);
    let has_room = push_free(&mut risen, &Probe { shape: tall, ..*low }, &is_beside)
        && risen.position.distance(body.position) <= standing.most_give();
    if has_room {
        *body = risen;
    }
    has_room
}

/// Lowers the body until one-way ground no longer holds it, unless other ground does. It gives way
/// from a wall that it leans on.
pub fn drop_through(body: &mut Body, probe: &Probe, outbox: &mut Outbox) {
    let Some(ground) = body.ground().copied().filter(|it| it.is_one_way) else { return };
    let depth = ONE_WAY_DEPTH * probe.shape.radius
        + probe.shape.reach()
        + ground.gap(body.position).min(0.0);
    // Giving way from a slope takes the body part of the way up again.
    let below = [1.0, 2.0].into_iter().find_map(|times| {
        let mut below = *body;
        below.let_go();
        below.position.y -= (times * depth / ground.normal.y).min(probe.shape.max_push());
        let is_wall = |it: &Surface| !body.build.is_walkable(it.normal);
        push_free(&mut below, probe, &is_wall).then_some(below.position)
    });
    if let Some(below) = below {
        if body.is_grounded() {
            outbox.push(body.event(EventKind::LeftGround));
        }
        body.position = below;
        support::clear_ground(body);
    }
}

/// Pushes the body out of the solids that it overlaps. False unless they agree, and each `may_push`.
pub fn push_free(body: &mut Body, probe: &Probe, may_push: &dyn Fn(&Surface) -> bool) -> bool {
    for _ in 0..MAX_ATTEMPTS {
        let Some(surface) = probe.overlap(body.position) else { return true };
        body.hold_wall(surface);
        if !(may_push(&surface) && solve::push_out(body)) {
            break;
        }
    }
    false
}

/// The nearest free position along an axis, against the solid that it leaves.
fn nearest_room(probe: &Probe, position: DVec3) -> Option<DVec3> {
    let distances = core::iter::successors(Some(probe.shape.max_push()), |d| Some(d * GROWTH));
    let ways = WAYS_OUT.map(|way| probe.mode.confine(way));
    let mut offsets = distances.take(RINGS).flat_map(|distance| ways.map(|way| way * distance));
    let offset = offsets.find(|&offset| probe.overlap(position + offset).is_none())?;

    let free = position + offset;
    let Some(found) = probe.cast(free, -offset) else { return Some(free) };
    let share = found.surface.gap(free) / found.surface.normal.dot(offset);
    Some(free - offset * if share.abs() <= 1.0 { share } else { found.fraction })
}
