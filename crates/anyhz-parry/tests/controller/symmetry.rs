//! Changes to the start, the inputs and the world that must change the path in a known way, or not
//! at all. They need no stored answer, so they run in the rooms of the soak.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use anyhz::glam::{DAffine3, DQuat, DVec2, DVec3};
use anyhz::{BodyShape, Input, Mode, Tuning};
use anyhz_moves::Moves;
use anyhz_parry::Level;
use fastrand::Rng;

use crate::piece::Piece;
use crate::room::{between, scatter};
use crate::scene::SHAPES;
use crate::script::{Script, steady};
use crate::soak::{Stage, chosen_seeds, free_spot, minute, random_tip};

/// Random play makes much of a rounding, so the body starts afresh after this many seconds.
const TRIAL: f64 = 1.5;
const TRIALS: u32 = 16;

/// In metres.
const SAME_PLACE: f64 = 0.02;

/// What is done to a scene: a map of all space, something to the list of its solids, a turn of all
/// of it with its up, and a steady velocity.
struct Change {
    map: DAffine3,
    pieces: Vec<Piece>,
    tip: DQuat,
    carry: DVec3,
}

/// Checks that no more than one trial in a hundred ends elsewhere. Those are ties, such as which
/// side of an edge the body falls on.
fn assert_symmetry(change: impl Fn(&[Piece], &Tuning, &mut Rng) -> Change) {
    assert_symmetry_at(1.0, change);
}

/// The same, for rooms that are first scaled by `size`.
fn assert_symmetry_at(size: f64, change: impl Fn(&[Piece], &Tuning, &mut Rng) -> Change) {
    let sized = DAffine3::from_scale(DVec3::splat(size));
    let (mut trials, mut strays) = (0, Vec::new());
    for (seed, shape) in chosen_seeds(12).zip(SHAPES.into_iter().cycle()) {
        let (minute, rng) = (minute(shape, seed), &mut Rng::with_seed(seed));
        let mut script = minute.script;
        script.duration = Duration::from_secs_f64(TRIAL * f64::from(TRIALS));
        for trial in 1..TRIALS {
            let start = Duration::from_secs_f64(TRIAL * f64::from(trial) + 1e-6);
            // A buried body looks for room along the axes.
            let Tuning { radius, height, .. } = script.tuning;
            let position = std::iter::repeat_with(|| free_spot(&minute.room, &script.tuning, rng))
                .take(100)
                .find(|&spot| !minute.room.is_near_moving_solid(spot, radius, height, start))
                .unwrap_or(DVec3::Y * 1000.0);
            script.inputs.push((start, Input::Teleport { position, velocity: DVec3::ZERO }));
        }
        script.inputs.sort_by_key(|&(time, _)| time);

        let mut change = change(&minute.room.pieces, &script.tuning, rng);
        // The moves' own lengths and axes are not mapped.
        let moves = minute.moves.filter(|_| change.map == DAffine3::IDENTITY);
        change.map *= sized;
        let [plain, changed] =
            [moved(&minute.room.pieces, sized), change].map(|it| ends(&script, moves, &it));
        for (trial, (plain, changed)) in plain.into_iter().zip(changed).enumerate() {
            let distance = changed.distance(plain);
            strays.extend((distance > SAME_PLACE).then_some((seed, trial, distance)));
            trials += 1;
        }
    }
    println!("{} of {trials} strayed: {strays:.3?}", strays.len());
    assert!(strays.len() * 100 <= trials);
}

/// Where each trial ends in the mapped scene, mapped back.
fn ends(script: &Script, moves: Option<Moves>, change: &Change) -> Vec<DVec3> {
    let (&Change { map, tip, carry, .. }, mut ends) = (change, Vec::new());
    let whole = DAffine3::from_quat(tip) * map;
    let pieces = change.pieces.iter().map(|piece| piece.mapped(whole));
    let solids = pieces.map(|piece| Piece { velocity: piece.velocity + carry, ..piece }.solid());
    let script = mapped(script, map).tipped(tip).carried(carry);
    let stage = Stage::of(Level::new(solids).unwrap());
    stage.play((&script, moves), steady(1.0 / TRIAL), |event, mover| {
        let aboard = mover.position() - carry * mover.time().as_secs_f64();
        ends.extend(event.is_none().then(|| whole.inverse().transform_point3(aboard)));
    });
    ends
}

fn mapped(script: &Script, map: DAffine3) -> Script {
    let (point, vector) = (|it| map.transform_point3(it), |it| map.transform_vector3(it));
    let scale = vector(DVec3::Y).y;
    let way = |way: DVec2| {
        let way = vector(DVec3::new(way.x, 0.0, way.y)) / scale;
        DVec2::new(way.x, way.z)
    };
    let input = |&(time, input): &(Duration, Input)| match input {
        Input::Walk(walk) => (time, Input::Walk(way(walk))),
        Input::Dash(dash) => (time, Input::Dash(way(dash))),
        Input::Impulse(impulse) => (time, Input::Impulse(vector(impulse))),
        Input::Teleport { position, velocity } => {
            (time, Input::Teleport { position: point(position), velocity: vector(velocity) })
        }
        _ => (time, input),
    };
    let mut tuning = script.tuning;
    tuning.force = vector(tuning.force.into()).into();
    let laws = [&mut tuning.ground, &mut tuning.air]
        .into_iter()
        .flat_map(|it| [&mut it.speed, &mut it.acceleration, &mut it.braking, &mut it.stop_speed]);
    let lengths = [
        &mut tuning.gravity,
        &mut tuning.terminal_velocity,
        &mut tuning.glide_terminal_velocity,
        &mut tuning.jump_height,
        &mut tuning.dash_speed,
        &mut tuning.radius,
        &mut tuning.height,
        &mut tuning.crouch_height,
        &mut tuning.step_height,
        &mut tuning.min_step_depth,
        &mut tuning.corner_nudge,
    ];
    laws.chain(lengths).for_each(|length| *length *= scale);
    let inputs = script.inputs.iter().map(input).collect();
    Script { tuning, position: point(script.position), inputs, ..*script }
}

fn moved(pieces: &[Piece], map: DAffine3) -> Change {
    Change { map, ..recast(pieces.to_vec()) }
}

fn recast(pieces: Vec<Piece>) -> Change {
    Change { map: DAffine3::IDENTITY, pieces, tip: DQuat::IDENTITY, carry: DVec3::ZERO }
}

#[test]
fn a_turn_about_up_turns_the_path() {
    assert_symmetry(|pieces, tuning, rng| {
        // A side view and a box keep to the axes.
        let angle = match (tuning.mode, tuning.shape) {
            (Mode::SideView, _) => PI,
            (_, BodyShape::Box) => FRAC_PI_2 * f64::from(rng.u8(1..4)),
            _ => between(rng, 0.0, TAU),
        };
        moved(pieces, DAffine3::from_rotation_y(angle))
    });
}

#[test]
fn a_mirror_mirrors_the_path() {
    assert_symmetry(|pieces, _, _| moved(pieces, DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0))));
}

#[test]
fn a_shift_of_up_to_100_km_shifts_the_path() {
    assert_symmetry(|pieces, _, rng| moved(pieces, DAffine3::from_translation(scatter(rng) * 1e5)));
}

/// The axes along which a body can be carried. From above it has no ground to be carried by.
fn ways_aboard(tuning: &Tuning) -> DVec3 {
    match tuning.mode {
        Mode::TopDown => DVec3::ZERO,
        Mode::SideView => DVec3::ONE.with_z(0.0),
        _ => DVec3::ONE,
    }
}

#[test]
fn a_train_carries_the_path() {
    assert_symmetry(|pieces, tuning, rng| Change {
        carry: scatter(rng).with_y(0.0) * ways_aboard(tuning) * 30.0,
        ..recast(pieces.to_vec())
    });
}

#[test]
fn a_lift_carries_the_path() {
    assert_symmetry(|pieces, tuning, rng| Change {
        carry: DVec3::Y * ways_aboard(tuning) * between(rng, -10.0, 10.0),
        ..recast(pieces.to_vec())
    });
}

#[test]
fn tipping_it_all_with_up_tips_the_path() {
    assert_symmetry(|pieces, tuning, rng| Change {
        tip: random_tip(tuning, rng),
        ..recast(pieces.to_vec())
    });
}

/// Tolerances are a fixed millimetre for bodies of a person's size, and only beyond that do they
/// scale too. Scenarios are also scaled through that range.
#[test]
fn scaling_every_length_scales_the_path() {
    assert_symmetry_at(8.0, |pieces, _, rng| {
        moved(pieces, DAffine3::from_scale(DVec3::splat(between(rng, 1.0, 8.0))))
    });
}

#[test]
fn the_order_of_the_solids_makes_no_difference() {
    assert_symmetry(|pieces, _, rng| {
        let mut pieces = pieces.to_vec();
        rng.shuffle(&mut pieces);
        recast(pieces)
    });
}

#[test]
fn cutting_boxes_into_tiles_makes_no_difference() {
    assert_symmetry(|pieces, _, rng| {
        recast(pieces.iter().flat_map(|piece| piece.tiled(scatter(rng) * 0.4 + 0.5)).collect())
    });
}

#[test]
fn cutting_boxes_into_triangles_makes_no_difference() {
    assert_symmetry(|pieces, _, _| recast(pieces.iter().map(Piece::triangulated).collect()));
}
