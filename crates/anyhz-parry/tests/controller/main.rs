//! The mover in real levels.

mod room;
mod script;
mod soak;
