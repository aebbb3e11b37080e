//! A clock that runs along a plan.

use core::time::Duration;

use glam::DVec3;
use tinyvec::ArrayVec;

use super::plan::Plan;
use super::report;
use super::state::State;
use crate::clock::{self, Clock, Nanos};
use crate::error::Error;
use crate::limits::MAX_ACTIONS;
use crate::mover::controls::{Command, Cues, Look};
use crate::mover::event::{Action, Event, EventKind, Outbox};
use crate::mover::input::Input;
use crate::world::{self, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    pub clock: Clock,
    pub state: State,
    /// `None` from a change of state until time next passes. Planning any sooner would let a frame
    /// of no length come between two inputs of one instant.
    pub plan: Option<Plan>,
    /// `None` unless the walk follows a view.
    pub look: Option<Look>,
    /// Whether the body touched a wall when that was last looked at.
    pub was_on_wall: bool,
    pub cues: Cues,
    pub actions: ArrayVec<[Action; MAX_ACTIONS]>,
}

impl Timeline {
    pub fn new(state: State) -> Self {
        let (clock, cues, actions) = Default::default();
        Self { clock, state, plan: None, look: None, was_on_wall: false, cues, actions }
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

    pub fn is_on_wall(&self) -> bool {
        let body = &self.state.body;
        !body.walls.is_empty() && body.is_on_wall(self.elapsed(), self.motion().0)
    }

    /// Brings the state up to the clock, so that it can be changed.
    pub fn end_segment(&mut self) -> &mut State {
        let (position, velocity) = self.motion();
        self.state.move_to(self.clock.now, position, velocity);
        self.plan = None;
        &mut self.state
    }

    /// Applies a valid input. Only a teleport needs the world.
    pub fn apply(&mut self, input: &Input, world: Option<&dyn World>) -> Result<(), Error> {
        match *input {
            Input::Walk(walk) => {
                self.look = None;
                self.command(Command::Walk(walk));
            }
            Input::Jump(held) => self.command(Command::Jump(held)),
            Input::Crouch(held) => self.command(Command::Crouch(held)),
            Input::DropThrough => self.drop_through(),
            Input::Dash(direction) => self.command(Command::Dash(direction)),
            Input::Impulse(impulse) => self.command(Command::Impulse(impulse)),
            Input::Velocity(velocity) => self.command(Command::Velocity(velocity)),
            Input::Steer { stick, yaw, dt } => {
                let look = self.look.get_or_insert(Look::new(yaw));
                look.read(stick, yaw, self.clock.now, clock::nearest(dt));
                let walk = look.walk();
                self.command(Command::Walk(walk));
            }
            Input::Tuning(ref tuning) if *tuning == self.state.tuning => {}
            Input::Tuning(tuning) => self.end_segment().set_tuning(tuning),
            Input::Teleport { position, velocity } => {
                let world = world.ok_or(Error::NeedsWorld)?;
                world::check(world, self.state.tuning.shape)?;
                self.end_segment().place(position, velocity, world);
            }
            Input::Button(name, held)
                if held != self.cues.held.contains(&name) && self.actions.len() == MAX_ACTIONS =>
            {
                return Err(Error::TooMany { name: "presses between advances", max: MAX_ACTIONS });
            }
            Input::StartTimer(..) | Input::StopTimer(_) | Input::Button(..) => {
                self.actions.extend(self.cues.apply(input, self.clock.now)?);
            }
        }
        Ok(())
    }

    /// Ends the segment only for a command that changes something. Games repeat their input every
    /// frame, and the path would otherwise depend on the frame rate.
    pub fn command(&mut self, command: Command) {
        let State { controls, body, .. } = &self.state;
        if controls.would_change(command, body, self.elapsed(), || self.motion().1) {
            let State { controls, body, tuning, .. } = self.end_segment();
            if let Some(action) = controls.apply(command, body, tuning) {
                self.actions.try_push(action);
            }
        }
    }

    /// Asks for a drop, which needs the world and so waits until time next passes. On other ground
    /// it leaves the segment alone, since games ask in every frame that a key is held.
    pub fn drop_through(&mut self) {
        let State { body, .. } = &self.state;
        if body.is_grounded() && body.ground().is_some_and(|ground| ground.is_one_way) {
            self.end_segment().controls.is_dropping = true;
        }
    }

    /// The next event that is waiting at this instant: of an input, and then of a timer.
    pub fn pop_event(&mut self) -> Option<Event> {
        let kind = match self.actions.is_empty() {
            false => self.actions.remove(0).into(),
            true => EventKind::TimerEnded(self.cues.pop_ended(self.clock.now)?),
        };
        Some(self.event(kind))
    }

    /// Does one piece of work toward a later time: makes a plan, or follows it to its next stop.
    pub fn step_toward(&mut self, goal: Nanos, world: &dyn World, outbox: &mut Outbox) {
        let next_tick = self.follow_view();
        let Some(plan @ Plan { stop, watches, .. }) = &self.plan else {
            self.plan = Some(report::plan(&mut self.state, world, outbox));
            return self.look_at_walls(outbox);
        };
        let start = self.state.body.time;
        let next_stop = start + watches.next_after(self.elapsed()).unwrap_or(stop.span);
        self.clock.now =
            next_tick.into_iter().chain(self.cues.next_end()).fold(goal.min(next_stop), Nanos::min);
        if self.clock.now < next_stop {
            return;
        }

        let is_apex = watches.apex == Some(self.elapsed());
        if self.elapsed() == stop.span {
            plan.complete(&mut self.state, world, outbox);
            self.plan = None;
        }
        self.look_at_walls(outbox);
        if is_apex {
            outbox.push(self.event(EventKind::Apex));
        }
    }

    /// Turns the walk with the view, if this is a tick of the input clock, and gives the next.
    fn follow_view(&mut self) -> Option<Nanos> {
        let look = self.look.as_mut()?;
        let (now, period) = (self.clock.now, clock::nearest(self.state.tuning.look_period));
        let turned = look.tick(now, period).then(|| look.walk());
        let next_tick = look.next_tick(now, period);
        if let Some(walk) = turned {
            self.command(Command::Walk(walk));
        }
        next_tick
    }

    fn look_at_walls(&mut self, outbox: &mut Outbox) {
        let is_on_wall = self.is_on_wall();
        if core::mem::replace(&mut self.was_on_wall, is_on_wall) && !is_on_wall {
            outbox.push(self.event(EventKind::LeftWall));
        }
    }

    fn event(&self, kind: EventKind) -> Event {
        Event { time: Duration::from_nanos(self.clock.now), position: self.motion().0, kind }
    }
}
