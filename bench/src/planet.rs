//! A character on a small planet, beside one on the flat.

use std::hint::black_box;

use anyhow::{Result, ensure};
use anyhz::glam::DVec3;
use anyhz::{Down, Gravity};
use anyhz_parry::{Level, Solid};

use crate::course::Run;
use crate::movers::{check_distances, play, walk};
use crate::race::{Medians, race};

const RADIUS: f64 = 20.0;
const RUNS: usize = 24;
const FRAMES: usize = 240;

/// At 60 Hz, with a turn of up to `turn` radians once in every `hold` frames.
pub fn against_flat(hold: usize, turn: f64) -> Result<Medians> {
    let sky = Solid::sphere(3.0 * RADIUS).gravity(Gravity::new(Down::Toward(DVec3::ZERO)));
    let planet = Level::new([Solid::sphere(RADIUS), sky])?;
    let flat = Level::new([Solid::cuboid([200.0, 2.0 * RADIUS, 200.0])])?;
    let run = |seed| Run { start: DVec3::Y * RADIUS, ..Run::new(seed, FRAMES, hold, turn) };
    let runs = Vec::from_iter((0..RUNS).map(run));
    let play_all = |level, watch: &mut dyn FnMut(DVec3)| {
        runs.iter().try_for_each(|run| play(level, run, 1.0 / 60.0, walk, &mut *watch))
    };

    let (mut round, mut level) = (Vec::new(), Vec::new());
    play_all(&planet, &mut |foot| round.push(foot))?;
    play_all(&flat, &mut |foot| level.push(foot))?;
    ensure!(round.iter().all(|foot| (foot.length() - RADIUS).abs() < 0.1), "a body flew off");
    check_distances(&round, &level, FRAMES)?;

    let timed = |level| play_all(level, &mut |foot| _ = black_box(foot));
    race(RUNS * FRAMES, || timed(&planet), || timed(&flat))
}
