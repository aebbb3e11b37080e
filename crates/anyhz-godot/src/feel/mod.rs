//! Tunings and moves to start from.

mod moves;
mod tuning;

use anyhz_moves::Feel;
use godot::prelude::*;

use crate::report;

fn named(class: &str, name: &StringName) -> Option<Feel> {
    let found = Feel::ALL.iter().copied().find(|feel| *name == feel.name());
    let names = || Feel::ALL.iter().map(|feel| feel.name()).collect::<Vec<_>>().join(", ");
    let unknown = || format!("there is no feel \"{name}\", only {}", names());
    report(format_args!("{class}.from_feel"), found.ok_or_else(unknown))
}
