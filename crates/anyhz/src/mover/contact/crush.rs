//! A body that solids leave no room: when they may push it, and where it can still walk.

use glam::DVec3;

use super::body::Body;
use super::bounds::{self, Bound, Bounds};
use super::probe::Probe;
use crate::limits::MAX_SWEEPS;
use crate::mover::tolerance::PARALLEL;

/// Whether a crushed body is in a solid that moves, which it lets pass.
pub fn is_passing(probe: &Probe, position: DVec3) -> bool {
    probe.overlap(position).is_some_and(|solid| solid.velocity != DVec3::ZERO)
}

/// Whether settling may take the body `from` one place `to` another, if that is out of a solid.
///
/// A push is safe within half of the body's size, as passing through anything takes the whole. Only
/// a still solid that appears over the body pushes it further. A crushed body is not lifted onto
/// one that has stopped.
pub fn is_fair_push(probe: &Probe, from: DVec3, to: DVec3, was_crushed: bool) -> bool {
    let (shape, push) = (probe.shape, to - from);
    let is_short = push.with_y(0.0).length() <= shape.radius && push.y.abs() <= shape.height / 2.0;
    if is_short && (!was_crushed || push.y <= shape.reach()) {
        return true;
    }
    probe.overlap(from).is_none_or(|solid| {
        !was_crushed && solid.velocity == DVec3::ZERO && solid.gap(from) < -shape.max_push()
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
