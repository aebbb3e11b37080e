//! Sweeps a box or a cylinder against any convex solid, given only the solid's nearest point to a
//! point.
//!
//! As for a capsule, the body goes on from one plane that has the solid behind it to the next. The
//! planes come from a [`Simplex`], which makes this van den Bergen's ray cast. The last plane is a
//! face of one of the two shapes or lies along an edge of each, and so is exact.

use glam::DVec3;

use super::convex::Nearest;
use super::simplex::{Pair, Simplex};
use super::{Hit, Sweep};
use crate::tuning::BodyShape;

/// Lengths under this, in radii, count as zero.
const PRECISION: f64 = 5e-9;

/// From this many radii away, the solid's nearest point is the one that is furthest that way. From
/// further, rounding would pass `PRECISION`.
const FAR: f64 = 2e5;

/// A part of a normal that is under this is rounding.
const NOISE: f64 = 1e-9;

/// Two points of a solid that are closer than this, in radii, are one corner.
const LEAST_EDGE: f64 = 2e-4;

/// Flat faces and edges take one to six rounds, and two curves about thirty.
const MAX_ROUNDS: usize = 64;

/// A solid that a cylinder has not met after this many is no edge, and the guesses would only creep.
const MAX_GUESSES: usize = 8;

#[derive(Clone, Copy)]
struct Plane {
    point: DVec3,
    normal: DVec3,
}

/// The body on its way: moving, growing about its centre, or both.
#[derive(Clone, Copy)]
struct Approach<'a> {
    sweep: &'a Sweep,
    centre: DVec3,
    scale: f64,
    /// What the whole way adds to each of those.
    motion: DVec3,
    growth: f64,
}

enum Outcome {
    Missed,
    /// After this share of the way, at the plane's point.
    Met(f64, Plane),
    /// It starts in the solid, or on it.
    Inside,
}

impl Sweep {
    pub(super) fn hit_flat(&self, nearest: Nearest) -> Option<Hit> {
        let centre = self.from + DVec3::Y * (self.height / 2.0);
        let point = nearest(centre);
        // With the centre inside, nothing shows the way out, and up is the best guess.
        let buried = Hit::new(0.0, centre, DVec3::Y);
        if centre.distance(point) <= PRECISION * self.radius {
            return Some(buried);
        }
        let first = self.first_plane(centre, point, nearest);
        let moving = Approach { sweep: self, centre, scale: 1.0, motion: self.motion, growth: 0.0 };
        // The nearest face, and the way out, is that which the body meets first on growing from a
        // point. Unlike the direction between two nearest points, it stays true through touching.
        let grow = |growth| Approach { scale: 0.0, motion: DVec3::ZERO, growth, ..moving };
        if self.reach > 0.0 {
            let growing = grow(1.0 + self.reach / self.half_size().min_element());
            return match growing.meet(first, nearest) {
                Outcome::Missed => None,
                Outcome::Met(_, Plane { point, normal }) => Some(Hit::new(0.0, point, normal))
                    .filter(|_| self.gap(self.from, point, normal) <= self.reach),
                Outcome::Inside => Some(buried),
            };
        }
        match moving.meet(first, nearest) {
            Outcome::Missed => return None,
            Outcome::Met(share, plane) => return Some(Hit::new(share, plane.point, plane.normal)),
            Outcome::Inside => {}
        }
        let Outcome::Met(_, Plane { point, normal }) = grow(2.0).meet(first, nearest) else {
            return Some(buried);
        };
        let (gap, closing) = (self.gap(self.from, point, normal), -normal.dot(self.motion));
        let share = if gap < 0.0 { 0.0 } else { gap / closing };
        (gap < 0.0 || (closing > 0.0 && share <= 1.0)).then(|| Hit::new(share, point, normal))
    }

    /// A plane to start from, given the solid's nearest `point` to the centre. That is on the top edge
    /// of a low wall, whose side is what the body meets, and is seen from halfway down.
    #[inline]
    fn first_plane(&self, centre: DVec3, point: DVec3, nearest: Nearest) -> Plane {
        let first = Plane { point, normal: direction(centre - point) };
        if first.normal.y <= 0.0 || point.y <= self.from.y {
            return first;
        }
        let low = centre.with_y(self.from.y.midpoint(point.y));
        let point = nearest(low);
        let side = Plane { point, normal: direction(low - point) };
        let gap = |plane: &Plane| self.gap(self.from, plane.point, plane.normal);
        match side.normal.y == 0.0 && gap(&side) > gap(&first) {
            // A level edge is straight above, and is where the body is said to meet the wall.
            true if direction(first.point - point) == DVec3::Y => {
                Plane { point: first.point, ..side }
            }
            true => side,
            false => first,
        }
    }

    /// How far a flat-footed body reaches from its axis, against `normal`.
    #[inline]
    pub(crate) fn flat_width(&self, normal: DVec3) -> f64 {
        match self.shape {
            BodyShape::Box => self.radius * (normal.x.abs() + normal.z.abs()),
            _ => self.radius * normal.with_y(0.0).length(),
        }
    }

    /// The point of a flat-footed body that leads against `normal`. Of a whole face or edge, it is
    /// the nearest to `near`. Both are measured from the centre.
    #[inline]
    pub(crate) fn flat_tip(&self, normal: DVec3, near: DVec3) -> DVec3 {
        let (half, within) = (self.half_size(), self.clamp(near));
        let corner = DVec3::select(normal.cmpeq(DVec3::ZERO), within, -normal.signum() * half);
        match (self.shape, normal.with_y(0.0).try_normalize()) {
            (BodyShape::Cylinder, Some(level)) => (-level * self.radius).with_y(corner.y),
            _ => corner,
        }
    }

    /// The nearest point of the body, from its centre.
    #[inline]
    fn clamp(&self, offset: DVec3) -> DVec3 {
        let in_box = offset.max(-self.half_size()).min(self.half_size());
        match self.shape {
            BodyShape::Box => in_box,
            _ => offset.with_y(0.0).clamp_length_max(self.radius).with_y(in_box.y),
        }
    }

    #[inline]
    fn half_size(&self) -> DVec3 {
        DVec3::new(self.radius, self.height / 2.0, self.radius)
    }
}

impl Approach<'_> {
    /// `plane` is any that has the solid behind it, through a point that is near the body.
    fn meet(mut self, mut plane: Plane, nearest: Nearest) -> Outcome {
        let (sweep, precision) = (self.sweep, PRECISION * self.sweep.radius);
        let (mut share, mut reached) = (0.0, None);
        let (mut simplex, mut distance, mut point) = (Simplex::default(), f64::MAX, plane.point);
        for round in 0..MAX_ROUNDS {
            let (Plane { normal, .. }, gap) = (plane, self.gap(&plane));
            if gap > precision {
                let closing = self.growth * self.extent(normal) - normal.dot(self.motion);
                if gap > closing * (1.0 - share) {
                    return Outcome::Missed;
                }
                let step = gap / closing;
                self.centre += self.motion * step;
                self.scale += self.growth * step;
                (share, reached, distance) = (share + step, Some(normal), f64::MAX);

                // Most often the search is over: the first point is on the body, as a floor's is, or
                // the body's leading point is on the solid.
                if simplex.is_empty() && self.holds(point, precision) {
                    return Outcome::Met(share, plane);
                }
                point = nearest(self.place(sweep.flat_tip(normal, self.offset(point))));
                if self.holds(point, precision) {
                    break;
                }
            }
            let pair = match simplex.is_empty() {
                true => Pair { body: sweep.clamp(self.offset(point)), solid: point },
                false => Pair { body: sweep.flat_tip(normal, DVec3::ZERO), solid: plane.point },
            };
            let found = simplex.add(pair, |pair| self.place(pair.body) - pair.solid);
            let before = core::mem::replace(&mut distance, found.away.length());
            point = found.solid;
            if !(2.0 * precision..before).contains(&distance) {
                break;
            }
            let facing =
                |normal| Plane { point: nearest(point + normal * (FAR * sweep.radius)), normal };
            let guess =
                (round < MAX_GUESSES).then(|| self.round_plane(point, simplex.edge())).flatten();
            plane = match guess.map(|guess| (guess, facing(guess.normal))) {
                Some((_, plane)) if self.gap(&plane) > precision => plane,
                Some((guess, plane))
                    if self.gap(&plane) > -precision
                        && self.holds(nearest(guess.point), 2.0 * precision) =>
                {
                    (point, reached) = (guess.point, reached.and(Some(guess.normal)));
                    break;
                }
                _ => facing(direction(found.away)),
            };
        }
        // Asked from close by, the solid gives the point with all of its digits.
        reached.map_or(Outcome::Inside, |normal| {
            Outcome::Met(share, Plane { point: nearest(point + normal * sweep.radius), normal })
        })
    }

    /// Where a cylinder's side or rim would meet the solid, if that were only an `edge` through `point`.
    /// A simplex closes in on a curve by halves, and this by Newton's method.
    fn round_plane(&self, point: DVec3, edge: Option<DVec3>) -> Option<Plane> {
        (self.sweep.shape == BodyShape::Cylinder).then_some(())?;
        let offset = self.offset(point);
        let Some(edge) = edge.filter(|edge| edge.length() > LEAST_EDGE * self.sweep.radius) else {
            let normal = direction(self.sweep.clamp(offset) - offset);
            return normal.is_finite().then_some(Plane { point, normal });
        };
        let (level, rim) = (edge.with_y(0.0), self.sweep.half_size().y.copysign(offset.y));
        let by_side = offset - edge * (offset.dot(level) / level.length_squared());
        let by_rim = offset + edge * ((rim - offset.y) / edge.y);
        let (at, tangent) = match by_side.y.abs() <= rim.abs() {
            true => (by_side, DVec3::Y),
            false => (by_rim, by_rim.cross(DVec3::Y)),
        };
        let (normal, is_upright) = (edge.cross(tangent), direction(edge).y.abs() == 1.0);
        let normal = direction(normal * -normal.dot(at).signum());
        let point = if is_upright { point } else { self.place(at) };
        normal.is_finite().then_some(Plane { point, normal })
    }

    #[inline]
    fn gap(&self, plane: &Plane) -> f64 {
        plane.normal.dot(self.centre - plane.point) - self.scale * self.extent(plane.normal)
    }

    /// How far the body reaches from its centre against `normal`, at its own size.
    #[inline]
    fn extent(&self, normal: DVec3) -> f64 {
        self.sweep.flat_width(normal) + normal.y.abs() * self.sweep.height / 2.0
    }

    #[inline]
    fn holds(&self, point: DVec3, precision: f64) -> bool {
        let nearest = self.place(self.sweep.clamp(self.offset(point)));
        nearest.distance_squared(point) <= precision * precision
    }

    #[inline]
    fn place(&self, offset: DVec3) -> DVec3 {
        self.centre + offset * self.scale
    }

    #[inline]
    fn offset(&self, point: DVec3) -> DVec3 {
        (point - self.centre) / self.scale
    }
}

/// The unit vector along `way`, which is exactly along an axis if it is all but so.
#[inline]
fn direction(way: DVec3) -> DVec3 {
    let is_noise = way.abs().cmplt(DVec3::splat(NOISE * way.abs().max_element()));
    let way = DVec3::select(is_noise, DVec3::ZERO, way);
    way / way.length()
}
