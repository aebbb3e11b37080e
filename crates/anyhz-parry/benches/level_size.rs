//! What a frame costs in a small level and in one ten times the size, of the same density:
//! `cargo bench -p anyhz-parry`.

use std::hint::black_box;
use std::time::Instant;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Mover, Tuning};
use anyhz_parry::{Level, Solid};

#[path = "../tests/controller/terrain.rs"]
mod terrain;

const FRAMES: u32 = 20_000;
const ROUNDS: usize = 15;

/// Cells a side, of two triangles each: 10,082 and 100,352 triangles.
const SIZES: [u32; 2] = [71, 224];

/// Rolling hills, in cells of a metre.
fn hills(cells: u32) -> Level {
    let (vertices, faces) = terrain::terrain(cells, 1.0, |x, z| (0.4 * x).sin() * (0.3 * z).cos());
    Level::new([Solid::mesh(vertices, faces)]).unwrap()
}

/// Microseconds a frame, for a body that runs rings round most of the level, hopping, and
/// changes its input every `hold` frames.
fn frame_cost(level: &Level, cells: u32, hz: f64, hold: u32) -> f64 {
    let radius = 0.35 * f64::from(cells);
    let mut mover = Mover::new(Tuning::default(), DVec3::new(radius, 2.0, 0.0), level).unwrap();
    let start = Instant::now();
    for frame in 0..FRAMES {
        if frame % hold == 0 {
            let place = DVec2::new(mover.position().x, mover.position().z);
            let outward = place.normalize();
            mover.set_walk(outward.perp() + outward * (radius - place.length()) * 0.1).unwrap();
            mover.set_jump(mover.time().as_secs().is_multiple_of(4));
        }
        mover.advance(1.0 / hz, level).unwrap();
        black_box(mover.position());
    }
    assert!(mover.position().y > -2.0, "the body fell off the level");
    start.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
}

fn main() {
    let levels = SIZES.map(|cells| (hills(cells), cells));
    println!(
        "{:<36} {:>16} {:>17} {:>6}",
        "median frame", "10,000 triangles", "100,000 triangles", "ratio"
    );
    for (name, hz, hold) in [
        ("60 Hz, new input every frame", 60.0, 1),
        ("240 Hz, new input twice a second", 240.0, 120),
    ] {
        // The two take turns, so that a busy machine slows both.
        let rounds = [(); ROUNDS]
            .map(|()| levels.each_ref().map(|(level, cells)| frame_cost(level, *cells, hz, hold)));
        let [small, large] = [0, 1].map(|size| {
            let mut costs = rounds.map(|round| round[size]);
            costs.sort_by(f64::total_cmp);
            costs[ROUNDS / 2]
        });
        println!("{name:<36} {small:>13.2} µs {large:>14.2} µs {:>6.2}", large / small);
    }
}
