//! A clock that runs along a plan.

use glam::DVec3;
use tinyvec::ArrayVec;

use super::plan::Plan;
use super::state::State;
use crate::clock::{self, Clock, Nanos};
use crate::limits::MAX_ACTIONS;
use crate::mover::contact::{Probe, Stop, touch};
use crate::mover::event::{Action, Event, Outbox};
use crate::mover::input::Input;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    pub clock: Clock,
    pub state: State,
    /// `None` from a change of state until time next passes. Planning any sooner would let a frame
    /// of no length come between two inputs of one instant.
    pub plan: Option<Plan>,
    pub actions: ArrayVec<[Action; MAX_ACTIONS]>,
}

impl Timeline {
    pub fn new(state: State) -> Self {
        Self { clock: Clock::default(), state, plan: None, actions: ArrayVec::new() }
    }

    /// How far the clock is into the segment.
    pub fn elapsed(&self) -> Nanos {
        self.clock.now - self.state.body.time
    }

    /// The position and velocity at the clock's time.
    pub fn motion(&self) -> (DVec3, DVec3) {
        let body = &self.state.body;
        match &self.plan {
            Some(plan) => {
                let (moved, velocity) = plan.segment.at(self.elapsed());
                (body.position + moved, velocity)
            }
            None => (body.position, body.velocity),
        }
    }

    /// Brings the state up to the clock, so that it can be changed.
    pub fn end_segment(&mut self) -> &mut State {
        let (position, velocity) = self.motion();
        self.state.move_to(self.clock.now, position, velocity);
        self.plan = None;
        &mut self.state
    }

    pub fn apply(&mut self, input: &Input) {
        if self.state.controls.are_changed_by(input, self.state.tuning.mode, self.elapsed()) {
            let State { controls, body, tuning, .. } = self.end_segment();
            if let Some(action) = controls.apply(input, body, tuning) {
                self.actions.try_push(action);
            }
        }
    }

    pub fn pop_action(&mut self) -> Option<Event> {
        (!self.actions.is_empty()).then(|| self.state.body.event(self.actions.remove(0).into()))
    }

    /// Does one piece of work toward a later time: makes a plan, or follows it.
    pub fn step_toward(&mut self, goal: Nanos, world: &dyn World, outbox: &mut Outbox) {
        let Some(plan) = &self.plan else {
            self.plan = Some(Plan::make(&mut self.state, world, outbox));
            return;
        };
        let end = self.state.body.time + plan.stop.span;
        self.clock.now = goal.min(end);
        if self.clock.now == end {
            let Stop { span, surface } = plan.stop;
            let state = self.end_segment();
            if let Some(surface) = surface {
                let (probe, surface) =
                    (Probe::new(&state.body, world), surface.later(clock::seconds(span)));
                state.resolve(outbox, |body, outbox| touch::meet(body, &probe, surface, outbox));
            }
        }
    }
}
