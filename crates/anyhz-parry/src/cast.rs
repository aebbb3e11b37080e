//! Balls and rays, for cameras, sight and aim.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep, World};

/// A ray is a ball of this radius, in metres.
const RAY: f64 = 1e-6;

/// How far a ball is set off a solid that it leaves, in metres. It is more than rounding.
const CLEAR: f64 = 1e-8;

/// A ball in a corner leaves three solids, and a curved one may take a few tries.
const MOST_LEFT: usize = 8;

/// The first solid that a ball meets on its way through a world as that is at `time`.
///
/// A ball that starts in touch with a solid is free to move away or along it. One whose centre is
/// inside meets it at once.
pub fn cast_ball(
    world: &dyn World,
    centre: impl Into<DVec3>,
    motion: impl Into<DVec3>,
    radius: f64,
    time: Duration,
) -> Option<Hit> {
    let (mut centre, mut motion) = (centre.into(), motion.into());
    let mut last = None;
    for _ in 0..MOST_LEFT {
        let mut sweep = Sweep::new(radius, 2.0 * radius, centre - DVec3::Y * radius, motion);
        sweep.time = time;
        let hit = *last.insert(world.sweep(&sweep)?);
        let (height, rise) = (hit.normal.dot(centre - hit.point), hit.normal.dot(motion));
        let is_leaving = motion != DVec3::ZERO && rise >= -CLEAR && height > 0.0;
        if hit.fraction > 0.0 || !is_leaving {
            break;
        }
        let depth = radius - height + CLEAR;
        centre += hit.normal * depth;
        motion -= hit.normal * rise.min(depth);
    }
    last
}

/// The first solid that a ray meets, as for a ball of no size.
pub fn cast_ray(
    world: &dyn World,
    origin: impl Into<DVec3>,
    motion: impl Into<DVec3>,
    time: Duration,
) -> Option<Hit> {
    let (origin, motion) = (origin.into(), motion.into());
    // From a point on a surface, nothing would show which way is out.
    let lead = motion.clamp_length_max(RAY);
    let mut hit = cast_ball(world, origin + lead, motion - lead, RAY, time)?;
    if hit.fraction > 0.0 {
        hit.fraction = ((hit.point - origin).dot(motion) / motion.length_squared()).clamp(0.0, 1.0);
    }
    Some(hit)
}
