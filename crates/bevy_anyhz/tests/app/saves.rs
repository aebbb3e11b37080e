//! Characters on disk.

use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy::reflect::{PartialReflect, TypeRegistry};
use bevy_anyhz::moves::AirJump;
use bevy_anyhz::{Character, CharacterTuning};
use serde::de::DeserializeSeed;

use crate::game::{Game, USUAL, assert_near, steady};

/// In mid-air, with its one air jump spent.
fn in_flight() -> Game {
    let mut game = Game::on_floor();
    game.insert(AirJump::default());
    game.input().set_walk(Vec3::X);
    for is_held in [true, false, true, false] {
        game.input().set_jump(is_held);
        game.wait(0.04);
    }
    game
}

fn play_on(game: &mut Game, hz: f64) -> u32 {
    game.input().set_jump(true);
    game.play(0.2, steady(hz));
    game.character().mover().checksum()
}

/// As a scene does it.
fn insert_reflected(game: &mut Game, json: &str, types: &TypeRegistry) {
    let mut json = serde_json::Deserializer::from_str(json);
    let value = ReflectDeserializer::new(types).deserialize(&mut json).unwrap();
    let kind = types.get(value.get_represented_type_info().unwrap().type_id()).unwrap();
    let component = kind.data::<ReflectComponent>().unwrap();
    component.insert(&mut game.entity(game.player), &*value, types);
}

#[test]
fn it_goes_on_the_same_from_serde_and_from_reflection() {
    let mut game = in_flight();
    let (tuning, place) =
        (game.get::<CharacterTuning>(game.player), game.get::<Transform>(game.player));
    let by_serde = serde_json::to_string(&(game.character(), tuning)).unwrap();
    let types = game.app.world().resource::<AppTypeRegistry>().clone();
    let value = game.character().as_partial_reflect();
    let reflected = serde_json::to_string(&ReflectSerializer::new(value, &types.read())).unwrap();
    let expected = play_on(&mut game, 50.0);

    for (hz, is_scene) in USUAL.into_iter().flat_map(|hz| [(hz, false), (hz, true)]) {
        let mut loaded = Game::on_floor();
        loaded.insert(AirJump::default());
        if is_scene {
            loaded.insert(place);
            insert_reflected(&mut loaded, &reflected, &types.read());
        } else {
            loaded.insert(serde_json::from_str::<(Character, CharacterTuning)>(&by_serde).unwrap());
        }
        assert_eq!(play_on(&mut loaded, hz), expected, "at {hz} Hz, in a scene: {is_scene}");
        assert_eq!(loaded.translation(), game.translation());
    }
}

#[test]
fn a_scene_whose_character_is_empty_starts_at_its_transform() {
    let mut game = Game::on_floor();
    let types = game.app.world().resource::<AppTypeRegistry>().clone();
    game.insert(Transform::from_xyz(3.0, 0.0, 4.0));
    insert_reflected(&mut game, r#"{"bevy_anyhz::Character":{}}"#, &types.read());
    game.wait(0.04);
    assert_near(game.translation(), [3.0, 0.0, 4.0], 0.0);
}
