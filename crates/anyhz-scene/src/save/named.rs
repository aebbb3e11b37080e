//! The moves with the name of each value, so that one which a save lacks takes its default.
//!
//! JSON's text would lose the sign of a zero, and with it the checksum.

use std::sync::OnceLock;

use anyhz_moves::Moves;
use serde::{Deserialize, Serialize};

use crate::Error;

/// How a library gets at the names of values. The web has JavaScript's objects for that, and so
/// keeps serde's code for maps out of its download.
pub trait Naming {
    /// Every member of a struct, however deep.
    fn entries(value: &impl Serialize) -> Result<Vec<Entry>, Error>;

    /// The moves that some of those entries make.
    fn moves(entries: &[Entry]) -> Result<Moves, Error>;
}

/// One value of a tree, which follows the table or list that it is in.
#[derive(Clone, Deserialize, Serialize, PartialEq)]
pub struct Entry {
    /// Zero for a member of the outermost table.
    pub depth: u8,
    /// Empty in a list.
    pub name: String,
    /// What it is.
    pub value: Value,
}

/// Stored by position, so a new kind goes last.
#[derive(Clone, Deserialize, Serialize, PartialEq)]
pub enum Value {
    /// `None`.
    Null,
    /// A `bool`.
    Flag(bool),
    /// A number that is shorter this way.
    Whole(u32),
    /// Any other, as a little-endian `f64`.
    Bits([u8; 8]),
    /// A choice.
    Text(String),
    /// A struct.
    Table,
    /// A tuple or an array.
    List,
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        match number as u32 {
            whole if f64::from(whole).to_bits() == number.to_bits() => Self::Whole(whole),
            _ => Self::Bits(number.to_le_bytes()),
        }
    }
}

/// All of `moves`, but for each move that it lacks and each memory that is blank. The settings of a
/// move are kept whole, since a later release may have other defaults.
pub(super) fn stored<N: Naming>(moves: &Moves) -> Result<Vec<Entry>, Error> {
    // Listing is most of the cost of a save.
    static BLANK: OnceLock<Result<Vec<Entry>, Error>> = OnceLock::new();
    let blank =
        BLANK.get_or_init(|| N::entries(&Moves::default())).as_ref().map_err(Error::clone)?;
    let all = N::entries(moves)?;
    let is_within = |_: &Entry, next: &Entry| next.depth > 1;
    let is_kept = |part: &&[Entry]| {
        matches!(part, [Entry { depth: 0, value: Value::Table, .. }])
            || !blank.chunk_by(is_within).any(|blank| blank == *part)
    };
    Ok(all.chunk_by(is_within).filter(is_kept).flatten().cloned().collect())
}
