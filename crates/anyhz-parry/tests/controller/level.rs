//! The level by itself.

use std::time::Duration;

use anyhz::glam::{DAffine3, DQuat, DVec3};
use anyhz::{Hit, Sweep, World};
use anyhz_parry::{Cause, Collider, Level, Solid};
use fastrand::Rng;

use crate::piece::{Form, Piece};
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
    room.pieces.push(Piece::new(Form::Mesh(vertices, faces), DVec3::ZERO, DQuat::IDENTITY));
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

#[test]
fn a_transformed_collider_matches_the_same_shape_built_in_place() {
    let rng = &mut Rng::with_seed(3);
    let mut hits = 0;
    for _ in 0..200 {
        let (stretch, turn, shift) =
            (scatter(rng).abs() + 0.5, DQuat::from_scaled_axis(scatter(rng) * 3.0), scatter(rng));
        let points = [(); 6].map(|()| scatter(rng) * 2.0);
        let (stretched, faces) = (points.map(|point| point * stretch), [[0, 1, 2], [3, 4, 5]]);
        let pairs = [
            (Solid::cuboid([1.0; 3]), Solid::cuboid(stretch), stretch),
            (Solid::cylinder(0.5, 2.0), Solid::cylinder(1.0, 4.0), DVec3::splat(2.0)),
            (Solid::convex_hull(points), Solid::convex_hull(stretched), stretch),
            (
                Solid::mesh(points, faces).one_sided(),
                Solid::mesh(stretched, faces).one_sided(),
                stretch,
            ),
        ];
        for (unit, built, scale) in pairs {
            let from = scatter(rng).normalize() * 8.0;
            let sweep = Sweep::new(0.3, 1.5, from, -from);
            let transform = DAffine3::from_scale_rotation_translation(scale, turn, shift);
            let found =
                Collider::new(unit).unwrap().sweep(&sweep, transform).map(|hit| hit.fraction);
            let expected = Level::new([built.rotated(turn).at(shift)])
                .unwrap()
                .sweep(&sweep)
                .map(|hit| hit.fraction);
            assert!(
                (found.unwrap_or(2.0) - expected.unwrap_or(2.0)).abs() < EXACT,
                "{found:?} is not {expected:?}"
            );
            hits += usize::from(found.is_some());
        }
    }
    assert!(hits > 300);
}

#[test]
fn a_one_sided_floor_can_be_jumped_through_and_a_cylinder_stood_on() {
    let shelf = Solid::mesh([[-9.0, 3.0, -9.0], [0.0, 3.0, 9.0], [9.0, 3.0, -9.0]], [[0, 1, 2]]);
    for (shelf, height) in [(shelf.clone(), 0.0), (shelf.one_sided(), 3.0)] {
        let run = Script::new(3.0).moving([0.0, 14.0, 0.0]).run(&on_floor([shelf]));
        assert_near(run.mover.position(), [0.0, height, 0.0], EXACT);
    }
    let drum = on_floor([Solid::cylinder(2.0, 6.0).at([5.0, 0.0, 0.0])]);
    assert_near(
        Script::new(2.0).walk(1.0, 0.0).run(&drum).mover.position(),
        [2.6, 0.0, 0.0],
        EXACT,
    );
    assert_near(
        Script::new(2.0).from([6.0, 9.0, 1.0]).run(&drum).mover.position(),
        [6.0, 3.0, 1.0],
        EXACT,
    );
}

#[test]
fn a_thin_hull_has_no_dents() {
    let rng = &mut Rng::with_seed(5);
    for thickness in [1e-7, 1e-4, 1e-3, 1e-2] {
        for _ in 0..50 {
            let points = [(); 12].map(|()| scatter(rng) * DVec3::new(2.0, thickness, 2.0));
            let level = Level::new([Solid::convex_hull(points)]).unwrap();
            let inside = (points[0] + points[1] + points[2]) / 3.0;
            for side in [DVec3::Y, DVec3::NEG_Y] {
                let hit = level.sweep(&Sweep::new(0.1, 0.2, inside + side, -side * 2.0)).unwrap();
                assert!(points.iter().all(|&point| hit.normal.dot(point - hit.point) < EXACT));
            }
        }
    }
}

/// Points of a lattice fall on the same lines and planes, and on each other, in every way.
#[test]
fn a_hull_full_of_ties_holds_all_its_points_and_no_more() {
    let rng = &mut Rng::with_seed(7);
    for round in 0..400 {
        let depth = if round % 4 == 0 { 1 } else { 3 };
        let turn = DQuat::from_scaled_axis(scatter(rng) * f64::from(round % 3));
        let points =
            [(); 25].map(|()| turn * DVec3::from([3, depth, 3].map(|n| f64::from(rng.u8(0..n)))));
        let level = Level::new([Solid::convex_hull(points)]).unwrap();
        for point in points {
            let from = scatter(rng).normalize() * 6.0;
            let hit = level.sweep(&Sweep::new(0.1, 0.2, point + from - DVec3::Y * 0.1, -from));
            let Hit { point, normal, .. } = hit.unwrap();
            let reach = points.map(|it| normal.dot(it - point)).into_iter().fold(-1.0, f64::max);
            assert!(reach.abs() < 1e-6, "round {round}: {reach}");
        }
    }
}

#[test]
fn a_long_thin_hull_is_the_box_that_it_spans() {
    let rng = &mut Rng::with_seed(6);
    for size in [[0.05, 0.05, 100.0], [1e-3, 1e-3, 1e3], [1e-4, 2.0, 500.0], [0.0, 0.02, 100.0]] {
        for _ in 0..20 {
            let (size, turn) = (DVec3::from(size), DQuat::from_scaled_axis(scatter(rng) * 3.0));
            let corner =
                |i: u32| (DVec3::from([1, 2, 4].map(|bit| f64::from(i / bit % 2))) - 0.5) * size;
            let (aim, from) = (turn * (scatter(rng) * size / 2.0), scatter(rng).normalize() * 3.0);
            let sweep = Sweep::new(0.3, 1.5, aim + from, -from);
            let [hull, cuboid] = [Solid::convex_hull((0..8).map(corner)), Solid::cuboid(size)]
                .map(|solid| Level::new([solid.rotated(turn)]).unwrap().sweep(&sweep).unwrap());
            assert!((hull.fraction - cuboid.fraction).abs() < EXACT, "{size}");
        }
    }
}
