//! Other ups than y.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::BodyShape;
use bevy_anyhz::{Character, CharacterTuning, GravityZone, Pull};

use crate::game::{Game, USUAL, assert_near, cuboid, steady};

#[test]
fn it_walks_round_a_planet_with_the_same_bits_at_any_rate() {
    let ends = USUAL.map(|hz| {
        let mut game = Game::empty();
        let centre = Transform::from_xyz(0.0, -3.0, 0.0);
        game.spawn((RigidBody::Static, Collider::sphere(3.0), centre));
        game.spawn((GravityZone::new(Pull::Inward), Collider::sphere(9.0), centre));
        game.input().set_walk(Vec3::X);
        game.play(1.2, steady(hz));
        let (drawn, character) = (game.get::<Transform>(game.player), game.character());
        let out = drawn.translation - centre.translation;
        assert!(character.is_grounded() && character.up().y < -0.7, "{}", character.up());
        assert!(
            (out.length() - 3.0).abs() < 0.05 && drawn.up().angle_between(out) < 0.3,
            "{drawn:?}"
        );
        assert_eq!(game.events(), []);
        character.mover().position()
    });
    assert_eq!(ends, [ends[0]; 3]);
}

#[test]
fn each_shape_stands_on_a_wall_and_keeps_the_games_own_yaw() {
    for shape in [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box] {
        let mut game = Game::empty();
        game.spawn(cuboid([1.0, 40.0, 40.0], [1.8, 0.0, 0.0]));
        game.edit::<CharacterTuning>().shape = shape;
        game.insert(Transform::from_rotation(Quat::from_rotation_y(0.5)));
        game.input().set_up(Vec3::NEG_X);
        game.wait(1.0);
        assert_near(game.translation(), [1.3, 0.9, 0.0], 1e-3);
        let expected = Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_X) * Quat::from_rotation_y(0.5);
        assert!(game.get::<Transform>(game.player).rotation.abs_diff_eq(expected, 1e-3));
        let collider = game.entity(game.player).get::<Collider>().unwrap().clone();
        let holds = |point| collider.contains_point(Vec3::ZERO, expected, point);
        assert!(holds(Vec3::NEG_X * 1.75) && !holds(Vec3::Y * 0.5));

        // A rollback does not turn it twice.
        game.insert(Character::from(game.character().snapshot()));
        game.wait(0.04);
        assert!(game.get::<Transform>(game.player).rotation.abs_diff_eq(expected, 1e-3));
    }
}

#[test]
fn a_zone_turns_with_its_entity_and_scales_the_fall() {
    let mut game = Game::empty();
    let zone = GravityZone { scale: 0.5, ..default() };
    let upside_down = Transform::from_rotation(Quat::from_rotation_z(std::f32::consts::PI));
    game.spawn((zone, Collider::cuboid(50.0, 50.0, 50.0), upside_down));
    game.wait(0.3);
    assert_near(game.character().velocity(), [0.0, 3.0, 0.0], 1e-3);
}
