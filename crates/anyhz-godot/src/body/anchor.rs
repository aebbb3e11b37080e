//! What a node was last given, to tell what a script has changed since.

use anyhz::glam::DVec3;
use anyhz::{Error, Input};

use super::host::Host;
use crate::convert::Units;

#[derive(Default)]
pub struct Anchor {
    /// `None` while the node, and not the mover, says where the body is.
    origin: Option<DVec3>,
    velocity: DVec3,
}

impl Anchor {
    pub fn is_holding(&self, host: &impl Host) -> bool {
        self.origin.is_some_and(|origin| origin == host.origin())
    }

    pub fn is_at(&self, origin: DVec3) -> bool {
        self.origin == Some(origin)
    }

    pub fn is_placed(&self) -> bool {
        self.origin.is_some()
    }

    pub fn let_go(&mut self) {
        self.origin = None;
    }

    pub fn put(&mut self, host: &mut impl Host, origin: DVec3) {
        host.set_origin(origin);
        self.origin = Some(host.origin());
    }

    pub fn show_velocity(&mut self, host: &mut impl Host, velocity: DVec3) {
        host.set_velocity(velocity);
        self.velocity = host.units().meters(host.units().vector(velocity));
    }

    /// The velocity that a script has set, if it has. A part that it left alone is taken from the
    /// `exact` one, with all its digits, so that `velocity.y = 7` sets y alone.
    pub fn given_velocity(
        &self,
        host: &impl Host,
        exact: impl FnOnce() -> DVec3,
    ) -> Result<Option<DVec3>, Error> {
        let given = host.velocity();
        if given == self.velocity {
            return Ok(None);
        }
        Input::Velocity(given).validate()?;
        Ok(Some(DVec3::select(given.cmpeq(self.velocity), exact(), given)))
    }
}
