//! A clock that runs along a plan.

use core::time::Duration;

use glam::DVec3;
use tinyvec::ArrayVec;

use super::plan::Plan;
use super::report;
use super::state::State;
use super::zones::{Outlook, Zones};
use crate::clock::{self, Clock, Nanos};
use crate::error::Error;
use crate::limits::MAX_ACTIONS;
use crate::mover::controls::{Command, Cues, Look};
use crate::mover::event::{Action, Event, EventKind, Outbox};
use crate::mover::input::Input;
use crate::tuning::Tuning;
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
    pub zones: Zones,
    /// The game's own tuning, while moves have put another in force.
    pub base: Option<Tuning>,
    /// A unit vector, or zero if the game has never aimed.
    pub aim: DVec3,
    /// Whether an [`EventKind::Changed`] is yet to be reported.
    pub has_news: bool,
    pub actions: ArrayVec<[Action; MAX_ACTIONS]>,
}

impl Timeline {
    pub fn new(state: State) -> Self {
        let (clock, plan, look, was_on_wall, cues, zones, base, aim, has_news, actions) =
            Default::default();
        Self { clock, state, plan, look, was_on_wall, cues, zones, base, aim, has_news, actions }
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
            Input::JumpWith(velocity) => self.command(Command::JumpWith(velocity)),
            Input::Climb(climb) => self.set_climb(climb.clamp(-1.0, 1.0)),
            Input::Aim(aim) => self.aim = (aim / aim.abs().max_element()).normalize(),
            Input::Tuning(ref tuning) => {
                self.has_news |= tuning != self.base.as_ref().unwrap_or(&self.state.tuning);
                match &mut self.base {
                    Some(base) => *base = *tuning,
                    None => self.put_in_force(tuning),
                }
            }
            Input::Override(Some(ref tuning)) => {
                self.base.get_or_insert(self.state.tuning);
                self.put_in_force(tuning);
            }
            Input::Override(None) => {
                if let Some(base) = self.base.take() {
                    self.put_in_force(&base);
                }
            }
            Input::Tether(tether)
                if [self.state.tether, self.state.given_tether].contains(&tether) => {}
            Input::Tether(tether) => self.end_segment().tie(tether),
            Input::Announce(name, has_started) => {
                let action = if has_started { Action::Started(name) } else { Action::Ended(name) };
                if self.actions.try_push(action).is_some() {
                    return Err(Error::TooMany {
                        name: "events between advances",
                        max: MAX_ACTIONS,
                    });
                }
            }
            Input::Teleport { position, velocity } => {
                let world = world.ok_or(Error::NeedsWorld)?;
                world::check(world, self.state.tuning.shape)?;
                self.end_segment().place(position, velocity, world);
                self.has_news = true;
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
            // Refused presses may come without limit, and must not crowd out the rest.
            if let Some(action) = controls.apply(command, body, tuning)
                && !(action == Action::JumpRefused && self.actions.contains(&action))
            {
                self.actions.try_push(action);
            }
            self.has_news = true;
        }
    }

    /// A body on foot ignores the climb, so a view that pitches each frame leaves its path alone.
    fn set_climb(&mut self, climb: f64) {
        if climb != self.state.controls.climb {
            let state =
                if self.state.body.build.is_flying { self.end_segment() } else { &mut self.state };
            state.controls.climb = climb;
            self.has_news = true;
        }
    }

    fn put_in_force(&mut self, tuning: &Tuning) {
        if *tuning != self.state.tuning {
            self.end_segment().set_tuning(*tuning);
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

    /// The next event that is waiting at this instant: of an input, a zone and then a timer.
    pub fn pop_event(&mut self) -> Option<Event> {
        let now = self.clock.now;
        let kind = if !self.actions.is_empty() {
            self.actions.remove(0).into()
        } else if core::mem::take(&mut self.has_news) {
            EventKind::Changed
        } else {
            let timer = |cues: &mut Cues| cues.pop_ended(now).map(EventKind::TimerEnded);
            self.zones.pop_event(now).or_else(|| timer(&mut self.cues))?
        };
        Some(self.event(kind))
    }

    /// Does one piece of work toward a later time: makes a plan, or follows it to its next stop.
    pub fn step_toward(&mut self, goal: Nanos, world: &dyn World, outbox: &mut Outbox) {
        let next_tick = self.follow_view();
        if self.has_news {
            return; // Moves hear of a turn before it is planned on.
        }
        let Some(plan @ Plan { stop, watches, .. }) = &self.plan else {
            self.plan = Some(report::plan(&mut self.state, world, outbox));
            self.zones.outlook = Outlook::Unknown;
            return self.look_at_walls(outbox);
        };
        let start = self.state.body.time;
        if let Outlook::Unknown = self.zones.outlook {
            let ahead = (self.clock.now, start + stop.span);
            self.zones.look_ahead((&self.state.body, &plan.segment), ahead, world);
        }
        let next_stop = start + watches.next_after(self.elapsed()).unwrap_or(stop.span);
        let pauses = [next_tick, self.cues.next_end(), self.zones.next_crossing()];
        self.clock.now = pauses.into_iter().flatten().fold(goal.min(next_stop), Nanos::min);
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
        if core::mem::replace(&mut self.was_on_wall, is_on_wall) != is_on_wall {
            outbox.push(self.event(if is_on_wall {
                EventKind::Changed
            } else {
                EventKind::LeftWall
            }));
        }
    }

    fn event(&self, kind: EventKind) -> Event {
        Event { time: Duration::from_nanos(self.clock.now), position: self.motion().0, kind }
    }
}
