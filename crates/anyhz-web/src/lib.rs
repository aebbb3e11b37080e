//! The WebAssembly half of the npm package. Its only caller is `web/anyhz/src`, which gives it
//! JavaScript's habits, and so nothing here is public API.
//!
//! It never calls a game's code. Events are pulled one at a time, so a listener that throws or calls
//! back in finds nothing borrowed.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod act;
mod arsenal;
mod crowd;
mod decay;
mod event;
mod follow;
mod guide;
mod level;
mod mover;
mod moves;
mod naming;
mod port;
mod push;
mod read;
mod rollback;
mod settings;
mod solid;
