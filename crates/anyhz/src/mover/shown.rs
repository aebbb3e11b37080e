//! What characters need of each other, to move as a group.

use glam::{DQuat, DVec3};

use super::Mover;
use super::contact::{Body, Probe, solve};
use crate::clock::{self, Nanos};
use crate::error::{Error, no_longer_than};
use crate::limits::MAX_DISTANCE;
use crate::world::World;

/// Three planes fix a point.
const MAX_SLIDES: usize = 3;

/// A body's size and motion at one instant and in the world, from [`Mover::shown`]. Velocities are in m/s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// Its lowest point.
    pub foot: DVec3,
    /// How it is turned about that, if its up is not y.
    pub tilt: Option<DQuat>,
    /// From tip to tip, standing or crouched as it is.
    pub height: f64,
    /// As [`Mover::real_velocity`].
    pub velocity: DVec3,
    /// The velocity of its ground, or in the air that of its last ground.
    pub carried: DVec3,
    /// How fast its walls are driving it over that ground.
    pub shoved: DVec3,
    /// How fast its up turns, in radians for each metre that it goes on the level, as round a planet.
    pub bend: f64,
    /// The way that it is trying to walk, with a length of up to 1.
    pub walk: DVec3,
    /// The number of the solid that it stands on.
    pub ground: Option<u64>,
}

impl Mover {
    /// What other characters can see of the body now.
    pub fn shown(&self) -> Shown {
        let (body, walk) = (&self.timeline.state.body, self.timeline.state.controls.walk);
        let (foot, velocity) = self.timeline.motion();
        let ground = body.underfoot();
        let carried = ground.map_or(body.carried, |ground| ground.velocity);
        Shown {
            foot: self.to_world(foot),
            tilt: body.basis.0,
            height: body.shape().height,
            velocity: self.to_world(body.with_climb(velocity)),
            carried: self.to_world(carried),
            shoved: self.to_world(shove(body, self.timeline.elapsed(), foot, carried)),
            bend: body.field.bend,
            walk: self.to_world(DVec3::new(walk.x, 0.0, walk.y)),
            ground: ground.map(|ground| ground.solid),
        }
    }

    /// Moves the body by a short `offset` at once, sliding along solids, and leaves its velocity
    /// and footing alone. It gives how far the body went.
    pub fn make_way(&mut self, offset: DVec3, world: &dyn World) -> Result<DVec3, Error> {
        let offset = no_longer_than("offset", offset, MAX_DISTANCE)?;
        let body = &mut self.timeline.end_segment().body;
        let (probe, from) = (Probe::new(body, world), body.position);
        let mut left = body.build.mode.confine(body.basis.back_true(offset));
        for _ in 0..MAX_SLIDES {
            let Some(found) = probe.cast(body.position, left) else {
                body.position += left;
                break;
            };
            let normal = found.surface.normal;
            let share = found.surface.gap(body.position) / -normal.dot(left);
            let share = share.max(0.0).min(found.fraction);
            body.position += left * share;
            // A steep slope is no way up.
            let is_steep = body.build.is_wall(normal);
            let side = if is_steep { found.surface.outward() } else { normal };
            left = body.build.mode.confine((left * (1.0 - share)).reject_from_normalized(side));
        }
        Ok(body.basis.out(body.position - from))
    }
}

/// What the walls at `foot` would add to the velocity of a body that only went as it is `carried`.
/// A wedge of them would multiply their speed, and that is left out.
fn shove(body: &Body, elapsed: Nanos, foot: DVec3, carried: DVec3) -> DVec3 {
    let walls = || body.beside(elapsed, foot);
    if walls().all(|wall| wall.normal.dot(wall.velocity - carried) <= 0.0) {
        return DVec3::ZERO;
    }
    let now = walls().map(|wall| wall.later(clock::seconds(elapsed)));
    let idle = solve::among_walls(Body { walls: now.collect(), ..*body }, carried);
    let fastest = walls().map(|wall| wall.velocity.distance(carried)).fold(0.0, f64::max);
    (idle - carried).clamp_length_max(fastest)
}
