//! A shot that arrives at once.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Hit, Sweep, World};

/// A world sweeps only capsules, so a shot is one this thin, in metres.
const RADIUS: f64 = 1e-3;

/// The length of each sweep, in metres. A long slanted one would bound most of a level.
const STRETCH: f64 = 6.0;

/// The first hit within `range` along a unit `direction`.
pub(crate) fn trace(
    from: DVec3,
    direction: DVec3,
    range: f64,
    time: Duration,
    world: &dyn World,
) -> Option<Hit> {
    let starts = (0..).map(|n| f64::from(n) * STRETCH).take_while(|&start| start < range);
    starts.into_iter().find_map(|start| {
        let motion = direction * STRETCH.min(range - start);
        world.sweep(&ball(RADIUS, from + direction * start, motion, time, Duration::ZERO))
    })
}

/// The sweep of a ball, given by its centre.
pub(crate) fn ball(
    radius: f64,
    centre: DVec3,
    motion: DVec3,
    time: Duration,
    duration: Duration,
) -> Sweep {
    let mut sweep = Sweep::new(radius, 2.0 * radius, centre - DVec3::Y * radius, motion);
    (sweep.time, sweep.duration) = (time, duration);
    sweep
}
