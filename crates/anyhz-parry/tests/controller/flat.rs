//! Boxes and cylinders, against answers from geometry.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{BodyShape, Error, Floor, Hit, Input, Mover, Sweep, Tuning, World};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::{Room, between, scatter};
use crate::scene::*;
use crate::script::{Script, steady};

const FLAT: [BodyShape; 2] = [BodyShape::Cylinder, BodyShape::Box];

#[test]
fn a_sweep_stops_where_parry_finds_the_first_touch() {
    let (rng, mut hits) = (&mut Rng::with_seed(1), 0);
    for shape in [FLAT; 10].into_iter().flatten() {
        let mut room = Room::random(rng);
        room.body = shape;
        let (level, half) = (room.level(), room.half);
        for _ in 0..100 {
            let mut sweep = Sweep::new(0.3, 1.5, (scatter(rng) * half).abs(), scatter(rng) * 4.0);
            sweep.shape = shape;
            let has_room = |share: f64, grown: f64| {
                let foot = sweep.from + sweep.motion * share - DVec3::Y * grown;
                room.has_room_for_flat_foot(foot, 0.3 + grown, 1.5 + 2.0 * grown)
            };
            let share = level.sweep(&sweep).map(|hit| hit.fraction);
            assert!(share.is_none_or(|share| !has_room(share, 1e-5)), "{sweep:?} met nothing");
            let way = (0..=8).map(|i| share.unwrap_or(1.0) * f64::from(i) / 8.0);
            assert!(share == Some(0.0) || way.into_iter().all(|s| has_room(s, -1e-5)), "{sweep:?}");
            hits += usize::from(share > Some(0.0));
        }
    }
    assert!(hits > 500);
}

/// The nearest plane says where the solid is, however the rim or a corner meets it.
#[test]
fn a_body_that_backs_off_from_a_touch_finds_the_same_plane() {
    let rng = &mut Rng::with_seed(3);
    for shape in [FLAT; 10_000].into_iter().flatten() {
        let solid = match rng.u8(..4) {
            0 => Solid::sphere(between(rng, 0.2, 1.0)),
            1 => Solid::cylinder(between(rng, 0.2, 1.0), between(rng, 0.1, 2.0)),
            _ => Solid::cuboid(scatter(rng).abs() * 2.0 + 0.1),
        };
        let level =
            Level::new([solid.rotated(DQuat::from_scaled_axis(scatter(rng) * 3.0))]).unwrap();
        let away = scatter(rng).normalize() * 4.0;
        let mut sweep = Sweep::new(0.3, 1.5, away - DVec3::Y * 0.75, -away);
        sweep.shape = shape;
        let touch = level.sweep(&sweep).unwrap();
        sweep.from += sweep.motion * touch.fraction + touch.normal * 1e-3;
        let mut gaps = Vec::new();
        level.contacts(&sweep, 4e-3, &mut |hit| {
            gaps.push(sweep.gap(sweep.from, hit.point, hit.normal))
        });
        assert!(matches!(gaps[..], [0.0..1.001e-3]), "{gaps:?} for {sweep:?}");
    }
}

#[test]
fn a_ramp_is_ridden_on_the_rim_with_no_bump_at_its_crest() {
    for (shape, degrees) in FLAT.into_iter().flat_map(|shape| [5, 30, 45].map(|d| (shape, d))) {
        let top = 3.0 * f64::from(degrees).to_radians().tan();
        let world = on_floor([prism(&[[2.0, 0.0], [5.0, top], [7.0, top], [10.0, 0.0]])]);
        let script = Script::new(2.0).shaped(shape).walk(1.0, 0.0);
        script.play(&world, steady(1000.0), |mover| {
            let DVec3 { x, y, .. } = mover.position();
            let height = ((x + 0.4 - 2.0).min(10.0 - (x - 0.4)) / 3.0).clamp(0.0, 1.0) * top;
            assert!((y - height).abs() < SURFACE, "{shape:?} at {degrees}°: {y} at {x}");
        });
        let run = script.run(&world);
        assert!(run.events.is_empty());
        assert_near(run.mover.position(), [walked(2.0), 0.0, 0.0], EXACT);
    }
}

#[test]
fn stairs_cost_no_speed_up_or_down_at_any_angle_or_pace() {
    let rng = &mut Rng::with_seed(2);
    for shape in [FLAT; 40].into_iter().flatten() {
        let (rise, run) = (between(rng, 0.05, 0.35), between(rng, 0.16, 0.6));
        let turn = DQuat::from_rotation_y(between(rng, -1.0, 1.0) * f64::from(rng.u8(..2)));
        let steps = (0..6).map(f64::from).map(|i| {
            let (near, far) = (2.0 + run * i, 4.0 + run * (10.0 - i));
            let top = rise * (i + 1.0);
            prism(&[[near, 0.0], [near, top], [far, top], [far, 0.0]]).rotated(turn)
        });
        let (pace, world) = (rng.choice([1.0, 0.1]).unwrap(), on_floor(steps));
        let (script, mut top) = (Script::new(3.0 / pace).shaped(shape).walk(pace, 0.0), 0.0_f64);
        let played = script.play(&world, steady(100.0), |mover| top = top.max(mover.position().y));
        let case = format!("{shape:?}, {rise} by {run}, {turn}, pace {pace}");
        assert!(played.events.is_empty() && (top - 6.0 * rise).abs() < EXACT, "{case}: {top}");
        let end = played.mover.position();
        assert!(end.distance(DVec3::X * pace * walked(3.0 / pace)) < 1e-5, "{case}: {end}");
    }
}

#[test]
fn a_step_that_is_too_tall_or_has_no_headroom_is_a_wall() {
    for shape in FLAT {
        let step = |top| block([3.0, 0.0, -9.0], [40.0, top, 9.0]);
        let roof = |y| block([-9.0, y, -9.0], [40.0, 9.0, 9.0]);
        for (top, roof_at, climbs) in
            [(0.35, 8.0, true), (0.351, 8.0, false), (0.2, 2.0, true), (0.2, 1.99, false)]
        {
            let world = on_floor([step(top), roof(roof_at)]);
            let run = Script::new(1.0).shaped(shape).walk(1.0, 0.0).run(&world);
            let end = if climbs { [walked(1.0), top, 0.0] } else { [2.6, 0.0, 0.0] };
            assert_near(run.mover.position(), end, EXACT);
        }
    }
}

#[test]
fn a_run_crosses_a_gap_that_is_a_little_wider_than_the_foot() {
    let world =
        Level::new([[-9.0, 5.0], [6.0, 40.0]].map(|[a, b]| block([a, -1.0, -9.0], [b, 0.0, 9.0])));
    for shape in FLAT {
        let run = Script::new(2.0).shaped(shape).walk(1.0, 0.0).run(world.as_ref().unwrap());
        assert_eq!(run.story(), [""; 0]);
        assert_near(run.mover.position(), [walked(2.0), 0.0, 0.0], SURFACE);
    }
}

#[test]
fn a_rider_on_a_carousel_keeps_its_spot() {
    let world = Level::new([Solid::cylinder(9.0, 1.0).at([0.0, -0.5, 0.0]).spinning(DVec3::Y)]);
    for shape in FLAT {
        let run = Script::new(3.0).shaped(shape).from([4.0, 0.0, 0.0]);
        let script = run.moving([0.0, 0.0, -4.0]);
        let end = script.run(world.as_ref().unwrap()).mover.position();
        assert_near(end, DQuat::from_rotation_y(3.0) * DVec3::X * 4.0, SURFACE);
    }
}

#[test]
fn a_crouch_can_be_lower_than_the_body_is_wide() {
    let world = on_floor([block([2.0, 0.3, -9.0], [9.0, 3.0, 9.0])]);
    for shape in FLAT {
        let script = Script::new(1.0).shaped(shape).tuned(|tuning| tuning.crouch_height = 0.3);
        let script = script.walk(1.0, 0.0).at(0.0, Input::Crouch(true));
        let run = script.at(0.9, Input::Crouch(false)).run(&world);
        assert!(run.events.is_empty() && run.mover.is_crouching());
        assert_near(run.mover.position(), [walked(1.0) / 2.0, 0.0, 0.0], EXACT);
    }
}

struct OnlyCapsules;

impl World for OnlyCapsules {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        assert_eq!(sweep.shape, BodyShape::Capsule);
        None
    }
}

#[test]
fn a_world_that_knows_only_capsules_refuses_other_shapes() {
    let (world, mut boxed) = ((Floor::default(), OnlyCapsules), Tuning::default());
    boxed.shape = BodyShape::Box;
    let refuses = |outcome: Result<(), Error>| {
        assert!(matches!(outcome, Err(Error::UnsupportedShape { shape: BodyShape::Box, .. })));
    };
    refuses(Mover::new(boxed, DVec3::ZERO, &world).map(drop));

    let mut mover = Mover::new(Tuning::default(), DVec3::ZERO, &world).unwrap();
    let (before, change) = (mover, [(Duration::from_secs(1), Input::Tuning(boxed))]);
    refuses(mover.replay(&change, Duration::from_secs(2), &world).map(drop));
    assert_eq!(mover, before);

    let advance = mover.begin_replay(&change, Duration::from_secs(2)).unwrap();
    refuses(advance.finish(&mut mover, &world, |_, _| Ok(())));
    refuses(mover.advance(1.0, &world).map(drop));
    assert_eq!(mover.time(), Duration::from_secs(1));
}
