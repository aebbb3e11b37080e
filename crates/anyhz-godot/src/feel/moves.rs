use godot::prelude::*;

use super::named;
use crate::generated::AnyhzMoves;

#[godot_api(secondary)]
impl AnyhzMoves {
    /// The moves of a feel: "default", "template", "strafe" or "platformer".
    #[func]
    fn from_feel(name: StringName) -> Option<Gd<Self>> {
        named("AnyhzMoves", &name).map(|feel| Self::holding(feel.moves()))
    }
}
