//! Scenes that shift, slow down, roll back and change under a character.

use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::moves::Swim;
use bevy_anyhz::{AnyhzPlugin, Character, CharacterMoves, CharacterPush, Turntable};

use crate::game::{Game, USUAL, assert_near, at_usual_rates, cuboid, steady};

fn deck(game: &mut Game, speed: f32) -> Entity {
    let slab = cuboid([20.0, 1.0, 20.0], [0.0, -0.5, 0.0]);
    game.input().set_velocity(Vec3::X * speed);
    game.spawn((RigidBody::Kinematic, slab, LinearVelocity(Vec3::X * speed)))
}

fn spot_on(game: &Game, deck: Entity) -> Vec3 {
    let [rider, deck] = [game.player, deck].map(|it| game.get::<GlobalTransform>(it).translation());
    rider - deck
}

#[test]
fn a_rider_keeps_its_spot_when_it_is_shifted_with_its_deck() {
    let cases = [(0.0, false), (5.0, false), (5.0, true)];
    for (hz, (speed, is_child)) in at_usual_rates(cases) {
        let mut game = Game::empty();
        let deck = deck(&mut game, speed);
        if is_child {
            game.insert((ChildOf(deck), Transform::from_xyz(0.0, 0.5, 0.0)));
        }
        game.play(0.11, steady(hz));
        for entity in [deck, game.player].into_iter().take(if is_child { 1 } else { 2 }) {
            game.entity(entity).get_mut::<Transform>().unwrap().translation +=
                vec3(-500.0, 30.0, 0.0);
        }
        game.watch(0.15, hz, |game| assert_near(spot_on(game, deck), [0.0, 0.5, 0.0], 0.002));
        assert_near(game.character().velocity(), [speed, 0.0, 0.0], 0.01);
        assert_eq!(game.events(), []);
    }
}

#[test]
fn a_child_of_its_ship_is_carried_once_in_and_out_of_slow_motion() {
    for hz in USUAL {
        let mut game = Game::empty();
        let deck = deck(&mut game, 4.0);
        game.insert((ChildOf(deck), Transform::from_xyz(0.0, 0.5, 0.0)));
        for (app, physics) in [(1.0, 1.0), (0.1, 1.0), (1.0, 1.0), (1.0, 0.1), (1.0, 1.0)] {
            game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(app);
            game.app.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(physics);
            game.watch(0.11, hz, |game| assert_near(game.translation(), [0.0, 0.5, 0.0], 0.001));
        }
        assert!(game.character().mover().position().x > 1.3);
    }
}

#[test]
fn a_turntable_carries_it_round() {
    for hz in USUAL {
        let mut game = Game::empty();
        game.spawn((cuboid([20.0, 1.0, 20.0], [1.0, -0.5, 0.0]), Turntable(Vec3::Y * 2.0 * PI)));
        game.input().set_velocity(Vec3::Z * 2.0 * PI);
        game.play(0.25, steady(hz));
        assert_near(game.translation(), [1.0, 0.0, 1.0], 0.02);
        assert!((game.character().ground_turn() as f32 - FRAC_PI_2).abs() < 1e-4);
    }
}

#[test]
fn it_walks_off_a_loose_ball_and_is_not_flung() {
    for (hz, does_push) in at_usual_rates([false, true]) {
        let mut game = Game::on_floor();
        let ball = (RigidBody::Dynamic, Collider::sphere(0.5), Mass(2.0));
        let ball = game.spawn((ball, Transform::from_xyz(0.0, 0.5, 0.0)));
        game.insert(Transform::from_xyz(0.05, 1.05, 0.0));
        if does_push {
            game.insert(CharacterPush::default());
        }
        game.input().set_walk(Vec3::X * 0.3);
        let mut rolling = 0.0_f32;
        game.watch(0.9, hz, |game| {
            rolling = rolling.max(game.get::<LinearVelocity>(ball).length());
            let speed = game.character().velocity().x.abs();
            assert!(speed < 2.4 + 2.0 * rolling + 0.5 && speed < 4.5, "{speed} m/s at {hz} Hz");
        });
        assert!(game.translation().y.abs() < 1e-9);
    }
}

#[test]
fn a_rider_that_is_rolled_back_with_its_platform_keeps_its_spot() {
    let mut game = Game::with_plugin(AnyhzPlugin::new(FixedUpdate));
    let (deck, step) = (deck(&mut game, 0.0), Duration::from_secs_f64(1.0 / 64.0));
    game.wait(4.0 / 64.0);
    game.entity(deck).insert(LinearVelocity(Vec3::X * 3.0));
    let mut saved = Vec::new();
    for tick in 0..40 {
        if tick % 8 == 7 {
            let (snapshot, position) = saved[saved.len() - 4];
            saved.truncate(saved.len() - 4);
            game.insert(Character::from(snapshot));
            game.entity(deck).insert::<Position>(position);
        }
        let now = (game.character().snapshot(), game.get::<Position>(deck));
        saved.push(now);
        game.frame(step);
    }
    // The rider follows a step behind a platform that has started.
    let slip = game.character().mover().position().x as f32 - game.get::<Position>(deck).x;
    assert!((slip + 3.0 / 64.0).abs() < 1e-3, "{slip}");
    assert_near(game.get::<Position>(deck).0, [3.0 * 20.0 / 64.0, -0.5, 0.0], 1e-5);
    assert_near(spot_on(&game, deck), [0.0, 0.5, 0.0], 1e-3);
}

#[test]
fn a_zone_that_appears_under_a_fast_fall_is_heard() {
    for hz in USUAL {
        let mut game = Game::empty();
        game.insert(CharacterMoves::default());
        game.input().set_velocity(Vec3::NEG_Y * 50.0);
        for count in 1..=7 {
            game.play(0.04, steady(hz));
            let below = game.translation() - Vec3::Y * 1.1;
            game.spawn((Sensor, cuboid([6.0, 0.2, 6.0], below.into())));
            game.play(0.03, steady(hz));
            assert_eq!(game.count("entered_zone"), count);
        }
    }
}

#[test]
fn a_pool_is_heard_inside_many_other_zones() {
    let mut game = Game::empty();
    (0..20).for_each(|_| _ = game.spawn((Sensor, cuboid([50.0, 500.0, 50.0], [0.0; 3]))));
    let water = CollisionLayers::new(0b10, LayerMask::ALL);
    game.spawn((Sensor, water, cuboid([20.0; 3], [0.0, -10.5, 0.0])));
    game.insert(Swim::default());
    game.wait(0.7);
    assert_eq!((game.count("entered_zone"), game.count("move_started")), (21, 1));
}

#[test]
fn a_door_that_comes_from_afar_or_from_nowhere_stops_a_runner() {
    for (hz, is_spawned) in at_usual_rates([false, true]) {
        let mut game = Game::on_floor();
        let level = game.spawn((RigidBody::Static, Transform::default()));
        let door = |game: &mut Game, x| {
            game.spawn((cuboid([0.2, 6.0, 12.0], [x, 0.0, 60.0]), ChildOf(level)))
        };
        let doors = Vec::from_iter((0..30).map(|it| door(&mut game, 2.0 * it as f32)));
        game.input().set_velocity(Vec3::X * 8.0);
        game.input().set_walk(Vec3::X);
        game.play(0.21, steady(hz));
        let (stop, place) = (1.68 + 0.2, Transform::from_xyz(1.68 + 0.7, 0.0, 0.0));
        match is_spawned {
            true => _ = game.spawn((Collider::cuboid(0.2, 6.0, 12.0), place, ChildOf(level))),
            false => _ = game.entity(doors[29]).insert(place),
        }
        game.watch(0.15, hz, |game| assert!(game.translation().x < stop + 1e-4, "at {hz} Hz"));
        assert_near(game.translation(), [stop, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_crouched_body_does_not_touch_a_crate_on_the_shelf_over_it() {
    let mut game = Game::on_floor();
    game.spawn((RigidBody::Static, cuboid([3.0, 0.1, 3.0], [2.0, 1.15, 0.0])));
    let a_crate = game.spawn((RigidBody::Dynamic, cuboid([0.5; 3], [1.2, 1.45, 0.0])));
    game.input().set_crouch(true);
    game.input().set_walk(Vec3::X);
    game.wait(0.7);
    assert!(game.translation().x > 1.8);
    assert_near(game.get::<Position>(a_crate).0, [1.2, 1.45, 0.0], 0.005);
}
