//! Gamepads on Linux, whose kernel dates their events. A desktop lets its user read them.

#![expect(unsafe_code, reason = "these are the kernel's C structs")]

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use libc::{input_absinfo, input_event};

use crate::ledger::{Ledger, Signal};

const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;

/// The least time between two looks for new pads.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Pads {
    open: Vec<(PathBuf, File)>,
    looked_at: Option<Instant>,
}

impl Pads {
    pub fn look_for_new(&mut self) {
        if self.looked_at.is_some_and(|at| at.elapsed() < PATIENCE) {
            return;
        }
        self.looked_at = Some(Instant::now());
        // Only what the kernel calls a joystick is opened, and so no keyboard ever is.
        let joysticks = named(Path::new("/sys/class/input"), "js");
        for event in joysticks.flat_map(|joystick| named(&joystick.join("device"), "event")) {
            let path = Path::new("/dev/input").join(event.file_name().unwrap_or_default());
            if self.open.iter().all(|(known, _)| *known != path) {
                let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(&path);
                self.open.extend(file.map(|file| (path, file)));
            }
        }
    }

    /// Any other error is a pad that has been unplugged.
    pub fn read(&mut self, ledger: &mut Ledger) {
        self.open.retain_mut(|(_, file)| drain(file, ledger).kind() == ErrorKind::WouldBlock);
    }
}

fn named(folder: &Path, start: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(move |it| it.file_name().to_string_lossy().starts_with(start)).map(|it| it.path())
}

/// Reads until there is an error, and gives that.
fn drain(pad: &mut (impl Read + AsRawFd), ledger: &mut Ledger) -> io::Error {
    loop {
        let mut bytes = [0; size_of::<input_event>()];
        if let Err(error) = pad.read_exact(&mut bytes) {
            return error;
        }
        // SAFETY: an event is plain integers.
        let event: input_event = unsafe { std::mem::transmute(bytes) };
        let signal = match (event.type_, event.value) {
            (EV_KEY, 0 | 1) => Some(Signal::PadButton(event.value == 1)),
            (EV_ABS, value) => {
                range(pad, event.code).map(|it| Signal::of_axis(value, it.minimum, it.maximum))
            }
            _ => None,
        };
        let time = SystemTime::UNIX_EPOCH
            + Duration::from_secs(event.time.tv_sec as u64)
            + Duration::from_micros(event.time.tv_usec as u64);
        signal.zip(super::instant(time)).inspect(|&(signal, at)| ledger.note(signal, at));
    }
}

fn range(pad: &impl AsRawFd, axis: u16) -> Option<input_absinfo> {
    let request = libc::_IOR::<input_absinfo>(b'E'.into(), 0x40 + u32::from(axis & 0x3f));
    // SAFETY: the request is `EVIOCGABS`, which fills a struct of plain integers.
    unsafe {
        let mut range: input_absinfo = std::mem::zeroed();
        (libc::ioctl(pad.as_raw_fd(), request, &mut range) == 0).then_some(range)
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use std::io::Write;
    use std::os::unix::net::UnixStream;

    use super::*;

    /// As the kernel lays it out.
    fn event(time: SystemTime, kind: u16, value: i32) -> Vec<u8> {
        let since = time.duration_since(SystemTime::UNIX_EPOCH).unwrap();
        let time = [since.as_secs(), since.subsec_micros().into()].map(u64::to_ne_bytes).concat();
        [&time[..], &kind.to_ne_bytes(), &0x130u16.to_ne_bytes(), &value.to_ne_bytes()].concat()
    }

    #[test]
    fn buttons_are_read_until_the_pad_is_idle_or_gone() {
        let (mut ledger, (mut kernel, mut pad)) = (Ledger::default(), UnixStream::pair().unwrap());
        pad.set_nonblocking(true).unwrap();
        std::thread::sleep(Duration::from_millis(2));
        // A press, the mark that ends its report, and a repeat.
        for (kind, value) in [(EV_KEY, 1), (0, 0), (EV_KEY, 2)] {
            kernel.write_all(&event(SystemTime::now(), kind, value)).unwrap();
        }
        assert_eq!(drain(&mut pad, &mut ledger).kind(), ErrorKind::WouldBlock);
        let claims = [true, true, false].map(|it| ledger.claim(Signal::PadButton(it)).is_some());
        assert_eq!(claims, [true, false, false]);
        drop(kernel);
        assert_ne!(drain(&mut pad, &mut ledger).kind(), ErrorKind::WouldBlock);
    }
}
