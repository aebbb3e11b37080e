//! A window on X11, and input by the XTEST extension.

use anyhz_stamp::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::*;
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::Did;

const SPACE: u8 = 65;

pub struct Desktop {
    connection: RustConnection,
    window: u32,
}

impl Desktop {
    pub fn open() -> Self {
        Self::try_open().expect("there is an X server")
    }

    fn try_open() -> Result<Self, Box<dyn std::error::Error>> {
        let (connection, screen) = x11rb::connect(None)?;
        let (root, window) = (connection.setup().roots[screen].root, connection.generate_id()?);
        // It takes its own events, as an engine's window does.
        let events = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::BUTTON_PRESS;
        let more = CreateWindowAux::new().override_redirect(1).event_mask(events);
        let class = WindowClass::INPUT_OUTPUT;
        connection.create_window(0, window, root, 0, 0, 200, 200, 0, class, 0, &more)?;
        connection.map_window(window)?;
        connection.warp_pointer(0u32, window, 0, 0, 0, 0, 100, 100)?;
        connection.set_input_focus(InputFocus::PARENT, window, 0u32)?.check()?;
        Ok(Self { connection, window })
    }

    pub fn window(&self) -> Window {
        Window::X11(self.window)
    }

    pub fn pump(&self) {
        while let Ok(Some(_)) = self.connection.poll_for_event() {}
    }

    pub fn send(&self, did: Did) {
        let (kind, detail, x) = match did {
            Did::Space(true) => (KEY_PRESS_EVENT, SPACE, 0),
            Did::Space(false) => (KEY_RELEASE_EVENT, SPACE, 0),
            Did::Click(true) => (BUTTON_PRESS_EVENT, 1, 0),
            Did::Click(false) => (BUTTON_RELEASE_EVENT, 1, 0),
            Did::Move(by) => (MOTION_NOTIFY_EVENT, 1, by),
        };
        let sent = self.connection.xtest_fake_input(kind, detail, 0, 0, x, 0, 0);
        sent.expect("it is connected").check().expect("the server has XTEST");
    }
}
