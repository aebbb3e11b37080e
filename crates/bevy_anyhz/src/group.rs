use anyhz_host::Group;
use bevy_ecs::prelude::*;

/// The one group in which all [`Character`](crate::Character)s block, ride and nudge each other.
///
/// It holds what they last saw of each other, which is at most 8 ms old. To roll a crowd back to the
/// bit, restore a clone of it with the characters.
#[derive(Resource, Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct CharacterGroup(pub(crate) Group);

impl Default for CharacterGroup {
    fn default() -> Self {
        Self(Group::with_mutual_layers())
    }
}

impl CharacterGroup {
    /// A number that two peers compare after the same inputs and the same time, to learn whether they
    /// agree. Neither entities nor the order of the `characters` count.
    #[cfg(feature = "serde")]
    pub fn checksum<'a>(&self, characters: impl IntoIterator<Item = &'a crate::Character>) -> u32 {
        self.0.checksum(characters.into_iter().map(|character| &*character.body))
    }
}
