//! A member's world: the scene, and its fences as solids.

use std::cell::Cell;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Change, Gravity, Hit, Sweep, World, Zone};

use super::BEAT;
use super::fence::Fence;
use super::figure::Figure;
use super::place::{Findings, Place};

/// A body that is this far behind a fence, in radii, has been teleported there. A solid pushes it
/// by half a radius at most.
const TELEPORTED: f64 = 0.75;

/// The same for one that is this far from its course, in radii.
const OFF_COURSE: f64 = 4.0;

/// A solid that is within this of a body, in radii, can drive it into a fence within a beat.
const PINCH_REACH: f64 = 0.1;

/// A ground's change of velocity counts if it takes the body this far in a beat, in radii.
const JOLT: f64 = 0.0025;

pub struct View<'a, W> {
    pub scene: W,
    pub place: &'a Place,
    /// The last beat, in nanoseconds on the mover's clock.
    pub beat: i64,
    pub findings: &'a Cell<Findings>,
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
        // Members never crush each other: the last resort of one with no room is to pass them.
        (is_body && is_near && !sweep.is_trapped).then_some(Asked {
            sweep,
            figure,
            seconds,
            moved,
            rise,
        })
    }

    /// Visits each fence as the question finds it, with the gap to it from where that starts.
    #[inline]
    fn each_fence(&self, asked: &Asked, mut visit: impl FnMut(&Fence, f64)) {
        // Its neighbours go with a jolt as it does, so their fences do too.
        let jolt = self.findings.get().jolt.filter(|&(since, _)| since <= asked.seconds);
        let (since, change) = jolt.unwrap_or_default();
        let moved = asked.moved - change * (asked.seconds - since);
        for fence in &self.place.fences {
            let room = fence.gap + fence.normal.dot(moved - fence.velocity * asked.seconds);
            let fence = &Fence { velocity: fence.velocity + change, ..*fence };
            if room < fence.gap.min(0.0) - TELEPORTED * self.place.seen.figure.radius {
                continue;
            }
            let slimness = self.slimness(fence, asked);
            if asked.sweep.is_cornered {
                // The member is taken to be no more than touching. A sweep that is thinner than it
                // has its foot higher by as much.
                let thinness = self.place.seen.figure.radius - asked.figure.radius;
                let touching = thinness * fence.normal.dot(asked.figure.up());
                visit(&self.held_back(fence, asked.sweep), room.max(touching) + slimness);
            } else {
                visit(fence, room + slimness);
            }
        }
    }

    /// Takes note if a `contact` is with the member's ground, and that has changed its velocity.
    fn feel_for_jolt(&self, contact: &Hit, asked: &Asked) {
        let (seen, found) = (&self.place.seen, self.findings.get());
        let change = contact.velocity - seen.frame;
        // The parts of a ground that spins differ in velocity with no jolt.
        let by_spin = contact.spin.length() * (asked.moved.length() + 3.0 * seen.figure.radius);
        if seen.ground == Some(contact.solid)
            && (change.length() - by_spin) * BEAT > JOLT * seen.figure.scale()
            && contact.normal.dot(asked.figure.up()) >= Hit::ON_TOP
        {
            self.findings
                .set(Findings { jolt: found.jolt.or(Some((asked.seconds, change))), ..found });
        }
    }

    /// How much further from a fence the shape of the question is than the member's own.
    fn slimness(&self, fence: &Fence, asked: &Asked) -> f64 {
        let (own, normal) = (&self.place.seen.figure, fence.normal);
        let gain = |rise| normal.dot(rise) + (own.extent(normal) - asked.figure.extent(normal));
        asked.rise.map_or(0.0, gain)
    }

    /// Round a `body` that has no room, each fence leaves it free to go on as it is driven, or to go
    /// with any solid that it may meet.
    fn held_back(&self, fence: &Fence, body: &Sweep) -> Fence {
        let (driven, reach) = (self.driven(), PINCH_REACH * self.place.seen.figure.scale());
        let mut closing = 0.0_f64;
        self.scene.contacts(&body.within(reach), reach, &mut |solid| {
            let mut parting = driven - solid.velocity;
            // It can slip on its ground.
            if solid.normal.dot(body.up()) >= Hit::ON_TOP {
                parting = parting.project_onto_normalized(solid.normal);
            }
            closing = closing.max(fence.normal.dot(parting));
        });
        Fence { velocity: driven - fence.normal * closing, ..*fence }
    }

    /// The velocity that its ground and walls gave the member, and then the fence beside it that closes in fastest.
    fn driven(&self) -> DVec3 {
        let Place { seen, fences, .. } = self.place;
        let (before, up) = (seen.frame + seen.shoved, seen.figure.up());
        let beside = fences.iter().filter(|it| it.normal.dot(up).abs() < Hit::ON_TOP);
        let closing = beside.map(|it| (it.normal.dot(it.velocity - before), it));
        let arriving = closing.filter(|(speed, it)| it.gap.max(0.0) < speed * BEAT);
        let fastest = arriving.max_by(|a, b| a.0.total_cmp(&b.0));
        fastest.map_or(before, |(speed, it)| before + it.normal * speed)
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
        let mut first = self.scene.sweep(sweep);
        if let Some(asked) = self.asked(sweep) {
            self.each_fence(&asked, |fence, gap| {
                if let Some(hit) = self.meet(fence, gap, &asked) {
                    self.findings.update(|it| Findings { has_met: true, ..it });
                    first = sweep.first(first.into_iter().chain([hit]));
                }
            });
        }
        first
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let asked = self.asked(body);
        let is_listed = self.scene.contacts(body, reach, &mut |contact| {
            asked.iter().for_each(|asked| self.feel_for_jolt(&contact, asked));
            found(contact);
        });
        if let Some(asked) = asked.filter(|_| is_listed) {
            self.each_fence(&asked, |fence, gap| {
                if gap <= reach {
                    self.findings.update(|it| Findings { has_met: true, ..it });
                    found(self.hit(fence, gap, 0.0, &asked));
                }
            });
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
