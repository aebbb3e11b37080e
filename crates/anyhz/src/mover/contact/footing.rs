//! Which ground the body stands on: the highest that is under it, or else that a step below.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::body::Body;
use super::classify::{Kind, classify};
use super::probe::Probe;
use super::step::{Face, drop_along};
use super::surface::Surface;
use super::{ramp, support};
use crate::clock;
use crate::limits::{BRIEF, MAX_CONTACTS};
use crate::mover::law::Tether;
use crate::mover::tolerance::{NEGLIGIBLE, SIDESTEP};

/// Something that the body can stand on.
pub struct Footing {
    pub ground: Surface,
    /// The ground at its foot, if it is a step.
    pub base: Option<Surface>,
    /// Where the body rests on it.
    pub position: DVec3,
    /// Whether a sweep has found it to be in the way.
    pub is_met: bool,
}

pub type Footings = ArrayVec<Footing, MAX_CONTACTS>;

impl Footing {
    #[inline]
    pub fn new(body: &Body, ground: Surface, base: Option<Surface>, is_met: bool) -> Self {
        let (here, rest) = (body.position, ground.rest(body.position));
        let position = match rest.y - here.y {
            lift if lift.abs() < NEGLIGIBLE && body.is_level() => here,
            // A skin's depth in a steep face is a long way up, and perhaps past its end.
            lift if lift > body.shape().stride() && base.is_some() => {
                here - ground.outward() * (ground.gap(here) / ground.steepness())
            }
            _ => rest,
        };
        Self { ground, base, position, is_met }
    }
}

/// Puts the body on the best of `footings`, or on ground a step below, or lets it go.
pub fn take_best(
    body: &mut Body,
    probe: &Probe,
    footings: &[Footing],
    walls: &[Surface],
    push: DVec3,
    tether: Option<&Tether>,
) {
    let best = best(body, footings, push).filter(|best| is_clear(body, probe, best.position));
    if ramp::flies_off(body, probe, best.map(|best| &best.ground)) {
        return support::fly_off(body);
    }
    let below = if best.is_none() { step_down(body, probe, push) } else { None };
    // A body hangs over ground that its rope does not reach.
    let below = below
        .filter(|it| tether.is_none_or(|rope| rope.slack(it.position) >= -probe.shape.reach()));
    let Some(next) = best.or(below.as_ref()).filter(|it| !ramp::runs_off(body, probe, &it.ground))
    else {
        return support::leave_ground(body);
    };
    let position = best.map_or(next.position, |best| beside_slopes(body, best, walls, push));

    let others = footings.iter().filter(|other| !core::ptr::eq(*other, next));
    let rank = |other: &Footing| (other.is_met, -other.ground.gap(position));
    let crease = others.filter(|other| other.ground.gap(position).abs() <= probe.shape.reach());
    let crease = crease.reduce(|a, b| if rank(b) > rank(a) { b } else { a });
    ramp::turn_onto(body, &next.ground);
    (body.position, body.crease, body.base) = (position, crease.map(|it| it.ground), next.base);
    support::follow(body, next.ground);
}

/// The highest, or of those that are as high, that which rises fastest under the body.
fn best<'a>(body: &Body, footings: &'a [Footing], push: DVec3) -> Option<&'a Footing> {
    if let [only] = footings {
        return Some(only);
    }
    let top = footings.iter().map(|footing| footing.position.y).reduce(f64::max)?;
    let velocity = body.velocity + push * clock::seconds(BRIEF);
    let rate = |it: &Footing| it.ground.velocity.y + it.ground.climb(velocity);
    let is_top =
        |it: &&Footing| (top - it.position.y) * it.ground.normal.y <= body.shape().touching();
    footings.iter().filter(is_top).reduce(|a, b| if rate(b) > rate(a) + NEGLIGIBLE { b } else { a })
}

/// Whether nothing is in the way down to `position`. Contacts are known only within reach.
fn is_clear(body: &Body, probe: &Probe, position: DVec3) -> bool {
    let (drop, reach) = (body.position.y - position.y, probe.shape.reach());
    drop <= reach
        || (drop <= body.build.snap_distance + reach
            && probe.cast(body.position, DVec3::NEG_Y * drop).is_none())
}

/// Where the body rests on `footing`, if a slope among `walls` is in the way down. It slides down
/// that, unless this would take it backward, and then it stays on the slope.
fn beside_slopes(body: &Body, footing: &Footing, walls: &[Surface], push: DVec3) -> DVec3 {
    let (here, rest, touching) = (body.position, footing.position, body.shape().touching());
    let room = |slope: &Surface| (slope.gap(here) + touching).max(0.0) / slope.normal.y;
    let slopes = walls.iter().filter(|wall| wall.normal.y > 0.0);
    let lowest = here.y - slopes.map(room).fold(f64::INFINITY, f64::min);
    if rest.y >= lowest {
        return rest;
    }
    let heading = body.heading(push).normalize_or_zero();
    let leaning = Body { position: here.with_y(lowest), ..*body };
    let slid = way_down(&leaning, walls).and_then(|way| slid_onto(&leaning, way, &footing.ground));
    let is_onward = |slid: &DVec3| {
        let moved = *slid - here;
        moved.length() <= SIDESTEP * body.shape().reach() && heading.dot(moved) >= -touching
    };
    slid.filter(is_onward).unwrap_or(rest.with_y(lowest))
}

/// Straight down, or along the slopes that the body leans on.
fn way_down(body: &Body, walls: &[Surface]) -> Option<DVec3> {
    let slopes = walls.iter().filter(|wall| wall.gap(body.position) <= body.shape().near());
    Some(support::allowed(DVec3::NEG_Y, slopes)).filter(|way| way.y < 0.0)
}

/// Where the body comes to `ground` along `way`, if that is not far aside.
fn slid_onto(body: &Body, way: DVec3, ground: &Surface) -> Option<DVec3> {
    let closing = Some(-ground.normal.dot(way)).filter(|&it| it > 0.0 && ground.normal.y > 0.0)?;
    let aside = way.with_y(0.0) * (ground.gap(body.position) / closing);
    (aside.length() <= body.build.most_give()).then(|| ground.rest(body.position + aside))
}

/// The ground that is within the snap distance below the old.
fn step_down(body: &Body, probe: &Probe, push: DVec3) -> Option<Footing> {
    let (old, shape) = (body.ground().filter(|_| body.is_grounded())?, body.shape());
    let depth = body.build.snap_distance + shape.reach();
    let way = way_down(body, &body.walls)?;
    let ground = probe.cast(body.position, way * ((depth + shape.skin) / -way.y))?.surface;
    let position = slid_onto(body, way, &ground)?;
    // Measured between contacts, as the body may have rolled part of the way down already.
    let drop = old.contact(body.position, shape).point.y - ground.contact(position, shape).point.y;
    let is_within = (-shape.reach()..=depth).contains(&(body.position.y - position.y));
    let is_cliff = || {
        drop_along(body, probe, body.position.y, body.steered_velocity())
            .is_none_or(|drop| drop > depth)
    };
    (is_within && drop <= depth && !(shape.is_flat() && is_cliff())).then_some(())?;
    let base = match classify(body, probe, &ground, position, push) {
        Kind::Ground => None,
        Kind::Step(base) | Kind::DeadEnd(base) => Some(base),
        // Partway up a step, any face holds the body. It would otherwise slide back and climb again.
        Kind::Wall | Kind::Riser { .. } => {
            Some(Face { body, probe, surface: &ground, position, push }.kept_base()?)
        }
    };
    Some(Footing { ground, base, position, is_met: true })
}
