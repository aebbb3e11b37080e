//! Windows, by two threads that run only while the window has focus.
//!
//! A message's own time is in steps of 16 ms. Raw input goes to one window in a process, which is the
//! engine's, and a process that has raw keys gets no calls of a keyboard hook. So one thread looks at
//! the few keys and buttons that the game uses. The other hooks the mouse, to hear when it moves.

#![expect(unsafe_code, reason = "these are the system's C functions")]

use std::cell::OnceCell;
use std::ptr::null_mut;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Diagnostics::Debug::IsDebuggerPresent;
use windows_sys::Win32::System::Threading::*;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::ledger::{Ledger, Signal};
use crate::{Key, MouseButton, Window};

/// The time between two looks. A press is dated midway between them.
const PERIOD: Duration = Duration::from_millis(2);

pub struct Listener {
    heard: Receiver<(Signal, Instant)>,
    /// The switches to look at. Dropping it ends the thread that looks.
    switches: Sender<Vec<Switch>>,
    hook: Option<(u32, JoinHandle<()>)>,
}

/// A key or a button, with its virtual key.
#[derive(Clone, Copy)]
enum Switch {
    Key(Key, u16),
    Button(MouseButton, u16),
}

#[derive(Clone)]
struct Reporter {
    window: isize,
    sender: Sender<(Signal, Instant)>,
}

thread_local! {
    /// A hook is given no data of its own.
    static REPORTER: OnceCell<Reporter> = const { OnceCell::new() };
}

impl Listener {
    pub fn open(window: Window) -> Option<Self> {
        let Window::Win32(window) = window else { return None };
        let ((sender, heard), (switches, wanted)) = (mpsc::channel(), mpsc::channel());
        let reporter = Reporter { window, sender };
        let looker = reporter.clone();
        spawn(move || look(&looker, &wanted))?;
        Some(Self { heard, switches, hook: start_hook(reporter) })
    }

    pub fn watch(&self, keys: &[Key]) {
        // SAFETY: these calls take and give plain numbers.
        let (is_swapped, code) = unsafe {
            let code = |key: Key| MapVirtualKeyW(key.scan_code().into(), MAPVK_VSC_TO_VK_EX) as u16;
            (GetSystemMetrics(SM_SWAPBUTTON) != 0, code)
        };
        let [left, right] =
            if is_swapped { [VK_RBUTTON, VK_LBUTTON] } else { [VK_LBUTTON, VK_RBUTTON] };
        let buttons = [
            Switch::Button(MouseButton::Left, left),
            Switch::Button(MouseButton::Right, right),
            Switch::Button(MouseButton::Middle, VK_MBUTTON),
            Switch::Button(MouseButton::Back, VK_XBUTTON1),
            Switch::Button(MouseButton::Forward, VK_XBUTTON2),
        ];
        let keys = keys.iter().map(|&key| Switch::Key(key, code(key)));
        _ = self.switches.send(buttons.into_iter().chain(keys).collect());
    }

    /// An event that has not been seen yet is too new to be worth waiting for.
    pub fn catch_up(&self) {}

    pub fn read(&mut self, ledger: &mut Ledger) -> Option<()> {
        self.heard.try_iter().for_each(|(signal, at)| ledger.note(signal, at));
        Some(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // SAFETY: the call takes plain numbers, and the ID is that of a thread that we have not joined.
        let stop = |id: u32| unsafe { PostThreadMessageW(id, WM_QUIT, 0, 0) != 0 };
        if let Some((_, thread)) = self.hook.take().filter(|&(id, _)| stop(id)) {
            _ = thread.join();
        }
    }
}

impl Switch {
    fn is_down(self) -> bool {
        let (Self::Key(_, code) | Self::Button(_, code)) = self;
        // SAFETY: it takes any number.
        unsafe { GetAsyncKeyState(code.into()) < 0 }
    }

    fn signal(self, is_pressed: bool) -> Signal {
        match self {
            Self::Key(key, _) => Signal::Key(key, is_pressed),
            Self::Button(button, _) => Signal::MouseButton(button, is_pressed),
        }
    }
}

impl Reporter {
    /// The engine says that focus has gone only at its next frame.
    fn report(&self, signal: Signal, at: Instant) {
        // SAFETY: it takes nothing, and the handle is only compared.
        if unsafe { GetForegroundWindow() } as isize == self.window {
            _ = self.sender.send((signal, at));
        }
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    let hurried = || {
        // SAFETY: the handle is always the calling thread's. Any thread may ask for this priority.
        unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST) };
        work();
    };
    thread::Builder::new().name("anyhz-stamp".into()).spawn(hurried).ok()
}

fn look(reporter: &Reporter, wanted: &Receiver<Vec<Switch>>) {
    let (mut switches, mut last) = (Vec::<(Switch, bool)>::new(), Instant::now());
    loop {
        match wanted.try_recv() {
            // The list only grows, so those that it had keep their states.
            Ok(all) => switches.extend(all[switches.len()..].iter().map(|&it| (it, it.is_down()))),
            Err(TryRecvError::Empty) => thread::sleep(PERIOD),
            Err(TryRecvError::Disconnected) => return,
        }
        let now = Instant::now();
        for (switch, was_down) in &mut switches {
            if switch.is_down() != *was_down {
                *was_down = !*was_down;
                reporter.report(switch.signal(*was_down), last + (now - last) / 2);
            }
        }
        last = now;
    }
}

/// Gives the thread and its ID. A debugger that stopped a hooked thread would hold up every window's mouse.
fn start_hook(reporter: Reporter) -> Option<(u32, JoinHandle<()>)> {
    // SAFETY: it takes nothing.
    (unsafe { IsDebuggerPresent() } == 0).then_some(())?;
    let (started, id) = mpsc::channel();
    // SAFETY: the message is ours to fill, and the hook is removed by the thread that it calls.
    let thread = spawn(move || unsafe {
        REPORTER.with(|cell| _ = cell.set(reporter));
        let mut message = MSG::default();
        // This makes the queue that the thread is told to quit by.
        PeekMessageW(&mut message, null_mut(), 0, 0, PM_NOREMOVE);
        _ = started.send(GetCurrentThreadId());
        let hook = SetWindowsHookExW(WH_MOUSE_LL, Some(on_mouse), null_mut(), 0);
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {}
        UnhookWindowsHookEx(hook);
    })?;
    Some((id.recv().ok()?, thread))
}

unsafe extern "system" fn on_mouse(code: i32, message: usize, details: isize) -> isize {
    if code >= 0 && message == WM_MOUSEMOVE as usize {
        // The details are the cursor's, which a game holds still, so how far it went is not known.
        let report = |it: &Reporter| it.report(Signal::Motion([0.0; 2]), Instant::now());
        REPORTER.with(|cell| cell.get().map(report));
    }
    // SAFETY: these are the system's own arguments.
    unsafe { CallNextHookEx(null_mut(), code, message, details) }
}
