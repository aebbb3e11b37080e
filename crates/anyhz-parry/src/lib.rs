//! A [`World`](anyhz::World) of boxes, spheres, capsules, cylinders, convex hulls and triangle meshes, for
//! servers, tools and games that have no physics engine.
//!
//! ```
//! use anyhz::{Mover, Tuning};
//! use anyhz_parry::{Level, Solid};
//!
//! let level = Level::new([
//!     Solid::cuboid([40.0, 1.0, 40.0]).at([0.0, -0.5, 0.0]),
//!     Solid::cuboid([1.0, 4.0, 40.0]).at([5.5, 2.0, 0.0]),
//! ])?;
//! let mut player = Mover::new(Tuning::default(), [0.0; 3], &level)?;
//! player.set_walk([1.0, 0.0])?;
//! player.advance(2.0, &level)?;
//! assert!((player.position().x - 4.6).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `serde` lets a level's changes be saved.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod cast;
mod collider;
mod error;
mod geometry;
mod level;
mod solid;

pub use cast::{cast_ball, cast_ray};
pub use collider::Collider;
pub use error::{Cause, Error};
pub use geometry::nearest_on_hull;
#[cfg(feature = "serde")]
pub use level::Changes;
pub use level::{Level, Masked, Pose, Snapshot};
pub use solid::Solid;

/// The examples in the README and the manual, run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/decay.md")]
#[doc = include_str!("../../../docs/moves.md")]
#[doc = include_str!("../../../docs/up.md")]
#[doc = include_str!("../../../docs/third-person.md")]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../anyhz/README.md")]
struct Manual;
