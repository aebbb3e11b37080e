//! What each setting and event is, as data. Adapters, editors and the manual are made from it.
//!
//! ```
//! use anyhz::Tuning;
//! use anyhz::describe::{Described, Value};
//!
//! let gravity = Tuning::KIND.members().iter().find(|it| it.name == "gravity").unwrap();
//! assert_eq!(gravity.unit, "m/s²");
//!
//! let mut tuning = Tuning::default();
//! tuning.at("air.speed").unwrap().assign(Value::Number(3.0))?;
//! assert_eq!(tuning.air.speed, 3.0);
//! # Ok::<(), anyhz::Error>(())
//! ```

mod declare;
mod field;

pub(crate) use self::declare::choices;
pub use self::field::{Described, Field, Value};
use crate::limits::MAX_SETTING;
pub use crate::mover::Detail;
use crate::tuning::Law;

/// One setting, or a table of them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The name of its field.
    pub name: &'static str,
    /// Its doc comment.
    pub help: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Such as `"m/s"`, or empty.
    pub unit: &'static str,
    /// The least and the most of a number, or of each part of a vector.
    pub range: (f64, f64),
    /// Where a slider ends, if that is not as usual for the unit.
    pub slider: Option<f64>,
    /// The setting of the same table that it follows while it is unset. Empty if it has to be set.
    pub follows: &'static str,
    /// The laws that read it. Empty if all do.
    pub laws: &'static [Law],
    /// The heading that it is listed under, or empty.
    pub group: &'static str,
}

/// What a setting holds.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A `bool`.
    Flag,
    /// A whole number.
    Count,
    /// An `f64`.
    Number,
    /// A [`Decay`](crate::Decay).
    Rate,
    /// x, y and z.
    Vector,
    /// An enum.
    Choice {
        /// The name of its type.
        name: &'static str,
        /// The names of its variants, in order.
        options: &'static [&'static str],
    },
    /// More settings.
    Table {
        /// The name of its type.
        name: &'static str,
        /// That type's doc comment.
        help: &'static str,
        /// In the order of its fields.
        members: &'static [Setting],
    },
}

impl Setting {
    /// The range of a number whose declaration gives none.
    pub const USUAL_RANGE: (f64, f64) = (0.0, MAX_SETTING);

    /// A field of type `T`, with nothing more said of it.
    pub const fn new<T: Described>(name: &'static str, help: &'static str) -> Self {
        let (kind, range) = (T::KIND, Self::USUAL_RANGE);
        Self { name, help, kind, unit: "", range, slider: None, follows: "", laws: &[], group: "" }
    }
}

impl Kind {
    /// Those of a table. Any other kind has none.
    pub fn members(self) -> &'static [Setting] {
        if let Self::Table { members, .. } = self { members } else { &[] }
    }
}
