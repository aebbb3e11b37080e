//! A game's own moves among solids.

use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Controller, Decay, Error, Event, EventKind, Input, Move, Mover, Name, World};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::room::{Room, between, scatter};
use crate::scene::*;
use crate::script::{RATES, Script, jitter, steady};
use crate::soak::random_script;

#[derive(Clone, Copy, Debug)]
struct Idle;

impl Move for Idle {
    fn react(&mut self, _: &Event, _: &mut Mover, _: &dyn World) -> Result<(), Error> {
        Ok(())
    }
}

/// Does something at random, of all that a move can do. Its memory is its seed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Whim(u64);

impl Move for Whim {
    fn react(&mut self, event: &Event, mover: &mut Mover, world: &dyn World) -> Result<(), Error> {
        let rng = &mut Rng::with_seed(self.0 ^ event.position.x.to_bits());
        self.0 = rng.u64(..);
        let (timer, mut tuning) = (rng.choice(["a", "b", "c"]).unwrap(), *mover.tuning());
        tuning.gravity = between(rng, 5.0, 30.0);
        let off_wall = mover.walls().next().map_or(DVec3::Y, |wall| wall.normal);
        match rng.u8(..12) {
            0..3 => mover.start_timer(timer, rng.f64()),
            3 => mover.start_timer(timer, 0.0),
            4 => mover.stop_timer(timer),
            5 => mover.set_velocity(scatter(rng) * 9.0 - mover.real_velocity() / 99.0),
            6 => mover.add_impulse(off_wall * 6.0),
            7 => mover.set_tuning(tuning),
            8 => mover.teleport(mover.position() + scatter(rng) * 0.1, mover.velocity(), world),
            9 => mover.steer(DVec2::X, between(rng, -9.0, 9.0), rng.f64()),
            _ => Ok(()),
        }
    }
}

/// Plays on to the script's end, showing the controller to `watch` after each frame.
fn play<M: Move>(
    mut player: Controller<M>,
    script: &Script,
    world: &dyn World,
    mut frames: impl Iterator<Item = f64>,
    mut watch: impl FnMut(&Controller<M>),
) -> (Controller<M>, Vec<Event>) {
    let (now, mut events) = (player.mover.time(), Vec::new());
    let played = script.inputs.partition_point(|(time, _)| *time <= now && !now.is_zero());
    let mut inputs = &script.inputs[played..];
    while player.mover.time() < script.duration {
        let frame = Duration::from_secs_f64(frames.next().unwrap());
        let until = (player.mover.time() + frame).min(script.duration);
        let due = inputs.split_off(..inputs.partition_point(|(time, _)| *time <= until)).unwrap();
        player.replay(due, until, world, |event| events.push(event)).unwrap();
        watch(&player);
    }
    (player, events)
}

/// Ten seconds of random play, with presses of a button and a view that turns.
fn random_game(seed: u64) -> (Script, anyhz_parry::Level) {
    let rng = &mut Rng::with_seed(seed);
    let room = Room::random(rng);
    let mut script = random_script(&room, rng);
    for _ in 0..30 {
        let steer = Input::Steer { stick: DVec2::Y, yaw: between(rng, -4.0, 4.0), dt: rng.f64() };
        let press = Input::Button(Name::new("use").unwrap(), rng.bool());
        script = script.at(between(rng, 0.0, 10.0), rng.choice([steer, press]).unwrap());
    }
    script.duration = Duration::from_secs(10);
    script.inputs.sort_by_key(|(time, _)| *time);
    (script, room.level())
}

#[test]
fn random_moves_give_the_same_bits_at_any_rate_and_across_a_snapshot_and_a_rollback() {
    let mut heard = Vec::new();
    for seed in 0..16 {
        let (script, level) = random_game(seed);
        let (start, mut copies) = (Controller::new(script.start(&level), Whim(seed)), Vec::new());
        let run = play(start, &script, &level, jitter(seed), |player| copies.push(*player));
        for hz in RATES {
            let other = play(start, &script, &level, steady(hz), |_| {});
            assert_eq!(format!("{other:?}"), format!("{run:?}"), "seed {seed} at {hz} Hz");
        }
        for copy in copies.iter().skip(9).step_by(70) {
            let stored = serde_json::from_str(&serde_json::to_string(copy).unwrap()).unwrap();
            for player in [*copy, stored] {
                let (end, events) = play(player, &script, &level, steady(3.0), |_| {});
                assert_eq!(format!("{end:?}"), format!("{:?}", run.0), "seed {seed}");
                assert!(run.1.ends_with(&events));
            }
        }
        heard.extend(run.1.iter().map(|event| std::mem::discriminant(&event.kind)));
    }
    let name = Name::default();
    for kind in [EventKind::Apex, EventKind::LeftWall, EventKind::TimerEnded(name)] {
        assert!(heard.iter().filter(|&&of| of == std::mem::discriminant(&kind)).count() > 20);
    }
}

#[test]
fn idle_moves_timers_and_buttons_change_no_bit() {
    for seed in 16..32 {
        let (mut script, level) = random_game(seed);
        let mut ticking = script.clone();
        for tick in 0..270 {
            let timer = Input::StartTimer(Name::new("idle").unwrap(), 0.031);
            ticking = ticking.at(0.037 * f64::from(tick), timer);
        }
        ticking.inputs.sort_by_key(|(time, _)| *time);
        let start = Controller::new(script.start(&level), Idle);
        let (heard, _) = play(start, &ticking, &level, steady(60.0), |_| {});
        script.inputs.retain(|(_, input)| !matches!(input, Input::Button(..)));
        let plain = script.play(&level, jitter(seed), |_| {}).mover;
        let bits = |mover: Mover| format!("{:?}", (mover.position(), mover.velocity()));
        assert_eq!(bits(heard.mover), bits(plain), "seed {seed}");
    }
}

#[test]
fn a_frame_with_moves_allocates_nothing() {
    let (mut script, level) = random_game(3);
    script.inputs.retain(|(time, _)| *time <= script.duration);
    let (mut player, mut events) = (Controller::new(script.start(&level), Whim(3)), 0);
    let counted = allocation_counter::measure(|| {
        player.replay(&script.inputs, script.duration, &level, |_| events += 1).unwrap();
    });
    assert!(events > 10 && counted.count_total == 0);
}

#[derive(Clone, Copy)]
struct WallJump;

impl Move for WallJump {
    fn react(&mut self, event: &Event, mover: &mut Mover, _: &dyn World) -> Result<(), Error> {
        match (event.kind, mover.walls().next()) {
            (EventKind::Contact { .. }, Some(wall)) => {
                mover.set_velocity(wall.normal * 5.0 + DVec3::Y * 10.0)
            }
            _ => Ok(()),
        }
    }
}

#[test]
fn a_prediction_includes_a_wall_jump_and_the_wall_is_left_at_once() {
    let world = on_floor([block([5.4, 0.0, -9.0], [6.0, 9.0, 9.0])]);
    let script = Script::new(3.0)
        .tuned(|tuning| tuning.air.friction = Decay::from_rate(0.0).unwrap())
        .moving([10.0, 10.0, 0.0]);
    let player = Controller::new(script.start(&world), WallJump);
    let landing = player.predict_landing(9.0, &world).unwrap().unwrap();
    let flight = (10.0 + 200_f64.sqrt()) / 20.0;
    assert_near(landing.position, [5.0 - 5.0 * flight, 0.0, 0.0], EXACT);

    let (_, events) = play(player, &script, &world, steady(7.0), |_| {});
    let left: Vec<_> = events.iter().filter(|event| event.kind == EventKind::LeftWall).collect();
    assert!(events.contains(&landing) && left.len() == 1);
    assert!((left[0].position.x - (5.0 - SURFACE)).abs() < EXACT);
}

#[test]
fn resting_against_a_wall_counts_and_sliding_past_its_end_leaves_it() {
    let world = on_floor([block([1.4, 0.0, -9.0], [3.0, 9.0, 4.0])]);
    let script = Script::new(2.0).walk(1.0, 0.0).at(1.0, Input::Walk(DVec2::ZERO));
    let mover = script.run(&world).mover;
    let normals: Vec<_> = mover.walls().map(|wall| wall.normal).collect();
    assert_eq!((normals, mover.ceiling()), (vec![DVec3::NEG_X], None));

    let on = Script::new(4.0).at(2.001, Input::Walk(DVec2::Y));
    let (end, events) = play(Controller::new(mover, Idle), &on, &world, steady(30.0), |_| {});
    let [_walked, Event { kind: EventKind::LeftWall, position, .. }] = events[..] else {
        panic!("{events:?}")
    };
    // The round side of the body is 5 mm from the corner after 6 cm, and a stride is as long.
    assert!((4.0..4.13).contains(&position.z) && end.mover.walls().count() == 0, "{position}");
}

#[test]
fn running_round_a_curved_wall_never_leaves_it() {
    let world = on_floor([anyhz_parry::Solid::cylinder(20.0, 9.0).at([21.0, 0.0, 0.0])]);
    let script = Script::new(1.0).walk(0.8, 0.6);
    let (_, events) =
        play(Controller::new(script.start(&world), Idle), &script, &world, steady(9.0), |_| {});
    let events: Vec<_> = events.iter().filter(|event| event.kind != EventKind::Changed).collect();
    assert!(events.len() == 1 && contact(&events[0].kind), "{events:?}");
}

#[test]
fn a_ceiling_is_no_wall_and_the_real_velocity_climbs_a_ramp() {
    let roof = on_floor([block([-9.0, 2.3, -9.0], [9.0, 3.0, 9.0])]);
    let bump = (10.0 - 80_f64.sqrt()) / 20.0;
    let mover = Script::new(bump + 0.001).moving([0.0, 10.0, 0.0]).run(&roof).mover;
    assert_eq!((mover.ceiling().unwrap().normal, mover.walls().count()), (DVec3::NEG_Y, 0));

    let mover = Script::new(3.0).walk(1.0, 0.0).run(&on_floor([ramp(30.0)])).mover;
    assert_near(mover.real_velocity(), [8.0, 8.0 / 3_f64.sqrt(), 0.0], EXACT);
}
