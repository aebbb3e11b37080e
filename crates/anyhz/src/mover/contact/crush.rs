//! A body that solids leave no room: when they may push it, and where it can still walk.

use glam::DVec3;

use super::body::{Body, Stance};
use super::bounds::{self, Bound, Bounds};
use super::probe::Probe;
use super::surface::Surface;
use crate::clock::{self, Nanos};
use crate::limits::{BRIEF, MAX_SWEEPS, SHORTEST_CHORD};
use crate::mover::tolerance::{CREEP, NEGLIGIBLE, PARALLEL};

/// The velocity at which a crushed body holds still: that of its ground, unless that would take it
/// into a plane that stands still. So a lift does not carry it through a ceiling.
pub fn rest(body: &Body, probe: &Probe) -> DVec3 {
    let mut rest = body.ground_velocity();
    for _ in 0..MAX_SWEEPS {
        match (rest != DVec3::ZERO).then(|| in_the_way(body, probe, rest)).flatten() {
            Some(other) => rest = other,
            None => return rest,
        }
    }
    DVec3::ZERO
}

/// The velocity of the slowest solid whose plane stands still in the way of `velocity`. A world that
/// cannot list them may have one anywhere.
fn in_the_way(body: &Body, probe: &Probe, velocity: DVec3) -> Option<DVec3> {
    let mut slowest = None::<DVec3>;
    let is_listed = [0, span(body, velocity)].into_iter().all(|elapsed| {
        let then = Probe { time: probe.time + elapsed, ..*probe };
        let position = body.position + velocity * clock::seconds(elapsed);
        then.contacts(position, |contact| {
            let is_still = contact.normal.dot(contact.velocity).abs() < NEGLIGIBLE;
            let is_slowest = slowest.is_none_or(|it| contact.velocity.length() < it.length());
            // Once the body is over a low edge, the nearest plane is the top.
            let is_entered =
                contact.velocity == DVec3::ZERO && contact.gap(position) < -probe.shape.skin;
            let is_ahead = is_entered || contact.normal.dot(velocity) < -NEGLIGIBLE;
            if is_still && is_slowest && is_ahead {
                slowest = Some(contact.velocity);
            }
        })
    });
    if is_listed { slowest } else { Some(DVec3::ZERO) }
}

/// How long it can go at this `velocity` with no sweep.
pub fn span(body: &Body, velocity: DVec3) -> Nanos {
    clock::rounded_down(body.shape().max_push() / velocity.length()).clamp(SHORTEST_CHORD, BRIEF)
}

/// Whether a crushed body and a solid that it is in are moving past each other, and need no push.
pub fn is_passing(body: &Body, probe: &Probe) -> bool {
    let Some(first) = probe.overlap(body.position) else { return false };
    let rest = rest(body, probe);
    let mut is_passing = !is_still(&first, rest) || !body.velocity.abs_diff_eq(rest, CREEP);
    probe.contacts(body.position, |solid| {
        is_passing |= solid.gap(body.position) < -probe.shape.skin && !is_still(solid, rest);
    });
    is_passing
}

fn is_still(solid: &Surface, rest: DVec3) -> bool {
    solid.velocity == DVec3::ZERO || solid.velocity.abs_diff_eq(rest, NEGLIGIBLE)
}

/// Whether settling may take the body from where it `came` `to` another place, if that is out of a solid.
///
/// A push is safe within half of the body's size, as passing through anything takes the whole. Only
/// a still solid that appears over the body pushes it further. A crushed body is not lifted onto
/// one that has stopped.
pub fn is_fair_push(probe: &Probe, came: &Stance, to: DVec3, was_crushed: bool) -> bool {
    let (shape, from) = (probe.shape, came.position);
    let push = to - from;
    let is_short = push.with_y(0.0).length() <= shape.radius && push.y.abs() <= shape.height / 2.0;
    if is_short && (!was_crushed || push.y <= shape.reach()) {
        return true;
    }
    probe.overlap(from).is_none_or(|solid| {
        !was_crushed && is_still(&solid, came.carried) && solid.gap(from) < -shape.max_push()
    })
}

/// What is left of a short `way`, and of a velocity, on the level and going no deeper into any solid
/// that the body is in. Sweeps are blind there, so it is `None` if the world cannot list contacts.
pub fn no_deeper(body: &Body, probe: &Probe, [way, velocity]: [DVec3; 2]) -> Option<[DVec3; 2]> {
    let mut sides = Bounds::new();
    for _ in 0..MAX_SWEEPS {
        let allowed = bounds::nearest(way.with_y(0.0), &sides)?;
        let mut worst = (-PARALLEL * allowed.length(), None);
        let is_listed = probe.contacts(body.position, |contact| {
            let parting = contact.normal.dot(allowed);
            if contact.gap(body.position) < -probe.shape.skin / 10.0 && parting < worst.0 {
                worst = (parting, Some(contact.outward()));
            }
        });
        match is_listed.then_some(worst.1)? {
            Some(normal) => sides.push(Bound { normal, least: 0.0 }),
            None => return Some([allowed, bounds::nearest(velocity.with_y(0.0), &sides)?]),
        }
    }
    None
}
