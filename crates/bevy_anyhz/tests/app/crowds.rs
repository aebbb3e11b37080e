//! Characters among characters.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_anyhz::anyhz::glam::DVec2;
use bevy_anyhz::anyhz::{BodyShape, Floor, Input, Push};
use bevy_anyhz::{
    AnyhzPlugin, Character, CharacterGroup, CharacterInput, CharacterPush, CharacterTuning, Solids,
};

use crate::game::{Game, USUAL, assert_near, at_usual_rates, proxy, steady, walked};

fn walker(foot: Vec3, walk: Vec3) -> impl Bundle {
    let mut input = CharacterInput::default();
    input.set_walk(walk);
    (Character::default(), Transform::from_translation(foot), input)
}

fn nudging() -> CharacterPush {
    let mut push = Push::default();
    push.nudge_speed = 1.0;
    CharacterPush(push)
}

fn foot(game: &Game, entity: Entity) -> Vec3 {
    game.get::<Transform>(entity).translation
}

#[test]
fn two_that_spawn_at_one_point_part_on_the_floor_with_or_without_proxies() {
    for (hz, has_proxies) in at_usual_rates([false, true]) {
        let mut game = Game::on_floor();
        let both = [game.player, game.spawn(Character::default())];
        for entity in both.into_iter().filter(|_| has_proxies) {
            game.entity(entity).insert((RigidBody::Kinematic, children![proxy()]));
        }
        game.play(0.4, steady(hz));
        let [one, other] = both.map(|it| foot(&game, it));
        assert_near(one + other, [0.0; 3], 1e-6);
        assert!((one.distance(other) - 0.8).abs() < 0.003 && one.y == 0.0, "{one} and {other}");
    }
}

#[test]
fn two_that_push_head_on_name_each_other_and_rest() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        let other = game.spawn(walker(Vec3::X * 2.0, Vec3::NEG_X));
        game.input().set_walk(Vec3::X);
        game.play(0.3, steady(hz));
        let rest = game.translation();
        assert_near(rest, [0.6, 0.0, 0.0], 0.001);
        game.watch(0.1, hz, |game| assert_eq!(game.translation(), rest));
        let mut met =
            Vec::from_iter(game.events().iter().map(|it| (it.entity, it.collider.unwrap())));
        met.sort_by_key(|&(entity, _)| entity == other);
        assert_eq!(met, [(game.player, other), (other, game.player)]);
    }
}

#[test]
fn layers_that_do_not_interact_both_ways_let_them_pass() {
    let mut game = Game::on_floor();
    game.spawn((walker(Vec3::X, Vec3::ZERO), CollisionLayers::new(0b11, 0b10)));
    game.spawn((walker(Vec3::X * 2.0, Vec3::ZERO), ColliderDisabled));
    game.app.insert_resource(Solids::new(Floor::default()));
    game.input().set_walk(Vec3::X);
    game.wait(0.5);
    assert_near(game.translation(), [walked(0.5), 0.0, 0.0], 1e-5);
}

#[test]
fn one_rides_another() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        game.edit::<CharacterTuning>().shape = BodyShape::Box;
        let rider = game.spawn(walker(vec3(0.2, 1.85, 0.0), Vec3::ZERO));
        game.input().at(Duration::from_millis(100), Input::Walk(DVec2::X));
        game.input().at(Duration::from_millis(300), Input::Walk(DVec2::ZERO));
        game.play(0.7, steady(hz));
        assert_near(foot(&game, rider) - game.translation(), [0.2, 1.8, 0.0], 0.005);
        assert!(game.translation().x > 1.5);
    }
}

#[test]
fn a_nudging_pack_that_presses_on_a_point_does_not_shake() {
    for hz in USUAL {
        let mut game = Game::on_floor();
        let ring = (0..7).map(|it| Quat::from_rotation_y(0.9 * it as f32) * Vec3::X);
        let all = Vec::from_iter(ring.map(|out| game.spawn((walker(out, -out), nudging()))));
        game.play(0.4, steady(hz));
        let mut feet = Vec::from_iter(all.iter().map(|&it| (it, foot(&game, it), Vec3::ZERO)));
        game.watch(0.3, hz, |game| {
            for (entity, last, last_way) in &mut feet {
                let way = foot(game, *entity) - *last;
                assert!(way.dot(*last_way) > -1e-6 && way.y == 0.0, "{last_way}, then {way}");
                (*last, *last_way) = (*last + way, way);
            }
        });
    }
}

/// Without Avian, whose steps would take most of the time.
#[test]
fn a_nudging_pack_is_calm_and_has_one_checksum_at_any_rate_and_in_any_order() {
    let sums = USUAL.map(|hz| {
        let mut game = Game::with(|app| app.add_plugins(AnyhzPlugin::default()));
        game.app.insert_resource(Solids::new(Floor::default()));
        let mut places =
            Vec::from_iter((1..20).map(|it| vec3((it % 5) as f32, 0.0, (it / 5) as f32) * 0.7));
        fastrand::Rng::with_seed(hz as u64).shuffle(&mut places);
        let all = Vec::from_iter(
            places.into_iter().map(|it| game.spawn((walker(it, Vec3::ZERO), nudging()))),
        );
        game.play(3.0, steady(hz));
        let feet = Vec::from_iter(all.iter().map(|&it| foot(&game, it)));
        game.watch(0.2, hz, |game| {
            all.iter()
                .zip(&feet)
                .for_each(|(&it, &rest)| assert_near(foot(game, it), rest.into(), 1e-3));
        });
        assert!(feet.iter().all(|a| feet.iter().all(|b| a == b || a.distance(*b) > 0.795)));
        let mut characters = game.app.world_mut().query::<&Character>();
        game.app.world().resource::<CharacterGroup>().checksum(characters.iter(game.app.world()))
    });
    assert_eq!(sums, [sums[0]; 3]);
}
