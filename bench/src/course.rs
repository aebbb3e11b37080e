//! A walled yard of 400 boxes, ramps and stairs, and the input of those who run about in it.

use std::f64::consts::TAU;

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

const BLOCKS: usize = 400;

/// The yard is this many cells a side, and each holds one obstacle or flight of stairs.
const CELLS: usize = 14;

/// The side of a cell, in metres.
const CELL: f64 = 6.0;

const SIDE: f64 = CELLS as f64 * CELL;

pub struct Block {
    pub size: DVec3,
    pub centre: DVec3,
    pub rotation: DQuat,
}

/// The floor, four walls and the obstacles.
pub fn blocks() -> Vec<Block> {
    let square = |size: [f64; 3], centre: [f64; 3]| Block {
        size: size.into(),
        centre: centre.into(),
        rotation: DQuat::IDENTITY,
    };
    let mut blocks = vec![square([SIDE, 1.0, SIDE], [SIDE / 2.0, -0.5, SIDE / 2.0])];
    for edge in [0.0, SIDE] {
        blocks.push(square([1.0, 8.0, SIDE], [edge, 4.0, SIDE / 2.0]));
        blocks.push(square([SIDE, 8.0, 1.0], [SIDE / 2.0, 4.0, edge]));
    }
    let mut rng = Rng::with_seed(4);
    for cell in 0..CELLS * CELLS {
        let (x, z) = ((cell % CELLS) as f64 + 0.5, (cell / CELLS) as f64 + 0.5);
        let (middle, turn) =
            (DVec3::new(x, 0.0, z) * CELL, DQuat::from_rotation_y(rng.f64() * TAU));
        let mut add = |size: [f64; 3], offset: [f64; 3], tilt: f64| {
            let centre = middle + turn * DVec3::from(offset);
            let rotation = turn * DQuat::from_rotation_x(tilt);
            blocks.push(Block { size: size.into(), centre, rotation });
        };
        match cell % 5 {
            0 => (0..6).map(f64::from).for_each(|step| {
                let height = 0.2 * (step + 1.0);
                add([2.0, height, 0.5], [0.0, height / 2.0, 0.5 * step - 1.25], 0.0);
            }),
            1 | 3 => add([2.0, 0.4, 3.6], [0.0, 0.3, 0.0], 0.3 + 0.2 * rng.f64()),
            _ => add([1.0 + 1.5 * rng.f64(), 2.0, 1.0 + 1.5 * rng.f64()], [0.0, 1.0, 0.0], 0.0),
        }
    }
    blocks.truncate(BLOCKS);
    blocks
}

pub fn level() -> anyhow::Result<Level> {
    let solid = |block: Block| Solid::cuboid(block.size).at(block.centre).rotated(block.rotation);
    Ok(Level::new(blocks().into_iter().map(solid))?)
}

/// Whether a body's lowest point is in the yard.
pub fn holds(foot: DVec3) -> bool {
    foot.cmpgt(DVec3::splat(-0.1)).all() && foot.cmplt(DVec3::splat(SIDE)).all()
}

/// Where one body starts, and its walk direction in every frame.
pub struct Run {
    pub start: DVec3,
    pub walks: Vec<DVec2>,
}

impl Run {
    /// A wander that turns by up to `turn` radians either way, once in every `hold` frames.
    pub fn new(seed: usize, frames: usize, hold: usize, turn: f64) -> Self {
        let mut rng = Rng::with_seed(seed as u64);
        // The corners of cells are clear.
        let mut corner = || rng.usize(1..CELLS) as f64 * CELL;
        let start = DVec3::new(corner(), 0.0, corner());
        let mut angle = rng.f64() * TAU;
        let walk = |frame| {
            if frame % hold == 0 {
                angle += turn * (2.0 * rng.f64() - 1.0);
            }
            DVec2::from_angle(angle)
        };
        Self { start, walks: (0..frames).map(walk).collect() }
    }
}
