//! Reports what a player would say has happened, which can take a look ahead to know.

use super::plan::Plan;
use super::settle;
use super::state::State;
use crate::clock;
use crate::math::horizontal;
use crate::mover::contact::{Body, Surface};
use crate::mover::event::{EventKind, Outbox};
use crate::mover::tolerance::{LONGEST_SLIP, SAME_EPISODE, SHORTEST_FLIGHT};
use crate::world::World;

/// Plans the next segment, and reports a flight or a jam that begins with it. `outbox` is empty.
pub fn plan(state: &mut State, world: &dyn World, outbox: &mut Outbox) -> Plan {
    let mut plan = settle::plan(state, world, outbox);
    let now = state.body.time;
    // An input may have changed a flight since it began, so one that lasts is looked at again.
    if let Some((since, ground)) = state.body.lost_ground
        && (since == now || now.saturating_sub(since) >= SHORTEST_FLIGHT)
    {
        state.body.lost_ground = Some((now, ground));
        if !is_unnoticed(plan, *state, &ground, world) {
            state.body.lost_ground = None;
            outbox.push(state.body.event(EventKind::LeftGround));
            // It is a flight now, which may have an apex.
            plan = Plan::new(&state.body, plan.path, plan.stop);
        }
    }
    let is_lasting =
        || state.recent.episode(&state.body).is_some() || stays_wedged(plan, *state, world);
    if state.jam.is_some() || (state.body.is_wedged() && is_lasting()) {
        state.recent.report(&state.body, state.jam, outbox);
    }
    plan
}

/// Whether the body is back on the ground without a player noticing that it left `ground`: at
/// once, or by a slip of no more than a step.
fn is_unnoticed(mut plan: Plan, mut state: State, ground: &Surface, world: &dyn World) -> bool {
    let Body { time: start, build, .. } = state.body;
    let is_aloft =
        |body: &Body| !body.is_level() && body.lost_ground.is_some_and(|(since, _)| since == start);
    loop {
        plan.complete(&mut state, world, &mut Outbox::default());
        if is_aloft(&state.body) {
            plan = settle::plan(&mut state, world, &mut Outbox::default());
        }
        let (body, elapsed) = (&state.body, state.body.time - start);
        let ground = ground.later(clock::seconds(elapsed));
        let drop = body.underfoot().map_or(0.0, |next| ground.point.y - next.point.y);
        let is_slip = elapsed < LONGEST_SLIP
            && drop <= build.snap_distance
            && horizontal(body.position - ground.point).length() <= build.shape.slip();
        let is_brief = elapsed < SHORTEST_FLIGHT || is_slip;
        if !is_aloft(body) || !is_brief {
            return is_brief;
        }
    }
}

/// Whether walls hold the body up for long enough to notice. Otherwise they only turn it aside.
fn stays_wedged(mut plan: Plan, mut state: State, world: &dyn World) -> bool {
    let start = state.body.time;
    while state.body.is_wedged() && state.body.is_within(start, SAME_EPISODE) {
        plan.complete(&mut state, world, &mut Outbox::default());
        plan = settle::plan(&mut state, world, &mut Outbox::default());
    }
    state.body.is_wedged()
}
