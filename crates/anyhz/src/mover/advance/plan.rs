//! Turns a state into the next segment that the world allows.

use glam::DVec3;

use super::draw;
use super::state::{Jam, Recent, State};
use super::watch::Watches;
use crate::clock::Nanos;
use crate::limits::{BRIEF, MAX_ATTEMPTS, PATIENT_ATTEMPTS, WORK_PER_WINDOW};
use crate::mover::contact::{
    Align, Body, Probe, Stop, Support, Surface, Survey, follow, touch, walls,
};
use crate::mover::event::{EventKind, Outbox};
use crate::mover::law::Segment;
use crate::mover::tolerance::SAME_EPISODE;
use crate::world::World;

/// A segment, and where the world stops it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub segment: Segment,
    pub stop: Stop,
    pub watches: Watches,
}

impl Plan {
    pub fn new(body: &Body, segment: Segment, stop: Stop) -> Self {
        Self { watches: Watches::new(body, &segment, stop.span), segment, stop }
    }

    /// Settles the body against the world as it is now, and finds its way on. `outbox` is empty.
    pub fn make(state: &mut State, world: &dyn World, outbox: &mut Outbox) -> Self {
        let (body, controls) = (state.body, state.controls);
        state.jam = None;
        let plan = find_way(state, world, outbox).unwrap_or_else(|jam| {
            // Pushes that led nowhere are undone, so that no solid can squeeze the body through another.
            outbox.clear();
            let (walls, last_wall) = (Default::default(), state.body.last_wall);
            state.body = Body { velocity: DVec3::ZERO, walls, last_wall, ..body };
            (state.controls, state.jam) = (controls, Some(jam));
            notice_wedge(&mut state.body);
            Self::new(&state.body, Segment::WAITING, Stop { span: BRIEF, surface: None })
        });
        report_stuck(state, outbox);
        plan
    }
}

fn find_way(state: &mut State, world: &dyn World, outbox: &mut Outbox) -> Result<Plan, Jam> {
    state.stand_if_room(world);
    let probe = &Probe::new(&state.body, world);
    state.resolve(outbox, touch::land_or_lift_off);
    follow::walls(&mut state.body, probe);
    state.resolve(outbox, |body, outbox| follow::ground(body, probe, outbox));
    if follow::leads_off_onto_wall(&state.body, state.controls.walk) {
        state.resolve(outbox, touch::leave_ground);
    }

    let mut stepped_off: Option<Surface> = None;
    let mut overlapping = false;
    for attempt in 0..MAX_ATTEMPTS {
        spend_work(&mut state.recent, state.body.time)?;
        if !(walls::push_out(&mut state.body) && walls::slide(&mut state.body)) {
            return Err(Jam::Crushed);
        }
        state.resolve(outbox, touch::land_or_lift_off);
        notice_wedge(&mut state.body);

        let (body, segment) = (&state.body, draw::segment(state));
        let span = (segment.span >> attempt.saturating_sub(PATIENT_ATTEMPTS)).max(1);
        let align = if attempt == 0 { leading_tip(body) } else { Align::Middle };
        let stop = Survey { body, segment: &segment, probe }.stop(span, align);
        let Stop { span: 0, surface: Some(surface) } = stop else {
            return Ok(Plan::new(body, segment, stop));
        };

        overlapping = surface.gap(body.position) < -body.shape().skin();
        let ground = body.ground().copied();
        if ground.is_some() && stepped_off.is_some_and(|old| old.is_like(&surface)) {
            // Each of two grounds leads into the other, so the way on is along their crease.
            state.body.hold_wall(surface);
        } else {
            state.resolve(outbox, |body, outbox| touch::meet(body, probe, surface, outbox));
            if state.body.ground() != ground.as_ref() {
                stepped_off = ground;
            }
        }
    }
    Err(if overlapping { Jam::Crushed } else { Jam::Stalled })
}

fn notice_wedge(body: &mut Body) {
    if !body.is_level() {
        body.support = if walls::prop_up(body) { Support::Wedged } else { Support::Airborne };
    }
}

fn leading_tip(body: &Body) -> Align {
    if body.is_level() || !body.walls.is_empty() {
        Align::Middle
    } else if body.velocity.y > 0.0 {
        Align::Head
    } else if body.velocity.y < 0.0 || body.build.gravity > 0.0 {
        Align::Foot
    } else {
        Align::Middle
    }
}

fn spend_work(recent: &mut Recent, now: Nanos) -> Result<(), Jam> {
    let (opened, spent) = &mut recent.work;
    if now.saturating_sub(*opened) >= BRIEF {
        (*opened, *spent) = (now, 0);
    }
    *spent = spent.saturating_add(1);
    if *spent > WORK_PER_WINDOW { Err(Jam::Stalled) } else { Ok(()) }
}

/// Reports a wedge or a jam once, unless it turns into a crush.
fn report_stuck(State { body, jam, recent, .. }: &mut State, outbox: &mut Outbox) {
    if jam.is_none() && !body.is_wedged() {
        return;
    }
    let crushed = *jam == Some(Jam::Crushed);
    let episode = recent.stuck.filter(|&(then, _)| body.is_within(then, SAME_EPISODE));
    let was_crushed = episode.is_some_and(|(_, was_crushed)| was_crushed);
    if episode.is_none() || (crushed && !was_crushed) {
        outbox.push(body.event(if crushed { EventKind::Crushed } else { EventKind::Wedged }));
    }
    recent.stuck = Some((body.time, crushed || was_crushed));
}
