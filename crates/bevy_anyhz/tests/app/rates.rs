//! The same bits at any frame rate, in either schedule.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::Input;
use bevy_anyhz::{AnyhzPlugin, Character, CharacterEvent, EventKind};

use crate::game::{Game, assert_near, cuboid, floor, steady, walked};

/// Along x: stairs up to a terrace a metre high, a slope down from it, and a slanted wall. Each
/// is built in another of the ways that Avian allows.
fn spawn_level(game: &mut Game) -> Entity {
    game.spawn(floor());
    let stairs = game.spawn((RigidBody::Static, Transform::from_xyz(2.0, 0.0, 0.0)));
    for step in [1.0, 2.0, 3.0] {
        game.spawn((
            ChildOf(stairs),
            cuboid([0.5, 0.25 * step, 8.0], [0.5 * step, 0.125 * step, 0.0]),
        ));
    }
    let terrace = Transform::from_xyz(5.875, 0.5, 0.0).with_scale(vec3(4.25, 1.0, 8.0));
    game.spawn((RigidBody::Static, Collider::cuboid(1.0, 1.0, 1.0), terrace));
    let corners = [[8.0, 1.0, -4.0], [8.0, 1.0, 4.0], [12.0, 0.0, -4.0], [12.0, 0.0, 4.0]];
    game.spawn(Collider::trimesh(corners.map(Vec3::from).into(), vec![[0, 1, 2], [1, 3, 2]]));
    let (collider, place) = cuboid([1.0, 30.0, 90.0], [16.0, 15.0, 0.0]);
    game.spawn((RigidBody::Static, collider, place.with_rotation(Quat::from_rotation_y(0.2))))
}

fn script() -> [(u64, Input); 9] {
    [
        (0, Input::Walk([1.0, 0.0].into())),
        (2503, Input::Jump(true)),
        (2911, Input::Impulse([-9.0, 7.0, -1.0].into())),
        (3507, Input::Jump(false)),
        (3650, Input::Walk([-1.0, -0.1].into())),
        (4321, Input::Dash([-1.0, 0.0].into())),
        (4800, Input::Crouch(true)),
        (5100, Input::Walk([1.0, 0.2].into())),
        (5555, Input::Crouch(false)),
    ]
}

fn scripted(plugin: AnyhzPlugin) -> (Game, Entity) {
    let mut game = Game::with_plugin(plugin);
    let wall = spawn_level(&mut game);
    for (millis, input) in script() {
        game.input().at(Duration::from_millis(millis), input);
    }
    (game, wall)
}

/// Floats print so that they read back exactly. Entities are left out: plugins number them.
fn bits(game: &Game) -> String {
    let mover = game.character().mover();
    let events = game.events().iter().map(|event| (event.time, event.position));
    format!(
        "{:?}",
        (mover.position(), mover.velocity(), game.translation(), Vec::from_iter(events))
    )
}

/// Uneven frames, with some of no length and some just short of Bevy's limit.
fn jitter(seed: u64) -> impl Iterator<Item = f64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || match rng.u8(..30) {
        0..3 => 0.0,
        3 => 0.249 * rng.f64(),
        _ => rng.f64() / 30.0,
    })
}

#[test]
fn every_frame_rate_and_schedule_gives_the_same_bits() {
    let run = |plugin: &AnyhzPlugin, frames: &mut dyn Iterator<Item = f64>| {
        let (mut game, _) = scripted(plugin.clone());
        game.play(7.0, frames);
        bits(&game)
    };
    let expected = run(&AnyhzPlugin::default(), &mut steady(60.0));
    for plugin in [AnyhzPlugin::default(), AnyhzPlugin::new(FixedUpdate)] {
        for hz in [30.0, 60.0, 144.0] {
            assert_eq!(run(&plugin, &mut steady(hz)), expected, "{plugin:?} at {hz} Hz");
        }
        for seed in 0..2 {
            assert_eq!(run(&plugin, &mut jitter(seed)), expected, "{plugin:?}, jitter {seed}");
        }
    }
}

#[test]
fn the_script_takes_the_stairs_the_slope_and_the_wall() {
    let (mut game, wall) = scripted(AnyhzPlugin::default());
    game.wait(0.8);
    assert_near(game.translation(), [walked(0.8), 1.0, 0.0], 1e-4);
    game.wait(0.6);
    // A ball on a slope rests with its lowest point `r (1 / cos - 1)` above it.
    let (x, lift) = (walked(1.4), 0.4 * (1.0_f32.hypot(0.25) - 1.0));
    assert_near(game.translation(), [x, (12.0 - x) / 4.0 + lift, 0.0], 1e-4);
    assert!(game.events().is_empty());

    game.wait(5.6);
    let [contact, jump, ..] = *game.events() else { panic!("{:?}", game.events()) };
    assert!(matches!(contact.kind, EventKind::Contact { .. }) && contact.collider == Some(wall));
    assert_near(contact.position, [16.0 - 0.9 / 0.2_f32.cos(), 0.0, 0.0], 1e-4);
    assert_eq!(
        (jump.kind, jump.time, jump.entity),
        (EventKind::Jumped, Duration::from_millis(2503), game.player)
    );
    let landed = |event: &CharacterEvent| matches!(event.kind, EventKind::Landed { .. });
    assert!(game.events().iter().any(|event| landed(event) && event.collider.is_some()));
}

#[test]
fn input_that_is_set_every_frame_gives_the_same_bits() {
    let run = |hz| {
        let mut game = Game::empty();
        spawn_level(&mut game);
        game.app.add_systems(PreUpdate, |mut input: Single<&mut bevy_anyhz::CharacterInput>| {
            input.set_walk(Dir3::X);
            input.set_jump(true);
        });
        game.play(3.0, steady(hz));
        assert!(game.translation().x > 12.0);
        bits(&game)
    };
    assert_eq!([run(30.0), run(144.0)], [run(60.0), run(60.0)]);
}

#[test]
fn a_kinematic_body_of_its_own_does_not_change_the_path() {
    let run = |has_body: bool, hz| {
        let (mut game, _) = scripted(AnyhzPlugin::default());
        if has_body {
            let capsule = (Collider::capsule(0.4, 1.0), Transform::from_xyz(0.0, 0.9, 0.0));
            game.insert((RigidBody::Kinematic, Collider::sphere(0.3), children![capsule]));
        }
        game.play(9.0, steady(hz));
        game.character().mover().position()
    };
    assert_eq!([run(true, 30.0), run(true, 144.0)], [run(false, 60.0); 2]);
}

#[test]
fn pause_and_slow_motion_only_change_when_the_path_is_seen() {
    let ((mut plain, _), (mut game, _)) =
        (scripted(AnyhzPlugin::default()), scripted(AnyhzPlugin::default()));
    plain.wait(4.0);
    game.wait(3.0);
    let before = bits(&game);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.wait(1.0);
    assert_eq!(bits(&game), before);
    let mut time = game.app.world_mut().resource_mut::<Time<Virtual>>();
    time.unpause();
    time.set_relative_speed(0.25);
    game.wait(4.0);
    assert_eq!(bits(&game), bits(&plain));
}

#[test]
fn a_long_frame_is_cut_short_unless_the_limit_is_raised() {
    let mut game = Game::on_floor();
    game.input().set_walk(Vec3::X);
    game.frame(Duration::from_secs(2));
    assert_near(game.translation(), [walked(0.25), 0.0, 0.0], 1e-5);
    game.app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(10)));
    game.frame(Duration::from_secs(2));
    assert_near(game.translation(), [walked(2.25), 0.0, 0.0], 1e-5);
}

#[test]
fn a_tap_between_two_fixed_ticks_jumps() {
    let mut game = Game::with_plugin(AnyhzPlugin::new(FixedUpdate));
    game.spawn(floor());
    for held in [false, true, true, false] {
        game.input().set_jump(held);
        game.frame(Duration::from_millis(1));
    }
    game.wait(0.1);
    assert_eq!(game.events()[0].kind, EventKind::Jumped);
}

#[test]
fn a_restored_snapshot_carries_on_as_the_original_did() {
    let mut game = Game::empty();
    spawn_level(&mut game);
    game.input().set_walk(Vec3::X);
    game.wait(0.4);
    let snapshot = *game.character().mover();
    game.wait(2.0);
    let expected = game.translation();
    game.insert(Character::from(snapshot));
    game.play(2.0, steady(144.0));
    assert_eq!(game.translation(), expected);
}

#[test]
fn a_late_character_reports_on_the_apps_clock_by_message_too() {
    let mut game = Game::on_floor();
    game.wait(1.0);
    let late = game.spawn((Character::default(), Transform::from_xyz(5.0, 2.5, 0.0)));
    game.wait(0.51);
    let messages = game.app.world().resource::<Messages<CharacterEvent>>();
    let read: Vec<_> = messages.get_cursor().read(messages).copied().collect();
    assert_eq!((&read[..], read[0].entity), (game.events(), late));
    assert!(read[0].time.abs_diff(Duration::from_millis(1500)) < Duration::from_micros(1));
}
