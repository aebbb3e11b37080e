//! The Godot 4 extension. It only translates: the rules are in `anyhz`, `anyhz-moves` and `anyhz-kit`.
//!
//! Doc comments on classes and their members become Godot's built-in help.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod arsenal;
mod body;
mod controls;
mod convert;
mod cooldown;
mod entry;
mod feel;
#[rustfmt::skip]
mod generated;
mod group;
mod helpers;
mod inspector;
mod moves;
mod physics;
mod property;
mod resource;
mod root_motion;
mod tracer;

use std::fmt::Display;

/// Logs a refusal as one Godot error, which names the method or property.
fn report<T>(what: impl Display, outcome: Result<T, impl Display>) -> Option<T> {
    outcome.map_err(|cause| godot::global::godot_error!("{what}: {cause}")).ok()
}
