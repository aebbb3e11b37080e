//! Random closed rooms with crowds in them, and random play.

use anyhz::glam::{DQuat, DVec3, Vec3Swizzles};
use anyhz::{Input, Law, Tuning};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::crowd::{Crowd, SHAPES, nudging};
use crate::stand::Stand;

pub const HEIGHT: f64 = 7.0;

pub struct Room {
    /// The inside runs from `-half` to `half` in x and z.
    pub half: f64,
    pub level: Level,
    pub stand: Stand,
    seed: u64,
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn scatter(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64() * 2.0 - 1.0, 0.0, rng.f64() * 2.0 - 1.0)
}

impl Room {
    pub fn new(seed: u64, stand: Stand) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let half = between(rng, 3.5, 6.0);
        let inside = DVec3::new(half, HEIGHT / 2.0, half);
        let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let side = |way: DVec3| {
            let place = DVec3::Y * inside.y + way * inside * 2.0;
            (Solid::cuboid(inside * 2.0), place, DQuat::IDENTITY)
        };
        let mut solids: Vec<_> = sides.map(side).collect();
        for _ in 0..rng.u8(2..8) {
            let (place, mut turn) =
                (scatter(rng) * half, DQuat::from_rotation_y(between(rng, 0.0, 6.3)));
            let solid = match rng.u8(..5) {
                0 => Solid::sphere(between(rng, 0.3, 1.2)),
                1 => Solid::cuboid([3.0, between(rng, 0.1, 0.7), 2.0]),
                2 => {
                    turn *= DQuat::from_rotation_z(between(rng, 0.1, 0.6));
                    Solid::cuboid([4.0, 0.2, 2.0])
                }
                3 => Solid::cylinder(between(rng, 0.2, 0.6), 3.0),
                _ => Solid::cuboid([between(rng, 0.3, 1.5), between(rng, 1.0, 3.0), 1.0]),
            };
            solids.push((solid, place, turn));
        }
        Self { half, level: stand.level(solids), stand, seed }
    }

    /// Twelve of mixed shapes, sizes and laws, who start apart and in the air.
    pub fn crowd(&self) -> Crowd<'_> {
        let (mut crowd, rng) = (Crowd::new(&self.level), &mut Rng::with_seed(!self.seed));
        for index in 0..12 {
            let mut tuning = Tuning::default();
            tuning.shape = SHAPES[rng.usize(..5) % 3];
            (tuning.radius, tuning.height) = (between(rng, 0.3, 0.5), between(rng, 1.2, 2.0));
            tuning.ground.law =
                rng.choice([Law::Decay, Law::Decay, Law::Approach, Law::Strafe]).unwrap();
            let foot =
                DVec3::new(f64::from(index % 4) - 1.5, 1.5, f64::from(index / 4) - 1.0) * 1.5;
            let push = nudging(between(rng, 40.0, 120.0), 1.0).filter(|_| rng.bool());
            crowd.add_on(self.stand, tuning, foot).character.push = push;
        }
        crowd
    }

    /// What a member does next. Most often it makes for the middle.
    pub fn input(rng: &mut Rng, foot: DVec3) -> Input {
        match rng.u8(..12) {
            0..5 => Input::Walk(-foot.xz()),
            5..7 => Input::Walk(scatter(rng).xz() * 1.5),
            7..10 => Input::Jump(rng.bool()),
            10 => Input::Crouch(rng.u8(..3) == 0),
            _ => Input::Dash(scatter(rng).xz()),
        }
    }
}
