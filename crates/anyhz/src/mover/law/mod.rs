//! The laws of motion: a start and some settings give a curve, its span and its peak acceleration.
//! Nothing here knows of the world or of buttons.

mod fall;
mod segment;
mod steering;
mod whirl;

pub use self::fall::Fall;
pub use self::segment::{Height, Segment};
pub use self::steering::Law;
pub use self::whirl::Whirl;
