//! Solids that move.

use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Decay, Input};
use anyhz_parry::Level;

use crate::scene::*;
use crate::script::Script;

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
fn leaving_keeps_the_platforms_velocity() {
    for velocity in VELOCITIES.map(DVec3::from) {
        let script =
            Script::new(2.0).tuned(|tuning| tuning.air.friction = Decay::ZERO).moving(velocity);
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
