//! What a node was last given, to tell what a script has changed since.

use anyhz::glam::DVec3;
use anyhz::{Error, Input};

use super::host::Host;
use crate::convert::Units;

#[derive(Default)]
pub struct Anchor {
    /// `None` while the node, and not the mover, says where the body is.
    origin: Option<DVec3>,
    /// The same within its parent, and whether the body was being carried.
    local: DVec3,
    is_carried: bool,
    velocity: DVec3,
}

impl Anchor {
    /// A carried body that only its parent has moved is where the mover will have it.
    pub fn is_holding(&self, host: &impl Host) -> bool {
        self.origin.is_some_and(|origin| {
            origin == host.origin() || self.is_carried && self.has_kept_its_place_in_parent(host)
        })
    }

    pub fn has_kept_its_place_in_parent(&self, host: &impl Host) -> bool {
        self.local == host.local_origin()
    }

    /// How far the node has been moved, if it was ever given a place.
    pub fn way_to(&self, origin: DVec3) -> Option<DVec3> {
        self.origin.map(|given| origin - given)
    }

    /// Takes the node's origin to be one that it was given.
    pub fn accept(&mut self, origin: DVec3) {
        self.origin = Some(origin);
    }

    pub fn is_placed(&self) -> bool {
        self.origin.is_some()
    }

    pub fn let_go(&mut self) {
        self.origin = None;
    }

    pub fn put(&mut self, host: &mut impl Host, origin: DVec3, is_carried: bool) {
        // A move costs the engine far more than a question.
        if host.origin() != host.units().meters(host.units().vector(origin)) {
            host.set_origin(origin);
        }
        (self.origin, self.local) = (Some(host.origin()), host.local_origin());
        self.is_carried = is_carried;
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
