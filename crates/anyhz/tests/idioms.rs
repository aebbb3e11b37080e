//! Old feel, springs, brakes and smoothing, against slow direct answers and against themselves.

use std::f64::consts::{PI, TAU};

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{Brake, Chance, Cooldown, Decay, OldFeel, Order, Spring, Step, check_frame_rates};
use proptest::prelude::*;

const ORDERS: [(Order, &str); 6] = [
    (Order::AccelerateFrictionMove, "afm"),
    (Order::FrictionAccelerateMove, "fam"),
    (Order::AccelerateMoveFriction, "amf"),
    (Order::FrictionMoveAccelerate, "fma"),
    (Order::MoveAccelerateFriction, "maf"),
    (Order::MoveFrictionAccelerate, "mfa"),
];

/// Classical Runge-Kutta on a pair of numbers, in small steps.
fn integrate(start: DVec2, seconds: f64, slope: impl Fn(f64, DVec2) -> DVec2) -> DVec2 {
    let h = seconds / 4000.0;
    (0..4000).map(|n| f64::from(n) * h).fold(start, |y, t| {
        let a = slope(t, y);
        let b = slope(t + h / 2.0, y + a * h / 2.0);
        let c = slope(t + h / 2.0, y + b * h / 2.0);
        y + (a + 2.0 * (b + c) + slope(t + h, y + c * h)) * h / 6.0
    })
}

/// Checks that any split of the time gives the same position and velocity, and returns them.
fn settled(start: DVec2, seconds: f64, step: impl Fn(DVec2, f64) -> Step<f64>) -> DVec2 {
    let update = |state: &mut DVec2, dt| {
        let step = step(*state, dt);
        *state = DVec2::new(state.x + step.distance, step.value);
        *state
    };
    let whole = update(&mut { start }, seconds);
    check_frame_rates(seconds, 1e-11 * (100.0 + whole.length()), start, update).unwrap();
    whole
}

fn rate() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), (-20.0..3.0).prop_map(f64::exp), 0.0..20.0]
}

fn pair() -> impl Strategy<Value = DVec2> {
    prop::array::uniform2(-50.0..50.0).prop_map(DVec2::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn old_feel_matches_the_old_loop(
        kept in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, (-30.0..0.0_f64).prop_map(|x| 1.0 - x.exp())],
        hz in 20.0..240.0, frames in 1..120, order in 0..6_usize, start in pair(), acceleration in -900.0..900.0,
    ) {
        let (order, lines) = ORDERS[order];
        let old = lines.repeat(frames as usize).chars().fold(start, |state, line| match line {
            'a' => state.with_y(state.y + acceleration / hz),
            'f' => state.with_y(state.y * kept),
            _ => state.with_x(state.x + state.y / hz),
        });
        let feel = OldFeel::new(kept, hz, order).unwrap();
        let found = settled(start, f64::from(frames) / hz, |state, dt| feel.step(state.y, acceleration, dt).unwrap());
        prop_assert!(found.distance(old) < 1e-9, "{found} is not {old}");
    }

    #[test]
    fn a_spring_matches_an_integration(
        rate in rate(), start in pair(), seconds in 0.01..1.0,
        // Anywhere, at critical damping, and ever closer to it on both sides.
        ratio in prop_oneof![Just(1.0), 0.0..2.0, (-36.0..0.0, -1.0..1.0).prop_map(|(x, side): (f64, f64)| 1.0 + x.exp() * side)],
        free in prop_oneof![3 => Just(0.0), 1 => 0.0..15.0],
    ) {
        let omega = rate * ratio + free;
        let spring = Spring::new(Decay::from_rate(rate).unwrap(), omega / TAU).unwrap();
        let found = settled(start, seconds, |state, dt| spring.step(state.x, state.y, 3.0, dt).unwrap());
        let expected = integrate(start, seconds, |_, s| DVec2::new(s.y, -omega * omega * (s.x - 3.0) - 2.0 * rate * s.y));
        prop_assert!(found.distance(expected) < 1e-7 * (1.0 + expected.length()), "{found} is not {expected}");
    }

    #[test]
    fn a_brake_stops_where_and_when_it_says(rate in rate(), braking in 5.0..40.0, speed in 0.1..50.0, share in 0.5..2.0) {
        let brake = Brake::new(Decay::from_rate(rate).unwrap(), braking).unwrap();
        let (start, stop) = (DVec2::new(0.0, speed), brake.stopping_time(speed).unwrap());
        let slope = |_, s: DVec2| DVec2::new(s.y, -rate * s.y - braking);
        prop_assert!(integrate(start, stop, slope).distance(DVec2::X * brake.stopping_distance(speed).unwrap()) < 1e-8);
        let found = settled(-start, stop * share, |state, dt| brake.step(state.y, dt).unwrap());
        prop_assert!(found.distance(-integrate(start, stop * f64::min(share, 1.0), slope)) < 1e-8);
    }

    #[test]
    fn following_matches_an_integration(rate in rate(), target in pair(), seconds in 0.01..1.0) {
        let (decay, at) = (Decay::from_rate(rate).unwrap(), |t: f64| target.x + target.y * t);
        let follow = |(state, t): &mut (DVec2, f64), dt| {
            let step = decay.follow(state.y, at(*t), at(*t + dt), dt).unwrap();
            (*state, *t) = (DVec2::new(state.x + step.distance, step.value), *t + dt);
            *state
        };
        check_frame_rates(seconds, 1e-10, (DVec2::Y, 0.0), follow).unwrap();
        let expected = integrate(DVec2::Y, seconds, |t, s| DVec2::new(s.y, rate * (at(t) - s.y)));
        prop_assert!(follow(&mut (DVec2::Y, 0.0), seconds).distance(expected) < 1e-8);
    }

    #[test]
    fn turning_goes_the_short_way(rate in rate(), from in -9.0..9.0, by in -3.1..3.1, laps in -3..3, axis in pair()) {
        let (decay, to) = (Decay::from_rate(rate).unwrap(), from + by + TAU * f64::from(laps));
        let expected = from + by * (1.0 - (-rate * 0.3).exp());
        let about = |angle| DQuat::from_rotation_x(0.7) * DQuat::from_axis_angle(axis.extend(1.0).normalize(), angle);
        let turn = |(angle, rotation): &mut (f64, DQuat), dt| {
            (*angle, *rotation) = (decay.turn(*angle, to, dt).unwrap(), decay.turn(*rotation, about(to), dt).unwrap());
            *rotation * DVec3::X + *angle
        };
        check_frame_rates(0.3, 1e-11, (from, about(from)), turn).unwrap();
        prop_assert!(turn(&mut (from, about(from)), 0.3).distance(about(expected) * DVec3::X + expected) < 1e-12);
    }
}

#[test]
fn limits_are_right_and_not_nan() {
    let outcome = |step: Result<Step<f64>, _>| step.map(|step| (step.value, step.distance)).ok();
    let critical = Spring::from_smooth_time(0.5).unwrap();
    assert_eq!(critical, Spring::critical(Decay::from_rate(4.0).unwrap()).unwrap());
    assert_eq!(outcome(critical.step(1.0, 9.0, 5.0, 1e9)), Some((0.0, 4.0)));
    assert_eq!(outcome(critical.step(1.0, 9.0, 5.0, 0.0)), Some((9.0, 0.0)));
    assert_eq!(outcome(Decay::INSTANT.follow(9.0, 1.0, 3.0, 2.0)), Some((3.0, 4.0)));
    assert_eq!(outcome(Brake::new(Decay::INSTANT, 0.0).unwrap().step(9.0, 1.0)), Some((0.0, 0.0)));
    assert_eq!(Brake::new(Decay::ZERO, 0.0).unwrap().stopping_distance(1.0), Ok(f64::INFINITY));
    assert_eq!(Chance::from_per_frame(1.0, 60.0).unwrap().within(0.0), Ok(0.0));
    assert!(
        (Decay::INSTANT.turn(3.0_f32, -3.0, 1.0).unwrap() - (2.0 * PI - 3.0) as f32).abs() < 1e-6
    );
}

#[test]
fn values_out_of_range_are_named() {
    let names = [
        OldFeel::new(1.1, 60.0, Order::default()).unwrap_err(),
        Spring::critical(Decay::INSTANT).unwrap_err(),
        Spring::new(Decay::ZERO, -1.0).unwrap_err(),
        Spring::from_smooth_time(0.0).unwrap_err(),
        Brake::new(Decay::ZERO, f64::NAN).unwrap_err(),
        Chance::from_per_frame(5.0, 60.0).unwrap_err(),
        Cooldown::new(-1.0).unwrap_err(),
        Decay::ZERO.turn(f64::NAN, 0.0, 1.0).unwrap_err(),
    ];
    let expected = [
        "per_frame",
        "rate",
        "frequency",
        "smooth_time",
        "braking",
        "probability",
        "period",
        "from",
    ];
    assert_eq!(names.map(|error| error.name()), expected);
    assert!(Cooldown::default().step(true, 1.0).is_err());
    assert!(Decay::ZERO.turn(DQuat::IDENTITY, DQuat::from_array([0.0; 4]), 1.0).is_err());
    assert!(
        check_frame_rates(f64::NAN, 0.0, (), |(), _| 0.0)
            .unwrap_err()
            .to_string()
            .starts_with("seconds")
    );
}
