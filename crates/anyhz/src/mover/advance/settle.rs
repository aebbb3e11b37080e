//! Settles the body against the world as it is now, and finds the next segment that it allows.

use glam::DVec3;

use super::jam::Jam;
use super::plan::Plan;
use super::state::State;
use super::{draw, stride};
use crate::limits::{BRIEF, CURVE_ATTEMPTS, MAX_ATTEMPTS, MAX_CONTACTS, PATIENT_ATTEMPTS};
use crate::mover::contact::gather::Contacts;
use crate::mover::contact::observe::Observer;
use crate::mover::contact::{
    Align, Body, Chord, Path, Probe, Stop, Surface, crush, nudge, place, solve, support,
};
use crate::mover::controls::laws;
use crate::mover::event::Outbox;
use crate::mover::tolerance::CREEP;
use crate::world::World;

/// What is tried for a body that has no room, in order. Each but the first holds for a brief time.
#[derive(Clone, Copy, PartialEq)]
enum Resort {
    None,
    /// The world is told so, and may give way.
    Cornered,
    /// It goes through one-way solids and other characters.
    Through,
    /// It parts with its ground, which may be sinking away.
    Ungrounded,
}

/// The way on, or a wait if there is none. `outbox` is empty.
pub fn plan(state: &mut State, world: &dyn World, outbox: &mut Outbox) -> Plan {
    state.crawlway = None;
    let (came, controls) = (state.body.stance(), state.controls);
    let was_crushed = state.jam.take() == Some(Jam::Crushed);
    let probe = Probe::new(&state.body, world);
    let mut try_with = |resort| {
        let (is_cornered, is_trapped) = (resort != Resort::None, resort == Resort::Through);
        let probe = &Probe { is_cornered, is_trapped, ..probe };
        if was_crushed && crush::is_passing(&state.body, probe) {
            return Err(Jam::Crushed);
        }
        let mut left = None;
        if resort == Resort::Ungrounded {
            left = Some(*state.body.ground().ok_or(Jam::Crushed)?);
            state.body.forget_all_but_ground();
            support::leave_ground(&mut state.body);
        }
        let plan = find_way(state, probe, outbox).and_then(|plan| {
            let is_fair = crush::is_fair_push(probe, &came, state.body.position, was_crushed);
            let parts = |it: Surface| it.normal.dot(state.body.velocity - it.velocity) > CREEP;
            (is_fair && left.is_none_or(parts)).then_some(plan).ok_or(Jam::Crushed)
        });
        // Pushes that led nowhere are undone, so that no solid can squeeze the body through another.
        plan.inspect_err(|_| {
            outbox.clear();
            state.body.go_back(&came);
            state.controls = controls;
        })
    };
    let mut found = try_with(Resort::None).or_else(|_| try_with(Resort::Cornered));
    for resort in [Resort::Through, Resort::Ungrounded] {
        if let Err(Jam::Crushed) = found {
            found = try_with(resort);
        }
    }
    let jam = match found {
        Ok(plan) => return plan,
        Err(_) if was_crushed => Jam::Crushed,
        Err(jam) => jam,
    };
    state.body.forget_all_but_ground();
    let rest = crush::rest(&state.body, &probe);
    let own = if was_crushed { (came.velocity - rest).with_y(0.0) } else { DVec3::ZERO };
    state.body.velocity = rest + own;
    (state.jam, state.controls.is_dropping) = (Some(jam), false);
    support::notice_wedge(&mut state.body);
    let path = match jam {
        Jam::Crushed => Path::Stride(stride::crushed(state, &probe, rest)),
        Jam::Stalled => Path::steady(crush::span(&state.body, rest), rest),
    };
    Plan::new(&state.body, path, Stop::after(path.span()))
}

/// Takes in the contacts that the body has now, and those that it has `met`. False if it is crushed.
pub fn observe(state: &mut State, probe: &Probe, met: &[Surface], outbox: &mut Outbox) -> bool {
    let push = laws::push(&state.controls, &state.body, &state.tuning);
    let (mut has_room, tether) = (true, state.tether);
    state.resolve(outbox, |body, outbox| {
        has_room = Observer { probe, met, push, tether }.observe(body, outbox);
        support::land_or_lift_off(body, outbox);
    });
    support::notice_wedge(&mut state.body);
    // Walls have no say in the rise of a body that skims, and may turn it so that it clears the ground.
    let slide = |state: &mut State| {
        let press = laws::press(&state.controls, &state.body, &state.tuning);
        solve::slide(&mut state.body, press)
    };
    if !state.body.walls.is_empty() {
        let was_level = state.body.is_level();
        has_room &= slide(state);
        state.resolve(outbox, support::land_or_lift_off);
        has_room &= was_level == state.body.is_level() || slide(state);
        support::notice_wedge(&mut state.body);
    }
    has_room
}

fn find_way(state: &mut State, probe: &Probe, outbox: &mut Outbox) -> Result<Plan, Jam> {
    state.stand_if_room(probe.world);
    let probe = &Probe { shape: state.body.shape(), ..*probe };
    state.resolve(outbox, support::land_or_lift_off);
    if core::mem::take(&mut state.controls.is_dropping) {
        place::drop_through(&mut state.body, probe, outbox);
    }
    let press = |body: &Body| laws::press(&state.controls, body, &state.tuning);
    nudge::into_slot(&mut state.body, probe, state.controls.walk, press);

    let (mut met, mut curves) = (Contacts::new(), CURVE_ATTEMPTS);
    let (mut is_stale, mut is_overlapping, mut met_again) = (true, false, None);
    for attempt in 0..MAX_ATTEMPTS {
        state.recent.spend_work(state.body.time)?;
        if is_stale {
            if !observe(state, probe, &met, outbox) {
                return Err(Jam::Crushed);
            }
            if state.body.build.is_lifted {
                state.resolve(outbox, |body, _| support::fly_off(body));
            }
            // Walls can press a body to ground that its velocity leaves.
            let is_held = |it: &Surface| state.body.held().any(|held| held.is_like(it));
            if let Some(again) = met_again.take().filter(|it| !is_held(it)) {
                state.body.hold_wall(again);
            }
            state.rein_in(attempt > PATIENT_ATTEMPTS, outbox);
        }
        let path = if let Some(rest) = stride::cornered(state) {
            Path::Stride(rest)
        } else if attempt < curves
            && let Some(curve) = draw::curve(state)
        {
            Path::Curve(curve)
        } else {
            Path::Stride(stride::solve(state).ok_or(Jam::Crushed)?)
        };
        let body = &state.body;
        let longest = if probe.is_cornered { path.span().min(BRIEF) } else { path.span() };
        let span = (longest >> attempt.saturating_sub(PATIENT_ATTEMPTS)).max(1);
        let align = if attempt == 0 { leading_tip(body) } else { Align::Middle };
        let stop = Chord::new(body, &path, probe).stop(span, align);
        match stop {
            Stop { span: 0, surface: None, .. } => (curves, is_stale) = (0, false),
            Stop { span: 0, surface: Some(surface), .. } => {
                (is_stale, is_overlapping) = (true, surface.gap(body.position) < -probe.shape.skin);
                if nudge::round_corner(&mut state.body, probe, &surface) {
                    met.clear();
                    continue;
                }
                met_again = met.iter().any(|earlier| earlier.is_like(&surface)).then_some(surface);
                met.retain(|earlier| !earlier.is_like(&surface));
                if met.len() == MAX_CONTACTS / 2 {
                    met.remove(0);
                }
                met.push(surface);
            }
            stop => return Ok(Plan::new(body, path, stop)),
        }
    }
    let closes_in = |wall: &Surface| wall.normal.dot(wall.velocity - state.body.carried) > CREEP;
    Err(if is_overlapping || state.body.walls.iter().any(closes_in) {
        Jam::Crushed
    } else {
        Jam::Stalled
    })
}

fn leading_tip(body: &Body) -> Align {
    let rise = body.velocity.y - body.carried.y;
    if body.is_level() || !body.walls.is_empty() {
        Align::Middle
    } else if rise > 0.0 {
        Align::Head
    } else if rise < 0.0 || body.build.gravity > 0.0 {
        Align::Foot
    } else {
        Align::Middle
    }
}
