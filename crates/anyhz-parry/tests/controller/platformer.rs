//! Corners that are let off, gaps of the body's own size, ceilings and one-way ground.

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Decay, Input, Mode};
use anyhz_parry::Solid;
use fastrand::Rng;

use crate::room::between;
use crate::scene::*;
use crate::script::Script;

/// A nudge takes the body 3 mm on, past the corner.
const NUDGED: f64 = 0.004;

fn nudging(shape: BodyShape, seconds: f64) -> Script {
    Script::new(seconds).shaped(shape).tuned(|tuning| tuning.corner_nudge = 0.2)
}

fn slab(x: [f64; 2], y: [f64; 2]) -> Solid {
    block([x[0], y[0], -9.0], [x[1], y[1], 9.0])
}

#[test]
fn a_jump_goes_round_a_corner_and_up_a_shaft_of_its_own_width() {
    let world = on_floor([slab([-9.0, -0.4], [2.5, 9.0]), slab([0.4, 9.0], [2.5, 9.0])]);
    for (shape, mode) in SHAPES.into_iter().flat_map(|s| [(s, Mode::Free), (s, Mode::SideView)]) {
        for x in [-0.2, 0.01, 0.15, 0.21] {
            let script = nudging(shape, 60.0_f64.sqrt() / 20.0).tuned(|tuning| tuning.mode = mode);
            let run = script.from([x, 0.0, 0.0]).at(0.0, Input::Jump(true)).run(&world);
            if x <= 0.2 {
                assert_eq!(run.story(), ["jumped"], "{shape:?} from {x}");
                assert_near(run.mover.position(), [0.0, 1.5, 0.0], NUDGED);
            } else {
                assert_eq!(run.story()[..2], ["jumped", "contact"], "{shape:?}");
            }
        }
    }
}

#[test]
fn a_level_dash_enters_a_corridor_of_its_own_height() {
    let world = on_floor([slab([3.0, 90.0], [0.0, 2.0]), slab([3.0, 90.0], [3.8, 9.0])]);
    for (shape, y) in SHAPES.into_iter().flat_map(|shape| [1.85, 2.1].map(|y| (shape, y))) {
        let coast = |tuning: &mut anyhz::Tuning| {
            (tuning.gravity, tuning.air.friction) = (0.0, Decay::default());
        };
        let script = nudging(shape, 0.5).tuned(coast).from([0.0, y, 0.0]).moving([20.0, 0.0, 0.0]);
        let run = script.run(&world);
        assert_eq!(run.story(), [""; 0], "{shape:?} from {y}");
        assert_near(run.mover.position(), [10.0, 2.0, 0.0], NUDGED);
    }
}

#[test]
fn a_slide_down_a_wall_turns_into_a_slot() {
    let world = on_floor([slab([0.4, 90.0], [0.0, 2.0]), slab([0.4, 90.0], [3.8, 20.0])]);
    for shape in [BodyShape::Cylinder, BodyShape::Box] {
        let run = nudging(shape, 2.0).from([0.0, 9.0, 0.0]).walk(1.0, 0.0).run(&world);
        let end = run.mover.position();
        assert!(end.x > 5.0 && end.y == 2.0, "{shape:?}: {end}");
    }
}

#[test]
fn a_slide_passes_a_slot_that_a_wind_would_blow_it_out_of() {
    let world = on_floor([slab([0.4, 90.0], [0.0, 2.0]), slab([0.4, 90.0], [3.8, 20.0])]);
    for shape in [BodyShape::Cylinder, BodyShape::Box] {
        let script = nudging(shape, 2.0).from([0.0, 2.1, 0.0]).moving([1.0, 0.0, 0.0]);
        let script = script.walk(0.02, 0.0).tuned(|it| it.force = [-1.0, 0.0, 0.0]);
        let end = script.run(&world).mover.position();
        assert!(end.x < 0.0 && end.y == 0.0, "{shape:?}: {end}");
    }
}

#[test]
fn a_fall_is_nudged_into_a_shaft_but_never_off_a_ledge() {
    let (left, right) = (slab([-9.0, -0.4], [0.0, 3.0]), slab([0.4, 9.0], [0.0, 3.0]));
    let script = nudging(BodyShape::Box, 2.0).from([-0.1, 5.0, 0.0]);
    assert_near(script.run(&on_floor([left.clone(), right])).mover.position(), [0.0; 3], EXACT);
    assert_near(script.run(&on_floor([left])).mover.position(), [-0.1, 3.0, 0.0], EXACT);
}

#[test]
fn a_landing_on_a_floor_that_is_level_to_rounding_is_not_nudged() {
    let floor = face([0.0, 1.0, 0.0], DVec3::new(-1e-12, 1.0, 0.0));
    let world = on_floor([floor, block([0.6, 0.0, 0.3], [9.0, 9.0, 9.0])]);
    for shape in SHAPES {
        let run = nudging(shape, 0.5).from([0.0, 1.1, 0.0]).moving([0.2, 0.0, 0.0]).run(&world);
        assert_close(run.mover.position().z, 0.0, EXACT);
    }
}

#[test]
fn a_running_landing_on_gentle_ground_is_the_same_with_no_nudge() {
    let rng = &mut Rng::with_seed(1);
    for shape in SHAPES.into_iter().cycle().take(90) {
        let mound =
            Solid::sphere(15.0).at([between(rng, -1.0, 1.0), -14.7, between(rng, -1.0, 1.0)]);
        let world = on_floor([mound, ramp(between(rng, 0.1, 3.0))]);
        let from = [between(rng, -3.0, 4.0), 0.6, between(rng, -1.0, 1.0)];
        let script = nudging(shape, 0.3).from(from).moving([between(rng, 8.0, 30.0), -3.0, 0.0]);
        let plain = script.clone().tuned(|tuning| tuning.corner_nudge = 0.0).run_briefly(&world);
        assert_near(script.run_briefly(&world).mover.position(), plain.mover.position(), EXACT);
    }
}

#[test]
fn a_sloping_ceiling_can_stop_a_jump_without_turning_it_aside() {
    let world = on_floor([face([0.0, 2.6, 0.0], DVec3::new(0.5, -0.75_f64.sqrt(), 0.0))]);
    for shape in SHAPES {
        let end = |slides| {
            let script = Script::new(2.0).shaped(shape).at(0.0, Input::Jump(true));
            script.tuned(|tuning| tuning.slide_on_ceiling = slides).run(&world).mover.position()
        };
        assert!(end(true).x > 0.5);
        assert_near(end(false), [0.0; 3], EXACT);
    }
}

#[test]
fn a_drop_passes_one_shelf_and_changes_no_bit_on_solid_ground() {
    let world = on_floor([1.0, 2.0].map(|y| slab([-9.0, 9.0], [y - 0.3, y]).one_way()));
    for shape in SHAPES {
        let script = Script::new(1.0).shaped(shape).walk(0.5, 0.0);
        let dropping = script.clone().at(0.3, Input::DropThrough);
        assert_eq!(dropping.run(&world).bits(), script.run(&world).bits());

        let run = dropping.from([0.0, 2.0, 0.0]).run(&world);
        assert_eq!((run.story(), run.mover.position().y), (vec!["left", "landed"], 1.0));
    }
}

#[test]
fn a_body_that_is_measured_in_pixels_takes_the_same_path() {
    let path = |shape, scale: f64| {
        let section = [[2.0, 0.0], [2.0, 0.3], [4.0, 1.0], [5.0, 1.0], [5.0, 0.0]];
        let corners = section.into_iter().flat_map(|[x, y]| [[x, y, -9.0], [x, y, 9.0]]);
        let world = on_floor([Solid::convex_hull(corners.map(|p| DVec3::from(p) * scale))]);
        let script = Script::new(1.5).shaped(shape).walk(1.0, 0.0).tuned(|t| {
            let lengths = [&mut t.radius, &mut t.height, &mut t.step_height, &mut t.min_step_depth];
            let rates = [&mut t.gravity, &mut t.terminal_velocity, &mut t.ground.speed];
            let all = lengths.into_iter().chain(rates).chain([&mut t.air.speed]);
            all.for_each(|setting| *setting *= scale);
        });
        let run = script.run(&world);
        (run.story(), run.mover.position() / scale)
    };
    for shape in SHAPES {
        let (metres, pixels) = (path(shape, 1.0), path(shape, 50.0));
        assert_eq!(metres.0, pixels.0);
        assert_near(pixels.1, metres.1, SURFACE);
    }
}

#[test]
fn a_body_drops_through_beside_a_steep_slope_that_it_leans_on() {
    let ledge = block([-9.0, 1.9, -9.0], [9.0, 2.0, 9.0]).one_way();
    for (shape, degrees) in SHAPES.into_iter().zip([55.0, 65.0, 80.0]) {
        let script = Script::new(3.0).shaped(shape).from([0.0, 2.0, 0.0]).walk(1.0, 0.0);
        let script = script.at(1.5, Input::DropThrough).at(1.5, Input::Walk([0.0; 2].into()));
        let run = script.run_stored(&on_floor([ledge.clone(), ramp(degrees)]));
        assert_eq!(run.mover.position().y, 0.0, "{shape:?}");
    }
}
