//! Entering and leaving zones. A crossing stops the clock and does not cut the segment, so a zone
//! that a game ignores changes no bit.

use core::cell::Cell;

use glam::DVec3;
use tinyvec::ArrayVec;

use super::plan::Plan;
use crate::clock::{self, Nanos};
use crate::error::Error;
use crate::limits::MAX_ZONES;
use crate::mover::contact::{Body, Probe};
use crate::mover::event::EventKind;
use crate::mover::tolerance::OUT_OF_ZONE;
use crate::world::{World, Zone};

pub type ZoneList = ArrayVec<[Zone; MAX_ZONES]>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zones {
    /// Those that the body is in, as far as events have told.
    pub inside: ZoneList,
    pub outlook: Outlook,
    pub room: Room,
}

/// Whether the body has met more zones than it can be in, which is told once for each time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Room {
    #[default]
    Enough,
    Lacking,
    Told,
}

/// In order. Unlike a [`ZoneList`], it costs nothing to make.
type Found = arrayvec::ArrayVec<Zone, MAX_ZONES>;

/// What the rest of the segment holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box it with")]
pub enum Outlook {
    #[default]
    Unknown,
    Clear,
    /// From this time the body is in these.
    Crossing(Nanos, ZoneList),
}

impl Zones {
    /// Finds the first crossing from `now` until `end`, on a plan that starts from `body`.
    pub fn look_ahead(
        &mut self,
        (body, plan): (&Body, &Plan),
        (now, end): (Nanos, Nanos),
        world: &dyn World,
    ) {
        let probe = Probe { time: now, ..Probe::new(body, world) };
        let at = |span: Nanos| plan.at(body, now - body.time + span).0;
        let from = if now == body.time { body.position } else { at(0) };
        // The chord to a time ends on the curve, so it first meets a zone when the curve does.
        let is_lacking = Cell::new(false);
        let find = |span: Nanos, zones: &mut Found| {
            let to = at(span);
            let mut keep = |zone, is_wanted: bool| {
                is_lacking.set((is_wanted && !add(zones, zone)) || is_lacking.get());
            };
            if !self.inside.is_empty() {
                let later = Probe { time: now + span, ..probe };
                later.zones(to, DVec3::ZERO, 0, OUT_OF_ZONE, |zone| {
                    keep(zone, self.inside.contains(&zone));
                });
            }
            probe.zones(from, to - from, span, 0.0, |it| keep(it, !self.inside.contains(&it)));
        };
        let has_changed = |span| {
            let mut zones = Found::new();
            find(span, &mut zones);
            zones[..] != self.inside[..]
        };
        match clock::last_before(end - now, has_changed) {
            None => self.outlook = Outlook::Clear,
            Some(last) => {
                let span = if last == 0 && has_changed(0) { 0 } else { last + 1 };
                let mut zones = Found::new();
                find(span, &mut zones);
                self.outlook = Outlook::Crossing(now + span, zones.into_iter().collect());
            }
        }
        self.room = match self.room {
            Room::Enough if is_lacking.get() => Room::Lacking,
            Room::Told if !is_lacking.get() && self.inside.len() < MAX_ZONES => Room::Enough,
            room => room,
        };
    }

    /// An error, if the body has just met too many.
    pub fn check_room(&mut self) -> Result<(), Error> {
        if self.room != Room::Lacking {
            return Ok(());
        }
        self.room = Room::Told;
        Err(Error::TooMany { name: "zones at once", max: MAX_ZONES })
    }

    #[cfg(feature = "compact")]
    pub fn renumber(&mut self, mut renumber: impl FnMut(u64) -> u64) {
        let next =
            if let Outlook::Crossing(_, next) = &mut self.outlook { Some(next) } else { None };
        for list in next.into_iter().chain([&mut self.inside]) {
            let mut renumbered = Found::new();
            for &zone in list.iter() {
                add(&mut renumbered, Zone { id: renumber(zone.id), ..zone });
            }
            *list = renumbered.into_iter().collect();
        }
    }

    pub fn next_crossing(&self) -> Option<Nanos> {
        if let Outlook::Crossing(time, _) = self.outlook { Some(time) } else { None }
    }

    /// The next event of a crossing that is due: those that leave come before those that enter.
    pub fn pop_event(&mut self, now: Nanos) -> Option<EventKind> {
        let Outlook::Crossing(time, next) = &self.outlook else { return None };
        if *time > now {
            return None;
        }
        if let Some(place) = self.inside.iter().position(|zone| !next.contains(zone)) {
            return Some(EventKind::LeftZone(self.inside.remove(place)));
        }
        if let Some(&zone) = next.iter().find(|zone| !self.inside.contains(zone)) {
            self.inside.insert(self.inside.partition_point(|held| *held < zone), zone);
            return Some(EventKind::EnteredZone(zone));
        }
        self.outlook = Outlook::Unknown;
        None
    }
}

/// False if there is no room for it.
fn add(zones: &mut Found, zone: Zone) -> bool {
    zones.binary_search(&zone).err().is_none_or(|place| zones.try_insert(place, zone).is_ok())
}
