//! The moves, one to a file.

mod air_jump;
mod dash;
mod fly;
mod grapple;
mod held_jump;
mod hop;
mod ladder;
mod mantle;
mod slide;
mod sprint;
mod swim;
mod wall_jump;
mod wall_run;
mod wall_slide;

pub use self::air_jump::AirJump;
pub use self::dash::Dash;
pub use self::fly::Fly;
pub use self::grapple::Grapple;
pub use self::held_jump::HeldJump;
pub use self::hop::Hop;
pub use self::ladder::Ladder;
pub use self::mantle::Mantle;
pub use self::slide::Slide;
pub use self::sprint::Sprint;
pub use self::swim::Swim;
pub use self::wall_jump::WallJump;
pub use self::wall_run::WallRun;
pub use self::wall_slide::WallSlide;
