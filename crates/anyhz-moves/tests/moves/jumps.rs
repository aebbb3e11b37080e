use anyhz::{Decay, Input};
use anyhz_moves::{AirJump, HeldJump, Hop};

use crate::rig::*;

/// The height of a default jump after `t` seconds.
fn jumped(t: f64) -> f64 {
    60f64.sqrt() * t - 10.0 * t * t
}

#[test]
fn air_jumps_run_out_and_ground_gives_them_back() {
    let rig = Rig::new(|moves| moves.air_jump = Some(AirJump::default()));
    let run = [0.0, 0.3, 0.8, 2.0, 2.2].into_iter().fold(rig, Rig::tap_jump).run(3.0);
    assert_near(run.starts("air_jump"), [0.3, 2.2], EXACT);
    assert_near(run.apexes(), [jumped(0.3) + 1.2, jumped(0.2) + 1.2], EXACT);
}

#[test]
fn an_air_jump_can_double_back() {
    let mut rig = Rig::new(|moves| moves.air_jump.insert(AirJump::default()).redirect = 1.0);
    (rig.tuning.air.friction, rig.tuning.air.pushback) = (Decay::ZERO, Decay::ZERO);
    let run =
        rig.from([0.0, 9.0, 0.0], [6.0, 0.0, 0.0]).walk(0.0, [0.0, 1.0]).tap_jump(0.5).run(1.0);
    assert_at(run.position(), [3.0, 6.5 + 48f64.sqrt() / 2.0 - 2.5, 3.0]);
}

#[test]
fn hops_lose_nothing_to_the_ground_and_gain_up_to_a_top_speed() {
    let mut rig = Rig::new(|moves| moves.hop.insert(Hop::default()).gain = 2.5);
    rig.tuning.air.idle = Some(Decay::ZERO);
    let flight = 2.0 * 60f64.sqrt() / 20.0;
    let run = rig.from([0.0; 3], [12.0, 0.0, 0.0]).at(0.0, Input::Jump(true)).run(3.5 * flight);
    assert_near(run.starts("hop"), [flight, 2.0 * flight, 3.0 * flight], EXACT);
    assert_at(run.position(), [(12.0 + 14.5 + 16.0 * 1.5) * flight, 1.5, 0.0]);
}

#[test]
fn hopping_under_a_ceiling_that_touches_the_head_is_no_loop() {
    let rig = Rig::new(|moves| moves.hop = Some(Hop::default()));
    let run =
        rig.among([block([-9.0, 1.8, -9.0], [9.0, 2.0, 9.0])]).at(0.0, Input::Jump(true)).run(1.0);
    assert_near(
        run.starts("hop"),
        (0..=50).map(|nth| f64::from(nth) * 0.02).collect::<Vec<_>>(),
        EXACT,
    );
}

#[test]
fn a_held_jump_rises_for_as_long_as_it_is_held_up_to_its_limit() {
    for (held, counted) in [(0.05, 0.05), (0.15, 0.15), (0.5, 0.2)] {
        let rig = Rig::new(|moves| moves.held_jump = Some(HeldJump::default()));
        let run = rig.at(0.0, Input::Jump(true)).at(held, Input::Jump(false)).run(1.0);
        assert_near(run.apexes(), [60f64.sqrt() * counted + 1.5], EXACT);
    }
}

#[test]
fn a_ceiling_ends_a_held_jump() {
    let rig = Rig::new(|moves| moves.held_jump = Some(HeldJump::default()));
    let run =
        rig.among([block([-9.0, 2.3, -9.0], [9.0, 3.0, 9.0])]).at(0.0, Input::Jump(true)).run(1.0);
    assert_near(run.ends("held_jump"), [0.5 / 60f64.sqrt()], EXACT);
}

#[test]
fn a_refill_gives_an_air_jump_back() {
    let rig = Rig::new(|moves| moves.air_jump = Some(AirJump::default()))
        .from([0.0, 50.0, 0.0], [0.0; 3]);
    let run = rig.tap_jump(0.1).tap_jump(0.5).run_at(1.0, 10.0, |player| player.moves.refill());
    assert_near(run.starts("air_jump"), [0.1, 0.5], EXACT);
}
