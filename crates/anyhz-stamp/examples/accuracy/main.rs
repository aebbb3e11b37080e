//! Opens a window, has the system press keys and move the mouse in it, and prints how well those were
//! timed by a game at 30 fps. It fails if a tenth were not timed. Run it on a display of its own:
//!
//! ```sh
//! xvfb-run cargo run -p anyhz-stamp --example accuracy
//! ```

cfg_select! {
    windows => {
        mod windows;
        use self::windows::Desktop;
    }
    _ => {
        mod x11;
        use self::x11::Desktop;
    }
}

use std::sync::mpsc::{self, Sender};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhz_stamp::{Key, MouseButton, Stamper};
use cpu_time::{ProcessTime, ThreadTime};

const FRAME: Duration = Duration::from_micros(33_333);

#[derive(Clone, Copy)]
enum Did {
    Space(bool),
    Click(bool),
    /// One pixel to the right or the left.
    Move(i16),
}

fn main() {
    let (desktop, (sender, sent)) = (Desktop::open(), mpsc::channel());
    let (mut stamper, space) = (Stamper::default(), Key::named("Space").expect("it is a key"));
    stamper.watch(space);
    stamper.begin_frame(Some(desktop.window()));
    assert!(stamper.hears_window());

    let start = Instant::now() - stamper.now();
    let mut errors = [("keys", Vec::new()), ("buttons", Vec::new()), ("moves", Vec::new())];
    scope(|scope| {
        let player = scope.spawn(|| play(&desktop, sender));
        let mut is_over = false;
        while !is_over {
            is_over = player.is_finished();
            sleep(FRAME);
            // An engine hears of an event some time after the system has.
            let events = Vec::from_iter(sent.try_iter());
            sleep(Duration::from_millis(10));
            desktop.pump();
            stamper.begin_frame(Some(desktop.window()));
            for (did, at) in events {
                let (kind, stamp) = match did {
                    Did::Space(is_pressed) => (0, stamper.key(space, is_pressed)),
                    Did::Click(is_pressed) => {
                        (1, stamper.mouse_button(MouseButton::Left, is_pressed))
                    }
                    Did::Move(by) => {
                        (2, stamper.mouse_motion([by.into(), 0.0]).first().map(|it| it.0))
                    }
                };
                errors[kind].1.push(stamp.map_or(Duration::MAX, |it| it.abs_diff(at - start)));
            }
        }
    });
    for (name, mut errors) in errors {
        errors.sort();
        let (sent, timed) = (errors.len(), errors.partition_point(|&it| it < Duration::MAX));
        assert!(timed > sent * 9 / 10, "only {timed} of {sent} {name} were timed");
        let [median, high] = [5, 9].map(|tenths| errors[sent * tenths / 10].as_secs_f64() * 1e3);
        println!("{timed} of {sent} {name}: off by {median:.2} ms at the median, {high:.2} at 90%");
    }
    println!("{:.2}% of a core, idle", 100.0 * cost(&desktop, &mut stamper, false));
    println!("{:.2}% of a core, under a fast mouse", 100.0 * cost(&desktop, &mut stamper, true));
}

fn play(desktop: &Desktop, sender: Sender<(Did, Instant)>) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut send = |did, waits: std::ops::Range<u64>| {
        sleep(Duration::from_micros(random.u64(waits)));
        let before = Instant::now();
        desktop.send(did);
        _ = sender.send((did, before + before.elapsed() / 2));
    };
    sleep(Duration::from_millis(300));
    for is_pressed in [true, false].repeat(30) {
        send(Did::Space(is_pressed), 8_000..30_000);
        send(Did::Click(is_pressed), 8_000..30_000);
    }
    // A key that is held for this long repeats.
    send(Did::Space(true), 8_000..30_000);
    send(Did::Space(false), 900_000..950_000);
    [1, -1].repeat(10).into_iter().for_each(|by| send(Did::Move(by), 80_000..100_000));
}

/// The share of a core that the stamper takes at 144 fps, with a mouse that is still or reports at 1,000 Hz.
/// That is its calls, and any threads of its own.
fn cost(desktop: &Desktop, stamper: &mut Stamper, is_moving: bool) -> f64 {
    let (start, process, ours) = (Instant::now(), ProcessTime::now(), ThreadTime::now());
    let mut in_calls = Duration::ZERO;
    for _ in 0..288 {
        for by in [1, -1].into_iter().cycle().take(7) {
            is_moving.then(|| desktop.send(Did::Move(by)));
            sleep(Duration::from_millis(1));
        }
        desktop.pump();
        let call = ThreadTime::now();
        stamper.begin_frame(Some(desktop.window()));
        is_moving.then(|| stamper.mouse_motion([1.0, 0.0]));
        in_calls += call.elapsed();
    }
    let ours = ours.elapsed();
    (process.elapsed().saturating_sub(ours) + in_calls).div_duration_f64(start.elapsed())
}
