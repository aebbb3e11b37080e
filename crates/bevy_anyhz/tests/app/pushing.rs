//! Characters that push dynamic bodies, weigh on them, and nudge each other.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::Decay;
use bevy_anyhz::{Character, CharacterPush, CharacterTuning};

use crate::game::{Game, RATES, assert_near, cuboid, steady};

const STEP: f32 = 1.0 / 64.0;

fn push(mass: f64, nudge_speed: f64) -> CharacterPush {
    let mut push = CharacterPush::default();
    (push.mass, push.nudge_speed) = (mass, nudge_speed);
    push
}

/// A metre cube that does not turn.
fn a_crate(mass: f32, centre: [f32; 3], friction: f32) -> impl Bundle {
    let friction = Friction::new(friction).with_combine_rule(CoefficientCombine::Min);
    (
        RigidBody::Dynamic,
        cuboid([1.0; 3], centre),
        Mass(mass),
        LockedAxes::ROTATION_LOCKED,
        friction,
    )
}

#[test]
fn a_crate_takes_its_strength_at_any_rate() {
    for hz in RATES {
        let mut game = Game::on_floor();
        let heavy = game.spawn(a_crate(150.0, [0.9, 0.5, 0.0], 0.0));
        game.insert(push(0.0, 0.0));
        game.input().set_walk(Vec3::X);
        game.play(1.0, steady(hz));
        // The push begins with the first step after the first frame.
        let speed = 600.0 / 150.0 * (1.0 - 1.0 / hz as f32);
        assert_near(game.get::<LinearVelocity>(heavy).0, [speed, 0.0, 0.0], 4.0 * STEP);
        assert_near(game.character().velocity(), [speed, 0.0, 0.0], 0.25);
        assert_eq!(game.events().len(), 1, "one contact at {hz} Hz");
    }
}

#[test]
fn friction_holds_a_heavy_crate_and_a_light_one_goes_at_walking_speed() {
    for (mass, speed) in [(400.0, 0.0), (1.0, 4.0)] {
        let mut game = Game::on_floor();
        let body = game.spawn(a_crate(mass, [0.9, 0.5, 0.0], 0.5));
        game.insert((CharacterPush::default(), RigidBody::Kinematic));
        game.insert(children![(Collider::capsule(0.4, 1.0), Transform::from_xyz(0.0, 0.9, 0.0))]);
        game.input().set_walk(Vec3::X / 2.0);
        game.play(1.5, steady(75.0));
        assert_near(game.get::<LinearVelocity>(body).0, [speed, 0.0, 0.0], 0.1);
        assert_near(game.get::<Position>(body).0 - game.translation(), [0.9, 0.5, 0.0], 0.1);
    }
}

#[test]
fn a_collision_shares_its_momentum() {
    for hz in RATES {
        let mut game = Game::on_floor();
        let light = game.spawn(a_crate(20.0, [3.0, 0.5, 0.0], 0.0));
        game.insert(CharacterPush::default());
        game.edit::<CharacterTuning>().ground.friction = Decay::default();
        game.input().add_impulse(Vec3::X * 10.0);
        game.play(0.6, steady(hz));
        assert_near(game.get::<LinearVelocity>(light).0, [8.0, 0.0, 0.0], 0.01);
        assert_near(game.character().velocity(), [8.0, 0.0, 0.0], 0.01);
    }
}

#[test]
fn it_weighs_what_a_dynamic_body_of_its_mass_does() {
    for hz in RATES {
        let mut game = Game::empty();
        game.spawn((a_crate(100.0, [0.0, -0.5, 0.0], 0.5), GravityScale(0.0)));
        // A raft on a spring, which is critically damped.
        game.app.add_systems(
            FixedUpdate,
            |mut raft: Single<(&Position, &mut LinearVelocity), Without<Character>>| {
                raft.1.y -= (100.0 * (raft.0.y + 0.5) + 20.0 * raft.1.y) * STEP;
            },
        );
        game.insert(CharacterPush::default());
        game.play(1.5, steady(hz));
        assert_near(game.translation(), [0.0, -80.0 * 9.81 / 10_000.0, 0.0], 1e-3);
    }
}

#[test]
fn a_light_crate_bears_it_at_its_edge() {
    let mut game = Game::on_floor();
    game.spawn((RigidBody::Dynamic, cuboid([1.0; 3], [0.0, 0.5, 0.0])));
    game.insert((CharacterPush::default(), Transform::from_xyz(0.35, 1.5, 0.0)));
    game.play(3.0, steady(45.0));
    assert_near(game.translation(), [0.35, 1.0, 0.0], 0.05);
}

#[test]
fn two_on_one_spot_part_and_the_lighter_goes_further() {
    for hz in [20.0, 144.0] {
        let mut game = Game::on_floor();
        let ghost = CollisionLayers::new(0b10, 0b01);
        game.insert((push(40.0, 1.0), ghost));
        let heavy = game.spawn((Character::default(), push(120.0, 1.0), ghost));
        let bystander = game.spawn((Character::default(), push(80.0, 0.0), ghost));
        game.play(1.5, steady(hz));
        let (light, heavy) = (game.translation(), game.get::<Transform>(heavy).translation);
        // They part to 0.84 m, and coast a tenth of their 2 m/s, give or take a beat.
        assert!((light.distance(heavy) - 1.04).abs() < 0.03, "{light} and {heavy}");
        assert_near(light, (-3.0 * heavy).into(), 1e-5);
        assert_eq!(game.get::<Transform>(bystander).translation, Vec3::ZERO);
    }
}

#[test]
fn a_crate_that_is_pushed_to_a_wall_stays_between_the_two() {
    for (hz, mass) in [30.0, 60.0, 144.0].into_iter().flat_map(|hz| [3.0, 10.0].map(|it| (hz, it)))
    {
        let mut game = Game::on_floor();
        game.spawn((RigidBody::Static, cuboid([6.0, 4.0, 9.0], [9.0, 2.0, 0.0])));
        let in_plane = LockedAxes::new().lock_translation_z().lock_rotation_x().lock_rotation_y();
        let light = game.spawn((
            RigidBody::Dynamic,
            cuboid([1.0; 3], [1.5, 0.5, 0.0]),
            Mass(mass),
            in_plane,
        ));
        game.insert(CharacterPush::default());
        game.input().set_walk(Vec3::X);
        game.play(3.0, steady(hz));
        assert_near(game.get::<Position>(light).0, [5.5, 0.5, 0.0], 0.05);
        assert_near(game.translation(), [4.6, 0.0, 0.0], 0.01);
    }
}

/// How far a crate goes over a train's deck, and how fast a character that walks into it does.
fn play_aboard(speed: f32, way: f32, push: Option<CharacterPush>, is_tracked: bool) -> [Vec3; 2] {
    let (mut game, velocity) = (Game::empty(), LinearVelocity(Vec3::X * speed));
    let deck = cuboid([60.0, 1.0, 9.0], [0.0, -0.5, 0.0]);
    let train = game.spawn((RigidBody::Kinematic, deck, velocity));
    let load = game.spawn((a_crate(10.0, [5.0 * way, 0.5, 0.0], 0.5), velocity, SleepingDisabled));
    game.play(1.0, steady(60.0));
    if is_tracked {
        game.entity(train).insert(LinearVelocity(velocity.0 + Vec3::X * 0.01));
    }
    game.play(0.5, steady(60.0));
    // A train that has changed its speed is met a step behind its poses.
    let lag = if is_tracked { speed * STEP } else { 0.0 };
    let start = game.get::<Position>(load).0 - Vec3::new(2.0 * way + lag, 0.5, 0.0);
    game.insert(Transform::from_translation(start));
    game.play(1.0, steady(60.0));
    let start = game.get::<Position>(load).0 - game.get::<Position>(train).0;
    if let Some(push) = push {
        game.insert(push);
    }
    game.input().set_walk(Vec3::X * way / 4.0);
    game.play(3.0, steady(64.0));
    let end = game.get::<Position>(load).0;
    let aboard = game.character().velocity() - game.get::<LinearVelocity>(train).0;
    [end - game.get::<Position>(train).0 - start, aboard]
}

#[test]
fn a_crate_on_a_train_is_met_as_on_still_ground() {
    for (way, push) in
        [1.0, -1.0].into_iter().flat_map(|way| [(way, None), (way, Some(push(80.0, 0.0)))])
    {
        let still = play_aboard(0.0, way, push, false);
        assert_eq!(still[0].length() > 3.0, push.is_some());
        for is_tracked in [false, true] {
            let aboard = play_aboard(20.0, way, push, is_tracked);
            assert_near(aboard[0], still[0].into(), 0.01);
            assert_near(aboard[1], still[1].into(), 0.03);
        }
    }
}
