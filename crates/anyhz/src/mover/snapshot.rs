//! The stored form of a mover.
//!
//! A segment follows from its state, so only where it stops is stored. A change to the fields of
//! [`State`] is a new version: keep the old shape here, and convert from it.

use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tinyvec::ArrayVec;

use super::input::Action;
use super::plan::Plan;
use super::segment::Segment;
use super::state::State;
use super::surface::Surface;
use super::survey::Stop;
use super::{MAX_ACTIONS, MAX_SPEED, Mover};
use crate::clock::{Clock, Nanos};
use crate::error::{Error, no_longer_than, non_negative, within};

/// Further than a body can get at its top speed before the clock stops, in metres.
const FURTHEST: f64 = 1e17;

/// Above any speed that walls and platforms can add up to, in m/s.
const FASTEST: f64 = 100.0 * MAX_SPEED;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Snapshot {
    V1(V1),
}

#[derive(Serialize, Deserialize)]
struct V1 {
    time: Nanos,
    carry: f64,
    position: DVec3,
    velocity: DVec3,
    start: State,
    stop: Option<Stop>,
    actions: ArrayVec<[Action; MAX_ACTIONS]>,
}

impl Serialize for Mover {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (position, velocity) = self.motion();
        let Self { clock: Clock { now: time, carry }, state: start, plan, actions } = *self;
        let stop = plan.map(|plan| plan.stop);
        Snapshot::V1(V1 { time, carry, position, velocity, start, stop, actions })
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mover {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Snapshot::V1(stored) = Snapshot::deserialize(deserializer)?;
        stored.restore().map_err(|error| de::Error::custom(format_args!("bad snapshot: {error}")))
    }
}

impl V1 {
    fn restore(self) -> Result<Mover, Error> {
        let Self { time, carry, position, velocity, start: mut state, stop, actions } = self;
        let clock = Clock { now: time, carry }.checked()?;
        let elapsed = time.checked_sub(state.time).ok_or(Error::TimeReversed {
            time: core::time::Duration::from_nanos(time),
            earliest: core::time::Duration::from_nanos(state.time),
        })?;
        check_motion(position, velocity)?;
        check_state(&state)?;
        stop.and_then(|stop| stop.surface).iter().try_for_each(check_surface)?;

        let plan = stop.map(|stop| Plan { segment: Segment::new(&state), stop });
        if plan.is_some_and(|plan| elapsed < plan.stop.span && plan.stop.span <= plan.segment.span)
        {
            let mover = Mover { clock, state, plan, actions };
            if mover.motion() == (position, velocity) {
                return Ok(mover);
            }
        }
        // Either no segment was under way, or this release draws it otherwise, or the format lost
        // some last bits. The body carries on from where it was.
        state.move_to(time, position, velocity);
        Ok(Mover { clock, state, plan: None, actions })
    }
}

fn check_motion(position: DVec3, velocity: DVec3) -> Result<(), Error> {
    no_longer_than("position", position, FURTHEST)?;
    no_longer_than("velocity", velocity, FASTEST).map(drop)
}

fn check_state(state: &State) -> Result<(), Error> {
    state.tuning.validate()?;
    check_motion(state.position, state.velocity)?;
    within("walk", state.controls.walk.length(), 0.0, 1.001)?;
    within("ground_rise", state.controls.ground_rise, -MAX_SPEED, MAX_SPEED)?;
    no_longer_than("normal", state.recent.wall.unwrap_or_default().1, 1.001)?;
    if let Some(ground) = state.ground {
        within("the ground's normal.y", ground.normal.y, 1e-6, 1.001)?;
    }
    state.ground.iter().chain(&state.last_ground).chain(&state.walls).try_for_each(check_surface)
}

fn check_surface(surface: &Surface) -> Result<(), Error> {
    within("the length of a normal", surface.normal.length(), 0.999, 1.001)?;
    within("offset", surface.offset, -FURTHEST, FURTHEST)?;
    no_longer_than("point", surface.point, FURTHEST)?;
    no_longer_than("a surface's velocity", surface.velocity, MAX_SPEED)?;
    non_negative("friction_scale", surface.friction_scale).map(drop)
}
