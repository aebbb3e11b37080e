//! What moves remember between events. Times are on the mover's clock.

use core::time::Duration;

use anyhz::glam::DVec3;

/// What one move remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Record {
    pub is_active: bool,
    /// When it last started.
    pub began: Duration,
    /// While it is active, when its time is up. Otherwise, when it can start again.
    pub until: Duration,
    /// How often it has started since it was last [refilled](crate::rule::Rule::refills).
    pub uses: u32,
    /// A direction or a normal in the body's frame, or a point in the world. Each move says which.
    pub vector: DVec3,
}

/// What all the moves know of the past.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Past {
    /// A press of jump that nothing has jumped from yet.
    pub jump_pressed_at: Option<Duration>,
    /// The direction of the latest walk, or zero.
    pub facing: DVec3,
    /// The normal of the latest upright wall, and the last time that the body touched it.
    pub wall: Option<(DVec3, Duration)>,
    pub was_on_wall: bool,
    /// Whether the tuning in force is the moves'.
    pub is_overriding: bool,
    /// When the dash has all of its charges again.
    pub dash_charged_at: Duration,
}
