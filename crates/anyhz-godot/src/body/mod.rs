//! The two bodies. `class` declares their members once, over a [`driver::Driver`], and each has a
//! [`Host`] for its kind of node.

mod body_2d;
mod body_3d;
mod class;
mod driver;
mod frame;
mod host;
mod outline;
mod pushing;
mod settings;
mod signal;
mod slide;
mod stored;
mod surroundings;

pub use self::body_3d::AnyhzBody3D;
pub use self::driver::Pilot;
pub use self::frame::{Companion, advance};
