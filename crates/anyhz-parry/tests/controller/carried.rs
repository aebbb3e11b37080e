//! What holds to a solid that moves, and what lets go of it.

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Error, EventKind, Input, Tether};
use anyhz_parry::{Level, Solid};

use crate::scene::*;
use crate::script::{Script, steady};

#[test]
fn a_swing_under_a_moving_crane_is_the_swing_under_a_still_one() {
    let rope = Input::Tether(Some(Tether::new([0.0, 10.0, 0.0], 1.0)));
    let swing = |carry: DVec3| {
        let crane =
            Level::new([block([-1.0, 10.0, -1.0], [1.0, 11.0, 1.0]).moving(carry)]).unwrap();
        let run =
            Script::new(3.0).from([4.0, 3.0, 0.0]).moving(carry).at(0.0, rope).run_stored(&crane);
        assert_near(run.mover.tether().unwrap().anchor, DVec3::Y * 10.0 + carry * 3.0, EXACT);
        run.mover.position() - carry * 3.0
    };
    assert_near(swing(DVec3::new(5.0, -3.0, 2.0)), swing(DVec3::ZERO), EXACT);
}

#[test]
fn a_body_under_a_turning_jib_flies_out_as_on_a_swing_ride() {
    // At the angle where it stays, `tan θ = ω² r / g`, with `r = 4 + 5 sin θ`.
    let (sine, cosine) = (0.6, 0.8);
    let (reach, spin) = (4.0 + 5.0 * sine, (20.0 * sine / cosine / 7.0_f64).sqrt());
    let jib = Level::new([block([-5.0, 10.0, -0.5], [5.0, 11.0, 0.5]).spinning(DVec3::Y * spin)]);
    let script =
        Script::new(4.0).from([reach, 10.0 - 5.0 * cosine, 0.0]).moving([0.0, 0.0, -spin * reach]);
    let script = script.at(0.0, Input::Tether(Some(Tether::new([4.0, 10.0, 0.0], 5.0))));
    let expected = DQuat::from_rotation_y(spin * 4.0) * script.position;
    assert_near(script.run_stored(&jib.unwrap()).mover.position(), expected, 1e-4);
}

#[test]
fn a_glide_off_a_rising_lift_comes_down() {
    let lift = block([-1.0, 9.0, -1.0], [1.0, 10.0, 1.0]).moving([0.0, 6.0, 0.0]);
    let script = Script::new(8.0).from([0.0, 10.0, 0.0]).moving([0.0, 6.0, 0.0]).walk(1.0, 0.0);
    let run = script.at(0.1, Input::Jump(true)).run_stored(&on_floor([lift]));
    assert!(run.mover.is_grounded() && run.mover.position().y == 0.0);
}

#[test]
fn a_lift_does_not_take_a_crushed_body_through_the_ceiling_of_its_train() {
    for train in [DVec3::ZERO, DVec3::new(12.0, 0.0, -5.0)] {
        let lift = block([-1.0, 0.0, -1.0], [1.0, 0.2, 1.0]).moving(train + DVec3::Y);
        let level = Level::new([lift, block([-9.0, 3.0, -9.0], [9.0, 3.3, 9.0]).moving(train)]);
        let script = Script::new(2.0).from([0.0, 0.2, 0.0]).moving(train + DVec3::Y);
        let run = script.run(&level.unwrap());
        assert_eq!(run.times(crushed).len(), 1);
        assert_near(run.mover.position() - train * 2.0, [0.0, 1.2, 0.0], SURFACE);
    }
}

#[test]
fn sixty_four_zones_are_heard_and_more_are_one_error() {
    for count in [64, 70] {
        let level = on_floor((0..count).map(|_| block([2.0, 0.0, -9.0], [90.0, 9.0, 9.0]).zone(1)));
        let (mut mover, mut entered, mut errors) = (Script::new(1.0).start(&level), 0, Vec::new());
        mover.set_walk([1.0, 0.0]).unwrap();
        for dt in steady(60.0).take(120) {
            let outcome = mover.begin(dt).unwrap().finish(&mut mover, &level, |event, _| {
                entered += u32::from(matches!(event.kind, EventKind::EnteredZone(_)));
                Ok(())
            });
            errors.extend(outcome.err().as_ref().map(Error::to_string));
        }
        let expected = (count > 64).then_some("a mover has room for only 64 zones at once");
        assert_eq!((entered, errors), (64, Vec::from_iter(expected.map(String::from))));
        assert_close(mover.position().x, walked(2.0), EXACT);
    }
}

#[test]
fn a_shift_of_the_origin_keeps_the_ground_and_the_rope() {
    let deck =
        |x: f64| Level::new([Solid::cuboid([9.0, 1.0, 9.0]).at([x, -0.5, 0.0]).moving(DVec3::Z)]);
    let (before, after) = (deck(0.0).unwrap(), deck(500.0).unwrap());
    let script = Script::new(1.0)
        .moving(DVec3::Z)
        .at(0.0, Input::Tether(Some(Tether::new([2.0, 0.0, 0.0], 3.0))));
    let mut mover = script.run(&before).mover;
    mover.shift([500.0, 0.0, 0.0]).unwrap();
    assert_eq!(mover.advance(1.0, &after).unwrap().count(), 0);
    assert_near(mover.position(), [500.0, 0.0, 2.0], EXACT);
    assert_near(mover.tether().unwrap().anchor, [502.0, 0.0, 2.0], EXACT);
}

#[test]
fn a_loose_crate_on_a_train_stops_a_walk_from_either_side() {
    for (way, carry) in
        [1.0, -1.0].into_iter().flat_map(|it| [0.0, 20.0].map(|v| (it, DVec3::X * v)))
    {
        let deck = block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
        let load = block([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]).loose(10.0);
        let train = Level::new([deck, load].map(|it| it.moving(carry))).unwrap();
        let script = Script::new(2.0).from([-3.0 * way, 0.0, 0.0]).moving(carry).walk(way, 0.0);
        let end = script.run_stored(&train).mover.position() - carry * 2.0;
        assert_near(end, [-0.9 * way, 0.0, 0.0], SURFACE);
    }
}
