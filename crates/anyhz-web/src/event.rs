//! Events as the place of their kind, and numbers in the buffer.

use anyhz::glam::DVec3;
use anyhz::{Contact, EventKind, Name, describe};
use anyhz_host::Record;

use crate::port::put;

/// The buffer holds a point, a normal, the solid with an amount and the time, and the position.
#[derive(Clone, Copy, Default)]
struct Detail {
    point: DVec3,
    normal: DVec3,
    solid: Option<u64>,
    amount: f64,
}

impl Detail {
    fn touching(Contact { point, normal, solid, .. }: Contact, amount: f64) -> Self {
        Self { point, normal, solid: Some(solid), amount }
    }

    fn put(self, seconds: f64, position: DVec3) {
        let solid = self.solid.map_or(f64::NAN, |solid| solid as f64);
        put(&[self.point, self.normal, DVec3::new(solid, self.amount, seconds), position]);
    }
}

/// Says whether there is a contact, and puts it.
pub fn put_contact(contact: Option<Contact>) -> bool {
    contact.inspect(|&contact| Detail::touching(contact, 0.0).put(0.0, DVec3::ZERO)).is_some()
}

/// Puts the event, and leaves any name that it has in `last_name`.
pub fn put_event(record: &Record, last_name: &mut Name) -> usize {
    let describe::Detail { impact_speed, contact, name, zone } = record.detail;
    let touch = contact.map(|contact| Detail::touching(contact, impact_speed.unwrap_or_default()));
    let mut detail = touch.unwrap_or_default();
    if let Some(zone) = zone {
        (detail.solid, detail.amount) = (Some(zone.id), zone.layers.into());
    }
    *last_name = name.unwrap_or(*last_name);
    detail.put(record.time.as_secs_f64(), record.position);
    record.place
}

/// Puts an event of the arsenal's, which has just happened at `seconds` on the mover's clock. Their
/// places follow those of the body's.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn put_weapon_event(event: &anyhz_kit::Event, seconds: f64) -> usize {
    use anyhz_kit::EventKind::{Bounced, Exploded, Health, Shot};
    let none = Detail::default();
    let (place, detail) = match event.kind {
        Shot { from, solid, .. } => (0, Detail { point: from, solid, ..none }),
        Bounced => (1, none),
        Exploded => (2, none),
        Health { solid, health, .. } => (3, Detail { solid: Some(solid), amount: health, ..none }),
        _ => unreachable!("clippy refuses a kind that is left out"),
    };
    detail.put(seconds, event.position);
    EventKind::COUNT + place
}
