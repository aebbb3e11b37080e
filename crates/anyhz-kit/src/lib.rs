//! The rules of a small movement shooter, with no engine: a hitscan gun, a grenade whose blast
//! throws the player, targets, and the mesh of a tracer.
//!
//! Each shot and blast happens at its true time: [`Arsenal::advance`] moves the player too, and
//! [`Arsenal::follow`] rides on the timers of a player that has moves of its own.
//!
//! ```
//! use anyhz::{Floor, Mover, Tuning};
//! use anyhz_kit::Arsenal;
//!
//! let world = Floor::default();
//! let mut player = Mover::new(Tuning::default(), [0.0; 3], &world)?;
//! let mut arsenal = Arsenal::default();
//! arsenal.aim([0.0, -1.0, 0.0])?;
//! arsenal.set_throwing(true);
//! arsenal.advance(0.5, &mut player, &world)?;
//! assert!(player.position().y > 3.0);
//! # Ok::<(), anyhz_kit::Error>(())
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod arsenal;
mod blast;
mod error;
mod grenade;
mod hitscan;
mod settings;
mod tracer;
mod wielder;

pub use arsenal::{Arsenal, Event, EventKind};
pub use error::Error;
pub use settings::Settings;
pub use tracer::{Tracer, Vertex};
pub use wielder::{Wielder, walk_from_view};
