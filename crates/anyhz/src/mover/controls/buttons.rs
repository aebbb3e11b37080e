//! A game's own buttons. They make events, and leave the motion to whoever hears them.

use tinyvec::ArrayVec;

use crate::error::Error;
use crate::limits::MAX_BUTTONS;
use crate::mover::event::Action;
use crate::mover::name::Name;

/// Those that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Buttons(pub ArrayVec<[Name; MAX_BUTTONS]>);

impl Buttons {
    pub fn is_held(&self, name: Name) -> bool {
        self.0.contains(&name)
    }

    /// Holds or releases one, and gives the event if that is a change.
    pub fn set(&mut self, name: Name, held: bool) -> Result<Option<Action>, Error> {
        if held == self.is_held(name) {
            Ok(None)
        } else if !held {
            self.0.retain(|other| *other != name);
            Ok(Some(Action::Released(name)))
        } else if self.0.try_push(name).is_none() {
            Ok(Some(Action::Pressed(name)))
        } else {
            Err(Error::TooMany { name: "held buttons", max: MAX_BUTTONS })
        }
    }
}
