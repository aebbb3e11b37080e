use std::any::Any;
use std::fmt;

use anyhz::{Error, Event, Move, Mover, World};
use bevy_ecs::component::Component;

/// A [`Character`](crate::Character)'s own moves. They run inside its frame, at the instant of each
/// event, where a system or an observer runs only after it.
///
/// A clone holds their memory too, so it rolls back like any other component.
#[derive(Component, Default)]
pub struct CharacterMoves(Vec<Box<dyn Held>>);

trait Held: Move + Any + Send + Sync {
    fn copy(&self) -> Box<dyn Held>;
}

impl<M: Move + Any + Clone + Send + Sync> Held for M {
    fn copy(&self) -> Box<dyn Held> {
        Box::new(self.clone())
    }
}

impl CharacterMoves {
    /// Adds a move, which hears each event after those that are already there.
    #[must_use]
    pub fn with(mut self, added: impl Move + Clone + Send + Sync + 'static) -> Self {
        self.0.push(Box::new(added));
        self
    }

    /// The first move of this type, to read its state.
    pub fn get<M: Move + 'static>(&self) -> Option<&M> {
        self.0.iter().find_map(|held| (&**held as &dyn Any).downcast_ref())
    }

    /// The first move of this type, to change its settings.
    pub fn get_mut<M: Move + 'static>(&mut self) -> Option<&mut M> {
        self.0.iter_mut().find_map(|held| (&mut **held as &mut dyn Any).downcast_mut())
    }
}

impl Move for CharacterMoves {
    fn react(&mut self, event: &Event, mover: &mut Mover, world: &dyn World) -> Result<(), Error> {
        self.0.iter_mut().try_for_each(|held| held.react(event, mover, world))
    }
}

impl Clone for CharacterMoves {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|held| Held::copy(&**held)).collect())
    }
}

impl fmt::Debug for CharacterMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CharacterMoves").field("count", &self.0.len()).finish()
    }
}
