//! The order of things: how the laws, the contacts and the controls take turns.
//!
//! Frames read the motion and never change it. A [`State`] is the mover at the start of a segment,
//! and a [`Plan`] is the path from there, already swept through the world. A frame only moves the
//! clock along the plan. The state moves when a plan runs out or an input changes something.

mod crease;
pub mod draw;
mod events;
mod eye;
mod frame;
mod inputs;
mod jam;
mod notice;
mod plan;
mod report;
mod settle;
mod state;
mod stride;
mod timeline;
mod watch;
mod zones;

pub use self::events::Events;
pub use self::frame::Frame;
pub use self::state::State;
pub use self::timeline::Timeline;
pub use self::zones::Outlook;
#[cfg(feature = "serde")]
pub use self::{eye::Eye, jam::Jam, jam::Recent, plan::Plan, zones::Zones};
