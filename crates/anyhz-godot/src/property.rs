//! The library's settings, as Godot's properties.

use anyhz::{Blend, Decay, Error, Heading, Law};
use godot::prelude::*;

use crate::convert::{narrow, wide};

/// The number that stands for `None`.
const UNSET: f64 = -1.0;

/// How a setting shows as a property.
pub trait Property: Sized {
    type Shown;
    fn show(self) -> Self::Shown;
    fn take(shown: Self::Shown) -> Result<Self, Error>;
}

impl Property for f64 {
    type Shown = f64;
    fn show(self) -> f64 {
        self
    }
    fn take(shown: f64) -> Result<Self, Error> {
        Ok(shown)
    }
}

impl Property for bool {
    type Shown = bool;
    fn show(self) -> bool {
        self
    }
    fn take(shown: bool) -> Result<Self, Error> {
        Ok(shown)
    }
}

impl Property for Decay {
    type Shown = f64;
    fn show(self) -> f64 {
        self.rate()
    }
    fn take(shown: f64) -> Result<Self, Error> {
        Self::from_rate(shown)
    }
}

impl<T: Property<Shown = f64>> Property for Option<T> {
    type Shown = f64;
    fn show(self) -> f64 {
        self.map_or(UNSET, T::show)
    }
    fn take(shown: f64) -> Result<Self, Error> {
        // A slider passes through the values between.
        (!(UNSET..0.0).contains(&shown)).then(|| T::take(shown)).transpose()
    }
}

impl Property for u32 {
    type Shown = i64;
    fn show(self) -> i64 {
        self.into()
    }
    fn take(shown: i64) -> Result<Self, Error> {
        Error::check_range("it", shown as f64, 0.0, Self::MAX.into()).map(|()| shown as Self)
    }
}

impl Property for [f64; 3] {
    type Shown = Vector3;
    fn show(self) -> Vector3 {
        narrow(self.into())
    }
    fn take(shown: Vector3) -> Result<Self, Error> {
        Ok(wide(shown).into())
    }
}

/// In the order of the inspector's list.
const LAWS: [Law; 3] = [Law::Decay, Law::Approach, Law::Strafe];

impl Property for Law {
    type Shown = i64;
    fn show(self) -> i64 {
        LAWS.iter().position(|&law| law == self).unwrap_or_default() as i64
    }
    fn take(shown: i64) -> Result<Self, Error> {
        Error::check_range("law", shown as f64, 0.0, (LAWS.len() - 1) as f64)?;
        Ok(LAWS[shown as usize])
    }
}

impl Property for Blend {
    type Shown = bool;
    fn show(self) -> bool {
        self == Self::Linear
    }
    fn take(linear: bool) -> Result<Self, Error> {
        Ok(if linear { Self::Linear } else { Self::Clamped })
    }
}

impl Property for Heading {
    type Shown = bool;
    fn show(self) -> bool {
        self == Self::Full
    }
    fn take(full: bool) -> Result<Self, Error> {
        Ok(if full { Self::Full } else { Self::Horizontal })
    }
}
