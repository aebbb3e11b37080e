//! Settles the body against the world as it is now, and finds the next segment that it allows.

use glam::DVec3;

use super::draw;
use super::jam::Jam;
use super::plan::Plan;
use super::state::State;
use crate::clock::{self, Nanos};
use crate::limits::{BRIEF, HURRIED_SPAN, MAX_ATTEMPTS, PATIENT_ATTEMPTS};
use crate::mover::contact::{
    Align, Body, Probe, Stop, Support, Surface, Survey, follow, nudge, place, ramp, rope, slide,
    touch, walls,
};
use crate::mover::controls::laws;
use crate::mover::event::Outbox;
use crate::mover::law::Segment;
use crate::world::World;

/// The way on, or a wait if there is none. `outbox` is empty.
pub fn plan(state: &mut State, world: &dyn World, outbox: &mut Outbox) -> Plan {
    let body = state.body;
    let controls = state.controls;
    let was_crushed = state.jam.take() == Some(Jam::Crushed);
    let found = find_way(state, world, outbox);
    let is_fair =
        || place::is_fair_push(&body, &Probe::new(&body, world), state.body.position, was_crushed);
    let jam = match found {
        Ok(plan) if is_fair() => return plan,
        Err(jam) if !was_crushed => jam,
        _ => Jam::Crushed,
    };
    // Pushes that led nowhere are undone, so that no solid can squeeze the body through another.
    outbox.clear();
    let (walls, last_wall) = (Default::default(), state.body.last_wall);
    state.body = Body { velocity: DVec3::ZERO, walls, last_wall, ..body };
    (state.controls, state.jam) = (controls, Some(jam));
    state.controls.is_dropping = false;
    notice_wedge(&mut state.body);
    Plan::new(&state.body, draw::segment(state), Stop { span: BRIEF, surface: None })
}

fn find_way(state: &mut State, world: &dyn World, outbox: &mut Outbox) -> Result<Plan, Jam> {
    state.stand_if_room(world);
    let probe = &Probe::new(&state.body, world);
    state.resolve(outbox, touch::land_or_lift_off);
    if core::mem::take(&mut state.controls.is_dropping) {
        place::drop_through(&mut state.body, probe, outbox);
    }
    if laws::is_lifted(&state.tuning) || ramp::flies_off(&state.body, probe) {
        state.resolve(outbox, |body, _| touch::fly_off(body));
    }
    follow::walls(&mut state.body, probe);
    let walk = state.controls.walk;
    nudge::into_slot(&mut state.body, probe, walk);
    state.resolve(outbox, |body, _| follow::ground(body, probe, walk));
    if let Some(&ground) = state.body.ground()
        && follow::leads_off_onto_wall(&state.body, walk)
    {
        state.resolve(outbox, |body, _| touch::leave_ground(body));
        state.body.hold_wall(ground); // Or it would sink in, land and be lifted, over and over.
    }

    let mut stepped_off: Option<Surface> = None;
    let mut overlapping = false;
    for attempt in 0..MAX_ATTEMPTS {
        state.recent.spend_work(state.body.time)?;
        if !(walls::push_out(&mut state.body) && walls::slide(&mut state.body)) {
            return Err(Jam::Crushed);
        }
        if let Some(tether) = state.tether {
            state.resolve(outbox, |body, _| rope::rein_in(body, &tether));
        }
        let was_level = state.body.is_level();
        state.resolve(outbox, touch::land_or_lift_off);
        // Walls have no say in the rise of a body that skims, so they have yet to see it.
        if was_level && !state.body.is_level() && !walls::slide(&mut state.body) {
            return Err(Jam::Crushed);
        }
        notice_wedge(&mut state.body);

        let (body, segment) = (&state.body, draw::segment(state));
        let span = (segment.span >> attempt.saturating_sub(PATIENT_ATTEMPTS)).max(1);
        let align = if attempt == 0 { leading_tip(body) } else { Align::Middle };
        let stop = Survey::new(body, &segment, probe).stop(span, align);
        let Stop { span: 0, surface: Some(surface) } = stop else {
            let least = if state.recent.is_hurried() { least_span(body, &segment) } else { 0 };
            return Ok(Plan::new(body, segment, Stop { span: stop.span.max(least), ..stop }));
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

/// Surfaces that hand the body to each other every few microseconds would use up its work. So a body
/// that is running out goes on a little way into them, and is then set back.
fn least_span(body: &Body, segment: &Segment) -> Nanos {
    let by_depth = clock::rounded_down(body.shape().skin() / 4.0 / body.velocity.length());
    HURRIED_SPAN.min(by_depth).min(segment.span)
}

fn notice_wedge(body: &mut Body) {
    if !body.is_level() {
        body.support = if slide::is_propped_up(body) { Support::Wedged } else { Support::Airborne };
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
