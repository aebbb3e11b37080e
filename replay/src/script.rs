//! What a player does.

use std::error::Error;
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Input, Name, Tether};
use anyhz_moves::{Dash, Fly, Grapple, Sprint};
use anyhz_parry::Level;

/// How many inputs are given at each solid.
const INPUTS: usize = 20;

const BUTTONS: [&str; 4] = [Dash::BUTTON, Fly::BUTTON, Grapple::BUTTON, Sprint::BUTTON];

/// A wall run, and then a drop onto each solid in turn, with random play after it.
pub fn tour(seed: u64, has_rope: bool) -> Result<Vec<(Duration, Input)>, Box<dyn Error>> {
    let level = Level::new(crate::level::solids())?;
    let (mut dice, mut time, mut script) = (Dice(seed), Duration::from_secs(1), wall_run());
    let mut solid = 0;
    while let Some(origin) = level.position(solid, time) {
        let position = origin + DVec3::new(dice.signed() / 4.0, 3.2, dice.signed() / 4.0);
        let drop = Input::Teleport { position, velocity: DVec3::NEG_Y * 9.0 };
        script.extend([Input::Jump(false), Input::Walk(DVec2::ZERO), drop].map(|it| (time, it)));
        if has_rope {
            let mut rope = Tether::new(origin + DVec3::new(2.0, 5.0, 1.0), 4.5 + dice.signed());
            rope.steering = 6.0;
            script.push((time, Input::Tether(Some(rope))));
        }
        time += Duration::from_millis(400);
        for _ in 0..INPUTS {
            script.push((time, input(&mut dice)?));
            time += Duration::from_nanos(dice.below(300_000_000));
        }
        solid += 1;
    }
    Ok(script)
}

/// Along the side of the row's first solid, and a jump off it. Chance would seldom give one.
fn wall_run() -> Vec<(Duration, Input)> {
    let (position, velocity) = (DVec3::new(5.6, 0.5, 2.45), DVec3::new(6.0, 2.0, -2.0));
    vec![
        (Duration::ZERO, Input::Teleport { position, velocity }),
        (Duration::ZERO, Input::Walk(DVec2::X)),
        (Duration::from_millis(200), Input::Jump(true)),
    ]
}

fn input(dice: &mut Dice) -> Result<Input, anyhz::Error> {
    let (stick, held) = (DVec2::new(dice.signed(), dice.signed()), dice.below(2) == 0);
    Ok(match dice.below(17) {
        0..3 => Input::Jump(held),
        3 => Input::Crouch(held),
        4 => Input::Dash(stick),
        5 => Input::Impulse(DVec3::new(stick.x, dice.signed(), stick.y) * 9.0),
        6..9 => Input::Button(Name::new(BUTTONS[dice.below(4) as usize])?, held),
        9 | 10 => Input::Steer { stick, yaw: 3.0 * dice.signed(), dt: 0.1 },
        11 => Input::DropThrough,
        12 => Input::Climb(dice.signed()),
        13 => Input::Aim(DVec3::new(stick.x, dice.signed() - 0.5, stick.y)),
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
