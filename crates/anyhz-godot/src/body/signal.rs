use anyhz::{Event, EventKind, Name, Zone};
use anyhz_kit::Arsenal;
use anyhz_moves::Moves;
use godot::prelude::*;

use crate::convert::{Units, object};

/// The name and arguments of the signal for an event, if it has one.
pub fn of(event: &Event, units: impl Units) -> Option<(&'static str, Vec<Variant>)> {
    let named = |name: Name| vec![StringName::from(name.as_str()).to_variant()];
    let area = |zone: Zone| vec![object::<Object>(zone.id).to_variant()];
    Some(match event.kind {
        EventKind::Jumped => ("jumped", Vec::new()),
        EventKind::Dashed => ("dashed", Vec::new()),
        EventKind::LeftGround => ("left_floor", Vec::new()),
        EventKind::LeftWall => ("left_wall", Vec::new()),
        EventKind::Apex => ("apex_reached", Vec::new()),
        EventKind::Wedged => ("wedged", Vec::new()),
        EventKind::Crushed => ("crushed", Vec::new()),
        EventKind::Stalled => ("stalled", Vec::new()),
        EventKind::TimerEnded(name) if name == Arsenal::TIMER || name == Moves::TIMER => {
            return None;
        }
        EventKind::TimerEnded(name) => ("timer_ended", named(name)),
        EventKind::MoveStarted(name) => ("move_started", named(name)),
        EventKind::MoveEnded(name) => ("move_ended", named(name)),
        EventKind::EnteredZone(zone) => ("zone_entered", area(zone)),
        EventKind::LeftZone(zone) => ("zone_exited", area(zone)),
        EventKind::Pressed(name) => ("button_pressed", named(name)),
        EventKind::Released(name) => ("button_released", named(name)),
        EventKind::Landed { impact_speed, .. } => {
            ("landed", vec![(impact_speed * units.scale()).to_variant()])
        }
        EventKind::Contact { impact_speed, contact, .. } => {
            let arguments = vec![
                object::<Object>(contact.solid).to_variant(),
                units.vector(contact.point).to_variant(),
                units.direction_out(contact.normal).to_variant(),
                (impact_speed * units.scale()).to_variant(),
            ];
            ("collided", arguments)
        }
        _ => return None,
    })
}
