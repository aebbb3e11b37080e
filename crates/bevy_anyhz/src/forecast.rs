use anyhz::{Controller, Error, OpenAir};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::character::Character;
use crate::event::CharacterEvent;
use crate::frame::Clocks;
use crate::own_moves::CharacterMoves;
use crate::solids::{Colliders, Solids, Surroundings};

/// A system parameter that looks ahead along the paths of characters, and changes nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_anyhz::{Character, CharacterForecast};
///
/// fn warn(forecast: CharacterForecast, player: Single<Entity, With<Character>>) -> Result {
///     if let Some(landing) = forecast.landing(*player, 3.0)? {
///         info!("it will land at {}", landing.position);
///     }
///     Ok(())
/// }
/// ```
#[derive(SystemParam)]
#[doc(alias = "predict_landing")]
pub struct CharacterForecast<'w, 's> {
    characters: Query<'w, 's, (&'static Character, Option<&'static CharacterMoves>)>,
    solids: Option<Res<'w, Solids>>,
    #[cfg(feature = "avian")]
    space: Option<crate::avian::Space<'w, 's>>,
}

impl CharacterForecast<'_, '_> {
    /// A character's next landing within `seconds`, if its input holds and platforms keep their
    /// velocities. Copies of its moves act on the way. There is none for an entity that has not yet
    /// moved as a character.
    pub fn landing(&self, entity: Entity, seconds: f64) -> Result<Option<CharacterEvent>, Error> {
        let found = self.characters.get(entity).ok();
        let Some((character, own)) = found.filter(|(character, _)| character.is_placed()) else {
            return Ok(None);
        };
        let clocks = Clocks::new(character.time, character.mover());
        let ready = character.body.moves;
        let predict = |colliders: &dyn Colliders| {
            colliders.look_at(character.time, character.time);
            let (solids, has_moves) = (self.solids.as_deref(), ready.is_some() || own.is_some());
            let world = Surroundings { colliders, solids, clocks, has_moves, is_planning: false };
            let future = Controller::new(character.body.mover, (ready, own.cloned()));
            let landing = future.predict_landing(seconds, &world)?;
            Ok(landing.map(|event| CharacterEvent::new(entity, event, &world)))
        };
        #[cfg(feature = "avian")]
        if let Some(space) = &self.space {
            let (survey, witness) = Default::default();
            return predict(&crate::avian::View::new(
                space,
                &survey,
                entity,
                (character.mover(), character.body.push),
                witness,
            ));
        }
        predict(&OpenAir)
    }
}
