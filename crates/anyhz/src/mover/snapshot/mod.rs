//! The stored forms of a mover.
//!
//! Each version is a set of structs of its own, which never change once released: a positional
//! format knows a field only by its place. A curve follows from its state, so only where it stops
//! is stored. Only the latest version is written.

mod frozen;
mod restore;
#[cfg_attr(anyhz_npm, allow(dead_code))]
mod v1;
mod v2;
mod v3;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::advance::Timeline;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box it with")]
enum Snapshot {
    #[cfg(not(anyhz_npm))]
    V1(v1::V1),
    /// The npm package reads only the compact form, which began with version 2.
    #[cfg(anyhz_npm)]
    V1,
    V2(v2::V2),
    V3(v3::V3),
}

impl Serialize for Timeline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_variant("Snapshot", 2, "v3", &v3::V3::from(self))
    }
}

impl<'de> Deserialize<'de> for Timeline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let restored = match Snapshot::deserialize(deserializer)? {
            #[cfg(not(anyhz_npm))]
            Snapshot::V1(stored) => stored.restore(),
            #[cfg(anyhz_npm)]
            Snapshot::V1 => Err(crate::Error::BadState { cause: "no release saved it so" }),
            Snapshot::V2(stored) => stored.restore(),
            Snapshot::V3(stored) => stored.restore(),
        };
        restored.map_err(|error| de::Error::custom(format_args!("bad snapshot: {error}")))
    }
}
