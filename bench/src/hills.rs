//! Rolling ground made of triangles, and characters that run over it.

use std::hint::black_box;

use anyhow::{Result, ensure};
use anyhz::glam::DVec3;
use anyhz_parry::{Level, Solid};

use crate::course::Run;
use crate::movers::{self, STEER};
use crate::race::{Medians, race};
use crate::rapier;

/// In metres. A run from the middle ends short of the edge.
const SIDE: f64 = 18.0;

const HZ: usize = 60;

/// Steers for a second at a time, over square cells of this side in metres.
pub fn run(cell: f64) -> Result<Medians> {
    let (vertices, triangles) = ground(cell);
    let world = rapier::mesh_world(&vertices, triangles.clone())?;
    let (level, dt) = (Level::new([Solid::mesh(vertices, triangles)])?, 1.0 / HZ as f64);
    let start = DVec3::Y * (height(0.0, 0.0) + 0.02);
    // The peer takes milliseconds a frame on the finest ground.
    let count = if cell < 0.2 { 2 } else { 8 };
    let runs: Vec<_> =
        (0..count).map(|seed| Run { start, ..Run::new(seed, HZ, 1, STEER) }).collect();

    let (mut ours, mut peer) = (Vec::new(), Vec::new());
    for run in &runs {
        movers::play(&level, run, dt, movers::walk, |foot| ours.push(foot))?;
        rapier::play(&world, run, dt as f32, |foot| peer.push(foot));
    }
    let is_on_ground = |foot: &DVec3| (foot.y - height(foot.x, foot.z)).abs() < 0.2;
    ensure!(ours.iter().chain(&peer).all(is_on_ground), "a body left the ground");
    movers::check_distances(&ours, &peer, HZ)?;

    let watch = |foot| _ = black_box(foot);
    race(
        ours.len(),
        || runs.iter().try_for_each(|run| movers::play(&level, run, dt, movers::walk, watch)),
        || {
            runs.iter().for_each(|run| rapier::play(&world, run, dt as f32, watch));
            Ok(())
        },
    )
}

/// Hills with slopes of up to 16°.
fn height(x: f64, z: f64) -> f64 {
    0.4 * (0.7 * x).cos() * (0.5 * z).cos()
}

fn ground(cell: f64) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let cells = (SIDE / cell).round() as u32;
    let (side, mut vertices, mut triangles) = (cells + 1, Vec::new(), Vec::new());
    for i in 0..side * side {
        let [x, z] = [i % side, i / side].map(|line| f64::from(line) * cell - SIDE / 2.0);
        vertices.push(DVec3::new(x, height(x, z), z));
        if i % side < cells && i / side < cells {
            triangles.extend([[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
        }
    }
    (vertices, triangles)
}
