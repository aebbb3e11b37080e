//! A clock that runs along a plan.

use core::time::Duration;

use glam::DVec3;
use tinyvec::ArrayVec;

use super::arrive::Destination;
use super::plan::Plan;
use super::report;
use super::state::State;
use super::up::Up;
use super::zones::{Outlook, Zones};
use crate::clock::{self, Clock, Nanos};
use crate::limits::MAX_ACTIONS;
use crate::mover::controls::{Buttons, Command, Facing, Playback, Timers, View};
use crate::mover::event::{Action, Contact, Event, EventKind, Outbox};
use crate::mover::law::Tether;
use crate::mover::motion::Motion;
use crate::tuning::{Face, Tuning};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    pub clock: Clock,
    pub state: State,
    /// `None` from a change of state until time next passes. Planning any sooner would let a frame
    /// of no length come between two inputs of one instant.
    pub plan: Option<Plan>,
    /// `None` unless the walk follows a view.
    pub view: Option<View>,
    /// Whether the body touched a wall when that was last looked at.
    pub was_on_wall: bool,
    pub timers: Timers,
    pub buttons: Buttons,
    pub zones: Zones,
    /// The game's own tuning, while moves have put another in force.
    pub base: Option<Tuning>,
    /// A unit vector, or zero if the game has never aimed.
    pub aim: DVec3,
    /// Whether an [`EventKind::Changed`] is yet to be reported.
    pub has_news: bool,
    pub actions: ArrayVec<[Action; MAX_ACTIONS]>,
    pub up: Up,
    pub facing: Facing,
    /// The point that it keeps facing, in the world.
    pub face_target: Option<DVec3>,
    pub destination: Option<Destination>,
    /// The last that it came to, as that was asked for.
    pub reached: Option<DVec3>,
    /// The keys that have been given, and how far they have been played.
    pub motion: Motion,
    pub playback: Option<Playback>,
}

impl Timeline {
    pub fn new(state: State) -> Self {
        let (clock, plan, view, was_on_wall, timers, buttons, zones, base, aim, has_news, actions) =
            Default::default();
        let (up, facing, face_target, destination, motion, playback) = Default::default();
        Self {
            clock,
            state,
            plan,
            view,
            was_on_wall,
            timers,
            buttons,
            zones,
            base,
            aim,
            has_news,
            actions,
            up,
            facing,
            face_target,
            destination,
            reached: None,
            motion,
            playback,
        }
    }

    /// The rope at the clock's time, in the world.
    pub fn tether(&self) -> Option<Tether> {
        let tether = self.state.tether?.later(clock::seconds(self.elapsed()));
        Some(tether.mapped(|vector| self.state.body.basis.out(vector)))
    }

    /// How far the clock is into the segment.
    pub fn elapsed(&self) -> Nanos {
        self.clock.now - self.state.body.time
    }

    /// The position and velocity at the clock's time.
    pub fn motion(&self) -> (DVec3, DVec3) {
        let body = &self.state.body;
        self.plan.as_ref().map_or((body.position, body.velocity), |it| it.at(body, self.elapsed()))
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

    /// The next event that is waiting at this instant: of a motion, an input, a zone and then a timer.
    pub fn pop_event(&mut self) -> Option<Event> {
        let now = self.clock.now;
        let mark = self.actions.is_empty().then(|| self.pass_in_motion()).flatten();
        let kind = if let Some(mark) = mark {
            mark
        } else if !self.actions.is_empty() {
            let body = &self.state.body;
            let below = Contact { point: body.position, normal: DVec3::Y, ..Contact::default() };
            let ground = body.ground().map(|ground| ground.contact(body.position, body.shape()));
            self.actions.remove(0).kind(body.basis.contact_out(ground.unwrap_or(below)))
        } else if core::mem::take(&mut self.has_news) {
            EventKind::Changed
        } else {
            let timer = || self.timers.pop_ended(now).map(EventKind::TimerEnded);
            self.zones.pop_event(now).or_else(timer)?
        };
        Some(self.event(kind))
    }

    /// Does one piece of work toward a later time: makes a plan, or follows it to its next stop.
    pub fn step_toward(&mut self, goal: Nanos, world: &dyn World, outbox: &mut Outbox) {
        let next_tick = self.follow_view();
        if self.has_news {
            return; // Moves hear of a turn before it is planned on.
        }
        let next_change = self.notice_changes(world);
        let has_crossed = matches!(self.zones.outlook, Outlook::Unknown) && self.elapsed() > 0;
        if has_crossed && self.has_other_gravity(world) {
            self.end_segment();
        }
        let next_in_motion = self.next_in_motion();
        let Some(plan) = &mut self.plan else {
            if !self.prepare(world) {
                return;
            }
            self.plan = Some(report::plan(&mut self.state, world, outbox));
            self.zones.outlook = Outlook::Unknown;
            return self.look_at_walls(outbox);
        };
        let (start, span, watches) = (self.state.body.time, plan.stop.span, plan.watches);
        if let Outlook::Unknown = self.zones.outlook {
            let ahead = (self.clock.now, start + span);
            self.zones.look_ahead((&self.state.body, plan), ahead, world);
        }
        let next_stop = start + watches.next_after(self.clock.now - start).unwrap_or(span);
        let pauses = [
            next_tick,
            next_change,
            self.timers.next_end(),
            self.zones.next_crossing(),
            next_in_motion,
        ];
        self.clock.now = pauses.into_iter().flatten().fold(goal.min(next_stop), Nanos::min);
        let elapsed = self.clock.now - start;
        plan.reach(elapsed);
        if self.clock.now < next_stop {
            return;
        }

        if elapsed == span {
            plan.complete(&mut self.state, world, outbox);
            self.plan = None;
        }
        self.look_at_walls(outbox);
        if watches.apex == Some(elapsed) {
            outbox.push(self.event(EventKind::Apex));
        }
    }

    /// Brings what the next segment is drawn from up to date. False if that has made news, which moves
    /// hear before it is planned on.
    fn prepare(&mut self, world: &dyn World) -> bool {
        self.follow_up(world);
        self.state.follow_carrier(world);
        self.state.follow_hook(world);
        self.follow_destination(world);
        self.follow_face();
        self.follow_motion();
        // A world whose gravity is other at each asking would make news without end.
        (self.actions.is_empty() && !self.has_news)
            || self.state.recent.spend_work(self.clock.now).is_err()
    }

    /// Turns the walk with the view, if this is a tick of the input clock, and gives the next.
    fn follow_view(&mut self) -> Option<Nanos> {
        let view = self.view.as_mut()?;
        let (now, period) = (self.clock.now, clock::nearest(self.state.tuning.look_period));
        let turned = view.tick(now, period).then(|| view.walk());
        let next_tick = view.next_tick(now, period);
        if let Some(walk) = turned {
            self.command(Command::Walk(walk));
            if self.state.tuning.face == Face::Aim {
                self.follow_face();
            }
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
        let position = self.state.body.basis.out(self.motion().0);
        Event { time: Duration::from_nanos(self.clock.now), position, kind }
    }
}
