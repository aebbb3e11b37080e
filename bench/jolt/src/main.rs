//! Times a steering frame beside Jolt's `CharacterVirtual`. It needs a C++ compiler:
//! `cargo run --release --manifest-path bench/jolt/Cargo.toml`.

#[path = "../../src/course.rs"]
mod course;
#[path = "../../src/race.rs"]
mod race;

use std::ffi::c_void;

use anyhow::{Result, ensure};
use anyhz::glam::{DVec3, Vec3};
use anyhz::{Mover, Tuning};

use crate::course::Run;
use crate::race::{Medians, race};

/// The same runs as `mover_steering`.
const RUNS: usize = 48;
const FRAMES: usize = 240;
const STEER: f64 = 0.15;
const DT: f64 = 1.0 / 60.0;

/// The half size, the centre and the rotation of a box.
type Block = [f32; 10];

unsafe extern "C" {
    fn yard_new(blocks: *const Block, count: usize) -> *mut c_void;
    fn yard_play(
        yard: *mut c_void,
        walker: &[f32; 7],
        start: &[f32; 3],
        walks: *const [f32; 2],
        frames: usize,
        dt: f32,
        feet: *mut [f32; 3],
    );
}

fn main() -> Result<()> {
    let (level, tuning) = (course::level()?, Tuning::default());
    let runs = Vec::from_iter((0..RUNS).map(|seed| Run::new(seed, FRAMES, 1, STEER)));
    let mut ours = vec![DVec3::ZERO; RUNS * FRAMES];
    let play_ours = || {
        for (run, feet) in runs.iter().zip(ours.chunks_mut(FRAMES)) {
            let mut mover = Mover::new(tuning, run.start, &level)?;
            for (&walk, foot) in run.walks.iter().zip(feet) {
                mover.set_walk(walk)?;
                mover.advance(DT, &level)?;
                *foot = mover.position();
            }
        }
        Ok(())
    };

    let blocks = Vec::from_iter(course::blocks().into_iter().map(|block| -> Block {
        let ([a, b, c], [d, e, f]) = ((block.size / 2.0).into(), block.centre.into());
        let [x, y, z, w] = block.rotation.to_array();
        [a, b, c, d, e, f, x, y, z, w].map(|part: f64| part as f32)
    }));
    // SAFETY: it reads that many blocks, and keeps none of them.
    let yard = unsafe { yard_new(blocks.as_ptr(), blocks.len()) };
    let Tuning { radius, height, step_height, max_slope_degrees, gravity, ground, .. } = tuning;
    let slope = max_slope_degrees.to_radians();
    let walker =
        [radius, height, step_height, slope, gravity, ground.speed, ground.friction.rate()]
            .map(|it| it as f32);
    let walks =
        Vec::from_iter(runs.iter().flat_map(|run| &run.walks).map(|it| it.as_vec2().to_array()));
    let mut peer = vec![[0.0; 3]; RUNS * FRAMES];
    let play_peer = || {
        for ((run, walks), feet) in
            runs.iter().zip(walks.chunks(FRAMES)).zip(peer.chunks_mut(FRAMES))
        {
            let start = run.start.as_vec3().to_array();
            // SAFETY: the yard is never freed, and both slices have `FRAMES` items.
            unsafe {
                yard_play(
                    yard,
                    &walker,
                    &start,
                    walks.as_ptr(),
                    FRAMES,
                    DT as f32,
                    feet.as_mut_ptr(),
                )
            };
        }
        Ok(())
    };
    let Medians { ours: our_time, peer: peer_time } = race(RUNS * FRAMES, play_ours, play_peer)?;

    // A body that stuck or fell out would make the timing meaningless.
    let peer = Vec::from_iter(peer.into_iter().map(|foot| Vec3::from(foot).as_dvec3()));
    ensure!(ours.iter().chain(&peer).all(|&foot| course::holds(foot)), "a body left the level");
    let [ours, peer] = [ours, peer].map(|feet| -> f64 {
        feet.chunks(FRAMES).flat_map(<[_]>::array_windows).map(|[a, b]| a.distance(*b)).sum()
    });
    ensure!((0.8..1.25).contains(&(ours / peer)), "we ran {ours:.0} m, but Jolt {peer:.0} m");
    let ratio = our_time / peer_time;
    println!(
        "A steering frame at 60 Hz: anyhz {our_time:.0} ns, Jolt {peer_time:.0} ns, ratio {ratio:.3} (goal 0.50)"
    );
    Ok(())
}
