//! Random players.

use std::f64::consts::TAU;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Blend, BodyShape, Decay, Heading, Input, Mode, Tuning};
use fastrand::Rng;

use crate::room::{Room, between, scatter};
use crate::script::Script;

fn random_tuning(rng: &mut Rng) -> Tuning {
    let mut tuning = Tuning::default();
    if rng.bool() {
        tuning.radius = between(rng, 0.15, 0.6);
        tuning.height = 2.0 * tuning.radius + between(rng, 0.0, 1.2);
        tuning.step_height = between(rng, 0.0, 0.6);
        tuning.max_slope_degrees = between(rng, 20.0, 70.0);
        tuning.jump_cut = rng.f64();
        tuning.ground.friction = Decay::from_rate(between(rng, 4.0, 40.0)).unwrap();
        tuning.air.blend = rng.choice([Blend::Clamped, Blend::Linear]).unwrap();
        tuning.air.heading = rng.choice([Heading::Horizontal, Heading::Full]).unwrap();
        tuning.speed_along_slope = rng.bool();
        tuning.mode = rng.choice([Mode::Free, Mode::Free, Mode::SideView, Mode::TopDown]).unwrap();
    }
    tuning
}

/// The room and the play of one seed. Solids move through every fourth room. In half of those they
/// spin, and in half of each kind they turn round.
pub fn minute(shape: BodyShape, seed: u64) -> (Room, Script) {
    let rng = &mut Rng::with_seed(seed);
    let mut room = Room::random(rng);
    room.body = shape;
    let script = random_script(&room, rng);
    if seed % 4 == 3 {
        let top_spin = if seed % 8 == 7 { 1.0 } else { 0.0 };
        room.add_moving_solids(script.position, script.tuning.mode, top_spin, rng);
        if seed % 16 > 8 {
            room.add_reversals(rng);
        }
    }
    (room, script)
}

/// A minute of random play, from a free spot.
pub fn random_script(room: &Room, rng: &mut Rng) -> Script {
    let mut script = Script::new(60.0).tuned(|tuning| *tuning = random_tuning(rng));
    script.tuning.shape = room.body;
    let Tuning { radius, height, .. } = script.tuning;
    let is_free = |&spot: &DVec3| room.contains(spot) && room.clearance(spot, radius, height) > 0.0;
    script.position = std::iter::repeat_with(|| scatter(rng) * room.half).find(is_free).unwrap();
    let (pace, mut time) = (between(rng, 0.1, 1.5), 0.0);
    while time < 60.0 {
        let direction = DVec2::from_angle(between(rng, 0.0, TAU));
        let input = match rng.u8(..16) {
            0..6 => Input::Walk(direction),
            6 => Input::Walk(direction * rng.f64()),
            7 => Input::Walk(direction.round()),
            8 => Input::Walk(DVec2::ZERO),
            9..12 => Input::Jump(rng.bool()),
            12 => Input::Crouch(rng.u8(..3) == 0),
            13 => Input::Dash(direction),
            14 => Input::Impulse(scatter(rng) * 15.0),
            _ => Input::Impulse(scatter(rng).normalize() * 500.0 * rng.f64().sqrt()),
        };
        script = script.at(time, input);
        time += pace * rng.f64() * rng.f64();
    }
    script
}

/// A minute of walking, jumping and crouching, from a new one of `spots` every ten seconds.
pub fn walker(spots: &[DVec3], rng: &mut Rng) -> Script {
    let mut script = Script::new(60.0).tuned(|tuning| *tuning = Tuning::default());
    for start in (0..6).map(|i| 10.0 * f64::from(i)) {
        let (position, mut time) = (*rng.choice(spots).unwrap(), start);
        script = script.at(start, Input::Teleport { position, velocity: DVec3::ZERO });
        if start == 0.0 {
            script.position = position;
        }
        while time < start + 10.0 {
            let direction = DVec2::from_angle(between(rng, 0.0, TAU));
            let input = match rng.u8(..10) {
                0..6 => Input::Walk(direction),
                6 => Input::Walk(direction * rng.f64()),
                7..9 => Input::Jump(rng.bool()),
                _ => Input::Crouch(rng.u8(..3) == 0),
            };
            script = script.at(time, input);
            time += 2.0 * rng.f64();
        }
    }
    script
}
