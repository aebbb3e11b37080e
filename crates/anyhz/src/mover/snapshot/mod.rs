//! The stored forms of a mover.
//!
//! Each version is a set of structs of its own, which never change once released: a positional
//! format knows a field only by its place. A segment follows from its state, so only where it stops
//! is stored.

mod frozen;
mod restore;
mod settings;
mod v1;
mod v2;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::advance::Timeline;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box it with")]
enum Snapshot {
    V1(v1::V1),
    V2(v2::V2),
}

impl Serialize for Timeline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Snapshot::V2(self.into()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Timeline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let restored = match Snapshot::deserialize(deserializer)? {
            Snapshot::V1(stored) => stored.restore(),
            Snapshot::V2(stored) => stored.restore(),
        };
        restored.map_err(|error| de::Error::custom(format_args!("bad snapshot: {error}")))
    }
}
