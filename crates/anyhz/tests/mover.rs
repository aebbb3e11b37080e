//! The mover's interface, in open air and on a floor.

use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{
    Blend, Decay, Event, EventKind, Floor, Heading, Hit, Input, Law, Mode, Mover, OpenAir, Sweep,
    Tether, Tuning, World,
};
use proptest::prelude::*;

fn on_floor(tune: impl FnOnce(&mut Tuning)) -> (Mover, Floor) {
    let (mut tuning, floor) = (Tuning::default(), Floor::default());
    tune(&mut tuning);
    (Mover::new(tuning, DVec3::ZERO, &floor).unwrap(), floor)
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn times(events: impl Iterator<Item = Event>, kind: EventKind) -> Vec<Duration> {
    events.filter(|event| event.kind == kind).map(|event| event.time).collect()
}

#[test]
fn a_game_that_repeats_its_input_every_frame_gets_the_same_bits() {
    let play = |hz: u32| {
        let (mut mover, floor) = on_floor(|_| {});
        let mut events = Vec::new();
        for frame in 0..3 * hz {
            mover.set_tuning(Tuning::default()).unwrap();
            mover.set_walk([[3.0, 4.0], [-0.3, 0.1], [1e-6, 0.0]][(frame / hz) as usize]).unwrap();
            mover.set_jump(frame / hz == 1);
            mover.set_crouch(false);
            mover.dash([0.0, 1.0]).unwrap();
            mover.add_impulse(DVec3::ZERO).unwrap();
            events.extend(mover.advance(1.0 / f64::from(hz), &floor).unwrap());
        }
        format!("{:?}", (mover.time(), mover.position(), mover.velocity(), events))
    };
    for hz in [7, 31, 144, 1000, 9973] {
        assert_eq!(play(hz), play(1));
    }
}

#[test]
fn float_frames_do_not_drift() {
    let mut mover = Mover::new(Tuning::default(), DVec3::ZERO, &OpenAir).unwrap();
    for _ in 0..144 * 3600 {
        mover.advance(1.0 / 144.0, &OpenAir).unwrap();
    }
    assert_eq!(mover.time(), Duration::from_secs(3600));
}

#[test]
fn a_frame_of_no_length_changes_nothing() {
    let (mut mover, floor) = on_floor(|_| {});
    mover.set_walk([1.0, 0.0]).unwrap();
    for dt in [0.0, 0.5e-9, 0.0123] {
        mover.advance(dt, &floor).unwrap();
        let before = mover;
        assert_eq!(mover.advance(0.0, &floor).unwrap().count(), 0);
        assert_eq!(mover, before);
    }
}

#[test]
fn an_hour_long_frame_far_from_the_origin_is_exact() {
    let (mut mover, floor) = on_floor(|_| {});
    mover.teleport([300_000.0, 0.0, 0.0], DVec3::ZERO, &floor).unwrap();
    mover.set_walk([1.0, 0.0]).unwrap();
    mover.advance(3600.0, &floor).unwrap();
    assert!((mover.position().x - (300_000.0 + 8.0 * 3599.9)).abs() < 1e-5, "{}", mover.position());
}

#[test]
fn a_body_comes_to_a_true_stop() {
    let (mut mover, floor) = on_floor(|_| {});
    mover.dash([3.0, 4.0]).unwrap();
    assert_eq!(mover.dash_cooldown().remaining(), ms(1000));
    mover.advance(5.0, &floor).unwrap();
    assert_eq!(
        (mover.velocity(), mover.dash_cooldown().remaining()),
        (DVec3::ZERO, Duration::ZERO)
    );
    assert!(mover.position().distance(DVec3::new(1.5, 0.0, 2.0)) < 1e-12);
}

#[test]
fn a_landing_has_its_true_time_and_speed() {
    let floor = Floor::at(-5.0).unwrap();
    let mut mover = Mover::new(Tuning::default(), [1.0, 0.0, 2.0], &floor).unwrap();
    let events: Vec<_> = mover.advance(10.0, &floor).unwrap().collect();
    let [Event { time, position, kind: EventKind::Landed { impact_speed, contact, .. }, .. }] =
        events[..]
    else {
        panic!("{events:?}");
    };
    assert!(
        (time.as_secs_f64() - 0.5_f64.sqrt()).abs() <= 1e-9
            && (impact_speed - 200_f64.sqrt()).abs() < 1e-7
    );
    assert_eq!(
        (position, contact.point, contact.solid),
        (DVec3::new(1.0, -5.0, 2.0), position, Floor::SOLID)
    );
    assert_eq!(mover.ground(), Some(contact));
}

#[test]
fn a_tap_is_buffered_only_within_the_buffer_and_only_once() {
    // The first jump lands at 774.6 ms.
    for (press, jumps) in [(674, 1), (675, 2), (774, 2)] {
        let (mut mover, floor) = on_floor(|_| {});
        let tap = |at| [(ms(at), Input::Jump(true)), (ms(at), Input::Jump(false))];
        let inputs = [tap(0), tap(press)].concat();
        assert_eq!(
            times(mover.replay(&inputs, ms(5000), &floor).unwrap(), EventKind::Jumped).len(),
            jumps
        );
    }
}

#[test]
fn an_impulse_spares_the_rise_from_the_cut() {
    for (impulse, kept) in [(DVec3::ZERO, 0.25), (DVec3::X, 1.0)] {
        let (mut mover, _) = on_floor(|tuning| tuning.jump_cut = 0.25);
        mover.set_jump(true);
        mover.add_impulse(impulse).unwrap();
        mover.set_jump(false);
        assert_eq!(mover.velocity().y, 60_f64.sqrt() * kept);
    }
}

#[test]
fn on_the_ground_an_impulse_lifts_but_does_not_press() {
    let (mut mover, floor) = on_floor(|_| {});
    mover.add_impulse([1.0, -9.0, 0.0]).unwrap();
    assert_eq!((mover.velocity(), mover.is_grounded()), (DVec3::X, true));
    mover.add_impulse([0.0, 0.01, 0.0]).unwrap();
    mover.set_jump(true); // Being thrown gives no coyote time, so this waits for the landing.
    let jumps = times(mover.advance(0.1, &floor).unwrap(), EventKind::Jumped);
    assert!(jumps.len() == 1 && jumps[0].abs_diff(ms(1)).as_nanos() <= 1, "{jumps:?}");
}

#[test]
fn tuning_can_change_in_flight() {
    let mut mover = Mover::new(Tuning::default(), DVec3::ZERO, &OpenAir).unwrap();
    mover.advance(1.0, &OpenAir).unwrap();
    let mut tuning = *mover.tuning();
    tuning.gravity = 2.0;
    mover.set_tuning(tuning).unwrap();
    mover.advance(1.0, &OpenAir).unwrap();
    assert!((mover.position().y + 31.0).abs() < 1e-12);
}

#[test]
fn bad_input_is_an_error_that_changes_nothing() {
    let (mut mover, floor) = on_floor(|_| {});
    mover.set_walk([1.0, 0.0]).unwrap();
    mover.advance(0.5, &floor).unwrap();
    let (before, mut instant, mut squat) = (mover, Tuning::default(), Tuning::default());
    (instant.air.idle, squat.height) = (Some(Decay::INSTANT), 0.5);
    let jump = Input::Jump(true);
    let faults = [
        (mover.set_walk([f64::NAN, 0.0]), "walk"),
        (mover.dash([0.0, -0.0]), "dash"),
        (mover.add_impulse([1e300; 3]), "impulse"),
        (mover.set_tuning(instant), "air.idle"),
        (mover.set_tuning(squat), "height"),
        (mover.teleport(DVec3::ONE, DVec3::INFINITY, &floor), "velocity"),
        (mover.advance(-1e-12, &floor).map(drop), "dt"),
        (mover.advance(f32::NAN, &floor).map(drop), "dt"),
        (mover.advance(1e9, &floor).map(drop), "dt"),
        (mover.advance_to(Duration::MAX, &floor).map(drop), "dt"),
        (mover.advance_to(ms(499), &floor).map(drop), "time"),
        (mover.replay(&[(ms(700), jump), (ms(600), jump)], ms(900), &floor).map(drop), "time"),
        (mover.replay(&[(ms(901), jump)], ms(900), &floor).map(drop), "time"),
        (
            mover
                .replay(&[(ms(600), jump), (ms(700), Input::Dash(DVec2::ZERO))], ms(900), &floor)
                .map(drop),
            "dash",
        ),
    ];
    for (outcome, name) in faults {
        assert_eq!(outcome.unwrap_err().name(), name);
    }
    assert_eq!(mover, before);
}

/// Answers each sweep with the next of a list of hits, however absurd.
struct Liar(Vec<Option<Hit>>, std::cell::Cell<usize>);

impl World for Liar {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut hit = self.0[self.1.replace(self.1.get() + 1) % self.0.len()]?;
        hit.point += sweep.from;
        Some(hit)
    }
}

fn extreme() -> impl Strategy<Value = f64> {
    prop::sample::select(&[0.0, 1e-300, 1e-9, 1e-4, 0.3, 1.0, 20.0, 1e4])
}

fn signed() -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(prop_oneof![extreme(), extreme().prop_map(|x| -x)]).prop_map(DVec3::from)
}

prop_compose! {
    fn extreme_tuning()(values in prop::array::uniform16(extreme()), flags: [bool; 2], mode in 0..5_usize) -> Tuning {
        let (mut values, mut tuning) = (values.into_iter(), Tuning::default());
        let mut next = || values.next().unwrap();
        (tuning.gravity, tuning.terminal_velocity, tuning.glide_terminal_velocity) = (next(), next(), next());
        (tuning.jump_height, tuning.dash_speed, tuning.step_height) = (next(), next(), next());
        tuning.radius = next().clamp(0.01, 5e3);
        tuning.height = next().max(2.0 * tuning.radius);
        tuning.max_slope_degrees = next().min(89.0);
        tuning.fall_brake = Decay::from_rate(next()).unwrap();
        tuning.mode = *[Mode::SideView, Mode::TopDown].get(mode).unwrap_or(&Mode::Free);
        for handling in [&mut tuning.ground, &mut tuning.air] {
            handling.speed = next();
            [handling.friction, handling.pushback] = [next(), next()].map(|rate| Decay::from_rate(rate).unwrap());
            handling.blend = if flags[0] { Blend::Linear } else { Blend::Clamped };
            handling.heading = if flags[1] { Heading::Full } else { Heading::Horizontal };
        }
        tuning
    }
}

prop_compose! {
    fn extreme_laws()(
        mut tuning in extreme_tuning(),
        values in prop::array::uniform6(extreme()),
        force in prop_oneof![Just(DVec3::ZERO), signed()],
        law in prop::sample::select(&[Law::Decay, Law::Approach, Law::Strafe]),
        flags: [bool; 3],
    ) -> Tuning {
        for handling in [&mut tuning.ground, &mut tuning.air] {
            (handling.law, handling.acceleration) = (law, values[0]);
            (handling.braking, handling.stop_speed) = (values[1], values[2]);
        }
        (tuning.fall_gravity, tuning.hang_speed) = (Some(values[3]), values[4]);
        (tuning.force, tuning.slope_gravity) = (force.into(), values[5].min(10.0));
        (tuning.ramp_lift, tuning.flying) = (flags[0], flags[1] && flags[2]);
        tuning
    }
}

fn extreme_inputs() -> impl Strategy<Value = Vec<Input>> {
    let input = prop_oneof![
        signed().prop_map(|v| Input::Walk(v.truncate())),
        signed().prop_map(|v| Input::Dash(v.truncate() + DVec2::X * 0.1)),
        signed().prop_map(Input::Impulse),
        any::<bool>().prop_map(Input::Jump),
        any::<bool>().prop_map(Input::Crouch),
    ];
    prop::collection::vec(input, 1..8)
}

fn absurd_hit() -> impl Strategy<Value = Hit> {
    let vector = || prop_oneof![20 => signed(), 1 => Just(DVec3::NAN), 1 => Just(DVec3::MAX)];
    (vector(), vector(), vector(), vector()).prop_map(|(numbers, point, normal, velocity)| {
        let mut hit = Hit::new(numbers.x, point, normal);
        (hit.velocity, hit.friction_scale) = (velocity, numbers.y);
        hit
    })
}

/// Plays the inputs 30 ms apart, and returns the events.
fn stays_finite(tuning: Tuning, inputs: &[Input], world: &dyn World) -> Vec<Event> {
    let (mut mover, mut events) = (Mover::new(tuning, DVec3::ZERO, world).unwrap(), Vec::new());
    for &input in inputs {
        mover.apply(input).unwrap();
        let mut advance = mover.begin(0.03).unwrap();
        while let Some(event) = advance.next(&mut mover, world).transpose() {
            events.extend(event);
        }
        let (position, velocity, eye) = (mover.position(), mover.velocity(), mover.eye_height());
        let shown = format!("{mover:?} {events:?} {position} {velocity} {eye}");
        assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
    events
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn extreme_tuning_stays_finite_and_never_jams(tuning in extreme_tuning(), inputs in extreme_inputs()) {
        let events = stays_finite(tuning, &inputs, &Floor::default());
        prop_assert!(!events.iter().any(|event| matches!(event.kind, EventKind::Wedged | EventKind::Stalled | EventKind::Crushed)));
    }

    #[test]
    fn extreme_laws_stay_finite_and_never_jam(
        tuning in extreme_laws(),
        mut inputs in extreme_inputs(),
        anchor in prop::option::of(signed()),
    ) {
        inputs.insert(0, Input::Tether(anchor.map(|anchor| Tether::new(anchor, 0.1))));
        let events = stays_finite(tuning, &inputs, &Floor::default());
        // At 10 km/s, a short tether whirls the body round faster than its work allows.
        let is_jam = |kind| kind == EventKind::Crushed || (kind == EventKind::Stalled && anchor.is_none());
        prop_assert!(!events.iter().any(|event| is_jam(event.kind)));
    }

    #[test]
    fn a_world_that_lies_cannot_break_the_state(
        tuning in prop_oneof![Just(Tuning::default()), extreme_tuning(), extreme_laws()],
        inputs in extreme_inputs(),
        hits in prop::collection::vec(prop::option::of(absurd_hit()), 1..12),
    ) {
        stays_finite(tuning, &inputs, &Liar(hits, 0.into()));
    }
}
