//! Random players.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{
    Blend, BodyShape, Decay, Handling, Heading, Input, Key, Law, Mode, Motion, Name, Tether, Tuning,
};
use anyhz_moves::Moves;
use fastrand::Rng;

use crate::room::{Room, between, scatter};
use crate::script::Script;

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
        tuning.speed_along_slope = rng.bool();
        tuning.mode = rng.choice([Mode::Free, Mode::Free, Mode::SideView, Mode::TopDown]).unwrap();
    }
    tuning
}

/// A room, and a minute of play in it.
pub struct Minute {
    pub room: Room,
    pub script: Script,
    pub moves: Option<Moves>,
}

/// Has each law, ramp setting, nudge and force in some minutes. None is so strong that a full walk
/// cannot beat it.
pub fn widen(tuning: &mut Tuning, rng: &mut Rng) {
    let mut choose_law = |handling: &mut Handling, acceleration: [f64; 2]| {
        handling.law = rng.choice([Law::Decay, Law::Decay, Law::Approach, Law::Strafe]).unwrap();
        handling.acceleration = between(rng, acceleration[0], acceleration[1]);
        handling.braking = between(rng, 0.0, acceleration[1]);
        if handling.law == Law::Strafe {
            handling.friction = Decay::from_rate(rng.f64() * acceleration[0] / 6.0).unwrap();
            handling.stop_speed = between(rng, 0.0, 2.0);
        }
    };
    choose_law(&mut tuning.ground, [36.0, 120.0]);
    choose_law(&mut tuning.air, [10.0, 80.0]);
    let mut sometimes = || rng.u8(..4) == 0;
    let [has_lift, is_sledge, is_nudged, is_blown] = [(); 4].map(|()| sometimes());
    tuning.ramp_lift = has_lift;
    tuning.slope_gravity = f64::from(u8::from(is_sledge));
    tuning.corner_nudge = if is_nudged { between(rng, 0.02, 0.3) } else { 0.0 };
    if is_blown {
        let updraught = if rng.u8(..8) == 0 { 25.0 } else { 0.0 };
        tuning.force = (scatter(rng) * 2.5 + DVec3::Y * updraught).into();
    }
}

/// About half of the moves that need no zone, and presses of their buttons.
pub fn add_moves(script: &mut Script, rng: &mut Rng) -> Moves {
    fn maybe<T: Default>(rng: &mut Rng) -> Option<T> {
        rng.bool().then(T::default)
    }
    let mut moves = Moves::default();
    (moves.fly, moves.mantle, moves.grapple) = (maybe(rng), maybe(rng), maybe(rng));
    (moves.dash, moves.wall_jump, moves.slide) = (maybe(rng), maybe(rng), maybe(rng));
    (moves.wall_slide, moves.air_jump, moves.hop) = (maybe(rng), maybe(rng), maybe(rng));
    (moves.held_jump, moves.sprint) = (maybe(rng), maybe(rng));
    moves.wall_run = maybe(rng).filter(|_| script.tuning.mode == Mode::Free);
    for _ in 0..60 {
        let button = Name::new(rng.choice(["dash", "sprint", "grapple", "fly"]).unwrap()).unwrap();
        let input = match rng.u8(..6) {
            0 => Input::Aim(scatter(rng) + DVec3::Y * 0.3),
            1 => Input::Climb(f64::from(rng.i8(-1..=1))),
            _ => Input::Button(button, rng.bool()),
        };
        script.inputs.push((Duration::from_secs_f64(60.0 * rng.f64()), input));
    }
    script.inputs.sort_by_key(|&(time, _)| time);
    moves
}

/// The minute of one seed. A third of them have walls that lean, half have other laws and settings,
/// and one in eight has ready-made moves.
pub fn minute(shape: BodyShape, seed: u64) -> Minute {
    let extra = &mut Rng::with_seed(!seed);
    let leans = extra.u8(..3) == 0;
    let furnish = |room: Room| if leans { room.with_leaning_walls(extra) } else { room };
    widened(furnished_minute(shape, seed, furnish), extra)
}

/// The same on a floor of rubble, where a foot is seldom on one plane alone.
pub fn rubble_minute(shape: BodyShape, seed: u64) -> Minute {
    let extra = &mut Rng::with_seed(!seed);
    widened(furnished_minute(shape, seed, |room| room.with_rubble(extra)), extra)
}

fn widened(mut minute: Minute, extra: &mut Rng) -> Minute {
    if extra.bool() {
        widen(&mut minute.script.tuning, extra);
    }
    minute.moves = (extra.u8(..8) == 0).then(|| add_moves(&mut minute.script, extra));
    minute
}

/// The same, mostly on a rope.
pub fn roped_minute(shape: BodyShape, seed: u64) -> Minute {
    let (mut minute, rng) = (minute(shape, seed), &mut Rng::with_seed(seed ^ u64::from(u32::MAX)));
    let above_floor = |point: DVec3| point.with_y(point.y.abs());
    add_ropes(&mut minute.script, |rng| above_floor(scatter(rng) * minute.room.half), rng);
    minute
}

/// The same as an enemy plays it.
pub fn guided_minute(shape: BodyShape, seed: u64) -> Minute {
    let (mut minute, rng) = (minute(shape, seed), &mut Rng::with_seed(seed ^ u64::from(u32::MAX)));
    add_guides(&mut minute.script, |rng| scatter(rng) * minute.room.half, rng);
    minute
}

/// Ties a rope to a new `spot` every few seconds. It is let out to reach.
pub fn add_ropes(script: &mut Script, spot: impl Fn(&mut Rng) -> DVec3, rng: &mut Rng) {
    for time in (0..15).map(|i| Duration::from_secs(4 * i) + Duration::from_millis(123)) {
        let mut tether = Tether::new(spot(rng), between(rng, 2.0, 8.0));
        tether.steering = between(rng, 0.0, 10.0);
        script.inputs.push((time, Input::Tether((rng.u8(..8) > 0).then_some(tether))));
    }
    script.inputs.sort_by_key(|&(time, _)| time);
}

/// Makes each walk one to a `spot`, which may be out of reach, and each dash a root motion.
pub fn add_guides(script: &mut Script, spot: impl Fn(&mut Rng) -> DVec3, rng: &mut Rng) {
    for (time, input) in std::mem::take(&mut script.inputs) {
        let inputs = match input {
            Input::Walk(_) => vec![Input::WalkTo(spot(rng))],
            Input::Dash(_) => random_motion(rng).inputs().collect(),
            other => vec![other],
        };
        script.inputs.extend(inputs.into_iter().map(|input| (time, input)));
    }
}

/// A lunge, or a leap, of up to a second. Its middle key is marked, so that the judge knows of it.
fn random_motion(rng: &mut Rng) -> Motion {
    let (way, seconds) = (scatter(rng).with_y(0.0) * 4.0, between(rng, 0.3, 1.0));
    let top = if rng.bool() { DVec3::Y * rng.f64() } else { DVec3::ZERO };
    let keys = [Key::new(seconds / 2.0, way * rng.f64() + top), Key::new(seconds, way)];
    Motion::new(&keys).unwrap().marked("key", keys[0].time).unwrap()
}

/// The same with none of those. Tests name seeds of this for what their rooms hold, so it must not change.
pub fn plain_minute(shape: BodyShape, seed: u64) -> Minute {
    furnished_minute(shape, seed, |room| room)
}

/// Solids move through every fourth room. In half of those they spin, and in half of each kind they
/// turn round.
fn furnished_minute(shape: BodyShape, seed: u64, furnish: impl FnOnce(Room) -> Room) -> Minute {
    let rng = &mut Rng::with_seed(seed);
    let mut room = furnish(Room::random(rng));
    room.body = shape;
    let script = random_script(&room, rng);
    if seed % 4 == 3 {
        let top_spin = if seed % 8 == 7 { 1.0 } else { 0.0 };
        room.add_moving_solids(script.position, script.tuning.mode, top_spin, rng);
        if seed % 16 > 8 {
            room.add_reversals(rng);
        }
    }
    Minute { room, script, moves: None }
}

/// The shortest turn to a random up. A side view keeps to its plane.
pub fn random_tip(tuning: &Tuning, rng: &mut Rng) -> DQuat {
    let up = if tuning.mode == Mode::SideView { scatter(rng).with_z(0.0) } else { scatter(rng) };
    DQuat::from_rotation_arc(DVec3::Y, up.normalize())
}

/// A place where no still solid is in the way of a body.
pub fn free_spot(room: &Room, &Tuning { radius, height, .. }: &Tuning, rng: &mut Rng) -> DVec3 {
    let is_free = |&spot: &DVec3| room.contains(spot) && room.clearance(spot, radius, height) > 0.0;
    std::iter::repeat_with(|| scatter(rng) * room.half).find(is_free).unwrap()
}

/// A minute of random play, from a free spot.
pub fn random_script(room: &Room, rng: &mut Rng) -> Script {
    let mut script = Script::new(60.0).tuned(|tuning| *tuning = random_tuning(rng));
    script.tuning.shape = room.body;
    script.position = free_spot(room, &script.tuning, rng);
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

/// A minute of walking, jumping and crouching, from a new one of `spots` every ten seconds.
pub fn walker(spots: &[DVec3], rng: &mut Rng) -> Script {
    let mut script = Script::new(60.0).tuned(|tuning| *tuning = Tuning::default());
    for start in (0..6).map(|i| 10.0 * f64::from(i)) {
        let (position, mut time) = (*rng.choice(spots).unwrap(), start);
        script = script.at(start, Input::Teleport { position, velocity: DVec3::ZERO });
        if start == 0.0 {
            script.position = position;
        }
        while time < start + 10.0 {
            let direction = DVec2::from_angle(between(rng, 0.0, TAU));
            let input = match rng.u8(..10) {
                0..6 => Input::Walk(direction),
                6 => Input::Walk(direction * rng.f64()),
                7..9 => Input::Jump(rng.bool()),
                _ => Input::Crouch(rng.u8(..3) == 0),
            };
            script = script.at(time, input);
            time += 2.0 * rng.f64();
        }
    }
    script
}
