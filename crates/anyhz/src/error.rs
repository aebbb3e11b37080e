use core::time::Duration;

use glam::DVec3;

use crate::limits::MAX_REACTIONS;
use crate::tuning::BodyShape;

/// Something that was refused. It changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number was NaN, or infinite where infinity has no meaning.
    #[error("{name} must be a finite number")]
    #[non_exhaustive]
    NotFinite {
        /// The argument or setting.
        name: &'static str,
    },
    /// A number was below its range.
    #[error("{name} must be at least {min}, but is {value:?}")]
    #[non_exhaustive]
    TooSmall {
        /// The argument or setting.
        name: &'static str,
        /// What was given.
        value: f64,
        /// The least that is allowed.
        min: f64,
    },
    /// A number, or the length of a vector, was above its range.
    #[error("{name} must be at most {max}, but is {value:?}")]
    #[non_exhaustive]
    TooLarge {
        /// The argument or setting.
        name: &'static str,
        /// What was given.
        value: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A number or direction that must not be zero was.
    #[error("{name} must not be zero")]
    #[non_exhaustive]
    Zero {
        /// The argument or setting.
        name: &'static str,
    },
    /// A time came before one that it must follow.
    #[error("time cannot run back from {earliest:?} to {time:?}")]
    #[non_exhaustive]
    TimeReversed {
        /// What was given.
        time: Duration,
        /// The time that it must not precede.
        earliest: Duration,
    },
    /// A key of a motion was not later than the one before it, or than the start.
    #[error(
        "keys must be in order of time from the start, but one at {time:?} s follows {after:?} s"
    )]
    #[non_exhaustive]
    KeysOutOfOrder {
        /// The key's.
        time: f64,
        /// That of the one before.
        after: f64,
    },
    /// A list in a mover was full.
    #[error("a mover has room for only {max} {name}")]
    #[non_exhaustive]
    TooMany {
        /// What it is a list of.
        name: &'static str,
        /// How many it holds.
        max: usize,
    },
    /// [`Mover::apply`](crate::Mover::apply) was given a teleport or an up.
    #[error(
        "a teleport or a change of up needs a world, so call teleport or set_up, or put it in a replay"
    )]
    NeedsWorld,
    /// A game's reactions kept causing more events, with next to no time between them.
    #[error(
        "over {MAX_REACTIONS} events came within a millisecond, so a reaction must be causing its own event"
    )]
    Overrun,
    /// A reaction to an event advanced the mover, or put another time's in its place.
    #[error("the mover was advanced or rolled back in the middle of an advance")]
    AdvancedWithin,
    /// The body has a shape that the world does not [support](crate::World::supports).
    #[error("the body is a {shape:?}, but World::supports says that this world cannot sweep one")]
    #[non_exhaustive]
    UnsupportedShape {
        /// The body's.
        shape: BodyShape,
    },
    /// The body's up is not y, or was to be turned from it, in a world that does not
    /// [support that](crate::World::supports_tilt).
    #[error(
        "up must be y, since World::supports_tilt says that this world cannot sweep a tilted body"
    )]
    UnsupportedTilt,
    /// A state could not be read from its compact form, or written in it.
    #[error("this is not a usable state: {cause}")]
    #[non_exhaustive]
    BadState {
        /// What is wrong with it.
        cause: &'static str,
    },
    /// Two moves or settings cannot be used together.
    #[error("{name} cannot be combined with {other}: {cause}")]
    #[non_exhaustive]
    Conflict {
        /// The one.
        name: &'static str,
        /// The other.
        other: &'static str,
        /// Why not.
        cause: &'static str,
    },
}

impl Error {
    /// Refuses a setting of a [`Move`](crate::Move) that is not in `min..=max`, as the mover does its own.
    pub fn check_range(name: &'static str, value: f64, min: f64, max: f64) -> Result<(), Self> {
        within(name, value, min, max).map(drop)
    }

    /// An [`Error::Conflict`].
    pub fn conflict(name: &'static str, other: &'static str, cause: &'static str) -> Self {
        Self::Conflict { name, other, cause }
    }

    /// The argument or setting at fault, such as `"dt"` or `"air.friction"`.
    pub fn name(&self) -> &'static str {
        match *self {
            Self::NotFinite { name }
            | Self::TooSmall { name, .. }
            | Self::TooLarge { name, .. }
            | Self::TooMany { name, .. }
            | Self::Conflict { name, .. }
            | Self::Zero { name } => name,
            Self::TimeReversed { .. } | Self::AdvancedWithin => "time",
            Self::NeedsWorld => "teleport",
            Self::KeysOutOfOrder { .. } => "keys",
            Self::UnsupportedTilt => "up",
            Self::BadState { .. } => "state",
            Self::Overrun => "events",
            Self::UnsupportedShape { .. } => "shape",
        }
    }
}

/// Passes `value` if it is in `min..=max`. Infinity passes only where it is a bound.
pub(crate) fn within(name: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Error> {
    if (min..=max).contains(&value) {
        Ok(value + 0.0) // Turns -0 into 0, whose reciprocal is the right infinity.
    } else if !value.is_finite() {
        Err(Error::NotFinite { name })
    } else if value < min {
        Err(Error::TooSmall { name, value, min })
    } else {
        Err(Error::TooLarge { name, value, max })
    }
}

pub(crate) fn non_negative(name: &'static str, value: f64) -> Result<f64, Error> {
    within(name, value, 0.0, f64::MAX)
}

pub(crate) fn positive(name: &'static str, value: f64) -> Result<f64, Error> {
    if value == 0.0 { Err(Error::Zero { name }) } else { non_negative(name, value) }
}

pub(crate) fn finite(name: &'static str, vector: DVec3) -> Result<DVec3, Error> {
    if vector.is_finite() { Ok(vector) } else { Err(Error::NotFinite { name }) }
}

pub(crate) fn no_longer_than(name: &'static str, vector: DVec3, max: f64) -> Result<DVec3, Error> {
    within(name, crate::math::length(finite(name, vector)?), 0.0, max)?;
    Ok(vector)
}
