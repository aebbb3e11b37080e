//! Characters that run about a level.

use std::hint::black_box;

use anyhow::{Result, ensure};
use anyhz::glam::{DVec2, DVec3};
use anyhz::{BodyShape, Mover, Tuning};
use anyhz_parry::Level;

use crate::course::{self, Run};
use crate::race::{Medians, race};
use crate::rapier;

/// The two controllers soon part ways. Many short runs give each the same mix of obstacles.
const RUNS: usize = 48;
const SECONDS: usize = 4;

/// The most that a steering body turns in a frame, in radians.
pub const STEER: f64 = 0.15;

pub fn steering() -> Result<Medians> {
    against_rapier(60, 1, STEER, walk)
}

pub fn looking() -> Result<Medians> {
    against_rapier(60, 1, STEER, look)
}

pub fn held() -> Result<Medians> {
    against_rapier(240, 120, 1.5, walk)
}

/// Gives a mover its direction for a frame of some seconds.
pub type Give = fn(&mut Mover, DVec2, f64) -> Result<(), anyhz::Error>;

pub fn walk(mover: &mut Mover, direction: DVec2, _: f64) -> Result<(), anyhz::Error> {
    mover.set_walk(direction)
}

fn look(mover: &mut Mover, direction: DVec2, dt: f64) -> Result<(), anyhz::Error> {
    mover.steer(DVec2::X, -direction.to_angle(), dt)
}

fn against_rapier(hz: usize, hold: usize, turn: f64, give: Give) -> Result<Medians> {
    let (level, world, dt) = (course::level()?, rapier::world(), 1.0 / hz as f64);
    let runs: Vec<_> = (0..RUNS).map(|seed| Run::new(seed, SECONDS * hz, hold, turn)).collect();

    let (mut ours, mut peer) = (Vec::new(), Vec::new());
    for run in &runs {
        play(&level, run, dt, give, |foot| ours.push(foot))?;
        rapier::play(&world, run, dt as f32, |foot| peer.push(foot));
    }
    ensure!(ours.iter().chain(&peer).all(|&foot| course::holds(foot)), "a body left the level");
    check_distances(&ours, &peer, SECONDS * hz)?;

    let watch = |foot| _ = black_box(foot);
    race(
        ours.len(),
        || runs.iter().try_for_each(|run| play(&level, run, dt, give, watch)),
        || {
            runs.iter().for_each(|run| rapier::play(&world, run, dt as f32, watch));
            Ok(())
        },
    )
}

pub fn against_capsule(shape: BodyShape) -> Result<Medians> {
    let (level, frames) = (course::level()?, SECONDS * 60);
    let runs: Vec<_> = (0..RUNS).map(|seed| Run::new(seed, frames, 1, STEER)).collect();
    let play_all = |shape, watch: &mut dyn FnMut(DVec3)| {
        runs.iter().try_for_each(|run| play_as(shape, &level, run, 1.0 / 60.0, walk, &mut *watch))
    };
    let (mut flat, mut round) = (Vec::new(), Vec::new());
    play_all(shape, &mut |foot| flat.push(foot))?;
    play_all(BodyShape::Capsule, &mut |foot| round.push(foot))?;
    check_distances(&flat, &round, frames)?;

    let timed = |shape| play_all(shape, &mut |foot| _ = black_box(foot));
    race(flat.len(), || timed(shape), || timed(BodyShape::Capsule))
}

pub fn play(level: &Level, run: &Run, dt: f64, give: Give, watch: impl FnMut(DVec3)) -> Result<()> {
    play_as(BodyShape::Capsule, level, run, dt, give, watch)
}

fn play_as(
    shape: BodyShape,
    level: &Level,
    run: &Run,
    dt: f64,
    give: Give,
    mut watch: impl FnMut(DVec3),
) -> Result<()> {
    let mut tuning = Tuning::default();
    tuning.shape = shape;
    let mut mover = Mover::new(tuning, run.start, level)?;
    for &walk in &run.walks {
        give(&mut mover, walk, dt)?;
        mover.advance(dt, level)?;
        watch(mover.position());
    }
    Ok(())
}

/// A body that stuck would make the timing meaningless.
pub fn check_distances(ours: &[DVec3], peer: &[DVec3], frames: usize) -> Result<()> {
    let [ours, peer] = [ours, peer].map(|feet| -> f64 {
        feet.chunks(frames).flat_map(<[_]>::array_windows).map(|[a, b]| a.distance(*b)).sum()
    });
    ensure!((0.8..1.25).contains(&(ours / peer)), "we ran {ours:.0} m, but the peer {peer:.0} m");
    Ok(())
}

/// Ten crowds of 1,000, one after another, do the same work as one of 10,000, in less memory.
pub fn crowd() -> Result<Medians> {
    const FRAMES: usize = 10;
    /// Frames played beforehand, so that the crowd has spread among the obstacles.
    const SPREAD: usize = 60;

    let level = course::level()?;
    let runs: Vec<_> = (0..10_000).map(|seed| Run::new(seed, SPREAD + FRAMES, 1, STEER)).collect();
    let advance = |movers: &mut [Mover], runs: &[Run], frame: usize| -> Result<()> {
        for (mover, run) in movers.iter_mut().zip(runs) {
            mover.set_walk(run.walks[frame])?;
            mover.advance(1.0 / 60.0, &level)?;
        }
        Ok(())
    };
    let place = |run: &Run| Mover::new(Tuning::default(), run.start, &level);
    let mut spread = runs.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    (0..SPREAD).try_for_each(|frame| advance(&mut spread, &runs, frame))?;

    let in_crowds_of = |size: usize, movers: &mut Vec<Mover>| {
        for (start, runs) in spread.chunks(size).zip(runs.chunks(size)) {
            start.clone_into(movers);
            (SPREAD..SPREAD + FRAMES).try_for_each(|frame| advance(movers, runs, frame))?;
        }
        Ok(())
    };
    let (mut many, mut few) = (Vec::new(), Vec::new());
    race(runs.len() * FRAMES, || in_crowds_of(10_000, &mut many), || in_crowds_of(1000, &mut few))
}
