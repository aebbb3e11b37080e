use anyhz::glam::{DQuat, DVec3};
use anyhz::{Input, Mode};
use anyhz_moves::{Dash, Slide, Sprint};
use anyhz_parry::Solid;

use crate::rig::*;

fn dasher() -> Rig {
    Rig::new(|moves| moves.dash = Some(Dash::default()))
}

fn slider() -> Rig {
    Rig::new(|moves| moves.slide = Some(Slide::default()))
}

#[test]
fn sprint_scales_the_speed_while_it_is_held() {
    let rig = Rig::new(|moves| moves.sprint = Some(Sprint::default())).walk(0.0, [1.0, 0.0]);
    let run = rig.button(0.0, "sprint", true).button(3.0, "sprint", false).run(4.0);
    assert_at(
        run.position(),
        [decayed(0.0, 12.0, 10.0, 3.0) + decayed(12.0, 8.0, 10.0, 1.0), 0.0, 0.0],
    );
    assert_near(run.ends("sprint"), [3.0], EXACT);
}

#[test]
fn a_dash_goes_straight_for_its_time_and_waits_out_its_cooldown() {
    let run = dasher().tap(0.1, "dash").tap(0.5, "dash").run(0.6);
    assert_at(run.position(), [0.0, 0.0, -3.6 - decayed(10.0, 0.0, 10.0, 0.35)]);
    assert_near([run.starts("dash"), run.ends("dash")].concat(), [0.1, 0.25], EXACT);
}

#[test]
fn a_dash_in_the_air_has_no_gravity_and_there_is_one_to_a_flight() {
    let rig = dasher().from([0.0, 30.0, 0.0], [0.0; 3]).walk(0.5, [0.0, 1.0]).tap(0.5, "dash");
    assert_at(rig.run(0.65).position(), [0.0, 27.5, 3.6]);
    assert_near(rig.tap(1.5, "dash").tap(3.0, "dash").run(3.5).starts("dash"), [0.5, 3.0], EXACT);
}

#[test]
fn a_dash_can_follow_the_aim() {
    let rig = Rig::new(|moves| moves.dash.insert(Dash::default()).follows_aim = true);
    let run = rig.at(0.0, Input::Aim([3.0, 4.0, 0.0].into())).tap(0.0, "dash").run(0.15);
    assert_at(run.position(), [3.6 * 0.6, 3.6 * 0.8, 0.0]);
}

#[test]
fn in_2d_a_standing_dash_goes_the_way_of_the_latest_walk() {
    let mut rig = dasher().walk(0.0, [-1.0, 0.0]).walk(0.1, [0.0, 0.0]).tap(1.0, "dash");
    rig.tuning.mode = Mode::SideView;
    assert_at(rig.run(1.1).velocity(), [-24.0, 0.0, 0.0]);
}

#[test]
fn in_a_side_view_a_dash_before_any_walk_goes_right() {
    let mut rig = dasher().tap(0.5, "dash");
    rig.tuning.mode = Mode::SideView;
    assert_at(rig.run(0.6).velocity(), [24.0, 0.0, 0.0]);
}

#[test]
fn a_jump_out_of_a_dash_keeps_its_speed() {
    let run = dasher().tap(0.0, "dash").tap_jump(0.1).run(0.3);
    let height = 60f64.sqrt() * 0.2 - 0.4;
    assert_at(run.position(), [0.0, height, -2.4 - decayed(24.0, 0.0, 0.8, 0.2)]);
}

#[test]
fn a_slide_boosts_a_run_and_ends_once_when_it_has_slowed() {
    let rig =
        slider().from([0.0; 3], [8.0, 0.0, 0.0]).walk(0.0, [1.0, 0.0]).at(0.5, Input::Crouch(true));
    assert_at(rig.run(1.5).position(), [4.0 + decayed(14.0, 0.0, 1.2, 1.0), 0.0, 0.0]);
    let run = rig.run(4.0);
    let slowed = 0.5 + (14f64 / 4.0).ln() / 1.2;
    assert_near(run.ends("slide"), [(slowed / 0.02).ceil() * 0.02], EXACT);
    assert_eq!(run.starts("slide").len(), 1);
}

#[test]
fn a_slide_downhill_settles_where_gravity_meets_friction() {
    let tilt = 30f64.to_radians();
    let hill = Solid::cuboid([400.0, 1.0, 20.0])
        .at([0.0, 150.0, 0.0])
        .rotated(DQuat::from_rotation_z(-tilt));
    let rig = slider().among([hill]).from([0.0, 150.7, 0.0], [12.0, 0.0, 0.0]);
    let run = rig.at(0.0, Input::Crouch(true)).run(15.0);
    assert_at(run.velocity(), (DVec3::X * 20.0 * tilt.sin() * tilt.cos() / 1.2).into());
}

#[test]
fn a_slide_can_have_a_time_limit_and_a_cooldown() {
    let rig = Rig::new(|moves| {
        let slide = moves.slide.insert(Slide::default());
        (slide.duration, slide.cooldown) = (0.25, 1.0);
    });
    let press =
        |rig: Rig, time| rig.at(time, Input::Crouch(true)).at(time + 0.3, Input::Crouch(false));
    let run = [1.0, 1.7, 2.5].into_iter().fold(rig.walk(0.0, [1.0, 0.0]), press).run(3.0);
    assert_near(run.ends("slide"), [1.25, 2.75], EXACT);
}

#[test]
fn a_slide_can_start_from_a_tap_and_brake_steadily() {
    let rig = Rig::new(|moves| {
        let slide = moves.slide.insert(Slide::default());
        (slide.braking, slide.outlasts_crouch, slide.steering) = (10.0, true, 0.0);
    });
    let rig = rig.from([0.0; 3], [14.0, 0.0, 0.0]).at(0.0, Input::Crouch(true));
    let rig = rig.at(0.05, Input::Crouch(false));
    let run = rig.run(0.9);
    assert!(run.player.mover.is_crouching());
    assert_at(run.position(), [14.0 * 0.9 - 10.0 * 0.81 / 2.0, 0.0, 0.0]);
    let run = rig.run(1.1);
    assert!(!run.player.mover.is_crouching() && run.ends("slide").len() == 1);
}

#[test]
fn dashes_use_up_charges_which_come_back_one_by_one() {
    let rig = Rig::new(|moves| {
        let dash = moves.dash.insert(Dash::default());
        (dash.charges, dash.recharge, dash.cooldown) = (2, 1.0, 0.0);
    });
    let run = (0..8).fold(rig, |rig, press| rig.tap(0.3 * f64::from(press), "dash")).run(3.5);
    assert_near(run.starts("dash"), [0.0, 0.3, 1.2, 2.1], EXACT);
    assert_eq!(run.player.moves.dash_charges(&run.player.mover), Some(1));
}

#[test]
fn a_dash_can_keep_its_rise() {
    let rig = Rig::new(|moves| moves.dash.insert(Dash::default()).keeps_rise = true);
    let run = rig.from([0.0, 9.0, 0.0], [0.0, 5.0, 0.0]).tap(0.1, "dash").run(0.25);
    assert_at(run.position(), [0.0, 9.0 + 5.0 * 0.25 - 10.0 * 0.0625, -24.0 * 0.15]);
    assert_at(run.velocity(), [0.0, 0.0, -10.0]);
}
