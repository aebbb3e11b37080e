//! Where several surfaces meet: a body goes on if it can, is still if it cannot, and never leaps.

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{BodyShape, Face, Input, Mode, World};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::between;
use crate::scene::*;
use crate::script::{Counted, Script, steady};

const FLAT: [BodyShape; 2] = [BodyShape::Cylinder, BodyShape::Box];

/// The move in each frame at 240 Hz.
fn moves(script: &Script, world: &dyn World) -> Vec<DVec3> {
    let mut path = vec![script.position];
    script.play(world, steady(240.0), |mover| path.push(mover.position()));
    path.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// A face that a capsule of the default size touches at the origin.
fn touched(normal: [f64; 3]) -> Solid {
    let normal = DVec3::from(normal).normalize();
    face(((DVec3::Y - normal) * 0.4).into(), normal)
}

#[test]
fn a_walk_leaves_ground_that_dips_under_a_crease() {
    let normals = [[-0.04, 0.89, 0.46], [-1.0, 0.0, 0.0], [0.71, 0.68, 0.17]];
    let level = Level::new(normals.map(touched)).unwrap();
    let end = Script::new(2.0).walk(-0.18, 0.98).run(&level).mover.position();
    assert!(end.z > 1.0, "{end}");
}

#[test]
fn a_box_slides_smoothly_along_a_bank_that_is_barely_steeper_than_the_ground() {
    let normals = [[0.25, 0.9, 0.35], [0.22, 0.8, 0.56]].map(|n| DVec3::from(n).normalize());
    let level = Level::new(normals.map(|normal| face([0.0; 3], normal))).unwrap();
    let script = Script::new(3.0).shaped(BodyShape::Box).from([0.4, 0.0, 0.4]).walk(-0.1, -0.99);
    let script =
        script.tuned(|tuning| (tuning.max_slope_degrees, tuning.step_height) = (32.0, 0.0));
    let crease = normals[0].cross(normals[1]).normalize();
    for moved in &moves(&script, &level)[24..] {
        assert!(moved.reject_from(crease).length() < EXACT && *moved != DVec3::ZERO, "{moved}");
    }
}

#[test]
fn a_bank_turns_a_walk_the_same_way_on_each_side_of_a_crest() {
    let crest = prism(&[[-9.0, 0.0], [0.0, 0.0], [9.0, -7.3], [-9.0, -7.3]]);
    let bank = face([-0.4, 0.0, 0.0], DVec3::new(3_f64.sqrt(), 1.0, 0.0) / 2.0);
    let level = Level::new([crest.rotated(DQuat::from_rotation_y(0.72)), bank]).unwrap();
    let script = Script::new(4.0).shaped(BodyShape::Box).walk(-0.96, -0.26);
    let run = script.run(&level);
    assert_close(run.mover.position().z, -0.26 * walked(4.0), SURFACE);
    assert!(run.mover.is_grounded() && run.story() == ["contact"]);
    assert!(moves(&script, &level).iter().all(|moved| moved.z < 0.0));
}

#[test]
fn a_kerb_beside_a_leaning_wall_costs_no_speed() {
    let rng = &mut Rng::with_seed(1);
    for shape in [SHAPES; 66].into_iter().flatten() {
        let (lean, top) = (between(rng, -12.0, 12.0).to_radians(), between(rng, 0.01, 0.3));
        let wall = face([0.0, 0.0, -0.9], DQuat::from_rotation_x(lean) * DVec3::Z);
        let world =
            on_floor([wall, block([4.0, 0.0, -9.0], [4.0 + between(rng, 0.2, 2.0), top, 9.0])]);
        let (into, along) = between(rng, 0.15, 1.0).sin_cos();
        let run = Script::new(3.0).shaped(shape).walk(along, -into).run_briefly(&world);
        let (end, case) = (run.mover.position(), format!("{shape:?}, {lean} rad, {top} m, {into}"));
        assert!(end.x > along * walked(3.0) - 0.02 && end.y.abs() < EXACT, "{case}: {end}");
        assert!(run.story().iter().all(|&event| event == "contact"), "{case}: {:?}", run.story());
    }
}

#[test]
fn a_sloping_kerb_takes_a_body_no_further_from_a_leaning_wall_than_its_rise_needs() {
    let rng = &mut Rng::with_seed(3);
    for shape in [SHAPES; 40].into_iter().flatten() {
        let (lean, top) = (between(rng, 2.0, 25.0).to_radians(), between(rng, 0.01, 0.2));
        let wall = face([0.0, 1.8, -0.6], DQuat::from_rotation_x(lean) * DVec3::Z);
        let far_top = top + between(rng, -0.005, 0.3);
        let kerb = prism(&[[4.0, 0.0], [4.0, top], [6.0, far_top], [6.0, 0.0]]);
        let script = Script::new(0.9).shaped(shape).walk(0.8, -0.6);
        let moves = moves(&script, &on_floor([wall, kerb]));
        let case = format!("{shape:?}, {lean} rad, {top} m to {far_top}");
        assert!(moves.iter().sum::<DVec3>().x > 4.5, "{case}");
        for moved in moves {
            assert!(moved.z <= moved.y.max(0.0) * lean.tan() + 0.005, "{case}: {moved}");
        }
    }
}

#[test]
fn a_body_that_glances_off_a_boulder_never_stands_still() {
    let rng = &mut Rng::with_seed(2);
    for shape in [SHAPES; 40].into_iter().flatten() {
        let radius = between(rng, 0.2, 0.8);
        let centre = [3.0, between(rng, -0.5, 0.5) * radius, between(rng, 0.41, 0.4 + radius)];
        let (world, script) = (on_floor([Solid::sphere(radius).at(centre)]), Script::new(1.0));
        let moves = moves(&script.shaped(shape).walk(1.0, 0.0), &world);
        assert!(moves.iter().all(|moved| moved.x > 1e-5), "{shape:?}, {radius} at {centre:?}");
    }
}

#[test]
fn in_a_corner_the_wall_that_was_met_last_is_listed_first() {
    for (shape, x, z) in SHAPES.into_iter().flat_map(|it| [-1.0, 1.0].map(|x| (it, x, -x))) {
        let (across, along) = (DVec3::X * x, DVec3::Z * z);
        for (near, far) in [(across, along), (along, across)] {
            let world = on_floor([face(near.into(), -near), face((far * 3.0).into(), -far)]);
            let run = Script::new(2.0).shaped(shape).walk(x, z).run_briefly(&world);
            let normals: Vec<_> = run.mover.walls().map(|wall| wall.normal.round()).collect();
            assert_eq!(normals, [-far, -near], "{shape:?}");
        }
    }
}

#[test]
fn a_shallow_corner_catches_a_body_that_would_only_swing_across_it() {
    for (shape, degrees) in SHAPES.into_iter().flat_map(|it| [1.0, 3.0, 10.0].map(|d: f64| (it, d)))
    {
        let side = |sign: f64| DQuat::from_rotation_y(sign * degrees.to_radians()) * DVec3::NEG_X;
        let world = on_floor([1.0, -1.0].map(|sign| face([1.0, 0.0, 0.0], side(sign))));
        let moves =
            moves(&Script::new(6.0).shaped(shape).from([0.0, 0.0, 0.3]).walk(1.0, 0.0), &world);
        let ways: Vec<_> = moves.iter().filter(|moved| moved.z.abs() > 1e-9).collect();
        let turns = ways.windows(2).filter(|pair| pair[0].z * pair[1].z < 0.0).count();
        assert!(turns <= 2 && moves.last() == Some(&DVec3::ZERO), "{shape:?}, {degrees}°: {turns}");
    }
}

#[test]
fn a_flat_foot_falls_down_a_cliff_that_leans_or_has_ledges() {
    let leaning = vec![prism(&[[-9.0, 0.0], [-9.0, 0.9], [1.0, 0.9], [1.03, 0.0]])];
    let ledges = [0.9, 0.6, 0.3].map(|top| block([-9.0, 0.0, -9.0], [1.09 - top / 10.0, top, 9.0]));
    for shape in FLAT {
        for cliff in [leaning.clone(), ledges.to_vec()] {
            let script = Script::new(1.0).shaped(shape).from([0.0, 0.9, 0.0]).walk(1.0, 0.0);
            let (run, fall) = (script.run(&on_floor(cliff)), (2.0 * 0.9 / 20.0_f64).sqrt());
            assert_eq!(run.story(), ["left", "landed"]);
            let flight = (run.events[1].time - run.events[0].time).as_secs_f64();
            assert!((flight - fall).abs() < EXACT, "{shape:?}: {flight}");
        }
    }
}

#[test]
fn a_flat_foot_takes_two_steps_one_at_a_time() {
    let world = on_floor([
        block([3.0, 0.0, -9.0], [40.0, 0.3, 9.0]),
        block([-9.0, 0.0, 0.4], [40.0, 0.6, 40.0]),
    ]);
    for shape in FLAT {
        let script = Script::new(2.0).shaped(shape).walk(0.8, 0.6);
        assert!(moves(&script, &world).iter().all(|moved| moved.y < 0.3 + EXACT), "{shape:?}");
        assert!((script.run(&world).mover.position().y - 0.6).abs() < EXACT);
    }
}

#[test]
fn a_flat_foot_passes_over_a_low_heap_and_a_block_that_grazes_its_lane() {
    let heap = [(3.0, 0.1), (3.05, 0.2)].map(|(x, top)| block([x, 0.0, -9.0], [4.0, top, 9.0]));
    let grazing = Solid::cuboid([1.0, 0.2, 4.0]).rotated(DQuat::from_rotation_y(1.5));
    // Its nearest corner is 2 mm inside the lane.
    let grazing = grazing.at([5.0, 0.0, 0.398 + 0.5 * 1.5_f64.sin() + 2.0 * 1.5_f64.cos()]);
    for shape in FLAT {
        for solids in [heap.to_vec(), vec![grazing.clone()]] {
            let script = Script::new(2.0).shaped(shape).walk(1.0, 0.0);
            let run = script.tuned(|tuning| tuning.mode = Mode::SideView).run(&on_floor(solids));
            assert_near(run.mover.position(), [walked(2.0), 0.0, 0.0], EXACT);
        }
    }
}

/// Two walls that make a corner at x = z = 1.
fn corner() -> [Solid; 2] {
    [block([1.0, 0.0, -9.0], [2.0, 3.0, 9.0]), block([-9.0, 0.0, 1.0], [9.0, 3.0, 2.0])]
}

/// Walks into that corner for a second, and then to and fro within it for another.
fn pressing(shape: BodyShape, seconds: f64) -> Script {
    let rng = &mut Rng::with_seed(1);
    (0..100).fold(Script::new(seconds).shaped(shape).walk(1.0, 1.0), |script, i| {
        let walk = DVec2::from_angle(between(rng, 0.01, 1.56));
        script.at(1.0 + f64::from(i) / 100.0, Input::Walk(walk))
    })
}

#[test]
fn a_walk_that_only_presses_into_a_corner_asks_no_more_of_the_world_than_a_held_one() {
    for shape in SHAPES {
        let held = Script::new(2.0).shaped(shape).walk(1.0, 1.0);
        let [turning, held] = [pressing(shape, 2.0), held].map(|script| {
            let world = Counted(on_floor(corner()), 0.into());
            let run = script.play(&world, steady(60.0), |_| {});
            assert_near(run.mover.position(), [0.6, 0.0, 0.6], EXACT);
            world.1.get()
        });
        assert_eq!(turning, held, "{shape:?}");
    }
}

#[test]
fn a_cornered_body_turns_with_its_walk_and_sets_out_in_the_instant_that_it_can() {
    for shape in SHAPES {
        let world = on_floor(corner());
        let turned = pressing(shape, 2.05).tuned(|tuning| tuning.face = Face::Walk);
        let turned = turned.at(2.0, Input::Walk([0.6, 0.8].into()));
        let facing = turned.run_stored(&world).mover;
        let end = pressing(shape, 2.5).at(2.0, Input::Walk([-0.6, 0.8].into())).run_stored(&world);
        assert_near(end.mover.position(), [0.6 - 0.6 * walked(0.5), 0.0, 0.6], EXACT);

        let free = turned.play(&on_floor([]), steady(60.0), |_| {}).mover;
        assert_close(facing.yaw(), free.yaw(), EXACT);
    }
}

#[test]
fn a_wind_that_beats_the_walk_blows_a_body_out_of_a_corner() {
    for ground in [decaying(10.0), approaching(20.0, 20.0), strafing(8.0, 10.0, 6.0)] {
        let script = Script::new(2.5).walk(1.0, 1.0).tuned(|tuning| tuning.ground = ground);
        let mut windy = script.tuning;
        windy.force = [-200.0, 0.0, -200.0];
        let end = script.at(2.0, Input::Tuning(windy)).run(&on_floor(corner())).mover;

        let bare = Script::new(0.5).from([0.6, 0.0, 0.6]).walk(1.0, 1.0).tuned(|it| *it = windy);
        assert_near(end.position(), bare.run(&on_floor([])).mover.position(), EXACT);
    }
}
