//! Events as a kind, which crosses as an index, and numbers in the buffer.

use anyhz::glam::DVec3;
use anyhz::{Contact, Event, EventKind, Name};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;
use wasm_bindgen::prelude::*;

use crate::port::put;

#[wasm_bindgen]
pub enum Kind {
    Jumped = "jumped",
    Dashed = "dashed",
    LeftGround = "leftGround",
    Landed = "landed",
    Contact = "contact",
    Wedged = "wedged",
    Crushed = "crushed",
    Apex = "apex",
    LeftWall = "leftWall",
    Stalled = "stalled",
    TimerEnded = "timerEnded",
    Pressed = "pressed",
    Released = "released",
    EnteredZone = "enteredZone",
    LeftZone = "leftZone",
    MoveStarted = "moveStarted",
    MoveEnded = "moveEnded",
    JumpRefused = "jumpRefused",
    Changed = "changed",
    Shot = "shot",
    Bounced = "bounced",
    Exploded = "exploded",
    Health = "health",
    /// One that is not the game's business, such as the moves' own timer.
    Internal = "internal",
}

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

/// Puts the event, and leaves any name that it has in `name`.
pub fn put_event(event: &Event, name: &mut Name) -> Kind {
    let mut detail = Detail::default();
    match event.kind {
        EventKind::Landed { impact_speed, contact, .. }
        | EventKind::Contact { impact_speed, contact, .. } => {
            detail = Detail::touching(contact, impact_speed);
        }
        EventKind::EnteredZone(zone) | EventKind::LeftZone(zone) => {
            (detail.solid, detail.amount) = (Some(zone.id), zone.layers.into());
        }
        EventKind::TimerEnded(own)
        | EventKind::Pressed(own)
        | EventKind::Released(own)
        | EventKind::MoveStarted(own)
        | EventKind::MoveEnded(own) => *name = own,
        _ => {}
    }
    detail.put(event.time.as_secs_f64(), event.position);
    match event.kind {
        EventKind::Jumped => Kind::Jumped,
        EventKind::Dashed => Kind::Dashed,
        EventKind::LeftGround => Kind::LeftGround,
        EventKind::Landed { .. } => Kind::Landed,
        EventKind::Contact { .. } => Kind::Contact,
        EventKind::Wedged => Kind::Wedged,
        EventKind::Crushed => Kind::Crushed,
        EventKind::Apex => Kind::Apex,
        EventKind::LeftWall => Kind::LeftWall,
        EventKind::Stalled => Kind::Stalled,
        EventKind::TimerEnded(name) if name == Arsenal::TIMER || name == Moves::TIMER => {
            Kind::Internal
        }
        EventKind::TimerEnded(_) => Kind::TimerEnded,
        EventKind::Pressed(_) => Kind::Pressed,
        EventKind::Released(_) => Kind::Released,
        EventKind::EnteredZone(_) => Kind::EnteredZone,
        EventKind::LeftZone(_) => Kind::LeftZone,
        EventKind::MoveStarted(_) => Kind::MoveStarted,
        EventKind::MoveEnded(_) => Kind::MoveEnded,
        EventKind::JumpRefused => Kind::JumpRefused,
        EventKind::Changed => Kind::Changed,
        _ => Kind::Internal,
    }
}

/// Puts an event of the arsenal's, which has just happened at `seconds` on the mover's clock.
pub fn put_weapon_event(event: &anyhz_kit::Event, seconds: f64) -> Kind {
    use anyhz_kit::EventKind::{Bounced, Exploded, Health, Shot};
    let none = Detail::default();
    let (kind, detail) = match event.kind {
        Shot { from, solid, .. } => (Kind::Shot, Detail { point: from, solid, ..none }),
        Bounced => (Kind::Bounced, none),
        Exploded => (Kind::Exploded, none),
        Health { solid, health, .. } => {
            (Kind::Health, Detail { solid: Some(solid), amount: health, ..none })
        }
        _ => (Kind::Internal, none),
    };
    detail.put(seconds, event.position);
    kind
}
