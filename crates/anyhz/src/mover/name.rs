use core::fmt;

use tinyvec::ArrayVec;

use crate::error::{Error, within};
use crate::limits::MAX_NAME;

/// What a game calls one of its timers or buttons: a text of up to 32 bytes, held in place so that
/// a mover stays plain data.
///
/// ```
/// let name = anyhz::Name::new("dash")?;
/// assert!(name == "dash");
/// # Ok::<(), anyhz::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Name(ArrayVec<[u8; MAX_NAME]>);

impl Name {
    /// Refuses a text that is too long.
    pub fn new(text: &str) -> Result<Self, Error> {
        within("the length of a name, in bytes,", text.len() as f64, 0.0, MAX_NAME as f64)?;
        Ok(Self(text.bytes().collect()))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        self.0 == text.as_bytes()
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// Stored as its text.
#[cfg(feature = "serde")]
impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Name {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;

        impl serde::de::Visitor<'_> for Text {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Name, E> {
                Name::new(text).map_err(E::custom)
            }
        }

        deserializer.deserialize_str(Text)
    }
}
