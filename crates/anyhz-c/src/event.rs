//! Events, in one shape for every kind.

use anyhz::describe::Detail;
use anyhz_host::Record;
use anyhz_scene::{Actor, Happening};

use crate::generated::{BODY, BOUNCED, EXPLODED, HEALTH, SHOT};
use crate::handle::AnyhzMover;
use crate::pointer::AnyhzName;
use crate::solid::{ANYHZ_NO_SOLID, AnyhzSolidId};
use crate::vector::{AnyhzVec3, Axes};

/// Something that happened, at its true time and not its frame's. What a kind does not carry is zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyhzEvent {
    /// One of ANYHZ_EVENT_*. Ignore any other: zero is a step of anyhz's own, and later releases add kinds.
    pub kind: i32,
    /// The kinds that a zone is of.
    pub zone: u32,
    /// Whom it happened to.
    pub mover: AnyhzMover,
    /// What was met, entered, left or hurt, or else ANYHZ_NO_SOLID.
    pub solid: AnyhzSolidId,
    /// When, on the mover's clock.
    pub time: f64,
    /// Where the body was. For a weapon it is the end of the shot, the grenade or the target.
    pub position: AnyhzVec3,
    /// The point of a contact, or the start of a shot.
    pub point: AnyhzVec3,
    /// From the solid of a contact toward the body.
    pub normal: AnyhzVec3,
    /// The speed of an impact in m/s, or the health that a target has left.
    pub amount: f64,
    /// Of a timer, a button, a move, a mark or an animation state.
    pub name: AnyhzName,
}

impl AnyhzEvent {
    pub(crate) fn of(happening: &Happening, mover: AnyhzMover, actor: &Actor, axes: Axes) -> Self {
        match happening {
            Happening::Body(event) => Self::of_body(event, mover, axes),
            Happening::Weapon(event) => {
                let time = actor.body.mover.time().as_secs_f64();
                Self { mover, time, ..Self::of_weapon(event, axes) }
            }
        }
    }

    pub(crate) fn of_body(event: &anyhz::Event, mover: AnyhzMover, axes: Axes) -> Self {
        let (time, position) = (event.time.as_secs_f64(), axes.give(event.position));
        let plain = Self { mover, time, position, solid: ANYHZ_NO_SOLID, ..Self::default() };
        let Some(Record { place, detail, .. }) = Record::of(event) else { return plain };
        let Detail { impact_speed, contact, name, zone } = detail;
        let touch = contact.unwrap_or_default();
        Self {
            kind: BODY[place],
            zone: zone.map_or(0, |zone| zone.layers),
            solid: id(contact.map(|it| it.solid).or(zone.map(|it| it.id))),
            point: axes.give(touch.point),
            normal: axes.give(touch.normal),
            amount: impact_speed.unwrap_or_default(),
            name: AnyhzName::new(name.unwrap_or_default().as_str()),
            ..plain
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn of_weapon(event: &anyhz_kit::Event, axes: Axes) -> Self {
        use anyhz_kit::EventKind::{Bounced, Exploded, Health, Shot};
        let plain =
            Self { position: axes.give(event.position), solid: ANYHZ_NO_SOLID, ..Self::default() };
        match event.kind {
            Shot { from, solid, .. } => {
                Self { kind: SHOT, point: axes.give(from), solid: id(solid), ..plain }
            }
            Bounced => Self { kind: BOUNCED, ..plain },
            Exploded => Self { kind: EXPLODED, ..plain },
            Health { solid, health, .. } => {
                Self { kind: HEALTH, solid: id(Some(solid)), amount: health, ..plain }
            }
            _ => plain,
        }
    }
}

fn id(solid: Option<u64>) -> AnyhzSolidId {
    solid.map_or(ANYHZ_NO_SOLID, u64::cast_signed)
}
