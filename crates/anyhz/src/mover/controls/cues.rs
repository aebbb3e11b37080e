//! A game's own timers and buttons. They make events, and leave the motion to whoever hears them.

use core::time::Duration;

use tinyvec::ArrayVec;

use crate::clock::{self, Nanos};
use crate::error::Error;
use crate::limits::{MAX_BUTTONS, MAX_TIMERS};
use crate::mover::event::Action;
use crate::mover::input::Input;
use crate::mover::name::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues {
    /// Each with the time that it ends, soonest first. Ties are in the order of starting.
    pub timers: ArrayVec<[(Name, Nanos); MAX_TIMERS]>,
    pub held: ArrayVec<[Name; MAX_BUTTONS]>,
}

impl Cues {
    /// Applies a valid input, if it is for a timer or a button.
    pub fn apply(&mut self, input: &Input, now: Nanos) -> Result<Option<Action>, Error> {
        match *input {
            Input::StartTimer(name, seconds) => self.start(name, now + clock::nearest(seconds))?,
            Input::StopTimer(name) => self.stop(name),
            Input::Button(name, true) if !self.held.contains(&name) => {
                if self.held.try_push(name).is_some() {
                    return Err(Error::TooMany { name: "held buttons", max: MAX_BUTTONS });
                }
                return Ok(Some(Action::Pressed(name)));
            }
            Input::Button(name, false) if self.held.contains(&name) => {
                self.held.retain(|held| *held != name);
                return Ok(Some(Action::Released(name)));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Refuses a log that would run out of room.
    pub fn rehearse(&self, inputs: &[(Duration, Input)]) -> Result<(), Error> {
        let mut cues = *self;
        inputs.iter().try_for_each(|(time, input)| {
            let now = time.as_nanos() as Nanos;
            while cues.pop_ended(now).is_some() {}
            cues.apply(input, now).map(drop)
        })
    }

    pub fn next_end(&self) -> Option<Nanos> {
        self.timers.first().map(|&(_, end)| end)
    }

    pub fn pop_ended(&mut self, now: Nanos) -> Option<Name> {
        (self.next_end()? <= now).then(|| self.timers.remove(0).0)
    }

    fn start(&mut self, name: Name, end: Nanos) -> Result<(), Error> {
        self.stop(name);
        let place = self.timers.partition_point(|&(_, other)| other <= end);
        match self.timers.try_insert(place, (name, end)) {
            None => Ok(()),
            Some(_) => Err(Error::TooMany { name: "running timers", max: MAX_TIMERS }),
        }
    }

    fn stop(&mut self, name: Name) {
        self.timers.retain(|(running, _)| *running != name);
    }
}
