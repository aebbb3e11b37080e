//! A steady force, and gravity along a slope.

use anyhz::glam::DVec3;
use anyhz::{Floor, Handling, Input, Tuning};

use crate::scene::*;
use crate::script::Script;

fn blown(seconds: f64, ground: Handling, force: [f64; 3]) -> Script {
    Script::new(seconds).tuned(|tuning| (tuning.ground, tuning.force) = (ground, force))
}

fn sledge(seconds: f64, ground: Handling) -> Script {
    Script::new(seconds).tuned(|tuning| (tuning.ground, tuning.slope_gravity) = (ground, 1.0))
}

/// Each law, and how far a push of 12 m/s² takes it from rest in 2 s.
fn drifts() -> [(Handling, f64); 5] {
    let mut crisp = strafing(8.0, 80.0, 4.0);
    crisp.stop_speed = 4.0;
    [
        (decaying(10.0), walked(2.0) * 1.2 / 8.0),
        (approaching(50.0, 5.0), 14.0),
        (approaching(50.0, 13.0), 0.0),
        (strafing(8.0, 80.0, 10.0), walked(2.0) * 1.2 / 8.0),
        (crisp, 0.0),
    ]
}

#[test]
fn a_wall_takes_the_part_of_a_wind_that_blows_into_it() {
    let world = on_floor([block([0.4, 0.0, -50.0], [2.0, 3.0, 50.0])]);
    for (handling, distance) in drifts() {
        let run = blown(2.0, handling, [9.0, 0.0, 12.0]).run_stored(&world);
        assert_near(run.mover.position(), [0.0, 0.0, distance], EXACT);
    }
}

#[test]
fn a_wind_pins_a_body_in_a_corner_until_it_walks_out() {
    let walls = [[1.0, 0.0, -99.0], [-99.0, 0.0, 2.0]].map(|low| block(low, [9.0, 3.0, 9.0]));
    let (world, script) = (on_floor(walls), blown(3.0, decaying(10.0), [12.0, 0.0, 16.0]));
    let pinned = script.run_stored(&world).mover;
    assert_near(pinned.position(), [0.6, 0.0, 1.6], EXACT);
    assert_eq!(pinned.velocity(), DVec3::ZERO);
    let left = script.at(2.0, Input::Walk([-1.0, 0.0].into())).run_stored(&world).mover;
    assert_near(left.position(), [0.6 - walked(1.0) * 6.8 / 8.0, 0.0, 1.6], EXACT);
}

#[test]
fn a_headwind_between_friction_and_pushback_holds_a_walker_still() {
    let script = blown(2.0, Tuning::default().ground, [-120.0, 0.0, 0.0]).walk(1.0, 0.0);
    assert_near(script.run_stored(&Floor::default()).mover.position(), DVec3::ZERO, EXACT);
}

#[test]
fn an_updraught_lifts_a_body_up_to_its_terminal_velocity() {
    let script = blown(2.0, decaying(10.0), [0.0, 30.0, 0.0]);
    let run = script.tuned(|tuning| tuning.terminal_velocity = 5.0).run_stored(&Floor::default());
    assert_near(run.mover.position(), [0.0, 1.25 + 7.5, 0.0], EXACT);
    assert_eq!(run.story(), ["left"]);
}

#[test]
fn an_updraught_holds_a_body_under_a_ceiling_until_that_ends() {
    let world = on_floor([block([-9.0, 3.0, -9.0], [20.0, 4.0, 9.0])]);
    for shape in SHAPES {
        let script = |seconds| {
            let script = blown(seconds, decaying(10.0), [0.0, 30.0, 0.0]).shaped(shape);
            script.tuned(|tuning| tuning.air = decaying(10.0)).walk(1.0, 0.0)
        };
        let run = script(2.0).run_stored(&world);
        assert_near(run.mover.position(), [walked(2.0), 1.2, 0.0], EXACT);
        assert_eq!(run.story(), ["left", "contact"]);
        assert!(script(4.0).run_stored(&world).mover.position().y > 8.0);
    }
}

#[test]
fn an_updraught_slides_a_body_up_a_sloping_ceiling() {
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    let normal = DVec3::new(sin, -cos, 0.0);
    let roof = anyhz_parry::Level::new([face((DVec3::Y * 1.4 - normal * 0.4).into(), normal)]);
    let script =
        Script::new(1.0).tuned(|it| (it.air, it.force) = (decaying(0.0), [0.0, 30.0, 0.0]));
    let run = script.run_stored(&roof.unwrap());
    assert_near(run.mover.position(), DVec3::new(cos, sin, 0.0) * (5.0 * sin), SURFACE);
}

#[test]
fn a_sledge_runs_down_a_slope_as_a_block_with_no_friction_does() {
    for degrees in [5.0_f64, 25.0, 44.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        for handling in [decaying(0.0), approaching(0.0, 0.0), strafing(8.0, 0.0, 0.0)] {
            let run = sledge(2.0, handling).moving([0.0, 0.0, 3.0]).run_stored(&bank(degrees));
            let slid = DVec3::new(-cos, -sin, 0.0) * (40.0 * sin);
            assert_near(run.mover.position(), slid.with_z(6.0), EXACT);
            assert!(run.events.is_empty());
        }
    }
}

#[test]
fn each_law_resists_a_slope_as_it_does_a_wind() {
    // On the level, the pull is `gravity * sin * cos`, which is 12 m/s² here.
    for (handling, distance) in drifts() {
        let script = sledge(2.0, handling).tuned(|tuning| tuning.slope_gravity = 1.25);
        let run = script.run_stored(&bank(0.75_f64.atan().to_degrees()));
        assert_near(run.mover.position(), [-distance, -0.75 * distance, 0.0], EXACT);
    }
}

#[test]
fn a_sledge_comes_to_rest_in_a_valley() {
    let sides = [-0.5, 0.5].map(|x| face([0.0; 3], DVec3::new(x, 0.75_f64.sqrt(), 0.0)));
    let valley = anyhz_parry::Level::new(sides).unwrap();
    for handling in [decaying(4.0), approaching(50.0, 4.0), strafing(8.0, 80.0, 4.0)] {
        let run = sledge(12.0, handling).from([3.0, 2.0, 0.0]).run_stored(&valley);
        assert_near(run.mover.position(), [0.0, 0.4 / 0.75_f64.sqrt() - 0.4, 0.0], 1e-4);
        assert_near(run.mover.velocity(), DVec3::ZERO, EXACT);
        assert_eq!(run.story(), ["landed"]);
    }
}

#[test]
fn a_sledge_settles_into_a_gully_and_runs_on_down_it() {
    let normals = [-0.48, 0.48].map(|x| DVec3::new(x, 0.872, 0.096).normalize());
    let crease = anyhz_parry::Level::new(normals.map(|normal| face([0.0; 3], normal))).unwrap();
    let pull = 20.0 * normals[0].y * normals[0].z;
    for shape in SHAPES {
        // A crosswind that is weaker than the sides makes no difference.
        for (rate, wind) in [(1.5, 0.0), (4.0, 0.0), (10.0, 0.0), (10.0, 3.0)] {
            let script = sledge(20.0, decaying(rate)).tuned(|it| it.force = [wind, 0.0, 0.0]);
            let run = script.shaped(shape).from([2.0, 2.0, 0.0]).run_stored(&crease);
            assert_close(run.mover.position().x, 0.0, 1e-4);
            assert_near(run.mover.velocity(), [0.0, 0.0, pull / rate], EXACT);
            assert_eq!(run.story(), ["landed"]);
        }
    }
}
