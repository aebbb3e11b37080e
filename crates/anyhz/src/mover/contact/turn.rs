//! Turns the body to a new up: about its foot on ground that it can still stand on, and otherwise
//! about its middle.

use glam::{DQuat, DVec3};

use super::basis::{self, Basis};
use super::body::{Body, Support};
use super::probe::Probe;
use super::surface::Surface;
use super::{place, support};
use crate::math;
use crate::mover::tolerance::{CREEP, NEGLIGIBLE, PARALLEL, TURN_OF_UP};
use crate::world::World;

/// The point of the body that a small turn leaves where it is.
pub fn pivot(body: &Body) -> DVec3 {
    body.position + DVec3::Y * if body.is_grounded() { 0.0 } else { body.shape().height / 2.0 }
}

/// Turns the body so that the unit vector `up`, in its frame, is its up. False if there is no room.
pub fn toward(body: &mut Body, world: &dyn World, up: DVec3) -> bool {
    giving_way(body, world, up, &|_| true)
}

/// The same for the [`up_of_ground`]. A turn must not take the body off the ground that calls for it,
/// or it would turn back. So it gives way from no wall, and must leave less than half of itself to do.
pub fn with_ground(body: &mut Body, world: &dyn World, up: DVec3) -> bool {
    let (mut result, build) = (*body, body.build);
    let is_settled = |result: &Body| {
        let next = up_of_ground(result, &Probe::new(result, world)).unwrap_or(DVec3::Y);
        result.is_on_foot() && 2.0 * next.distance(DVec3::Y) <= up.distance(DVec3::Y)
    };
    let can_turn = up.abs_diff_eq(DVec3::Y, NEGLIGIBLE)
        || (giving_way(&mut result, world, up, &|it| build.is_walkable(it.normal))
            && is_settled(&result));
    if can_turn {
        *body = result;
    }
    can_turn
}

fn giving_way(
    body: &mut Body,
    world: &dyn World,
    up: DVec3,
    may_push: &dyn Fn(&Surface) -> bool,
) -> bool {
    if up.abs_diff_eq(DVec3::Y, NEGLIGIBLE) {
        return true;
    }
    let (whole, shape) = (basis::turn_to(up), body.shape());
    let footing = body.base.as_ref().or(body.ground()).filter(|_| body.is_grounded());
    // Ground that a planet's curve takes past the slope's limit is for the next observation to judge.
    let stands = footing
        .is_some_and(|it| is_gradual(up) || body.build.is_walkable(whole.conjugate() * it.normal));
    let stands = stands.then(|| height_of_pivot(body, up));
    let mut result = turned(body, whole, stands);

    // In each piece the head moves by no more than a push can safely undo.
    let axis = basis::axis_of(whole);
    let pieces = math::ceil(axis.length() * shape.height / shape.max_push()).min(64.0);
    let is_slight = is_gradual(up) && pieces <= 1.0 && body.walls.is_empty();
    if !is_slight && Probe::new(&result, world).overlap(result.position).is_some() {
        let mut given_way = DVec3::ZERO;
        for piece in 1..=pieces as u8 {
            let share = f64::from(piece) / pieces;
            let mut loose = turned(body, basis::turn_about(axis * share), stands);
            let (place, probe) = (loose.position, Probe::new(&loose, world));
            loose.let_go();
            loose.position += loose.basis.back(given_way);
            if !place::push_free(&mut loose, &probe, may_push) {
                return false;
            }
            given_way = loose.basis.out(loose.position - place);
        }
        result.position += result.basis.back(given_way);
    }
    *body = result;
    true
}

/// The up that a body takes from its ground, if it is to turn at all.
pub fn up_of_ground(body: &Body, probe: &Probe) -> Option<DVec3> {
    let (ground, shape) = (body.ground().filter(|_| body.base.is_none())?, body.shape());
    let is_level = |normal: DVec3| normal.abs_diff_eq(DVec3::Y, PARALLEL);
    // At rest in a crease, either side would do, and it must not rock between them.
    let is_settled = body.steered_velocity().length() < CREEP
        && body.crease.is_some_and(|other| is_level(other.normal));
    if is_settled || (is_level(ground.normal) && !shape.is_flat()) {
        return None;
    }
    let (from, depth) = (body.position + DVec3::Y * shape.max_push(), body.build.snap_distance);
    let beneath = probe.point().cast(from, DVec3::NEG_Y * (depth + 2.0 * shape.max_push()));
    let beneath = beneath.map(|found| found.surface.normal);
    match shape.is_flat() {
        // Its rim may rest on the face ahead or the one behind.
        true => beneath.filter(|&normal| body.build.is_walkable(normal)),
        // An edge with level ground beneath is a kerb.
        false => Some(ground.normal).filter(|_| !beneath.is_some_and(is_level)),
    }
}

/// Whether the turn to `up` is no more than a curved field makes in one segment.
fn is_gradual(up: DVec3) -> bool {
    up.distance(DVec3::Y) < 2.0 * TURN_OF_UP
}

/// A straight `way` from the foot, as the body must go it: round the centre of any curved field, and up.
pub fn unrolled(body: &Body, way: DVec3) -> DVec3 {
    let way = body.build.mode.confine(way);
    if body.field.bend == 0.0 {
        return way;
    }
    // The foot's height over the centre, which is negative in a hollow.
    let radius = 1.0 / body.field.bend - (pivot(body).y - body.position.y);
    let (heading, across) = (way.with_y(0.0).normalize_or(DVec3::X), way.with_y(0.0).length());
    let along = (radius + way.y) * radius.signum();
    let rise = (math::sqrt(across * across + along * along) - radius.abs()) * radius.signum();
    (heading * (math::atan2(across, along) / body.field.bend.abs())).with_y(rise)
}

/// How far the body goes in a curved field, for each metre of the ground that is `depth` below its foot.
pub fn widening(body: &Body, depth: f64) -> f64 {
    const MOST: f64 = 4.0; // Ground at the very centre has no width at all.
    let narrowing = 1.0 - body.field.bend * (pivot(body).y - body.position.y + depth);
    1.0 / narrowing.clamp(1.0 / MOST, MOST)
}

/// How far above the foot a standing body turns. A round foot that follows the ground into a crease
/// or round an edge rolls about its centre, which keeps it on the face that it has come to. So does
/// one that the spin of its ground has carried round, as that has moved the centre already.
fn height_of_pivot(body: &Body, up: DVec3) -> f64 {
    let run = body.steered_velocity();
    let is_gentle = up.dot(run) > 0.0 && is_gradual(up);
    let spun = body.ground().map_or(DVec3::ZERO, |ground| ground.spin.rate.with_y(0.0));
    let whole = spun + DVec3::Y.cross(run) * body.field.bend;
    let share = match body.build.follows_ground && !is_gentle {
        true => 1.0,
        false if whole == DVec3::ZERO => 0.0,
        false => (spun.dot(whole) / whole.length_squared()).clamp(-1.0, 2.0),
    };
    body.shape().rounding() * share
}

/// It turns about its middle, unless it `stands` and turns about that height.
fn turned(old: &Body, turn: DQuat, stands: Option<f64>) -> Body {
    let mut body = Body { basis: old.basis.turned(turn), ..*old };
    let (new, shape) = (body.basis, old.shape());
    let again = |vector| new.back_true(old.basis.out(vector));
    let arm = DVec3::Y * stands.unwrap_or(shape.height / 2.0);
    body.position = rebased(old.basis, new, old.position + arm) - arm;
    (body.velocity, body.carried) = (again(old.velocity), again(old.carried));
    // A flight goes round a planet as a walk does.
    if old.build.is_flying && old.field.bend != 0.0 && is_gradual(turn * DVec3::Y) {
        body.velocity = body.carried + (old.velocity - old.carried);
    }
    body.last_wall = old.last_wall.map(|(then, normal)| (then, again(normal)));
    for surface in body.surfaces_mut() {
        let Surface { normal, point, velocity, mut spin, offset, .. } = *surface;
        (spin.rate, spin.arm) = (again(spin.rate), again(spin.arm));
        let offset = offset - shape.extent(normal) + shape.extent(again(normal));
        let (normal, point, velocity) =
            (again(normal), rebased(old.basis, new, point), again(velocity));
        *surface = Surface { normal, point, velocity, spin, offset, ..*surface };
    }

    let faces_up = |surface: &Surface| surface.normal.y > PARALLEL;
    let is_walkable = |surface: &Surface| old.build.is_walkable(surface.normal);
    body.crease = body.crease.filter(faces_up);
    body.lost_ground.take_if(|(_, lost)| !faces_up(lost));
    match (old.ground(), body.support) {
        (Some(before), Support::Standing(ground)) if stands.is_some() && faces_up(&ground) => {
            // The run is carried round. One that keeps its energy has its climb as well.
            let mut run = old.steered_velocity();
            if old.build.keeps_energy && old.build.follows_ground {
                run = again(run.with_y(before.climb(old.velocity)));
            }
            body.velocity = ground.velocity + run;
            if body.base.is_none() {
                body.position = ground.rest(body.position);
            }
            support::stand(&mut body, ground);
        }
        (_, Support::Skimming(ground)) if is_walkable(&ground) && body.base.is_none() => {}
        (Some(_), _) => support::clear_ground(&mut body),
        _ => {}
    }
    body
}

/// A point of one frame, as another has it.
pub fn rebased(old: Basis, new: Basis, point: DVec3) -> DVec3 {
    new.back(old.out(point))
}
