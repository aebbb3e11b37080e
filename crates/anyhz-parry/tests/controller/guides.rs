//! Root motion, facing and walking to a point.

use std::f64::consts::{FRAC_PI_2, PI};
use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{EventKind, Face, Floor, Input, Key, Law, Mode, Motion};
use anyhz_parry::{Level, Solid};
use fastrand::Rng;

use crate::room::{between, scatter};
use crate::scene::*;
use crate::script::{Script, steady};
use crate::soak::random_tip;
use crate::swing::Swing;

fn ahead(keys: &[(f64, f64)]) -> Motion {
    Motion::new(&Vec::from_iter(keys.iter().map(|&(time, way)| Key::new(time, [0.0, 0.0, -way]))))
        .unwrap()
}

pub fn playing(script: Script, time: f64, motion: &Motion) -> Script {
    motion.inputs().fold(script, |script, input| script.at(time, input))
}

#[test]
fn random_keys_are_met_on_a_tipped_deck_that_moves() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (mut time, rises) = (0.0, seed % 2 == 1);
        let key = |_| {
            time += between(rng, 0.01, 0.3);
            let place = scatter(rng) * 3.0;
            Key::new(time, place.with_y(if rises { place.y.abs() + 0.1 } else { 0.0 }))
        };
        let keys: Vec<_> = (0..6).map(key).collect();
        let script = Script::new(time + 0.25).shaped(SHAPES[seed as usize % 3]).walk(1.0, 0.0);
        let (tip, carry) = (random_tip(&script.tuning, rng), scatter(rng) * 9.0);
        let deck = Solid::cuboid([90.0, 1.0, 90.0]).rotated(tip).at(tip * DVec3::Y * -0.5);
        let level = Level::new([deck.moving(carry)]).unwrap();
        let script = playing(script, 0.25, &Motion::new(&keys).unwrap()).tipped(tip).moving(carry);
        let end = tip * (keys[5].position + DVec3::X * walked(0.25)) + carry * (time + 0.25);
        let run = script.run_stored(&level);
        assert_near(run.mover.position(), end, EXACT);
    }
}

#[test]
fn marks_speed_and_cuts_keep_to_the_clock() {
    let roll =
        ahead(&[(0.5, 1.0), (1.0, 4.0)]).marked("hit", 0.75).unwrap().marked("go", 0.0).unwrap();
    let script = playing(Script::new(3.0), 0.1, &roll).at(0.35, Input::MotionSpeed(0.0));
    let script = script.at(1.0, Input::MotionSpeed(2.0));
    let run = script.run_stored(&Floor::default());
    let story: Vec<_> = run.events.iter().map(|it| (it.kind.name(), it.time.as_millis())).collect();
    assert_eq!(
        story,
        [("move_started", 100), ("marked", 100), ("marked", 1250), ("move_ended", 1375)]
    );
    assert_near(run.mover.position(), [0.0, 0.0, -4.0], EXACT);
    script.play(&Floor::default(), steady(2.0), |mover| match mover.time().as_millis() {
        500 | 1000 => assert_close(mover.motion().unwrap().1, 0.25, 1e-9),
        _ => assert_eq!(mover.motion(), None),
    });

    let cut = script.at(1.25, Input::StopMotion).run_stored(&Floor::default());
    assert_near(cut.mover.position(), [0.0, 0.0, -2.5], EXACT);
}

#[test]
fn a_motion_that_keeps_its_velocity_coasts() {
    let mut lunge = ahead(&[(0.5, 5.0)]);
    lunge.play.keeps_velocity = true;
    let run = playing(Script::new(4.0), 0.0, &lunge).run_stored(&Floor::default());
    assert_near(run.mover.position(), [0.0, 0.0, -6.0], EXACT);
}

#[test]
fn a_loop_that_turns_walks_a_square_from_the_way_it_faces() {
    let mut side = Motion::new(&[Key::new(0.5, [0.0, 0.0, -2.0]).turned(FRAC_PI_2)]).unwrap();
    side.play.loops = true;
    let run =
        playing(Script::new(1.5).at(0.0, Input::Yaw(PI)), 0.0, &side).run_stored(&Floor::default());
    assert_near(run.mover.position(), [2.0, 0.0, 0.0], EXACT);
    assert_close(run.mover.yaw(), 2.5 * PI, 1e-9);
    assert_eq!(run.mover.clone().warp_motion([0.0; 3]).unwrap_err().name(), "a warp");
}

#[test]
fn a_vault_is_warped_onto_its_ledge() {
    let keys = [Key::new(0.3, [0.0, 1.2, 0.0]), Key::new(0.6, [0.0, 1.0, -1.0])];
    let (ledge, target) =
        (on_floor([block([-9.0, 0.0, -9.0], [9.0, 1.4, -1.2])]), DVec3::new(0.5, 1.4, -1.5));
    let script =
        playing(Script::new(2.0), 0.1, &Motion::new(&keys).unwrap()).at(0.1, Input::Warp(target));
    let run = script.run_stored(&ledge);
    assert_near(run.mover.position(), target, SURFACE);
    assert_eq!(run.times(landed).len(), 1);
}

#[test]
fn a_roll_takes_stairs_and_turns_with_a_carousel() {
    let step = |place: u8| {
        block([-9.0, 0.0, -9.0], [9.0, 0.2 * f64::from(place), -0.6 * f64::from(place)])
    };
    for shape in SHAPES {
        let script = playing(Script::new(1.0).shaped(shape), 0.0, &ahead(&[(0.7, 4.0)]));
        assert_near(
            script.run_stored(&on_floor((1..5).map(step))).mover.position(),
            [0.0, 0.8, -4.0],
            SURFACE,
        );
        let carousel = Level::new([block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).spinning(DVec3::Y)]);
        let end = DQuat::from_rotation_y(1.0) * DVec3::Z * -4.0;
        assert_near(script.run_stored(&carousel.unwrap()).mover.position(), end, 0.02);
    }
}

#[test]
fn a_long_clip_is_baked_closely_and_bad_keys_are_refused() {
    let place = |time: f64| DVec3::new(time.sin() * 0.5, 0.0, -time * time);
    let sample = |frame| f64::from(frame) / 120.0;
    let mut samples =
        Vec::from_iter((0..=240).map(sample).map(|t| Key::new(t + 3.0, place(t) + 7.0)));
    let script = playing(Script::new(2.0), 0.0, &Motion::of_root(&mut samples, false).unwrap());
    script.play(&Floor::default(), steady(144.0), |mover| {
        assert_near(mover.position(), place(mover.time().as_secs_f64()), 0.001);
    });

    let cause = |keys: &[Key]| Motion::new(keys).unwrap_err().to_string();
    assert!(
        cause(&[Key::new(0.2, DVec3::X), Key::new(0.1, DVec3::X)]).contains("0.1 s follows 0.2 s")
    );
    assert!(cause(&[Key::new(0.0, DVec3::X)]).contains("in order"));
    assert!(cause(&[Key::new(0.1, DVec3::NAN)]).contains("finite") && cause(&[]).contains("keys"));
}

#[test]
fn the_facing_follows_its_spring_or_its_rate_and_moves_nothing() {
    let plain = Script::new(0.1).walk(-1.0, 0.0);
    let spring =
        plain.clone().tuned(|tuning| tuning.face = Face::Walk).run_stored(&Floor::default());
    assert_close(spring.mover.yaw(), FRAC_PI_2 * (1.0 - 3.0 * (-2.0_f64).exp()), 1e-12);
    assert_eq!(spring.mover.position(), plain.run(&Floor::default()).mover.position());

    let steady =
        plain.tuned(|tuning| (tuning.face, tuning.turn_speed_degrees) = (Face::Aim, 300.0));
    let aimed = steady.at(0.05, Input::Aim([1.0, 5.0, 0.0].into())).run_stored(&Floor::default());
    assert_close(aimed.mover.yaw().to_degrees(), -15.0, 1e-9);

    let locked = Script::new(3.0).walk(1.0, 0.0).at(0.0, Input::FaceToward(Some(DVec3::Z * 5.0)));
    let mover = locked.at(0.5, Input::Walk([0.0; 2].into())).run_stored(&Floor::default()).mover;
    assert_near(mover.forward(), (DVec3::Z * 5.0 - mover.position()).normalize(), EXACT);
}

#[test]
fn a_walk_to_a_point_stops_on_it_once() {
    for seed in 0..36 {
        let rng = &mut Rng::with_seed(seed);
        let carry = if seed % 2 == 0 { DVec3::ZERO } else { scatter(rng) * 9.0 };
        let point = scatter(rng).with_y(0.0) * [0.01, 0.5, 9.0][seed as usize % 3];
        let script =
            Script::new(5.0).moving(carry + scatter(rng).with_y(0.0) * 5.0).tuned(|tuning| {
                tuning.ground.law = rng.choice([Law::Decay, Law::Approach, Law::Strafe]).unwrap();
                tuning.ground.acceleration = 100.0;
            });
        let deck = Level::new([block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]).moving(carry)]);
        let run = script.at(0.0, Input::WalkTo(point)).run_stored(&deck.unwrap());
        assert_near(run.mover.position() - carry * 5.0, point, 2.0 * EXACT);
        assert_eq!(run.times(|kind| *kind == EventKind::Arrived).len(), 1, "seed {seed}");
    }
}

#[test]
fn a_point_goes_round_with_a_turntable() {
    for seed in 0..18 {
        let rng = &mut Rng::with_seed(seed);
        let (spin, point) = (DVec3::Y * between(rng, -1.5, 1.5), scatter(rng).with_y(0.0) * 6.0);
        let table = Level::new([block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).spinning(spin)]);
        let script = Script::new(4.0).shaped(SHAPES[seed as usize % 3]).from([3.0, 0.0, 0.0]);
        let run = script.at(0.0, Input::WalkTo(point)).run_stored(&table.unwrap());
        assert_eq!(run.times(|kind| *kind == EventKind::Arrived).len(), 1, "seed {seed}");
        assert_near(run.mover.position(), DQuat::from_scaled_axis(spin * 4.0) * point, SURFACE);
    }
}

#[test]
fn a_point_goes_with_its_own_ground_and_not_with_the_walkers() {
    let (point, script) = (DVec3::X * 20.0, Script::new(5.0));
    let script = script.at(0.2, Input::WalkTo(point));
    let belt = on_floor([block([-2.0, -1.0, -9.0], [2.0, 0.01, 9.0]).conveying(DVec3::Z)]);
    assert_near(script.run_stored(&belt).mover.position(), point, 2.0 * EXACT);

    let mut train =
        Level::new([block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]).moving(DVec3::Z)]).unwrap();
    train.set_velocity(0, DVec3::ZERO, Duration::from_secs(1)).unwrap();
    assert_near(script.run_stored(&train).mover.position(), point.with_z(0.8), 2.0 * EXACT);
}

#[test]
fn a_point_high_over_still_ground_stays_as_a_turntable_is_crossed() {
    let table = block([4.0, -1.0, -4.0], [12.0, 0.01, 4.0]).spinning(DVec3::Y * 0.3);
    let script = Script::new(5.0).at(0.0, Input::WalkTo(DVec3::new(16.0, 9.0, 0.0)));
    assert_near(script.run(&on_floor([table])).mover.position(), [16.0, 0.0, 0.0], 2.0 * EXACT);
}

#[test]
fn a_point_on_a_belt_stays_in_the_plane_of_a_side_view() {
    let belt = block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]).conveying([1.0, 0.0, 3.0]);
    let script = Script::new(3.0).tuned(|it| it.mode = Mode::SideView);
    let run = script.at(0.0, Input::WalkTo(DVec3::X * 5.0)).run(&Level::new([belt]).unwrap());
    assert_near(run.mover.position(), [8.0, 0.0, 0.0], 2.0 * EXACT);
}

#[test]
fn a_walk_to_the_very_spot_arrives_once() {
    let ask = |script: Script, time| script.at(time, Input::WalkTo(DVec3::ZERO));
    let run = [0.1, 0.2, 0.3].into_iter().fold(Script::new(1.0), ask).run_stored(&Floor::default());
    assert_eq!(run.times(|kind| *kind == EventKind::Arrived), [0.1]);
}

#[test]
fn a_warp_ends_on_its_target_though_the_facing_steers() {
    let (mut lunge, target) = (ahead(&[(0.5, 2.0)]), DVec3::new(3.0, 0.0, -3.0));
    lunge.play.steers = true;
    let script = playing(Script::new(1.0).at(0.1, Input::FaceToward(Some(target))), 0.1, &lunge);
    let run = script.at(0.1, Input::Warp(target)).run_stored(&Floor::default());
    assert_near(run.mover.position(), target, EXACT);
}

#[test]
fn a_roll_in_a_side_view_goes_the_whole_way_that_the_body_is_turning_to() {
    for delay in [0.02, 0.05, 0.1] {
        let script =
            Script::new(2.0 + delay).tuned(|it| (it.mode, it.face) = (Mode::SideView, Face::Walk));
        let script = script.walk(-1.0, 0.0).at(1.0, Input::Walk([1.0, 0.0].into()));
        let before = Script { duration: Duration::from_secs_f64(1.0 + delay), ..script.clone() }
            .run(&Floor::default())
            .mover;
        let after =
            playing(script, 1.0 + delay, &ahead(&[(1.0, 4.0)])).run(&Floor::default()).mover;
        assert_near(after.position() - before.position(), [4.0, 0.0, 0.0], EXACT);
    }
}

#[test]
fn asking_for_the_same_point_in_every_frame_changes_nothing() {
    let (floor, point) = (Floor::default(), DVec3::new(3.0, 0.0, 4.0));
    let once = Script::new(2.0).at(0.0, Input::WalkTo(point));
    let often = (1..120)
        .fold(once.clone(), |it, frame| it.at(f64::from(frame) / 60.0, Input::WalkTo(point)));
    assert_eq!(often.run(&floor).bits(), once.run(&floor).bits());
}

#[test]
fn a_walk_to_a_point_just_behind_a_wall_settles_calmly_at_the_nearest_place() {
    let level = on_floor([block([0.4, 0.0, -50.0], [1.4, 3.0, 50.0])]);
    for seed in 0..36 {
        let rng = &mut Rng::with_seed(seed);
        let point = DVec3::new(between(rng, 0.01, 0.5), 0.0, between(rng, 0.5, 5.0));
        let law = [Law::Decay, Law::Approach][seed as usize / 3 % 2];
        let script = Script::new(6.0).shaped(SHAPES[seed as usize % 3]).from([-0.5, 0.0, 0.0]);
        let script = script.tuned(|it| (it.ground.law, it.ground.acceleration) = (law, 100.0));
        let (mut swing, mut turns) = (Swing::at(script.position), 0);
        let run = script.at(0.0, Input::WalkTo(point)).play(&level, steady(240.0), |mover| {
            turns += u32::from(swing.reverses(mover.position()));
        });
        assert!(turns <= 3, "seed {seed} turns back {turns} times");
        assert_near(run.mover.position(), point.with_x(0.0), SURFACE);
    }
}

#[test]
fn a_walk_to_a_point_arrives_where_the_motion_is_stepped() {
    // An updraught holds the body to the ceiling.
    let level = on_floor([block([-50.0, 2.0, -50.0], [50.0, 3.0, 50.0])]);
    for seed in 0..12 {
        let point = (scatter(&mut Rng::with_seed(seed)) * 3.0).with_y(0.2);
        let script = Script::new(6.0).shaped(SHAPES[seed as usize % 3]);
        let script = script.tuned(|it| (it.force, it.air) = ([0.0, 25.0, 0.0], decaying(12.0)));
        let run = script.at(1.0, Input::WalkTo(point)).run_stored(&level);
        assert_eq!(run.times(|kind| *kind == EventKind::Arrived).len(), 1, "seed {seed}");
        assert_near(run.mover.position(), point, 2.0 * EXACT);
    }
}

#[test]
fn a_leap_that_a_sloping_roof_holds_down_makes_no_news_of_the_ground() {
    let leap = Motion::new(&[Key::new(1.0, [3.0, 0.5, 3.0])]).unwrap();
    let roof = face([0.6, 1.8, 0.0], DVec3::new(-0.8, -0.6, 0.0));
    for shape in SHAPES {
        let mut script = Script::new(3.0).shaped(shape).walk(1.0, 0.0);
        script = playing(script, 1.0, &leap);
        let run = script.run_stored(&on_floor([roof.clone()]));
        assert!(run.times(|kind| *kind == EventKind::LeftGround).is_empty(), "{shape:?}");
        assert!(run.mover.position().z.abs() > 2.0);
    }
}
