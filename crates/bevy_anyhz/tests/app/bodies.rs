//! A character as Avian sees it, and dynamic bodies as it sees them.

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyhz::anyhz::BodyShape;
use bevy_anyhz::{AnyhzPlugin, Character, CharacterTuning};

use crate::game::{Game, USUAL, assert_near, at_usual_rates, cuboid, floor, proxy, steady, walked};

/// What a ray meets, and how far on.
fn ray(game: &mut Game, from: Vec3, way: Dir3) -> Option<(Entity, f32)> {
    let cast = move |spatial: SpatialQuery| spatial.cast_ray(from, way, 5.0, true, &default());
    game.app.world_mut().run_system_once(cast).unwrap().map(|hit| (hit.entity, hit.distance))
}

#[track_caller]
fn assert_hit(game: &mut Game, from: Vec3, way: Dir3, expected: (Entity, f32)) {
    let (entity, distance) = ray(game, game.translation() + from, way).unwrap();
    assert!(entity == expected.0 && (distance - expected.1).abs() < 2e-3, "{entity} at {distance}");
}

fn ball(mass: f32, place: Vec3, velocity: Vec3) -> impl Bundle {
    let flight = (Transform::from_translation(place), LinearVelocity(velocity), GravityScale(0.0));
    (RigidBody::Dynamic, Collider::sphere(0.1), Mass(mass), flight)
}

#[test]
fn a_ray_finds_a_fast_character_where_it_is_drawn_with_or_without_a_proxy() {
    for (hz, has_proxy) in at_usual_rates([false, true]) {
        let mut game = Game::on_floor();
        let mut target = game.player;
        if has_proxy {
            game.insert(RigidBody::Kinematic);
            target = game.spawn((proxy(), ChildOf(game.player)));
        }
        game.edit::<CharacterTuning>().ground.speed = 20.0;
        game.input().set_velocity(Vec3::X * 20.0);
        game.input().set_walk(Vec3::X);
        game.watch(0.3, hz, |game| {
            assert_hit(game, vec3(0.0, 1.0, 2.0), Dir3::NEG_Z, (target, 1.6));
            assert_eq!(game.get::<LinearVelocity>(game.player).0, Vec3::X * 20.0);
        });
        assert_near(game.translation(), [6.0, 0.0, 0.0], 1e-5);
        assert_eq!(game.entity(game.player).contains::<Collider>(), !has_proxy);
    }
}

#[test]
fn its_collider_follows_its_shape_and_crouch_and_not_its_rotation_or_scale() {
    let mut game = Game::on_floor();
    let turned = Transform::from_rotation(Quat::from_euler(EulerRot::YXZ, 0.7, 0.3, 0.0));
    let (player, squashed) = (game.player, turned.with_scale(vec3(2.0, 0.5, 2.0)));
    game.insert(squashed);
    for shape in [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box] {
        for (is_crouched, height) in [(false, 1.8), (true, 1.0)] {
            game.edit::<CharacterTuning>().shape = shape;
            game.input().set_crouch(is_crouched);
            game.wait(0.04);
            assert_hit(&mut game, Vec3::Y * 3.0, Dir3::NEG_Y, (player, 3.0 - height));
            assert_hit(&mut game, vec3(2.0, 0.5, 0.0), Dir3::NEG_X, (player, 1.6));
        }
    }
    assert_eq!(game.get::<Transform>(player), squashed);
}

#[test]
fn a_proxy_that_comes_later_takes_the_place_of_its_collider() {
    let mut game = Game::on_floor();
    let player = game.player;
    game.spawn((Sensor, Collider::sphere(0.1), ChildOf(player)));
    game.wait(0.04);
    assert!(game.entity(player).contains::<Collider>());
    let proxy = game.spawn((proxy(), ChildOf(player)));
    game.wait(0.04);
    assert!(!game.entity(player).contains::<Collider>());
    game.entity(proxy).despawn();
    game.wait(0.04);
    assert_hit(&mut game, Vec3::Y * 3.0, Dir3::NEG_Y, (player, 1.2));
    game.entity(player).remove::<Character>();
    game.wait(0.04);
    assert!(!game.entity(player).contains::<Collider>());
}

#[test]
fn a_coin_and_a_bullet_report_it() {
    #[derive(Resource, Default)]
    struct Met(Vec<(Entity, Entity)>);
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.app.init_resource::<Met>().add_observer(
            |met: On<CollisionStart>, mut all: ResMut<Met>| {
                all.0.push((met.collider1, met.collider2));
            },
        );
        let place = Transform::from_xyz(2.5, 1.0, 0.0);
        let coin = game.spawn((Sensor, Collider::sphere(0.2), CollisionEventsEnabled, place));
        let bullet = ball(0.01, vec3(5.0, 1.3, 0.0), Vec3::NEG_X * 40.0);
        let bullet = game.spawn((bullet, CollisionEventsEnabled));
        game.input().set_walk(Vec3::X);
        game.play(0.5, steady(hz));
        let mut met = game.app.world().resource::<Met>().0.clone();
        met.retain(|&pair| pair == (bullet, game.player) || pair == (coin, game.player));
        met.dedup();
        assert_eq!(met[0], (bullet, game.player));
        assert!(met.contains(&(coin, game.player)));
        assert_near(game.translation(), [walked(0.5), 0.0, 0.0], 1e-5);
    }
}

#[test]
fn a_ball_that_hits_it_neither_carries_nor_crushes_it() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.spawn(cuboid([1.0, 4.0, 9.0], [-0.9, 2.0, 0.0]));
        game.wait(0.02);
        game.spawn(ball(0.01, vec3(1.0, 0.6, 0.0), Vec3::NEG_X * 10.0));
        game.spawn(ball(0.01, vec3(3.0, 1.2, 0.0), Vec3::NEG_X * 40.0));
        game.spawn(ball(5.0, vec3(0.0, 0.9, 4.0), Vec3::NEG_Z * 40.0));
        game.spawn(ball(5.0, vec3(0.0, 6.0, 0.0), Vec3::NEG_Y * 30.0));
        game.spawn(ball(5.0, vec3(0.0, 1.0, -0.3), Vec3::ZERO));
        game.play(0.4, steady(hz));
        assert_eq!((game.translation(), game.count("crushed")), (Vec3::ZERO, 0));
    }
}

#[test]
fn a_bullet_does_not_slow_a_runner_that_has_a_proxy() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.insert((RigidBody::Kinematic, children![proxy()]));
        game.spawn(ball(0.01, vec3(3.0, 1.0, 0.0), Vec3::NEG_X * 10.0));
        game.spawn(ball(0.01, vec3(14.0, 0.6, 0.0), Vec3::NEG_X * 40.0));
        game.input().set_walk(Vec3::X);
        game.play(0.4, steady(hz));
        assert_near(game.translation(), [walked(0.4), 0.0, 0.0], 1e-5);
    }
}

#[test]
fn without_a_push_it_is_stopped_by_a_crate_and_leaves_it_there() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        let a_crate =
            game.spawn((RigidBody::Dynamic, cuboid([1.0; 3], [2.5, 0.5, 0.0]), Mass(10.0)));
        game.input().set_walk(Vec3::X);
        game.play(0.6, steady(hz));
        assert_near(game.get::<Position>(a_crate).0, [2.5, 0.5, 0.0], 0.005);
        assert_near(game.translation(), [1.6, 0.0, 0.0], 0.005);
    }
}

#[test]
fn interpolation_does_not_hold_it_back() {
    for (hz, is_for_all) in at_usual_rates([false, true]) {
        let easing = match is_for_all {
            true => PhysicsInterpolationPlugin::interpolate_all(),
            false => default(),
        };
        let plugins = (PhysicsPlugins::default().set(easing), AnyhzPlugin::default());
        let mut game = Game::with(|app| app.add_plugins(plugins));
        game.spawn(floor());
        if !is_for_all {
            game.insert(TransformInterpolation);
        }
        game.input().set_walk(Vec3::X);
        game.play(0.3, steady(hz));
        assert_near(game.translation(), [walked(0.3), 0.0, 0.0], 1e-5);
    }
}

#[test]
fn in_a_fixed_schedule_interpolation_smooths_it() {
    let mut game = Game::with_plugin(AnyhzPlugin::new(FixedUpdate));
    game.spawn(floor());
    game.insert(TransformInterpolation);
    game.input().set_velocity(Vec3::X * 8.0);
    game.input().set_walk(Vec3::X);
    game.play(0.1, steady(144.0));
    let mut last = game.translation();
    game.watch(0.25, 144.0, |game| {
        let moved = game.translation() - std::mem::replace(&mut last, game.translation());
        assert!((0.0..8.01 / 144.0).contains(&moved.x), "{moved}");
    });
    assert_near(game.translation(), [8.0 * (0.35 - 1.0 / 64.0), 0.0, 0.0], 1e-4);
}
