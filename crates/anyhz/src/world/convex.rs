//! Sweeps a capsule against any convex solid, given only the solid's nearest point to a point.
//!
//! The plane through a nearest point, facing the point that was asked about, has the whole solid
//! behind it. The capsule's gap to such a plane never exceeds its gap to the solid, so every
//! estimate here errs on the safe side, and on a flat face it is exact.

use glam::DVec3;

use super::{Hit, Sweep};
use crate::tuning::BodyShape;

/// Lengths under a nanometre count as zero.
const PRECISION: f64 = 1e-9;

/// Flat faces take two rounds of either search, and a bare graze about twenty.
const MAX_ROUNDS: usize = 40;

#[derive(Clone, Copy)]
struct Plane {
    point: DVec3,
    normal: DVec3,
    gap: f64,
    /// From the point to the capsule's axis.
    distance: f64,
}

/// A solid, as its nearest point to a point. One copy of each search serves all solids, which keeps
/// the web's download small.
pub(super) type Nearest<'a> = &'a dyn Fn(DVec3) -> DVec3;

impl Sweep {
    /// The hit on one convex solid that stands still, for a body of any shape.
    ///
    /// `nearest` gives the point of the solid that is nearest to its argument, which is the
    /// argument itself if that is inside. For a box or a cylinder it is also asked about points
    /// that are kilometres away, and needs the digits of `f64`.
    pub fn hit_convex(&self, nearest: impl Fn(DVec3) -> DVec3) -> Option<Hit> {
        match self.tilt {
            None => self.hit_upright(&nearest),
            Some(tilt) => self.hit_tilted(tilt, &nearest),
        }
    }

    #[inline]
    pub(super) fn hit_upright(&self, nearest: Nearest) -> Option<Hit> {
        match self.shape {
            BodyShape::Capsule => self.hit_round(nearest),
            _ => self.hit_flat(nearest),
        }
    }

    fn hit_round(&self, nearest: Nearest) -> Option<Hit> {
        // Newton's method. The gap is convex along the sweep, so no round passes the first touch.
        let mut fraction = 0.0;
        let mut plane = self.nearest_plane(self.from, nearest);
        if self.reach > 0.0 {
            return (plane.gap <= self.reach).then(|| Hit::new(0.0, plane.point, plane.normal));
        }
        for _ in 0..MAX_ROUNDS {
            let closing = -plane.normal.dot(self.motion);
            if plane.gap < 0.0 || (plane.gap < PRECISION && closing > 0.0) {
                break;
            }
            if closing <= 0.0 || plane.gap > closing * (1.0 - fraction) {
                return None;
            }
            fraction += plane.gap / closing;
            plane = self.nearest_plane(self.from + self.motion * fraction, nearest);
        }
        Some(Hit::new(fraction, plane.point, plane.normal))
    }

    /// The plane with the widest gap between the solid and the capsule at `foot`.
    #[inline]
    fn nearest_plane(&self, foot: DVec3, nearest: Nearest) -> Plane {
        let mut best: Option<Plane> = None;
        // How far a point of the capsule's axis is above its nearest point. This rises along the
        // axis, and the capsule is closest to the solid where it is zero, or else at an end.
        let mut rise_at = |height: f64| {
            let centre = foot + DVec3::Y * height;
            let point = nearest(centre);
            let (away, distance) = (centre - point, centre.distance(point));
            if distance <= PRECISION {
                return None;
            }
            let normal = away / distance;
            let gap = self.gap(foot, point, normal);
            // Every point of one face gives the same plane, and the nearest is where it is met.
            let is_better = |best: Plane| match gap - best.gap {
                wider if wider.abs() < PRECISION / 1e3 => distance < best.distance,
                wider => wider > 0.0,
            };
            if best.is_none_or(is_better) {
                best = Some(Plane { point, normal, gap, distance });
            }
            Some(away.y)
        };

        let (bottom, top) = (self.radius, self.height - self.radius);
        let below = rise_at(bottom);
        if below.is_none_or(|rise| rise < -PRECISION)
            && let (Some(below), Some(above @ PRECISION..)) = (below, rise_at(top))
        {
            find_zero((bottom, below), (top, above), rise_at);
        }
        // With the whole axis inside, nothing shows the way out, and up is the best guess.
        let buried = Plane {
            point: foot + DVec3::Y * bottom,
            normal: DVec3::Y,
            gap: -self.radius,
            distance: 0.0,
        };
        best.unwrap_or(buried)
    }
}

/// Calls `f` ever closer to its zero between two points of opposite sign (the Illinois method).
fn find_zero(mut old: (f64, f64), mut new: (f64, f64), mut f: impl FnMut(f64) -> Option<f64>) {
    for _ in 0..MAX_ROUNDS {
        let x = new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1);
        let Some(y) = f(x).filter(|y| y.abs() >= PRECISION) else { return };
        old = if y * new.1 < 0.0 { new } else { (old.0, old.1 / 2.0) };
        new = (x, y);
    }
}
