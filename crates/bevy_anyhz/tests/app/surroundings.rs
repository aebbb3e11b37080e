//! What a character collides with, and where its `Transform` puts it.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::Floor;
use bevy_anyhz::{AnyhzPlugin, Solids};

use crate::game::{Game, assert_near, floor, walked, wall};

fn is_blocked(player: impl Bundle, obstacle: impl Bundle) -> bool {
    let mut game = Game::empty();
    let everyones = CollisionLayers::new(LayerMask::ALL, LayerMask::ALL);
    game.spawn((floor(), everyones));
    game.spawn((RigidBody::Static, wall(), obstacle));
    game.insert(player);
    game.input().set_walk(Vec3::X);
    game.wait(1.0);
    let is_blocked = game.translation().x < 3.0;
    assert_near(game.translation(), [if is_blocked { 2.6 } else { walked(1.0) }, 0.0, 0.0], 1e-5);
    is_blocked
}

#[test]
fn layers_are_honoured_both_ways() {
    let layers = CollisionLayers::from_bits;
    assert!(is_blocked((), ()));
    assert!(is_blocked(layers(0b10, 0b100), layers(0b100, 0b10)));
    assert!(!is_blocked(layers(0b10, 0b001), layers(0b100, 0b10)));
    assert!(!is_blocked(layers(0b10, 0b100), layers(0b100, 0b01)));
}

#[test]
fn sensors_and_disabled_colliders_are_passed_through() {
    assert!(!is_blocked((), Sensor));
    assert!(!is_blocked((), ColliderDisabled));
}

#[test]
fn a_sensor_notices_a_character_with_a_body() {
    let mut game = Game::on_floor();
    let sensor = game.spawn((RigidBody::Static, wall(), Sensor, CollidingEntities::default()));
    game.insert((
        RigidBody::Kinematic,
        children![(Collider::capsule(0.4, 1.0), Transform::from_xyz(0.0, 0.9, 0.0))],
    ));
    game.input().set_walk(Vec3::X);
    game.wait(0.56);
    assert_eq!(game.entity(sensor).get::<CollidingEntities>().unwrap().len(), 1);
}

#[test]
fn low_friction_is_ice() {
    let mut game = Game::empty();
    game.spawn((floor(), Friction::new(0.125)));
    game.input().add_impulse(Vec3::X * 10.0);
    game.wait(8.0);
    assert_near(game.translation(), [10.0 / (10.0 * 0.25), 0.0, 0.0], 1e-5);
}

#[test]
fn solids_serve_with_and_without_avian() {
    let alone = Game::with(|app| app.add_plugins(AnyhzPlugin::default()));
    let mut beside = Game::empty();
    beside.spawn(wall());
    for (mut game, x) in [(alone, walked(1.0)), (beside, 2.6)] {
        game.app.insert_resource(Solids::new(Floor::default()));
        game.input().set_walk(Vec3::X);
        game.wait(1.0);
        assert_near(game.translation(), [x, 0.0, 0.0], 1e-5);
    }
}

#[test]
fn setting_the_translation_teleports_it_out_of_solids() {
    let mut game = Game::on_floor();
    game.spawn(wall());
    game.wait(0.1);
    game.edit::<Transform>().translation = vec3(2.9, 0.0, 7.0);
    game.wait(0.1);
    assert_near(game.translation(), [2.6, 0.0, 7.0], 1e-5);
}

#[test]
fn under_a_parent_it_still_moves_in_the_world() {
    let mut game = Game::on_floor();
    let place = Transform::from_xyz(10.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0));
    let parent = game.spawn(place.with_scale(Vec3::splat(2.0)));
    game.insert((ChildOf(parent), Transform::from_xyz(0.0, 3.0, 0.0)));
    game.wait(1.0);
    game.input().set_walk(Vec3::X);
    game.wait(1.0);
    assert_near(game.edit::<GlobalTransform>().translation(), [10.0 + walked(1.0), 0.0, 0.0], 1e-4);
}
