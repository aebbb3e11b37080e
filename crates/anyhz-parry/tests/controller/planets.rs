//! Walking round a point gravity.

use std::cell::Cell;
use std::f64::consts::TAU;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Down, EventKind, Gravity, Input, Key, Motion};
use anyhz_parry::{Level, Solid};
use parry3d_f64::shape::Ball;

use crate::guides::playing;
use crate::scene::*;
use crate::script::{Counted, Script, steady};

pub fn sky(radius: f64) -> Solid {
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
fn a_walk_to_the_other_pole_arrives_there() {
    for (shape, radius) in SHAPES.into_iter().zip([6.0, 12.0, 20.0]) {
        let level = Level::new([Solid::sphere(radius), sky(radius)]).unwrap();
        let script = Script::new(10.0).shaped(shape).from(DVec3::Y * radius);
        let run = script.at(0.0, Input::WalkTo(DVec3::NEG_Y * radius)).run_stored(&level);
        assert_eq!(run.times(|kind| *kind == EventKind::Arrived).len(), 1);
        assert_near(run.mover.position(), DVec3::NEG_Y * radius, 0.01);
    }
}

#[test]
fn a_level_flight_goes_round_a_planet() {
    let level = Level::new([Solid::sphere(10.0), sky(10.0)]).unwrap();
    let script =
        Script::new(10.0).from(DVec3::Y * 13.0).tuned(|it| it.flying = true).walk(1.0, 0.0);
    let mover = script.run_stored(&level).mover;
    // It goes along tangents of up to a degree, and each rises by half of that.
    let most = 10.0 * mover.velocity().length() * 0.5_f64.to_radians();
    let rise = mover.position().length() - 13.0;
    assert!((0.0..most).contains(&rise), "{rise} of {most}");
}

#[test]
fn a_warp_ends_on_its_target_round_a_planet_or_in_a_hollow_one() {
    let (points, faces) = Ball::new(10.0).to_trimesh(400, 200);
    let shell = Solid::mesh(points, faces);
    let hollow = Solid::sphere(90.0).gravity(Gravity::new(Down::AwayFrom(DVec3::ZERO)));
    let planets = [([Solid::sphere(10.0), sky(10.0)], 10.0), ([shell, hollow], -9.999)];
    for (solids, height) in planets {
        let (level, start) = (Level::new(solids).unwrap(), DVec3::Y * height);
        for (angle, leap) in [(0.2, 0.0), (0.6, 0.0), (2.5, 0.0), (0.6, 0.1), (0.6, 2.0)] {
            let target = DQuat::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), angle) * start;
            let keys = [Key::new(0.5, [0.0, leap, -1.0]), Key::new(1.0, [0.0, 0.0, -2.0])];
            let script = playing(Script::new(1.5).from(start), 0.1, &Motion::new(&keys).unwrap());
            let run = script.at(0.1, Input::Warp(target)).run_stored(&level);
            // In the air it goes along tangents, which rise a little.
            assert_near(run.mover.position(), target, if leap > 0.0 { 0.07 } else { 0.002 });
        }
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

#[test]
fn a_jump_has_one_apex_at_any_speed_under_that_of_an_orbit() {
    for (radius, speed) in [6.0, 9.0, 30.0].into_iter().flat_map(|it| (0..7).map(move |n| (it, n)))
    {
        let level = Level::new([Solid::sphere(radius), sky(radius)]).unwrap();
        let script = Script::new(3.0).from(DVec3::Y * radius).at(0.1, Input::Jump(true));
        let script = script.tuned(|tuning| tuning.air = decaying(0.0));
        let shove = Input::Impulse(DVec3::X * (1.5 * f64::from(speed)));
        let (mut apexes, mut highest) = (Vec::new(), 0.0_f64);
        script.at(0.11, shove).follow(&level, steady(500.0), |event, mover| {
            highest = highest.max(mover.position().length());
            if event.is_some_and(|event| event.kind == EventKind::Apex) {
                apexes.push(mover.position().length());
            }
        });
        assert_eq!(apexes.len(), 1, "on {radius} m, at speed {speed}");
        assert!(highest - apexes[0] < SURFACE);
    }
}

/// A segment in the air takes a few queries, and lasts for 8 ms or more.
#[test]
fn a_glide_is_cheap_on_a_planet_and_over_a_lift() {
    let queries = |level, script: Script| {
        let world = Counted(level, Cell::new(0));
        script.walk(1.0, 0.0).at(0.1, Input::Jump(true)).play(&world, steady(60.0), |_| {});
        world.1.get()
    };
    let script = Script::new(2.0).tuned(|tuning| tuning.jump_height = 3.0);
    for radius in [6.0, 9.0, 30.0] {
        let planet = Level::new([Solid::sphere(radius), sky(radius)]).unwrap();
        let count = queries(planet, script.clone().from(DVec3::Y * radius));
        assert!(count < 2000, "{count} on {radius} m");
    }
    for carry in (1..40).map(|tenths| DVec3::Y * (0.37 * f64::from(tenths) - 7.0)) {
        let lift = Level::new([block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]).moving(carry)]);
        let count = queries(lift.unwrap(), script.carried(carry));
        assert!(count < 2000, "{count} at {carry}");
    }
}
