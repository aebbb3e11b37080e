//! Random closed rooms with crowds in them, and random play.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3, Vec3Swizzles};
use anyhz::{Input, Key, Law, Mode, Motion, Name, Tether, Tuning};
use anyhz_moves::Moves;
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::crowd::{Crowd, SHAPES, nudging};
use crate::stand::Stand;

pub const HEIGHT: f64 = 7.0;

/// One more feature, which all in a room have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twist {
    None,
    SideView,
    TopDown,
    /// From a rat to a giant.
    Sizes,
    Moves,
    /// They walk to points, and lunge by root motion.
    Guides,
    Ropes,
    OneWay,
    /// Half of the floor is one.
    Belt,
    Turntable,
}

impl Twist {
    pub const ALL: [Self; 9] = [
        Self::SideView,
        Self::TopDown,
        Self::Sizes,
        Self::Moves,
        Self::Guides,
        Self::Ropes,
        Self::OneWay,
        Self::Belt,
        Self::Turntable,
    ];
}

pub struct Room {
    /// The inside runs from `-half` to `half` in x and z.
    pub half: f64,
    pub level: Level,
    pub stand: Stand,
    twist: Twist,
    seed: u64,
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn scatter(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64() * 2.0 - 1.0, 0.0, rng.f64() * 2.0 - 1.0)
}

fn all_moves() -> Moves {
    fn usual<T: Default>() -> Option<T> {
        Some(T::default())
    }
    let mut moves = Moves::default();
    (moves.fly, moves.mantle, moves.grapple, moves.dash) = (usual(), usual(), usual(), usual());
    (moves.wall_jump, moves.wall_slide, moves.wall_run) = (usual(), usual(), usual());
    (moves.slide, moves.air_jump, moves.sprint) = (usual(), usual(), usual());
    moves
}

impl Room {
    pub fn new(seed: u64, stand: Stand, twist: Twist) -> Self {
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
        let mut add = |solid, place| solids.push((solid, place, DQuat::IDENTITY));
        match twist {
            Twist::OneWay => [0.8, 1.6, 3.0].into_iter().for_each(|height| {
                add(Solid::cuboid([4.0, 0.1, 4.0]).one_way(), scatter(rng).with_y(height));
            }),
            Twist::Belt => {
                let belt =
                    Solid::cuboid([20.0, 0.02, 20.0]).conveying(stand.tilt * scatter(rng) * 3.0);
                add(belt, DVec3::X * 10.0);
            }
            Twist::Turntable => {
                let spin = stand.tilt * DVec3::Y * between(rng, -1.5, 1.5);
                add(Solid::cylinder(2.0, 0.2).spinning(spin), scatter(rng));
            }
            _ => {}
        }
        Self { half, level: stand.level(solids), stand, twist, seed }
    }

    pub fn has_moving_floor(&self) -> bool {
        matches!(self.twist, Twist::Belt | Twist::Turntable)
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
            let mut foot =
                DVec3::new(f64::from(index % 4) - 1.5, 1.5, f64::from(index / 4) - 1.0) * 1.5;
            let push = nudging(between(rng, 40.0, 120.0), 1.0).filter(|_| rng.bool());
            match self.twist {
                Twist::SideView => {
                    tuning.mode = Mode::SideView;
                    foot = DVec3::new(
                        1.1 * f64::from(index / 2) - 2.75,
                        2.2 * f64::from(1 + index % 2),
                        0.0,
                    );
                }
                Twist::TopDown => tuning.mode = Mode::TopDown,
                Twist::Sizes => {
                    tuning.radius = between(rng, 0.1, 0.74);
                    tuning.height = tuning.radius * between(rng, 2.0, 5.0);
                }
                _ => {}
            }
            let character = &mut crowd.add_on(self.stand, tuning, foot).character;
            (character.push, character.moves) =
                (push, (self.twist == Twist::Moves).then(all_moves));
        }
        crowd
    }

    /// What a member does next. Most often it makes for the middle.
    pub fn inputs(&self, rng: &mut Rng, foot: DVec3, time: Duration) -> Vec<Input> {
        let in_world = |point| self.stand.tilt * point + self.stand.velocity * time.as_secs_f64();
        vec![match (self.twist, Self::input(rng, foot)) {
            (Twist::Moves, Input::Dash(way)) => {
                let button = rng.choice(["dash", "sprint", "grapple", "fly"]).unwrap();
                let aim = self.stand.tilt * DVec3::new(way.x, 0.5, way.y);
                return vec![
                    Input::Aim(aim),
                    Input::Button(Name::new(button).unwrap(), rng.bool()),
                ];
            }
            (Twist::Guides, Input::Walk(_)) => Input::WalkTo(in_world(scatter(rng))),
            (Twist::Guides, Input::Dash(_)) => {
                return Motion::new(&[Key::new(0.5, scatter(rng) * 3.0)])
                    .unwrap()
                    .inputs()
                    .collect();
            }
            (Twist::Ropes, Input::Dash(_)) => {
                let mut rope =
                    Tether::new(in_world(scatter(rng).with_y(4.0)), between(rng, 2.0, 5.0));
                rope.velocity = self.stand.velocity;
                Input::Tether(Some(rope))
            }
            (Twist::OneWay, Input::Dash(_)) => Input::DropThrough,
            (_, input) => input,
        }]
    }

    fn input(rng: &mut Rng, foot: DVec3) -> Input {
        match rng.u8(..12) {
            0..5 => Input::Walk(-foot.xz()),
            5..7 => Input::Walk(scatter(rng).xz() * 1.5),
            7..10 => Input::Jump(rng.bool()),
            10 => Input::Crouch(rng.u8(..3) == 0),
            _ => Input::Dash(scatter(rng).xz()),
        }
    }
}
