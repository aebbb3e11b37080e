//! Steering in three dimensions.

use anyhz::glam::DVec3;
use anyhz::{Floor, Handling, Input, OpenAir};

use crate::scene::*;
use crate::script::Script;

fn flying(seconds: f64, air: Handling, walk: DVec3) -> Script {
    let script = Script::new(seconds).tuned(|tuning| (tuning.flying, tuning.air) = (true, air));
    script.walk(walk.x, walk.z).at(0.0, Input::Climb(walk.y))
}

#[test]
fn the_whole_walk_is_cut_to_a_length_of_one() {
    let run = flying(2.0, decaying(10.0), DVec3::new(1.0, 1.0, 0.0)).run_stored(&OpenAir);
    assert_near(run.mover.position(), DVec3::new(1.0, 1.0, 0.0).normalize() * walked(2.0), EXACT);
}

#[test]
fn any_plane_leaves_the_walk_that_runs_along_it() {
    let walk = DVec3::new(0.48, -0.64, 0.6);
    for degrees in [0.0_f64, 20.0, 55.0, 90.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let along = walk.reject_from(DVec3::new(-sin, cos, 0.0));
        for (handling, distance) in [
            (decaying(10.0), walked(2.0)),
            (approaching(20.0, 5.0), 16.0 - 1.6 * along.length()),
            (strafing(8.0, 20.0, 0.0), 16.0 - 1.6),
        ] {
            let run = flying(2.0, handling, walk).run_stored(&bank(degrees));
            assert_near(run.mover.position(), along * distance, EXACT);
            assert!(!run.mover.is_grounded());
        }
    }
}

#[test]
fn a_crease_guides_it_and_a_corner_stops_it() {
    let walk = DVec3::new(0.48, -0.64, 0.6);
    let walls = [[0.4, 0.0, -20.0], [-20.0, 0.0, 12.0]].map(|low| block(low, [20.0, 9.0, 20.0]));
    let world = on_floor(walls);
    let guided = flying(2.0, decaying(10.0), walk).run_stored(&world).mover;
    assert_near(guided.position(), [0.0, 0.0, 0.6 * walked(2.0)], EXACT);
    let stopped = flying(4.0, decaying(10.0), walk).run_stored(&world).mover;
    assert_near(stopped.position(), [0.0, 0.0, 11.6], EXACT);
    assert_eq!(stopped.velocity(), DVec3::ZERO);
}

#[test]
fn a_ceiling_stops_a_climb() {
    let world = on_floor([block([-9.0, 3.0, -9.0], [20.0, 4.0, 9.0])]);
    for shape in SHAPES {
        let script = flying(2.0, decaying(10.0), DVec3::new(0.6, 0.8, 0.0)).shaped(shape);
        assert_near(
            script.run_stored(&world).mover.position(),
            [0.6 * walked(2.0), 1.2, 0.0],
            EXACT,
        );
    }
}

#[test]
fn a_body_takes_off_and_falls_again_as_the_tuning_changes() {
    let script = Script::new(3.0).tuned(|tuning| tuning.air = approaching(20.0, 20.0));
    let (on_foot, mut aloft) = (script.tuning, script.tuning);
    aloft.flying = true;
    let run = script
        .at(0.0, Input::Climb(0.5))
        .at(0.5, Input::Tuning(aloft))
        .at(1.5, Input::Tuning(on_foot))
        .run_stored(&Floor::default());
    // It is let go 3.6 m up, rising at 4 m/s.
    assert_eq!(run.story(), ["left", "landed"]);
    assert_close(run.times(landed)[0], 1.5 + (4.0 + 160_f64.sqrt()) / 20.0, EXACT);
}
