//! The camera and the animation state, which are the same at any frame rate.

use std::f64::consts::FRAC_PI_2;
use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Event, EventKind, Face, Floor, Input, Key, Motion, Name, World};
use anyhz_host::{Animator, Camera, Character, Frame, View};
use anyhz_parry::{Level, Solid};

type Script = Vec<(f64, Input)>;

fn walk(time: f64, x: f64, z: f64) -> (f64, Input) {
    (time, Input::Walk([x, z].into()))
}

fn block(low: [f64; 3], high: [f64; 3]) -> Solid {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    Solid::cuboid(high - low).at((low + high) / 2.0)
}

fn among(solids: impl IntoIterator<Item = Solid>) -> impl World {
    (Floor::default(), Level::new(solids).unwrap())
}

fn player(world: &dyn World, velocity: DVec3) -> Character {
    let mut player = Character::default();
    player.mover.teleport(DVec3::ZERO, velocity, world).unwrap();
    player.followers.camera = Some(Camera::default());
    player.followers.animator = Some(Animator::default());
    player
}

fn play(
    player: &mut Character,
    mut world: &dyn World,
    (script, seconds, hz): (&Script, f64, f64),
    mut watch: impl FnMut(&Character, View),
) -> Vec<Event> {
    let timed: Vec<_> =
        script.iter().map(|&(at, input)| (Duration::from_secs_f64(at), input)).collect();
    let (mut inputs, mut events, end) = (&timed[..], Vec::new(), Duration::from_secs_f64(seconds));
    while player.mover.time() < end {
        let until = end.min(player.mover.time() + Duration::from_secs_f64(1.0 / hz));
        let due = inputs.split_off(..inputs.partition_point(|(at, _)| *at < until)).unwrap();
        let mut frame = Frame::new(player.mover.begin_replay(due, until).unwrap());
        events.extend(std::iter::from_fn(|| frame.next(player, &mut world)));
        frame.outcome.unwrap();
        watch(player, view(player, world));
    }
    events
}

fn view(player: &Character, world: &dyn World) -> View {
    player.followers.camera.unwrap().view(&player.mover, world)
}

fn states(events: &[Event]) -> Vec<String> {
    let state = |it: &Event| {
        matches!(it.kind, EventKind::AnimationChanged(_)).then(|| it.kind.detail().name)
    };
    events.iter().filter_map(state).flatten().map(|name| name.to_string()).collect()
}

fn stairs() -> impl Iterator<Item = Solid> {
    (1..9)
        .map(f64::from)
        .map(|n| block([-9.0, 0.0, -12.0 + 0.4 * n], [9.0, 0.2 * n, -2.0 - 0.4 * n]))
}

#[test]
fn both_are_the_same_at_any_rate_and_change_no_bit_of_the_path() {
    let world = among(stairs().chain([block([1.0, 0.0, 1.0], [9.0, 9.0, 2.0])]));
    let script = vec![walk(0.0, 0.6, -0.8), (0.8, Input::Jump(true)), walk(1.0, -0.2, 1.0)];
    let run = |hz| {
        let mut player = player(&world, DVec3::ZERO);
        (
            play(&mut player, &world, (&script, 1.9, hz), |_, _| {}),
            view(&player, &world),
            player.mover,
        )
    };
    for hz in [7.0, 62.5, 144.0, 1000.0] {
        assert_eq!(run(hz), run(30.0));
    }
    let mut alone = player(&world, DVec3::ZERO).mover;
    let log: Vec<_> =
        script.iter().map(|&(at, input)| (Duration::from_secs_f64(at), input)).collect();
    alone.replay(&log, Duration::from_secs_f64(1.9), &world).unwrap();
    assert_eq!(alone, run(30.0).2);
}

#[test]
fn the_camera_trails_a_run_by_its_spring_and_a_train_not_at_all() {
    for train in [DVec3::ZERO, DVec3::new(20.0, 3.0, 0.0)] {
        let deck =
            Level::new([block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]).moving(train)]).unwrap();
        let mut player = player(&deck, train);
        play(&mut player, &deck, (&vec![walk(0.0, 1.0, 0.0)], 3.0, 60.0), |_, _| {});
        let offset = view(&player, &deck).position - player.mover.position();
        assert!(offset.abs_diff_eq([-2.0 * 8.0 / 14.0, 1.65, 4.5].into(), 1e-6), "{offset}");
    }
}

#[test]
fn the_camera_pulls_in_at_once_eases_out_and_keeps_out_of_walls_and_the_head() {
    let world = among([block([-2.0, 0.0, 1.0], [2.0, 9.0, 2.0])]);
    let (mut player, mut last) = (player(&world, DVec3::ZERO), None::<DVec3>);
    let script = vec![walk(0.0, 0.0, 1.0), walk(1.0, 1.0, 0.0), walk(1.5, 0.0, 0.0)];
    play(&mut player, &world, (&script, 5.0, 240.0), |player, View { position, .. }| {
        let head = player.mover.position() + DVec3::Y * 1.4;
        assert!(position.distance(head) > 0.599, "{position} at {:?}", player.mover.time());
        assert!(
            position.distance(position.clamp([-2.0, 0.0, 1.0].into(), [2.0, 9.0, 2.0].into()))
                > 0.199
        );
        assert!(last.replace(position).is_none_or(|last| last.distance(position) < 0.25));
    });
    assert!((last.unwrap().z - player.mover.position().z - 4.5).abs() < 1e-3);
}

#[test]
fn the_camera_turns_with_its_platform_and_its_up_and_recentres() {
    let deck = Level::new([block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).spinning(DVec3::Y)]).unwrap();
    let mut rider = player(&deck, DVec3::ZERO);
    play(&mut rider, &deck, (&vec![], 1.0, 60.0), |_, _| {});
    assert!((view(&rider, &deck).rotation * DVec3::Z).abs_diff_eq(DVec3::Z.rotate_y(1.0), 1e-9));
    play(&mut rider, &deck, (&vec![(1.0, Input::Up(DVec3::NEG_Y))], 3.0, 60.0), |_, _| {});
    assert!((view(&rider, &deck).rotation * DVec3::Y).abs_diff_eq(DVec3::NEG_Y, 1e-6));

    let (floor, mut tuning) = (Floor::default(), *rider.mover.tuning());
    tuning.face = Face::Walk;
    let mut walker = player(&floor, DVec3::ZERO);
    play(
        &mut walker,
        &floor,
        (&vec![(0.0, Input::Tuning(tuning)), walk(0.0, -1.0, 0.0)], 1.0, 60.0),
        |_, _| {},
    );
    walker.followers.camera.as_mut().unwrap().recentre(&walker.mover);
    play(&mut walker, &floor, (&vec![], 3.0, 60.0), |_, _| {});
    assert!((walker.followers.camera.unwrap().yaw(&walker.mover) - FRAC_PI_2).abs() < 1e-3);
    assert!(Animator::local_velocity(&walker.mover).abs_diff_eq(DVec3::Z * -8.0, 1e-6));
}

#[test]
fn stairs_do_not_flicker_and_footsteps_follow_the_distance() {
    let world = among(stairs());
    let mut player = player(&world, DVec3::ZERO);
    let events = play(
        &mut player,
        &world,
        (&vec![walk(0.1, 0.0, -0.4), walk(5.1, 0.0, 0.0)], 7.0, 60.0),
        |_, _| {},
    );
    assert_eq!(states(&events), ["idle", "walk", "idle"]);
    let walked = -player.mover.position().z;
    assert!((player.followers.animator.unwrap().distance() - walked).abs() < 0.02);
    assert_eq!(
        events.iter().filter(|it| it.kind == EventKind::Footstep).count(),
        (walked / 1.2) as usize
    );
}

#[test]
fn each_state_comes_in_its_turn() {
    let mut roll = Motion::new(&[Key::new(0.5, [0.0, 0.0, -3.0])]).unwrap();
    roll.play.name = Name::new("roll").unwrap();
    let mut script =
        vec![(0.1, Input::Jump(true)), (0.2, Input::Jump(false)), (1.5, Input::Crouch(true))];
    script.extend([(2.0, Input::Crouch(false)), walk(2.5, 1.0, 0.0)]);
    script.extend(roll.inputs().map(|input| (3.0, input)));
    let floor = Floor::default();
    let events = play(&mut player(&floor, DVec3::ZERO), &floor, (&script, 3.4, 30.0), |_, _| {});
    let expected =
        ["idle", "jump", "fall", "land", "idle", "crouch", "idle", "walk", "run", "roll"];
    assert_eq!(states(&events), expected);
}

#[test]
fn the_camera_keeps_its_trail_through_a_shift_of_the_origin() {
    let (world, by) = (Floor::default(), DVec3::X * -500.0);
    let mut player = player(&world, DVec3::ZERO);
    play(&mut player, &world, (&vec![walk(0.0, 1.0, 0.0)], 3.0, 60.0), |_, _| {});
    let trail = view(&player, &world).position - player.mover.position();
    player.mover.shift(by).unwrap();
    play(&mut player, &world, (&Vec::new(), 3.5, 144.0), |player, view| {
        assert!((view.position - player.mover.position()).distance(trail) < 1e-6);
    });
}

#[test]
fn a_walk_cycle_has_footsteps_and_a_roll_has_none() {
    for (loops, count) in [(true, 3), (false, 0)] {
        let (world, mut motion) =
            (Floor::default(), Motion::new(&[Key::new(2.0, DVec3::X * 4.0)]).unwrap());
        motion.play.loops = loops;
        let script = motion.inputs().map(|input| (0.0, input)).collect();
        let events =
            play(&mut player(&world, DVec3::ZERO), &world, (&script, 2.0, 60.0), |_, _| {});
        assert_eq!(events.iter().filter(|it| it.kind == EventKind::Footstep).count(), count);
    }
}

#[test]
fn the_camera_keeps_its_trail_through_a_short_rewind() {
    let world = Floor::default();
    let mut player = player(&world, DVec3::ZERO);
    play(&mut player, &world, (&vec![walk(0.0, 1.0, 0.0)], 3.0, 60.0), |_, _| {});
    let (earlier, trail) = (player.mover, view(&player, &world).position - player.mover.position());
    play(&mut player, &world, (&Vec::new(), 3.4, 60.0), |_, _| {});
    player.mover = earlier;
    player.mover.shift(DVec3::Z).unwrap();
    play(&mut player, &world, (&Vec::new(), 4.0, 144.0), |player, view| {
        assert!((view.position - player.mover.position()).distance(trail) < 1e-6);
    });
}
