//! Characters on disk.

use std::any::TypeId;

use bevy::asset::{AssetPath, LoadFromPath};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy_anyhz::moves::AirJump;
use bevy_anyhz::{Character, CharacterTuning};
use bevy_world_serialization::DynamicWorldBuilder;
use bevy_world_serialization::serde::WorldDeserializer;

use crate::game::{Game, assert_near, at_usual_rates, steady};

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

/// A scene of characters has none.
struct NoAssets;

impl LoadFromPath for NoAssets {
    fn load_from_path_erased(&mut self, _: TypeId, path: AssetPath<'static>) -> UntypedHandle {
        panic!("the scene names {path}")
    }
}

/// Bevy's default features would register `Transform` by themselves.
fn registry(game: &Game) -> AppTypeRegistry {
    let types = game.app.world().resource::<AppTypeRegistry>().clone();
    types.write().register::<Transform>();
    types
}

/// The player as a scene file.
fn save_scene(game: &Game) -> String {
    let types = registry(game);
    let types = types.read();
    let scene = DynamicWorldBuilder::from_world(game.app.world(), &types)
        .allow_component::<Transform>()
        .allow_component::<Character>()
        .allow_component::<CharacterTuning>()
        .allow_component::<AirJump>();
    scene.extract_entity(game.player).build().serialize(&types).unwrap()
}

/// Spawns a scene's one entity in place of the player.
fn load_scene(game: &mut Game, text: &str) {
    let types = registry(game);
    let reader = WorldDeserializer { type_registry: &types.read(), load_from_path: &mut NoAssets };
    let scene = ron::Options::default().from_str_seed(text, reader).unwrap();
    let mut spawned = EntityHashMap::default();
    game.entity(game.player).despawn();
    scene.write_to_world_with(game.app.world_mut(), &mut spawned, &types.read()).unwrap();
    game.player = *spawned.values().next().unwrap();
}

#[test]
fn it_goes_on_the_same_from_serde_and_from_a_scene() {
    let mut game = in_flight();
    let tuning = game.get::<CharacterTuning>(game.player);
    let (json, scene) =
        (serde_json::to_string(&(game.character(), tuning)).unwrap(), save_scene(&game));
    let expected = play_on(&mut game, 50.0);

    for (hz, is_scene) in at_usual_rates([false, true]) {
        let mut loaded = Game::on_floor();
        if is_scene {
            load_scene(&mut loaded, &scene);
        } else {
            let saved: (Character, CharacterTuning) = serde_json::from_str(&json).unwrap();
            loaded.insert((saved, AirJump::default()));
        }
        assert_eq!(play_on(&mut loaded, hz), expected, "at {hz} Hz, in a scene: {is_scene}");
        assert_eq!(loaded.translation(), game.translation());
    }
}

#[test]
fn a_scene_whose_character_is_empty_starts_at_its_transform() {
    let mut game = Game::on_floor();
    let entity = r#"4294967295: (components: { "bevy_anyhz::Character": () })"#;
    load_scene(&mut game, &format!("(resources: {{}}, entities: {{ {entity} }})"));
    game.insert(Transform::from_xyz(3.0, 0.0, 4.0));
    game.wait(0.04);
    assert_near(game.translation(), [3.0, 0.0, 4.0], 0.0);
}
