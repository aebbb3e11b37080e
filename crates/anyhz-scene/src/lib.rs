//! What a library for a game with no engine of ours needs: a [`Scene`] that owns a level, and the
//! [`Actor`]s in it, with their frames, rollback and saves.
//!
//! It never calls a game's code. Events are pulled one at a time, so nothing is borrowed while a game
//! acts on one.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod actor;
mod crowd;
mod error;
mod rollback;
mod save;
mod scene;

pub use actor::{Actor, Happening};
pub use error::{Error, time};
pub use save::{Entry, Naming, Value};
pub use scene::{Scene, Scenery};
