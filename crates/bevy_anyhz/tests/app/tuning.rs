//! The tuning, as inspectors and scenes reach it.

use bevy::prelude::*;
use bevy::reflect::serde::ReflectDeserializer;
use bevy_anyhz::CharacterTuning;
use bevy_anyhz::anyhz::{Blend, Mode};
use serde::de::DeserializeSeed;

use crate::game::{Game, assert_near};

#[test]
fn an_edit_by_reflection_takes_effect() {
    let mut game = Game::on_floor();
    let registry = game.app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let registration = registry.get_with_type_path("bevy_anyhz::CharacterTuning").unwrap();
    let player = game.entity(game.player);
    let mut tuning = registration.data::<ReflectComponent>().unwrap().reflect_mut(player).unwrap();
    *tuning.path_mut::<f64>(".0.ground.friction.rate").unwrap() = 4.0;
    game.input().add_impulse(Vec3::X * 10.0);
    game.wait(5.0);
    assert_near(game.translation(), [10.0 / 4.0, 0.0, 0.0], 1e-5);
}

/// What a release has stored must open in every later one. Never regenerate this file.
#[test]
fn tuning_from_a_stored_scene_opens_whole() {
    let game = Game::empty();
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    let stored = &mut serde_json::Deserializer::from_str(include_str!("tuning-v1.json"));
    let reflected = ReflectDeserializer::new(&registry).deserialize(stored).unwrap();
    let mut expected = CharacterTuning::default();
    (expected.gravity, expected.mode, expected.air.blend) = (9.8, Mode::SideView, Blend::Linear);
    expected.ground.idle = Some(expected.ground.pushback);
    assert_eq!(CharacterTuning::from_reflect(&*reflected), Some(expected));
}
