//! An X server of our own, and one run of a game on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use anyhz::glam::DVec3;
use x11rb::protocol::xproto::{ConnectionExt as _, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

const LONGEST_START: Duration = Duration::from_secs(120);

/// A game's first frames are long, and its clock takes two seconds to forget them.
const WARM_UP: Duration = Duration::from_millis(2500);

/// For the last press to be heard and printed.
const COOL_DOWN: Duration = Duration::from_millis(400);

/// By their X key codes.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Mark = 58,
    Space = 65,
    Up = 111,
    Left = 113,
    Right = 114,
    Down = 116,
}

/// A key, and when it goes down and up.
pub struct Stroke {
    pub key: Key,
    pub down: Duration,
    pub up: Duration,
}

#[derive(Clone, Copy)]
pub struct Pace {
    pub fps: u32,
    pub busy: f64,
    pub polls: bool,
}

#[derive(Default)]
pub struct Played {
    /// When each press of the mark was really sent, in seconds.
    pub sent: Vec<f64>,
    /// The most that any key was sent after its time.
    pub latest: Duration,
    /// The body's time and place at each mark.
    pub marks: Vec<(f64, DVec3)>,
}

pub struct Screen {
    connection: RustConnection,
    display: String,
    _server: Running,
}

/// A program, and the lines that it prints. It is killed when this is dropped.
struct Running(Child, Receiver<String>);

impl Screen {
    pub fn open() -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "320x240x24"]);
        let server = Running::start(xvfb)?;
        let display = format!(":{}", server.wait_for("")?);
        Ok(Self { connection: x11rb::connect(Some(&display))?.0, display, _server: server })
    }

    pub fn play(&self, mut game: Command, pace: Pace, strokes: &[Stroke]) -> Result<Played> {
        game.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        game.env("ANYHZ_FPS", pace.fps.to_string()).env("ANYHZ_BUSY", pace.busy.to_string());
        game.env("ANYHZ_POLL", if pace.polls { "1" } else { "0" });
        let game = Running::start(game)?;
        let window: u32 = game.wait_for("ready ")?.parse().context("it gave no window")?;
        self.connection.set_input_focus(InputFocus::PARENT, window, 0u32)?.check()?;

        let both =
            |it: &Stroke| [(it.down, KEY_PRESS_EVENT, it.key), (it.up, KEY_RELEASE_EVENT, it.key)];
        let mut edges = Vec::from_iter(strokes.iter().flat_map(both));
        edges.sort_by_key(|&(time, ..)| time);
        let (start, mut played) = (Instant::now() + WARM_UP, Played::default());
        for (time, edge, key) in edges {
            sleep((start + time).saturating_duration_since(Instant::now()));
            let before = start.elapsed();
            self.connection.xtest_fake_input(edge, key as u8, 0, 0, 0, 0, 0)?.check()?;
            let sent = (before + start.elapsed()) / 2;
            played.latest = played.latest.max(sent.saturating_sub(time));
            played.sent.extend(
                (edge == KEY_PRESS_EVENT && key == Key::Mark).then_some(sent.as_secs_f64()),
            );
        }
        sleep(COOL_DOWN);
        for line in game.1.try_iter() {
            let Some(mark) = line.strip_prefix("mark ") else { continue };
            match mark.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>().as_deref()
            {
                Ok(&[time, x, y, z]) => played.marks.push((time, DVec3::new(x, y, z))),
                _ => bail!("`{line}` is not a time and a place"),
            }
        }
        Ok(played)
    }
}

impl Running {
    fn start(mut command: Command) -> Result<Self> {
        let started = command.stdout(Stdio::piped()).spawn();
        let mut child = started.with_context(|| format!("could not start {command:?}"))?;
        let (printed, (sender, lines)) = (child.stdout.take().context("no pipe")?, mpsc::channel());
        spawn(move || {
            BufReader::new(printed).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Ok(Self(child, lines))
    }

    /// The rest of the first line that has this start.
    fn wait_for(&self, start: &str) -> Result<String> {
        loop {
            let line =
                self.1.recv_timeout(LONGEST_START).context("it never said that it was ready")?;
            if let Some(rest) = line.strip_prefix(start) {
                return Ok(rest.trim().into());
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
