//! A game's own timers. They make events, and leave the motion to whoever hears them.

use tinyvec::ArrayVec;

use crate::clock::{self, Nanos};
use crate::error::Error;
use crate::limits::MAX_TIMERS;
use crate::mover::name::Name;

/// Each with the time that it ends, soonest first. Ties are in the order of starting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timers(pub ArrayVec<[(Name, Nanos); MAX_TIMERS]>);

impl Timers {
    pub fn start(&mut self, name: Name, now: Nanos, seconds: f64) -> Result<(), Error> {
        self.stop(name);
        let end = now + clock::nearest(seconds);
        let place = self.0.partition_point(|&(_, other)| other <= end);
        match self.0.try_insert(place, (name, end)) {
            None => Ok(()),
            Some(_) => Err(Error::TooMany { name: "running timers", max: MAX_TIMERS }),
        }
    }

    pub fn stop(&mut self, name: Name) {
        self.0.retain(|(running, _)| *running != name);
    }

    pub fn next_end(&self) -> Option<Nanos> {
        self.0.first().map(|&(_, end)| end)
    }

    pub fn pop_ended(&mut self, now: Nanos) -> Option<Name> {
        (self.next_end()? <= now).then(|| self.0.remove(0).0)
    }
}
