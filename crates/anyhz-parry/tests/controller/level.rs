//! The level by itself.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Sweep, World};
use anyhz_parry::{Cause, Level, Solid};
use fastrand::Rng;

use crate::room::{Room, scatter};
use crate::scene::*;
use crate::script::Script;
use crate::soak::random_script;

#[test]
fn sweeps_stop_where_parrys_own_distance_reaches_zero() {
    let mut hits = 0;
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let room = Room::random(rng);
        let level = room.level();
        for _ in 0..100 {
            let sweep = Sweep::new(0.3, 1.5, (scatter(rng) * room.half).abs(), scatter(rng) * 4.0);
            let clearance =
                |fraction: f64| room.clearance(sweep.from + sweep.motion * fraction, 0.3, 1.5);
            let fraction = level.sweep(&sweep).map(|hit| hit.fraction);
            if clearance(0.0) < 0.0 {
                assert_eq!(fraction, Some(0.0));
                continue;
            }
            assert!(
                (0..=40).all(|i| clearance(fraction.unwrap_or(1.0) * f64::from(i) / 40.0) > -1e-5)
            );
            assert!(fraction.is_none_or(|fraction| clearance(fraction) < 1e-5));
            hits += usize::from(fraction.is_some());
        }
    }
    assert!(hits > 300);
}

#[test]
fn a_frame_allocates_nothing() {
    let rng = &mut Rng::with_seed(7);
    let mut room = Room::random(rng);
    let script = random_script(&room, rng);
    let (vertices, faces) = crate::terrain::terrain(100, 0.25, |_, _| 0.0);
    room.solids.push(Solid::mesh(vertices, faces));
    let level = room.level();
    let (mut mover, mut events) = (script.start(&level), 0);
    let counted = allocation_counter::measure(|| {
        events = mover.replay(&script.inputs, script.duration, &level).unwrap().count();
    });
    assert!(events > 10);
    assert_eq!(counted.count_total, 0);
}

#[test]
fn bad_solids_are_refused_with_their_place_and_cause() {
    let line = [[0.0; 3], [1.0; 3], [2.0; 3], [3.0; 3]];
    let cases = [
        (Solid::cuboid([1.0, f64::NAN, 1.0]), "size must be a finite number"),
        (Solid::cuboid([1.0, -1.0, 1.0]), "but is -1.0"),
        (Solid::sphere(f64::INFINITY), "radius"),
        (Solid::capsule(1.0, 1.0), "height"),
        (Solid::sphere(1.0).at([f64::NAN; 3]), "position"),
        (Solid::sphere(1.0).moving([1e300; 3]), "velocity"),
        (Solid::sphere(1.0).rotated(DQuat::from_array([0.0; 4])), "rotation"),
        (Solid::sphere(1.0).friction_scale(-1.0), "friction_scale"),
        (Solid::mesh(line, [[0, 1, 7]]), "vertex 7, but there are only 4"),
        (Solid::mesh(line, [[0, 1, 2], [3, 3, 3]]), "no triangle"),
        (Solid::mesh(line, []), "no triangle"),
        (Solid::mesh([[f64::NAN; 3]], []), "a vertex"),
        (Solid::convex_hull(line), "no triangle"),
        (Solid::convex_hull([[1.0; 3]; 5]), "no triangle"),
        (Solid::convex_hull(Vec::<DVec3>::new()), "no triangle"),
    ];
    for (solid, expected) in cases {
        let message = Level::new([Solid::sphere(1.0), solid]).unwrap_err().to_string();
        assert!(message.starts_with("solid 1: ") && message.contains(expected), "{message}");
    }
    let missing = Level::default().set_velocity(0, DVec3::X, Duration::ZERO).unwrap_err();
    assert_eq!(missing.cause, Cause::NoSuchSolid);
}

#[test]
fn degenerate_triangles_and_flat_shapes_are_tolerated() {
    let corners =
        [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0], [-9.0, 0.0, 9.0], [0.0; 3]];
    let floors = [
        Solid::mesh(corners, [[0, 0, 0], [0, 1, 2], [0, 4, 2], [1, 1, 3], [0, 2, 3], [0, 2, 3]]),
        Solid::convex_hull(corners),
        Solid::cuboid([18.0, 0.0, 18.0]),
    ];
    for floor in floors {
        let run = Script::new(1.0).walk(0.6, 0.8).run(&Level::new([floor]).unwrap());
        assert_near(run.mover.position(), DVec3::new(0.6, 0.0, 0.8) * walked(1.0), EXACT);
    }
}
