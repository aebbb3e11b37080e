//! Gamepads. Each system has a `Pads` with the same two methods.

use std::time::{Instant, SystemTime};

cfg_select! {
    target_os = "linux" => {
        mod evdev;
        pub use self::evdev::Pads;
    }
    any(windows, target_os = "macos") => {
        mod gilrs;
        pub use self::gilrs::Pads;
    }
    _ => {
        #[derive(Default)]
        pub struct Pads {}

        impl Pads {
            pub fn look_for_new(&mut self) {}

            pub fn read(&mut self, _: &mut crate::ledger::Ledger) {}
        }
    }
}

/// Pads' events are dated by the calendar's clock.
fn instant(time: SystemTime) -> Option<Instant> {
    let age = time.elapsed().ok()?;
    Instant::now().checked_sub(age)
}
