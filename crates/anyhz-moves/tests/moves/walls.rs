use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Decay, Input};
use anyhz_moves::{AirJump, Dash, Mantle, Moves, WallJump, WallRun, WallSlide};

use crate::rig::*;

const SHAPES: [BodyShape; 3] = [BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box];

/// Meets a tall wall at 0.1 s, 20 m up and falling at 2 m/s, at this speed along it.
fn at_a_wall(along: f64, choose: impl FnOnce(&mut Moves)) -> Rig {
    let mut rig = Rig::new(choose).among([wall(50.0)]).from([0.0, 20.1, 0.0], [10.0, 0.0, along]);
    (rig.tuning.air.friction, rig.tuning.air.pushback) = (Decay::ZERO, Decay::ZERO);
    rig
}

#[test]
fn a_wall_slide_slips_until_the_walk_lets_go() {
    let rig = at_a_wall(0.0, |moves| moves.wall_slide = Some(WallSlide::default()));
    let run = rig.walk(0.0, [1.0, 0.0]).walk(1.1, [0.0, 0.0]).run(1.6);
    assert_at(run.position(), [1.0, 20.0 - (2.0 + 1.0) - (4.0 * 0.5 + 2.5), 0.0]);
}

#[test]
fn a_wall_slide_waits_for_the_apex() {
    let rig = at_a_wall(0.0, |moves| moves.wall_slide = Some(WallSlide::default()));
    let run = rig.from([0.0, 20.0, 0.0], [10.0, 10.0, 0.0]).walk(0.0, [1.0, 0.0]).run(1.0);
    assert_near(run.starts("wall_slide"), [0.5], EXACT);
}

#[test]
fn a_wall_jump_takes_a_press_from_before_or_after_the_touch() {
    for (press, jump, height) in [(0.05, 0.1, 20.0), (0.3, 0.3, 19.2)] {
        let rig = at_a_wall(3.0, |moves| moves.wall_jump = Some(WallJump::default()));
        let run = rig.tap_jump(press).tap_jump(jump + 0.05).run(jump + 0.5);
        assert_near(run.starts("wall_jump"), [jump], EXACT);
        let expected = [1.0 - 3.5, height + 60f64.sqrt() / 2.0 - 2.5, 3.0 * (jump + 0.5)];
        assert_at(run.position(), expected);
    }
}

#[test]
fn a_wall_has_coyote_time_and_comes_before_an_air_jump() {
    let rig = at_a_wall(0.0, |moves| {
        (moves.wall_jump, moves.air_jump) = (Some(WallJump::default()), Some(AirJump::default()));
    });
    let left = rig.at(0.3, Input::Impulse([-2.0, 0.0, 0.0].into()));
    let (soon, late) = (left.clone().tap_jump(0.38).run(1.0), left.tap_jump(0.45).run(1.0));
    assert_eq!((soon.starts("wall_jump"), soon.starts("air_jump")), (vec![0.38], vec![]));
    assert_eq!((late.starts("wall_jump"), late.starts("air_jump")), (vec![], vec![0.45]));
}

#[test]
fn a_wall_run_sinks_slowly_for_its_time_and_not_twice() {
    for shape in SHAPES {
        let mut rig =
            at_a_wall(6.0, |moves| moves.wall_run = Some(WallRun::default())).walk(0.0, [0.0, 1.0]);
        rig.tuning.shape = shape;
        assert_at(rig.run(1.6).position(), [1.0, 20.0 - 1.5 * 1.5, 0.6 + 15.0]);
        let run = rig.run(2.5);
        assert_near([run.starts("wall_run"), run.ends("wall_run")].concat(), [0.1, 1.6], EXACT);
    }
}

#[test]
fn a_wall_run_crosses_a_seam_or_a_facet_and_ends_with_its_wall() {
    let panel = |out: f64, degrees: f64| {
        let turn = DQuat::from_rotation_y(degrees.to_radians());
        let centre = DVec3::new(1.4 - out, 25.0, 5.0) + turn * DVec3::new(1.0, 0.0, 15.0);
        vec![anyhz_parry::Solid::cuboid([2.0, 50.0, 30.0]).at(centre).rotated(turn)]
    };
    let seams = [0.002, 0.03, -0.01, -0.1].map(|out| panel(out, 0.0));
    for next in seams.into_iter().chain([panel(0.0, 11.0), Vec::new()]) {
        for shape in SHAPES {
            let mut rig = at_a_wall(6.0, |moves| moves.wall_run = Some(WallRun::default()));
            (rig.solids, rig.tuning.shape) =
                (vec![block([1.4, 0.0, -9.0], [9.0, 50.0, 5.0])], shape);
            let run = rig.among(next.clone()).walk(0.0, [0.0, 1.0]).run_on_the_ground(1.7);
            // With no more wall, its axis passes the end at 0.54 s, and its back 0.04 s later.
            let (end, tolerance) = if next.is_empty() { (0.57, 0.035) } else { (1.6, EXACT) };
            assert_near(run.ends("wall_run"), [end], tolerance);
        }
    }
}

#[test]
fn a_wall_jump_ends_a_dash_at_once() {
    let rig = at_a_wall(0.0, |moves| {
        (moves.dash, moves.wall_jump) = (Some(Dash::default()), Some(WallJump::default()));
    });
    let run = rig.walk(0.0, [1.0, 0.0]).tap(0.09, "dash").tap_jump(0.11).run(0.3);
    assert_near([run.ends("dash"), run.starts("wall_jump")].concat(), [0.11; 2], EXACT);
}

#[test]
fn a_wall_jump_ends_a_wall_run() {
    let rig = at_a_wall(6.0, |moves| {
        (moves.wall_run, moves.wall_jump) = (Some(WallRun::default()), Some(WallJump::default()));
    });
    let run = rig.walk(0.0, [0.0, 1.0]).tap_jump(1.1).run(1.6);
    assert_at(run.position(), [1.0 - 3.5, 19.0 + 60f64.sqrt() / 2.0 - 2.5, 0.6 + 15.0]);
}

fn mantler(ledge: f64) -> Rig {
    Rig::new(|moves| moves.mantle = Some(Mantle::default()))
        .among([wall(ledge)])
        .walk(0.0, [1.0, 0.0])
}

#[test]
fn a_mantle_climbs_a_ledge_that_a_jump_brings_within_reach() {
    for shape in SHAPES {
        let mut rig = mantler(2.5).tap_jump(1.0);
        rig.tuning.shape = shape;
        // The feet are 1 m up 0.164 s into the jump, and the next poll is at 0.18 s.
        let height = 60f64.sqrt() * 0.18 - 10.0 * 0.18 * 0.18;
        let run = rig.run(2.0);
        assert_near(run.starts("mantle"), [1.18], EXACT);
        // The cast finds the ledge to within a skin, which takes a millisecond at most.
        assert_near(run.ends("mantle"), [1.18 + (2.52 - height + 0.6) / 6.0], 1e-3);
        assert!(run.player.mover.is_grounded());
        assert_near([run.position().y], [2.5], EXACT);
    }
}

#[test]
fn a_mantle_with_no_walk_stops_on_a_thin_wall() {
    for shape in SHAPES {
        let mut rig = mantler(2.5).tap_jump(1.0).walk(1.2, [0.0, 0.0]);
        (rig.solids, rig.tuning.shape) = (vec![block([1.4, 0.0, -9.0], [1.7, 2.5, 9.0])], shape);
        assert_near(rig.run(3.0).position().to_array(), [1.6, 2.5, 0.0], 1e-3);
    }
}

#[test]
fn a_ceiling_that_leaves_room_on_the_ledge_does_not_stop_a_mantle() {
    for (shape, step) in SHAPES.into_iter().cycle().zip(0..24) {
        let ceiling = 4.33 + 0.007 * f64::from(step);
        let mut rig = mantler(2.5).among([block([-9.0, ceiling, -9.0], [9.0; 3])]).tap_jump(1.0);
        rig.tuning.shape = shape;
        rig.moves.mantle.as_mut().unwrap().reach = 2.0;
        assert_near([rig.run(2.0).position().y], [2.5], EXACT);
    }
}

#[test]
fn a_teleport_ends_a_mantle() {
    let away = Input::Teleport { position: DVec3::new(-5.0, 30.0, 0.0), velocity: DVec3::ZERO };
    let rig = mantler(2.5).tap_jump(1.0).walk(1.2, [0.0, 0.0]).at(1.25, away);
    let run = rig.run_on_the_ground(1.75);
    assert_near(run.ends("mantle"), [1.25], EXACT);
    assert_at(run.position(), [-5.0, 30.0 - 10.0 * 0.5 * 0.5, 0.0]);
}

#[test]
fn a_blast_throws_a_body_from_its_mantle() {
    let rig = mantler(2.5).tap_jump(1.0).walk(1.2, [0.0, 0.0]);
    let run = rig.at(1.25, Input::Impulse(DVec3::NEG_X * 15.0)).run_on_the_ground(1.75);
    assert!(run.velocity().x < 0.0 && run.ends("mantle").len() == 1, "{}", run.velocity());
}

#[test]
fn a_ledge_that_is_too_high_or_has_no_room_is_not_mantled() {
    let roof = block([1.4, 3.5, -9.0], [9.0, 9.0, 9.0]);
    for rig in [mantler(3.1), mantler(2.5).among([roof])] {
        assert_eq!(rig.tap_jump(1.0).run(2.5).starts("mantle"), [0.0; 0]);
    }
}

#[test]
fn a_wall_in_reach_need_not_be_touched() {
    for (reach, count) in [(0.3, 0), (0.5, 1)] {
        let beside = |rig: Rig| rig.from([0.6, 20.0, 0.0], [0.0, 0.0, 6.0]).walk(0.0, [0.0, 1.0]);
        let run =
            beside(at_a_wall(0.0, |moves| moves.wall_run.insert(WallRun::default()).reach = reach))
                .run(1.0);
        assert_eq!(run.starts("wall_run").len(), count);
        assert_near([run.position().x], [0.6 + 0.4 * count as f64], EXACT);

        let rig = beside(at_a_wall(0.0, |moves| {
            moves.wall_jump.insert(WallJump::default()).reach = reach
        }));
        assert_near([rig.tap_jump(0.5).run(1.0).position().x], [0.6 - 3.5 * count as f64], EXACT);
    }
}

#[test]
fn a_wall_run_can_build_its_speed_and_drop_its_rise() {
    let rig = at_a_wall(0.0, |moves| {
        let wall_run = moves.wall_run.insert(WallRun::default());
        (wall_run.acceleration, wall_run.rise_kept) = (8.0, 0.0);
    });
    let run = rig.from([0.0, 20.0, 0.0], [10.0, 6.0, 6.0]).walk(0.0, [0.0, 1.0]).run(1.1);
    assert_at(run.position(), [1.0, 20.5 - 1.0, 0.6 + 4.0 + 5.0]);
}
