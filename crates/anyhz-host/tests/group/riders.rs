//! Members on each other's heads.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Down, Floor, Gravity, Tuning};
use anyhz_parry::{Level, Solid};

use crate::crowd::{Crowd, FIRST_ID, SHAPES, assert_near, assert_under, shaped};

#[test]
fn a_tower_keeps_its_spots_through_starts_turns_and_stops() {
    const WALKS: [[f64; 2]; 5] = [[1.0, 0.0], [0.0, 0.5], [-1.0, 0.0], [1.0, 0.0], [0.0, 0.0]];
    let floor = Floor::default();
    for (shape, aside) in
        SHAPES.into_iter().flat_map(|shape| [0.0, 0.2, -0.2].map(|it| (shape, it)))
    {
        let mut crowd =
            Crowd::of(&floor, shaped(shape), &[[0.0; 3], [aside, 2.0, 0.0], [aside, 4.0, 0.0]]);
        crowd.play(1.0);
        let spots = crowd.feet();
        assert_eq!(crowd.mover(2).ground().unwrap().solid, FIRST_ID + 1);
        assert_near(spots[2] - spots[1], [0.0, 1.8, 0.0], 0.002);
        crowd.events.clear();
        let lone = *crowd.mover(0);
        for walk in WALKS {
            crowd.walk(0, walk);
            assert_under(crowd.deepest_in(1.0), 0.01);
        }
        let mut alone = lone;
        for walk in WALKS {
            alone.set_walk(walk).unwrap();
            alone.advance(1.0, &floor).unwrap();
        }
        assert_near(crowd.foot(0), alone.position().into(), 0.01);
        (1..3).for_each(|it| assert_near(crowd.foot(it) - crowd.foot(0), spots[it].into(), 0.01));
        assert_eq!(crowd.count("left_ground") + crowd.count("crushed"), 0);
    }
}

#[test]
fn a_rider_is_carried_through_a_sudden_start() {
    let floor = Floor::default();
    for (shape, speed) in SHAPES.into_iter().flat_map(|it| [5.0, 8.0, 16.0].map(|x| (it, x))) {
        let mut crowd = Crowd::of(&floor, shaped(shape), &[[0.0; 3], [0.0, 2.0, 0.0]]);
        crowd.play(1.003);
        crowd.mover(0).set_velocity([speed, 0.0, 0.0]).unwrap();
        crowd.play(2.0);
        assert_near(crowd.foot(1) - crowd.foot(0), [0.0, 1.8, 0.0], 0.02);
    }
}

#[test]
fn a_rider_is_carried_round_a_planet() {
    let sky = Solid::sphere(90.0).gravity(Gravity::new(Down::Toward(DVec3::ZERO)));
    let planet = Level::new([Solid::sphere(10.0), sky]).unwrap();
    for shape in SHAPES {
        let mut crowd = Crowd::of(&planet, shaped(shape), &[[0.0, 10.0, 0.0], [0.0, 12.0, 0.0]]);
        crowd.play(1.0);
        crowd.walk(0, [0.5, 0.0]);
        crowd.play(15.0);
        let way = crowd.foot(1) - crowd.foot(0);
        assert_near(crowd.mover(0).to_frame(way), [0.0, 1.8, 0.0], 0.1);
    }
}

#[test]
fn a_rider_is_carried_up_a_ramp_and_in_a_lift() {
    let ground = Solid::cuboid([80.0, 1.0, 80.0]).at([0.0, -0.5, 0.0]);
    let ramp =
        Solid::cuboid([60.0, 0.1, 9.0]).at([3.0, 0.0, 0.0]).rotated(DQuat::from_rotation_z(0.3));
    let lifts = [4.0, -4.0].map(|speed| vec![ground.clone().moving([0.0, speed, 0.0])]);
    for (shape, solids) in SHAPES
        .into_iter()
        .cycle()
        .zip([vec![ground, ramp]].into_iter().cycle().take(3).chain(lifts))
    {
        let level = Level::new(solids).unwrap();
        let mut crowd = Crowd::of(&level, shaped(shape), &[[0.0; 3], [0.0, 1.8, 0.0]]);
        crowd.play(1.0);
        crowd.walk(0, [0.5, 0.0]);
        assert_under(crowd.deepest_in(3.0), 0.01);
        assert!(crowd.foot(0).x > 11.0, "{}", crowd.foot(0));
        assert_near(crowd.foot(1) - crowd.foot(0), [0.0, 1.8, 0.0], 0.05);
    }
}

#[test]
fn a_rider_jumps_its_own_height_and_lands_once() {
    let floor = Floor::default();
    let mut crowd = Crowd::of(&floor, Tuning::default(), &[[0.0; 3], [0.0, 2.0, 0.0]]);
    crowd.play(0.5);
    crowd.mover(1).set_jump(true);
    let mut highest = 0.0_f64;
    crowd.watch(1.5, 1000.0, |crowd| highest = highest.max(crowd.foot(1).y));
    assert!((highest - 3.3).abs() < 0.002, "{highest}");
    assert_eq!((crowd.count("landed"), crowd.foot(0)), (2, DVec3::ZERO));
}

#[test]
fn a_rider_falls_when_its_carrier_leaves_the_group() {
    let floor = Floor::default();
    let mut crowd = Crowd::of(&floor, Tuning::default(), &[[0.0, 2.0, 0.0], [0.0; 3]]);
    crowd.play(0.5);
    crowd.members.pop();
    crowd.play(0.45);
    assert_eq!(crowd.foot(0), DVec3::ZERO);
}

#[test]
fn a_rider_is_not_crushed_on_a_ceiling() {
    let ground = Solid::cuboid([80.0, 1.0, 80.0]).at([0.0, -0.5, 0.0]);
    let ramp =
        Solid::cuboid([60.0, 0.1, 9.0]).at([3.0, 0.0, 0.0]).rotated(DQuat::from_rotation_z(0.1));
    let level = Level::new([ground.clone(), ramp, ground.at([0.0, 4.5, 0.0])]).unwrap();
    let mut crowd = Crowd::of(&level, shaped(SHAPES[2]), &[[0.0; 3], [0.0, 1.8, 0.0]]);
    crowd.play(0.5);
    crowd.walk(0, [0.5, 0.0]);
    assert_under(crowd.deepest_in(3.0), 0.01);
    assert_eq!(crowd.count("crushed"), 0);
}
