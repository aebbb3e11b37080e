//! What is a step and what is a wall, over many sizes and angles.

use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::Solid;
use fastrand::Rng;

use crate::room::between;
use crate::scene::*;
use crate::script::{Script, steady};

fn tan(degrees: f64) -> f64 {
    degrees.to_radians().tan()
}

/// A body of any size and step height that walks along x, and its radius and step height.
fn any_walker(rng: &mut Rng, seconds: f64) -> (Script, f64, f64) {
    let (radius, step) = match rng.bool() {
        true => (0.4, 0.35),
        false => (between(rng, 0.15, 0.7), between(rng, 0.15, 0.6)),
    };
    (Script::new(seconds).sized(radius, step).walk(1.0, 0.0), radius, step)
}

/// Half of the scenes are met squarely.
fn any_turn(rng: &mut Rng) -> DQuat {
    DQuat::from_rotation_y(if rng.bool() { 0.0 } else { between(rng, -0.9, 0.9) })
}

/// A share of the step height that is plainly under it, or plainly over.
fn any_share(rng: &mut Rng) -> f64 {
    if rng.u8(..3) > 0 { between(rng, 0.3, 0.99) } else { between(rng, 1.1, 1.6) }
}

#[test]
fn a_step_is_measured_at_the_step_whatever_slope_leads_to_it() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let (script, radius, step) = any_walker(rng, 1.5);
        let (degrees, share, turn) = (between(rng, -30.0, 44.0), any_share(rng), any_turn(rng));
        let (start, foot) = (3.0, 3.0 + 3.0 * tan(degrees));
        let top = foot + share * step;
        let solids = [
            prism(&[[-30.0, 0.0], [-30.0, start], [1.0, start], [1.0, 0.0]]),
            prism(&[[1.0, 0.0], [1.0, start], [4.0, foot], [4.0, 0.0]]),
            prism(&[[4.0, 0.0], [4.0, top], [30.0, top], [30.0, 0.0]]),
        ];
        let world = on_floor(solids.map(|solid| solid.rotated(turn)));
        let run = script.from([0.0, start, 0.0]).run_briefly(&world);
        let case = format!("radius {radius}, step {step}, {share} of it, {degrees}°, {turn}");
        let end = run.mover.position();
        // A round foot meets a low edge with a normal that can be walked on.
        let is_gentle = share * step * degrees.to_radians().cos()
            < radius * (1.0 - (45.0 - degrees).to_radians().cos());
        if share < 1.0 {
            assert!(
                run.events.is_empty() && end.distance(DVec3::new(walked(1.5), top, 0.0)) < 0.02,
                "{case}: {end} {:?}",
                run.story()
            );
        } else if !is_gentle {
            assert!(
                run.story() == ["contact"] && (turn.inverse() * end).x < 4.0,
                "{case}: {end} {:?}",
                run.story()
            );
        }
    }
}

#[test]
fn a_pointed_ridge_is_a_step() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..300 {
        let (script, radius, step) = any_walker(rng, 1.5);
        let (share, turn) = (any_share(rng), any_turn(rng));
        let (top, [near, far]) = (share * step, [(); 2].map(|()| between(rng, 46.0, 89.0)));
        let ridge = prism(&[[3.0 - top / tan(near), 0.0], [3.0, top], [3.0 + top / tan(far), 0.0]]);
        let run = script.run_briefly(&on_floor([ridge.rotated(turn)]));
        let case =
            format!("radius {radius}, step {step}, {share} of it, {near}° and {far}°, {turn}");
        let end = run.mover.position();
        if share < 1.0 {
            assert!(
                run.events.is_empty() && end.distance(DVec3::X * walked(1.5)) < 0.02,
                "{case}: {end} {:?}",
                run.story()
            );
        } else {
            assert!(
                run.story() == ["contact"] && end.y < SURFACE,
                "{case}: {end} {:?}",
                run.story()
            );
        }
    }
}

#[test]
fn blocks_or_rungs_set_back_by_less_than_the_least_depth_are_a_wall() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let (script, radius, step) = any_walker(rng, 2.0);
        let (depth, turn) = (rng.choice([0.15, 0.15, 0.08, 0.2]).unwrap(), any_turn(rng));
        let (rise, is_stairs, is_ladder) = (step * between(rng, 0.6, 1.0), rng.bool(), rng.bool());
        // Finer steps than this are a slope, which may be gentle enough to walk.
        let run = if is_stairs {
            depth * between(rng, 1.02, 1.5)
        } else {
            depth.min(rise / 2.0) * between(rng, 0.05, 0.9)
        };
        let width = |height: f64| (radius.powi(2) - (radius - height).max(0.0).powi(2)).sqrt();
        if is_stairs && run < width(2.0 * rise) - width(rise) + SURFACE {
            continue; // So wide a body meets the second edge first.
        }
        let solids = (0..12).map(f64::from).map(|i| {
            let (x, y) = (3.0 + run * i, rise * (i + 1.0));
            let (low, far) =
                if is_ladder && !is_stairs { (y - 0.04, x + 0.04) } else { (0.0, 40.0) };
            prism(&[[x, low], [x, y], [far, y], [far, low]]).rotated(turn)
        });
        let script = script.tuned(|tuning| tuning.min_step_depth = depth);
        let played = script.run_briefly(&on_floor(solids));
        let case = format!("radius {radius}, step {step}, depth {depth}, {rise} by {run}, {turn}");
        let end = played.mover.position();
        if is_stairs {
            let top = DVec3::new(walked(2.0), 12.0 * rise, 0.0);
            assert!(
                played.events.is_empty() && end.distance(top) < 0.02,
                "{case}: {end} {:?}",
                played.story()
            );
        } else {
            assert!(
                played.story() == ["contact"] && end.y < 0.02,
                "{case}: {end} {:?}",
                played.story()
            );
        }
    }
}

#[test]
fn a_rail_over_a_slope_is_one_contact() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..300 {
        let (script, radius, step) = any_walker(rng, 3.0);
        let (degrees, over) = (between(rng, 0.0, 44.0), between(rng, 0.7, 1.2));
        let height = 3.0 * tan(degrees) + over;
        let world =
            on_floor([ramp(degrees), block([6.0, height - 0.05, -9.0], [6.1, height + 0.05, 9.0])]);
        let run = script.run_briefly(&world);
        let case = format!("radius {radius}, step {step}, {degrees}°, {over} m up");
        assert_eq!((run.story(), run.mover.velocity()), (vec!["contact"], DVec3::ZERO), "{case}");
    }
}

#[test]
fn stairs_are_climbed_while_leaning_on_a_chamfered_stringer() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..150 {
        let (rise, run) = (between(rng, 0.12, 0.25), between(rng, 0.25, 0.35));
        let (proud, width, chamfer) =
            (between(rng, 0.0, 0.3), between(rng, 0.05, 0.2), between(rng, 0.1, 0.3));
        let steps = (0..30)
            .map(f64::from)
            .map(|i| block([2.0 + run * i, 0.0, -3.0], [30.0, rise * (i + 1.0), 3.0]));
        let stringer = Solid::convex_hull([1.0, 14.0].into_iter().flat_map(|x| {
            let y = (x - 2.0) * rise / run + rise + proud;
            [
                [x, y - 2.0, 2.0],
                [x, y, 2.0],
                [x, y + chamfer, 2.0 + width],
                [x, y - 2.0, 2.0 + width],
            ]
        }));
        let world =
            on_floor(steps.chain([stringer, block([0.0, 0.0, 2.0 + width], [30.0, 20.0, 3.0])]));
        let (across, up) = between(rng, 0.3, 1.2).sin_cos();
        let script = Script::new(1.0).from([1.5, 0.0, 1.0]).walk(up, across);
        let case = format!("{rise} by {run}, {proud} proud, {chamfer} by {width}, walk {up}");
        let run = script.play(&world, steady(240.0), |mover| {
            assert!(mover.is_grounded(), "{case}: {:?}", mover.time())
        });
        // The stringer rises with the stairs, so it faces down them and holds up a walk straight at it.
        assert!(
            across > 0.6 || run.mover.position().x > 1.5 + 0.7 * up * walked(1.0),
            "{case}: {}",
            run.mover.position()
        );
    }
}

#[test]
fn by_default_a_step_is_at_most_a_third_of_the_body() {
    for shape in SHAPES {
        let mouse =
            Script::new(1.0).shaped(shape).tuned(|it| (it.radius, it.height) = (0.04, 0.18));
        let climbs = |script: &Script, top| {
            let world = on_floor([block([1.0, 0.0, -9.0], [40.0, top, 9.0])]);
            script.clone().walk(0.5, 0.0).run_briefly(&world).mover.position().x > 1.0
        };
        assert!(
            climbs(&mouse, 0.06) && !climbs(&mouse, 0.065) && !climbs(&mouse, 0.3),
            "{shape:?}"
        );
        assert!(climbs(&mouse.tuned(|it| it.step_height = 0.1), 0.1), "{shape:?}");
    }
}
