//! Slopes, steps, seams and edges.

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{Decay, EventKind, Floor, Input, Tuning};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::{between, scatter};
use crate::scene::*;
use crate::script::{Run, Script, steady};
use crate::terrain::terrain;

/// The height of a body of this radius that rests on `ramp(degrees)` at `x`.
fn on_ramp(x: f64, degrees: f64, radius: f64) -> f64 {
    (x - 3.0) * degrees.to_radians().tan() + radius * (1.0 / degrees.to_radians().cos() - 1.0)
}

/// Eight steps that rise along x from x = 2, turned about the origin.
fn stairs(rise: f64, run: f64, turn: DQuat) -> impl Iterator<Item = Solid> {
    (0..8).map(f64::from).map(move |step| {
        let size = DVec3::new(200.0, rise * (step + 1.0), 100.0);
        Solid::cuboid(size)
            .at(turn * DVec3::new(102.0 + run * step, size.y / 2.0, 0.0))
            .rotated(turn)
    })
}

#[test]
fn walkable_slopes_cost_no_speed_up_or_down() {
    for degrees in [0.5, 5.0, 11.0, 20.0, 30.0, 44.0, 45.0] {
        for (radius, step_height) in [(0.15, 0.35), (0.4, 0.35), (0.4, 0.0), (0.9, 0.1)] {
            let (world, x) = (on_floor([ramp(degrees)]), walked(2.0));
            let (script, top) =
                (Script::new(2.0).sized(radius, step_height), on_ramp(x, degrees, radius));
            let up = script.clone().walk(1.0, 0.0).run(&world);
            assert_near(up.mover.position(), [x, top, 0.0], EXACT);
            assert_near(up.mover.velocity(), [8.0, 0.0, 0.0], EXACT);
            let down = script.from([x, top, 0.0]).walk(-1.0, 0.0).run(&world);
            assert_near(down.mover.position(), DVec3::ZERO, EXACT);
            assert_eq!([up.events, down.events], [[]; 2], "{degrees}° with radius {radius}");
        }
    }
}

#[test]
fn a_body_at_rest_on_a_slope_does_not_move_by_one_bit() {
    for degrees in [3.0, 30.0, 44.9] {
        let mut places = Vec::new();
        let run = Script::new(20.0).from([8.0, 9.0, 0.0]).play(
            &on_floor([ramp(degrees)]),
            steady(60.0),
            |mover| {
                places.extend(mover.is_grounded().then(|| mover.position()));
            },
        );
        places.dedup();
        assert_eq!(places.len(), 1);
        assert_near(run.mover.position(), [8.0, on_ramp(8.0, degrees, 0.4), 0.0], EXACT);
        assert!((run.times(landed)[0] - ((9.0 - places[0].y) / 10.0).sqrt()).abs() < EXACT);
    }
}

#[test]
fn steep_slopes_cannot_be_stood_on_or_climbed() {
    for degrees in [45.1, 50.0, 60.0, 75.0, 89.0] {
        let world = on_floor([ramp(degrees)]);
        let above = [3.0 + 6.0 / degrees.to_radians().tan(), 40.0, 0.0];
        let slid = Script::new(8.0).from(above).run(&world);
        assert!(slid.mover.is_grounded() && slid.mover.position().y == 0.0, "{degrees}°");
        assert_eq!(slid.times(landed).len(), 1);

        let foot = 3.0 - 0.4 * (degrees.to_radians() / 2.0).tan();
        assert_near(
            Script::new(3.0).walk(1.0, 0.0).run(&world).mover.position(),
            [foot, 0.0, 0.0],
            EXACT,
        );

        let hop = |script: Script, i| script.at(0.3 * f64::from(i), Input::Jump(i % 2 == 0));
        let hopping = (0..30).fold(Script::new(10.0).walk(1.0, 0.0), hop);
        hopping.play(&world, steady(240.0), |mover| assert!(mover.position().y <= 1.5 + SURFACE));
    }
}

#[test]
fn stairs_cost_no_speed_and_never_leave_the_ground() {
    let bodies = [(0.4, 0.35), (0.2, 0.35), (0.35, 0.35), (0.6, 0.5), (0.4, 0.05)];
    for (radius, step_height) in bodies {
        for (share, run) in [(0.3, 0.3), (0.7, 0.5), (0.7, 0.2), (1.0, 0.3), (1.0, 1.0)] {
            for degrees in [0.0_f64, 35.0] {
                let rise = share * step_height;
                let world =
                    on_floor(stairs(rise, run, DQuat::from_rotation_y(degrees.to_radians())));
                let (script, top) =
                    (Script::new(2.0).sized(radius, step_height), [walked(2.0), 8.0 * rise, 0.0]);
                let case = format!("radius {radius}, rise {rise}, run {run}, {degrees}°");
                let up = script.clone().walk(1.0, 0.0).run(&world);
                assert_eq!(up.events, [], "up, {case}");
                assert_near(up.mover.position(), top, SURFACE);
                let down = script.from(top).walk(-1.0, 0.0).run(&world);
                assert_eq!(down.events, [], "down, {case}");
                assert_near(down.mover.position(), DVec3::ZERO, SURFACE);
            }
        }
    }
}

#[test]
fn stairs_work_at_a_crawl_and_at_great_speed() {
    for radius in [0.2, 0.4] {
        for speed in [0.05, 1.0, 40.0, 500.0] {
            let world = on_floor(stairs(0.3, 0.4, DQuat::IDENTITY));
            for (from, to) in
                [([1.0, 0.0, 0.0], [7.0, 2.4, 0.0]), ([7.0, 2.4, 0.0], [1.0, 0.0, 0.0])]
            {
                let way = (to[0] - from[0]) / 6.0;
                let script =
                    Script::new(6.0 / speed).sized(radius, 0.35).tuned(|t| t.ground.speed = speed);
                let run =
                    script.from(from).moving([way * speed, 0.0, 0.0]).walk(way, 0.0).run(&world);
                assert_eq!(run.events, [], "radius {radius} at {speed} m/s");
                assert_near(run.mover.position(), to, SURFACE);
            }
        }
    }
}

#[test]
fn a_step_over_the_limit_is_a_wall() {
    for (radius, step_height) in [(0.4, 0.35), (0.2, 0.35), (0.6, 0.3), (0.4, 0.05), (0.8, 0.0)] {
        for excess in [0.03, 0.1, 1.0] {
            let height: f64 = step_height + excess;
            let world = on_floor([block([5.0, 0.0, -9.0], [50.0, height, 9.0])]);
            let run = Script::new(2.0).sized(radius, step_height).walk(1.0, 0.0).run(&world);
            let reach = (radius * radius - (radius - height).max(0.0).powi(2)).sqrt();
            assert_near(run.mover.position(), [5.0 - reach, 0.0, 0.0], SURFACE);
            assert_near(run.mover.velocity(), DVec3::ZERO, EXACT);
        }
    }
}

#[test]
fn low_clutter_is_stepped_over() {
    let kerb = [[5.0, 0.0], [5.1, 0.25], [6.0, 0.25], [6.1, 0.0]];
    let clutter = [
        block([5.0, 0.0, -9.0], [5.01, 0.3, 9.0]),
        Solid::capsule(0.15, 9.0)
            .rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z))
            .at([5.0, 0.15, 0.0]),
        Solid::convex_hull(kerb.iter().flat_map(|&[x, y]| [[x, y, -9.0], [x, y, 9.0]])),
    ];
    for solid in clutter {
        let run = Script::new(2.0).walk(1.0, 0.0).run(&on_floor([solid]));
        assert_eq!(run.events, []);
        assert_near(run.mover.position(), [walked(2.0), 0.0, 0.0], SURFACE);
    }
}

#[test]
fn a_jump_up_a_flight_of_stairs_is_not_cut_short() {
    let world = on_floor(stairs(0.2, 0.5, DQuat::IDENTITY));
    for press in (0..20).map(|i| 0.35 + 0.005 * f64::from(i)) {
        let run = Script::new(2.0).walk(1.0, 0.0).at(press, Input::Jump(true)).run(&world);
        let apex = press + 60_f64.sqrt() / 20.0;
        assert!(
            run.times(landed)[0] >= apex - EXACT && run.times(contact).is_empty(),
            "{:?}",
            run.events
        );
    }
}

#[test]
fn seams_are_as_smooth_as_one_plane() {
    for tile in [0.13, 1.0, 2.5] {
        let corner = |i: i32| f64::from(i) * tile - 1.0;
        let strips = (0..200).map(|i| block([corner(i), -1.0, -30.0], [corner(i + 1), 0.0, 30.0]));
        let (vertices, faces) = terrain((50.0 / tile) as u32, tile, |_, _| 0.0);
        for level in [Level::new(strips), Level::new([Solid::mesh(vertices, faces)])] {
            let run = Script::new(3.0).walk(0.8, 0.6).run(&level.unwrap());
            assert_near(run.mover.position(), DVec3::new(0.8, 0.0, 0.6) * walked(3.0), EXACT);
            assert_eq!(run.events, []);
        }
    }
}

#[test]
fn rolling_ground_is_followed_and_costs_no_speed() {
    let height = |x: f64, z: f64| 0.8 * (0.5 * x).sin() * (0.4 * z).cos();
    let (vertices, faces) = terrain(120, 0.5, height);
    let level = Level::new([Solid::mesh(vertices, faces)]).unwrap();
    let run =
        Script::new(4.0).from([0.0, 0.5, 0.0]).at(1.0, Input::Walk([0.6, 0.8].into())).run(&level);
    assert_near(run.mover.position().with_y(0.0), DVec3::new(0.6, 0.0, 0.8) * walked(3.0), EXACT);
    assert_eq!(run.events.len(), 1, "only the first landing");
}

#[test]
fn coyote_time_runs_from_the_edge() {
    let ledge = Level::new([block([-20.0, -1.0, -9.0], [5.0, 0.0, 9.0])]).unwrap();
    let script = Script::new(1.5).moving([8.0, 0.0, 0.0]).walk(1.0, 0.0);
    let left = script.run(&ledge).events[0];
    assert_eq!(left.kind, EventKind::LeftGround);
    // At a run it leaves within a short stride or two, without being dragged round the edge.
    assert!((5.0..5.12).contains(&left.position.x) && left.position.y > -0.01, "{left:?}");
    for (delay, jumps) in [(0.001, 1), (0.099, 1), (0.101, 0)] {
        let run = script.clone().at(left.time.as_secs_f64() + delay, Input::Jump(true)).run(&ledge);
        assert_eq!(run.times(|kind| *kind == EventKind::Jumped).len(), jumps);
    }
}

#[test]
fn a_drop_over_the_step_height_is_a_fall() {
    for (height, landings) in [(0.34, 0), (0.37, 1), (2.0, 1)] {
        for speed in [0.2, 1.0] {
            let world = on_floor([block([-9.0, 0.0, -9.0], [1.0, height, 9.0])]);
            let run = Script::new(3.0).from([0.0, height, 0.0]).walk(speed, 0.0).run(&world);
            assert_eq!((run.times(landed).len(), run.mover.position().y), (landings, 0.0));
        }
    }
}

#[test]
fn ice_scales_the_friction() {
    for scale in [0.0, 0.05, 3.0] {
        let rink = Level::new([block([-99.0, -1.0, -9.0], [99.0, 0.0, 9.0]).friction_scale(scale)])
            .unwrap();
        let run = Script::new(2.0).moving([10.0, 0.0, 0.0]).run(&rink);
        let coasted = if scale == 0.0 { 20.0 } else { (1.0 - (-20.0 * scale).exp()) / scale };
        assert_near(run.mover.position(), [coasted, 0.0, 0.0], EXACT);
    }
}

/// Random walking and dashing must cover the same ground as it does on a bare floor.
fn assert_costs_nothing(seed: u64, ground: impl Fn(&mut Rng, &Tuning) -> Solid) {
    let rng = &mut Rng::with_seed(seed);
    let mut script = Script::new(6.0).sized(between(rng, 0.15, 0.6), between(rng, 0.2, 0.5));
    for time in 0..40 {
        let way = scatter(rng).truncate();
        let input = if time % 10 == 5 { Input::Dash(way) } else { Input::Walk(way * 1.5) };
        script = script.at(0.15 * f64::from(time), input);
    }
    let flat = script.play(&Floor::default(), steady(1.0), |_| {});
    let level = Level::new([ground(rng, &script.tuning)]).unwrap();
    let drop = script.clone().from([0.0, 50.0, 0.0]).start(&level).predict_landing(9.0, &level);
    let run = script.from(drop.unwrap().unwrap().position).play(&level, steady(1.0), |_| {});
    let kinds = |run: &Run| run.events.iter().map(|event| event.kind).collect::<Vec<_>>();
    assert_eq!(kinds(&run), kinds(&flat), "seed {seed}");
    assert_near(run.mover.position().with_y(0.0), flat.mover.position(), 0.02);
}

#[test]
fn rough_walkable_ground_costs_nothing() {
    for seed in 0..12 {
        assert_costs_nothing(seed, |rng, _| {
            let cell = between(rng, 0.5, 2.0);
            let (vertices, faces) =
                terrain((60.0 / cell) as u32, cell, |_, _| rng.f64() * cell * 0.6);
            Solid::mesh(vertices, faces)
        });
    }
}

#[test]
fn stairs_of_triangles_cost_nothing_in_any_direction() {
    for seed in (0..12).chain([31, 83, 279]) {
        assert_costs_nothing(seed, |rng, tuning| {
            let (rise, run) =
                (tuning.step_height * between(rng, 0.2, 1.0), between(rng, 0.25, 0.8));
            let corner = |i: u32| {
                [
                    f64::from(i / 2) * run - 120.0 * run,
                    f64::from(i.div_ceil(2)) * rise - 120.0 * rise,
                ]
            };
            let vertices = (0..480).map(corner).flat_map(|[x, y]| [[x, y, -50.0], [x, y, 50.0]]);
            Solid::mesh(vertices, (0..958).map(|i| [i, i + 1, i + 2]))
                .rotated(DQuat::from_rotation_y(rng.f64() * 6.0))
        });
    }
}

#[test]
fn speed_can_be_measured_along_a_slope() {
    for degrees in [5.0_f64, 30.0, 45.0] {
        for way in [[1.0, 0.0], [-1.0, 0.0], [0.6, 0.8], [0.0, 1.0]] {
            let script = Script::new(2.0).tuned(|tuning| tuning.speed_along_slope = true);
            let start = DVec3::new(30.0, on_ramp(30.0, degrees, 0.4), 0.0);
            let end = script.from(start).walk(way[0], way[1]).run(&on_floor([ramp(degrees)])).mover;
            assert!((end.position().distance(start) - walked(2.0)).abs() < EXACT);
            assert!((end.real_velocity().length() - 8.0).abs() < EXACT);
        }
    }
}

#[test]
fn a_walk_off_a_ledge_leaves_once_and_lands_once() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let (radius, height) = (between(rng, 0.15, 0.7), between(rng, 0.5, 3.0));
        let way = DVec2::from_angle(between(rng, -1.3, 1.3)) * between(rng, 0.15, 1.0);
        let air_rate = Decay::from_rate(rng.choice([0.8, 0.8, 10.0, 200.0]).unwrap()).unwrap();
        let script = Script::new(6.0).sized(radius, 0.35).tuned(|t| t.air.friction = air_rate);
        let world = on_floor([block([-9.0, 0.0, -99.0], [between(rng, 0.1, 0.5), height, 99.0])]);
        let run = script.from([0.0, height, 0.0]).walk(way.x, way.y).run_briefly(&world);
        assert_eq!(
            run.story(),
            ["left", "landed"],
            "radius {radius}, {height} m, walk {way}, {air_rate:?}"
        );
    }
}

#[test]
fn a_flight_too_short_to_notice_is_not_one() {
    // At a run, a gap takes 40 ms or 100 ms to cross, and the far side is lower by less than a step.
    for (gap, story) in [(0.3, &[][..]), (1.2, &["left", "landed"])] {
        let sides = [
            block([-9.0, -1.0, -9.0], [2.0, 0.0, 9.0]),
            block([2.0 + gap, -1.0, -9.0], [30.0, -0.01, 9.0]),
        ];
        let script = Script::new(1.0).sized(0.1, 0.35).moving([8.0, 0.0, 0.0]).walk(1.0, 0.0);
        let (script, level) = (
            script.tuned(|t| t.gravity = if gap > 1.0 { 2.0 } else { 20.0 }),
            Level::new(sides).unwrap(),
        );
        assert_eq!(script.run(&level).story(), story);
        let mut is_always_grounded = true;
        script.play(&level, steady(1000.0), |mover| {
            is_always_grounded &= mover.ground().is_some() && mover.can_jump()
        });
        assert_eq!(is_always_grounded, story.is_empty());
    }
}

#[test]
fn the_snap_distance_is_how_far_down_the_body_stays_grounded() {
    for (shape, snap) in SHAPES.into_iter().flat_map(|shape| [(shape, 0.1), (shape, 1.0)]) {
        for (height, story) in [(0.95 * snap, &[][..]), (snap + 0.2, &["left", "landed"])] {
            let world = on_floor([block([-9.0, 0.0, -9.0], [1.0, height, 9.0])]);
            let script = Script::new(2.0).shaped(shape).tuned(|it| it.snap_distance = Some(snap));
            let run = script.clone().from([0.0, height, 0.0]).walk(1.0, 0.0).run(&world);
            assert_eq!(
                (&run.story()[..], run.mover.position().y),
                (story, 0.0),
                "{shape:?}, {height}"
            );
            // It has no say in the way up.
            let back = script.from([2.0, 0.0, 0.0]).walk(-0.2, 0.0).run(&world);
            assert_eq!(back.mover.position().y > 0.01, height <= 0.35, "{shape:?}, {height}");
        }
    }
}

#[test]
fn landings_and_leavings_alternate_through_teleports() {
    let to = |y: f64| Input::Teleport { position: DVec3::Y * y, velocity: DVec3::ZERO };
    let script = Script::new(3.0).at(0.1, Input::Impulse(DVec3::Y * 10.0)).at(0.3, to(0.0));
    let script = script.at(0.4, to(0.0)).at(0.5, to(9.0)).at(0.6, to(1.0));
    let run = script.run_stored(&Floor::default());
    assert_eq!(run.story(), ["left", "landed", "left", "landed"]);
    assert_eq!(run.times(landed)[0], 0.3);
}
