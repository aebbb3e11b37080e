/// A volume that is not solid, such as water or a jump pad. A body reports entering and leaving it.
#[doc(alias = "trigger", alias = "sensor", alias = "Area3D")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Zone {
    /// Any number that tells this zone from others.
    pub id: u64,
    /// One bit for each kind that it is of, as in an engine's collision layers.
    pub layers: u32,
}

impl Zone {
    /// Puts the two together.
    pub fn new(id: u64, layers: u32) -> Self {
        Self { id, layers }
    }
}
