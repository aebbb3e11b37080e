//! The start of a segment: gathers the contacts afresh, derives the support from them, and pushes
//! the body out.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::body::Body;
use super::classify::{Kind, classify, dead_end};
use super::footing::{self, Footing, Footings};
use super::gather::{Contacts, gather};
use super::probe::Probe;
use super::surface::Surface;
use super::{ramp, solve, support};
use crate::clock::Nanos;
use crate::limits::{MAX_ATTEMPTS, MAX_CONTACTS};
use crate::math;
use crate::mover::event::{EventKind, Outbox};
use crate::mover::law::Tether;
use crate::mover::tolerance::{CREEP, SAME_CURVE, SAME_EPISODE};

/// One look at the contacts of a body.
pub struct Observer<'a> {
    pub probe: &'a Probe<'a>,
    /// What sweeps have met at this instant, which counts whether or not it is gathered.
    pub met: &'a [Surface],
    /// The way that the body is driven, on the level.
    pub push: DVec3,
    pub tether: Option<Tether>,
}

impl Observer<'_> {
    /// Brings the body's ground and walls up to date. False if they leave it no room.
    pub fn observe(&self, body: &mut Body, outbox: &mut Outbox) -> bool {
        let mut contacts = Contacts::new();
        for _ in 0..MAX_ATTEMPTS {
            gather(body, self.probe, &mut contacts);
            for met in self.met {
                if !contacts.iter().any(|it| it.is_like(met) && it.moves_with(met)) {
                    contacts.truncate(MAX_CONTACTS - 1);
                    contacts.insert(0, *met);
                }
            }
            self.take_in(body, &contacts, outbox);
            let rested = body.position;
            if !solve::push_out(body) {
                return false;
            }
            // A long push may have brought other solids within reach.
            if body.position.distance(rested) <= body.shape().reach() {
                return true;
            }
        }
        false
    }

    /// Takes each contact as ground or as a wall, or leaves it to the sweep.
    fn take_in(&self, body: &mut Body, contacts: &[Surface], outbox: &mut Outbox) {
        // An updraught lets a body land and lifts it off again, so ground that walls press it to is
        // one more wall.
        let is_aloft = body.build.is_flying || (body.build.is_lifted && !body.walls.is_empty());
        let (mut footings, mut walls) = (Footings::new(), Contacts::new());
        for contact in contacts.iter().filter(|contact| self.concerns(body, contact)) {
            let on = |base| Footing::new(body, *contact, base, self.has_met(contact));
            let kind = || classify(body, self.probe, contact, body.position, self.push);
            match if is_aloft { Kind::Wall } else { kind() } {
                Kind::Wall => walls.push(*contact),
                Kind::Riser { base, tread: ground, top: position } => {
                    footings.push(Footing { ground, base: Some(base), position, is_met: true });
                }
                Kind::DeadEnd(base) => {
                    walls.push(contact.upright_at(body.position));
                    footings.push(on(Some(base)));
                }
                _ if !(body.is_level() || self.lands_on(body, contact)) => {}
                Kind::Ground => footings.push(on(None)),
                Kind::Step(base) => footings.push(on(Some(base))),
            }
        }
        if footings.is_empty()
            && let Some((base, face)) = walls
                .iter_mut()
                .find_map(|face| Some((dead_end(body, self.probe, face, self.push)?, face)))
        {
            footings.push(Footing::new(body, *face, Some(base), false));
            *face = face.upright_at(body.position);
        }
        let old_ground = body.ground().map(|ground| ground.normal);
        let (came, reach) = (body.position, body.shape().reach());
        footing::take_best(body, self.probe, &footings, &walls, self.push, self.tether.as_ref());
        // A step up or down is swept, so a plane that it has put the body behind had ended.
        walls.retain(|wall| {
            (wall.gap(came).min(0.0) - reach..=reach).contains(&wall.gap(body.position))
        });
        if !(walls.is_empty() && body.walls.is_empty()) {
            self.hold_walls(body, &walls, old_ground, outbox);
        }
    }

    /// Whether the body holds a contact, or is close enough for it to be a step.
    fn concerns(&self, body: &Body, contact: &Surface) -> bool {
        contact.gap(body.position) <= body.shape().near()
            || (body.is_level() && body.build.is_walkable(contact.normal))
            || body.held().chain(self.met).any(|held| held.continues(contact))
            || is_at_held_corner(body, contact)
    }

    /// Whether this is the instant of landing. A free fall is timed by its sweep, but walls may have
    /// left the body too slow for one to reach what it touches.
    fn lands_on(&self, body: &Body, ground: &Surface) -> bool {
        let is_let_down = !body.walls.is_empty()
            && body.clearance(ground) == 0.0
            && ground.normal.dot(body.velocity - ground.velocity) <= 0.0;
        self.has_met(ground) || body.is_in(ground) || is_let_down
    }

    fn has_met(&self, surface: &Surface) -> bool {
        self.met.iter().any(|met| met.is_like(surface))
    }

    /// Holds the walls that carry on from what the body held before, and those that it runs into.
    fn hold_walls(
        &self,
        body: &mut Body,
        walls: &[Surface],
        old_ground: Option<DVec3>,
        outbox: &mut Outbox,
    ) {
        let last_wall = body.last_wall;
        body.last_wall = body.walls.last().map(|wall| (body.time, wall.normal)).or(last_wall);
        let is_old = |wall: &Surface| {
            let held = body.walls.iter().map(|held| held.normal).chain(old_ground);
            held.into_iter().any(|normal| normal.dot(wall.normal) > SAME_CURVE)
                || body.ground().is_some_and(|dead_end| dead_end.point == wall.point)
                || is_at_held_corner(body, wall)
        };
        let are_old: ArrayVec<bool, MAX_CONTACTS> = walls.iter().map(is_old).collect();
        let those =
            |old| walls.iter().zip(&are_old).filter(move |(_, it)| **it == old).map(|(it, _)| it);
        // They keep the order in which they were met, which `Mover::walls` promises.
        let met_at = |wall: &Surface| {
            let likeness = |&place: &usize| body.walls[place].normal.dot(wall.normal);
            (0..body.walls.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        };
        let mut kept = ArrayVec::<_, MAX_CONTACTS>::new();
        for (order, wall) in those(true).rev().map(|wall| (met_at(wall), wall)) {
            kept.insert(kept.partition_point(|&(earlier, _)| earlier <= order), (order, wall));
        }

        body.walls.clear();
        kept.iter().for_each(|&(_, &wall)| body.hold_wall(wall));

        for &wall in those(false) {
            let climb = body.ground().map_or(0.0, |ground| ground.climb(body.velocity));
            let closing = wall.normal.dot(wall.velocity - body.velocity - DVec3::Y * climb);
            let runs_into = body.clearance(&wall) == 0.0 && closing > CREEP;
            if !(runs_into || self.has_met(&wall) || body.is_in(&wall)) {
                continue;
            }
            if [last_wall, body.last_wall].into_iter().all(|last| is_news(body, last, &wall)) {
                let (impact_speed, contact) =
                    (closing.max(0.0), body.contact(&wall, body.position));
                outbox.push(body.event(EventKind::Contact { impact_speed, contact }));
            }
            if !body.build.slides_on_ceiling
                && !body.is_grounded()
                && body.build.is_ceiling(wall.normal)
            {
                body.velocity.y = body.velocity.y.min(wall.velocity.y);
            }
            body.last_wall = Some((body.time, wall.normal));
            body.hold_wall(wall);
        }
        if body.walls.iter().any(|wall| ramp::runs_up(body, wall, self.push)) {
            support::fly_off(body);
        }
    }
}

/// A flat body's rim meets one corner by several planes, and which is nearest changes at a jump.
fn is_at_held_corner(body: &Body, contact: &Surface) -> bool {
    let shape = body.shape();
    let is_there = |held: &Surface| held.point.distance(contact.point) <= 2.0 * shape.reach();
    shape.is_flat() && body.walls.iter().any(is_there)
}

/// Whether `wall` is other than the `last` one, which the body has only just left or is sliding off.
fn is_news(body: &Body, last: Option<(Nanos, DVec3)>, wall: &Surface) -> bool {
    let Some((then, normal)) = last else { return true };
    // It is clear of an edge once it has had time to fall by a radius.
    let is_sliding_off = !body.is_level()
        && normal.y > 0.0
        && normal.dot(wall.outward()) >= 0.0
        && wall.outward().dot(body.velocity - wall.velocity) > CREEP
        && body.is_within(then, math::sqrt(2.0 * body.shape().radius / body.build.gravity));
    let is_same = normal.dot(wall.normal) > SAME_CURVE && body.is_within(then, SAME_EPISODE);
    !is_same && !is_sliding_off
}
