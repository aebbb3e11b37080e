//! Ramps that give lift, and surfing.

use anyhz::glam::DVec3;
use anyhz::{BodyShape, World};

use crate::scene::*;
use crate::script::{Script, steady};

/// Along x at `speed`, with no friction.
fn coasting(seconds: f64, speed: f64) -> Script {
    Script::new(seconds).moving([speed, 0.0, 0.0]).tuned(|tuning| {
        (tuning.ground, tuning.air, tuning.ramp_lift) = (decaying(0.0), decaying(0.0), true);
    })
}

/// On a bank, at 20 m/s along it.
fn surfing(seconds: f64, cap: f64, acceleration: f64) -> Script {
    let script = coasting(seconds, 0.0).moving([0.0, 0.0, 20.0]);
    script.tuned(|tuning| tuning.air = strafing(cap, acceleration, 0.0))
}

fn greatest_height(script: &Script, world: &dyn World) -> f64 {
    let mut height = 0.0_f64;
    script.play(world, steady(1000.0), |mover| height = height.max(mover.position().y));
    height
}

#[test]
fn a_steep_ramp_keeps_the_part_of_the_speed_that_runs_up_it() {
    for degrees in [50.0_f64, 55.0, 70.0] {
        let (world, (sin, cos)) = (on_floor([ramp(degrees)]), degrees.to_radians().sin_cos());
        for shape in SHAPES {
            let reach = if shape == BodyShape::Capsule { 0.4 * (1.0 - cos) / sin } else { 0.4 };
            let t = 0.6 - (3.0 - reach) / 30.0;
            let climbed = DVec3::new(cos, sin, 0.0) * (30.0 * cos - 10.0 * sin * t) * t;
            let run = coasting(0.6, 30.0).shaped(shape).run_stored(&world);
            assert_near(run.mover.position(), climbed + DVec3::X * (3.0 - reach), SURFACE);
            assert_eq!(run.story(), ["contact", "left"]);

            let script = coasting(3.0, 30.0).shaped(shape);
            assert_close(greatest_height(&script, &world), (30.0 * cos).powi(2) / 40.0, SURFACE);
            assert!(script.run_stored(&world).mover.is_grounded());
        }
    }
}

#[test]
fn without_lift_or_at_a_walk_a_steep_ramp_is_a_wall() {
    let world = on_floor([ramp(55.0)]);
    for script in [coasting(1.0, 30.0).tuned(|it| it.ramp_lift = false), coasting(1.0, 7.0)] {
        let run = script.run_stored(&world);
        assert_eq!((run.mover.velocity(), run.story()), (DVec3::ZERO, vec!["contact"]));
        assert_eq!(greatest_height(&script, &world), 0.0);
    }
}

#[test]
fn a_crest_throws_a_fast_body_along_the_slope() {
    let world = on_floor([prism(&[[3.0, 0.0], [7.0, 2.0], [90.0, 2.0], [90.0, 0.0]])]);
    for shape in SHAPES {
        for speed in [10.0, 20.0, 30.0] {
            let script = coasting(2.5, speed).shaped(shape);
            assert_eq!(script.run_stored(&world).story(), ["left", "landed"], "{shape:?} {speed}");
            // The crest is found to within a short stride.
            assert_close(greatest_height(&script, &world), 2.0 + speed * speed / 160.0, 0.06);
        }
        assert!(coasting(2.5, 7.0).shaped(shape).run_stored(&world).events.is_empty());
    }
}

#[test]
fn a_kerb_takes_no_speed_from_a_sledge() {
    for shape in SHAPES {
        let script = coasting(1.0, 6.0).shaped(shape).tuned(|tuning| tuning.slope_gravity = 1.0);
        let end = script.run(&on_floor([block([2.0, 0.0, -9.0], [99.0, 0.3, 9.0])])).mover;
        assert!((end.position().y - 0.3).abs() < EXACT, "{shape:?} ends at {}", end.position());
        // A round foot pays for the last of the edge, which can be walked.
        assert!(end.velocity().x > 4.0, "{shape:?} keeps {}", end.velocity());
    }
}

#[test]
fn stairs_throw_no_one() {
    let stairs = (1..9).map(f64::from).map(|i| block([0.5 * i, 0.0, -9.0], [90.0, 0.25 * i, 9.0]));
    let world = on_floor(stairs);
    for shape in SHAPES {
        for speed in [8.0, 30.0] {
            let run = coasting(1.0, speed).shaped(shape).run_stored(&world);
            assert_near(run.mover.position(), [speed, 2.0, 0.0], EXACT);
            assert!(run.events.is_empty(), "{shape:?} at {speed}: {:?}", run.story());
        }
    }
}

#[test]
fn a_surfer_has_the_part_of_each_acceleration_that_lies_along_the_ramp() {
    let (sin, cos) = 55_f64.to_radians().sin_cos();
    // A push of `gravity * tan` holds its height.
    for acceleration in [0.0, 15.0, 20.0 * sin / cos, 40.0] {
        let run = surfing(1.0, 50.0, acceleration).walk(1.0, 0.0).run_stored(&bank(55.0));
        let climbed = DVec3::new(cos, sin, 0.0) * (acceleration * cos - 20.0 * sin) / 2.0;
        assert_near(run.mover.position(), climbed.with_z(20.0), EXACT);
    }
}

#[test]
fn on_its_cap_a_surfer_lacks_what_gravity_takes_in_a_step() {
    let tan = 55_f64.to_radians().tan();
    let run = surfing(1.0, 0.75, 80.0).walk(1.0, 0.0).run_stored(&bank(55.0));
    let inward = 0.75 - 20.0 * tan * 0.008;
    assert_near(run.mover.velocity(), [inward, inward * tan, 20.0], EXACT);
}

#[test]
fn a_flight_into_a_ramp_goes_on_up_it() {
    let (sin, cos) = 55_f64.to_radians().sin_cos();
    let script = surfing(1.0, 0.75, 80.0).moving([30.0, -10.0, 0.0]);
    let along = 30.0 * cos - 10.0 * sin - 10.0 * sin;
    let run = script.run_stored(&bank(55.0));
    assert_near(run.mover.position(), DVec3::new(cos, sin, 0.0) * along, EXACT);
}
