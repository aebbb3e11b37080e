//! The eye glides where the body steps or crouches, and keeps up with it elsewhere.

use anyhz::glam::DVec3;
use anyhz::{Input, Mover};

use crate::scene::*;
use crate::script::{Script, steady};

const STANDING: f64 = 1.65;

#[test]
fn it_decays_to_the_height_of_a_crouch_and_back() {
    let script = Script::new(1.0).at(0.1, Input::Crouch(true)).at(0.2, Input::Crouch(false));
    script.run(&on_floor([]));
    script.play(&on_floor([]), steady(144.0), |mover| {
        let dip = |since: f64| {
            0.8 * (1.0 - (-20.0 * (mover.time().as_secs_f64() - since).max(0.0)).exp())
        };
        assert!((mover.eye_height() - (STANDING - dip(0.1) + dip(0.2))).abs() < EXACT);
    });
}

#[test]
fn on_stairs_it_is_the_height_of_the_head_through_a_filter() {
    let steps = (0..6)
        .map(f64::from)
        .map(|i| block([1.0 + 0.5 * i, 0.0, -9.0], [30.0, 0.3 * (i + 1.0), 9.0]));
    let world = on_floor(steps);
    // The thinner body is lifted onto each step at once.
    for radius in [0.15, 0.4] {
        let script = Script::new(3.0)
            .sized(radius, 0.35)
            .walk(0.4, 0.0)
            .at(1.5, Input::Walk([-0.4, 0.0].into()));
        let (mut filtered, dt) = (0.0, 1e-4);
        script.play(&world, steady(1.0 / dt), |mover| {
            filtered += (mover.position().y - filtered) * (1.0 - (-20.0 * dt).exp());
            assert!(
                (mover.position().y + mover.eye_height() - STANDING - filtered).abs() < SURFACE
            );
        });
        script.run(&world);
    }
}

#[test]
fn it_follows_a_jump_a_lift_and_a_teleport_at_once() {
    let lift = on_floor([block([-9.0, 0.0, -9.0], [9.0, 1.0, 9.0]).moving([1.0, 2.0, 0.0])]);
    let script =
        Script::new(3.0).from([0.0, 1.0, 0.0]).moving([1.0, 2.0, 0.0]).at(0.5, Input::Jump(true));
    let script =
        script.at(2.0, Input::Teleport { position: DVec3::splat(50.0), velocity: DVec3::ZERO });
    let is_level = |mover: &Mover| (mover.eye_height() - STANDING).abs() < EXACT;
    script.play(&lift, steady(144.0), |mover| assert!(is_level(mover)));
}
