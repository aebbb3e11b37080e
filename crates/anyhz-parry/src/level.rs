use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep, World};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::partitioning::Bvh;

use crate::error::{Cause, Error, MAX_LENGTH, MAX_SPEED, each_within, within};
use crate::geometry::{self, Geometry, Unmoved};
use crate::solid::Solid;

/// A set of solids. In hits and events, each is numbered by its place in the set, from zero.
///
/// Still solids, and the triangles of each mesh, are kept in bounding-volume trees. Every sweep
/// checks the bounds of every moving solid.
#[derive(Clone, Debug, Default)]
pub struct Level {
    bodies: Vec<Body>,
    /// Leaves for all bodies, where they were at time zero. Those of `moving` ones are ignored.
    tree: Bvh,
    moving: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Body {
    geometry: Geometry,
    bounds: Aabb,
    /// Where its origin is at `since`.
    position: DVec3,
    since: Duration,
    velocity: DVec3,
    has_moved: bool,
    friction_scale: f64,
}

impl Level {
    /// Checks the solids and builds their trees.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Result<Self, Error> {
        let body = |(solid, given)| Body::new(given).map_err(|cause| Error { solid, cause });
        let bodies = solids.into_iter().enumerate().map(body).collect::<Result<Vec<_>, _>>()?;
        let tree = geometry::tree(bodies.iter().map(|body| body.bounds.translated(body.position)));
        let moving = (0..bodies.len()).filter(|&index| bodies[index].has_moved).collect();
        Ok(Self { bodies, tree, moving })
    }

    /// Gives a solid a new velocity, in m/s, from `time` on.
    ///
    /// To keep paths the same at every frame rate, advance each mover to `time`, call this, and
    /// then call [`Mover::world_changed`](anyhz::Mover::world_changed). The level forgets how the
    /// solid moved before, so a rollback past `time` needs a clone of the level from then.
    pub fn set_velocity(
        &mut self,
        solid: usize,
        velocity: impl Into<DVec3>,
        time: Duration,
    ) -> Result<(), Error> {
        let fault = |cause| Error { solid, cause };
        let body = self.bodies.get_mut(solid).ok_or(fault(Cause::NoSuchSolid))?;
        let velocity =
            each_within("velocity", velocity.into(), -MAX_SPEED, MAX_SPEED).map_err(fault)?;
        (body.position, body.since, body.velocity) = (body.position_at(time), time, velocity);
        if !std::mem::replace(&mut body.has_moved, true) {
            self.moving.push(solid);
        }
        Ok(())
    }

    /// Where the origin of a solid is at `time`, for drawing it.
    pub fn position(&self, solid: usize, time: Duration) -> Option<DVec3> {
        Some(self.bodies.get(solid)?.position_at(time))
    }
}

impl World for Level {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let reach = geometry::reach(sweep);
        let near = self.tree.intersect_aabb(&reach).map(|index| index as usize);
        let still = near.filter(|&index| !self.bodies[index].has_moved);
        let hit = |index: usize| self.bodies[index].sweep(sweep, index as u64);
        sweep.first(still.chain(self.moving.iter().copied()).filter_map(hit))
    }
}

impl Body {
    fn new(solid: Solid) -> Result<Self, Cause> {
        let geometry = Geometry::new(solid.shape, solid.rotation)?;
        Ok(Self {
            bounds: geometry.bounds(),
            geometry,
            position: each_within("position", solid.position, -MAX_LENGTH, MAX_LENGTH)?,
            since: Duration::ZERO,
            velocity: each_within("velocity", solid.velocity, -MAX_SPEED, MAX_SPEED)?,
            has_moved: solid.velocity != DVec3::ZERO,
            friction_scale: within("friction_scale", solid.friction_scale, 0.0, 1e4)?,
        })
    }

    fn position_at(&self, time: Duration) -> DVec3 {
        self.position + self.velocity * (time.as_secs_f64() - self.since.as_secs_f64())
    }

    /// Sweeps in the body's own frame, where it stands still.
    fn sweep(&self, sweep: &Sweep, solid: u64) -> Option<Hit> {
        let (origin, travel) =
            (self.position_at(sweep.time), self.velocity * sweep.duration.as_secs_f64());
        let mut relative = *sweep;
        relative.from -= origin;
        relative.motion -= travel;
        if !self.bounds.intersects(&geometry::reach(&relative)) {
            return None;
        }
        let mut hit = self.geometry.sweep(&relative, &Unmoved)?;
        hit.point += origin + travel * hit.fraction;
        (hit.solid, hit.velocity, hit.friction_scale) = (solid, self.velocity, self.friction_scale);
        Some(hit)
    }
}
