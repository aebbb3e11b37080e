//! A player's input, at its own times.

use std::f64::consts::FRAC_PI_2;
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Event, EventKind, Face, Floor, Mode, Name, OpenAir, Tuning, World};
use anyhz_host::{Action, Camera, Character, Frame, FrameTime, Pilot, Scheme};
use anyhz_moves::Moves;

#[derive(Clone, Copy)]
enum Did {
    Hold(Action, f64),
    Look(f64, f64),
}

/// An engine with one player. Its real clock is 100 s ahead of the game's.
struct Game {
    player: Character,
    world: Box<dyn World>,
    real: f64,
    time_scale: f64,
    events: Vec<Event>,
}

impl Game {
    fn new() -> Self {
        let (mut player, world) = (Character::default(), Box::new(Floor::default()));
        player.mover.teleport(DVec3::ZERO, DVec3::ZERO, &*world).unwrap();
        player.pilot = Some(Pilot::default());
        Self { player, world, real: 0.0, time_scale: 1.0, events: Vec::new() }
    }

    /// A frame that is `real` seconds long, and that the engine takes to be `seen` seconds long.
    fn frame_seen(&mut self, real: f64, seen: f64, give: impl FnOnce(&mut Pilot)) {
        self.real += real;
        let (time_scale, delta) = (self.time_scale, seen * self.time_scale);
        let time = FrameTime { now: stamp(self.real), delta, time_scale, behind: Duration::ZERO };
        let pilot = self.player.pilot.as_mut().unwrap();
        pilot.begin_frame(&self.player.mover, time);
        give(pilot);
        let mut frame = Frame::new(self.player.mover.begin(delta).unwrap());
        while let Some(event) = frame.next(&mut self.player, &mut &*self.world) {
            self.events.push(event);
        }
        frame.outcome.unwrap();
    }

    fn frame(&mut self, length: f64, give: impl FnOnce(&mut Pilot)) {
        self.frame_seen(length, length, give);
    }

    fn hold(&mut self, length: f64, action: Action, strength: f64) {
        self.frame(length, |pilot| pilot.hold(0, action, strength, None));
    }

    /// Plays on to `end` in real seconds, with each stamped event in the frame after it.
    fn play(&mut self, script: &[(f64, Did)], end: f64, mut length: impl FnMut() -> f64) {
        while self.real < end - 1e-9 {
            let (from, length) = (self.real, length().min(end - self.real));
            self.frame(length, |pilot| {
                for &(time, did) in script.iter().filter(|it| it.0 > from && it.0 <= from + length)
                {
                    match did {
                        Did::Hold(action, how) => pilot.hold(0, action, how, Some(stamp(time))),
                        Did::Look(x, y) => pilot.look(DVec2::new(x, y), Some(stamp(time))),
                    }
                }
            });
        }
    }

    fn presses(&self) -> Vec<f64> {
        let is_press = |event: &&Event| matches!(event.kind, EventKind::Pressed(_));
        self.events.iter().filter(is_press).map(|event| event.time.as_secs_f64()).collect()
    }
}

fn stamp(seconds: f64) -> Duration {
    Duration::from_secs_f64(100.0 + seconds)
}

fn fire() -> Action {
    Action::Button(Name::new("fire").unwrap())
}

#[test]
fn stamped_play_is_the_same_at_any_rate_in_the_first_person_and_the_third() {
    use Action::*;
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let actions = [Left, Right, Forward, Back, LookLeft, LookUp, Jump, Crouch, Dash];
        let script = Vec::from_iter((0..60).map(|nth| {
            let did = match random.choice(actions).filter(|_| nth % 4 > 0) {
                Some(action) => Did::Hold(action, random.choice([0.0, 0.6, 1.0]).unwrap()),
                None => Did::Look(random.f64() - 0.5, random.f64() - 0.5),
            };
            ((f64::from(nth) + random.f64()) * 0.04, did)
        }));
        let ends = [Some(7.0), Some(30.0), Some(144.0), None].map(|hz| {
            let mut game = Game::new();
            game.player.followers.camera = (seed % 2 == 0).then(Camera::default);
            let mut moves = Moves::default();
            (moves.air_jump, moves.dash) = (Some(Default::default()), Some(Default::default()));
            game.player.set_moves((seed % 3 == 0).then_some(&moves), &OpenAir).unwrap();
            game.play(&script, 3.0, || hz.map_or_else(|| random.f64() * 0.1, f64::recip));
            (game.player.mover.position(), game.player.view(&*game.world).unwrap().position)
        });
        assert!(ends[0].0.length() > 0.5, "seed {seed}");
        for (foot, eye) in ends {
            // A stamp is placed to within a nanosecond or two.
            assert!(foot.distance(ends[0].0).max(eye.distance(ends[0].1)) < 1e-6, "seed {seed}");
        }
    }
}

#[test]
fn deltas_that_are_smoothed_leave_the_time_between_presses_right() {
    let (mut game, mut random) = (Game::new(), fastrand::Rng::with_seed(1));
    let (mut sent, mut late) = (Vec::new(), 0.0);
    for nth in 0..300 {
        // Frames begin on time or 8 ms late, and the engine says that all are equal.
        let was_late = std::mem::replace(&mut late, f64::from(nth % 3 == 1) * 0.008);
        let real = 1.0 / 30.0 + late - was_late;
        let time = game.real + real * random.f64();
        game.frame_seen(real, 1.0 / 30.0, |pilot| {
            pilot.hold(0, fire(), 1.0, Some(stamp(time)));
            pilot.hold(0, fire(), 0.0, Some(stamp(time)));
        });
        sent.push(time);
    }
    game.frame(0.1, |_| {});
    assert_eq!(game.presses().len(), sent.len());
    assert!(game.presses().iter().zip(sent).all(|(heard, sent)| (heard - sent).abs() < 1e-6));
}

#[test]
fn time_that_the_engine_drops_delays_input_little_and_not_for_long() {
    let mut game = Game::new();
    game.frame(0.01, |_| {});
    game.frame_seen(1.0, 0.1, |_| {});
    let taps =
        [(1.1, 1.0), (1.2, 0.0), (4.0, 1.0)].map(|(time, how)| (time, Did::Hold(fire(), how)));
    game.play(&taps, 5.0, || 0.01);
    let delays = [game.presses()[0] - 0.2, game.presses()[1] - 3.1];
    assert!((0.0..0.0251).contains(&delays[0]) && delays[1].abs() < 1e-6, "{delays:?}");
}

#[test]
fn slow_motion_scales_the_time_between_presses_and_a_stop_leaves_only_the_view() {
    let mut game = Game::new();
    game.time_scale = 0.25;
    let taps =
        [(0.11, 1.0), (0.2, 0.0), (0.51, 1.0)].map(|(time, how)| (time, Did::Hold(fire(), how)));
    game.play(&taps, 1.0, || 1.0 / 30.0);
    assert!((game.presses()[1] - game.presses()[0] - 0.1).abs() < 1e-6);

    game.time_scale = 0.0;
    game.play(&[(1.5, Did::Look(0.5, 9.0))], 2.0, || 1.0 / 30.0);
    let (yaw, pitch) = game.player.look_angles().unwrap();
    assert!(yaw == -0.5 && (pitch + FRAC_PI_2).abs() < 0.002);
}

#[test]
fn taps_with_no_stamps_are_neither_lost_nor_doubled() {
    let mut game = Game::new();
    game.frame(0.1, |pilot| {
        for action in [fire(), fire(), fire(), Action::Right] {
            [1.0, 1.0, 0.0].into_iter().for_each(|how| pilot.hold(0, action, how, None));
        }
    });
    game.frame(5.0, |_| {});
    assert_eq!(game.presses().len(), 3);
    // Equal rates of starting and stopping give the distance of 0.1 s at 8 m/s.
    assert!(
        (game.player.mover.position().x - 0.8).abs() < 0.01
            && !game.player.mover.is_button_held("fire")
    );
}

#[test]
fn an_action_is_held_until_all_its_sources_let_go() {
    let mut game = Game::new();
    let held = [(1, 1.0), (2, 1.0), (1, 0.0), (2, 0.0)].map(|(source, how)| {
        game.frame(0.01, |pilot| pilot.hold(source, Action::Crouch, how, None));
        game.player.mover.is_crouch_held()
    });
    assert_eq!(held, [true, true, true, false]);
}

#[test]
fn nothing_is_stuck_after_a_restore_a_release_of_all_or_a_dismissal() {
    let holding = |game: &Game| {
        let mover = &game.player.mover;
        [mover.walk() != DVec2::ZERO, mover.is_jump_held(), mover.is_button_held("fire")]
    };
    let hold_all = |game: &mut Game, how| {
        [Action::Left, Action::Jump, fire()].into_iter().for_each(|it| game.hold(0.01, it, how));
    };
    let mut game = Game::new();
    game.player.pilot.as_mut().unwrap().settings.buttons = vec![Name::new("fire").unwrap()];
    let idle = game.player.mover;
    hold_all(&mut game, 1.0);
    let busy = std::mem::replace(&mut game.player.mover, idle);
    game.frame(0.01, |_| {});
    assert_eq!(holding(&game), [true; 3]);

    game.frame(0.01, Pilot::release_all);
    assert_eq!(holding(&game), [false; 3]);
    game.player.mover = busy;
    game.frame(0.01, |_| {});
    assert_eq!(holding(&game), [false; 3]);

    hold_all(&mut game, 1.0);
    game.player.dismiss_pilot().unwrap();
    assert_eq!(holding(&game), [false; 3]);
}

#[test]
fn a_stick_turns_the_view_smoothly_and_the_walk_and_the_dash_follow_it() {
    let mut game = Game::new();
    game.hold(0.0, Action::LookLeft, 1.0);
    for nth in 1..=10 {
        game.frame(0.0069, |_| {});
        let yaw = game.player.look_angles().unwrap().0;
        assert!((yaw - 2.5 * 0.0069 * f64::from(nth)).abs() < 1e-6);
    }
    game.hold(0.0, Action::LookLeft, 0.0);
    game.player.set_look_angles(FRAC_PI_2, 0.0).unwrap();
    game.hold(0.1, Action::Dash, 1.0);
    game.hold(1.0, Action::Forward, 1.0);
    assert!(game.player.mover.position().normalize().distance(DVec3::NEG_X) < 1e-9);
    assert!(game.player.mover.aim().distance(DVec3::NEG_X) < 1e-9);
}

#[test]
fn a_dash_from_rest_goes_the_way_that_the_character_faces() {
    for moves in [None, Some(Default::default())] {
        let (mut game, mut tuning, mut chosen) = (Game::new(), Tuning::default(), Moves::default());
        (tuning.face, chosen.dash) = (Face::Walk, moves);
        game.player.moves = Some(chosen);
        game.player.mover.set_tuning(tuning).unwrap();
        game.player.mover.set_yaw(FRAC_PI_2).unwrap();
        game.hold(0.5, Action::Dash, 1.0);
        assert!(game.player.mover.position().normalize().distance(DVec3::NEG_X) < 1e-9);
    }
}

#[test]
fn upside_down_right_is_the_screens_or_the_grounds_as_the_scheme_says() {
    for (scheme, way) in [(Scheme::Screen, 1.0), (Scheme::Ground, -1.0)] {
        let (mut game, mut tuning) = (Game::new(), Tuning::default());
        (game.world, tuning.mode) = (Box::new(OpenAir), Mode::SideView);
        game.player.mover.set_tuning(tuning).unwrap();
        game.player.mover.set_up(DVec3::NEG_Y, &OpenAir).unwrap();
        game.player.pilot.as_mut().unwrap().settings.scheme = scheme;
        game.hold(0.0, Action::Forward, 1.0);
        game.hold(1.0, Action::Right, 1.0);
        assert!(game.player.mover.velocity().x * way > 1.0, "{scheme:?}");
        assert!((game.player.mover.climb() + way).abs() < 1e-9, "{scheme:?}");
    }
}

#[test]
fn a_resting_stick_leaves_a_destination_alone_and_bad_numbers_do_nothing() {
    let mut game = Game::new();
    game.player.mover.walk_to(DVec3::X * 3.0).unwrap();
    game.frame(3.0, |pilot| {
        pilot.hold(0, Action::Left, 0.19, None);
        pilot.hold(0, Action::Back, f64::NAN, None);
        pilot.look(DVec2::NAN, None);
        pilot.look(DVec2::X, Some(Duration::MAX));
    });
    assert!(game.player.mover.position().distance(DVec3::X * 3.0) < 1e-6);
    assert_eq!(game.player.look_angles(), Some((-1.0, 0.0)));
}
