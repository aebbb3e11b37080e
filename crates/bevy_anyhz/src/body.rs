use std::ops::{Deref, DerefMut};

use anyhz::Controller;
use anyhz_moves::Moves;
use bevy_reflect::prelude::*;

/// The part of a [`Character`](crate::Character) that is saved. Reflection takes it whole, in the
/// mover's own stored form, which later releases go on reading.
#[derive(Reflect, Clone, Debug, Default)]
#[reflect(opaque, Default, Clone, no_auto_register)]
#[type_path = "bevy_anyhz"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Controller<Moves>", into = "Controller<Moves>"))]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
pub(crate) struct Body(anyhz_host::Character);

impl From<Controller<Moves>> for Body {
    fn from(Controller { mover, moves, .. }: Controller<Moves>) -> Self {
        Self(anyhz_host::Character::new(mover, Some(moves).filter(|it| *it != Moves::default())))
    }
}

impl From<Body> for Controller<Moves> {
    fn from(Body(character): Body) -> Self {
        Self::new(character.mover, character.moves.unwrap_or_default())
    }
}

impl Deref for Body {
    type Target = anyhz_host::Character;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Body {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
