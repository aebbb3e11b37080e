use anyhz::Event;
use anyhz::describe::Detail;
use anyhz_host::Record;
use godot::prelude::*;

use crate::convert::{Units, object};
use crate::generated::SIGNALS;

/// The name and arguments of the signal for an event, if it has one.
pub fn of(event: &Event, units: impl Units) -> Option<(&'static str, Vec<Variant>)> {
    let Record { place, detail: Detail { impact_speed, contact, name, zone }, .. } =
        Record::of(event)?;
    let (signal, mut arguments) = (SIGNALS[place]?, Vec::new());
    if let Some(contact) = contact.filter(|_| signal != "landed") {
        arguments.push(object::<Object>(contact.solid).to_variant());
        arguments.push(units.vector(contact.point).to_variant());
        arguments.push(units.direction_out(contact.normal).to_variant());
    }
    arguments.extend(impact_speed.map(|speed| (speed * units.scale()).to_variant()));
    arguments.extend(name.map(|name| StringName::from(name.as_str()).to_variant()));
    arguments.extend(zone.map(|zone| object::<Object>(zone.id).to_variant()));
    Some((signal, arguments))
}
