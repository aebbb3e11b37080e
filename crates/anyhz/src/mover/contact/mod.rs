//! Planes, support and footing, as functions over a [`Body`] and a [`Probe`] of the world.
//! Nothing here knows of buttons or timers.
//!
//! Each module uses only those in the rows above it.
//!
//! | Modules | Job |
//! |---|---|
//! | `shape`, `surface`, `bounds` | The body's build, one plane, and the solver for a few |
//! | `body`, `probe` | Where the body is and what holds it, and how to ask the world |
//! | `walls`, `toe`, `step` | What walls do to the motion, what is under a flat foot's rim, and which steep surfaces are steps |
//! | `slide`, `footing`, `nudge` | What steep ground does to the motion, which surfaces are ground, and which corners are let off |
//! | `ramp` | When a slope throws the body |
//! | `touch`, `survey` | Meeting a surface, and finding when that will be |
//! | `follow`, `place`, `rope` | Keeping the held planes true, starting somewhere new, and what a tether allows |

mod body;
mod bounds;
pub mod follow;
mod footing;
pub mod nudge;
pub mod place;
mod probe;
pub mod ramp;
pub mod rope;
mod shape;
pub mod slide;
mod step;
mod surface;
mod survey;
mod toe;
pub mod touch;
pub mod walls;

pub use self::body::{Body, Support};
pub use self::probe::{Align, Probe};
pub use self::shape::{Build, Shape};
pub use self::surface::Surface;
pub use self::survey::{Stop, Survey};
