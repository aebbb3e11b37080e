//! Bodies whose up turns as they play, which the usual judge has no frame for. Each frame is checked
//! against parry's own overlaps.

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::time::Duration;

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{BodyShape, EventKind, Input, Mover};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;
use parry3d_f64::bounding_volume::BoundingVolume;
use parry3d_f64::math::Pose;
use parry3d_f64::query;
use parry3d_f64::shape::SharedShape;

use super::chosen_seeds;
use super::judge::SHAKES;
use super::play::free_spot;
use crate::piece::{Form, Piece};
use crate::planets::sky;
use crate::room::{Room, between, scatter};
use crate::scene::SHAPES;
use crate::script::{Script, steady};
use crate::swing::Swing;

type Fault = (&'static str, Duration);

/// Checks a `minute` of each of the chosen seeds, with the shapes in turn.
fn soak(count: u64, minute: impl Fn(BodyShape, &mut Rng) -> Option<Fault>) {
    let play = |seed| minute(SHAPES[seed as usize % 3], &mut Rng::with_seed(seed));
    let faults: Vec<_> = chosen_seeds(count).filter_map(|seed| Some((seed, play(seed)?))).collect();
    assert!(faults.is_empty(), "{faults:?}");
}

/// A minute of walks, jumps and shoves.
fn romp(shape: BodyShape, rng: &mut Rng) -> Script {
    (0..200).fold(Script::new(60.0).shaped(shape), |script, place| {
        let input = match rng.u8(..8) {
            0..4 => Input::Walk(DVec2::from_angle(between(rng, 0.0, TAU))),
            4..7 => Input::Jump(rng.bool()),
            _ => Input::Impulse(scatter(rng) * 8.0),
        };
        script.at(f64::from(place) * 0.3, input)
    })
}

/// Plays among `pieces` and under a `sky`. `is_amiss` is one more check of each frame.
fn first_fault(
    script: &Script,
    (pieces, sky): (&[Piece], Option<Solid>),
    is_amiss: impl Fn(&Mover) -> bool,
) -> Option<Fault> {
    let level = Level::new(pieces.iter().map(Piece::solid).chain(sky)).unwrap();
    let solids = pieces.iter().flat_map(Piece::shapes);
    let solids: Vec<_> = solids.map(|(at, it)| (it.compute_aabb(&at), at, it)).collect();
    // It is 5 mm thinner all round.
    let body = match script.tuning.shape {
        BodyShape::Capsule => SharedShape::capsule_y(0.5, 0.395),
        BodyShape::Cylinder => SharedShape::cylinder(0.895, 0.395),
        _ => SharedShape::cuboid(0.395, 0.895, 0.395),
    };
    let is_in_solid = |mover: &Mover| {
        let pose = Pose::from_parts(mover.body().centre(), mover.orientation());
        let bounds = body.compute_aabb(&pose);
        let mut near = solids.iter().filter(|(other, ..)| other.intersects(&bounds));
        near.any(|(_, at, it)| query::intersection_test(&pose, &*body, at, &**it).unwrap())
    };
    let (mut swing, mut reversals) = (Swing::at(script.position), VecDeque::new());
    // On bumpy ground the middle rightly swings to and fro, so this watches what the body turns about.
    let pivot = if script.tuning.shape == BodyShape::Capsule { 0.4 } else { 0.0 };
    let mut is_shaking = |mover: &Mover| {
        reversals.retain(|&then| then > script.last_input(mover.time()));
        reversals
            .extend(swing.reverses(mover.position() + mover.up() * pivot).then(|| mover.time()));
        reversals.len() >= SHAKES
    };

    let mut first = None;
    let run = script.follow(&level, steady(120.0), |event, mover| {
        let fault = match event.map(|event| event.kind) {
            Some(EventKind::Stalled | EventKind::Crushed) => Some("jammed"),
            None if is_in_solid(mover) => Some("in a solid"),
            None if is_shaking(mover) => Some("shaking"),
            None if is_amiss(mover) => Some("amiss"),
            _ => None,
        };
        first = first.or(fault.map(|fault| (fault, mover.time())));
    });
    assert_eq!(script.play(&level, steady(1.0), |_| {}).bits(), run.bits());
    first
}

fn in_a_room(mut script: Script, rng: &mut Rng) -> Option<Fault> {
    let mut room = Room::random(rng);
    room.body = script.tuning.shape;
    script.position = free_spot(&room, &script.tuning, rng);
    first_fault(&script, (&room.pieces, None), |mover| !room.contains(mover.body().centre()))
}

#[test]
fn soak_on_planets() {
    soak(6, |shape, rng| {
        let radius = between(rng, 5.0, 25.0);
        let globe = Piece::new(Form::Capsule { radius, length: 0.0 }, DVec3::ZERO, DQuat::IDENTITY);
        let mut rock = |_| {
            let (place, size) = (scatter(rng).normalize() * radius, scatter(rng).abs() * 3.0 + 0.1);
            Piece::new(Form::Cuboid(size), place, DQuat::from_scaled_axis(scatter(rng) * 3.0))
        };
        let pieces: Vec<_> = (0..(radius * 6.0) as u32).map(&mut rock).chain([globe]).collect();
        let script = romp(shape, rng).from(DVec3::Y * (radius + 4.0));
        let leans = |mover: &Mover| mover.up().angle_between(mover.body().centre()) > 0.1;
        first_fault(&script, (&pieces, Some(sky(radius))), leans)
    });
}

#[test]
fn soak_under_an_up_that_jumps() {
    soak(6, |shape, rng| {
        let mut script = romp(shape, rng);
        for (_, input) in script.inputs.iter_mut().skip(1).step_by(5) {
            *input = Input::Up(scatter(rng));
        }
        in_a_room(script, rng)
    });
}

#[test]
fn soak_with_up_from_the_ground() {
    soak(6, |shape, rng| in_a_room(romp(shape, rng).tuned(|it| it.up_from_ground = true), rng));
}
