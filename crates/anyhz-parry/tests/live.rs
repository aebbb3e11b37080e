//! Levels that change under their movers, who are never told.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{EventKind, Floor, Mover, Sweep, Tuning, World};
use anyhz_parry::{Cause, Level, Pose, Solid, cast_ball, cast_ray};

const RATES: [f64; 5] = [1.0, 7.0, 59.94, 144.0, 1000.0];

type Act = (f64, fn(&mut Level, &mut Mover));

fn at(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// Its top is at y = 1.25.
fn deck() -> Solid {
    Solid::cuboid([4.0, 0.5, 4.0]).at([0.0, 1.0, 0.0])
}

fn wall() -> Solid {
    Solid::cuboid([1.0, 4.0, 9.0]).at([4.5, 2.0, 0.0])
}

fn advance(mover: &mut Mover, level: &Level, until: f64) -> Vec<(Duration, EventKind)> {
    let world = (Floor::default(), level);
    mover.advance_to(at(until), &world).unwrap().map(|event| (event.time, event.kind)).collect()
}

fn mover_in(level: &Level, position: [f64; 3]) -> Mover {
    Mover::new(Tuning::default(), position, &(Floor::default(), level)).unwrap()
}

/// Plays to `end` at each rate, and checks that all agree to the bit.
fn play(
    solids: &[Solid],
    from: [f64; 3],
    acts: &[Act],
    end: f64,
) -> (Mover, Vec<(Duration, EventKind)>) {
    let [first, rest @ ..] = RATES.map(|hz| {
        let mut level = Level::new(solids.to_vec()).unwrap();
        let (mut mover, mut acts, mut events) =
            (mover_in(&level, from), acts.iter().peekable(), vec![]);
        for frame in 1..=(end * hz).ceil() as u32 {
            let until = end.min(f64::from(frame) / hz);
            while let Some((time, act)) = acts.next_if(|(time, _)| *time <= until) {
                events.extend(advance(&mut mover, &level, *time));
                act(&mut level, &mut mover);
            }
            events.extend(advance(&mut mover, &level, until));
        }
        (mover, events)
    });
    rest.iter().for_each(|other| assert_eq!(*other, first));
    first
}

#[track_caller]
fn assert_near(found: DVec3, expected: [f64; 3], tolerance: f64) {
    assert!(found.distance(expected.into()) <= tolerance, "found {found}, expected {expected:?}");
}

const RUN: Act = (0.0, |_, mover| mover.set_walk([1.0, 0.0]).unwrap());

#[test]
fn a_wall_stops_a_runner_however_late_it_comes() {
    // At 0.54 s the runner is 8 cm short of it.
    let add: Act = (0.54, |level, mover| _ = level.add(wall(), mover.time()).unwrap());
    assert_near(play(&[], [0.0; 3], &[RUN, add], 0.6).0.position(), [3.6, 0.0, 0.0], 1e-6);
}

#[test]
fn a_floor_that_goes_drops_its_rider_at_once() {
    let ways: [Act; 2] = [
        (1.03, |level, mover| level.remove(0, mover.time()).unwrap()),
        (1.03, |level, mover| level.set_enabled(0, false, mover.time()).unwrap()),
    ];
    for act in ways {
        let (mover, _) = play(&[deck()], [0.0, 1.25, 0.0], &[act], 1.33);
        assert_near(mover.position(), [0.0, 1.25 - 10.0 * 0.3 * 0.3, 0.0], 1e-6);
    }
}

#[test]
fn what_happens_far_off_or_to_a_zone_changes_no_bit() {
    let far: Act = (0.33, |level, mover| {
        let solid = level.add(wall().at([0.0, 0.0, 50.0]), mover.time()).unwrap();
        level.move_to(solid, Pose::at([9.0, 0.0, 50.0]), at(0.41), at(0.77)).unwrap();
        let zone = level.add(wall().zone(1), mover.time()).unwrap();
        level.move_to(zone, Pose::at([3.0, 2.0, 0.0]), at(0.41), at(0.77)).unwrap();
    });
    let [with, without] = [&[RUN, far][..], &[RUN]].map(|acts| play(&[], [0.0; 3], acts, 2.0).0);
    assert_eq!((with.position(), with.velocity()), (without.position(), without.velocity()));
}

#[test]
fn a_rider_keeps_its_spot_through_queued_moves_however_early_they_are_given() {
    let queue: fn(&mut Level, &mut Mover) = |level, _| {
        level.move_to(0, Pose::at([0.0, 3.0, 0.0]), at(1.03), at(3.0)).unwrap();
        level.move_to(0, Pose::at([6.0, 2.0, 0.0]), at(3.0), at(5.0)).unwrap();
    };
    let [early, late] =
        [0.0, 1.03].map(|time| play(&[deck()], [1.0, 1.25, 0.0], &[(time, queue)], 6.0));
    assert_near(early.0.position(), [7.0, 2.25, 0.0], 1e-6);
    assert_eq!(early, late);
    assert!(early.1.iter().all(|(_, kind)| *kind != EventKind::LeftGround));
}

#[test]
fn a_warp_carries_and_throws_nothing() {
    for seconds in [0.0, 1.0 / 60.0] {
        let mut level = Level::new([deck()]).unwrap();
        let mut mover = mover_in(&level, [0.0, 1.25, 0.0]);
        level.move_to(0, Pose::at([500.0, 1.0, 0.0]), at(1.0), at(1.0 + seconds)).unwrap();
        advance(&mut mover, &level, 3.0);
        assert_near(mover.position(), [0.0; 3], 1e-6);
    }
}

#[test]
fn a_door_swings_on_its_hinge() {
    let door = Solid::cuboid([2.0, 3.0, 0.1]).at([1.0, 1.5, 0.0]).about([0.0; 3]);
    let mut level = Level::new([door]).unwrap();
    let open = DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2);
    level.move_to(0, Pose::default().rotated(open), at(1.0), at(2.0)).unwrap();
    let half = 0.5f64.sqrt();
    assert_near(level.position(0, at(1.5)).unwrap(), [half, 1.5, -half], 1e-12);
    assert!(level.rotation(0, at(9.0)).unwrap().abs_diff_eq(open, 1e-12));
    let across = |time| cast_ray(&level, [1.0, 1.0, -1.5], [-2.0, 0.0, 0.0], at(time));
    assert_eq!(across(1.0), None);
    assert_near(across(2.0).unwrap().point, [0.05, 1.0, -1.5], 1e-6);
}

#[test]
fn a_zone_that_appears_under_a_fast_fall_is_heard() {
    for millisecond in (0..100).step_by(9) {
        let mut level = Level::default();
        let mut mover = mover_in(&level, [0.0, 900.0, 0.0]);
        let now = 4.0 + f64::from(millisecond) / 1e3;
        advance(&mut mover, &level, now);
        let sheet = Solid::cuboid([9.0, 0.1, 9.0]).at(mover.position() - DVec3::Y * 0.55);
        level.add(sheet.zone(1), mover.time()).unwrap();
        let events = advance(&mut mover, &level, now + 0.2);
        let [(time, EventKind::EnteredZone(_)), (_, EventKind::LeftZone(_))] = events[..] else {
            panic!("{events:?}");
        };
        assert!((time.as_secs_f64() - now - 0.01).abs() < 1e-4);
    }
}

#[test]
fn a_zone_that_moves_is_met_at_its_true_time() {
    let sweep: Act =
        (0.0, |level, _| level.move_to(0, Pose::at([-5.5, 2.0, 0.0]), at(1.0), at(2.0)).unwrap());
    let (_, events) = play(&[wall().zone(1)], [0.0; 3], &[sweep], 3.0);
    let entered = events.iter().find(|(_, kind)| matches!(kind, EventKind::EnteredZone(_)));
    assert!((entered.unwrap().0.as_secs_f64() - 1.36).abs() < 1e-6, "{events:?}");
}

#[test]
fn a_rollback_undoes_changes_and_keeps_followed_poses() {
    let mut level = Level::new([deck(), wall()]).unwrap();
    let mut mover = mover_in(&level, [0.0, 1.25, 0.0]);
    let (kept_mover, kept_level) = (mover, level.snapshot());
    for frame in 0..60 {
        let [from, to] = [frame, frame + 1].map(|frame| f64::from(frame) / 60.0);
        level.follow(0, Pose::at([(3.0 * to).sin(), 1.0, 0.0]), at(from), at(to)).unwrap();
        advance(&mut mover, &level, to);
    }
    assert_near(mover.position(), [3f64.sin(), 1.25, 0.0], 1e-6);
    level.remove(1, mover.time()).unwrap();
    let added = level.add(wall(), mover.time()).unwrap();

    level.restore(&kept_level);
    assert!(level.contains(1) && !level.contains(added));
    let mut again = kept_mover;
    advance(&mut again, &level, 1.0);
    assert_eq!(again.position(), mover.position());
    assert_eq!(level.add(wall(), again.time()), Ok(added));
}

#[test]
fn a_mask_hides_other_layers() {
    let level = Level::new([wall().on_layers(2), wall().at([9.0, 2.0, 0.0])]).unwrap();
    let met = |mask| {
        cast_ray(&level.masked(mask), [0.0; 3], [20.0, 0.0, 0.0], at(0.0)).map(|it| it.solid)
    };
    assert_eq!([3, 1, 4].map(met), [Some(0), Some(1), None]);
}

#[test]
fn a_ball_that_starts_in_touch_leaves_and_still_meets_what_is_ahead() {
    let world = (Floor::default(), Level::new([wall()]).unwrap());
    let cast = |motion: [f64; 3]| cast_ball(&world, [0.0, 0.25, 0.0], motion, 0.3, at(0.0));
    assert_eq!(cast([0.0, 2.0, 3.0]), None);
    assert_eq!(cast([0.0, -1.0, 3.0]).unwrap().fraction, 0.0);
    assert!((cast([10.0, 0.0, 0.0]).unwrap().fraction - 0.37).abs() < 1e-9);
    assert_eq!(cast_ray(&world, [4.0, 1.0, 0.0], [-1.0, 0.0, 0.0], at(0.0)), None);
    assert_eq!(cast_ray(&world, [4.5, 1.0, 0.0], [-9.0, 0.0, 0.0], at(0.0)).unwrap().fraction, 0.0);
}

#[test]
fn bad_changes_name_their_cause_and_change_nothing() {
    let mut level = Level::new([deck(), wall()]).unwrap();
    level.remove(1, at(0.0)).unwrap();
    assert_eq!(level.remove(1, at(0.0)).unwrap_err().cause, Cause::Removed);
    assert_eq!(level.remove(2, at(0.0)).unwrap_err().cause, Cause::NoSuchSolid);
    let mut refusal = |pose, to| level.move_to(0, pose, at(1.0), at(to)).unwrap_err().to_string();
    assert!(refusal(Pose::at(DVec3::X), 0.5).contains("start at 1s and end at 500ms"));
    assert!(refusal(Pose::at(DVec3::NAN), 2.0).contains("position"));
    assert!(refusal(Pose::default().rotated(DQuat::NAN), 2.0).contains("rotation"));
    assert_eq!(level.position(0, at(9.0)), Some(DVec3::Y));
}

#[test]
fn after_any_changes_and_rollbacks_it_answers_as_one_that_is_built_anew() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut spot = {
        let mut random = random.fork();
        move || DVec3::from([(); 3].map(|()| random.f64() * 30.0))
    };
    let mut level = Level::new((0..200).map(|_| Solid::sphere(1.5).at(spot()))).unwrap();
    let mut kept = level.snapshot();
    for step in 0..3_000 {
        let (solid, now) = (random.usize(..level.count()), at(f64::from(step) / 100.0));
        let _ = match random.u8(..41) {
            0..10 => level.add(Solid::sphere(1.5).at(spot()), now).map(drop),
            10..18 => level.remove(solid, now),
            18..24 => level.set_enabled(solid, random.bool(), now),
            24..36 => level.move_to(solid, Pose::at(spot()), now, now + at(random.f64())),
            36..39 => level.set_velocity(solid, (spot() - 15.0) / 9.0, now),
            39 => {
                kept = level.snapshot();
                continue;
            }
            _ => {
                level.restore(&kept);
                Ok(())
            }
        };
        if step % 10 == 0 {
            let solids = (0..level.count()).filter(|&solid| level.is_enabled(solid));
            let built =
                solids.map(|solid| Solid::sphere(1.5).at(level.position(solid, now).unwrap()));
            let mut sweep = Sweep::new(0.4, 1.8, spot(), spot() - 15.0);
            sweep.time = now;
            let fraction = |level: &Level| level.sweep(&sweep).map_or(2.0, |hit| hit.fraction);
            assert!(
                (fraction(&level) - fraction(&Level::new(built).unwrap())).abs() < 1e-6,
                "step {step}"
            );
        }
    }
}
