//! The ready-made moves. Each one's settings are a component, and the `Character` has their memory.

use anyhz::{Error, Mover, World};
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

            /// Says whether that changed anything.
            fn copy_to(&self, moves: &mut Moves) -> bool {
                let has_changed = $(self.$field != moves.$field.as_ref())||+;
                if has_changed {
                    $(moves.$field = self.$field.copied();)+
                }
                has_changed
            }
        }

        pub(crate) fn has_any(moves: &Moves) -> bool {
            $(moves.$field.is_some())||+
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

components! {
    air_jump: AirJump,
    dash: Dash,
    fly: Fly,
    grapple: Grapple,
    held_jump: HeldJump,
    hop: Hop,
    ladder: Ladder,
    mantle: Mantle,
    slide: Slide,
    sprint: Sprint,
    swim: Swim,
    wall_jump: WallJump,
    wall_run: WallRun,
    wall_slide: WallSlide,
}

impl ReadyMovesItem<'_, '_> {
    /// Makes the components act from now. A move whose component has gone ends.
    pub(crate) fn apply(
        &self,
        moves: &mut Moves,
        mover: &mut Mover,
        world: &dyn World,
    ) -> Result<(), Error> {
        match self.copy_to(moves) {
            true => moves.refresh(mover, world),
            false => moves.validate(mover.tuning().mode),
        }
    }
}
