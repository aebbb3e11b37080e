//! Every instruction set that this processor has, against the closed form in `f64`.

use anyhz::Decay;
use fastrand::Rng;
use fearless_simd::Level;

use crate::batch::{Batch, Rates};
use crate::{step, step_each};

const RELATIVE: f64 = 4e-7;
const ABSOLUTE: f64 = 1e-20;
const GRAVITY: [f32; 2] = [0.0, -9.8];

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback(), Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

#[derive(Clone, Debug, PartialEq)]
struct Cloud {
    positions: [Vec<f32>; 2],
    velocities: [Vec<f32>; 2],
}

impl Cloud {
    /// Many start at zero, where a large value cannot hide the error in a small change.
    fn random(length: usize, rng: &mut Rng) -> Self {
        let mut axis = || -> Vec<f32> {
            let value =
                |_| if rng.bool() { 0.0 } else { (rng.f32() - 0.5) * magnitude(rng, -3, 4) };
            (0..length).map(value).collect()
        };
        Self { positions: [axis(), axis()], velocities: [axis(), axis()] }
    }

    fn stepped(&self, level: Level, rates: Rates, dt: f32) -> Self {
        let mut cloud = self.clone();
        let positions = cloud.positions.each_mut().map(|axis| &mut axis[..]);
        let velocities = cloud.velocities.each_mut().map(|axis| &mut axis[..]);
        Batch { positions, velocities, rates, gravity: GRAVITY, dt }.run(level).unwrap();
        cloud
    }

    fn assert_leads_to(&self, after: &Self, rates: &[f32], dt: f32, level: Level) {
        for (axis, gravity) in GRAVITY.into_iter().enumerate() {
            for (i, &rate) in rates.iter().enumerate() {
                let [p, v, k, g, t] =
                    [self.positions[axis][i], self.velocities[axis][i], rate, gravity, dt]
                        .map(f64::from);
                let (true_p, true_v) = closed_form(p, v, k, g, t);
                let speed = v.abs() + g.abs() * t;
                for (ours, truth, scale) in [
                    (after.velocities[axis][i], true_v, speed),
                    (after.positions[axis][i], true_p, p.abs() + speed * t),
                ] {
                    assert!(
                        (f64::from(ours) - truth).abs() <= RELATIVE * scale + ABSOLUTE,
                        "{level:?}: {ours} for {truth}, from p {p}, v {v}, k {k}, g {g}, dt {t}"
                    );
                }
            }
        }
    }
}

fn magnitude(rng: &mut Rng, lowest: i8, highest: i8) -> f32 {
    10_f32.powf(f32::from(lowest) + rng.f32() * f32::from(highest - lowest))
}

fn random_rate(rng: &mut Rng, dt: f32) -> f32 {
    match rng.u8(..10) {
        0 => rng.choice([0.0, -0.0, 1e-42, f32::MAX, f32::INFINITY]).unwrap(),
        1 => f32::from(rng.u8(1..40)) * std::f32::consts::LN_2 / dt,
        2..5 => rng.f32() * 2.0 / dt,
        _ => magnitude(rng, -12, 3) / dt,
    }
}

/// The textbook solution, about the terminal velocity `g / k`. Where that cancels even in `f64`,
/// the first order in `k` is good to 1e-8.
fn closed_form(p: f64, v: f64, k: f64, g: f64, t: f64) -> (f64, f64) {
    if k * t < 1e-4 {
        let (gained, a) = ((g - k * v) * t, k * t);
        return (p + (v + gained * (0.5 - a / 6.0)) * t, v + gained * (1.0 - a / 2.0));
    }
    let (terminal, lost) = (g / k, -(-k * t).exp_m1());
    (p + terminal * t + (v - terminal) * lost / k, v - (v - terminal) * lost)
}

#[test]
fn every_path_is_within_the_bound_at_any_rate_and_length() {
    let rng = &mut Rng::with_seed(1);
    for length in (0..70).chain([1023, 4097]).cycle().take(720) {
        let (cloud, dt) = (Cloud::random(length, rng), magnitude(rng, -6, 4));
        let rates: Vec<f32> = (0..length).map(|_| random_rate(rng, dt)).collect();
        let shared = random_rate(rng, dt);
        for level in levels() {
            let after = cloud.stepped(level, Rates::Each(&rates), dt);
            cloud.assert_leads_to(&after, &rates, dt, level);
            let after = cloud.stepped(level, Rates::Shared(shared), dt);
            cloud.assert_leads_to(&after, &vec![shared; length], dt, level);
        }
    }
}

#[test]
fn a_particle_does_not_depend_on_its_neighbours_or_on_threads() {
    let (rng, length, dt) = (&mut Rng::with_seed(2), 200_003, 0.02);
    let cloud = Cloud::random(length, rng);
    let rates: Vec<f32> = (0..length).map(|_| random_rate(rng, dt)).collect();
    let together = cloud.stepped(Level::new(), Rates::Each(&rates), dt);
    cloud.assert_leads_to(&together, &rates, dt, Level::new());
    let shared = cloud.stepped(Level::new(), Rates::Shared(3.0), dt);
    assert!(shared == cloud.stepped(Level::new(), Rates::Each(&vec![3.0; length]), dt));
    for i in (0..length).rev().step_by(97) {
        let (mut p, mut v) = ([cloud.positions[1][i]], [cloud.velocities[1][i]]);
        step_each([&mut p], [&mut v], &[rates[i]], [GRAVITY[1]], dt).unwrap();
        assert_eq!((p[0], v[0]), (together.positions[1][i], together.velocities[1][i]));
    }
}

#[test]
fn a_flight_is_the_same_at_any_frame_rate() {
    let (true_p, true_v) = closed_form(1.0, 25.0, 1.5, -9.75, 2.0);
    for hz in [1, 7, 30, 144, 1000] {
        let (mut p, mut v, drag) = ([1.0], [25.0], Decay::from_rate(1.5).unwrap());
        for _ in 0..2 * hz {
            step([&mut p], [&mut v], drag, [-9.75], 1.0 / f64::from(hz)).unwrap();
        }
        assert!((f64::from(p[0]) - true_p).abs() < 1e-4, "{p:?} at {hz} Hz");
        assert!((f64::from(v[0]) - true_v).abs() < 1e-4, "{v:?} at {hz} Hz");
    }
}

#[test]
fn drag_ends_in_a_true_stop() {
    let (mut p, mut v) = ([0.0], [5.0]);
    for _ in 0..1000 {
        step_each([&mut p], [&mut v], &[6.0], [0.0], 1.0 / 60.0).unwrap();
    }
    assert_eq!(v, [0.0]);
}

#[test]
fn no_time_changes_nothing_and_a_nan_stays_put() {
    let (mut p, mut v) = ([1.0, 2.0], [f32::NAN, 4.0]);
    step([&mut p], [&mut v], Decay::INSTANT, [-9.8], 0.0).unwrap();
    assert_eq!((p, v[1]), ([1.0, 2.0], 4.0));
    step([&mut p], [&mut v], Decay::ZERO, [0.0], 0.5).unwrap();
    assert_eq!((p[1], v[1]), (4.0, 4.0));
}

#[test]
fn bad_arguments_are_named_and_change_nothing() {
    let refusal = |lengths: [usize; 4], rates: &[f32], gravity: f32, dt: f64| {
        let mut axes = lengths.map(|length| vec![1.0; length]);
        let [x, y, vx, vy] = &mut axes;
        let error = step_each([x, y], [vx, vy], rates, [0.0, gravity], dt).unwrap_err();
        assert!(axes.iter().flatten().all(|&value| value == 1.0));
        error.to_string()
    };
    let good = [1.0; 3];
    assert_eq!(
        refusal([3, 2, 3, 3], &good, 0.0, 0.1),
        "a slice of positions has 2 elements, but the first of positions has 3"
    );
    assert!(refusal([3, 3, 3, 4], &good, 0.0, 0.1).contains("velocities has 4"));
    assert!(refusal([3; 4], &good[..1], 0.0, 0.1).contains("rates has 1"));
    for bad in [-1.0, f32::NAN, f32::NEG_INFINITY] {
        assert!(refusal([3; 4], &[1.0, 1.0, bad], 0.0, 0.1).starts_with("rates[2]"));
        assert!(refusal([3; 4], &good, bad * 1e30, 0.1).starts_with("gravity"));
        assert!(refusal([3; 4], &good, 0.0, bad.into()).starts_with("dt"));
    }
    assert!(refusal([3; 4], &good, 0.0, 1e6).starts_with("dt"));
}
