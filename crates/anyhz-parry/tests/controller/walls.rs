//! Walls, corners, creases and ceilings.

use std::cell::Cell;
use std::f64::consts::TAU;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{EventKind, Input, Mode};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{Counted, Script, steady};
use crate::terrain::terrain;

fn heading(degrees: f64) -> DVec3 {
    DQuat::from_rotation_y(degrees.to_radians()) * DVec3::X
}

/// An upright wall whose face is `distance` from the origin, straight along `heading(degrees)`.
fn wall(degrees: f64, distance: f64) -> Solid {
    face((heading(degrees) * distance).into(), -heading(degrees))
}

#[test]
fn a_wall_takes_nothing_from_the_motion_along_it() {
    for degrees in [0.0, 1.0, 20.0, 45.0, 77.0] {
        for radius in [0.1, 0.4, 0.9] {
            let script = Script::new(6.0).tuned(|tuning| tuning.radius = radius).walk(1.0, 0.0);
            let run = script.run(&on_floor([wall(degrees, 5.0)]));
            let (into, along) = (heading(degrees), heading(degrees + 90.0));
            assert_near(
                run.mover.position(),
                into * (5.0 - radius) + along * along.x * walked(6.0),
                EXACT,
            );
            assert_near(run.mover.velocity(), along * along.x * 8.0, EXACT);
            assert_eq!(run.events.len(), 1);
        }
    }
}

#[test]
fn a_contact_reports_when_where_and_what() {
    let world = on_floor([wall(180.0, 5.0), wall(0.0, 5.0)]);
    let event = Script::new(1.0).moving([8.0, 0.0, 0.0]).walk(1.0, 0.0).run(&world).events[0];
    let EventKind::Contact { impact_speed, contact, .. } = event.kind else { panic!("{event:?}") };
    assert!(
        (event.time.as_secs_f64() - 4.6 / 8.0).abs() < EXACT && (impact_speed - 8.0).abs() < EXACT
    );
    assert_near(contact.normal, DVec3::NEG_X, EXACT);
    assert_near(contact.point.with_y(0.0), [5.0, 0.0, 0.0], EXACT);
    assert!((0.4..=1.4).contains(&contact.point.y) && contact.solid == 1);
}

#[test]
fn a_kerb_that_is_too_high_to_step_on_is_a_wall() {
    // A foot of radius 0.4 meets this edge at 41°, which as a slope could be walked.
    let world = on_floor([block([2.0, 0.0, -5.0], [4.0, 0.1, 5.0])]);
    let mover = Script::new(1.0).sized(0.4, 0.05).walk(1.0, 0.0).run(&world).mover;
    assert_near(mover.walls().next().unwrap().point, [2.0, 0.1, 0.0], SURFACE);
}

#[test]
fn a_corner_of_any_angle_brings_the_body_to_a_dead_rest() {
    for (left, right) in [
        (45.0, -45.0),
        (80.0, -85.0),
        (10.0, -30.0),
        (3.0, -2.0),
        (70.0, -10.0),
        (8.0, -12.0),
        (1.0, -1.5),
        (20.0, -20.0),
        (30.0, -5.0),
    ] {
        let apex = DVec3::new(6.0, 0.0, 0.3);
        let walls = [left, right].map(|degrees| wall(degrees, heading(degrees).dot(apex) + 0.4));
        let (world, script) = (on_floor(walls), Script::new(10.0).walk(1.0, 0.0));
        let end = script.run(&world).mover.position();
        assert_near(end, apex, SURFACE);
        script.play(&world, steady(60.0), |mover| {
            let at_rest = mover.position() == end && mover.velocity() == DVec3::ZERO;
            assert!(at_rest || mover.time().as_secs() < 8, "{left}°, {right}°: {mover:?}");
        });
    }
}

#[test]
fn a_wall_of_tiles_does_not_catch() {
    let tile = |i: i32| block([2.0, 0.0, 0.3 * f64::from(i)], [3.0, 3.0, 0.3 * f64::from(i + 1)]);
    let run = Script::new(3.0).walk(0.6, 0.8).run(&on_floor((0..99).map(tile)));
    assert_near(run.mover.position(), [1.6, 0.0, 0.8 * walked(3.0)], 1e-4);
    assert_eq!(run.events.len(), 1);
}

#[test]
fn the_body_turns_in_where_a_wall_ends() {
    let world = on_floor([block([1.0, 0.0, -9.0], [1.2, 3.0, 6.0])]);
    let run = Script::new(3.0).walk(0.6, 0.8).run(&world);
    assert_near(run.mover.velocity(), [4.8, 0.0, 6.4], 1e-4);
    assert_eq!(run.events.len(), 1);
}

#[test]
fn a_corridor_as_wide_as_the_body_can_be_walked() {
    let run = Script::new(2.0).walk(0.8, 0.6).run(&on_floor([wall(90.0, 0.4), wall(-90.0, 0.4)]));
    assert_near(run.mover.position(), [0.8 * walked(2.0), 0.0, 0.0], SURFACE);
}

#[test]
fn a_wall_leaves_a_jump_alone() {
    let script = Script::new(1.5).walk(0.6, 0.8).at(1.0, Input::Jump(true));
    let run = script.run(&on_floor([wall(0.0, 1.0)]));
    assert_near(run.mover.position().with_z(0.0), [0.6, 60_f64.sqrt() * 0.5 - 2.5, 0.0], EXACT);
}

#[test]
fn a_ceiling_ends_the_rise() {
    for room in [0.01, 0.5, 1.49] {
        let script = Script::new(1.0).at(0.0, Input::Jump(true)).at(0.001, Input::Jump(false));
        let run = script.run(&on_floor([face([0.0, 1.8 + room, 0.0], DVec3::NEG_Y)]));
        let bump = (60_f64.sqrt() - (60.0 - 40.0 * room).sqrt()) / 20.0;
        assert!((run.times(contact)[0] - bump).abs() < EXACT);
        assert!((run.times(landed)[0] - bump - (room / 10.0).sqrt()).abs() < EXACT);
    }
}

#[test]
fn a_sloping_roof_stops_a_walk() {
    for degrees in [5.0_f64, 30.0, 80.0] {
        let normal = DQuat::from_rotation_z(-degrees.to_radians()) * DVec3::NEG_Y;
        let top = DVec3::new(6.0, 1.4, 0.0) - normal * 0.4;
        let run = Script::new(3.0).walk(1.0, 0.0).run(&on_floor([face(top.into(), normal)]));
        assert_near(run.mover.position(), [6.0, 0.0, 0.0], EXACT);
    }
}

#[test]
fn nothing_tunnels_at_any_speed() {
    let sheet = [[5.0, -9.0, -99.0], [5.0, -9.0, 99.0], [5.0, 99.0, 0.0]];
    for speed in [50.0, 500.0, 1e4, 9e5] {
        for barrier in
            [block([5.0, 0.0, -9.0], [5.001, 99.0, 9.0]), Solid::mesh(sheet, [[0, 1, 2]])]
        {
            for lift in [0.0, 2.0] {
                let script = Script::new(1.0).at(0.1, Input::Impulse([speed, lift, 0.0].into()));
                assert_near(
                    script.run(&on_floor([barrier.clone()])).mover.position(),
                    [4.6, 0.0, 0.0],
                    1e-3,
                );
            }
        }
        let shelf = Level::new([block([-9.0, -0.001, -9.0], [9.0, 0.0, 9.0])]).unwrap();
        let run = Script::new(1.0).from([0.0, 5.0, 0.0]).moving([0.0, -speed, 0.0]).run(&shelf);
        assert_near(run.mover.position(), DVec3::ZERO, EXACT);
    }
}

#[test]
fn a_steep_crease_slides_like_a_rail() {
    // With no air friction, the acceleration is gravity's share along the crease.
    let normals = [1.0, -1.0].map(|side| DVec3::new(-2.0, 1.0, 2.0 * side).normalize());
    let level =
        Level::new(normals.map(|normal| face((DVec3::Y * 0.4 - normal * 0.4).into(), normal)))
            .unwrap();
    let script = Script::new(1.0).tuned(|tuning| tuning.air.friction = anyhz::Decay::ZERO);
    let down = DVec3::new(-1.0, -2.0, 0.0).normalize();
    assert_near(script.run(&level).mover.position(), down * -down.y * 10.0, SURFACE);
}

#[test]
fn sliding_round_a_curve_is_one_event_and_bounded_work() {
    let ring: Vec<_> = (0..2000).map(|i| heading(360.0 * f64::from(i) / 2000.0) * 5.0).collect();
    let faces = (0..2000).flat_map(|i| {
        [[i, (i + 1) % 2000, i + 2000], [(i + 1) % 2000, (i + 1) % 2000 + 2000, i + 2000]]
    });
    let drum =
        Solid::mesh(ring.iter().copied().chain(ring.iter().map(|point| point.with_y(3.0))), faces);
    let world = Counted(on_floor([drum]), Cell::new(0));
    let script = Script::new(1.0).tuned(|tuning| tuning.ground.friction = anyhz::Decay::ZERO);
    let run = script.from([4.59, 0.0, 0.0]).moving([0.0, 0.0, TAU * 4.6]).play(
        &world,
        steady(60.0),
        |mover| {
            assert!(mover.position().length() < 4.6 + SURFACE);
        },
    );
    assert_eq!(run.events.len(), 1);
    assert!(
        run.mover.velocity().length() > 0.9 * TAU * 4.6 && world.1.get() < 10_000,
        "{}",
        world.1.get()
    );

    let pillar = on_floor([Solid::capsule(3.0, 20.0).at([6.0, 0.0, 0.2])]);
    let run = Script::new(5.0).walk(1.0, 0.0).run(&pillar);
    assert!(run.events.len() == 1 && run.mover.position().x > 12.0, "{:?}", run.events);
}

#[test]
fn the_default_law_acts_on_what_a_wall_leaves_of_the_walk() {
    for degrees in [10.0_f64, 45.0, 80.0] {
        let (along, into) = degrees.to_radians().sin_cos();
        let script = Script::new(1.0).tuned(|tuning| *tuning = Default::default());
        let run = script.walk(into, along).run(&on_floor([wall(0.0, 0.4)]));
        // The heading is along the wall, so its dot product with the walk is `along`.
        let rate = 20.0 + (10.0 - 20.0) * along;
        let distance = 8.0 * along * (1.0 - (1.0 - (-rate).exp()) / rate);
        assert_near(run.mover.position(), [0.0, 0.0, distance], SURFACE);
    }
}

#[test]
fn a_side_view_falls_past_the_seams_of_a_wall_that_cuts_its_plane_at_a_slant() {
    for degrees in [10.0, 25.0, 40.0, -30.0] {
        let upright = DQuat::from_rotation_arc(DVec3::Y, -heading(degrees));
        let (vertices, faces) = terrain(30, 0.7, |_, _| 0.0);
        let vertices = vertices.into_iter().map(|it| upright * it + heading(degrees) * 0.4);
        let world = Level::new([Solid::mesh(vertices, faces)]).unwrap();
        let script = Script::new(1.2).tuned(|tuning| tuning.mode = Mode::SideView);
        let run = script.from([0.0, 8.0, 0.0]).walk(1.0, 0.0).run(&world);
        assert_near(run.mover.position(), [0.0, 8.0 - 10.0 * 1.2 * 1.2, 0.0], 1e-6);
    }
}
