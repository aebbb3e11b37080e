//! Copies, stored snapshots and predictions.

use std::time::Duration;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Input, Mover};
use anyhz_parry::Solid;
use fastrand::Rng;

use crate::room::Room;
use crate::scene::*;
use crate::script::{Script, jitter, steady};
use crate::soak::random_script;

#[test]
fn any_snapshot_replays_to_the_same_bits() {
    for seed in 100..104 {
        let rng = &mut Rng::with_seed(seed);
        let room = Room::random(rng);
        let (mut script, level) = (random_script(&room, rng), room.level());
        script.duration = Duration::from_secs(10);
        script.inputs.retain(|(time, _)| *time <= script.duration);
        let mut snapshots = Vec::new();
        let end = script.play(&level, jitter(seed), |mover| snapshots.push(*mover)).mover;
        for snapshot in snapshots.iter().skip(1).step_by(12) {
            let mut stored: Mover =
                serde_json::from_str(&serde_json::to_string(snapshot).unwrap()).unwrap();
            assert_eq!(stored, *snapshot);
            let later =
                &script.inputs[script.inputs.partition_point(|(time, _)| *time <= stored.time())..];
            stored.replay(later, script.duration, &level).unwrap();
            assert_eq!(format!("{stored:?}"), format!("{end:?}"));
        }
    }
}

#[test]
fn a_prediction_comes_true_and_changes_nothing() {
    let world = on_floor([
        block([9.0, 0.0, -9.0], [30.0, 1.0, 9.0]),
        block([14.0, 0.0, -9.0], [15.0, 9.0, 9.0]),
    ]);
    let mut mover = Script::new(0.0).moving([20.0, 14.0, 3.0]).start(&world);
    mover.advance(0.123, &world).unwrap();
    let before = mover;
    assert_eq!(mover.predict_landing(0.5, &world), Ok(None));
    let landing = mover.predict_landing(60.0, &world).unwrap().unwrap();
    assert_eq!(mover, before);
    assert!((landing.time.as_secs_f64() - (14.0 + 156_f64.sqrt()) / 20.0).abs() < EXACT);
    assert_near(landing.position.with_z(0.0), [13.6, 1.0, 0.0], EXACT);
    assert_eq!(
        mover.advance(5.0, &world).unwrap().find(|event| landed(&event.kind)),
        Some(landing)
    );
}

/// The level and the inputs use arithmetic and square roots alone, which every platform rounds alike.
#[test]
fn the_replay_hash_is_pinned() {
    let turn = DQuat::from_xyzw(0.1, 0.3, 0.2, 0.9).normalize();
    let steps =
        (1..6).map(f64::from).map(|i| block([2.0 + 0.5 * i, 0.0, -4.0], [9.0, 0.25 * i, 4.0]));
    let sides = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
    let walls =
        sides.map(|side| Solid::cuboid(DVec3::splat(40.0) - side.abs() * 39.0).at(side * 9.0));
    let things = [
        Solid::cuboid([6.0, 1.0, 6.0]).rotated(turn).at([-4.0, 0.5, 2.0]),
        Solid::sphere(2.0).at([0.0, 0.0, -6.0]),
        Solid::mesh([[-9.0, 0.0, -2.0], [-9.0, 6.0, -9.0], [-3.0, 0.0, -9.0]], [[0, 1, 2]]),
        block([-9.0, 0.0, 5.0], [-6.0, 0.3, 8.0]).moving([0.25, 0.0, 0.0]),
    ];
    let world = on_floor(steps.chain(walls).chain(things));
    let script = (0..200).fold(
        Script::new(60.0).tuned(|tuning| *tuning = Default::default()),
        |script, i| {
            let [x, z] = [i * 7 % 13, i * 5 % 11].map(|n| f64::from(n) / 5.0 - 1.1);
            let input = match i % 9 {
                2 => Input::Jump(i % 2 == 0),
                4 => Input::Dash([z, x].into()),
                7 => Input::Impulse([9.0 * x, 6.0 * z, -20.0 * z].into()),
                _ => Input::Walk([x, z].into()),
            };
            script.at(0.3 * f64::from(i), input)
        },
    );

    let mut words = Vec::new();
    let run = script.play(&world, steady(10.0), |mover| {
        words.extend(
            [mover.position(), mover.velocity()]
                .iter()
                .flat_map(|v| v.to_array().map(f64::to_bits)),
        );
    });
    words.extend(run.events.iter().map(|event| event.time.as_nanos() as u64));
    let fnv_1a = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = words.iter().flat_map(|word| word.to_le_bytes()).fold(0xcbf2_9ce4_8422_2325, fnv_1a);
    assert!(run.times(contact).len() > 20 && run.times(landed).len() > 10);
    assert_eq!(hash, 0xc51b_dfb1_5355_183d, "the path has changed: {hash:#x}");
}
