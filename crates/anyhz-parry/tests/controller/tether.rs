//! A body on a rope.

use std::f64::consts::{PI, TAU};

use anyhz::glam::DVec3;
use anyhz::{Floor, Input, Mode, OpenAir, Tether};
use anyhz_parry::Level;

use crate::scene::*;
use crate::script::{Script, jitter, steady};

/// From `position`, on 5 m of rope that is tied at the origin.
fn tied(seconds: f64, position: impl Into<DVec3>) -> Script {
    let tether = Input::Tether(Some(Tether::new(DVec3::ZERO, 5.0)));
    Script::new(seconds).from(position).at(0.0, tether)
}

fn hanging_at(degrees: f64) -> DVec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    DVec3::new(sin, -cos, 0.0) * 5.0
}

/// Of a swing this wide, by the arithmetic-geometric mean.
fn period(degrees: f64, gravity: f64) -> f64 {
    let start = (1.0, (degrees.to_radians() / 2.0).cos());
    let (mean, _) = (0..9).fold(start, |(a, b), _| (f64::midpoint(a, b), f64::sqrt(a * b)));
    TAU * (5.0 / gravity).sqrt() / mean
}

#[test]
fn a_swing_has_the_period_and_the_energy_of_a_pendulum() {
    for degrees in [0.0, 3.0, 45.0, 89.0] {
        let run = tied(3.25 * period(degrees, 20.0), hanging_at(degrees)).run_stored(&OpenAir);
        let speed = (40.0 * (5.0 + hanging_at(degrees).y)).sqrt();
        assert_near(run.mover.position(), hanging_at(0.0), EXACT);
        assert_near(run.mover.velocity(), [-speed, 0.0, 0.0], EXACT);
    }
}

#[test]
fn a_swing_keeps_its_height_for_ten_minutes() {
    let run =
        tied(200.0 * period(60.0, 20.0), hanging_at(60.0)).play(&OpenAir, steady(1.0), |_| {});
    assert_near(run.mover.position(), hanging_at(60.0), EXACT);
}

#[test]
fn it_goes_round_a_cone() {
    let start = hanging_at(40.0);
    let turn_rate = (20.0 / -start.y).sqrt();
    let script = tied(3.0 * PI / turn_rate, start).moving([0.0, 0.0, start.x * turn_rate]);
    assert_near(script.run_stored(&OpenAir).mover.position(), start.with_x(-start.x), EXACT);
}

#[test]
fn wind_and_the_ropes_own_steering_tilt_the_swing() {
    let mut tether = Tether::new(DVec3::ZERO, 5.0);
    tether.steering = 10.0;
    // With gravity they come to 25 m/s², at this angle.
    let tilt = 0.75_f64.atan().to_degrees();
    let script = Script::new(period(tilt, 25.0) / 2.0).from(hanging_at(0.0)).walk(1.0, 0.0);
    let script = script.tuned(|it| it.force = [5.0, 0.0, 0.0]).at(0.0, Input::Tether(Some(tether)));
    assert_near(script.run_stored(&OpenAir).mover.position(), hanging_at(2.0 * tilt), EXACT);
}

#[test]
fn a_slack_rope_catches_a_fall_and_keeps_the_speed_across_it() {
    // It falls 4 m, and keeps 3/5 of its speed, which is good for a rise of 1.44 m.
    let degrees = (2.56_f64 / 5.0).acos().to_degrees();
    let script = tied(9.0, [3.0, 0.0, 0.0]);
    let run = script.play(&OpenAir, steady(50.0), |mover| {
        let (position, velocity) = (mover.position(), mover.velocity());
        if mover.time().as_secs_f64() > 0.4_f64.sqrt() {
            assert_close(position.length(), 5.0, 1e-8);
            assert_close(
                position.y + velocity.length_squared() / 40.0,
                hanging_at(degrees).y,
                1e-7,
            );
        }
    });
    assert_eq!(run.bits(), script.run_stored(&OpenAir).bits());
}

#[test]
fn the_rope_goes_slack_over_the_top_and_snaps_taut_at_the_bottom() {
    // At `√(3.5 g L)`, it leaves the circle 30° above the anchor, on a parabola through the start.
    let script = tied(1.0, hanging_at(0.0)).moving([350_f64.sqrt(), 0.0, 0.0]);
    let mut script = script.tuned(|tuning| tuning.air = decaying(0.0));
    let time_to = |degrees: f64| {
        let slowness = |i: u32| {
            let height = 5.0 + hanging_at(degrees * (f64::from(i) + 0.5) / 1e5).y;
            (350.0 - 40.0 * height).sqrt().recip()
        };
        (0..100_000).map(slowness).sum::<f64>() * 5.0 * degrees.to_radians() / 1e5
    };
    let leaving = DVec3::new(-0.5, 0.75_f64.sqrt(), 0.0) * 50_f64.sqrt();
    script.duration = std::time::Duration::from_secs_f64(time_to(120.0) + 1.0);
    let flown = hanging_at(120.0) + leaving - DVec3::Y * 10.0;
    assert_near(script.run_stored(&OpenAir).mover.position(), flown, EXACT);

    script.duration *= 3;
    let end = script.run_stored(&OpenAir).mover;
    let height = end.position().y + end.velocity().length_squared() / 40.0;
    assert_close(height, -5.0 + leaving.x * leaving.x / 40.0, EXACT);
}

#[test]
fn letting_go_keeps_the_velocity() {
    let quarter = period(60.0, 20.0) / 4.0;
    let script = tied(quarter + 1.0, hanging_at(60.0)).tuned(|tuning| tuning.air = decaying(0.0));
    let run = script.at(quarter, Input::Tether(None)).run_stored(&OpenAir);
    assert_near(run.mover.position(), [-10.0, -15.0, 0.0], EXACT);
}

#[test]
fn tying_the_same_rope_in_every_frame_changes_nothing() {
    // The second is too short, and is let out.
    for (length, mode) in [(7.0, Mode::Free), (2.0, Mode::Free), (7.0, Mode::SideView)] {
        let tether = Some(Tether::new([0.1, 0.7, 0.3], length));
        let script = Script::new(0.0).from([3.3, -4.1, 0.0]).moving([0.0, 9.0, 0.0]);
        let mut once = script.tuned(|tuning| tuning.mode = mode).start(&OpenAir);
        once.set_tether(tether).unwrap();
        let mut often = once;
        for dt in jitter(1).take(100) {
            often.set_tether(tether).unwrap();
            once.advance(dt, &OpenAir).unwrap();
            often.advance(dt, &OpenAir).unwrap();
        }
        assert_eq!((once.position(), once.tether()), (often.position(), often.tether()));
    }
}

#[test]
fn a_change_to_a_side_view_keeps_the_swing_in_its_plane() {
    let script = tied(2.0, [3.0, -3.0, 2.0]);
    let mut flat = script.tuning;
    flat.mode = Mode::SideView;
    assert_eq!(script.at(0.0, Input::Tuning(flat)).run_stored(&OpenAir).mover.position().z, 2.0);
}

#[test]
fn on_the_ground_it_is_a_leash() {
    let floor = Floor::at(-3.0).unwrap();
    let run = tied(12.0, [0.0, -3.0, 2.0]).walk(0.5, 0.0).run_stored(&floor);
    assert_near(run.mover.position(), [4.0, -3.0, 0.0], SURFACE);
    assert!(run.events.is_empty());
}

#[test]
fn a_body_hangs_over_a_step_down_that_its_rope_does_not_reach() {
    let world = on_floor([block([-5.0, 0.0, -5.0], [0.0, 0.3, 5.0])]);
    let rope = Input::Tether(Some(Tether::new(DVec3::new(1.0, 5.3, 0.0), 5.15)));
    for shape in SHAPES {
        let script = Script::new(3.0).shaped(shape).from([0.0, 0.3, 0.0]).at(0.0, rope);
        let mut lowest = f64::MAX;
        script
            .walk(0.2, 0.0)
            .play(&world, steady(240.0), |it| lowest = lowest.min(it.position().y));
        assert_close(lowest, 5.3 - 5.15, 1e-4);
    }
}

#[test]
fn a_swing_that_skims_the_floor_goes_on_up_the_other_side() {
    let script = tied(1.4, hanging_at(80.0)).tuned(|tuning| tuning.ground = decaying(0.0));
    // The floor and then the rope each keep 0.98 of the speed.
    let kept = 0.98_f64.powi(4) * (hanging_at(80.0).y + 4.9);
    let run = script.run_stored(&Floor::at(-4.9).unwrap());
    let height = run.mover.position().y + run.mover.velocity().length_squared() / 40.0;
    assert_close(height, kept - 4.9, EXACT);
    assert_eq!(run.story(), ["landed", "left"]);
}

#[test]
fn it_hangs_against_a_wall_and_swings_along_it() {
    let wall = Level::new([block([-9.0, -20.0, -9.0], [2.6, 9.0, 9.0])]).unwrap();
    let run = tied(9.0, hanging_at(70.0)).run_stored(&wall);
    assert_near(run.mover.position(), [3.0, -4.0, 0.0], 1e-4);
    assert_eq!(run.story(), ["contact"]);

    // Along the wall, it is a pendulum of 4 m, and the air's law has no more say than in a free swing.
    let script =
        tied(period(5.0, 25.0) / 2.0, [3.0, -4.0 * 0.0875_f64.cos(), 4.0 * 0.0875_f64.sin()]);
    let across = script.position.with_z(-script.position.z);
    assert_near(script.run_stored(&wall).mover.position(), across, SURFACE);
}

#[test]
fn an_anchor_that_draws_a_body_into_a_wall_pays_out_its_rope() {
    let wall = on_floor([block([-9.0, 0.0, -0.6], [9.0, 9.0, -0.4])]);
    let mut tether = Tether::new([0.0, 0.1, -1.0], 0.1);
    tether.velocity = DVec3::NEG_Z * 2.0;
    let script = Script::new(4.0).from([3.0, 0.0, 0.0]).at(0.0, Input::Tether(Some(tether)));
    let mut last = script.position;
    script.play(&wall, steady(240.0), |mover| {
        let step = mover.position() - std::mem::replace(&mut last, mover.position());
        assert!((-0.05..=1e-9).contains(&step.x), "{step} at {:?}", mover.time());
        assert!(mover.velocity().length() < 7.0, "{} at {:?}", mover.velocity(), mover.time());
    });
    assert!(last.x.abs() < 1.0, "{last}");
}

#[test]
fn a_flyer_on_a_rope_has_no_weight() {
    let script =
        tied(9.0, [5.0, 0.0, 0.0]).tuned(|it| (it.flying, it.air) = (true, decaying(10.0)));
    assert_eq!(script.run_stored(&OpenAir).mover.position(), DVec3::X * 5.0);
    let run = script.at(0.0, Input::Climb(0.8)).walk(0.6, 0.0).run_stored(&OpenAir);
    assert_near(run.mover.position(), [3.0, 4.0, 0.0], SURFACE);
}

#[test]
fn a_platform_cannot_carry_a_body_past_the_end_of_its_rope() {
    let platform = block([-40.0, -4.0, -9.0], [40.0, -3.0, 9.0]);
    let belt = Level::new([platform.clone().moving([3.0, 0.0, 0.0])]).unwrap();
    assert_near(
        tied(4.0, [0.0, -3.0, 0.0]).run_stored(&belt).mover.position(),
        [4.0, -3.0, 0.0],
        SURFACE,
    );
    let lift = Level::new([platform.moving([0.0, -1.0, 0.0])]).unwrap();
    let run = tied(4.0, [0.0, -3.0, 0.0]).run_stored(&lift);
    assert_near(run.mover.position(), [0.0, -5.0, 0.0], SURFACE);
    assert!(!run.mover.is_grounded());
}

#[test]
fn a_floor_that_sinks_leaves_a_body_hanging_and_does_not_fling_it() {
    for (shape, aside) in SHAPES.into_iter().flat_map(|it| [0.0, 0.05, 0.3, 1.0].map(|x| (it, x))) {
        let sinking = DVec3::NEG_Y * 2.0;
        let lift =
            Level::new([block([-9.0, -5.0, -9.0], [9.0, -4.0, 9.0]).moving(sinking)]).unwrap();
        let script = tied(2.0, [aside, -4.0, 0.0]).shaped(shape).moving(sinking);
        let run = script.play(&lift, steady(1000.0), |mover| {
            assert!(mover.velocity().length() < 5.0, "{shape:?}, {aside}: {}", mover.velocity());
        });
        assert_close(run.mover.position().length(), 5.0, SURFACE);
        assert!(run.mover.position().y < -4.5 && !run.mover.is_grounded());
    }
}
