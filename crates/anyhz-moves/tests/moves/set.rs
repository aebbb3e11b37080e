//! What holds of the moves as a set.

use anyhz::{Input, Mode, compact};
use anyhz_moves::*;

use crate::rig::*;

fn complaint(mode: Mode, choose: impl FnOnce(&mut Moves)) -> String {
    Rig::new(choose).moves.validate(mode).unwrap_err().to_string()
}

#[test]
fn errors_name_the_setting_or_the_pair() {
    let found = [
        complaint(Mode::Free, |moves| moves.dash.insert(Dash::default()).duration = f64::NAN),
        complaint(Mode::Free, |moves| moves.swim.insert(Swim::default()).layer = 0),
        complaint(Mode::Free, |moves| moves.slide.insert(Slide::default()).speed = 3.0),
        complaint(Mode::SideView, |moves| moves.wall_run = Some(WallRun::default())),
        complaint(Mode::Free, |moves| {
            moves.ladder = Some(Ladder::default());
            moves.swim.insert(Swim::default()).layer = 3;
        }),
    ];
    let expected = [
        "dash.duration must be a finite number",
        "swim.layer must be at least 1, but is 0.0",
        "slide.end_speed must be at most 3, but is 4.0",
        "wall_run cannot be combined with a 2D mode: there is no way along a wall",
        "swim cannot be combined with ladder: they have the same layer",
    ];
    assert_eq!(found, expected);
}

#[test]
fn moves_that_are_not_used_change_no_bit() {
    let play = |rig: Rig| {
        rig.among([wall(9.0)]).walk(0.0, [0.6, 0.8]).tap_jump(0.3).walk(0.9, [-1.0, 0.0]).run(2.0)
    };
    let idle = Rig::new(|moves| {
        (moves.mantle, moves.dash) = (Some(Mantle::default()), Some(Dash::default()));
        (moves.swim, moves.air_jump) = (Some(Swim::default()), Some(AirJump::default()));
    });
    assert_eq!(play(idle).position(), play(Rig::new(|_| {})).position());
}

#[test]
fn a_change_of_the_games_tuning_shows_through_a_move() {
    let rig = Rig::new(|moves| moves.sprint = Some(Sprint::default()));
    let mut faster = rig.tuning;
    faster.ground.speed = 10.0;
    let run = rig
        .walk(0.0, [1.0, 0.0])
        .button(0.0, "sprint", true)
        .at(1.0, Input::Tuning(faster))
        .run(4.0);
    assert_at(run.velocity(), [15.0, 0.0, 0.0]);
    assert_eq!(*run.player.mover.tuning(), faster);
}

#[test]
fn a_move_that_is_taken_away_ends() {
    let rig = Rig::new(|moves| moves.fly = Some(Fly::default())).tap(0.0, "fly");
    let mut player = rig.run(1.0).player;
    assert!(player.moves.active().eq(["fly"]));
    player.moves.adopt(&Moves::default());
    player.moves.refresh(&mut player.mover, &rig.world()).unwrap();
    assert_eq!((player.moves.active().count(), *player.mover.tuning_in_force()), (0, rig.tuning));
}

#[test]
fn settings_that_are_left_out_take_their_defaults() {
    let read: Moves = serde_json::from_str(r#"{ "dash": { "speed": 30 } }"#).unwrap();
    assert_eq!(read, Rig::new(|moves| moves.dash.insert(Dash::default()).speed = 30.0).moves);
    assert_eq!(compact::decode(&compact::encode(&read).unwrap()), Ok(read));
    assert!(serde_json::from_str::<Moves>(r#"{ "dash": { "sped": 30 } }"#).is_err());
}
