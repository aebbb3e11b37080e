//! Worlds that are made of others.

use core::time::Duration;

use glam::DVec3;

use super::{Change, Gravity, Hit, Sweep, World, Zone};
use crate::tuning::BodyShape;

/// The solids and zones of both worlds.
impl<A: World, B: World> World for (A, B) {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        sweep.first(self.0.sweep(sweep).into_iter().chain(self.1.sweep(sweep)))
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.0.contacts(body, reach, found) && self.1.contacts(body, reach, found)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.0.zones(sweep, found);
        self.1.zones(sweep, found);
    }

    fn last_change(&self) -> Option<Duration> {
        self.0.last_change().max(self.1.last_change())
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        self.0.changes(sweep, found);
        self.1.changes(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.0.supports(shape) && self.1.supports(shape)
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        // Each world has its own numbers for zones.
        let mut is_first = false;
        self.0.zones(body, &mut |found| is_first |= found == zone);
        if is_first { self.0.zone_velocity(zone, body) } else { self.1.zone_velocity(zone, body) }
    }

    fn supports_tilt(&self) -> bool {
        self.0.supports_tilt() && self.1.supports_tilt()
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        match (self.0.gravity(body), self.1.gravity(body)) {
            (Some(first), Some(second)) => Gravity::prevailing(body.centre(), [first, second]),
            (first, second) => first.or(second),
        }
    }
}

/// A world that may be absent.
impl<W: World> World for Option<W> {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.as_ref()?.sweep(sweep)
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        self.as_ref().is_none_or(|world| world.contacts(body, reach, found))
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        self.iter().for_each(|world| world.zones(sweep, found));
    }

    fn last_change(&self) -> Option<Duration> {
        self.as_ref()?.last_change()
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        self.iter().for_each(|world| world.changes(sweep, found));
    }

    fn supports(&self, shape: BodyShape) -> bool {
        self.as_ref().is_none_or(|world| world.supports(shape))
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        self.as_ref().map_or(DVec3::ZERO, |world| world.zone_velocity(zone, body))
    }

    fn supports_tilt(&self) -> bool {
        self.as_ref().is_none_or(W::supports_tilt)
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        self.as_ref()?.gravity(body)
    }
}

impl<W: World + ?Sized> World for &W {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        (**self).sweep(sweep)
    }

    fn contacts(&self, body: &Sweep, reach: f64, found: &mut dyn FnMut(Hit)) -> bool {
        (**self).contacts(body, reach, found)
    }

    fn zones(&self, sweep: &Sweep, found: &mut dyn FnMut(Zone)) {
        (**self).zones(sweep, found);
    }

    fn last_change(&self) -> Option<Duration> {
        (**self).last_change()
    }

    fn changes(&self, sweep: &Sweep, found: &mut dyn FnMut(Change)) {
        (**self).changes(sweep, found);
    }

    fn supports(&self, shape: BodyShape) -> bool {
        (**self).supports(shape)
    }

    fn zone_velocity(&self, zone: Zone, body: &Sweep) -> DVec3 {
        (**self).zone_velocity(zone, body)
    }

    fn supports_tilt(&self) -> bool {
        (**self).supports_tilt()
    }

    fn gravity(&self, body: &Sweep) -> Option<Gravity> {
        (**self).gravity(body)
    }
}
