//! Bad tuning and input.

use std::sync::{Mutex, Once};

use bevy::prelude::*;
use bevy_anyhz::moves::{Dash, Ladder, Swim};
use bevy_anyhz::{CharacterPush, CharacterTuning};

use crate::game::{Game, USUAL, assert_near, floor, steady};

/// The errors of all tests, which run at once. Each finds its own by its character's name.
struct Errors(Mutex<Vec<String>>);

static ERRORS: Errors = Errors(Mutex::new(Vec::new()));

impl log::Log for Errors {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }
    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }
    fn flush(&self) {}
}

/// In mid-fall, so that standing still proves something.
fn falling(name: &'static str) -> Game {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        log::set_logger(&ERRORS).unwrap();
        log::set_max_level(log::LevelFilter::Error);
    });
    let mut game = Game::empty();
    game.insert(Name::new(name));
    game.wait(0.5);
    game
}

fn errors_of(name: &str) -> Vec<String> {
    ERRORS.0.lock().unwrap().iter().filter(|error| error.contains(name)).cloned().collect()
}

#[test]
fn bad_tuning_is_one_error_and_the_last_good_value_stays_in_force() {
    let mut game = falling("Heavy");
    game.edit::<CharacterTuning>().gravity = -1.0;
    game.edit::<CharacterTuning>().jump_height = 3.0;
    game.wait(0.5);
    assert_near(game.translation(), [0.0, -10.0, 0.0], 1e-6);
    assert_eq!(game.character().mover().tuning().jump_height, 3.0);
    let expected = "keeps its last good setting: gravity must be at least 0, but is -1.0";
    assert_eq!(errors_of("Heavy"), [format!("Character {} \"Heavy\" {expected}", game.player)]);
}

#[test]
fn two_edits_that_suit_each_other_work_a_frame_apart() {
    let mut game = falling("Stout");
    game.edit::<CharacterTuning>().radius = 1.5;
    game.wait(0.1);
    assert_eq!(game.character().mover().tuning().radius, 0.4);
    game.edit::<CharacterTuning>().height = 4.0;
    game.wait(0.1);
    let tuning = game.character().mover().tuning();
    assert_eq!((tuning.radius, tuning.height, errors_of("Stout").len()), (1.5, 4.0, 1));
}

#[test]
fn a_bad_move_or_pair_of_moves_is_one_error_and_it_falls_on() {
    let mut game = falling("Rash");
    game.insert((Dash::default(), Swim::default(), Ladder::default()));
    game.edit::<Dash>().speed = f64::NAN;
    game.wait(0.2);
    assert_eq!(game.character().moves().dash, Some(Dash::default()));
    game.edit::<Ladder>().layer = Swim::default().layer;
    game.wait(0.3);
    let [setting, pair] = &errors_of("Rash")[..] else { panic!("{:?}", errors_of("Rash")) };
    assert!(setting.ends_with("dash.speed must be a finite number"), "{setting}");
    assert!(pair.contains("swim") && pair.contains("ladder"), "{pair}");
    assert_near(game.translation(), [0.0, -10.0, 0.0], 1e-6);
}

#[test]
fn a_bad_push_is_one_error() {
    let mut game = falling("Weak");
    game.insert(CharacterPush::default());
    game.edit::<CharacterPush>().strength = f64::NAN;
    game.wait(0.5);
    assert_near(game.translation(), [0.0, -10.0, 0.0], 1e-6);
    assert!(
        matches!(&errors_of("Weak")[..], [error] if error.ends_with("strength must be a finite number"))
    );
}

#[test]
fn bad_input_is_one_error_and_the_good_input_beside_it_is_kept() {
    let mut game = falling("Dizzy");
    game.input().add_impulse(Vec3::Y * 10.0);
    for _ in 0..5 {
        game.input().set_walk(Vec3::NAN);
        game.wait(0.02);
    }
    assert_near(game.translation(), [0.0, -2.5, 0.0], 0.0);
    assert!(
        matches!(&errors_of("Dizzy")[..], [error] if error.ends_with("walk must be a finite number"))
    );
    game.wait(0.5);
    assert_near(game.translation(), [0.0, -5.0, 0.0], 1e-6);
}

#[test]
fn a_translation_that_is_not_finite_is_one_error_and_is_undone() {
    let mut game = falling("Lost");
    game.edit::<Transform>().translation.x = f32::NAN;
    game.wait(0.02);
    assert_near(game.translation(), [0.0, -2.5, 0.0], 0.0);
    game.wait(0.5);
    assert_near(game.translation(), [0.0, -10.0, 0.0], 1e-6);
    assert!(
        matches!(&errors_of("Lost")[..], [error] if error.ends_with("position must be a finite number"))
    );
}

#[test]
fn one_that_a_fault_has_held_falls_as_soon_as_its_floor_goes() {
    for hz in USUAL {
        let mut game = Game::empty();
        let floor = game.spawn(floor());
        game.wait(0.52);
        for _ in 0..3 {
            game.input().set_walk(Vec3::NAN);
            game.play(1.0 / hz, steady(hz));
        }
        game.entity(floor).despawn();
        game.play(0.5, steady(hz));
        assert_near(game.translation(), [0.0, -2.5, 0.0], 1e-6);
    }
}
