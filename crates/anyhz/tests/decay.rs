//! The stateless functions, against closed forms and against themselves in pieces.

use anyhz::glam::{DVec2, DVec3, Vec3};
use anyhz::{Decay, Error, Step, accelerate, exp_decay, move_toward};
use proptest::prelude::*;

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!((found - expected).abs() <= relative * expected.abs(), "{found} is not {expected}");
}

#[test]
fn every_form_gives_the_same_decay() {
    let forms = [
        Decay::from_per_frame(0.998, 120.0),
        Decay::from_lerp(0.002, 120.0),
        Decay::from_per_second(0.786_438_84),
        Decay::from_rate(0.240_240_32),
        Decay::from_half_life(2.885_224_2),
        Decay::from_stopping_distance(10.0 / 0.240_240_32, 10.0),
    ];
    for decay in forms.map(Result::unwrap) {
        assert_close(decay.rate(), 0.240_240_32, 1e-7);
        assert_close(decay.half_life(), 2.885_224_2, 1e-7);
        assert_close(decay.per_second(), 0.786_438_84, 1e-7);
        assert_close(decay.per_frame(120.0).unwrap(), 0.998, 1e-9);
        assert_close(decay.lerp(120.0).unwrap(), 0.002, 1e-7);
        assert_close(decay.stopping_distance(10.0).unwrap(), 41.624_986, 1e-7);
    }
    assert_close(Decay::from_lerp(0.5, 60.0).unwrap().lerp(30.0).unwrap(), 0.75, 1e-15);
}

#[test]
fn zero_and_instant_are_valid() {
    let zero = [Decay::from_per_second(1.0), Decay::from_lerp(0.0, 60.0), Decay::from_rate(-0.0)];
    assert!(zero.iter().all(|decay| decay.unwrap().half_life() == f64::INFINITY));
    let instant =
        [Decay::from_per_frame(0.0, 60.0), Decay::from_lerp(1.0, 60.0), Decay::from_half_life(0.0)];
    assert_eq!(instant, [Ok(Decay::INSTANT); 3]);

    let outcome =
        |decay: Decay, dt| decay.toward(3.0, 7.0, dt).map(|step| (step.value, step.distance));
    assert_eq!(outcome(Decay::ZERO, 2.0), Ok((3.0, 6.0)));
    assert_eq!(outcome(Decay::INSTANT, 2.0), Ok((7.0, 14.0)));
    assert_eq!(outcome(Decay::INSTANT, 0.0), Ok((3.0, 0.0)));
    assert_eq!(Decay::ZERO.stopping_distance(0.0), Ok(0.0));
}

#[test]
fn tiny_and_huge_spans_keep_their_digits() {
    let unit = Decay::from_rate(1.0).unwrap();
    for dt in [1e-100, 1e-17, 1e-9] {
        let step = unit.toward(0.0, 1.0, dt).unwrap();
        assert_close(step.value, dt * (1.0 - dt / 2.0), 1e-15);
        assert_close(step.distance, dt * dt / 2.0 * (1.0 - dt / 3.0), 1e-15);
    }
    // dt - 1 + e^-dt, from 50-digit arithmetic, on both sides of the switch from the series.
    assert_close(
        unit.toward(0.0, 1.0, 0.093_75).unwrap().distance,
        0.004_260_361_380_034_128,
        1e-15,
    );
    assert_close(unit.toward(0.0, 1.0, 0.125).unwrap().distance, 0.007_496_902_584_595_403, 1e-14);
    assert_close(unit.friction(1.0, 100.0).unwrap().value, 3.720_075_976_020_836e-44, 1e-15);
    let coast = unit.friction(25.0, 1e300).unwrap();
    assert_eq!((coast.value, coast.distance), (0.0, 25.0));
    assert_eq!(exp_decay(1e9_f32, 0.1, 1e30, 1e30), 0.1);
}

#[test]
fn every_kind_of_vector_agrees_with_the_scalar() {
    let x = exp_decay(1.0, 5.0, 3.0, 0.25);
    assert_close(x, 5.0 - 4.0 * (-0.75_f64).exp(), 1e-15);
    assert_eq!(exp_decay(DVec2::ONE, DVec2::new(5.0, 1.0), 3.0, 0.25), DVec2::new(x, 1.0));
    assert_eq!(
        exp_decay(Vec3::ONE, Vec3::new(1.0, 1.0, 5.0), 3.0_f32, 0.25_f32),
        Vec3::new(1.0, 1.0, x as f32)
    );
    assert_eq!(exp_decay([1.0_f32; 2], [5.0; 2], 3.0, 0.25), [x as f32; 2]);
    #[cfg(feature = "mint")]
    assert_eq!(exp_decay(mint::Vector3::from([1.0; 3]), [5.0; 3].into(), 3.0, 0.25), [x; 3].into());
}

#[test]
fn an_f32_decay_is_right_to_its_rounding() {
    // From far below `f32`'s epsilon to well past where the quick formula hands over.
    for exponent in (-3000..300).map(|n| 1.01_f64.powi(n)) {
        let (kept, lost) = ((-exponent).exp(), -(-exponent).exp_m1());
        let decayed = |from: f32, to: f32| f64::from(exp_decay(from, to, exponent * 4.0, 0.25));
        let epsilon = f64::from(f32::EPSILON);
        assert_close(decayed(0.0, 1.0), lost, 2.0 * epsilon);
        assert_close(decayed(1.0, 0.0), kept, 2.0 * epsilon);
        assert_eq!(decayed(0.1, 0.1), f64::from(0.1_f32));
        for (from, to) in [(3.3, -7.7), (100.1, 100.2), (f32::MAX, f32::MIN)] {
            let truth = f64::from(from) * kept + f64::from(to) * lost;
            let scale = f64::from(from.abs().max(to.abs()));
            assert!((decayed(from, to) - truth).abs() <= 2.0 * epsilon * scale, "at {exponent}");
        }
    }
}

#[test]
fn move_toward_goes_straight_and_stops() {
    let step =
        |dt| move_toward([0.0, 0.0], [3.0, 4.0], 10.0, dt).map(|step| (step.value, step.distance));
    assert_eq!(step(0.25), Ok(([1.5, 2.0], [0.1875, 0.25])));
    assert_eq!(step(2.0), Ok(([3.0, 4.0], [5.25, 7.0])));
    assert_eq!(move_toward(2.0, 2.0, 0.0, 3.0).unwrap().distance, 6.0);
}

#[test]
fn bad_arguments_are_named() {
    let faults: [(Option<Error>, &str); 10] = [
        (Decay::from_rate(-1.0).err(), "rate must be at least 0, but is -1.0"),
        (Decay::from_half_life(f64::NAN).err(), "half_life must be a finite number"),
        (Decay::from_per_second(1.5).err(), "per_second must be at most 1, but is 1.5"),
        (Decay::from_per_frame(0.9, 0.0).err(), "hz must not be zero"),
        (Decay::from_stopping_distance(1.0, 0.0).err(), "speed must not be zero"),
        (Decay::ZERO.lerp(f64::INFINITY).err(), "hz must be a finite number"),
        (Decay::ZERO.friction(f32::NAN, 1.0).err(), "velocity must be a finite number"),
        (Decay::ZERO.toward(0.0, 1.0, -0.1).err(), "dt must be at least 0, but is -0.1"),
        (accelerate(0.0_f32, 1e38, 1e9).err(), "the result must be a finite number"),
        (move_toward(0.0, 1.0, -2.0, 1.0).err(), "rate must be at least 0, but is -2.0"),
    ];
    for (error, message) in faults {
        assert_eq!(error.unwrap().to_string(), message);
    }
    for (rate, dt) in [(f64::NAN, 1.0), (1.0, f64::NAN), (-1.0, -1.0), (f64::INFINITY, 0.0)] {
        assert_eq!(exp_decay(3.0, 7.0, rate, dt), 3.0);
    }
}

fn vector() -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-100.0..100.0).prop_map(DVec3::from)
}

/// From a microsecond to several seconds, and some of no length.
fn frames() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(prop_oneof![1 => Just(0.0), 9 => (-14.0..2.0).prop_map(f64::exp)], 1..30)
}

/// How far taking the frames one by one ends from taking them at once, in units of rounding.
fn split_error(
    from: DVec3,
    frames: &[f64],
    step: impl Fn(DVec3, f64) -> Result<Step<DVec3>, Error>,
) -> f64 {
    let total: f64 = frames.iter().sum();
    let whole = step(from, total).unwrap();
    let (value, distance) = frames.iter().fold((from, DVec3::ZERO), |(value, distance), &dt| {
        let step = step(value, dt).unwrap();
        (step.value, distance + step.distance)
    });
    let rounding = f64::EPSILON * frames.len() as f64 * (200.0 + whole.value.length());
    value.distance(whole.value).max(distance.distance(whole.distance) / total.max(1e-300))
        / rounding
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_split_of_a_span_gives_the_same_result(
        from in vector(), to in vector(), rate in (-20.0..12.0).prop_map(f64::exp), frames in frames(),
    ) {
        let decay = Decay::from_rate(rate).unwrap();
        prop_assert!(split_error(from, &frames, |value, dt| decay.toward(value, to, dt)) < 8.0);
        prop_assert!(split_error(from, &frames, |value, dt| decay.friction(value, dt)) < 8.0);
        prop_assert!(split_error(from, &frames, |value, dt| accelerate(value, to, dt)) < 8.0);
        prop_assert!(split_error(from, &frames, |value, dt| move_toward(value, to, rate, dt)) < 8.0);
    }

    #[test]
    fn the_drop_in_splits_in_f32(from in -100.0..100.0_f32, rate in 0.0..50.0_f32, frames in frames()) {
        let split = frames.iter().fold(from, |value, &dt| exp_decay(value, 7.0, rate, dt));
        let whole = exp_decay(from, 7.0, rate, frames.iter().sum::<f64>());
        prop_assert!((split - whole).abs() <= f32::EPSILON * 100.0 * frames.len() as f32);
    }
}
