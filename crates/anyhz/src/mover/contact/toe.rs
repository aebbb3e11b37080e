//! What is under the very rim of a flat foot.
//!
//! A flat foot that has been lifted onto a step only touches its edge, and sweeps are thinner than
//! the body. So the foot reaches out for that edge.

use glam::DVec3;

use super::bounds::{self, Bound, Bounds};
use super::probe::Probe;
use super::surface::Surface;
use crate::limits::MAX_WALLS;
use crate::math::horizontal;
use crate::mover::tolerance::{PARALLEL, SIDESTEP, TOE};

/// What lies within `depth` below the foot at `position`, once that has gone a little way along the
/// level direction `inward`. It may slide along a wall at its side.
pub fn reach(
    probe: &Probe,
    position: DVec3,
    inward: DVec3,
    point: DVec3,
    depth: f64,
) -> Option<Surface> {
    let toe = TOE * probe.shape.skin();
    // An edge may only graze the plane of motion, so the foot also leans out of that, to its point.
    let aside = point - position - probe.mode.confine(point - position);
    let position = position + aside.clamp_length_max(toe);
    let mut walls = Bounds::new();
    walls.push(Bound { normal: inward, least: toe });
    for _ in 0..MAX_WALLS {
        let way = bounds::nearest(DVec3::ZERO, &walls).filter(|way| way.length() <= SIDESTEP * toe);
        let found = probe.feel(position + way?, DVec3::NEG_Y, depth)?;
        let (surface, lean) = (found.surface, horizontal(found.surface.normal).length());
        if !found.overlapping || surface.normal.y > lean {
            return Some(surface).filter(|surface| surface.normal.y > 0.0);
        }
        (lean > PARALLEL).then_some(())?;
        walls.push(Bound { normal: surface.outward(), least: -surface.gap(position) / lean });
    }
    None
}

/// The edge of `old` that a flat foot at `position` still has hold of, to within `depth`.
pub fn hold(probe: &Probe, position: DVec3, old: &Surface, depth: f64) -> Option<Surface> {
    probe.shape.is_flat().then_some(())?;
    let inward = probe.mode.confine(old.point - position).with_y(0.0).try_normalize()?;
    reach(probe, position, inward, old.point, depth)
        .filter(|edge| (edge.rest(position).y - position.y).abs() <= depth + probe.shape.skin())
}
