//! Where several surfaces meet: a body goes on if it can, is still if it cannot, and never leaps.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Input, Mode, World};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{Script, steady};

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
fn a_body_that_each_side_of_a_crest_sends_to_the_other_rests_on_it() {
    let crest = prism(&[[-9.0, 0.0], [0.0, 0.0], [9.0, -7.3], [-9.0, -7.3]]);
    let bank = face([-0.4, 0.0, 0.0], DVec3::new(3_f64.sqrt(), 1.0, 0.0) / 2.0);
    let level = Level::new([crest.rotated(DQuat::from_rotation_y(0.72)), bank]).unwrap();
    let script = Script::new(4.0).shaped(BodyShape::Box).walk(-0.96, -0.26);
    // The box's last corner is on the crest, which passes through the origin.
    let rest = [0.0, 0.0, -0.4 / 0.72_f64.tan() - 0.4];
    assert_near(script.run(&level).mover.position(), rest, 0.02);
    assert!(moves(&script, &level)[720..].iter().all(|moved| *moved == DVec3::ZERO));
    let away = script.at(3.0, Input::Walk([0.0, 1.0].into())).run(&level).mover.position();
    assert!((away.z - rest[2] - walked(1.0)).abs() < 0.02, "{away}");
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
