use anyhz::glam::DVec3;
use anyhz::{Error, Tuning};

use crate::moment::Moment;

/// What one move does. [`Moves`](crate::Moves) asks at every event, so a rule looks at how things
/// stand and need not know how they came to be so.
pub trait Rule {
    /// How it gets on with the others.
    fn role(&self) -> Role;

    /// If this is its moment, the vector that it wants to [remember](crate::memory::Record::vector).
    fn is_due(&self, now: &Moment) -> Option<DVec3>;

    fn start(&self, _: &mut Moment) -> Result<(), Error> {
        Ok(())
    }

    /// Whether it lasts beyond this event. One that has run its course does its last act here.
    fn carry_on(&self, _: &mut Moment) -> Result<bool, Error> {
        Ok(false)
    }

    /// Changes the tuning for as long as it lasts.
    fn adjust(&self, _: &Moment, _: &mut Tuning) -> Result<(), Error> {
        Ok(())
    }

    /// The velocity of what it holds the body to, in the world, which the air's law is relative to.
    fn carrier(&self, _: &Moment) -> Option<DVec3> {
        None
    }

    /// Whether it may start or end with no event to say so, and must be asked at every poll.
    fn is_watching(&self, _: &Moment) -> bool {
        false
    }

    /// Whether its count of uses goes back to zero.
    fn refills(&self, now: &Moment) -> bool {
        now.is_supported()
    }

    /// The seconds from its end until it can start again.
    fn cooldown(&self) -> f64 {
        0.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It goes with any other move.
    Accent,
    /// The body is in one state at a time.
    State,
    /// A state that is a jump, and so ends any that does not bear the body.
    Leap,
    /// A state that bears the body as ground does, and so gives back its jumps and dashes.
    Support,
}
