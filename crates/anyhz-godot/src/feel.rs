//! Tunings and moves to start from.

use anyhz_moves::Feel;
use godot::prelude::*;

use crate::generated::{AnyhzMoves, AnyhzTuning};
use crate::report;
use crate::resource::Holder;

#[godot_api(secondary)]
impl AnyhzTuning {
    /// The tuning of a feel: "default", "template", "strafe" or "platformer".
    #[func]
    fn from_feel(name: StringName) -> Option<Gd<Self>> {
        named("AnyhzTuning", &name).map(|feel| Self::holding(feel.tuning()))
    }
}

#[godot_api(secondary)]
impl AnyhzMoves {
    /// The moves of a feel: "default", "template", "strafe" or "platformer".
    #[func]
    fn from_feel(name: StringName) -> Option<Gd<Self>> {
        named("AnyhzMoves", &name).map(|feel| Self::holding(feel.moves()))
    }
}

fn named(class: &str, name: &StringName) -> Option<Feel> {
    let found = Feel::ALL.iter().copied().find(|feel| *name == feel.name());
    let names = || Feel::ALL.iter().map(|feel| feel.name()).collect::<Vec<_>>().join(", ");
    let unknown = || format!("there is no feel \"{name}\", only {}", names());
    report(format_args!("{class}.from_feel"), found.ok_or_else(unknown))
}
