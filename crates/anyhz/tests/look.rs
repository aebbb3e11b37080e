//! Walking while the view turns.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Floor, Input, Mover, Tuning};

const FORWARD: DVec2 = DVec2::NEG_Y;

fn standing() -> Mover {
    Mover::new(Tuning::default(), [0.0; 3], &Floor::default()).unwrap()
}

/// A steady turn that starts gently, with a weave on top.
fn weave(t: f64) -> f64 {
    let eased = (2.0 * t).min(1.0);
    eased * eased * (3.0 - 2.0 * eased) * (PI * t + 0.5 * (TAU * t).sin())
}

/// The position at every sixth of a second, when `give` is told the yaw at the end of each frame.
fn path(hz: u32, yaw: impl Fn(f64) -> f64, give: impl Fn(&mut Mover, f64, f64)) -> Vec<DVec3> {
    let (mut mover, dt, mut path) = (standing(), 1.0 / f64::from(hz), Vec::new());
    for frame in 1..=3 * hz {
        give(&mut mover, yaw(f64::from(frame) * dt), dt);
        mover.advance(dt, &Floor::default()).unwrap();
        path.extend((frame * 6 % hz == 0).then(|| mover.position()));
    }
    path
}

fn steered(mover: &mut Mover, yaw: f64, dt: f64) {
    mover.steer(FORWARD, yaw, dt).unwrap();
}

fn held(mover: &mut Mover, yaw: f64, _: f64) {
    mover.set_walk([-yaw.sin(), -yaw.cos()]).unwrap();
}

fn apart(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
}

#[test]
fn a_turning_walk_spreads_by_a_millimetre_where_a_held_yaw_spreads_by_a_fifth_of_a_metre() {
    let spread = |give| apart(&path(30, weave, give), &path(240, weave, give));
    let gives: [fn(&mut Mover, f64, f64); 2] = [steered, held];
    let [steered, held] = gives.map(spread);
    assert!(steered < 0.0015 && (0.2..0.25).contains(&held), "{steered} and {held}");
}

#[test]
fn it_follows_the_yaw_at_each_tick_of_the_input_clock() {
    let mut ticked = standing();
    for tick in 0..375 {
        held(&mut ticked, weave(0.008 * f64::from(tick)), 0.0);
        ticked.advance(0.008, &Floor::default()).unwrap();
    }
    assert!(path(240, weave, steered).last().unwrap().distance(ticked.position()) < 2e-4);
}

#[test]
fn a_yaw_that_wraps_round_is_the_same_turn() {
    let wrapped = |t| (weave(t) + PI).rem_euclid(TAU) - PI;
    assert!(apart(&path(30, wrapped, steered), &path(30, weave, steered)) < 1e-9);
}

#[test]
fn a_still_view_is_a_held_walk() {
    assert_eq!(path(30, |_| 0.0, steered), path(144, |_| 0.0, held));
    let mut mover = standing();
    mover.steer([2.0, 0.0], PI / 2.0, 0.01).unwrap();
    assert!(mover.walk().distance(FORWARD) < 1e-15);
}

#[test]
fn after_a_stall_the_walk_turns_no_further_than_the_view() {
    let (mut mover, world) = (standing(), Floor::default());
    for yaw in [0.0, 0.1] {
        steered(&mut mover, yaw, 0.004);
        mover.advance(0.004, &world).unwrap();
    }
    steered(&mut mover, 0.2, 0.09);
    for _ in 0..100 {
        mover.advance(0.001, &world).unwrap();
        assert!(-mover.walk().x <= 0.2_f64.sin());
    }
    assert!((mover.walk().x + 0.2_f64.sin()).abs() < 1e-15);
}

#[test]
fn timestamped_readings_give_the_same_bits_at_any_rate() {
    let reading = |ms| {
        let time = Duration::from_millis(ms);
        (time, Input::Steer { stick: FORWARD, yaw: weave(time.as_secs_f64()), dt: 0.0 })
    };
    let log: Vec<_> = (0..1000).step_by(3).map(reading).collect();
    let ends = [1, 7, 30, 125, 1000].map(|hz| {
        let (mut mover, mut log) = (standing(), &log[..]);
        for until in (1..=hz).map(|frame| Duration::from_secs(frame.into()) / hz) {
            let due = log.split_off(..log.partition_point(|(time, _)| *time <= until)).unwrap();
            mover.replay(due, until, &Floor::default()).unwrap();
        }
        mover
    });
    assert!(ends.iter().all(|end| *end == ends[0]) && ends[0].position().x < -1.0);
}
