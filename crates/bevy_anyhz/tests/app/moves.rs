//! A game's own moves and mouse look.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_anyhz::anyhz::{self, Decay, Error, Move, Mover, Tuning};
use bevy_anyhz::{Character, CharacterMoves, CharacterTuning, EventKind};

use crate::game::{Game, assert_near, steady};

/// 20 m/s for 0.13 s on a press, and then a dead stop.
#[derive(Clone, Default)]
struct Dash {
    uses: u32,
}

impl Move for Dash {
    fn react(
        &mut self,
        event: &anyhz::Event,
        mover: &mut Mover,
        _: &dyn anyhz::World,
    ) -> Result<(), Error> {
        let mut tuning = Tuning::default();
        match event.kind {
            EventKind::Pressed(_) => {
                (self.uses, tuning.ground.friction) = (self.uses + 1, Decay::from_rate(0.0)?);
                mover.start_timer("dash", 0.13)?;
                mover.set_velocity([20.0, 0.0, 0.0])?;
            }
            EventKind::TimerEnded(_) => mover.set_velocity([0.0; 3])?,
            _ => return Ok(()),
        }
        mover.set_tuning(tuning)
    }
}

/// Starts a timer whenever one ends.
#[derive(Clone)]
struct Loop;

impl Move for Loop {
    fn react(
        &mut self,
        event: &anyhz::Event,
        mover: &mut Mover,
        _: &dyn anyhz::World,
    ) -> Result<(), Error> {
        match event.kind {
            EventKind::TimerEnded(_) => mover.start_timer("again", 0.0),
            _ => Ok(()),
        }
    }
}

fn dashing() -> Game {
    let mut game = Game::on_floor();
    game.insert(CharacterMoves::default().with(Dash::default()));
    game.wait(0.1);
    game.input().set_button("dash", true);
    game.input().set_button("dash", false);
    game
}

#[test]
fn a_timed_dash_ends_at_its_instant_at_any_rate() {
    for hz in [7.0, 30.0, 240.0] {
        let mut game = dashing();
        game.play(1.0, steady(hz));
        assert_near(game.translation(), [2.6, 0.0, 0.0], 1e-6);
        assert_eq!(game.edit::<CharacterMoves>().get::<Dash>().unwrap().uses, 1);
        assert_eq!(game.events()[2].time.as_millis(), 230);
    }
}

#[test]
fn a_rollback_of_the_components_carries_the_move_its_timer_and_its_tuning() {
    let mut game = dashing();
    game.wait(0.05);
    let mover = *game.character().mover();
    let saved = (*game.edit::<CharacterTuning>(), game.edit::<CharacterMoves>().clone());
    game.edit::<CharacterMoves>().get_mut::<Dash>().unwrap().uses = 9;
    game.wait(1.0);
    game.insert((Character::from(mover), saved));
    game.wait(1.0);
    assert_near(game.translation(), [2.6, 0.0, 0.0], 1e-6);
    assert_eq!(game.edit::<CharacterMoves>().get::<Dash>().unwrap().uses, 1);
}

#[test]
fn only_a_character_with_moves_reports_the_apex() {
    for has_moves in [false, true] {
        let mut game = Game::on_floor();
        if has_moves {
            game.insert(CharacterMoves::default());
        }
        game.wait(0.1);
        game.input().set_jump(true);
        game.wait(0.5);
        assert_eq!(game.events().iter().any(|event| event.kind == EventKind::Apex), has_moves);
    }
}

#[test]
fn a_move_that_loops_does_not_stop_the_game() {
    let mut game = Game::on_floor();
    game.insert(CharacterMoves::default().with(Loop));
    game.input().start_timer("again", 0.05);
    game.wait(0.2);
    assert_eq!((game.character().mover().time().as_millis(), game.events().len()), (200, 256));
}

#[test]
fn a_turning_view_walks_the_same_at_30_and_240_hz() {
    let [slow, fast] = [30_u16, 240].map(|hz| {
        let mut game = Game::on_floor();
        game.wait(0.2);
        for frame in 1..=3 * hz {
            let t = f32::from(frame) / f32::from(hz);
            let eased = EaseFunction::SmoothStep.sample_clamped(2.0 * t);
            game.input().steer(Vec2::NEG_Y, eased * (PI * t + 0.5 * (TAU * t).sin()));
            game.frame(std::time::Duration::from_secs(1) / hz.into());
        }
        game.translation()
    });
    assert!(slow.distance(fast) < 0.0015 && slow.length() > 3.0, "{slow} and {fast}");
}
