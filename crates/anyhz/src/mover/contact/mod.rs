//! Planes, support and footing, as functions over a [`Body`] and a [`Probe`] of the world.
//! Nothing here knows of buttons or timers.
//!
//! Three rules do the work:
//!
//! 1. Every segment starts from a fresh set of contacts. What the body held before decides only
//!    what is news.
//! 2. One solver bounds position, velocity and displacement by that set.
//! 3. A crease holds a body that would only swing across it.
//!
//! Each module uses only those in the rows above it.
//!
//! | Modules | Job |
//! |---|---|
//! | `basis`, `shape`, `surface`, `bounds`, `path` | The body's frame and build, one plane, the nearest point within a few, and a piece of motion |
//! | `body`, `probe` | Where the body is and what holds it, and how to ask the world |
//! | `gather`, `solve` | The planes that are near, and what they allow |
//! | `step` | Which of them are steps |
//! | `classify`, `support`, `steer`, `ramp`, `nudge` | What each plane is, taking and leaving ground, what walls leave of a law, when a slope throws, and which corners are let off |
//! | `footing`, `observe`, `chord` | The ground that is taken, the start of a segment, and where the world ends it |
//! | `place`, `crush`, `rope`, `turn` | Starting somewhere new, having no room, turning to a new up, and what a tether allows |

pub mod basis;
mod body;
mod bounds;
mod chord;
mod classify;
pub mod crush;
mod footing;
pub mod gather;
pub mod nudge;
pub mod observe;
mod path;
pub mod place;
mod probe;
mod ramp;
pub mod rope;
mod shape;
pub mod solve;
pub mod steer;
pub mod step;
pub mod support;
mod surface;
pub mod turn;

pub use self::basis::{Basis, Field};
pub use self::body::{Body, Support};
pub use self::chord::{Chord, Stop};
pub use self::path::{Path, Stride};
pub use self::probe::{Align, Probe};
pub use self::shape::Build;
pub use self::surface::Surface;
