//! The one model of a moving solid, for every [`World`](super::World).

use core::time::Duration;

use glam::{DAffine3, DVec3};

use super::{Hit, Sweep};
use crate::math;

/// A body is on a one-way solid if it has sunk into it by no more than this, in radii.
pub const ONE_WAY_DEPTH: f64 = 0.125;

/// A sweep is made in pieces in which the solid turns by no more than this, in radians, and in no
/// more than this many. Within one, a point a metre from the foot is out by 2 cm at the most.
const TURN_PER_PIECE: f64 = 0.02;
const MAX_PIECES: f64 = 32.0;

/// Differences under these, in metres, m/s and radians a second, are the rounding of an engine's
/// `f32`.
const SAME_PLACE: f64 = 1e-3;
const SAME_RATE: f64 = 1e-3;

/// How a solid moves, and from which side it is solid. The default stands still.
///
/// Its `pivot` goes in a straight line, and it spins about that. A world keeps the solid's shape as
/// it is at `time`, and passes each sweep through [`sweep`](Self::sweep).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Course {
    /// When the solid is where its shape is kept, in seconds on the mover's clock.
    pub time: f64,
    /// Where the pivot is then.
    pub pivot: DVec3,
    /// The velocity of the pivot, in m/s.
    pub velocity: DVec3,
    /// Right-handed, in radians a second.
    pub spin: DVec3,
    /// A velocity, in m/s, that carries what stands on the solid and does not move the solid. It
    /// is for conveyors, and for loose bodies, which must not shove a character as a pebble could.
    pub belt: DVec3,
    /// The same for a spin about the pivot.
    pub belt_spin: DVec3,
    /// The only side from which it is solid, as a unit vector. It is then met only by the foot.
    pub one_way: Option<DVec3>,
}

impl Course {
    /// Whether the solid itself stays where it is.
    #[inline]
    pub fn is_still(&self) -> bool {
        (self.velocity, self.spin) == (DVec3::ZERO, DVec3::ZERO)
    }

    /// For a loose solid, whose motion is its belt: it really has what it shares of the level motion that
    /// carries a `body`. So a crate on a train keeps its spot beside a passenger.
    pub fn go_along(&mut self, body: &Sweep) {
        let carry = body.carry.reject_from_normalized(body.up());
        if let Some(way) = carry.try_normalize() {
            let shared = way * self.belt.dot(way).clamp(0.0, carry.length());
            (self.velocity, self.belt) = (self.velocity + shared, self.belt - shared);
        }
    }

    /// For a loose solid, whose motion is its belt: it really moves if it is going away from a body
    /// at `foot`. The body can then follow what it pushes, and still is not shoved.
    pub fn give_way(&mut self, foot: DVec3) {
        let level = self.belt.with_y(0.0);
        if level.dot(self.pivot - foot) > 0.0 {
            (self.velocity, self.belt) = (self.velocity + level, self.belt - level);
        }
    }

    /// Takes each point of the solid from where it is kept to where it is at `time`, in seconds.
    pub fn shift(&self, time: f64) -> DAffine3 {
        let [x, y, z] = DVec3::AXES.map(|axis| math::turned(axis, self.spin * (time - self.time)));
        DAffine3::from_cols(x, y, z, self.travel(DVec3::ZERO, self.time, time))
    }

    /// Whether `later` carries on from this to within rounding, so that a path that was planned on
    /// this still holds. Each solid is kept at its `pose`.
    pub fn leads_to(&self, pose: DAffine3, later: &Self, later_pose: DAffine3) -> bool {
        let rates = |course: &Self| [course.velocity, course.spin, course.belt, course.belt_spin];
        (self.shift(later.time) * pose).abs_diff_eq(later_pose, SAME_PLACE)
            && rates(self)
                .iter()
                .zip(rates(later))
                .all(|(old, new)| old.abs_diff_eq(new, SAME_RATE))
            && self.one_way.is_some() == later.one_way.is_some()
    }

    /// The hit on the solid as it moves. `hit_still` gives that of a sweep on it standing still,
    /// once a [shift](Self::shift) has been applied to it.
    pub fn sweep(
        &self,
        sweep: &Sweep,
        mut hit_still: impl FnMut(&Sweep, DAffine3) -> Option<Hit>,
    ) -> Option<Hit> {
        if self.is_still() {
            let hit = hit_still(sweep, DAffine3::IDENTITY)?;
            if !self.blocks(sweep, &hit) {
                return None;
            }
            return Some(self.moving(hit, sweep, self.time));
        }
        let (start, seconds) = (sweep.time.as_secs_f64(), sweep.duration.as_secs_f64());
        let pieces =
            math::ceil(self.spin.length() * seconds / TURN_PER_PIECE).clamp(1.0, MAX_PIECES);
        let time_at = |piece: f64| start + seconds * (piece / pieces);
        (0..pieces as u8).map(f64::from).find_map(|piece| {
            // The piece as the solid sees it, by the centre of the foot.
            let mut relative = Sweep { duration: Duration::ZERO, ..*sweep };
            relative.motion /= pieces;
            relative.from += relative.motion * piece;
            let end = relative.from + relative.motion + sweep.up() * sweep.radius;
            relative.motion += self.travel(end, time_at(piece + 1.0), time_at(piece));

            let hit = hit_still(&relative, self.shift(time_at(piece)))?;
            let (begun, met) = (time_at(piece), time_at(piece + hit.fraction));
            self.blocks(&relative, &hit).then(|| {
                let point = hit.point + self.travel(hit.point, begun, met);
                let normal = math::turned(hit.normal, self.spin * (met - begun));
                self.moving(
                    Hit { fraction: (piece + hit.fraction) / pieces, point, normal, ..hit },
                    sweep,
                    met,
                )
            })
        })
    }

    /// The contacts of a `body` with the solid as it moves. `each_still` gives those with it
    /// standing still, once a [shift](Self::shift) has been applied to it.
    #[inline]
    pub fn contacts(
        &self,
        body: &Sweep,
        mut found: impl FnMut(Hit),
        each_still: impl FnOnce(DAffine3, &mut dyn FnMut(Hit)),
    ) {
        let time = if self.is_still() { self.time } else { body.time.as_secs_f64() };
        let shift = if self.is_still() { DAffine3::IDENTITY } else { self.shift(time) };
        each_still(shift, &mut |hit| {
            if self.blocks(body, &hit) {
                found(self.moving(hit, body, time));
            }
        });
    }

    /// The velocity of the part of the solid that is at `point` at `time`, in seconds. A belt is no
    /// part of it.
    pub fn velocity_at(&self, point: DVec3, time: f64) -> DVec3 {
        self.velocity + self.spin.cross(point - self.pivot_at(time))
    }

    #[inline]
    fn blocks(&self, sweep: &Sweep, hit: &Hit) -> bool {
        self.one_way.is_none_or(|side| {
            let depth = -sweep.gap(sweep.from, hit.point, hit.normal);
            !sweep.is_trapped
                && hit.normal.dot(side) >= Hit::ON_TOP
                && depth <= ONE_WAY_DEPTH * sweep.radius
                && sweep.motion.dot(hit.normal) <= 0.0
        })
    }

    /// Gives a hit at `time` the motion of the surface.
    #[inline]
    fn moving(&self, hit: Hit, body: &Sweep, time: f64) -> Hit {
        let (mut velocity, mut spin, pivot) = (self.velocity, self.spin, self.pivot_at(time));
        let arm = hit.point - pivot;
        velocity += spin.cross(arm);
        if hit.normal.dot(body.up()) >= Hit::ON_TOP {
            // A belt leaves the shape where it is, so it may not move the plane either.
            velocity += (self.belt + self.belt_spin.cross(arm)).reject_from_normalized(hit.normal);
            spin += self.belt_spin.project_onto_normalized(hit.normal);
        }
        Hit { velocity, spin, pivot, is_one_way: self.one_way.is_some(), ..hit }
    }

    #[inline]
    fn pivot_at(&self, time: f64) -> DVec3 {
        self.pivot + self.velocity * (time - self.time)
    }

    /// How far the part of the solid that is at `point` at one time has gone by another.
    fn travel(&self, point: DVec3, from: f64, to: f64) -> DVec3 {
        let arm = point - self.pivot_at(from);
        self.velocity * (to - from) + (math::turned(arm, self.spin * (to - from)) - arm)
    }
}
