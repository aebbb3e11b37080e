//! A member's world: the scene, and its fences as solids.

use std::cell::Cell;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Change, Gravity, Hit, Sweep, World, Zone};

use super::BEAT;
use super::fence::{FACING, Fence};
use super::figure::Figure;
use super::place::{MAX_FENCES, Place};

/// A body that is this far behind a fence, in radii, has been teleported there.
const TELEPORTED: f64 = 0.25;

/// The same for one that is this far from its course, in radii.
const OFF_COURSE: f64 = 4.0;

/// A body that is within this of a plane, in radii, can be pinched by it.
const PINCH_REACH: f64 = 0.015;

/// Planes that close in more slowly than this, in radii a second, do so by rounding.
const PINCH_SPEED: f64 = 1e-9;

/// For each fence, how fast it closes on the solids that face it across the body, in m/s.
type Pinches = [Option<f64>; MAX_FENCES];

pub struct View<'a, W> {
    pub scene: W,
    pub place: &'a Place,
    /// The last beat, in nanoseconds on the mover's clock.
    pub beat: i64,
    pub has_met: &'a Cell<bool>,
}

/// A question, and how it stands to the member as that was seen.
struct Asked<'a> {
    sweep: &'a Sweep,
    figure: Figure,
    /// The seconds since the beat, and how far the foot has gone in those.
    seconds: f64,
    moved: DVec3,
    /// How much further its centre is from its foot than the member's own, unless it has that shape.
    rise: Option<DVec3>,
}

impl<W: World> View<'_, W> {
    /// `None` if the fences are nothing to it.
    fn asked<'a>(&self, sweep: &'a Sweep) -> Option<Asked<'a>> {
        let (seen, figure) = (&self.place.seen, Figure::of(sweep));
        let seconds = (sweep.time.as_nanos() as i64 - self.beat) as f64 / 1e9;
        let moved = figure.foot - seen.figure.foot;
        // A small ball feels for steps, and a member is not one.
        let is_body = 2.0 * figure.radius > seen.figure.radius;
        let furthest = OFF_COURSE * seen.figure.radius + seen.figure.height;
        let is_near = moved.distance_squared(seen.velocity * seconds) <= furthest * furthest;
        let is_other = Figure { foot: seen.figure.foot, ..figure } != seen.figure;
        let rise = is_other.then(|| figure.half_axis() - seen.figure.half_axis());
        (is_body && is_near).then_some(Asked { sweep, figure, seconds, moved, rise })
    }

    /// The gap from a fence to the member, were it where the question starts.
    fn room(&self, fence: &Fence, asked: &Asked) -> Option<f64> {
        let room = fence.gap + fence.normal.dot(asked.moved - fence.velocity * asked.seconds);
        (room >= fence.gap.min(0.0) - TELEPORTED * self.place.seen.figure.radius).then_some(room)
    }

    /// How much further from a fence the shape of the question is than the member's own.
    fn slimness(&self, fence: &Fence, asked: &Asked) -> f64 {
        let (own, normal) = (&self.place.seen.figure, fence.normal);
        let gain = |rise| normal.dot(rise) + (own.extent(normal) - asked.figure.extent(normal));
        asked.rise.map_or(0.0, gain)
    }

    /// A fence that the body touches, once it has given way to a solid that is `closing` on it from
    /// the body's other side. `None` if that would not crush the body.
    fn given_way(&self, fence: &Fence, closing: Option<f64>) -> Option<Fence> {
        let is_vice = closing? > PINCH_SPEED * self.place.seen.figure.scale() || fence.gap < 0.0;
        let velocity = fence.velocity - fence.normal * closing?.max(0.0);
        is_vice.then_some(Fence { velocity, ..*fence })
    }

    /// Takes in a solid that the body touches.
    fn pinch(&self, pinches: &mut Pinches, solid: &Hit) {
        for (fence, fastest) in self.place.fences.iter().zip(pinches) {
            if -solid.normal.dot(fence.normal) > FACING {
                let closing = fence.normal.dot(fence.velocity - solid.velocity);
                *fastest = Some(fastest.map_or(closing, |it| it.max(closing)));
            }
        }
    }

    fn pinches(&self, sweep: &Sweep) -> Pinches {
        let mut pinches = Pinches::default();
        let reach = 2.0 * PINCH_REACH * self.place.seen.figure.scale();
        self.scene.contacts(&sweep.within(reach), reach, &mut |hit| self.pinch(&mut pinches, &hit));
        pinches
    }

    /// The hit of a sweep on a fence that is `gap` from its start.
    fn meet(&self, fence: &Fence, gap: f64, asked: &Asked) -> Option<Hit> {
        let (motion, seconds) = (asked.sweep.motion, asked.sweep.duration.as_secs_f64());
        let closing = fence.normal.dot(fence.velocity * seconds - motion);
        let fraction = match gap {
            ..0.0 => 0.0,
            _ if closing > 0.0 && gap <= closing => gap / closing,
            _ => return None,
        };
        // Past the next beat it stands for nothing.
        let is_in_time = seconds == 0.0 || asked.seconds + fraction * seconds <= BEAT;
        is_in_time.then(|| self.hit(fence, gap - closing * fraction, fraction, asked))
    }

    /// The hit on a fence that is `gap` from the body after a `fraction` of its sweep.
    fn hit(&self, fence: &Fence, gap: f64, fraction: f64, asked: &Asked) -> Hit {
        let centre = asked.figure.centre() + asked.sweep.motion * fraction;
        let behind = gap + asked.figure.extent(fence.normal) + fence.normal.dot(fence.tip);
        let mut hit = Hit::new(fraction, centre + fence.tip - fence.normal * behind, fence.normal);
        (hit.solid, hit.velocity) = (fence.solid, fence.velocity);
        hit
    }
}

impl<W: World> World for View<'_, W> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let in_scene = self.scene.sweep(sweep);
        let Some(asked) = self.asked(sweep) else { return in_scene };
        let mut pinches = None;
        let fenced = self.place.fences.iter().zip(0..MAX_FENCES).filter_map(|(fence, index)| {
            let (room, slimness) = (self.room(fence, &asked)?, self.slimness(fence, &asked));
            let hit = self.meet(fence, room + slimness, &asked)?;
            self.has_met.set(true);
            if room > PINCH_REACH * self.place.seen.figure.scale() {
                return Some(hit);
            }
            let pinches = pinches.get_or_insert_with(|| self.pinches(sweep));
            match self.given_way(fence, pinches[index]) {
                Some(fence) => self.meet(&fence, room.max(0.0) + slimness, &asked),
                None => Some(hit),
            }
        });
        sweep.first(in_scene.into_iter().chain(fenced))
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let Some(asked) = self.asked(body) else { return self.scene.contacts(body, reach, found) };
        let mut pinches = Pinches::default();
        let is_listed = self.scene.contacts(body, reach, &mut |hit| {
            self.pinch(&mut pinches, &hit);
            found(hit);
        });
        for (fence, pinch) in self.place.fences.iter().zip(pinches).filter(|_| is_listed) {
            let Some(room) = self.room(fence, &asked) else { continue };
            let slimness = self.slimness(fence, &asked);
            if room + slimness <= reach {
                self.has_met.set(true);
                let given = self.given_way(fence, pinch).map(|fence| (fence, room.max(0.0)));
                let (fence, room) = given.unwrap_or((*fence, room));
                found(self.hit(&fence, room + slimness, 0.0, &asked));
            }
        }
        is_listed
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.scene.zones(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.scene.supports(shape)
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.scene.zone_velocity(zone, body)
    }

    fn supports_tilt(&self) -> bool {
        self.scene.supports_tilt()
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.scene.gravity(body)
    }

    fn last_change(&self) -> Option<Duration> {
        self.scene.last_change()
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        self.scene.changes(sweep, found);
    }
}
