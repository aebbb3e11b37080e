//! Ready-made moves and feels for [`anyhz`], written on its public API alone.
//!
//! Give [`Moves`] the ones that the game has, and put it in a [`Controller`](anyhz::Controller).
//!
//! ```
//! use anyhz::{Controller, EventKind, Floor, Mover, Tuning};
//! use anyhz_moves::{AirJump, Dash, Moves};
//!
//! let mut moves = Moves::default();
//! moves.air_jump = Some(AirJump::default());
//! moves.dash.insert(Dash::default()).speed = 30.0;
//!
//! let world = Floor::default();
//! let mut player = Controller::new(Mover::new(Tuning::default(), [0.0; 3], &world)?, moves);
//! player.mover.set_button(Dash::BUTTON, true)?;
//! player.advance(0.1, &world, |event| {
//!     if let EventKind::MoveStarted(name) = event.kind {
//!         println!("play the sound of {name}");
//!     }
//! })?;
//! assert!((player.mover.position().z + 3.0).abs() < 1e-9);
//! # Ok::<(), anyhz::Error>(())
//! ```
//!
//! Units are metres and seconds.
//!
//! | Feature | Gives |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize` for every type. A setting that is left out takes its default. |
//! | `bevy_ecs` | Bevy's `Component` for the settings of each move. |
//! | `bevy_reflect` | Bevy's `Reflect` for the settings of each move. |

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
#![no_std]

mod adjust;
mod feel;
mod memory;
mod moment;
mod moves;
mod rule;
mod rules;
mod sense;
mod settings;
mod turns;

pub use feel::Feel;
pub use moves::Moves;
pub use rules::*;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/ready-moves.md")]
struct Manual;
