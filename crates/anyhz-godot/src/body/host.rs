use anyhz::glam::DVec3;
use anyhz::{Mode, RigidBodies};
use godot::prelude::*;

use super::outline::Outline;
use crate::convert::Units;
use crate::physics::Server;

/// A body's node, in the mover's units.
pub trait Host {
    type Units: Units + RigidBodies + 'static;
    type Server: Server<Units = Self::Units>;

    /// The class, for messages.
    const NAME: &'static str;

    fn id(&self) -> InstanceId;
    fn node(&self) -> &Node;
    fn units(&self) -> Self::Units;
    fn physics_node(&self) -> &<Self::Server as Server>::Node;
    fn mode(&self) -> Mode;
    /// The shape, or what is wrong with the node's shapes.
    fn outline(&self) -> Result<Outline, &'static str>;
    fn origin(&self) -> DVec3;
    fn set_origin(&mut self, origin: DVec3);
}
