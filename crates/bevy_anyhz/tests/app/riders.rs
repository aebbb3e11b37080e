//! Platforms that start, stop and turn within a frame, at awkward rates.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_anyhz::anyhz::Input;
use bevy_anyhz::{AnyhzPlugin, Character, CharacterForecast, EventKind};

use crate::game::{Game, RATES, assert_near, cuboid, floor, steady};

const STEP: f32 = 1.0 / 64.0;

/// How a game moves a platform.
#[derive(Clone, Copy, Debug)]
enum Drive {
    Velocity,
    KinematicTransform,
    StaticTransform,
    NoBody,
}

/// A 20 m slab whose top is where `path` puts it at each time.
fn spawn_platform(game: &mut Game, drive: Drive, path: fn(f32) -> Vec3) -> Entity {
    let slab = game.spawn(cuboid([20.0, 2.0, 20.0], (path(0.0) - Vec3::Y).into()));
    match drive {
        Drive::Velocity | Drive::KinematicTransform => {
            _ = game.entity(slab).insert(RigidBody::Kinematic);
        }
        Drive::StaticTransform => _ = game.entity(slab).insert(RigidBody::Static),
        Drive::NoBody => {}
    }
    game.app.add_systems(FixedPreUpdate, move |world: &mut World| {
        let time = world.resource::<Time>().elapsed_secs();
        let mut slab = world.entity_mut(slab);
        match drive {
            Drive::Velocity => {
                _ = slab.insert(LinearVelocity((path(time) - path(time - STEP)) / STEP))
            }
            _ => slab.get_mut::<Transform>().unwrap().translation = path(time) - Vec3::Y,
        }
    });
    slab
}

/// Up at 10 m/s, a rest, down, and straight back up and down again.
fn lift(time: f32) -> Vec3 {
    let leg = |start: f32| (time - start).clamp(0.0, 0.25);
    vec3(4.0, 10.0, 0.0) * (leg(0.25) - leg(0.625) + leg(0.875) - leg(1.125))
}

fn spot_on(game: &Game, platform: Entity) -> Vec3 {
    game.get::<Transform>(platform).compute_affine().inverse().transform_point3(game.translation())
}

#[test]
fn a_fast_lift_keeps_its_rider_and_gives_the_same_bits_however_it_is_moved() {
    for drive in [Drive::Velocity, Drive::KinematicTransform, Drive::StaticTransform, Drive::NoBody]
    {
        let run = |plugin, hz| {
            let mut game = Game::with_plugin(plugin);
            let slab = spawn_platform(&mut game, drive, lift);
            game.watch(1.0, hz, |game| assert_near(spot_on(game, slab), [0.0, 1.0, 0.0], 1e-3));
            let midway = game.character().mover().position();
            game.play(0.5, steady(hz));
            assert_near(game.translation(), [0.0; 3], 1e-3);
            assert_eq!(game.events(), [], "{drive:?} at {hz} Hz");
            midway
        };
        let expected = run(AnyhzPlugin::new(FixedUpdate), 50.0);
        assert_near(expected.as_vec3(), lift(1.0 - STEP).into(), 1e-3);
        for hz in RATES {
            assert_eq!(run(AnyhzPlugin::default(), hz), expected, "{drive:?} at {hz} Hz");
        }
    }
}

#[test]
fn a_rider_is_drawn_where_an_eased_platform_is() {
    for hz in RATES {
        for is_interpolated in [false, true] {
            let mut game = Game::empty();
            let slab = spawn_platform(&mut game, Drive::Velocity, lift);
            match is_interpolated {
                true => game.entity(slab).insert(TransformInterpolation),
                false => game.entity(slab).insert(TransformExtrapolation),
            };
            game.watch(1.5, hz, |game| assert_near(spot_on(game, slab), [0.0, 1.0, 0.0], 1e-3));
        }
    }
}

#[test]
fn an_interpolated_rider_in_a_fixed_schedule_is_too() {
    let mut game = Game::with_plugin(AnyhzPlugin::new(FixedUpdate));
    let slab = spawn_platform(&mut game, Drive::Velocity, lift);
    game.entity(slab).insert(TransformInterpolation);
    game.insert(TransformInterpolation);
    game.watch(1.5, 144.0, |game| assert_near(spot_on(game, slab), [0.0, 1.0, 0.0], 1e-3));
    assert_eq!(game.events(), []);
}

#[test]
fn a_rider_keeps_its_spot_on_a_carousel_that_starts_and_stops_and_learns_the_turn() {
    for hz in RATES {
        let mut game = Game::empty();
        let disc = spawn_platform(&mut game, Drive::Velocity, |_| Vec3::ZERO);
        game.insert(Transform::from_xyz(3.0, 0.0, 0.0));
        game.app.add_systems(
            FixedUpdate,
            |mut spin: Single<&mut AngularVelocity, Without<Character>>, time: Res<Time>| {
                spin.y = f32::from((0.26..2.26).contains(&time.elapsed_secs()));
            },
        );
        game.watch(2.5, hz, |game| assert_near(spot_on(game, disc), [3.0, 1.0, 0.0], 1e-3));
        assert!((game.character().ground_turn() - 2.0).abs() < 1e-3);
    }
}

#[test]
fn a_standing_jump_comes_down_where_it_left_and_when_it_was_forecast_to() {
    for hz in RATES {
        let mut game = Game::empty();
        let slab =
            spawn_platform(&mut game, Drive::Velocity, |t| Vec3::X * 6.0 * (t - 0.25).max(0.0));
        game.input().at(Duration::from_millis(500), Input::Impulse([0.0, 6.0, 0.0].into()));
        game.play(0.7, steady(hz));
        let player = game.player;
        let forecast = move |forecast: CharacterForecast| forecast.landing(player, 1.0);
        let forecast: Result<_, _> = game.app.world_mut().run_system_once(forecast).unwrap();
        let forecast = forecast.unwrap().unwrap();
        game.play(0.7, steady(hz));
        let landing = game.events()[1];
        assert!(landing.time.abs_diff(Duration::from_millis(1100)) < Duration::from_micros(1));
        assert!(landing.time.abs_diff(forecast.time) < Duration::from_micros(1));
        assert_near(forecast.position, landing.position.into(), 1e-3);
        assert_eq!(forecast.collider, Some(slab));
        assert_near(spot_on(&game, slab), [0.0, 1.0, 0.0], 1e-3);
    }
}

#[test]
fn a_solid_that_bobs_beside_the_path_changes_no_bit() {
    let run = |hz, bobs: bool| {
        let mut game = Game::on_floor();
        if bobs {
            let beside = cuboid([60.0, 1.0, 0.5], [20.0, 0.5, -0.7]);
            game.spawn((RigidBody::Kinematic, beside, Name::new("Bystander")));
            let bob = |mut it: Single<&mut LinearVelocity, With<Name>>, time: Res<Time>| {
                it.y = 7.0 * (7.0 * time.elapsed_secs()).cos();
            };
            game.app.add_systems(FixedUpdate, bob);
        }
        game.input().set_walk(Vec3::X);
        game.input().add_impulse(vec3(9.0, 0.0, 0.1));
        game.play(1.0, steady(hz));
        game.character().mover().position()
    };
    assert_eq!(RATES.map(|hz| run(hz, true)), [run(60.0, false); 7]);
}

#[test]
fn a_wall_that_starts_from_rest_meets_it_at_the_same_instant_at_every_rate() {
    let run = |hz| {
        let mut game = Game::on_floor();
        spawn_platform(&mut game, Drive::StaticTransform, |t| {
            vec3(10.9 - 20.0 * (t - 0.25).clamp(0.0, 0.25), 2.0, 0.0)
        });
        game.play(0.5, steady(hz));
        assert!(matches!(game.events()[0].kind, EventKind::Contact { .. }));
        (game.events()[0].time, game.character().mover().position())
    };
    let expected = run(60.0);
    assert!((expected.0.as_secs_f32() - (0.25 + STEP + 0.5 / 20.0)).abs() < 1e-6, "{expected:?}");
    assert_eq!(RATES.map(run), [expected; 7]);
}

#[test]
fn a_hit_stop_by_either_clock_keeps_the_rider_on_its_spot() {
    for hz in RATES {
        let mut game = Game::empty();
        let ferry = game.spawn((RigidBody::Kinematic, cuboid([6.0, 2.0, 6.0], [0.0, -1.0, 0.0])));
        game.wait(0.1);
        game.entity(ferry).insert(LinearVelocity(vec3(3.0, -6.0, 0.0)));
        for (game_speed, is_paused) in [(1.0, false), (0.0, false), (1.0, true), (1.0, false)] {
            let world = game.app.world_mut();
            world.resource_mut::<Time<Virtual>>().set_relative_speed(game_speed);
            let mut physics = world.resource_mut::<Time<Physics>>();
            if is_paused {
                physics.pause()
            } else {
                physics.unpause()
            }
            game.watch(0.21, hz, |game| assert_near(spot_on(game, ferry), [0.0, 1.0, 0.0], 1e-3));
        }
        assert_eq!(game.events(), []);
    }
}

#[test]
fn a_platform_that_teleports_or_is_despawned_does_not_throw_its_rider() {
    for hz in RATES {
        for leap in [Some(Vec3::X * 500.0), Some(Vec3::X * 3.0), Some(Vec3::Y * 50.0), None] {
            let mut game = Game::empty();
            let ground = game.spawn(floor());
            game.entity(ground).insert(Transform::from_xyz(0.0, -2.5, 0.0));
            let slab =
                game.spawn((RigidBody::Kinematic, cuboid([4.0, 1.0, 4.0], [0.0, -0.5, 0.0])));
            game.play(0.1, steady(hz));
            match leap {
                Some(leap) => game.entity(slab).get_mut::<Transform>().unwrap().translation += leap,
                None => game.entity(slab).despawn(),
            }
            game.watch(0.6, hz, |game| assert!(game.translation().xz() == Vec2::ZERO));
            assert_near(game.translation(), [0.0, -2.0, 0.0], 1e-5);
        }
    }
}

/// Avian panics on these in a debug build, so they are put right before it steps.
#[test]
fn a_velocity_that_is_not_finite_lets_nothing_in() {
    for kind in [RigidBody::Kinematic, RigidBody::Dynamic] {
        for bad in [f32::NAN, f32::INFINITY] {
            let mut game = Game::empty();
            let slab = cuboid([4.0, 1.0, 4.0], [0.0, -0.5, 0.0]);
            let slab = game.spawn((kind, GravityScale(0.0), slab));
            for _ in 0..3 {
                game.entity(slab)
                    .insert((LinearVelocity(Vec3::X * bad), AngularVelocity(Vec3::splat(bad))));
                game.frame(Duration::from_millis(1));
                game.entity(slab).insert((LinearVelocity::ZERO, AngularVelocity::ZERO));
                game.frame(Duration::from_millis(15));
            }
            assert_eq!((game.translation(), game.events()), (Vec3::ZERO, &[][..]));
        }
    }
}
