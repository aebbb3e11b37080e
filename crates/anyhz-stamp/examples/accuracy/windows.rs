//! A window on Windows, and input by the system's own calls.

#![expect(unsafe_code, reason = "these are the system's C functions")]

use std::ptr::{null, null_mut};

use anyhz_stamp::Window;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use crate::Did;

const SPACE_SCAN_CODE: u8 = 0x39;

pub struct Desktop(isize);

impl Desktop {
    pub fn open() -> Self {
        let (class, style, none) = (w!("STATIC"), WS_POPUP | WS_VISIBLE, null_mut());
        // SAFETY: the class is the system's, and all else that points is null.
        unsafe {
            let window = CreateWindowExW(0, class, null(), style, 0, 0, 200, 200, none, none, none, null());
            SetCursorPos(100, 100);
            SetForegroundWindow(window);
            Self(window as isize)
        }
    }

    pub fn window(&self) -> Window {
        Window::Win32(self.0)
    }

    pub fn pump(&self) {
        let mut message = MSG::default();
        // SAFETY: the message is ours to fill.
        unsafe {
            while PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) != 0 {
                DispatchMessageW(&message);
            }
        }
    }

    pub fn send(&self, did: Did) {
        // SAFETY: these calls take plain numbers, and a hook that is removed at once.
        unsafe {
            match did {
                Did::Space(is_pressed) => {
                    // Wine 8 remembers for 50 ms that a key is up, unless a hook has run since.
                    let hook = SetWindowsHookExW(WH_KEYBOARD_LL, Some(pass_on), null_mut(), 0);
                    let edge = if is_pressed { 0 } else { KEYEVENTF_KEYUP };
                    keybd_event(VK_SPACE as u8, SPACE_SCAN_CODE, edge, 0);
                    UnhookWindowsHookEx(hook);
                }
                Did::Click(true) => mouse_event(MOUSEEVENTF_LEFTDOWN, 0, 0, 0, 0),
                Did::Click(false) => mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0),
                Did::Move(by) => mouse_event(MOUSEEVENTF_MOVE, by.into(), 0, 0, 0),
            }
        }
    }
}

unsafe extern "system" fn pass_on(code: i32, message: usize, details: isize) -> isize {
    // SAFETY: these are the system's own arguments.
    unsafe { CallNextHookEx(null_mut(), code, message, details) }
}
