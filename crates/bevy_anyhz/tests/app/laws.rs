//! Other laws, flight, ropes and the eye, as they are reached through components.

use std::f64::consts::TAU;

use bevy::prelude::*;
use bevy_anyhz::CharacterTuning;
use bevy_anyhz::anyhz::{Law, Tether};

use crate::game::{Game, RATES, assert_near, at_every_rate, cuboid, steady};

#[test]
fn the_approach_law_gets_to_speed_in_a_straight_line() {
    let end = at_every_rate(1.0, || {
        let mut game = Game::on_floor();
        let mut tuning = game.edit::<CharacterTuning>();
        (tuning.ground.law, tuning.ground.acceleration) = (Law::Approach, 16.0);
        game.input().set_walk(Vec3::X);
        game
    });
    assert_near(end, [16.0 * 0.5 * 0.5 / 2.0 + 8.0 * 0.5, 0.0, 0.0], 1e-6);
}

#[test]
fn a_flying_body_climbs_by_the_airs_law() {
    let end = at_every_rate(1.0, || {
        let mut game = Game::empty();
        game.edit::<CharacterTuning>().flying = true;
        game.input().set_climb(-0.3);
        game.input().set_climb(1.0);
        game
    });
    assert_near(end, [0.0, 8.0 * (1.0 - (1.0 - (-0.8_f32).exp()) / 0.8), 0.0], 1e-5);
}

#[test]
fn a_rope_swings_it_to_the_far_side_in_half_a_period() {
    let (length, angle) = (2.0, 0.1_f64);
    // A pendulum's period, to the second order in its angle.
    let period = TAU * (length / 20.0_f64).sqrt() * (1.0 + angle * angle / 16.0);
    let anchor = [length * angle.sin(), length * angle.cos(), 0.0];
    let end = at_every_rate(period / 2.0, || {
        let mut game = Game::empty();
        game.input().set_tether(Some(Tether::new(anchor, length)));
        game
    });
    assert_near(end, [2.0 * anchor[0] as f32, 0.0, 0.0], 1e-5);
}

#[test]
fn the_eye_glides_up_a_step_and_down_in_a_crouch_the_same_at_every_rate() {
    let eyes = RATES.map(|hz| {
        let mut game = Game::on_floor();
        game.spawn(cuboid([40.0, 0.3, 4.0], [22.0, 0.15, 0.0]));
        game.input().set_walk(Vec3::X);
        game.play(0.36, steady(hz));
        assert_eq!(game.translation().y, 0.3);
        let on_the_step = game.character().eye_height();
        game.wait(1.0);
        game.input().set_crouch(true);
        game.play(0.05, steady(hz));
        [on_the_step, game.character().eye_height()]
    });
    assert_eq!(eyes, [eyes[0]; 7]);
    let [on_the_step, crouching] = eyes[0];
    assert!((1.65 - 0.3..1.6).contains(&on_the_step), "{on_the_step}");
    assert!((crouching - (0.85 + 0.8 * (-1.0_f32).exp())).abs() < 1e-5, "{crouching}");
}
