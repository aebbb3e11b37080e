//! What an engine adapter for [`anyhz`] needs, so that it has only to translate. This is a frame:
//!
//! ```
//! use anyhz::{Floor, World};
//! use anyhz_host::{Character, Frame, Record, Setup};
//!
//! let (mut character, mut world) = (Character::default(), &Floor::default() as &dyn World);
//! let mut wanted = Setup::default();
//! character.accept(&mut wanted, |refusal| eprintln!("{refusal}"))?;
//! character.set_moves(wanted.moves.as_ref(), world)?;
//!
//! let mut frame = Frame::new(character.mover.begin(1.0 / 60.0)?);
//! while let Some(event) = frame.next(&mut character, &mut world) {
//!     Record::of(&event).inspect(|record| println!("{}", record.kind));
//! }
//! frame.outcome?;
//! # Ok::<(), anyhz::Error>(())
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod angle;
mod character;
mod follow;
mod frame;
mod group;
mod history;
mod neighbour;
mod pilot;
mod record;
mod setup;
mod witness;

pub use angle::{angle_between, turn_by, twist};
pub use character::Character;
pub use follow::{Animation, Animator, Camera, Followers, Orbit, View};
pub use frame::{Frame, Stage, Stale};
pub use group::{Group, Layers, Member, Roll, Turn};
pub use history::{History, Moment};
pub use neighbour::{Gait, Intrusion, Parting};
pub use pilot::{Action, FrameTime, Pilot, Piloting, Scheme};
pub use record::Record;
pub use setup::{Setup, paths};
pub use witness::{Witness, keeps_course};

/// The example in the manual, run as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/groups.md")]
struct Groups;
