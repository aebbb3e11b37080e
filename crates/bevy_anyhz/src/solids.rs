use std::fmt;

use anyhz::{Hit, Sweep, World};
use bevy_ecs::resource::Resource;

use crate::frame::Clocks;

/// Solids of your own that every character collides with, beside or instead of Avian's: an
/// [`anyhz::Floor`], an `anyhz_parry::Level`, or a tile map that implements [`anyhz::World`].
///
/// The sweeps that it is asked are timed on the clock of `Time::elapsed`.
#[derive(Resource)]
pub struct Solids(Box<dyn World + Send + Sync>);

impl Solids {
    /// Takes any world. To change it, insert another.
    pub fn new(world: impl World + Send + Sync + 'static) -> Self {
        Self(Box::new(world))
    }
}

impl fmt::Debug for Solids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solids").finish_non_exhaustive()
    }
}

/// All that one character collides with. Each mover has its own clock, and solids have the app's.
pub(crate) struct Surroundings<'a> {
    pub colliders: &'a dyn World,
    pub solids: Option<&'a Solids>,
    pub clocks: Clocks,
}

impl World for Surroundings<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut sweep = *sweep;
        sweep.time = self.clocks.to_app(sweep.time);
        (self.colliders, self.solids.map(|solids| &*solids.0)).sweep(&sweep)
    }
}
