//! The nodes that play a body from input actions. The rules are those of `anyhz_host::Pilot`.
//!
//! | Module | Job |
//! |---|---|
//! | `class`, `controls_2d`, `controls_3d` | The nodes and their members |
//! | `wiring` | What a node does as it enters, in each frame and at each event |
//! | `seat`, `touch`, `pointer` | What one player holds |
//! | `actions` | The Input Map |
//! | `desk`, `keys` | When each event really happened |

mod actions;
mod class;
mod controls_2d;
mod controls_3d;
mod desk;
mod keys;
mod pointer;
mod seat;
mod touch;
mod wiring;

pub use self::desk::close;
