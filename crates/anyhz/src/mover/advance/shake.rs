//! Stills a body that would only go to and fro.
//!
//! Where two surfaces each send the body to the other, its true path ends on the line between them.
//! Segments overshoot that line for ever. There are many such nooks, so this does not look at the
//! surfaces, but at the path ahead.

use glam::DVec3;

use super::draw;
use super::jam::Jam;
use super::plan::Plan;
use super::settle;
use super::state::State;
use crate::limits::{LONGEST, SHAKE_SEGMENTS};
use crate::math::horizontal;
use crate::mover::contact::{Align, Body, Probe, Support, Survey};
use crate::mover::event::Outbox;
use crate::mover::tolerance::{SHAKES, SWAY, WIDEST_SHAKE};
use crate::world::World;

/// Whether anything could send the body back: a wall, or a step's face that it may slip off.
pub fn is_possible(body: &Body) -> bool {
    !body.walls.is_empty() || body.ground().is_some_and(|face| !body.build.is_walkable(face.normal))
}

/// A wait to take the place of `plan`, if that only starts to shake the body. It waits as it `came`
/// to be planned for, or each settling would move it.
pub fn stilled(state: &mut State, came: &Body, plan: &Plan, world: &dyn World) -> Option<Plan> {
    let Body { position, velocity, ref walls, .. } = *came;
    let has_let_go = came.is_grounded() && state.body.hop.is_some();
    let can_wait = state.jam.is_none()
        && (came.is_grounded() == state.body.is_grounded() || has_let_go)
        && came.ground().into_iter().chain(walls).all(|held| held.velocity == DVec3::ZERO);
    // Looking ahead is dear, so it is done only where a swing begins: at a turn, or on reaching a corner.
    let may_begin = || {
        let (moved, leaving) = plan.segment.at(plan.stop.span);
        let turns_back = velocity.dot(moved).min(velocity.dot(leaving)) <= 0.0;
        let has_met_wall = came.last_wall.is_some_and(|(then, _)| then == came.time);
        moved != DVec3::ZERO && (turns_back || (has_met_wall && walls.len() > 1))
    };
    (can_wait && may_begin() && only_shakes(*plan, *state, world)).then_some(())?;

    let support = if came.is_grounded() { came.support } else { Support::Wedged };
    let hop = state.body.hop.filter(|_| !has_let_go);
    let body = Body { position, velocity: DVec3::ZERO, support, walls: *walls, hop, ..state.body };
    let waiting = State { body, jam: Some(Jam::Stalled), ..*state };
    let (segment, probe) = (draw::segment(&waiting), Probe::new(&body, world));
    let stop = Survey::new(&body, &segment, &probe).stop(LONGEST, Align::Middle);
    (stop.span > 0).then(|| {
        *state = waiting;
        Plan::new(&body, segment, stop)
    })
}

/// Whether the body turns back again and again nearby, and still passes through where it is now.
fn only_shakes(mut plan: Plan, mut state: State, world: &dyn World) -> bool {
    let (start, shape) = (state.body.position, state.body.shape());
    let (mut from, mut way, mut turns, mut rests) = (start, DVec3::ZERO, 0, 0);
    let swing = WIDEST_SHAKE * shape.short_stride();
    for _ in 0..SHAKE_SEGMENTS {
        // One rest may be part of a swing, as the walls are felt for again at its end.
        let is_rest = plan.stop.span == LONGEST && plan.segment.at(LONGEST).0 == DVec3::ZERO;
        rests = if is_rest { rests + 1 } else { 0 };
        plan.complete(&mut state, world, &mut Outbox::default());
        // It may slip off a step and be lifted back.
        let away = state.body.position - start;
        if rests > 1
            || horizontal(away).length() > swing
            || away.y.abs() > swing.max(state.body.build.step_height)
        {
            return false;
        }
        plan = settle::plan(&mut state, world, &mut Outbox::default());
        let moved = state.body.position - from;
        if moved.length() < SWAY * shape.skin() {
            continue;
        }
        turns += u32::from(moved.dot(way) < 0.0);
        let share = ((start - from).dot(moved) / moved.length_squared()).clamp(0.0, 1.0);
        if turns >= SHAKES && start.distance(from + moved * share) <= shape.skin() {
            return true;
        }
        (from, way) = (state.body.position, moved);
    }
    false
}
