//! What games do to a character's entity, and to the hierarchy round it.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterCamera, Conveyor, GravityZone, OneWay, Pull,
};

use crate::game::{Game, assert_near, at_every_rate, cuboid, floor, steady, walked, wall};

fn each_rate(play: impl Fn(f64)) {
    [30.0, 60.0, 144.0].into_iter().for_each(play);
}

fn drawn(game: &Game, entity: Entity) -> Vec3 {
    game.get::<GlobalTransform>(entity).translation()
}

#[test]
fn an_observer_of_a_collision_can_teleport_it() {
    each_rate(|hz| {
        let mut game = Game::on_floor();
        let portal = game.spawn((Sensor, CollisionEventsEnabled, wall()));
        game.entity(portal).observe(
            |met: On<CollisionStart>, mut all: Query<&mut Transform, With<Character>>| {
                all.get_mut(met.collider2).into_iter().for_each(|mut it| it.translation.z = 20.0);
            },
        );
        game.input().set_walk(Vec3::X);
        game.play(1.0, steady(hz));
        assert_near(game.translation(), [walked(1.0), 0.0, 20.0], 1e-3);
    });
}

#[test]
fn its_collider_stops_when_its_systems_are_not_run() {
    #[derive(Resource)]
    struct Menu;
    each_rate(|hz| {
        let mut game = Game::on_floor();
        game.app.configure_sets(Update, AnyhzSystems.run_if(not(resource_exists::<Menu>)));
        game.input().set_walk(Vec3::X);
        game.play(0.5, steady(hz));
        game.app.insert_resource(Menu);
        game.play(1.0, steady(hz));
        let collider = game.get::<ColliderAabb>(game.player).center();
        assert_near(collider - game.translation(), [0.0, 0.9, 0.0], 1e-3);
    });
}

#[test]
fn a_jump_on_an_eased_train_is_drawn_over_its_spot() {
    for (hz, is_steady) in crate::game::at_usual_rates([false, true]) {
        let (mut game, velocity) = (Game::empty(), LinearVelocity(Vec3::X * 10.0));
        let deck = cuboid([60.0, 1.0, 60.0], [0.0, -0.5, 0.0]);
        let train = game.spawn((RigidBody::Kinematic, TransformInterpolation, deck));
        if !is_steady {
            game.play(0.1, steady(hz));
        }
        game.entity(train).insert(velocity);
        game.play(2.0, steady(hz));
        let spot = (game.translation() - drawn(&game, train)).x;
        game.input().set_jump(true);
        game.watch(0.5, hz, |game| {
            let slip = (game.translation() - drawn(game, train)).x - spot;
            assert!(slip.abs() < 1e-3, "{slip} at {hz} Hz");
        });
    }
}

#[test]
fn it_is_drawn_along_its_up_whatever_transform_it_is_given() {
    type Saved = (Character, Transform);
    let given: [fn(&mut Game, Saved); 3] = [
        |game, saved| game.insert(saved),
        |game, _| game.insert(Transform::from_xyz(0.0, -10.0, 10.0)),
        |game, _| game.insert((Character::default(), Transform::default())),
    ];
    for give in given {
        let (mut game, centre) = (Game::empty(), Transform::from_xyz(0.0, -10.0, 0.0));
        game.spawn((RigidBody::Static, Collider::sphere(10.0), centre));
        game.spawn((Collider::sphere(30.0), Sensor, GravityZone::new(Pull::Inward), centre));
        game.input().set_walk(Vec3::X);
        game.wait(0.5);
        let saved = (game.character().snapshot().into(), game.get::<Transform>(game.player));
        game.wait(1.0);
        give(&mut game, saved);
        game.input().set_walk(Vec3::ZERO);
        game.wait(2.0);
        assert_near(
            *game.get::<Transform>(game.player).up(),
            game.character().up().to_array(),
            1e-3,
        );
    }
}

#[test]
fn a_collider_that_is_moved_within_its_body_carries_it() {
    for kind in [RigidBody::Static, RigidBody::Kinematic] {
        let end = at_every_rate(2.0, || {
            let mut game = Game::empty();
            let level = game.spawn((kind, Transform::default()));
            let deck = game.spawn((ChildOf(level), cuboid([2.0, 1.0, 2.0], [0.0, -0.5, 0.0])));
            game.app.add_systems(
                FixedUpdate,
                move |time: Res<Time>, mut all: Query<&mut Transform>| {
                    let way = (time.elapsed_secs() - 0.25).clamp(0.0, 1.0);
                    all.get_mut(deck).unwrap().translation = Vec3::new(3.0 * way, way - 0.5, 0.0);
                },
            );
            game
        });
        assert_near(end, [3.0, 1.0, 0.0], 1e-3);
    }
}

#[test]
fn a_level_under_a_scaled_or_turned_root_is_the_same_before_the_first_step() {
    let root = Transform::from_scale(Vec3::splat(2.0)).with_rotation(Quat::from_rotation_z(0.3));
    let end = at_every_rate(1.0, || {
        let mut game = Game::empty();
        game.spawn((
            RigidBody::Static,
            root,
            children![cuboid([20.0, 1.0, 20.0], [0.0, -0.5, 0.0])],
        ));
        game.input().set_walk(Vec3::X);
        game.frame(Duration::ZERO);
        game
    });
    assert!((end.x - walked(1.0)).abs() < 0.01, "{end}");
}

#[test]
fn turning_an_eased_character_in_each_frame_does_not_slow_it() {
    each_rate(|hz| {
        let mut game = Game::with_plugin(AnyhzPlugin::new(FixedUpdate));
        game.spawn(floor());
        game.insert(TransformInterpolation);
        game.app.add_systems(Update, |mut it: Single<&mut Transform, With<Character>>| {
            it.rotate_y(0.01)
        });
        game.input().set_walk(Vec3::X);
        game.play(1.0, steady(hz));
        assert_near(game.character().mover().position().as_vec3(), [walked(1.0), 0.0, 0.0], 1e-4);
    });
}

#[test]
fn one_that_is_no_longer_a_character_sits_in_a_car_or_is_thrown() {
    let mut game = Game::on_floor();
    let (player, car) = (game.player, game.spawn((RigidBody::Kinematic, LinearVelocity(Vec3::X))));
    let guard = game.spawn((Character::default(), Transform::from_xyz(0.0, 0.0, 5.0)));
    game.wait(0.25);
    game.entity(player)
        .remove::<Character>()
        .insert((ChildOf(car), Transform::from_xyz(0.0, 1.0, 0.0)));
    let ragdoll = (RigidBody::Dynamic, Collider::sphere(0.3), GravityScale(0.0));
    let throw = (Transform::from_xyz(0.0, 3.0, 5.0), LinearVelocity(Vec3::Z * 5.0));
    game.entity(guard).remove::<Character>().insert((ragdoll, throw));
    game.wait(1.0);
    assert_near(game.translation(), [0.0, 1.0, 0.0], 1e-4);
    assert_near(drawn(&game, guard), [0.0, 3.0, 10.0], 0.1);

    game.entity(player).remove::<ChildOf>().insert((Character::default(), Transform::default()));
    game.input().set_walk(Vec3::X);
    game.wait(1.0);
    assert_near(game.get::<Position>(player).0, [walked(1.0), 0.0, 0.0], 1e-3);
}

#[test]
fn one_under_another_is_drawn_where_it_is() {
    each_rate(|hz| {
        let mut game = Game::on_floor();
        game.insert(Transform::from_xyz(10.0, 0.0, 0.0));
        let pet = game.spawn((
            Character::default(),
            Transform::from_xyz(2.0, 0.0, 0.0),
            ChildOf(game.player),
        ));
        game.input().set_walk(Vec3::Z);
        game.watch(0.5, hz, |game| assert_near(drawn(game, pet), [12.0, 0.0, 0.0], 1e-4));
    });
}

#[test]
fn a_dynamic_body_that_was_left_on_it_is_made_kinematic() {
    let mut game = Game::on_floor();
    game.insert((RigidBody::Dynamic, Collider::capsule(0.4, 1.0)));
    game.frame(Duration::ZERO);
    game.input().set_walk(Vec3::X);
    game.play(1.0, steady(30.0));
    assert_near(game.translation(), [walked(1.0), 0.0, 0.0], 1e-3);
}

#[test]
fn a_body_lends_its_belt_and_its_open_side_to_its_colliders() {
    let mut game = Game::on_floor();
    let ledge = children![cuboid([50.0, 0.1, 50.0], [0.0, 1.0, 0.0])];
    game.spawn((RigidBody::Static, Conveyor(Vec3::X), OneWay, ledge));
    game.wait(0.25);
    assert_near(game.translation(), [0.0; 3], 1e-4);
    game.input().set_jump(true);
    game.wait(3.0);
    assert_near(game.character().velocity(), [1.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_scaled_floor_that_is_replaced_between_steps_is_there_at_once() {
    each_rate(|hz| {
        let mut game = Game::empty();
        let tile = || {
            (
                RigidBody::Static,
                Collider::cuboid(1.0, 0.05, 1.0),
                Transform::from_xyz(0.0, -0.5, 0.0).with_scale(Vec3::splat(20.0)),
            )
        };
        let old = game.spawn(tile());
        game.insert(Transform::from_xyz(5.0, 0.0, 0.0));
        game.play(1.0, steady(hz));
        game.entity(old).despawn();
        game.spawn(tile());
        game.play(0.5, steady(hz));
        assert_eq!(game.events().len(), 0, "at {hz} Hz");
    });
}

#[test]
fn a_ragdoll_gets_up_at_its_spawn_point_with_no_input_from_meanwhile() {
    let (mut game, eye) = (Game::on_floor(), Transform::default());
    let (player, camera) = (game.player, game.spawn(eye));
    game.wait(0.1);
    game.entity(player).remove::<Character>().insert((RigidBody::Dynamic, Collider::sphere(0.3)));
    game.input().add_impulse(Vec3::Y * 20.0);
    game.wait(0.5);
    let spawn = Transform::from_xyz(20.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y);
    game.entity(player).remove::<(RigidBody, Collider)>();
    game.insert((Character::default(), spawn, CharacterCamera::new(camera)));
    game.play(0.5, steady(144.0));
    assert_near(game.translation(), [20.0, 0.0, 0.0], 1e-4);
    assert_near(*game.get::<Transform>(camera).forward(), [1.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_rider_of_another_rides_on_when_both_are_loaded_into_new_entities() {
    for seconds in [0.5, 0.503] {
        let mut game = Game::on_floor();
        let rider = game.spawn((Character::default(), Transform::from_xyz(0.0, 1.85, 0.0)));
        game.wait(0.3);
        game.input().set_walk(Vec3::X);
        game.wait(seconds);
        let [carrier, rider] = [game.player, rider].map(|old| {
            let saved = Character::from(game.entity(old).get::<Character>().unwrap().snapshot());
            game.entity(old).despawn();
            game.spawn(saved)
        });
        game.play(1.0, steady(30.0));
        assert_near(drawn(&game, rider) - drawn(&game, carrier), [0.0, 1.8, 0.0], 0.1);
    }
}
