//! Random input and violent knockback in random closed rooms.

use std::cell::Cell;
use std::f64::consts::TAU;
use std::time::Duration;

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Blend, Decay, EventKind, Heading, Input, Mode, Mover, Tuning};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::{Room, between, scatter};
use crate::script::{Counted, RATES, Script, jitter, steady};

const MAX_DEPTH: f64 = 0.005;

#[derive(Debug, Default)]
struct Tally {
    deepest: f64,
    walks_away: u64,
    landings: usize,
    contacts: usize,
    wedges: usize,
    sweeps: u64,
    most_sweeps_in_a_minute: u64,
    faults: Vec<String>,
}

fn random_tuning(rng: &mut Rng) -> Tuning {
    let mut tuning = Tuning::default();
    if rng.bool() {
        tuning.radius = between(rng, 0.15, 0.6);
        tuning.height = 2.0 * tuning.radius + between(rng, 0.0, 1.2);
        tuning.step_height = between(rng, 0.0, 0.6);
        tuning.max_slope_degrees = between(rng, 20.0, 70.0);
        tuning.jump_cut = rng.f64();
        tuning.ground.friction = Decay::from_rate(between(rng, 4.0, 40.0)).unwrap();
        tuning.air.blend = rng.choice([Blend::Clamped, Blend::Linear]).unwrap();
        tuning.air.heading = rng.choice([Heading::Horizontal, Heading::Full]).unwrap();
        tuning.mode = rng.choice([Mode::Free, Mode::Free, Mode::SideView, Mode::TopDown]).unwrap();
    }
    tuning
}

/// A minute of random play, from a free spot.
pub fn random_script(room: &Room, rng: &mut Rng) -> Script {
    let mut script = Script::new(60.0).tuned(|tuning| *tuning = random_tuning(rng));
    let Tuning { radius, height, .. } = script.tuning;
    let is_free = |&spot: &DVec3| room.contains(spot) && room.clearance(spot, radius, height) > 0.0;
    script.position = std::iter::repeat_with(|| scatter(rng) * room.half).find(is_free).unwrap();
    let (pace, mut time) = (between(rng, 0.1, 1.5), 0.0);
    while time < 60.0 {
        let direction = DVec2::from_angle(between(rng, 0.0, TAU));
        let input = match rng.u8(..16) {
            0..6 => Input::Walk(direction),
            6 => Input::Walk(direction * rng.f64()),
            7 => Input::Walk(direction.round()),
            8 => Input::Walk(DVec2::ZERO),
            9..12 => Input::Jump(rng.bool()),
            12 => Input::Crouch(rng.u8(..3) == 0),
            13 => Input::Dash(direction),
            14 => Input::Impulse(scatter(rng) * 15.0),
            _ => Input::Impulse(scatter(rng).normalize() * 500.0 * rng.f64().sqrt()),
        };
        script = script.at(time, input);
        time += pace * rng.f64() * rng.f64();
    }
    script
}

fn height(mover: &Mover) -> f64 {
    let Tuning { radius, height, crouch_height, .. } = *mover.tuning();
    if mover.is_crouching() { crouch_height.clamp(2.0 * radius, height) } else { height }
}

/// Stops the body, and walks it in a direction that is plainly open. `None` if there is none.
fn walks_away(mut mover: Mover, room: &Room, level: &Level, rng: &mut Rng) -> Option<bool> {
    let (start, radius) = (mover.position(), mover.tuning().radius);
    let side_view = mover.tuning().mode == Mode::SideView;
    let mut ways = (0..8).map(|_| match DVec2::from_angle(between(rng, 0.0, TAU)) {
        way if side_view => DVec2::X * way.x.signum(),
        way => way,
    });
    let is_open = |mover: &Mover, way: DVec2| {
        // Closely spaced at first, where a body may be leaning on a slight bulge.
        [0.001, 0.003, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3].into_iter().all(|distance| {
            let ahead = mover.position() + DVec3::new(way.x, 0.0, way.y) * distance;
            room.clearance(ahead, radius, height(mover)) > -1e-6
        })
    };
    let way = ways.find(|&way| is_open(&mover, way))?;
    mover.add_impulse(-mover.velocity()).unwrap();
    mover.set_walk(way).unwrap();
    let has_left = (0..50).any(|_| {
        mover.advance(0.02, level).unwrap();
        mover.position().distance(start) > 0.1
    });
    // It may have dropped into a hollow, from which that way is shut.
    (has_left || is_open(&mover, way)).then_some(has_left)
}

/// One simulated minute in one room.
fn soak_minute(seed: u64, tally: &mut Tally) {
    let rng = &mut Rng::with_seed(seed);
    let room = Room::random(rng);
    let (script, level) = (random_script(&room, rng), room.level());
    let mut faults = Vec::new();
    let mut frame = 0;
    let watched = script.play(&level, steady(240.0), |mover| {
        let mut fault = |what: String| faults.push(format!("{what} at {:?}", mover.time()));
        let depth = -room.clearance(mover.position(), mover.tuning().radius, height(mover));
        tally.deepest = tally.deepest.max(depth);
        if depth > MAX_DEPTH || !room.contains(mover.position()) || !mover.velocity().is_finite() {
            fault(format!("{depth} m deep at {}", mover.position()));
        }
        frame += 1;
        // Running out of work is the last resort, and must not be what gets the body through.
        if frame % 120 == 0 && format!("{mover:?}").contains("Stalled") {
            fault("stalled".into());
        }
        if frame % 120 == 0 {
            match walks_away(*mover, &room, &level, rng) {
                Some(true) => tally.walks_away += 1,
                Some(false) => fault(format!("stuck at {}", mover.position())),
                None => {}
            }
        }
    });

    let counted = Counted(&level, Cell::new(0));
    let hz = rng.choice(RATES).unwrap();
    let others =
        [script.play(&counted, steady(hz), |_| {}), script.play(&level, jitter(seed), |_| {})];
    if others.iter().any(|other| other.bits() != watched.bits()) {
        faults.push("differs between rates".into());
    }
    if let Some(time) = watched.times(|kind| *kind == EventKind::Crushed).first() {
        faults.push(format!("crushed by still solids at {time}"));
    }
    tally.faults.extend(faults.first().map(|fault| format!("seed {seed}: {fault}")));
    tally.landings += watched.times(|kind| matches!(kind, EventKind::Landed { .. })).len();
    tally.contacts += watched.times(|kind| matches!(kind, EventKind::Contact { .. })).len();
    tally.wedges += watched.times(|kind| *kind == EventKind::Wedged).len();
    tally.sweeps += counted.1.get();
    tally.most_sweeps_in_a_minute = tally.most_sweeps_in_a_minute.max(counted.1.get());
}

fn soak(seeds: impl IntoIterator<Item = u64>) {
    let mut tally = Tally::default();
    for seed in seeds {
        soak_minute(seed, &mut tally);
    }
    println!("{tally:#?}");
    assert!(tally.faults.is_empty());
    assert!(tally.walks_away > 0 && tally.landings > 0 && tally.contacts > 0);
}

#[test]
fn short_soak() {
    // The later seeds have shallow creases, tight gaps, half-steps, a thin hull, and the edge of a
    // step with a steep slope beneath it.
    soak((0..12).chain([1611, 1734, 2293, 2387, 5045, 7466]));
}

#[test]
#[ignore = "5,000 simulated minutes; run it in a release build"]
fn long_soak_first_half() {
    soak(0..5000);
}

#[test]
#[ignore = "5,000 simulated minutes; run it in a release build"]
fn long_soak_second_half() {
    soak(5000..10_000);
}

#[test]
fn moving_solids_never_squeeze_the_body_out_of_the_room() {
    let mut crushes = 0;
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut room = Room::random(rng);
        let mut script = random_script(&room, rng);
        script.duration /= 3;
        for _ in 0..20 {
            let (velocity, passing) = (scatter(rng) * 6.0, between(rng, 2.0, 18.0));
            let start = scatter(rng) * room.half - velocity * passing;
            room.solids.push(Solid::cuboid(scatter(rng).abs() * 8.0).at(start).moving(velocity));
        }
        let level = room.level();
        let run = script.play(&level, steady(144.0), |mover| {
            let depth = -room.clearance(mover.position(), mover.tuning().radius, height(mover));
            assert!(room.contains(mover.position()), "seed {seed} left at {:?}", mover.time());
            assert!(
                depth <= MAX_DEPTH,
                "seed {seed} is {depth} m into a still solid at {:?}",
                mover.time()
            );
        });
        assert_eq!(run.bits(), script.play(&level, jitter(seed), |_| {}).bits(), "seed {seed}");
        crushes += run.times(|kind| *kind == EventKind::Crushed).len();
    }
    assert!(crushes > 0);
}

#[test]
fn a_body_that_is_going_nowhere_is_still() {
    let mut resting = 0;
    // The seeds after the range are rooms with awkward corners, creases and half-steps.
    for seed in (0..40).chain([134, 166, 323, 748, 974, 1088, 1122, 2057]) {
        let rng = &mut Rng::with_seed(seed);
        let room = Room::random(rng);
        let (mut script, level) = (random_script(&room, rng), room.level());
        script.duration = Duration::from_secs(30);
        script.inputs.truncate(12);
        let mut path = Vec::new();
        script.play(&level, steady(100.0), |mover| path.push(mover.position()));
        // Creeping on is allowed. Going to and fro is not.
        let last = &path[path.len() - 100..];
        let (net, total) =
            (last[0].distance(last[99]), last.windows(2).map(|w| w[0].distance(w[1])).sum::<f64>());
        if net < 0.02 {
            assert!(total <= 1.5 * net + 1e-4, "seed {seed} wandered {total} m to move {net} m");
            resting += 1;
        }
    }
    assert!(resting > 20);
}
