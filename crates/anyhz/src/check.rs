use core::fmt;

use glam::DVec3;

use crate::error::{Error, non_negative, within};
use crate::vector::Vector;

/// The length of a run's frame, given its number and the whole time.
type Frame = fn(u32, f64) -> f64;

/// Errors do not grow steadily with the frame time, so the rates are awkward ones.
const RUNS: [(&str, Frame); 10] = [
    ("60 Hz", |_, _| 1.0 / 60.0),
    ("7 Hz", |_, _| 1.0 / 7.0),
    ("31 Hz", |_, _| 1.0 / 31.0),
    ("59.94 Hz", |_, _| 1.0 / 59.94),
    ("100 Hz", |_, _| 1.0 / 100.0),
    ("143.9 Hz", |_, _| 1.0 / 143.9),
    ("480 Hz", |_, _| 1.0 / 480.0),
    // Multiples of the golden ratio spread evenly and never repeat.
    ("jitter", |n, _| 0.002 + 0.03 * (f64::from(n) * 0.618_033_988_749_895 % 1.0)),
    ("zero-length frames", |n, _| if n % 3 == 1 { 0.0 } else { 1.0 / 60.0 }),
    ("a stall", |n, seconds| if n == 2 { (seconds / 2.0).min(5.0) } else { 1.0 / 60.0 }),
];

/// Tests your own update for dependence on the frame rate.
///
/// It plays `seconds` from a copy of `start` at awkward rates, with jitter, with frames of no
/// length and with a stall. `update` gets the state and `dt`, and returns the value to compare.
/// Every run must end within `tolerance` of the one at 60 Hz. Pick a time before things settle,
/// since every way of easing gets there in the end.
///
/// ```
/// use anyhz::{check_frame_rates, exp_decay};
///
/// check_frame_rates(0.5, 1e-9, 1.0_f64, |x, dt| {
///     *x = exp_decay(*x, 0.0, 5.0, dt);
///     *x
/// })
/// .unwrap();
/// ```
///
/// Unwrapping a failure prints a table of rate against result.
pub fn check_frame_rates<S: Clone, V: Vector + fmt::Debug>(
    seconds: f64,
    tolerance: f64,
    start: S,
    mut update: impl FnMut(&mut S, f64) -> V,
) -> Result<(), CheckFailure<V>> {
    let bad = |error| CheckFailure(Failure::Arguments(error));
    within("seconds", seconds, 1e-3, 3600.0).map_err(bad)?;
    non_negative("tolerance", tolerance).map_err(bad)?;
    let results = RUNS.map(|(_, frame)| {
        let (mut state, mut time, mut n) = (start.clone(), 0.0, 0);
        loop {
            // The last frame takes what is left, and no sliver of rounding makes one more.
            let (dt, left) = (frame(n, seconds), seconds - time);
            if left <= dt * (1.0 + 1e-6) {
                return update(&mut state, left);
            }
            update(&mut state, dt);
            (time, n) = (time + dt, n + 1);
        }
    });
    if results.iter().all(|&result| agrees(result, results[0], tolerance)) {
        return Ok(());
    }
    Err(CheckFailure(Failure::Results { results, tolerance }))
}

/// NaN agrees with nothing.
fn agrees<V: Vector>(a: V, b: V, tolerance: f64) -> bool {
    DVec3::distance(a.widen(), b.widen()) <= tolerance
}

/// Why [`check_frame_rates`] failed. Both `Debug` and `Display` show the table.
#[derive(Clone)]
pub struct CheckFailure<V>(Failure<V>);

#[derive(Clone)]
enum Failure<V> {
    Arguments(Error),
    Results { results: [V; RUNS.len()], tolerance: f64 },
}

impl<V: Vector + fmt::Debug> fmt::Display for CheckFailure<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Failure::Arguments(error) => error.fmt(f),
            Failure::Results { results, tolerance } => {
                writeln!(
                    f,
                    "the result depends on the frame rate (* is over {tolerance:?} from 60 Hz)"
                )?;
                RUNS.iter().zip(results).try_for_each(|((name, _), &result)| {
                    let mark = if agrees(result, results[0], *tolerance) { ' ' } else { '*' };
                    writeln!(f, "{name:>20} {mark} {result:?}")
                })
            }
        }
    }
}

impl<V: Vector + fmt::Debug> fmt::Debug for CheckFailure<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<V: Vector + fmt::Debug> core::error::Error for CheckFailure<V> {}
