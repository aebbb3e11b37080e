//! The weapons against closed forms, at any frame rate.

use anyhz::glam::{DQuat, DVec2, DVec3};
use anyhz::{Down, Floor, Gravity, Mover, Tuning};
use anyhz_kit::{Arsenal, Event, EventKind, Tracer, walk_from_view};
use anyhz_parry::{Level, Solid};

/// Plays `seconds` at several rates, checks that they agree to the bit, and returns one run.
fn play(seconds: u32, solids: &[Solid], set_up: impl Fn(&mut Arsenal)) -> (Mover, Vec<Event>) {
    let world = (Floor::default(), Level::new(solids.to_vec()).unwrap());
    let runs = [1, 7, 31, 144, 1000].map(|hz| {
        let (mut player, mut arsenal) =
            (Mover::new(Tuning::default(), [0.0; 3], &world).unwrap(), Arsenal::default());
        set_up(&mut arsenal);
        let frames = (0..seconds * hz)
            .flat_map(|_| arsenal.advance(1.0 / f64::from(hz), &mut player, &world).unwrap());
        let events: Vec<_> = frames.collect();
        (player, events)
    });
    assert!(runs.iter().all(|run| format!("{run:?}") == format!("{:?}", runs[0])));
    runs[0].clone()
}

/// A press and its release within one frame.
fn throw(arsenal: &mut Arsenal, aim: [f64; 3]) {
    arsenal.aim(aim).unwrap();
    arsenal.set_throwing(true);
    arsenal.set_throwing(false);
}

#[test]
fn the_gun_fires_ten_shots_a_second_and_downs_a_target_that_gets_up() {
    let (_, events) = play(4, &[Solid::sphere(1.0).at([0.0, 1.6, -50.0])], |arsenal| {
        arsenal.set_target(0, [0.0, 1.6, -50.0]).unwrap();
        arsenal.set_firing(true);
    });
    let shots: Vec<_> = events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Shot { solid: Some(0), .. }))
        .collect();
    assert_eq!(shots.len(), 40);
    assert!(shots[0].position.distance(DVec3::new(0.0, 1.6, -49.0)) < 1e-6);
    let when = |wanted| {
        events
            .iter()
            .find(|e| matches!(e.kind, EventKind::Health { health, .. } if health == wanted))
    };
    assert_eq!([0.0, 1.0].map(|health| when(health).unwrap().time.as_millis()), [700, 3700]);
}

#[test]
fn a_grenade_bounces_off_a_wall_and_goes_off_on_the_floor() {
    let (_, events) = play(1, &[Solid::cuboid([1.0, 9.0, 9.0]).at([5.5, 0.0, 0.0])], |arsenal| {
        throw(arsenal, [1.0, 0.0, 0.0])
    });
    let (bounce, fall) = (4.88 / 22.0, (2.0 * 1.48_f64 / 20.0).sqrt());
    assert_eq!([events[0].kind, events[1].kind], [EventKind::Bounced, EventKind::Exploded]);
    assert!(
        (events[0].time.as_secs_f64() - bounce).abs() < 1e-8
            && (events[1].time.as_secs_f64() - fall).abs() < 1e-8
    );
    assert!(
        events[1].position.distance(DVec3::new(4.879 - 13.2 * (fall - bounce), 0.12, 0.0)) < 1e-6
    );
}

#[test]
fn a_blast_throws_the_player_at_its_true_time() {
    let (player, events) = play(1, &[], |arsenal| throw(arsenal, [0.0, -1.0, 0.0]));
    let contact = ((22.0_f64.powi(2) + 40.0 * 1.48).sqrt() - 22.0) / 20.0;
    let (speed, flight) = (22.0 * (1.0 - 0.68 / 7.0), 1.0 - contact);
    assert_eq!(events.len(), 1);
    assert!((player.position().y - (speed - 10.0 * flight) * flight).abs() < 1e-6);
}

#[test]
fn a_blast_fades_with_distance_and_leans_with_the_bias() {
    let outcome = |bias| {
        play(1, &[], |arsenal| {
            let mut settings = *arsenal.settings();
            settings.blast_horizontal_bias = bias;
            arsenal.set_settings(settings).unwrap();
            arsenal.set_target(1, [1.0, 3.0, 0.0]).unwrap();
            arsenal.set_target(2, [30.0, 0.0, 0.0]).unwrap();
            throw(arsenal, [0.6, -0.8, 0.0]);
        })
    };
    let ((plain, events), (biased, _)) = (outcome(1.0), outcome(2.0));
    assert!(
        plain.position().x < -5.0
            && (biased.position() - plain.position() * DVec3::new(2.0, 1.0, 1.0)).length() < 1e-6
    );
    let [blast, Event { kind: EventKind::Health { solid: 1, health, .. }, position, .. }] =
        events[..]
    else {
        panic!("{events:?}")
    };
    assert!((1.0 - health - 1.5 * (1.0 - position.distance(blast.position) / 7.0)).abs() < 1e-12);
}

#[test]
fn a_crouch_lowers_the_gun() {
    let (world, tuning, mut arsenal) = (Floor::default(), Tuning::default(), Arsenal::default());
    let mut player = Mover::new(tuning, [0.0; 3], &world).unwrap();
    player.set_crouch(true);
    arsenal.set_firing(true);
    let shot = arsenal.advance(0.01, &mut player, &world).unwrap()[0];
    assert!((shot.position.y - (tuning.crouch_height - 0.2)).abs() < 1e-9, "{shot:?}");
}

#[test]
fn weapons_in_a_tipped_world_are_tipped_with_it() {
    let play = |tip: DQuat| {
        let floor = Solid::cuboid([99.0, 2.0, 99.0]).rotated(tip).at(tip * DVec3::NEG_Y);
        let (world, mut arsenal) = (Level::new([floor]).unwrap(), Arsenal::default());
        let mut player = Mover::new(Tuning::default(), tip * DVec3::Y * 9.0, &world).unwrap();
        player.set_up(tip * DVec3::Y, &world).unwrap();
        player.teleport([0.0; 3], [0.0; 3], &world).unwrap();
        throw(&mut arsenal, (tip * DVec3::new(0.0, -2.0, 1.0)).to_array());
        let events = arsenal.advance(0.5, &mut player, &world).unwrap();
        assert_eq!(Vec::from_iter(events.iter().map(|it| it.kind)), [EventKind::Exploded]);
        [events[0].position, player.position()].map(|it| tip.inverse() * it)
    };
    let upright = play(DQuat::IDENTITY);
    for turn in [[0.0, 0.0, 3.0], [1.0, 2.0, -0.5]] {
        let tipped = play(DQuat::from_scaled_axis(turn.into()));
        assert!(
            (0..2).all(|it| tipped[it].distance(upright[it]) < 1e-5),
            "{tipped:?}, {upright:?}"
        );
    }
}

#[test]
fn a_grenade_at_the_speed_of_an_orbit_goes_round_a_planet() {
    // 22² / 20 m, under the usual speed and gravity.
    let (orbit, mut arsenal) = (24.2, Arsenal::default());
    let sky = Solid::sphere(99.0).gravity(Gravity::new(Down::Toward(DVec3::ZERO)));
    let world = Level::new([Solid::sphere(orbit - 1.6), sky]).unwrap();
    let mut player = Mover::new(Tuning::default(), [orbit - 1.6, 0.0, 0.0], &world).unwrap();
    throw(&mut arsenal, [0.0, 1.0, 0.0]);
    assert_eq!(arsenal.advance(3.0, &mut player, &world).unwrap(), []);
    let end = DQuat::from_rotation_z(3.0 * 22.0 / orbit) * DVec3::X * orbit;
    let miss = arsenal.grenades().next().unwrap().distance(end);
    assert!(miss < 0.02, "{miss}");
}

#[test]
fn a_grenade_that_finds_no_floor_still_goes_off() {
    let vice = [-0.05, 0.05].map(|x| Solid::cuboid([0.01, 1.0, 9.0]).at([x, 1.6, 3.0]));
    let (_, events) = play(9, &vice, |arsenal| throw(arsenal, [1.0, 0.0, 0.0]));
    assert_eq!(events.last().unwrap().kind, EventKind::Exploded);
}

#[test]
fn a_throw_made_at_a_landing_leaves_at_that_instant() {
    let world = Floor::default();
    let runs = [1, 7, 31, 144].map(|hz| {
        let mut player = Mover::new(Tuning::default(), [0.0, 2.5, 0.0], &world).unwrap();
        let (mut arsenal, mut events) = (Arsenal::default(), Vec::new());
        for _ in 0..hz {
            let mut advance = player.begin(1.0 / f64::from(hz)).unwrap();
            events.extend(arsenal.follow(&mut player, &advance, &world).unwrap());
            while let Some(event) = advance.next(&mut player, &world).unwrap() {
                if let anyhz::EventKind::Landed { .. } = event.kind {
                    throw(&mut arsenal, [0.0, -1.0, 0.0]);
                }
                events.extend(arsenal.follow(&mut player, &advance, &world).unwrap());
            }
            events.extend(arsenal.follow(&mut player, &advance, &world).unwrap());
        }
        assert_eq!((arsenal.time(), player.timers().count()), (player.time(), 0));
        (player.position(), events)
    });
    let flight = ((22.0_f64.powi(2) + 40.0 * 1.48).sqrt() - 22.0) / 20.0;
    assert!(runs.iter().all(|run| *run == runs[0]) && runs[0].0.y > 3.0);
    assert!((runs[0].1[0].time.as_secs_f64() - 0.5 - flight).abs() < 1e-8);
}

#[test]
fn bad_input_is_refused() {
    let (mut arsenal, floor) = (Arsenal::default(), Floor::default());
    let (mut player, mut settings) =
        (Mover::new(Tuning::default(), [0.0; 3], &floor).unwrap(), *arsenal.settings());
    settings.shot_period = 0.0;
    let before = format!("{arsenal:?}");
    assert!(arsenal.set_settings(settings).unwrap_err().to_string().starts_with("shot_period"));
    assert!(arsenal.aim([0.0; 3]).is_err() && arsenal.set_target(0, [f64::NAN; 3]).is_err());
    assert!(arsenal.advance(-1.0, &mut player, &floor).is_err());
    assert_eq!(format!("{arsenal:?}"), before);
}

#[test]
fn walking_follows_the_camera_at_any_pitch() {
    assert_eq!(walk_from_view(DVec2::new(0.5, -1.0), DVec3::NEG_Z), DVec2::new(0.5, -1.0));
    assert_eq!(
        walk_from_view(DVec2::new(0.5, -1.0), DVec3::new(0.25, -9.0, 0.0)),
        DVec2::new(1.0, 0.5)
    );
}

#[test]
fn a_tracer_faces_the_camera_tapers_and_fades() {
    let (tracer, camera) = (Tracer::new([0.0; 3], [10.0, 0.0, 0.0]), DVec3::new(2.0, 3.0, 4.0));
    let [a, b, c, _, _, d] = tracer.triangles(camera, 0.2, 0.0).map(|vertex| vertex.position);
    assert!(
        (d - c).dot(camera).abs() < 1e-12
            && (d.distance(c) - 0.2).abs() < 1e-12
            && b.distance(a) < 0.1
    );
    assert!(tracer.triangles(camera, 0.2, 1.0).iter().all(|vertex| vertex.alpha == 0.0));
    assert!(
        tracer.triangles(DVec3::NEG_X, 0.2, 0.5).iter().all(|vertex| vertex.position.is_finite())
    );
}
