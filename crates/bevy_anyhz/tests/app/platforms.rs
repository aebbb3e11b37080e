//! Bodies that move, and bodies that go.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::{AnyhzPlugin, Conveyor, EventKind, OneWay};

use crate::game::{Game, RATES, assert_near, cuboid, floor, steady, wall};

fn platform(velocity: [f32; 3]) -> impl Bundle {
    (
        RigidBody::Kinematic,
        LinearVelocity(velocity.into()),
        cuboid([6.0, 1.0, 6.0], [0.0, -0.5, 0.0]),
    )
}

/// A body that starts at rest slips back by `v / k` before the ground's friction has it.
fn carried(speed: f32, seconds: f32) -> f32 {
    speed * (seconds - 0.1)
}

#[test]
fn a_platform_carries_it_at_any_rate_in_either_schedule() {
    for plugin in [AnyhzPlugin::default(), AnyhzPlugin::new(FixedUpdate)] {
        for hz in [4.0, 30.0, 144.0] {
            let mut game = Game::with_plugin(plugin.clone());
            game.spawn(platform([20.0, 1.5, 0.0]));
            game.play(2.0, steady(hz));
            assert_near(game.translation(), [carried(20.0, 2.0), 3.0, 0.0], 2e-3);
            assert!(game.character().is_grounded() && game.events().is_empty());
        }
    }
}

#[test]
fn a_child_collider_carries_it_with_physics_in_any_schedule() {
    for physics in [PhysicsPlugins::default(), PhysicsPlugins::new(PostUpdate)] {
        let mut game = Game::with(|app| app.add_plugins((AnyhzPlugin::default(), physics)));
        let lift = (
            RigidBody::Kinematic,
            LinearVelocity(Vec3::Y * 2.0),
            Transform::from_xyz(9.0, 0.0, 0.0),
        );
        let lift = game.spawn((lift, children![cuboid([6.0, 1.0, 6.0], [-9.0, -0.5, 0.0])]));
        game.play(1.01, steady(144.0));
        assert_near(game.character().mover().position().as_vec3(), [0.0, 2.02, 0.0], 2e-3);
        let drawn = game.get::<Transform>(lift).translation.y;
        assert_near(game.translation(), [0.0, drawn, 0.0], 1e-5);
    }
}

#[test]
fn it_stays_on_a_platform_that_turns_back_and_stops_with_paused_physics() {
    let mut game = Game::empty();
    let ferry = game.spawn(platform([3.0, 0.0, 0.0]));
    game.play(2.0, steady(64.0));
    game.entity(ferry).insert(LinearVelocity(Vec3::NEG_X * 3.0));
    game.play(1.0, steady(64.0));
    assert_near(game.translation(), [carried(3.0, 2.0) - 3.0, 0.0, 0.0], 1e-3);
    game.app.world_mut().resource_mut::<Time<Physics>>().pause();
    game.wait(1.0);
    // Avian makes one more step after it is paused.
    assert_near(game.translation(), [carried(3.0, 2.0) - 3.0 - 3.0 / 64.0, 0.0, 0.0], 1e-3);
}

#[test]
fn it_keeps_its_spot_on_a_turntable_at_awkward_rates() {
    for hz in RATES {
        let mut game = Game::empty();
        let table = game.spawn((platform([0.0; 3]), AngularVelocity(Vec3::Y)));
        game.insert(Transform::from_xyz(2.0, 0.0, 0.0));
        let mut on_table = |seconds| {
            game.play(seconds, steady(hz));
            game.app.world().get::<Rotation>(table).unwrap().inverse() * game.translation()
        };
        let start = on_table(1.5);
        assert_near(on_table(1.5), start.into(), 1e-3);
        assert!((game.character().mover().ground_turn() - 3.0).abs() < 1e-6);
    }
}

#[test]
fn it_jumps_through_a_one_way_conveyor_and_stands_on_its_margin() {
    let mut game = Game::on_floor();
    let shelf = cuboid([20.0, 0.1, 20.0], [0.0, 0.85, 0.0]);
    game.spawn((RigidBody::Static, shelf, OneWay, Conveyor(Vec3::X), CollisionMargin(0.1)));
    game.app.insert_resource(DefaultFriction(Friction::new(1.0)));
    game.wait(0.1);
    game.input().set_jump(true);
    game.input().set_jump(false);
    game.wait(2.0);
    // Twice the usual friction halves the slip.
    let landing = (60_f32.sqrt() + 20_f32.sqrt()) / 20.0;
    assert_near(game.translation(), [2.0 - landing - 0.05, 1.0, 0.0], 1e-4);
}

#[test]
fn it_drops_through_a_one_way_shelf_and_no_further() {
    for hz in RATES {
        let mut game = Game::on_floor();
        game.spawn((cuboid([20.0, 0.5, 20.0], [0.0, 2.75, 0.0]), OneWay));
        game.insert(Transform::from_xyz(0.0, 3.0, 0.0));
        game.wait(0.1);
        for _ in 0..2 {
            game.input().drop_through();
            game.play(0.7, steady(hz));
            assert_near(game.translation(), [0.0; 3], 1e-6);
        }
        assert_eq!(game.events().len(), 2);
    }
}

#[test]
fn a_moving_wall_pushes_it_and_a_dynamic_crate_does_not() {
    let mut game = Game::on_floor();
    game.spawn((RigidBody::Kinematic, LinearVelocity(Vec3::NEG_X * 4.0), wall()));
    game.wait(2.0);
    assert_near(game.translation(), [3.0 - 8.0 - 0.4, 0.0, 0.0], 2e-3);

    let mut game = Game::on_floor();
    game.spawn((RigidBody::Dynamic, cuboid([2.0; 3], [4.0, 1.0, 0.0])));
    game.input().set_walk(Vec3::X);
    game.wait(2.0);
    assert_near(game.translation(), [2.6, 0.0, 0.0], 1e-2);
}

#[test]
fn despawning_the_ground_drops_it_at_once() {
    for is_moving in [false, true] {
        let mut game = Game::empty();
        let ground =
            if is_moving { game.spawn(platform([2.0, 0.0, 0.0])) } else { game.spawn(floor()) };
        game.wait(1.03);
        game.entity(ground).despawn();
        game.wait(0.5);
        assert_eq!(game.events()[0].kind, EventKind::LeftGround);
        assert!((game.translation().y + 20.0 * 0.5 * 0.5 / 2.0).abs() < 1e-4);
        assert_eq!(game.character().velocity().x > 1.0, is_moving);
    }
}
