//! Ground that is too steep to stand on.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Decay, Input};
use anyhz_parry::Level;

use crate::scene::*;
use crate::script::Script;

fn with_air_rate(script: Script, rate: f64) -> Script {
    let rate = Decay::from_rate(rate).unwrap();
    script.tuned(|tuning| (tuning.air.friction, tuning.air.pushback) = (rate, rate))
}

#[test]
fn only_gravity_acts_along_the_fall_line() {
    for degrees in [46.0_f64, 55.0, 70.0, 85.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let normal = DVec3::new(-sin, cos, 0.0);
        let bank = Level::new([face((DVec3::Y * 0.4 - normal * 0.4).into(), normal)]).unwrap();
        for rate in [0.8, 20.0, 200.0, 10_000.0] {
            for [uphill, across] in [[0.0, 0.0], [1.0, 0.0], [0.6, 0.8], [0.0, -1.0]] {
                let run =
                    with_air_rate(Script::new(1.0), rate).walk(uphill, across).run_briefly(&bank);
                let steered = 8.0 * across * (1.0 - (1.0 - (-rate).exp()) / rate);
                let slid = DVec3::new(-cos, -sin, 0.0) * (10.0 * sin);
                println!("{degrees}°, rate {rate}, walk {uphill}, {across}");
                assert_near(run.mover.position(), slid.with_z(steered), 0.03);
                assert_eq!(run.story(), ["contact"]);
            }
        }
    }
}

#[test]
fn quick_air_control_steers_off_a_steep_slope() {
    let normal = DVec3::new(-0.96, 0.28, 0.0);
    let bank = Level::new([face((DVec3::Y * 0.4 - normal * 0.4).into(), normal)]).unwrap();
    let script = with_air_rate(Script::new(0.5), 200.0).at(0.1, Input::Walk([-1.0, 0.0].into()));
    assert!((script.run(&bank).mover.velocity().x + 8.0).abs() < EXACT);
}

#[test]
fn a_jump_at_a_bank_or_between_two_comes_down_again() {
    for degrees in [47.0_f64, 50.0, 60.0, 80.0] {
        let normal = DQuat::from_rotation_z(degrees.to_radians()) * DVec3::Y;
        for apart in [0.0_f64, 45.0, 90.0, 120.0] {
            let bank = |side: f64| {
                face([3.0, 0.0, 0.0], DQuat::from_rotation_y(side * apart.to_radians()) * normal)
            };
            let world = on_floor([bank(0.5), bank(-0.5)]);
            for rate in [0.8, 6.0, 200.0] {
                let script = with_air_rate(Script::new(4.0), rate).walk(1.0, 0.0);
                let run = script
                    .at(1.5, Input::Jump(true))
                    .at(1.6, Input::Jump(false))
                    .run_briefly(&world);
                let mut story = run.story();
                story.retain(|&event| event != "contact");
                assert_eq!(story, ["jumped", "landed"], "{degrees}°, {apart}° apart, rate {rate}");
                // At the slowest it falls freely, is stopped dead, and slides down the crease.
                let sine =
                    (degrees.to_radians().tan() * (apart / 2.0).to_radians().cos()).atan().sin();
                let longest = 0.15_f64.sqrt() * (1.0 + 1_f64.hypot(1.0 / sine));
                assert!(
                    run.times(landed)[0] - 1.5 < longest + 0.02,
                    "{degrees}°, {apart}° apart, rate {rate}"
                );
            }
        }
    }
}
