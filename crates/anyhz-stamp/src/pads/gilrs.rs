//! Gamepads by gilrs, whose own thread dates their events.

use gilrs_core::{Event, EventType, Gilrs};

use crate::ledger::{Ledger, Signal};

/// It is started once, whether or not that works, and then finds new pads itself.
#[derive(Default)]
pub struct Pads(Option<Option<Gilrs>>);

impl Pads {
    pub fn look_for_new(&mut self) {
        self.0.get_or_insert_with(|| Gilrs::new().ok());
    }

    pub fn read(&mut self, ledger: &mut Ledger) {
        let Some(Some(gilrs)) = &mut self.0 else { return };
        while let Some(Event { id, event, time, .. }) = gilrs.next_event() {
            let signal = match event {
                EventType::ButtonPressed(_) => Some(Signal::PadButton(true)),
                EventType::ButtonReleased(_) => Some(Signal::PadButton(false)),
                EventType::AxisValueChanged(value, axis) => {
                    let range = gilrs.gamepad(id).and_then(|pad| pad.axis_info(axis));
                    range.map(|range| Signal::of_axis(value, range.min, range.max))
                }
                _ => None,
            };
            signal.zip(super::instant(time)).inspect(|&(signal, at)| ledger.note(signal, at));
        }
    }
}
