//! One body on two machines, whose frames and numbers for solids differ.

use serde::Serialize;

use super::Mover;
use super::advance::Hook;
use crate::compact;
use crate::error::Error;

impl Mover {
    /// A number that two peers compare, at the same [`time`](Self::time), to learn whether they
    /// agree.
    ///
    /// It covers all that is stored, but for what honest peers differ in: the numbers of solids,
    /// and the part of a nanosecond that frames have left over. It allocates nothing.
    pub fn checksum(&self) -> u32 {
        // Only a game's own type can fail to be written.
        self.checksum_with(&()).unwrap_or_default()
    }

    /// As [`checksum`](Self::checksum), and of more state too, such as a controller's moves.
    pub fn checksum_with(&self, more: &impl Serialize) -> Result<u32, Error> {
        let mut shared = *self;
        shared.timeline.clock.carry = 0.0;
        shared.renumber_solids(|_| 0);
        compact::checksum(&(shared, more))
    }

    /// Replaces the number of each solid or zone that the body touches or is about to, for a state that goes
    /// to a world with other numbers.
    pub fn renumber_solids(&mut self, mut renumber: impl FnMut(u64) -> u64) {
        let (state, plan) = (&mut self.timeline.state, &mut self.timeline.plan);
        let body = &mut state.body;
        body.surfaces_mut().for_each(|surface| surface.solid = renumber(surface.solid));
        let ahead = plan.as_mut().and_then(|plan| plan.stop.surface.as_mut());
        let low = state.crawlway.as_mut().and_then(|(_, ground)| ground.as_mut());
        for surface in ahead.into_iter().chain(low) {
            surface.solid = renumber(surface.solid);
        }
        if let Hook::Solid(solid) = &mut state.hook {
            *solid = renumber(*solid);
        }
        self.timeline.zones.renumber(renumber);
    }
}
