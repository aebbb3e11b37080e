//! The pilot that a controls node gives a body.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Mode, Mover, OpenAir, World};
use anyhz_host::{Pilot, Stage};

use super::Driver;
use crate::body::host::Host;

impl<H: Host> Driver<H> {
    /// A new one starts with this yaw, or else the node's, and this pitch.
    pub fn pilot(&mut self, host: &mut H, angles: (Option<f64>, f64)) -> (&mut Pilot, &Mover) {
        if self.body.pilot.is_none() {
            self.take_in(host);
            let yaw = angles.0.unwrap_or(self.node_yaw(host));
            self.body.pilot = Some(Pilot::default());
            Self::report("yaw", self.body.set_look_angles(yaw, angles.1));
        }
        (self.body.pilot.get_or_insert_default(), &self.body.mover)
    }

    /// That of a view which looks the way that the node faces.
    pub(super) fn node_yaw(&self, host: &H) -> f64 {
        let side = if self.bearing.is_reversed() { -1.0 } else { 1.0 };
        let back = self.body.mover.to_frame(host.basis().z_axis) * side;
        libm::atan2(back.x, back.z)
    }

    /// Where the player sees from, with the node, which keeps to where its floor is drawn. A side view's
    /// camera is the game's own.
    pub fn pilots_view(&self, host: &H) -> Option<(DVec3, DQuat)> {
        let around = self.around.as_ref().filter(|_| host.is_space_free());
        let world = around.map_or(&OpenAir as &dyn World, |around| around.world());
        let view = self.body.view(world).filter(|_| host.mode() != Mode::SideView)?;
        Some((view.position + (self.foot(host) - self.body.mover.drawn_pose().0), view.rotation))
    }
}
