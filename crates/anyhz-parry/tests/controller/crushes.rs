//! A crushed body keeps to its side of still solids, and off what crushes it.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{EventKind, Input};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::between;
use crate::scene::*;
use crate::script::{Script, steady};

#[test]
fn a_lift_does_not_push_the_body_through_a_ceiling() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..40 {
        let (speed, deep, thick) =
            (between(rng, 0.5, 20.0), between(rng, 0.1, 4.0), rng.f64().powi(2));
        let lift = block([-2.0, 1.0 - deep, -2.0], [2.0, 1.0, 2.0]).moving([0.0, speed, 0.0]);
        let world = on_floor([lift, block([-9.0, 4.0, -9.0], [9.0, 4.0 + thick, 9.0])]);
        let script = Script::new(8.0 / speed + 1.0).from([0.0, 1.0, 0.0]).moving([0.0, speed, 0.0]);
        let run =
            script.play(&world, steady(240.0), |mover| assert!(mover.position().y < 2.2 + SURFACE));
        assert_eq!(run.bits(), script.run_briefly(&world).bits());
        assert!(
            run.times(crushed).len() == 1 && (run.times(crushed)[0] - 1.2 / speed).abs() < 1e-3
        );
        assert_near(run.mover.position(), DVec3::ZERO, EXACT);
    }
}

#[test]
fn a_block_leaves_the_body_on_the_floor_by_the_wall() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..60 {
        let (speed, long, tall) =
            (between(rng, 0.5, 20.0), between(rng, 0.1, 3.0), between(rng, 0.37, 2.5));
        let (radius, thick) = (between(rng, 0.15, 0.6), rng.f64().powi(2));
        let press = block([-1.0 - long, 0.0, -2.0], [-1.0, tall, 2.0]).moving([speed, 0.0, 0.0]);
        let world = on_floor([press, block([2.0, 0.0, -9.0], [2.0 + thick, 2.0, 9.0])]);
        let run =
            Script::new(8.0 / speed).sized(radius, 0.35).play(&world, steady(240.0), |mover| {
                assert!(
                    mover.position().x < 2.0 - radius + SURFACE
                        && mover.position().y.abs() < SURFACE
                );
            });
        assert_eq!(run.times(crushed).len(), 1);
        assert_near(run.mover.position(), [2.0 - radius, 0.0, 0.0], SURFACE);
    }
}

#[test]
fn a_press_that_stops_short_of_the_axis_is_left_when_the_wall_goes() {
    let (wall, press) = (block([0.4, 0.0, -9.0], [0.5, 2.0, 9.0]), Solid::cuboid([1.0, 9.0, 9.0]));
    let mut mover = Script::new(0.0).start(&on_floor([]));
    let world = on_floor([wall, press.clone().at([-0.9, 0.0, 0.0]).moving([1.0, 0.0, 0.0])]);
    assert!(mover.advance(0.2, &world).unwrap().any(|event| crushed(&event.kind)));
    mover.advance(0.2, &on_floor([press.at([-0.7, 0.0, 0.0])])).unwrap();
    assert_near(mover.position(), [0.2, 0.0, 0.0], EXACT);
}

#[test]
fn a_body_walks_out_from_between_doors_that_have_shut_on_it() {
    let door = |side: f64| Solid::cuboid([1.0, 2.2, 0.1]).at([1.5 * side, 1.1, 0.0]);
    let closing = on_floor([-1.0, 1.0].map(|side| door(side).moving([-side, 0.0, 0.0])));
    for (shape, way) in SHAPES.into_iter().flat_map(|shape| [(shape, 1.0), (shape, -1.0)]) {
        let run = Script::new(0.9).shaped(shape).from([0.1, 0.0, 0.02]).run(&closing);
        let shut = on_floor([-1.0, 1.0].map(|side| door(side).at([0.6 * side, 1.1, 0.0])));
        let mut mover = run.mover;
        mover.advance(1.0, &shut).unwrap();
        assert!(run.times(crushed).len() == 1 && mover.position() == run.mover.position());

        mover.set_walk([0.0, way]).unwrap();
        mover.advance(1.0, &shut).unwrap();
        // It is pushed clear as soon as that takes no more than its radius.
        assert_near(mover.position(), [0.0, 0.0, way * (walked(1.0) + 0.2)], 0.25);
    }
}

#[test]
fn a_crushed_body_does_not_walk_through_the_wall_that_it_is_crushed_against() {
    let press = block([-3.0, 0.0, -2.0], [-1.0, 3.0, 2.0]).moving([0.5, 0.0, 0.0]);
    let world = on_floor([press, block([1.0, 0.0, -9.0], [1.01, 3.0, 9.0])]);
    for shape in SHAPES {
        let run =
            Script::new(9.0).shaped(shape).walk(1.0, 0.0).play(&world, steady(240.0), |mover| {
                assert!(mover.position().x < 0.6 + SURFACE && mover.position().y == 0.0);
            });
        assert_eq!(run.times(crushed).len(), 1);
    }
}

#[test]
fn a_vice_that_closes_ever_more_sharply_does_not_shoot_the_body_out() {
    for shape in SHAPES {
        // The lid tips down about its far end, and is level after a second.
        let lid = Solid::cuboid([80.0, 1.0, 9.0]).at([0.0, 2.2, 0.0]);
        let lid = lid.rotated(DQuat::from_rotation_z(0.1)).spinning([0.0, 0.0, -0.1]);
        let script = Script::new(1.2).shaped(shape).from([2.0, 0.0, 0.0]);
        let run = script.play(&on_floor([lid]), steady(1000.0), |mover| {
            let closing = 0.1 * (mover.position().x + 0.4);
            assert!(mover.velocity().length() <= 11.0 * closing, "{shape:?}: {}", mover.velocity());
        });
        assert!(!run.times(crushed).is_empty());
    }
}

#[test]
fn a_narrow_groove_that_rises_carries_a_body_that_falls_into_it() {
    let sides = [1.0, -1.0].map(|side| DVec3::new(side, 0.05, 0.0).normalize());
    let groove = sides.map(|normal| face([0.0; 3], normal).moving([0.0, 4.0, 0.0]));
    let run = Script::new(2.0).from([0.0, 9.0, 0.0]).run(&anyhz_parry::Level::new(groove).unwrap());
    assert!(run.times(crushed).is_empty());
    assert_near(run.mover.velocity(), [0.0, 4.0, 0.0], EXACT);
}

#[test]
fn a_groove_that_closes_lifts_the_body_and_does_not_shoot_it_along() {
    let rng = &mut Rng::with_seed(3);
    for shape in SHAPES.into_iter().cycle().take(60) {
        let (speed, skew) = (between(rng, 1.0, 5.0), between(rng, 0.0, 0.2));
        let normal = DVec3::new(skew, between(rng, 0.5, 0.9), -1.0).normalize();
        let slope = face([0.0, 0.0, 0.6], normal).moving([0.0, 0.0, -speed]);
        let world = anyhz_parry::Level::new([face([0.0, 0.0, -0.4], DVec3::Z), slope]).unwrap();
        // The line where the two meet moves at this speed. The body may also slide down it.
        let lift = speed * -normal.z / normal.with_z(0.0).length();
        let run = Script::new(0.5).shaped(shape).play(&world, steady(240.0), |mover| {
            let fall = 20.0 * mover.time().as_secs_f64();
            let most = fall.max(lift + fall * normal.with_z(0.0).normalize().x);
            assert!(mover.velocity().length() <= most + EXACT, "{shape:?}: {}", mover.velocity());
        });
        assert!(run.times(crushed).is_empty() && run.mover.position().y > 0.0);
    }
}

#[test]
fn one_way_ground_lets_through_a_body_that_has_no_room_on_it() {
    let plank = |top: f64| block([-5.0, top - 0.1, -5.0], [5.0, top, 5.0]).one_way();
    let roof = |height: f64| block([-5.0, height, -5.0], [5.0, height + 1.0, 5.0]);
    for (shape, short) in SHAPES.into_iter().flat_map(|it| [0.005, 0.02, 0.045].map(|by| (it, by)))
    {
        let script = Script::new(4.0).shaped(shape);
        let scenes = [
            // A jump that the roof stops just short, a roof that comes down, and a lift that goes up.
            (script.clone().at(0.0, Input::Jump(true)), [plank(1.0), roof(2.8 - short)]),
            (
                script.clone().from([0.0, 3.0, 0.0]),
                [plank(3.0), roof(5.0).moving([0.0, -10.0 * short - 0.1, 0.0])],
            ),
            (
                script.from([0.0, 3.0, 0.0]),
                [plank(3.0).moving([0.0, 10.0 * short + 0.1, 0.0]), roof(5.0)],
            ),
        ];
        for (script, solids) in scenes {
            let run = script.run_stored(&on_floor(solids));
            assert!(run.times(|kind| *kind == EventKind::Crushed).is_empty(), "{shape:?} {short}");
            assert_near(run.mover.position().y * DVec3::Y, DVec3::ZERO, EXACT);
        }
    }
}

#[test]
fn one_way_lifts_rise_through_the_floor_and_a_body_under_a_low_roof() {
    let roof = block([-5.0, 1.82, -5.0], [5.0, 3.0, 5.0]);
    for (shape, speed) in SHAPES.into_iter().flat_map(|it| [0.1, 1.0, 6.0].map(|by| (it, by))) {
        let lift = |top| block([-5.0, top - 0.1, -5.0], [5.0, top, 5.0]).moving([0.0, speed, 0.0]);
        let solids = [roof.clone(), lift(-0.1).one_way(), lift(-0.11).one_way()];
        let run = Script::new(4.0).shaped(shape).run_stored(&on_floor(solids));
        assert!(run.times(|kind| *kind == EventKind::Crushed).is_empty(), "{shape:?} {speed}");
        assert_near(run.mover.position(), DVec3::ZERO, EXACT);
    }
}

#[test]
fn a_lift_that_sinks_away_leaves_its_rider_wedged_in_a_funnel() {
    let lift = block([-9.0, 2.0, -9.0], [9.0, 3.0, 9.0]).moving([0.5, -1.0, 0.3]);
    let funnels = [[[0.8, 0.6], [-0.8, 0.6]], [[0.95, 0.3], [-0.99, 0.14]]];
    for (shape, normals) in SHAPES.into_iter().flat_map(|it| funnels.map(|sides| (it, sides))) {
        let sides = normals.map(|[x, y]| face([0.0; 3], DVec3::new(x, y, 0.0).normalize()));
        let level = Level::new(sides.into_iter().chain([lift.clone()])).unwrap();
        let run = Script::new(4.0).shaped(shape).from([0.0, 3.0, 0.0]).run_stored(&level);
        assert_eq!(run.story().last(), Some(&"wedged"), "{shape:?} in {normals:?}");
        assert!(run.mover.position().y > 0.25);
    }
}
