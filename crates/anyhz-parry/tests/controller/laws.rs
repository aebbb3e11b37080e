//! The approach and strafe laws among solids, and the gravity of a jump.

use anyhz::glam::DVec3;
use anyhz::{Floor, Handling, Input};

use crate::scene::*;
use crate::script::Script;

/// How far a body goes from rest in 2 s, under a walk of a given length.
type Distance = fn(f64) -> f64;

fn runs() -> [(Handling, Distance); 3] {
    [
        (approaching(20.0, 5.0), |walk| 16.0 * walk - (8.0 * walk).powi(2) / 40.0),
        (strafing(8.0, 20.0, 0.0), |walk| (16.0 - 1.6) * walk),
        // It heads for 20 m/s at a rate of 4, and so meets its cap after `ln(20 / 12) / 4` seconds.
        (strafing(8.0, 80.0, 4.0), |walk| (16.0 + 3.0 * (20.0_f64 / 12.0).ln() - 2.0) * walk),
    ]
}

#[test]
fn a_wall_leaves_the_walk_that_runs_along_it() {
    let world = on_floor([block([0.4, 0.0, -50.0], [2.0, 3.0, 50.0])]);
    for (handling, distance) in runs() {
        let script = Script::new(2.0).tuned(|tuning| tuning.ground = handling).walk(0.6, 0.8);
        assert_near(script.run_stored(&world).mover.position(), [0.0, 0.0, distance(0.8)], EXACT);
    }
}

#[test]
fn a_corner_stops_each_law_dead() {
    let walls = [[3.0, 0.0, -9.0], [-9.0, 0.0, 6.0]].map(|low| block(low, [9.0, 3.0, 9.0]));
    for (handling, _) in runs() {
        let script = Script::new(3.0).tuned(|tuning| tuning.ground = handling).walk(0.6, 0.8);
        let run = script.run_stored(&on_floor(walls.clone()));
        assert_near(run.mover.position(), [2.6, 0.0, 5.6], EXACT);
        assert_eq!((run.mover.velocity(), run.story()), (DVec3::ZERO, vec!["contact"; 2]));
    }
}

#[test]
fn slopes_and_stairs_cost_no_speed() {
    let stairs = (1..5).map(f64::from).map(|i| block([i, 0.0, -9.0], [30.0, 0.25 * i, 9.0]));
    for world in [on_floor([ramp(30.0)]), on_floor(stairs)] {
        for (handling, distance) in runs() {
            let script = Script::new(2.0).tuned(|tuning| tuning.ground = handling).walk(1.0, 0.0);
            let run = script.run_stored(&world);
            assert_close(run.mover.position().x, distance(1.0), EXACT);
            assert!(run.events.is_empty() && run.mover.position().y > 0.99);
        }
    }
}

#[test]
fn on_steep_ground_they_steer_across_the_fall_line() {
    let (sin, cos) = 55_f64.to_radians().sin_cos();
    for (handling, distance) in runs() {
        let script = Script::new(2.0).tuned(|tuning| tuning.air = handling).walk(0.6, 0.8);
        let slid = DVec3::new(-cos, -sin, 0.0) * (40.0 * sin);
        // The steering is stepped here.
        assert_near(
            script.run_stored(&bank(55.0)).mover.position(),
            slid.with_z(distance(0.8)),
            0.03,
        );
    }
}

#[test]
fn they_act_relative_to_a_platform_and_are_weak_on_ice() {
    let platform = block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
    let script = Script::new(2.0).tuned(|tuning| tuning.ground = approaching(20.0, 5.0));
    let belt = anyhz_parry::Level::new([platform.clone().moving([3.0, 0.0, 0.0])]).unwrap();
    // From rest it is 3 m/s behind, which braking makes up over 0.9 m.
    assert_near(script.run_stored(&belt).mover.position(), [6.0 - 0.9, 0.0, 0.0], EXACT);
    let ice = anyhz_parry::Level::new([platform.friction_scale(0.1)]).unwrap();
    assert_near(script.walk(1.0, 0.0).run_stored(&ice).mover.position(), [4.0, 0.0, 0.0], EXACT);
}

#[test]
fn a_jump_rises_hangs_and_falls_each_at_its_own_gravity() {
    let script = Script::new(2.0).at(0.0, Input::Jump(true)).tuned(|tuning| {
        (tuning.fall_gravity, tuning.glide_terminal_velocity) = (Some(40.0), 50.0);
        (tuning.hang_speed, tuning.hang_gravity_scale) = (2.0, 0.25);
    });
    // The speed goes from √60 to 2 at 20 m/s², to 0 at 5, to -2 at 10, and on down at 40.
    let left_to_fall = (60.0 - 4.0) / 40.0 + 4.0 / 10.0 - 4.0 / 20.0;
    let impact = f64::sqrt(4.0 + 80.0 * left_to_fall);
    let time = (60_f64.sqrt() - 2.0) / 20.0 + 0.4 + 0.2 + (impact - 2.0) / 40.0;
    assert_close(script.run_stored(&Floor::default()).times(landed)[0], time, EXACT);

    let tapped = script.at(0.1, Input::Jump(false)).run_stored(&Floor::default());
    assert_close(tapped.times(landed)[0], 0.15_f64.sqrt() + 0.075_f64.sqrt(), EXACT);
}

#[test]
fn a_slide_down_steep_ground_is_a_fall() {
    let (sin, cos) = 60_f64.to_radians().sin_cos();
    let run = Script::new(1.0).tuned(|it| it.fall_gravity = Some(30.0)).run_stored(&bank(60.0));
    assert_near(run.mover.position(), DVec3::new(-cos, -sin, 0.0) * (15.0 * sin), EXACT);
}
