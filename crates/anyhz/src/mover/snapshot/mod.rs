//! The stored forms of a mover.
//!
//! Each version is a set of structs of its own, which never change once released: a positional
//! format knows a field only by its place. A segment follows from its state, so only where it stops
//! is stored.

mod restore;
mod v1;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::advance::Timeline;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Snapshot {
    V1(v1::V1),
}

impl Serialize for Timeline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Snapshot::V1(self.into()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Timeline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Snapshot::V1(stored) = Snapshot::deserialize(deserializer)?;
        stored.restore().map_err(|error| de::Error::custom(format_args!("bad snapshot: {error}")))
    }
}
