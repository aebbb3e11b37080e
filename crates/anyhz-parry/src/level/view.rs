//! A level as a mover sees it.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Change, Gravity, Heft, Hit, Push, Sweep, World, Zone};
use parry3d_f64::bounding_volume::BoundingVolume;

use super::Level;
use super::body::Body;
use super::notices::change;
use crate::geometry;

/// The solids and zones of a level that are on some [layers](crate::Solid::on_layers).
#[derive(Clone, Copy, Debug)]
pub struct Masked<'a> {
    level: &'a Level,
    mask: u32,
    /// That of the character who sees it, which says how much a loose solid matters.
    push: Option<Option<Push>>,
    /// Whether it has the solids that the game has asked for, though movers have yet to meet them.
    is_as_told: bool,
}

impl Level {
    /// A world of only the solids and zones whose layers have a bit of `mask`.
    pub fn masked(&self, mask: u32) -> Masked<'_> {
        Masked { level: self, mask, push: None, is_as_told: false }
    }

    fn whole(&self) -> Masked<'_> {
        self.masked(u32::MAX)
    }
}

impl Masked<'_> {
    /// The same, with each [loose](crate::Solid::loose) solid as a character with this `push` feels it.
    #[must_use]
    pub fn for_character(self, push: Option<Push>) -> Self {
        Self { push: Some(push), ..self }
    }

    /// The same for a game's own casts. A solid is added or removed at once, though that has been
    /// [put off](Level::put_changes_off).
    #[must_use]
    pub fn as_told(self) -> Self {
        Self { is_as_told: true, ..self }
    }

    fn heft(&self, body: &Body) -> Option<Heft> {
        Some(Heft::of(body.shape.mass?, self.push?))
    }

    fn sees(&self, body: &Body, time: Duration) -> bool {
        let time = if self.is_as_told { Duration::MAX } else { time };
        body.presence.is_met(time) && body.shape.layers & self.mask != 0
    }

    /// Visits the bodies that the sweep may meet, with their numbers.
    fn each_near(&self, sweep: &Sweep, visit: &mut dyn FnMut(u64, &Body)) {
        let (Level { bodies, index, .. }, reach) = (self.level, geometry::reach(sweep));
        index.each_built(bodies, &reach, &mut |solid, body| {
            if self.sees(body, sweep.time) {
                visit(solid, body);
            }
        });
        let seconds = sweep.duration.as_secs_f64();
        index.each_live(bodies, &reach, &mut |solid, body| {
            if self.sees(body, sweep.time) && body.reach(sweep.time, seconds).intersects(&reach) {
                visit(solid, body);
            }
        });
    }
}

impl World for Masked<'_> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut first = None;
        self.each_near(sweep, &mut |solid, body| {
            if body.shape.zone.is_none()
                && let Some(hit) = body.sweep(sweep, solid, self.heft(body))
            {
                match &mut first {
                    None => first = Some(hit),
                    Some(earlier) => first = sweep.first([*earlier, hit]),
                }
            }
        });
        first
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        let near = body.within(reach);
        self.each_near(&near, &mut |solid, other| {
            if other.shape.zone.is_none() {
                other.contacts(&near, solid, self.heft(other), found);
            }
        });
        true
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        if !self.level.has_zones {
            return;
        }
        self.each_near(sweep, &mut |solid, body| {
            if let Some(layers) =
                body.shape.zone.filter(|_| body.sweep(sweep, solid, None).is_some())
            {
                found(Zone::new(solid, layers));
            }
        });
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        let leg = self.level.bodies.get(zone.id as usize).map(|zone| zone.route.at(body.time));
        leg.map_or(DVec3::ZERO, |leg| {
            leg.course.velocity_at(body.centre(), body.time.as_secs_f64())
        })
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        if !self.level.has_gravity {
            return None;
        }
        let mut held = None;
        self.each_near(body, &mut |solid, zone| {
            if zone.shape.has_gravity() && zone.sweep(body, solid, None).is_some() {
                let rivals = held.into_iter().chain(zone.gravity(body.time));
                held = Gravity::prevailing(body.centre(), rivals);
            }
        });
        held
    }

    fn supports(&self, _: BodyShape) -> bool {
        true
    }

    fn supports_tilt(&self) -> bool {
        true
    }

    fn last_change(&self) -> Option<Duration> {
        self.level.last_change
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        let Level { bodies, index, notices, .. } = self.level;
        // A plan also rests on steps, ledges and the ground below, none of which is further off.
        let reach = geometry::reach(sweep).loosened(sweep.height);
        let (end, seconds) = (sweep.time + sweep.duration, sweep.duration.as_secs_f64());
        for notice in &notices.0 {
            if (sweep.time..=end).contains(&notice.time) && notice.reach.intersects(&reach) {
                found(change(notice.time, notice.is_zone));
            }
        }
        index.each_live(bodies, &reach, &mut |_, body| {
            for legs in body.route.changes(sweep.time, end).filter(|_| self.sees(body, sweep.time))
            {
                let time = legs[1].since;
                if legs.iter().any(|leg| leg.reach(&body.shape, time, seconds).intersects(&reach)) {
                    found(change(time, body.shape.zone.is_some()));
                }
            }
        });
    }
}

impl World for Level {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.whole().sweep(sweep)
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.whole().contacts(body, reach, found)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.whole().zones(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.whole().supports(shape)
    }

    fn supports_tilt(&self) -> bool {
        self.whole().supports_tilt()
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.whole().zone_velocity(zone, body)
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.whole().gravity(body)
    }

    fn last_change(&self) -> Option<Duration> {
        self.last_change
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        self.whole().changes(sweep, found);
    }
}
