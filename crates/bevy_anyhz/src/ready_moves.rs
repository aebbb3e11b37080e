//! The ready-made moves. Each one's settings are a component, and the `Character` has their memory.

use anyhz_moves::{self as ready, Feel, Moves};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_reflect::prelude::*;

use crate::CharacterTuning;

/// A command that replaces a character's tuning and all of its ready-made moves with a feel's.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_anyhz::moves::{Feel, Slide};
/// use bevy_anyhz::{Character, set_feel};
///
/// fn spawn(mut commands: Commands) {
///     commands.spawn(Character::default()).queue(set_feel(Feel::Strafe)).insert(Slide::default());
/// }
/// ```
pub fn set_feel(feel: Feel) -> impl EntityCommand {
    move |mut entity: EntityWorldMut| {
        entity.insert(CharacterTuning(feel.tuning()));
        replace_moves(&mut entity, &feel.moves());
    }
}

macro_rules! components {
    ($($field:ident: $type:ident,)+) => {
        /// Those that a character has.
        #[derive(QueryData)]
        pub(crate) struct ReadyMoves {
            $($field: Option<&'static ready::$type>,)+
        }

        impl ReadyMovesItem<'_, '_> {
            pub(crate) fn is_empty(&self) -> bool {
                $(self.$field.is_none())&&+
            }

            pub(crate) fn settings(&self) -> Moves {
                let mut moves = Moves::default();
                $(moves.$field = self.$field.copied();)+
                moves
            }
        }

        fn replace_moves(entity: &mut EntityWorldMut, moves: &Moves) {
            $(match moves.$field {
                Some(settings) => entity.insert(settings),
                None => entity.remove::<ready::$type>(),
            };)+
        }

        pub(crate) fn register(app: &mut App) {
            $(app.register_type::<ready::$type>()
                .register_type_data::<ready::$type, ReflectComponent>()
                .register_type_data::<ready::$type, ReflectDefault>();)+
        }
    };
}

ready::each_move!(components);
