//! What a game's own moves can do to a mover, beyond a player's input.

use glam::DVec3;

use super::{Input, Mover, Name, Tether};
use crate::error::Error;
use crate::tuning::Tuning;

impl Mover {
    /// Sets the velocity, in m/s, as an impulse of the difference would.
    pub fn set_velocity(&mut self, velocity: impl Into<DVec3>) -> Result<(), Error> {
        self.apply(Input::Velocity(velocity.into()))
    }

    /// Starts a timer, or starts it again. It ends with [`TimerEnded`](crate::EventKind::TimerEnded) after `seconds`,
    /// from zero to a year. Up to 16 can run at once.
    pub fn start_timer(&mut self, name: &str, seconds: f64) -> Result<(), Error> {
        self.apply(Input::StartTimer(Name::new(name)?, seconds))
    }

    /// Stops a timer, if it is running, with no event.
    pub fn stop_timer(&mut self, name: &str) -> Result<(), Error> {
        self.apply(Input::StopTimer(Name::new(name)?))
    }

    /// Jumps at this velocity, in m/s, with or without ground. As any jump does, it uses up a
    /// waiting press, can be cut, and reports [`Jumped`](crate::EventKind::Jumped).
    pub fn jump_with(&mut self, velocity: impl Into<DVec3>) -> Result<(), Error> {
        self.apply(Input::JumpWith(velocity.into()))
    }

    /// Ties the body to a point, or unties it, as a teleport also does. A rope that does not reach
    /// the body is let out until it does.
    ///
    /// In free air on a taut rope, the body is a pendulum under `gravity`, `force` and the rope's
    /// own steering, with no friction. Among solids and in flight, the rope is a leash, which
    /// lifts a fast body off the ground.
    ///
    /// An anchor that is on or in a solid holds to it, as that moves and turns.
    #[doc(alias = "rope", alias = "grapple")]
    pub fn set_tether(&mut self, tether: Option<Tether>) -> Result<(), Error> {
        self.apply(Input::Tether(tether))
    }

    /// Makes the laws of the air act relative to this velocity, in m/s, as for a ladder on a ship.
    /// Each change from one velocity to another takes the body along. After `None`, the last one
    /// holds as that of the last ground would.
    pub fn set_carrier(&mut self, velocity: Option<DVec3>) -> Result<(), Error> {
        self.apply(Input::Carrier(velocity))
    }

    /// Puts a tuning in force over the game's own, or with `None` goes back to that.
    ///
    /// Meanwhile [`set_tuning`](Self::set_tuning) changes only the game's own, and reports
    /// [`Changed`](crate::EventKind::Changed), so that moves can work out theirs again.
    pub fn override_tuning(&mut self, tuning: Option<Tuning>) -> Result<(), Error> {
        self.apply(Input::Override(tuning))
    }

    /// Reports that a move has started or ended, for animation and sound, and does nothing else.
    pub fn announce(&mut self, name: &str, has_started: bool) -> Result<(), Error> {
        self.apply(Input::Announce(Name::new(name)?, has_started))
    }
}
