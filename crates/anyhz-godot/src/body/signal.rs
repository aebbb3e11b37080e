//! Events as signals.

use anyhz::describe::Detail;
use anyhz::{Event, EventKind};
use anyhz_host::Record;
use godot::prelude::*;

use crate::convert::{Units, object};
use crate::generated::SIGNALS;

/// The number of a zone that a restored state was in, and that this scene does not have.
pub const UNKNOWN_ZONE: u64 = 0;

#[derive(Clone, Copy)]
pub struct Signal {
    pub name: &'static str,
    pub detail: Detail,
}

impl Signal {
    pub fn of(event: &Event) -> Option<Self> {
        let Record { place, detail, .. } = Record::of(event)?;
        let is_unknown = matches!(event.kind, EventKind::LeftZone(zone) if zone.id == UNKNOWN_ZONE);
        Some(Self { name: SIGNALS[place].filter(|_| !is_unknown)?, detail })
    }

    pub fn plain(name: &'static str) -> Self {
        Self { name, detail: Detail::default() }
    }

    pub fn landed(impact_speed: f64) -> Self {
        Self {
            name: "landed",
            detail: Detail { impact_speed: Some(impact_speed), ..Detail::default() },
        }
    }

    pub fn is_awaited(&self, node: &Node) -> bool {
        !node.get_signal_connection_list(self.name).is_empty()
    }

    pub fn arguments(&self, units: impl Units) -> Vec<Variant> {
        let (Detail { impact_speed, contact, name, zone }, mut arguments) =
            (self.detail, Vec::new());
        if let Some(contact) = contact.filter(|_| self.name != "landed") {
            arguments.push(object::<Object>(contact.solid).to_variant());
            arguments.push(units.vector(contact.point).to_variant());
            arguments.push(units.direction_out(contact.normal).to_variant());
        }
        arguments.extend(impact_speed.map(|speed| (speed * units.scale()).to_variant()));
        arguments.extend(name.map(|name| StringName::from(name.as_str()).to_variant()));
        arguments.extend(zone.map(|zone| object::<Object>(zone.id).to_variant()));
        arguments
    }
}

/// What a script has been told. The engine and the mover each know only their own moves, so this is
/// what keeps `landed` and `left_floor` in turn when the two take over from each other.
#[derive(Default)]
pub struct Told {
    /// `None` until the first move.
    pub is_on_floor: Option<bool>,
    /// Whether a press that the mover has refused was a jump from the engine's floor.
    pub has_jumped_anyway: bool,
}

impl Told {
    /// Takes note of a signal, and says whether the script should hear it.
    pub fn is_news(&mut self, signal: &Signal) -> bool {
        match signal.name {
            "landed" => self.is_on_floor.replace(true) != Some(true),
            "left_floor" => self.is_on_floor.replace(false) != Some(false),
            "jump_refused" => !std::mem::take(&mut self.has_jumped_anyway),
            "jumped" => {
                self.is_on_floor = Some(false);
                true
            }
            _ => true,
        }
    }

    /// The signal that the script is owed, now that the body is on the floor or not.
    pub fn catch_up(&mut self, is_on_floor: bool, impact_speed: f64) -> Option<Signal> {
        let signal =
            if is_on_floor { Signal::landed(impact_speed) } else { Signal::plain("left_floor") };
        (self.is_on_floor.replace(is_on_floor) == Some(!is_on_floor)).then_some(signal)
    }
}
