use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Hit, Sweep};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};

use crate::error::{Cause, MAX_LENGTH, each_within};
use crate::geometry::{self, Frame, Geometry, Transformed};
use crate::solid::Solid;

/// One shape that can be put anywhere, for a [`World`](anyhz::World) that keeps its own solids,
/// such as an engine's.
#[derive(Clone, Debug)]
pub struct Collider {
    geometry: Geometry,
    bounds: Aabb,
    position: DVec3,
}

impl Collider {
    /// Takes the solid's shape, position and rotation, and leaves its velocity and friction.
    pub fn new(solid: Solid) -> Result<Self, Cause> {
        let position = each_within("position", solid.position, -MAX_LENGTH, MAX_LENGTH)?;
        let geometry = Geometry::new(solid.shape, solid.rotation)?;
        Ok(Self { bounds: geometry.bounds(), geometry, position })
    }

    /// The low and high corners of a box round the shape, before any transform.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        (self.bounds.mins + self.position, self.bounds.maxs + self.position)
    }

    /// The hit on the shape, standing still where `transform` puts it.
    ///
    /// Any shape takes any transform, though a round one that is stretched unevenly costs far more.
    /// A transform that flattens the shape gives no hit.
    pub fn sweep(&self, sweep: &Sweep, transform: DAffine3) -> Option<Hit> {
        self.geometry.sweep(sweep, &self.frame_near(sweep, transform)?)
    }

    /// Calls `found` with each contact of a `body` that comes from [`Sweep::within`].
    pub fn contacts(&self, body: &Sweep, transform: DAffine3, found: &mut dyn FnMut(Hit)) {
        if let Some(frame) = self.frame_near(body, transform) {
            self.geometry.contacts(body, &frame, &mut |hit| found(*hit));
        }
    }

    #[inline]
    fn frame_near(&self, sweep: &Sweep, transform: DAffine3) -> Option<Transformed<false>> {
        let forward = transform * DAffine3::from_translation(self.position);
        let back = forward.matrix3.try_inverse()?;
        let inverse = DAffine3::from_mat3_translation(back, -(back * forward.translation));
        let frame = Transformed { forward, inverse };
        self.bounds.intersects(&frame.local_bounds(geometry::reach(sweep))).then_some(frame)
    }
}
