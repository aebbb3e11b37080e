//! What each input does to a timeline. One that changes nothing leaves the segment alone.

use core::time::Duration;

use super::state::State;
use super::timeline::Timeline;
use crate::clock::{self, Nanos};
use crate::error::Error;
use crate::limits::MAX_ACTIONS;
use crate::mover::controls::{Command, View};
use crate::mover::event::Action;
use crate::mover::input::Input;
use crate::tuning::Tuning;
use crate::world::{self, World};

impl Timeline {
    /// Applies a valid input. Only a teleport needs the world.
    pub fn apply(&mut self, input: &Input, world: Option<&dyn World>) -> Result<(), Error> {
        match *input {
            Input::Walk(walk) => {
                self.view = None;
                self.command(Command::Walk(walk));
            }
            Input::Jump(held) => self.command(Command::Jump(held)),
            Input::Crouch(held) => self.command(Command::Crouch(held)),
            Input::DropThrough => self.drop_through(),
            Input::Dash(direction) => self.command(Command::Dash(direction)),
            Input::Impulse(impulse) => self.command(Command::Impulse(impulse)),
            Input::Velocity(velocity) => self.command(Command::Velocity(velocity)),
            Input::Steer { stick, yaw, dt } => {
                let view = self.view.get_or_insert(View::new(yaw));
                view.read(stick, yaw, self.clock.now, clock::nearest(dt));
                let walk = view.walk();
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
                self.end_segment();
                self.relocate(|state| state.place(position, velocity, world));
                self.has_news = true;
            }
            Input::Button(name, held)
                if held != self.buttons.is_held(name) && self.actions.len() == MAX_ACTIONS =>
            {
                return Err(Error::TooMany { name: "presses between advances", max: MAX_ACTIONS });
            }
            Input::Button(name, held) => self.actions.extend(self.buttons.set(name, held)?),
            Input::StartTimer(name, seconds) => self.timers.start(name, self.clock.now, seconds)?,
            Input::StopTimer(name) => self.timers.stop(name),
        }
        Ok(())
    }

    /// Refuses a log that would run out of room for timers or buttons.
    pub fn rehearse(&self, inputs: &[(Duration, Input)]) -> Result<(), Error> {
        let (mut timers, mut buttons) = (self.timers, self.buttons);
        for (time, input) in inputs {
            let now = time.as_nanos() as Nanos;
            while timers.pop_ended(now).is_some() {}
            match *input {
                Input::Button(name, held) => _ = buttons.set(name, held)?,
                Input::StartTimer(name, seconds) => timers.start(name, now, seconds)?,
                Input::StopTimer(name) => timers.stop(name),
                _ => {}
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
            if let Command::Crouch(true) = command {
                self.relocate(State::crawl_in);
            }
            self.has_news = true;
        }
    }

    /// Puts the body somewhere else. If that is onto the ground or off it, it is an event, so that
    /// landings and leavings alternate. Where a body starts is none.
    fn relocate(&mut self, put: impl FnOnce(&mut State)) {
        let was_on_foot = self.state.body.is_on_foot();
        put(&mut self.state);
        if self.clock.now > 0 && self.state.body.is_on_foot() != was_on_foot {
            let change = if was_on_foot { Action::LeftGround } else { Action::Landed };
            self.actions.try_push(change);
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
}
