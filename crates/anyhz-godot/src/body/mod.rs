//! The two bodies.
//!
//! | Module | Job |
//! |---|---|
//! | `class`, `readings`, `guide` | Their members, written once |
//! | `rig` | The lock on all the rest |
//! | `body_2d`, `body_3d`, `host`, `native` | The node, in the mover's units |
//! | `outline`, `stature`, `settings` | Its shape and settings, as the mover takes them |
//! | `driver`, `anchor`, `bearing`, `surroundings` | Keeping a mover, its node and its world in step |
//! | `frame`, `signal`, `pushing`, `blending` | One frame, and what comes of it |
//! | `agenda` | Calls at their own times within a frame |
//! | `together` | One frame of a group |
//! | `mirror` | The engine's record of its contacts, under `advance` |
//! | `stock` | `move_and_slide` |
//! | `stored`, `variables` | Its state as bytes |

mod agenda;
mod anchor;
mod bearing;
mod blending;
mod body_2d;
mod body_3d;
mod class;
mod driver;
mod frame;
mod guide;
mod host;
mod mirror;
mod native;
mod outline;
mod pushing;
mod readings;
mod rig;
mod settings;
mod signal;
mod stature;
mod stock;
mod stored;
mod surroundings;
pub mod together;
pub mod variables;

pub use self::body_2d::AnyhzBody2D;
pub use self::body_3d::AnyhzBody3D;
pub use self::frame::{Companion, advance};
pub use self::rig::{Body, with};
pub use self::stored::check_state;
