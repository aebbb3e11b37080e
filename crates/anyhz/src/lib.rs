//! Game movement that is the same at any frame rate.
//!
//! [`Mover`] is a character controller that has no time step. The same inputs give the same path,
//! bit for bit, however time is cut into frames.
//!
//! ```
//! use anyhz::{EventKind, Floor, Mover, Tuning};
//!
//! let world = Floor::at(0.0)?;
//! let mut player = Mover::new(Tuning::default(), [0.0, 0.0, 0.0], &world)?;
//! player.set_walk([0.0, -1.0])?;
//! player.add_impulse([4.0, 14.0, -22.0])?;
//! for _ in 0..288 {
//!     for event in player.advance(1.0 / 144.0, &world)? {
//!         if let EventKind::Landed { impact_speed, .. } = event.kind {
//!             println!("landed after {:?} at {impact_speed:.1} m/s", event.time);
//!         }
//!     }
//! }
//! assert!(player.is_grounded());
//! # Ok::<(), anyhz::Error>(())
//! ```
//!
//! A game's own moves run at events and timers, through [`Move`] or an [`Advance`].
//!
//! For movement code with no mover, [`exp_decay`], [`Decay`], [`accelerate`] and [`move_toward`] solve
//! one frame exactly, in position as well as velocity. [`OldFeel`] keeps a feel that was tuned per
//! frame. [`Spring`], [`Brake`], [`Cooldown`] and [`Chance`] replace other per-frame idioms, and
//! [`check_frame_rates`] tests an update of your own.
//!
//! Units are metres and seconds, and y is up unless [`Mover::set_up`] or a [`Gravity`] says otherwise.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `std` (default) | glam's `std`. Without it the crate needs no standard library and no allocator. |
//! | `serde` | `Serialize` and `Deserialize` for [`Mover`], [`Controller`], [`Tuning`], [`Input`] and [`Decay`]. |
//! | `compact` | `serde`, the `compact` binary form and `Mover::checksum`, for multiplayer. It needs an allocator. |
//! | `mint` | mint's vectors as arguments. |
//! | `bevy_reflect` | Bevy's `Reflect` for [`Tuning`], as `bevy_anyhz` needs. |

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
#![no_std]

mod brake;
mod chance;
mod check;
mod clock;
#[cfg(feature = "compact")]
pub mod compact;
mod cooldown;
mod decay;
pub mod describe;
mod error;
mod limits;
mod linear;
mod math;
mod mover;
mod moves;
mod old_feel;
mod push;
mod smoothing;
mod spring;
mod tuning;
mod vector;
mod world;

pub use brake::Brake;
pub use chance::Chance;
pub use check::{CheckFailure, check_frame_rates};
pub use clock::Clock;
pub use cooldown::Cooldown;
pub use decay::{Decay, exp_decay};
pub use error::Error;
pub use glam;
pub use linear::{accelerate, move_toward};
pub use mover::{
    Advance, Contact, Event, EventKind, Events, Input, Key, Motion, Mover, Name, Play, Shown,
    Tether,
};
pub use moves::{Controller, Move};
pub use old_feel::{OldFeel, Order};
pub use push::{Heft, Nudger, Push, Pusher, RigidBodies, RigidBody};
pub use smoothing::Rotation;
pub use spring::Spring;
pub use tuning::{Blend, BodyShape, Face, Handling, Heading, Law, Mode, Tuning};
pub use vector::{Step, Vector};
pub use world::{Change, Course, Down, Floor, Gravity, Hit, OpenAir, Sweep, Track, World, Zone};
