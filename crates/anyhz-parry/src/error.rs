use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};

/// The largest size or coordinate, in metres.
pub(crate) const MAX_LENGTH: f64 = 1e9;

/// The highest speed of a solid, in m/s.
pub(crate) const MAX_SPEED: f64 = 1e4;

/// The fastest spin of a solid about each axis, in radians a second.
pub(crate) const MAX_SPIN: f64 = 500.0;

/// The latest time, in seconds. A mover's clock stops here too.
pub(crate) const MAX_TIME: f64 = 1e10;

/// A solid that was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("solid {solid}: {cause}")]
#[non_exhaustive]
pub struct Error {
    /// Its place in the level, from zero.
    pub solid: usize,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a solid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// A number is not finite, or is out of its range.
    #[error("{name} must be a finite number from {min:?} to {max:?}, but is {value:?}")]
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        name: &'static str,
        /// What was given.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A triangle names a vertex that is not there.
    #[error("a triangle uses vertex {index}, but there are only {count}")]
    #[non_exhaustive]
    MissingVertex {
        /// The vertex, from zero.
        index: u32,
        /// How many there are.
        count: usize,
    },
    /// A mesh or hull has no triangle with any area.
    #[error("it has no triangle with any area")]
    Empty,
    /// Its gravity is not valid.
    #[error("gravity: {0}")]
    Gravity(anyhz::Error),
    /// The level has no solid with that number.
    #[error("there is no such solid")]
    NoSuchSolid,
    /// The level had a solid with that number.
    #[error("it has been removed")]
    Removed,
    /// A move's times are the wrong way round.
    #[error("a move cannot start at {from:?} and end at {to:?}")]
    #[non_exhaustive]
    EndsBeforeStart {
        /// When it starts.
        from: Duration,
        /// When it ends.
        to: Duration,
    },
    /// Changes were saved from a level that was built with other solids.
    #[error("the saved level was built with {saved} solids, and this one with {count}")]
    #[non_exhaustive]
    OtherLevel {
        /// How many that one had.
        saved: usize,
        /// How many this one had.
        count: usize,
    },
}

pub(crate) fn unit(rotation: DQuat) -> Result<DQuat, Cause> {
    within("the rotation's length", rotation.length(), 0.99, 1.01)?;
    Ok(rotation.normalize())
}

pub(crate) fn within(name: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Cause> {
    let fault = Cause::OutOfRange { name, value, min, max };
    (min..=max).contains(&value).then_some(value).ok_or(fault)
}

pub(crate) fn each_within(
    name: &'static str,
    vector: DVec3,
    min: f64,
    max: f64,
) -> Result<DVec3, Cause> {
    for value in vector.to_array() {
        within(name, value, min, max)?;
    }
    Ok(vector)
}
