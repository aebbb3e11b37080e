//! Each feel against a per-frame stepper of the game that it stands for, in that game's units.

use anyhz::Input;
use anyhz::glam::DVec2;
use anyhz_moves::Feel;

use crate::rig::*;

fn with(feel: Feel) -> Rig {
    Rig { tuning: feel.tuning(), moves: feel.moves(), ..Rig::new(|_| {}) }
}

#[test]
fn every_feel_is_valid() {
    for feel in Feel::ALL {
        assert_eq!(
            (feel.tuning().validate(), feel.moves().validate(feel.tuning().mode)),
            (Ok(()), Ok(()))
        );
        assert_eq!(serde_json::to_value(feel).unwrap(), feel.name());
    }
}

#[test]
fn strafing_matches_a_stepper_at_every_tick() {
    const TICK: f64 = 0.015;
    let rig = with(Feel::Strafe).from([0.0, 500.0, 0.0], [8.0, 0.0, 0.0]);
    let world = rig.world();
    let mut rng = fastrand::Rng::with_seed(1);
    for is_best in [true, false] {
        let (mut player, mut velocity) = (rig.player(&world), DVec2::new(320.0, 0.0));
        for tick in 1..=200 {
            let any = DVec2::from_angle(rng.f64() * std::f64::consts::TAU);
            let way = if is_best { velocity.normalize().perp() } else { any };
            velocity += way * (30.0 - velocity.dot(way)).clamp(0.0, 3200.0 * TICK);
            player.mover.set_walk(way).unwrap();
            player.advance(TICK, &world, |_| {}).unwrap();
            let fall = -800.0 * TICK * f64::from(tick);
            assert_at(
                player.mover.velocity(),
                [velocity.x, fall, velocity.y].map(|units| units / 40.0),
            );
            if is_best && tick == 67 {
                assert_eq!(velocity.length().round(), 403.0);
            }
        }
    }
}

#[test]
fn a_strafer_hops_with_no_loss() {
    let run =
        with(Feel::Strafe).from([0.0; 3], [12.0, 0.0, 0.0]).at(0.0, Input::Jump(true)).run(5.0);
    assert_near([run.position().x, run.apexes()[6]], [60.0, 45.0 / 40.0], EXACT);
}

#[test]
fn the_template_jump_matches_a_stepper_at_every_tick() {
    let (mut height, mut rise) = (0.0, 4.5);
    let mut heights = Vec::new();
    with(Feel::Template)
        .tap_jump(0.0)
        .run_at(0.9, 60.0, |player| heights.push(player.mover.position().y));
    for found in heights {
        height += rise / 60.0;
        rise -= 9.8 / 60.0;
        assert_near([found], [height], EXACT);
    }
}

#[test]
fn the_platformer_jumps_28_pixels_and_dashes_36() {
    let jump = with(Feel::Platformer).at(0.0, Input::Jump(true)).run(0.5);
    assert_near(
        [jump.apexes()[0] * 8.0],
        [105.0 * 0.2 + (105.0 * 105.0 + 40.0 * 40.0) / 1800.0],
        EXACT,
    );
    let dash = with(Feel::Platformer).walk(0.0, [1.0, 0.0]).tap(0.0, "dash").run(0.15);
    assert_at(dash.position() * 8.0, [36.0, 0.0, 0.0]);
}
