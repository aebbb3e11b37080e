//! Faults that real games shipped. Each test has the right value, and shows that the checker
//! catches the wrong idiom and passes the right one.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{
    Brake, Chance, Cooldown, Decay, EventKind, Floor, Input, Mover, OldFeel, Order, Tuning,
    check_frame_rates, exp_decay,
};

/// A position and a velocity, or any two numbers.
type State = [f64; 2];

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

fn run<S>(seconds: f64, hz: f64, mut state: S, mut update: impl FnMut(&mut S, f64)) -> S {
    (0..(seconds * hz).round() as u32).for_each(|_| update(&mut state, 1.0 / hz));
    state
}

#[track_caller]
fn assert_caught(seconds: f64, start: State, update: impl Fn(State, f64) -> State) -> String {
    let outcome = check_frame_rates(seconds, 1e-3, start, |state, dt| {
        *state = update(*state, dt);
        *state
    });
    outcome.unwrap_err().to_string()
}

/// Returns where the update ends.
#[track_caller]
fn assert_passes(seconds: f64, start: State, update: impl Fn(State, f64) -> State) -> State {
    let checked = check_frame_rates(seconds, 1e-9, start, |state, dt| {
        *state = update(*state, dt);
        *state
    });
    checked.unwrap();
    update(start, seconds)
}

fn friction(decay: Decay) -> impl Fn(State, f64) -> State {
    move |[x, v], dt| decay.friction(v, dt).map(|step| [x + step.distance, step.value]).unwrap()
}

fn old_feel(kept: f64, acceleration: f64) -> impl Fn(State, f64) -> State {
    let old = OldFeel::new(kept, 60.0, Order::default()).unwrap();
    move |[x, v], dt| {
        old.step(v, acceleration, dt).map(|step| [x + step.distance, step.value]).unwrap()
    }
}

#[test]
fn a_per_frame_factor_is_not_a_per_second_one() {
    let decay = Decay::from_per_frame(0.998, 120.0).unwrap();
    assert_near(assert_passes(1.0, [0.0, 1.0], friction(decay))[1], 0.786_438_84, 1e-8);
    assert_near(decay.rate(), 0.240_240_32, 1e-8);
    assert_near(decay.half_life(), 2.885_224_2, 1e-7);
}

#[test]
fn drag_by_a_constant() {
    let table = assert_caught(1.0, [0.0, 1.0], |[x, v], _| [x, v * 0.99]);
    assert!(
        table.contains("31 Hz * [0.0, 0.7323") && table.contains("60 Hz   [0.0, 0.5471"),
        "{table}"
    );
    let right = friction(Decay::from_per_frame(0.99, 60.0).unwrap());
    assert_near(assert_passes(1.0, [0.0, 1.0], right)[1], 0.547_156_64, 1e-8);
}

#[test]
fn halving_each_tick() {
    assert_caught(0.05, [0.0, 1.0], |[x, v], _| [x, v / 2.0]);
    let decay = Decay::from_per_frame(0.5, 60.0).unwrap();
    assert_passes(0.05, [0.0, 1.0], friction(decay));
    assert_near(decay.per_frame(120.0).unwrap(), 0.5_f64.sqrt(), 1e-15);
}

#[test]
fn a_lerp_weight_scaled_by_the_frame_time() {
    assert_caught(0.05, [1.0, 0.0], |[x, _], dt| [x - x * (30.0 * dt).min(1.0), 0.0]);
    let decay = Decay::from_lerp(0.5, 60.0).unwrap();
    assert_passes(0.05, [1.0, 0.0], |[x, _], dt| [decay.toward(x, 0.0, dt).unwrap().value, 0.0]);
    assert_near(decay.lerp(30.0).unwrap(), 0.75, 1e-15);
}

#[test]
fn lerp_by_rate_times_dt() {
    assert_caught(0.5, [1.0, 0.0], |[x, _], dt| [x - x * 5.0 * dt, 0.0]);
    assert_near(
        assert_passes(0.5, [1.0, 0.0], |[x, _], dt| [exp_decay(x, 0.0, 5.0, dt), 0.0])[0],
        0.082_085,
        1e-6,
    );
}

#[test]
fn following_a_moving_target() {
    let wrong = |[x, target]: State, dt: f64| {
        [exp_decay(x, target + 600.0 * dt, 5.0, dt), target + 600.0 * dt]
    };
    assert_caught(9.0, [0.0; 2], wrong);
    let [x, target] = run(9.0, 30.0, [0.0; 2], |state, dt| *state = wrong(*state, dt));
    assert_near(target - x, 110.3, 0.05);

    let decay = Decay::from_rate(5.0).unwrap();
    let [x, target] = assert_passes(9.0, [0.0; 2], |[x, before], dt| {
        [decay.follow(x, before, before + 600.0 * dt, dt).unwrap().value, before + 600.0 * dt]
    });
    assert_near(target - x, 120.0, 1e-9);
}

#[test]
fn acceleration_with_friction() {
    assert_caught(1.0, [0.0; 2], |[x, v], dt| [x, (v + 600.0 * dt) * 0.9_f64.powf(60.0 * dt)]);
    let [x, v] = assert_passes(1.0, [0.0; 2], old_feel(0.9, 600.0));
    assert_near(x, 76.524_260, 1e-6);
    assert_near(v, 89.838_269, 1e-6);
    assert_near(
        OldFeel::new(0.9, 60.0, Order::default()).unwrap().top_speed(600.0).unwrap(),
        90.0,
        1e-12,
    );
    assert_near(assert_passes(9.0, [0.0, 600.0], old_feel(0.9, 0.0))[0], 90.0, 1e-12);
}

#[test]
fn a_jump_tuned_with_euler_steps() {
    assert_caught(1.0 / 3.0, [0.0, 270.0], |[y, v], dt| {
        [y + (v - 800.0 * dt) * dt, v - 800.0 * dt]
    });
    assert_near(assert_passes(1.0 / 3.0, [0.0, 270.0], old_feel(1.0, -800.0))[0], 43.333_333, 1e-6);
}

#[test]
fn a_roll_in_each_frame() {
    // The state is the probability that nothing has happened yet.
    assert_caught(0.5, [1.0, 0.0], |[none, _], _| [none * 0.95, 0.0]);
    let chance = Chance::from_per_frame(0.05, 60.0).unwrap();
    assert_passes(0.5, [1.0, 0.0], |[none, _], dt| {
        [none * (1.0 - chance.within(dt).unwrap()), 0.0]
    });
    assert_near(chance.rate(), 3.077_597_7, 1e-7);
    assert_near(chance.within(1.0 / 30.0).unwrap(), 0.0975, 1e-12);
    assert_near(chance.within(1.0 / 144.0).unwrap(), 0.021_145_4, 1e-7);
}

#[test]
fn a_weapon_that_drops_its_remainder() {
    assert_caught(4.0, [0.0; 2], |[shots, wait], dt| {
        if wait <= 0.0 { [shots + 1.0, 0.1 - dt] } else { [shots, wait - dt] }
    });
    let fire = |(gun, shots): &mut (Cooldown, u64), dt| {
        *shots += gun.step(true, dt).unwrap();
        *shots as f64
    };
    let mut gun = Cooldown::new(0.1).unwrap();
    check_frame_rates(4.0, 0.0, (gun, 0), fire).unwrap();
    assert_eq!(fire(&mut (gun, 0), 4.0), 40.0);

    assert!(gun.try_use() && !gun.try_use());
    assert_eq!((gun.step(false, 0.025), gun.progress()), (Ok(0), 0.25));
    assert_eq!(
        (gun.step(false, 60.0), gun.step(true, 0.05)),
        (Ok(0), Ok(1)),
        "idling stores no burst"
    );
}

#[test]
fn a_frame_of_no_length() {
    let table = assert_caught(1.0, [0.0, 2.0], |[x, speed], dt| {
        let moved = speed * dt;
        [x + moved, moved / dt]
    });
    assert!(
        table.contains("zero-length frames * [") && table.matches("* [").count() == 1,
        "{table}"
    );
    assert_eq!(friction(Decay::INSTANT)([1.0, 2.0], 0.0), [1.0, 2.0]);
}

#[test]
fn a_stall() {
    let table = assert_caught(10.0, [0.0; 2], |[x, _], dt| [x + dt.min(0.25), 0.0]);
    assert!(table.contains("a stall * [") && table.matches("* [").count() == 1, "{table}");
    let floor = Floor::default();
    let mut mover = Mover::new(Tuning::default(), [0.0, 30.0, 0.0], &floor).unwrap();
    mover.set_walk([1.0, 0.0]).unwrap();
    let advance = |mover: &mut Mover, dt| {
        mover.advance(dt, &floor).unwrap();
        mover.position()
    };
    check_frame_rates(10.0, 0.0, mover, advance).unwrap();
    assert_eq!(advance(&mut mover, 5.0).y, 0.0);
}

#[test]
fn a_slow_walk_far_from_the_origin() {
    assert_caught(1.0, [300_000.0, 0.0], |[x, _], dt| [(x as f32 + dt as f32).into(), 0.0]);
    let floor = Floor::default();
    let mut mover = Mover::new(Tuning::default(), DVec3::ZERO, &floor).unwrap();
    mover.teleport([300_000.0, 0.0, 0.0], DVec3::X, &floor).unwrap();
    mover.set_walk([0.125, 0.0]).unwrap();
    let mover = run(1.0, 480.0, mover, |mover, dt| drop(mover.advance(dt, &floor)));
    assert_near(mover.position().x, 300_001.0, 1e-9);
}

#[test]
fn a_stop_threshold() {
    let threshold = |v: f64| if v < 0.01 { 0.0 } else { v };
    let table =
        assert_caught(1.0, [0.0; 2], |[x, v], dt| [x, threshold(exp_decay(v, 1.0, 2.0, dt))]);
    assert!(table.contains("480 Hz * [0.0, 0.0]"), "{table}");
    assert_passes(1.0, [0.0; 2], |[x, v], dt| [x, exp_decay(v, 1.0, 2.0, dt)]);
    let brake = Brake::new(Decay::from_rate(2.0).unwrap(), 1.0).unwrap();
    let step =
        |[x, v]: State, dt| brake.step(v, dt).map(|step| [x + step.distance, step.value]).unwrap();
    assert_eq!(assert_passes(3.0, [0.0, 5.0], step)[1], 0.0);
}

#[test]
fn a_tap_within_one_frame() {
    let is_held = |time: f64| (0.205..0.225).contains(&time);
    assert_caught(1.0, [0.0; 2], |[jumps, time], dt| {
        [jumps + f64::from(is_held(time + dt)), time + dt]
    });
    let floor = Floor::default();
    let tap = [
        (Duration::from_millis(205), Input::Jump(true)),
        (Duration::from_millis(225), Input::Jump(false)),
    ];
    let start = (Mover::new(Tuning::default(), DVec3::ZERO, &floor).unwrap(), 0.0, 0.0);
    let play = |(mover, time, jumps): &mut (Mover, f64, f64), dt: f64| {
        *time += dt;
        let frame = mover.time()..Duration::from_secs_f64(*time);
        let due: Vec<_> = tap.into_iter().filter(|(at, _)| frame.contains(at)).collect();
        *jumps += mover
            .replay(&due, frame.end, &floor)
            .unwrap()
            .filter(|event| event.kind == EventKind::Jumped)
            .count() as f64;
        *jumps
    };
    check_frame_rates(1.0, 0.0, start, play).unwrap();
    assert_eq!(play(&mut { start }, 1.0), 1.0);
}
