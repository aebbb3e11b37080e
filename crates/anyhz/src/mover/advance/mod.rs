//! The order of things: how the laws, the contacts and the controls take turns.
//!
//! Frames read the motion and never change it. A [`State`] is the mover at the start of a segment,
//! and a [`Plan`] is the path from there, already swept through the world. A frame only moves the
//! clock along the plan. The state moves when a plan runs out or an input changes something.

mod arrive;
mod carry;
mod crease;
pub mod draw;
mod events;
mod eye;
mod face;
mod frame;
mod inputs;
mod jam;
mod notice;
mod plan;
mod report;
mod root;
mod settle;
mod state;
mod stride;
mod timeline;
mod up;
mod watch;
mod zones;

pub use self::carry::Hook;
pub use self::events::Events;
pub use self::frame::Frame;
pub use self::state::State;
pub use self::timeline::Timeline;
pub use self::zones::Outlook;
#[cfg(feature = "serde")]
pub use self::{arrive::Destination, eye::Eye, jam::Jam, jam::Recent, plan::Plan, up::Lag, up::Up};
#[cfg(feature = "serde")]
pub use self::{zones::Room, zones::Zones};
