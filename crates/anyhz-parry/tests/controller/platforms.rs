//! Solids that move.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{EventKind, Input};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{Script, steady};

fn platform(velocity: DVec3) -> Level {
    Level::new([block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).moving(velocity)]).unwrap()
}

const VELOCITIES: [[f64; 3]; 5] =
    [[2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, -3.0, 0.0], [-40.0, 15.0, 7.0], [1.0, -30.0, 0.0]];

#[test]
fn the_law_acts_relative_to_the_platform() {
    for velocity in VELOCITIES.map(DVec3::from) {
        let run = Script::new(2.0).moving(velocity).walk(0.0, 1.0).run(&platform(velocity));
        assert_near(run.mover.position(), velocity * 2.0 + DVec3::Z * walked(2.0), EXACT);
        assert_near(run.mover.velocity(), velocity + DVec3::Z * 8.0, EXACT);
        assert_eq!(run.events, []);
    }
}

#[test]
fn a_standing_jump_comes_down_where_it_left() {
    for velocity in VELOCITIES.map(DVec3::from) {
        let script = Script::new(2.0).moving(velocity);
        let run =
            script.at(0.5, Input::Jump(true)).at(0.5, Input::Jump(false)).run(&platform(velocity));
        assert_near(run.mover.position(), velocity * 2.0, EXACT);
        assert!((run.times(landed)[0] - 0.5 - 60_f64.sqrt() / 10.0).abs() < EXACT, "{velocity}");
    }
}

#[test]
fn a_platform_that_turns_round_takes_the_body_along() {
    let (out, back) = (DVec3::new(5.0, 2.0, 0.0), DVec3::new(-5.0, -2.0, 0.0));
    let mut level = platform(out);
    let mut mover = Script::new(0.0).moving(out).start(&level);
    mover.advance(1.0, &level).unwrap();
    level.set_velocity(0, back, mover.time()).unwrap();
    mover.world_changed();
    assert_eq!(mover.advance(3.0, &level).unwrap().count(), 0);
    assert_near(mover.position(), out + back * 3.0, EXACT);
    assert_near(
        level.position(0, Duration::from_secs(4)).unwrap(),
        mover.position() - DVec3::Y / 2.0,
        EXACT,
    );
}

#[test]
fn a_moving_wall_pushes_and_a_retreating_one_is_followed() {
    for (speed, walk) in [(-2.0, 0.0), (-300.0, 0.0), (-2.0, 1.0), (3.0, 1.0)] {
        let world = on_floor([block([2.0, 0.0, -9.0], [2.01, 3.0, 9.0]).moving([speed, 0.0, 0.0])]);
        let run = Script::new(3.0).walk(walk, 0.0).run(&world);
        assert_near(run.mover.position(), [1.6 + 3.0 * speed, 0.0, 0.0], EXACT);
        assert_near(run.mover.velocity(), [speed, 0.0, 0.0], EXACT);
        assert_eq!(run.events.len(), 1);
    }
}

#[test]
fn a_lift_takes_the_body_off_the_floor_and_leaves_it_there() {
    let lift = |top: f64, speed| {
        on_floor([block([-2.0, top - 1.0, -2.0], [2.0, top, 2.0]).moving([0.0, speed, 0.0])])
    };
    assert_near(Script::new(3.0).run(&lift(-1.0, 1.0)).mover.position(), [0.0, 2.0, 0.0], EXACT);
    let down =
        Script::new(3.0).from([0.0, 1.0, 0.0]).moving([0.0, -1.0, 0.0]).run(&lift(1.0, -1.0));
    assert_near(down.mover.position(), DVec3::ZERO, EXACT);
    assert_eq!(down.events, []);
}

#[test]
fn a_body_can_be_set_to_drop_the_platforms_velocity() {
    let velocity = DVec3::new(6.0, 0.0, 0.0);
    let script =
        Script::new(1.0).tuned(|tuning| tuning.drop_ground_velocity = true).moving(velocity);
    let run = script.at(0.5, Input::Jump(true)).run(&platform(velocity));
    assert_near(run.mover.position().with_y(0.0), velocity * 0.5, EXACT);
}

#[test]
fn a_rider_keeps_its_spot_on_a_solid_that_spins_and_travels() {
    for (spin, velocity) in [(0.3, [0.0; 3]), (-6.0, [0.0; 3]), (2.0, [3.0, -1.0, 5.0])] {
        let (spin, velocity, spot) = (DVec3::Y * spin, DVec3::from(velocity), DVec3::X * 9.0);
        let disc =
            Solid::cuboid([30.0, 1.0, 30.0]).at([0.0, -0.5, 0.0]).spinning(spin).moving(velocity);
        let script = Script::new(5.0).from(spot).moving(velocity + spin.cross(spot));
        let run = script.run(&Level::new([disc]).unwrap());
        let turned = DQuat::from_scaled_axis(spin * 5.0) * spot;
        assert_near(run.mover.position(), velocity * 5.0 + turned, EXACT);
        assert_near(run.mover.velocity(), velocity + spin.cross(turned), EXACT);
        assert!((run.mover.ground_turn() - spin.y * 5.0).abs() < EXACT && run.events.is_empty());
    }
}

/// At a steady `u` relative to a disc that spins at `ω`, it goes round where the two cancel.
#[test]
fn a_walk_on_a_disc_follows_the_closed_form() {
    let disc =
        Level::new([Solid::cuboid([60.0, 1.0, 60.0]).at([0.0, -0.5, 0.0]).spinning(DVec3::Y)]);
    let run = Script::new(2.0).moving([8.0, 0.0, 0.0]).walk(1.0, 0.0).run(&disc.unwrap());
    let still = DVec3::NEG_Z * 8.0;
    assert_near(run.mover.position(), still - DQuat::from_rotation_y(2.0) * still, 1e-3);
}

#[test]
fn a_rider_tilts_with_a_seesaw_and_slides_off_when_it_is_too_steep() {
    let spin = DVec3::Z * 0.25;
    let plank = Solid::cuboid([20.0, 1.0, 4.0]).at([0.0, -0.5, 0.0]).spinning(spin);
    let (level, pivot) = (Level::new([plank]).unwrap(), DVec3::NEG_Y * 0.5);
    let start =
        Script::new(2.0).from([3.0, 0.0, 0.0]).moving(spin.cross(DVec3::new(3.0, 0.5, 0.0)));
    let run = start.run(&level);
    let foot = pivot + level.turn(0, run.mover.time()).unwrap() * DVec3::new(3.0, 0.9, 0.0);
    assert_near(run.mover.position(), foot - DVec3::Y * 0.4, EXACT);
    for velocity in [DVec3::ZERO, spin.cross(DVec3::new(3.0, 0.5, 0.0))] {
        let later = Script::new(4.0).from([3.0, 0.0, 0.0]).moving(velocity).run(&level);
        let [left] = later.events[..] else { panic!("{:?}", later.events) };
        assert_eq!(left.kind, EventKind::LeftGround);
        assert!(((left.time.as_secs_f64() * 0.25).to_degrees() - 45.0).abs() < 1.5, "{left:?}");
    }
}

#[test]
fn a_paddle_sweeps_the_body_before_it_and_never_passes_through() {
    for spin in [0.5, 3.0, 20.0] {
        let paddle = Solid::cuboid([12.0, 3.0, 0.1]).spinning(DVec3::Y * spin);
        let (world, mut closest) = (on_floor([paddle]), f64::MAX);
        let script = Script::new(3.0).from([0.0, 0.0, -3.0]);
        script.play(&world, steady(2000.0), |mover| {
            let local = world.1.turn(0, mover.time()).unwrap().inverse() * mover.position();
            let outside = (local.abs() - DVec3::new(6.0, 9.0, 0.05)).max(DVec3::ZERO);
            closest = closest.min(outside.length());
        });
        assert!((closest - 0.4).abs() < SURFACE, "{closest} at {spin} rad/s");
        assert!(script.run(&world).mover.position().length() > 3.0);
    }
}

#[test]
fn a_one_way_solid_is_met_only_from_above_and_a_belt_carries() {
    let shelf = block([2.0, 0.9, -3.0], [30.0, 1.0, 3.0]).one_way().conveying([0.0, 0.0, 0.5]);
    let world = on_floor([shelf]);
    let under = Script::new(1.0).walk(1.0, 0.0);
    assert_near(under.run(&world).mover.position(), [walked(1.0), 0.0, 0.0], EXACT);
    let hop = Script::new(4.0)
        .from([5.0, 0.0, 0.0])
        .at(0.0, Input::Jump(true))
        .at(0.0, Input::Jump(false));
    let landing = (60_f64.sqrt() + 20_f64.sqrt()) / 20.0;
    assert_near(hop.run(&world).mover.position(), [5.0, 1.0, 0.5 * (4.0 - landing - 0.1)], EXACT);
}

#[test]
fn a_step_whose_belt_would_carry_a_walk_off_again_does_not_shake_it() {
    for (shape, height) in SHAPES.into_iter().flat_map(|it| [0.01, 0.1, 0.25].map(|y| (it, y))) {
        let world =
            on_floor([block([1.0, 0.0, -9.0], [99.0, height, 9.0]).conveying([-3.0, 0.0, 0.0])]);
        let walk = |share| Script::new(5.0).shaped(shape).walk(share, 0.0);
        for share in [0.05, 0.2, 0.3] {
            let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
            walk(share).play(&world, steady(500.0), |mover| {
                if mover.time().as_secs() >= 4 {
                    (lowest, highest) =
                        (mover.position().y.min(lowest), mover.position().y.max(highest));
                }
            });
            assert!(
                highest - lowest < SURFACE,
                "{shape:?} at {share}: {lowest} to {highest} of {height}"
            );
        }
        let run = walk(0.5).run_briefly(&world);
        assert_close(run.mover.position().y, height, EXACT);
        assert_near(run.mover.velocity(), [1.0, 0.0, 0.0], EXACT);
    }
}
