//! Shifts a body round a corner that it has only just caught.
//!
//! A jump that clips a ceiling and a dash that clips a wall go on as if they had missed. A landing
//! and a slide along a wall are shifted only into a slot, or no ledge would be safe to land on.

use glam::{DVec2, DVec3};

use super::body::Body;
use super::probe::Probe;
use super::surface::Surface;
use crate::limits::MAX_SWEEPS;
use crate::math::with_height;
use crate::mover::tolerance::{AGAINST_NUDGE, CREEP, SAME_EPISODE};
use crate::tuning::Mode;

/// Takes the body past `surface`, which it has just met. False if that is no corner to go round.
pub fn round_corner(body: &mut Body, probe: &Probe, surface: &Surface) -> bool {
    if !can_be_nudged(body) {
        return false;
    }
    let velocity = body.velocity - surface.velocity;
    let way = |ahead: DVec3| {
        let speed = Some(velocity.dot(ahead)).filter(|&speed| speed > CREEP)?;
        let aside = way_round(body, probe, ahead)?;
        let is_welcome = -velocity.dot(aside.normalize()) <= AGAINST_NUDGE * speed
            && (ahead.y >= 0.0 || is_slot(body, probe, ahead, aside));
        is_welcome.then_some((ahead, aside))
    };
    // A round body meets a corner at a slant, which hinders both its rise or fall and its run.
    // Ground that it comes down on hinders no run.
    let is_landing = velocity.y < 0.0 && body.build.is_walkable(surface.normal);
    let run = if is_landing { DVec3::ZERO } else { -surface.outward() };
    let hindered = [(-surface.normal * DVec3::Y).normalize_or_zero(), run];
    hindered.into_iter().find_map(way).map(|(ahead, aside)| shift(body, ahead, aside)).is_some()
}

/// Takes the body into a slot in a wall that it walks into as it passes, and is not sliding off.
/// `press` is its whole acceleration, as a wind that beats the walk would take it straight out again.
pub fn into_slot(body: &mut Body, probe: &Probe, walk: DVec2, press: impl Fn(&Body) -> DVec3) {
    let is_pressed = |wall: &&Surface| {
        wall.normal.dot(with_height(walk, 0.0)) < 0.0
            && wall.outward().dot(press(body)) < 0.0
            && wall.outward().dot(body.velocity - wall.velocity) <= CREEP
    };
    if can_be_nudged(body)
        && let Some(ahead) = body.walls.iter().find(is_pressed).map(|wall| -wall.outward())
        && let Some(aside) = way_round(body, probe, ahead)
        && is_slot(body, probe, ahead, aside)
    {
        shift(body, ahead, aside);
    }
}

/// What the body meets just after a nudge is more of the same solid, and no corner.
fn can_be_nudged(body: &Body) -> bool {
    body.build.corner_nudge > 0.0
        && (!body.is_level() || body.build.mode == Mode::TopDown)
        && body.nudged_at.is_none_or(|then| !body.is_within(then, SAME_EPISODE))
}

/// The body also goes a little way in, so that it cannot fall back onto the same corner.
fn shift(body: &mut Body, ahead: DVec3, aside: DVec3) {
    body.position += aside + ahead * body.shape().bite();
    body.nudged_at = Some(body.time);
    body.walls.retain(|wall| wall.normal.dot(ahead) >= 0.0);
}

/// The shift, square to `ahead`, after which the body can go on by its radius.
fn way_round(body: &Body, probe: &Probe, ahead: DVec3) -> Option<DVec3> {
    let (shape, mut aside) = (body.shape(), DVec3::ZERO);
    for _ in 0..MAX_SWEEPS {
        let Some(corner) = obstacle(probe, body.position + aside, ahead) else {
            let is_open = probe.cast(body.position, aside).is_none();
            return Some(aside).filter(|aside| is_open && aside.length() > shape.near());
        };
        // The point that is met is the solid's nearest to the body's centre, and so is its corner.
        let half_height = DVec3::Y * (shape.height / 2.0);
        let away = body.position + aside + half_height - corner;
        let away = body.build.mode.confine(away).reject_from_normalized(ahead);
        let ways = [away * DVec3::Y, away.with_y(0.0), away * DVec3::X, away * DVec3::Z];
        let ways = ways.into_iter().filter_map(|way| way.reject_from(ahead).try_normalize());
        let shifts = ways.map(|way| way * (shape.extent(way) + way.dot(half_height - away)));
        aside += shifts.min_by(|a, b| a.length().total_cmp(&b.length()))?;
        (aside.length() <= body.build.corner_nudge + shape.near()).then_some(())?;
    }
    None
}

/// Whether the way is shut again beyond `aside`.
fn is_slot(body: &Body, probe: &Probe, ahead: DVec3, aside: DVec3) -> bool {
    let beyond = aside + aside.normalize() * body.build.corner_nudge;
    obstacle(probe, body.position + beyond, ahead).is_some()
}

fn obstacle(probe: &Probe, from: DVec3, ahead: DVec3) -> Option<DVec3> {
    Some(probe.cast(from, ahead * probe.shape.radius)?.surface.point)
}
