//! The laws of motion: a start and some settings give a curve, its span and its peak acceleration.
//! Nothing here knows of the world or of buttons.
//!
//! | Modules | Job |
//! |---|---|
//! | `steering`, `fall`, `spin` | The curves |
//! | `fit`, `forces` | A curve for any smooth acceleration, and for those that the laws are made of |
//! | `decay`, `strafe`, `tether` | The laws, a piece at a time |
//! | `drive`, `segment` | The law in force, and the whole of one piece of path |

mod decay;
mod drive;
mod fall;
mod fit;
mod forces;
mod segment;
mod spin;
mod steering;
mod strafe;
mod tether;

pub use self::decay::Rates;
pub use self::drive::{Drive, Rule, Wish};
pub use self::fall::{Fall, Weight};
pub use self::segment::{Height, Segment};
pub use self::spin::Spin;
pub use self::steering::Steering;
pub use self::strafe::Strafe;
pub use self::tether::Tether;
