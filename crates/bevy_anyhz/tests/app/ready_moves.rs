//! The ready-made moves, as components.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyhz::anyhz::{Input, Name};
use bevy_anyhz::moves::{AirJump, Dash, Feel, Grapple, Hop, Ladder, Sprint, Swim};
use bevy_anyhz::{Character, CharacterForecast, CharacterTuning, EventKind, set_feel};

use crate::game::{Game, RATES, assert_near, at_every_rate, cuboid, steady, wall};

/// Each start or end of a move, as `"+dash 100"` with the time in milliseconds.
fn reports(game: &Game) -> Vec<String> {
    let report = |event: &bevy_anyhz::CharacterEvent| match event.kind {
        EventKind::MoveStarted(name) => Some(format!("+{name} {}", event.time.as_millis())),
        EventKind::MoveEnded(name) => Some(format!("-{name} {}", event.time.as_millis())),
        EventKind::TimerEnded(name) => panic!("the app heard of the timer {name}"),
        _ => None,
    };
    game.events().iter().filter_map(report).collect()
}

/// From 0.1 s, 24 m/s along -z for 0.15 s, and then a dead stop.
fn dashing() -> Game {
    let (mut game, mut dash) = (Game::on_floor(), Dash::default());
    dash.exit_speed = 0.0;
    game.insert(dash);
    let press = Input::Button(Name::new(Dash::BUTTON).unwrap(), true);
    game.input().at(Duration::from_millis(100), press);
    game
}

#[test]
fn a_dash_reports_its_start_and_end_at_their_instants() {
    assert_near(at_every_rate(1.0, dashing), [0.0, 0.0, -3.6], 1e-6);
    for hz in RATES {
        let mut game = dashing();
        game.play(0.2, steady(hz));
        assert_eq!(Vec::from_iter(game.character().moves().active()), ["dash"]);
        assert_eq!(*game.edit::<CharacterTuning>(), CharacterTuning::default());
        game.play(0.8, steady(hz));
        assert_eq!(reports(&game), ["+dash 100", "-dash 250"]);
    }
}

#[test]
fn a_snapshot_carries_a_move_that_is_going_on() {
    let mut game = dashing();
    game.wait(0.2);
    let snapshot = game.character().snapshot();
    game.wait(1.0);
    game.insert(Character::from(snapshot));
    game.play(1.0, steady(144.0));
    assert_near(game.translation(), [0.0, 0.0, -3.6], 1e-6);
    assert_eq!(game.character().mover().tuning_in_force().gravity, 20.0);
}

#[test]
fn an_edit_by_reflection_acts_at_once_and_a_removal_ends_the_move() {
    let mut game = Game::on_floor();
    game.insert(Sprint::default());
    game.input().set_walk(Vec3::X);
    game.input().set_button(Sprint::BUTTON, true);
    game.wait(2.0);
    assert_near(game.character().velocity(), [12.0, 0.0, 0.0], 1e-6);

    let registry = game.app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = registry.get_with_short_type_path("Sprint").unwrap().data::<ReflectComponent>();
    let mut sprint = component.unwrap().reflect_mut(game.entity(game.player)).unwrap();
    *sprint.path_mut::<f64>("speed_scale").unwrap() = 2.0;
    game.wait(0.1);
    assert_near(game.character().velocity(), [16.0 - 4.0 * (-1.0_f32).exp(), 0.0, 0.0], 1e-5);

    game.entity(game.player).remove::<Sprint>();
    game.wait(2.0);
    assert_near(game.character().velocity(), [8.0, 0.0, 0.0], 1e-6);
    assert_eq!(reports(&game), ["+sprint 0", "-sprint 2100"]);
}

#[test]
fn a_grapple_hooks_a_collider_by_the_aim_of_the_frame_of_its_press() {
    let mut game = Game::on_floor();
    game.spawn(wall());
    game.insert(Grapple::default());
    game.input().set_aim(Vec3::NEG_X);
    game.input().set_button(Grapple::BUTTON, true);
    game.input().set_aim(vec3(3.0, 1.0, 0.0));
    game.wait(0.1);
    let anchor = game.character().moves().grapple_anchor().unwrap();
    assert_near(anchor.as_vec3(), [3.0, 1.65 + 1.0, 0.0], 5e-3);
    assert_eq!(game.character().mover().tether().unwrap().anchor, anchor);
}

#[test]
fn it_floats_in_a_sensor_on_the_layer_of_water() {
    let end = at_every_rate(6.0, || {
        let mut game = Game::on_floor();
        let water = CollisionLayers::from_bits(0b10, u32::MAX);
        game.spawn((Sensor, water, cuboid([20.0, 3.0, 20.0], [0.0, 1.5, 0.0])));
        game.insert(Swim::default());
        game
    });
    // Its chest is at the surface, to within the 20 ms at 0.5 m/s between two looks.
    assert_near(end, [0.0, 3.0 - 0.65 * 1.8, 0.0], 0.015);
}

#[test]
fn it_climbs_a_sensor_on_the_layer_of_ladders() {
    let end = at_every_rate(1.0, || {
        let mut game = Game::on_floor();
        let ladder = CollisionLayers::from_bits(0b100, u32::MAX);
        game.spawn((Sensor, ladder, cuboid([1.0, 10.0, 1.0], [0.0, 5.0, 0.0])));
        game.insert(Ladder::default());
        game.input().set_climb(0.5);
        game
    });
    assert_near(end, [0.0, 2.0, 0.0], 1e-6);
}

#[test]
fn a_forecast_includes_what_a_move_will_do() {
    let mut game = dashing();
    game.insert(Transform::from_xyz(0.0, 2.6, 0.0));
    game.wait(0.2);
    let player = game.player;
    let forecast = move |forecast: CharacterForecast| forecast.landing(player, 3.0);
    let forecast: Result<_, _> = game.app.world_mut().run_system_once(forecast).unwrap();
    // It has fallen 0.1 m by the dash, and takes 0.5 s for the rest.
    let landing = forecast.unwrap().unwrap();
    assert!(landing.time.abs_diff(Duration::from_millis(750)) < Duration::from_micros(1));
    assert_near(landing.position, [0.0, 0.0, -3.6], 1e-6);
}

#[test]
fn a_feel_replaces_the_tuning_and_the_moves() {
    let mut game = Game::on_floor();
    game.insert(AirJump::default());
    let player = game.player;
    game.app.world_mut().commands().entity(player).queue(set_feel(Feel::Strafe));
    game.app.world_mut().flush();
    assert!(game.entity(player).contains::<Hop>() && !game.entity(player).contains::<AirJump>());
    game.input().set_jump(true);
    game.wait(2.0);
    assert_eq!(game.edit::<CharacterTuning>().0, Feel::Strafe.tuning());
    // A jump of 1.125 m lasts 0.67 s.
    assert_eq!(game.events().iter().filter(|event| event.kind == EventKind::Jumped).count(), 3);
}
