//! Walking round a point gravity.

use std::f64::consts::TAU;

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{Down, EventKind, Gravity, Input};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;
use parry3d_f64::math::Pose;
use parry3d_f64::query::contact as depth_between;
use parry3d_f64::shape::{Ball, SharedShape};

use crate::piece::{Form, Piece};
use crate::room::{between, scatter};
use crate::scene::*;
use crate::script::{Script, steady};
use crate::soak::chosen_seeds;

fn sky(radius: f64) -> Solid {
    Solid::sphere(9.0 * radius).gravity(Gravity::new(Down::Toward(DVec3::ZERO)))
}

#[test]
fn a_held_walk_goes_round_a_great_circle_through_the_poles() {
    for (shape, radius) in SHAPES.into_iter().zip([20.0, 6.0, 300.0]) {
        let level = Level::new([Solid::sphere(radius), sky(radius)]).unwrap();
        let script = Script::new(8.0).shaped(shape).from(DVec3::Y * radius).walk(0.6, 0.8);
        let run = script.run_stored(&level);
        let turn = DQuat::from_axis_angle(DVec3::new(0.8, 0.0, -0.6), walked(8.0) / radius);
        assert_eq!(run.story(), ["in"]);
        assert_near(run.mover.position(), turn * script.position, 0.15);
        assert!(run.mover.up().angle_between(run.mover.position()) < 0.02);

        let mut last = DQuat::IDENTITY;
        script.play(&level, steady(240.0), |mover| {
            let turn = std::mem::replace(&mut last, mover.drawn_pose().1).angle_between(last);
            assert!(turn < 1.5 * 8.0 / radius / 240.0, "the view leapt by {turn}");
        });
    }
}

#[test]
fn a_rider_keeps_its_spot_on_a_planet_that_moves_and_spins() {
    let (velocity, spin) = (DVec3::new(3.0, -4.0, 5.0), DVec3::Z * 0.2);
    let level =
        Level::new([Solid::sphere(20.0).spinning(spin), sky(20.0)].map(|it| it.moving(velocity)));
    let script = Script::new(10.0).from(DVec3::Y * 20.0).moving(velocity - DVec3::X * 4.0);
    let run = script.run_stored(&level.unwrap());
    let spot = DQuat::from_scaled_axis(spin * 10.0) * script.position + velocity * 10.0;
    assert_near(run.mover.position(), spot, 0.02);
}

#[test]
fn a_hundred_laps_of_a_mesh_planet_have_no_landing() {
    let (vertices, faces) = Ball::new(5.0).to_trimesh(24, 12);
    let level = Level::new([Solid::mesh(vertices, faces), sky(5.0)]).unwrap();
    let script = Script::new(100.0 * TAU * 5.0 / 8.0).from(DVec3::Y * 5.0).walk(0.28, 0.96);
    let run = script.play(&level, steady(1.0), |mover| assert!(mover.is_grounded()));
    assert_eq!(run.story(), ["in"]);
}

/// Random play among rocks, with each frame checked against parry's own distances.
#[test]
fn soak_on_planets() {
    let mut faults = Vec::new();
    for (seed, shape) in chosen_seeds(6).zip(SHAPES.into_iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let radius = between(rng, 5.0, 25.0);
        let globe = Piece::new(Form::Capsule { radius, length: 0.0 }, DVec3::ZERO, DQuat::IDENTITY);
        let mut rock = |_| {
            let (place, size) = (scatter(rng).normalize() * radius, scatter(rng).abs() * 3.0 + 0.1);
            Piece::new(Form::Cuboid(size), place, DQuat::from_scaled_axis(scatter(rng) * 3.0))
        };
        let pieces: Vec<_> = (0..(radius * 6.0) as u32).map(&mut rock).chain([globe]).collect();
        let level = Level::new(pieces.iter().map(Piece::solid).chain([sky(radius)])).unwrap();
        let solids: Vec<_> = pieces.iter().flat_map(Piece::shapes).collect();

        let mut script = Script::new(60.0).shaped(shape).from(DVec3::Y * (radius + 4.0));
        for time in (0..200).map(|place| f64::from(place) * 0.3) {
            let input = match rng.u8(..8) {
                0..4 => Input::Walk(DVec2::from_angle(between(rng, 0.0, TAU))),
                4..7 => Input::Jump(rng.bool()),
                _ => Input::Impulse(scatter(rng) * 8.0),
            };
            script = script.at(time, input);
        }
        let body = match shape {
            anyhz::BodyShape::Capsule => SharedShape::capsule_y(0.5, 0.395),
            anyhz::BodyShape::Cylinder => SharedShape::cylinder(0.895, 0.395),
            _ => SharedShape::cuboid(0.395, 0.895, 0.395),
        };
        let mut seen = Vec::new();
        let run = script.follow(&level, steady(20.0), |event, mover| {
            let pose = Pose::from_parts(mover.body().centre(), mover.orientation());
            let is_in = |(place, solid): &(Pose, SharedShape)| {
                let is_near = place.translation.distance(pose.translation) < 4.0
                    || place.translation == DVec3::ZERO;
                is_near && depth_between(&pose, &*body, place, &**solid, 0.0).unwrap().is_some()
            };
            let fault = match event.map(|event| event.kind) {
                Some(EventKind::Stalled | EventKind::Crushed) => Some("jammed"),
                None if solids.iter().any(is_in) => Some("in a solid"),
                None if mover.up().angle_between(pose.translation) > 0.1 => Some("leaning"),
                _ => None,
            };
            seen.extend(fault.map(|fault| (seed, fault, mover.time())));
        });
        faults.extend(seen.first().copied());
        assert_eq!(script.play(&level, steady(1.0), |_| {}).bits(), run.bits());
    }
    assert!(faults.is_empty(), "{faults:?}");
}
