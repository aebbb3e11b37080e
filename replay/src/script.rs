//! What a player does.

use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Error, Input, Name};
use anyhz_parry::Level;

/// How many inputs are given at each solid.
const INPUTS: usize = 14;

/// A drop onto each solid in turn, with random play after it.
pub fn tour(level: &Level, seed: u64) -> Result<Vec<(Duration, Input)>, Error> {
    let (mut dice, mut time, mut script) = (Dice(seed), Duration::ZERO, Vec::new());
    let mut solid = 0;
    while let Some(origin) = level.position(solid, time) {
        let position = origin + DVec3::new(dice.signed() / 2.0, 3.2, dice.signed() / 2.0);
        let drop = Input::Teleport { position, velocity: DVec3::NEG_Y * 9.0 };
        script.extend([Input::Jump(false), Input::Walk(DVec2::ZERO), drop].map(|it| (time, it)));
        time += Duration::from_millis(400);
        for _ in 0..INPUTS {
            script.push((time, input(&mut dice)?));
            time += Duration::from_nanos(dice.below(400_000_000));
        }
        solid += 1;
    }
    Ok(script)
}

fn input(dice: &mut Dice) -> Result<Input, Error> {
    let (stick, held) = (DVec2::new(dice.signed(), dice.signed()), dice.below(2) == 0);
    Ok(match dice.below(13) {
        0..3 => Input::Jump(held),
        3 => Input::Crouch(held),
        4 => Input::Dash(stick),
        5 => Input::Impulse(DVec3::new(stick.x, dice.signed(), stick.y) * 9.0),
        6 => Input::Button(Name::new("act")?, held),
        7 | 8 => Input::Steer { stick, yaw: 3.0 * dice.signed(), dt: 0.1 },
        9 => Input::DropThrough,
        _ => Input::Walk(stick),
    })
}

/// A linear congruential generator. A crate's could change its numbers between versions.
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.0 >> 32) * end) >> 32
    }

    /// From -1 to 1.
    fn signed(&mut self) -> f64 {
        self.below(2_000_001) as f64 / 1e6 - 1.0
    }
}
