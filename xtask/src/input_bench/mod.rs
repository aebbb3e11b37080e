//! Presses real keys in a game's window, and measures how well the game timed them.
//!
//! The game is any program that opens a window with a default-tuned body on a floor, and keeps to this:
//!
//! | It reads | |
//! |---|---|
//! | `ANYHZ_FPS` | Its frame rate |
//! | `ANYHZ_BUSY` | The share of each frame to spend spinning |
//! | `ANYHZ_POLL` | 1 to read the keys once a frame, in place of using our controls |
//! | Arrows, Space | Walk and jump |
//!
//! It prints `ready WINDOW_ID` once it runs, and `mark SECONDS X Y Z` for its body at each press of M.

mod session;

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use anyhz::glam::DVec3;

use self::session::{Key, Pace, Screen, Stroke};

const PRESSES: usize = 61;

/// A run with turns and jumps. Each key is down from one time to another, in milliseconds.
const RUN: [(Key, u64, u64); 11] = [
    (Key::Up, 0, 912),
    (Key::Right, 347, 1423),
    (Key::Space, 561, 689),
    (Key::Down, 1178, 1707),
    (Key::Left, 1634, 2251),
    (Key::Space, 1893, 2476),
    (Key::Up, 2089, 3114),
    (Key::Right, 2655, 2938),
    (Key::Space, 3021, 3097),
    (Key::Left, 3209, 3562),
    // By now the body is at rest.
    (Key::Mark, 5600, 5700),
];

pub fn run(game: &dyn Fn() -> Command) -> Result<()> {
    let screen = Screen::open()?;
    println!("The error in the time between two presses, in ms: median, 90th percentile and worst");
    for (name, busy) in [("30 fps", 0.0), ("30 fps, 95% busy", 0.95)] {
        let [timed, polled] = [false, true].map(|polls| Pace { fps: 30, busy, polls });
        let (timed, polled) = (errors(&screen, game(), timed)?, errors(&screen, game(), polled)?);
        println!("  {name:<18} timed {timed}   polled {polled}");
    }

    for (name, held, wait) in [("taps", 2..6, 40..80), ("lifts", 40..80, 10..20)] {
        let (strokes, pace) = (marks(40, held, wait), Pace { fps: 30, busy: 0.0, polls: false });
        let heard = screen.play(game(), pace, &strokes)?.marks.len();
        println!("Presses with {name} shorter than a frame: {} sent, {heard} heard", strokes.len());
        ensure!(heard == strokes.len(), "a press was lost or doubled");
    }

    let (timed, polled) = (spread(&screen, game, false)?, spread(&screen, game, true)?);
    println!("The spread of one run at 30, 60 and 144 fps\n  timed  {timed}\n  polled {polled}");
    Ok(())
}

/// Presses of M, with how long each lasts and the wait after it, in milliseconds.
fn marks(count: usize, held: std::ops::Range<u64>, wait: std::ops::Range<u64>) -> Vec<Stroke> {
    let (mut random, mut time) = (fastrand::Rng::with_seed(1), Duration::ZERO);
    let mut after = |range: &std::ops::Range<u64>| {
        time += Duration::from_micros(random.u64(range.start * 1000..range.end * 1000));
        time
    };
    (0..count).map(|_| Stroke { key: Key::Mark, down: after(&wait), up: after(&held) }).collect()
}

fn errors(screen: &Screen, game: Command, pace: Pace) -> Result<String> {
    // Polling sees a key only if it is down, and then up, for a whole frame.
    let played = screen.play(game, pace, &marks(PRESSES, 45..55, 45..90))?;
    if played.marks.len() != PRESSES {
        return Ok(format!("heard {} of {PRESSES} presses", played.marks.len()));
    }
    let offsets =
        Vec::from_iter(played.marks.iter().zip(played.sent).map(|(it, sent)| it.0 - sent));
    let mut errors = Vec::from_iter(offsets.windows(2).map(|two| (two[1] - two[0]).abs() * 1e3));
    errors.sort_by(f64::total_cmp);
    let [median, high, worst] = [50, 90, 100].map(|share| errors[errors.len() * share / 100 - 1]);
    Ok(format!("{median:5.2} {high:5.2} {worst:5.2}"))
}

/// The furthest apart that two runs come to rest.
fn spread(screen: &Screen, game: &dyn Fn() -> Command, polls: bool) -> Result<String> {
    let ms = Duration::from_millis;
    let strokes = RUN.map(|(key, from, to)| Stroke { key, down: ms(from), up: ms(to) });
    let (mut ends, mut latest) = (Vec::<DVec3>::new(), Duration::ZERO);
    for fps in [30, 60, 144] {
        let played = screen.play(game(), Pace { fps, busy: 0.0, polls }, &strokes)?;
        ensure!(played.marks.len() == 1, "the game marked {} ends of one run", played.marks.len());
        ends.push(played.marks[0].1);
        latest = latest.max(played.latest);
    }
    let gaps = ends.iter().flat_map(|one| ends.iter().map(|other| one.distance(*other)));
    let (gap, gone) = (gaps.fold(0.0, f64::max) * 1e3, ends[0].length());
    ensure!(gone > 0.5, "the body did not move");
    Ok(format!("{gap:6.1} mm, with keys sent up to {:.1} ms late", latest.as_secs_f64() * 1e3))
}
