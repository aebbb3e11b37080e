//! A game's own moves over a floor, against closed forms.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Decay, Error, Event, EventKind, Floor, Input, Mover, Name, Tuning};

const RATES: [u32; 5] = [1, 7, 30, 144, 1000];

fn standing() -> Mover {
    Mover::new(Tuning::default(), [0.0; 3], &Floor::default()).unwrap()
}

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// Plays at every rate, checks that the runs agree to the bit, and returns one.
fn play(
    start: Mover,
    seconds: u32,
    react: impl Fn(Event, &mut Mover) -> Result<(), Error>,
) -> (Mover, Vec<Event>) {
    let runs = RATES.map(|hz| {
        let (mut mover, mut events) = (start, Vec::new());
        for frame in 1..=seconds * hz {
            let until = start.time() + Duration::from_secs(frame.into()) / hz;
            let heard = |event: Event, mover: &mut Mover| {
                assert_eq!((event.time, event.position), (mover.time(), mover.position()));
                if event.kind == EventKind::Changed {
                    return Ok(());
                }
                events.push(event);
                react(event, mover)
            };
            let advance = mover.begin_replay(&[], until).unwrap();
            advance.finish(&mut mover, &Floor::default(), heard).unwrap();
        }
        (mover, events)
    });
    assert!(runs.iter().all(|run| format!("{run:?}") == format!("{:?}", runs[0])));
    runs[0].clone()
}

#[test]
fn a_hop_at_the_landing_meets_no_friction() {
    let (mut mover, mut tuning) = (standing(), Tuning::default());
    tuning.air.friction = Decay::from_rate(0.0).unwrap();
    mover.set_tuning(tuning).unwrap();
    mover.set_velocity([0.0, 7.0, -20.0]).unwrap();
    let (mover, _) = play(mover, 5, |event, mover| match event.kind {
        EventKind::Landed { .. } => mover.set_velocity(mover.velocity().with_y(7.0)),
        _ => Ok(()),
    });
    assert!(mover.position().distance(DVec3::new(0.0, 0.6, -100.0)) < 1e-6);
}

#[test]
fn a_timer_ends_a_dash_at_its_instant() {
    let (mut mover, mut dashing) = (standing(), Tuning::default());
    dashing.ground.friction = Decay::from_rate(0.0).unwrap();
    mover.set_tuning(dashing).unwrap();
    mover.set_velocity([20.0, 0.0, 0.0]).unwrap();
    mover.start_timer("dash", 0.13).unwrap();
    let (mover, events) = play(mover, 1, |_, mover| {
        mover.set_tuning(Tuning::default())?;
        mover.set_velocity(DVec3::ZERO)
    });
    assert!(mover.position().distance(DVec3::X * 2.6) < 1e-12 && mover.velocity() == DVec3::ZERO);
    assert_eq!((events.len(), events[0].kind), (1, EventKind::TimerEnded(name("dash"))));
}

#[test]
fn the_apex_is_heard_once_and_only_by_those_who_ask() {
    let mut mover = standing();
    mover.set_jump(true);
    mover.set_jump(false);
    let (_, events) = play(mover, 1, |_, _| Ok(()));
    let [_jumped, apex, _landed] = events[..] else { panic!("{events:?}") };
    assert_eq!(apex.kind, EventKind::Apex);
    assert!((apex.time.as_secs_f64() - 60_f64.sqrt() / 20.0).abs() < 2e-9);
    assert!((apex.position.y - 1.5).abs() < 1e-12);
    assert_eq!(mover.advance(1.0, &Floor::default()).unwrap().count(), 2);
}

#[test]
fn within_an_instant_timers_come_in_their_order_and_then_inputs() {
    let (mut mover, ms) = (standing(), Duration::from_millis);
    for (timer, seconds) in [("b", 0.1), ("a", 0.25), ("gone", 0.1), ("b", 0.25), ("first", 0.0)] {
        mover.start_timer(timer, seconds).unwrap();
    }
    mover.stop_timer("gone").unwrap();
    assert_eq!((mover.timer("b"), mover.timer("gone")), (Some(ms(250)), None));
    let log = [true, true, false].map(|held| (ms(250), Input::Button(name("use"), held)));
    let world = Floor::default();
    let heard: Vec<_> = mover.replay(&log, ms(250), &world).unwrap().map(|e| e.kind).collect();
    assert_eq!(heard[..3], ["first", "a", "b"].map(|timer| EventKind::TimerEnded(name(timer))));
    assert_eq!(heard[3..], [EventKind::Pressed(name("use")), EventKind::Released(name("use"))]);
}

#[test]
fn a_log_holds_tuning_and_teleports() {
    let (mut mover, mut moon, world) = (standing(), Tuning::default(), Floor::default());
    moon.gravity = 2.0;
    let teleport = Input::Teleport { position: DVec3::new(3.0, 50.0, 0.0), velocity: DVec3::ZERO };
    let log = [(Duration::from_secs(1), teleport), (Duration::from_secs(2), Input::Tuning(moon))];
    assert_eq!(mover.apply(teleport), Err(Error::NeedsWorld));
    mover.replay(&log, Duration::from_secs(3), &world).unwrap();
    assert!(mover.position().distance(DVec3::new(3.0, 50.0 - 10.0 - 21.0, 0.0)) < 1e-9);
}

#[test]
fn a_bounce_that_halves_for_ever_comes_to_rest() {
    let mover = Mover::new(Tuning::default(), [0.0, 2.5, 0.0], &Floor::default()).unwrap();
    let (mover, events) = play(mover, 2, |event, mover| match event.kind {
        EventKind::Landed { impact_speed, .. } => mover.add_impulse(DVec3::Y * impact_speed / 2.0),
        _ => Ok(()),
    });
    assert!(mover.is_grounded() && mover.position() == DVec3::ZERO);
    assert!(events.iter().all(|event| event.kind != EventKind::Stalled));
    assert!((events.last().unwrap().time.as_secs_f64() - 1.5).abs() < 1e-3);
}

#[test]
fn a_reaction_that_feeds_itself_is_an_error_and_the_frame_goes_on() {
    for period in [0.0, 1e-9, 1e-6] {
        let mut mover = standing();
        mover.start_timer("again", 0.5).unwrap();
        let again = |_, mover: &mut Mover| mover.start_timer("again", period);
        let outcome = mover.begin(1.0).unwrap().finish(&mut mover, &Floor::default(), again);
        assert_eq!((outcome, mover.time().as_secs()), (Err(Error::Overrun), 1));
    }
}

#[test]
fn advancing_from_within_is_an_error_but_advancing_a_copy_is_not() {
    let (mut mover, world) = (standing(), Floor::default());
    mover.start_timer("look ahead", 0.1).unwrap();
    mover.start_timer("run ahead", 0.2).unwrap();
    let outcome = mover.begin(1.0).unwrap().finish(&mut mover, &world, |event, mover| {
        match event.kind == EventKind::TimerEnded(name("run ahead")) {
            true => mover.advance(0.05, &world).map(drop),
            false => mover.predict_landing(5.0, &world).map(drop),
        }
    });
    assert_eq!((outcome, mover.time().as_millis()), (Err(Error::AdvancedWithin), 250));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut mover = standing();
    for index in 0..16 {
        mover.start_timer(&index.to_string(), 1.0).unwrap();
        mover.set_button(&index.to_string(), true).unwrap();
    }
    let (before, world) = (mover, Floor::default());
    let log = [(Duration::from_millis(999), Input::StartTimer(name("more"), 1.0))];
    let refusals = [
        (mover.start_timer("0", -1.0), "seconds must be at least 0"),
        (mover.start_timer("0", f64::NAN), "seconds must be a finite"),
        (mover.start_timer(&"é".repeat(17), 1.0), "in bytes, must be at most 32"),
        (mover.start_timer("more", 1.0), "only 16 running timers"),
        (mover.replay(&log, Duration::from_secs(2), &world).map(drop), "only 16 running timers"),
        (mover.set_button("0", false), "only 16 presses between advances"),
        (mover.steer([0.0, 1.0], f64::INFINITY, 0.01), "yaw must be a finite"),
        (mover.steer([0.0, 1.0], 0.0, -0.01), "dt must be at least 0"),
        (mover.steer([f64::NAN, 1.0], 0.0, 0.01), "stick must be a finite"),
        (mover.set_velocity([2e6, 0.0, 0.0]), "velocity must be at most"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.unwrap_err().to_string().contains(cause), "{refusal:?}");
    }
    assert_eq!(mover, before);
    mover.advance(0.0, &world).unwrap();
    assert!(mover.set_button("more", true).unwrap_err().to_string().contains("held buttons"));
}
