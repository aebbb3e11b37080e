//! Settings that are refused, found by kind from their description.

use anyhz::describe::{Described, Kind, Value};
use anyhz::{Error, Mode, Mover, OpenAir, Tuning, compact};
use anyhz_host::{Character, Setup, paths};

/// With every move, and a push.
fn whole() -> Setup {
    let mut setup = Setup::default();
    paths(Setup::KIND).iter().for_each(|(path, _)| _ = setup.at(path));
    setup
}

fn with(mut setup: Setup, edits: &[(&str, f64)]) -> Setup {
    for (path, number) in edits {
        setup.at(path).unwrap().assign(Value::Number(*number)).unwrap();
    }
    setup
}

/// What is then in force, and the errors that were told.
fn give(character: &mut Character, mut setup: Setup) -> (Setup, Vec<Error>) {
    let mut told = Vec::new();
    character.accept(&mut setup, |error| told.push(*error)).unwrap();
    character.set_moves(setup.moves.as_ref(), &OpenAir).unwrap();
    assert_eq!((character.mover.tuning(), character.push), (&setup.tuning, setup.push));
    (setup, told)
}

#[test]
fn each_setting_out_of_range_is_one_error_and_keeps_its_last_good_value() {
    let mut count = 0;
    for (path, setting) in paths(Setup::KIND) {
        let too_much = match setting.kind {
            Kind::Count | Kind::Number | Kind::Rate => Value::Number(setting.range.1 + 1.0),
            Kind::Vector => Value::Vector([0.0, f64::NAN, 0.0]),
            Kind::Flag | Kind::Choice { .. } | Kind::Table { .. } => continue,
        };
        let (mut character, good) =
            (Character::default(), with(whole(), &[("tuning.gravity", 9.0)]));
        give(&mut character, good);
        let other = if path == "push.mass" { "tuning.jump_cut" } else { "push.mass" };
        let expected = with(good, &[(other, 0.5)]);
        let mut bad = expected;
        bad.at(&path).unwrap().assign(too_much).unwrap();

        let (taken, told) = give(&mut character, bad);
        assert_eq!(taken, expected, "{path}");
        assert!(matches!(told[..], [error] if path.ends_with(error.name())), "{path}: {told:?}");
        assert_eq!(give(&mut character, bad), (expected, Vec::new()), "{path}");
        count += 1;
    }
    assert!(count > 80);
}

#[test]
fn two_edits_that_are_valid_together_work_in_either_order() {
    for edits in [
        [("moves.slide.speed", 3.0), ("moves.slide.end_speed", 2.0)],
        [("moves.slide.end_speed", 20.0), ("moves.slide.speed", 30.0)],
        [("moves.swim.layer", 3.0), ("moves.ladder.layer", 2.0)],
        [("tuning.radius", 1.5), ("tuning.height", 4.0)],
        [("tuning.height", 0.5), ("tuning.shape", 2.0)],
    ] {
        for first in 0..2 {
            let mut character = Character::default();
            give(&mut character, whole());
            let half = with(whole(), &edits[first..=first]);
            let (taken, told) = give(&mut character, half);
            let is_refused = half.validate().is_err();
            assert!(is_refused || first == 1);
            assert_eq!((taken, told.len()), if is_refused { (whole(), 1) } else { (half, 0) });
            let both = with(whole(), &edits);
            assert_eq!(give(&mut character, both), (both, Vec::new()), "{edits:?}");
        }
    }
}

#[test]
fn a_move_that_does_not_suit_the_mode_gives_way_alone() {
    let mut wanted = whole();
    wanted.tuning.mode = Mode::SideView;
    let (taken, told) = give(&mut Character::default(), wanted);
    wanted.moves.as_mut().unwrap().wall_run = None;
    assert_eq!((taken, told.len()), (wanted, 1));
}

#[test]
fn any_run_of_edits_leaves_good_settings_in_force() {
    let (all, mut random) = (paths(Setup::KIND), fastrand::Rng::with_seed(24));
    let (mut character, mut wanted) = (Character::default(), Setup::default());
    for _ in 0..300 {
        let number = *random.choice(&[f64::NAN, -1.0, 0.0, 0.5, 1.0, 2.0, 3.0, 20.0]).unwrap();
        let value = if random.u8(..8) == 0 { Value::Unset } else { Value::Number(number) };
        _ = wanted.at(&random.choice(&all).unwrap().0).unwrap().assign(value);
        assert_eq!(give(&mut character, wanted).0.validate(), Ok(()));
    }
}

/// Snapshots are frozen by hand, so this is what tells of a setting that they lack.
#[test]
fn a_snapshot_holds_every_setting_of_the_tuning() {
    for (path, setting) in paths(Tuning::KIND) {
        let mut tuning = Tuning::default();
        let field = tuning.at(&path).unwrap();
        let other = match (setting.kind, field.value()) {
            (Kind::Table { .. }, _) => continue,
            (Kind::Vector, _) => Value::Vector([1.0, 2.0, 3.0]),
            (Kind::Flag | Kind::Choice { .. }, value) => Value::Number(1.0 - value.number()),
            _ => Value::Number(0.875),
        };
        field.assign(other).unwrap();
        assert_ne!(tuning, Tuning::default(), "{path}");
        let stored = compact::encode(&Mover::new(tuning, [0.0; 3], &OpenAir).unwrap()).unwrap();
        assert_eq!(compact::decode::<Mover>(&stored).unwrap().tuning(), &tuning, "{path}");
    }
}
