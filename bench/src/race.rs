//! Times two ways of doing the same work.

use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ProcessTime;

const ROUNDS: usize = 31;

/// Nanoseconds for one unit of work.
pub struct Medians {
    pub ours: f64,
    pub peer: f64,
}

/// Each closure does `units` of work. They take turns, so that a busy machine slows both, and a
/// first round that is not counted warms the caches.
pub fn race(
    units: usize,
    mut ours: impl FnMut() -> Result<()>,
    mut peer: impl FnMut() -> Result<()>,
) -> Result<Medians> {
    let runners: &mut [&mut dyn FnMut() -> Result<()>; 2] = &mut [&mut ours, &mut peer];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..=ROUNDS {
        for (run, times) in runners.iter_mut().zip(&mut times) {
            times.push(time(run)?.as_secs_f64() * 1e9 / units as f64);
        }
    }
    let [ours, peer] = times.map(|mut times| {
        let counted = &mut times[1..];
        counted.sort_by(f64::total_cmp);
        counted[ROUNDS / 2]
    });
    Ok(Medians { ours, peer })
}

/// The time that it takes, less any spent waiting for a core. Windows counts CPU time too coarsely.
fn time(run: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let (cpu, wall) = (ProcessTime::now(), Instant::now());
    run()?;
    let wall = wall.elapsed();
    Ok(if cfg!(unix) { wall.min(cpu.elapsed()) } else { wall })
}
