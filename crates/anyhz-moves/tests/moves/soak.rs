//! Random sets of moves under random input, in a closed room with a place for each.

use anyhz::glam::{DQuat, DVec2};
use anyhz::{BodyShape, EventKind, Input, Mode};
use anyhz_moves::{Feel, Moves};
use anyhz_parry::Solid;
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::rig::*;

const MOVES: [&str; 14] = [
    "fly",
    "mantle",
    "grapple",
    "dash",
    "ladder",
    "swim",
    "wall_jump",
    "wall_run",
    "slide",
    "wall_slide",
    "air_jump",
    "hop",
    "held_jump",
    "sprint",
];
const BUTTONS: [&str; 4] = ["dash", "sprint", "grapple", "fly"];
const PLAY: f64 = 20.0;

fn room() -> Vec<Solid> {
    vec![
        block([-9.0, 0.0, -9.0], [-7.0, 12.0, 9.0]),
        block([7.0, 0.0, -9.0], [9.0, 12.0, 9.0]),
        block([-9.0, 0.0, -9.0], [9.0, 12.0, -7.0]),
        block([-9.0, 0.0, 7.0], [9.0, 12.0, 9.0]),
        block([-9.0, 10.0, -9.0], [9.0, 12.0, 9.0]),
        block([3.0, 0.0, -3.0], [7.0, 2.2, 2.0]),
        Solid::cuboid([4.0, 1.0, 5.0]).at([0.0, 0.4, -5.0]).rotated(DQuat::from_rotation_z(0.4)),
        Solid::cylinder(0.8, 6.0).at([1.0, 3.0, 4.0]),
        block([6.8, 0.0, -1.0], [7.0, 8.0, 7.0]).zone(0b100),
        block([-7.0, 0.0, -7.0], [-3.0, 3.0, 7.0]).zone(0b10),
    ]
}

/// About two moves in three, with each fractional setting from a fifth to twice its default.
fn random_moves(rng: &mut Rng, mode: Mode) -> Moves {
    loop {
        let chosen: Map<_, _> = MOVES
            .iter()
            .filter(|_| rng.u8(..3) > 0)
            .map(|&name| (name.into(), json!({})))
            .collect();
        let mut all = json!(serde_json::from_value::<Moves>(chosen.into()).unwrap());
        for name in MOVES {
            for setting in all[name].as_object_mut().into_iter().flat_map(Map::values_mut) {
                match setting {
                    Value::Bool(flag) => *flag = rng.bool(),
                    Value::Number(number) if number.is_f64() => {
                        *setting = json!(number.as_f64().unwrap() * (0.2 + 1.8 * rng.f64()));
                    }
                    _ => {}
                }
            }
        }
        let moves: Moves = serde_json::from_value(all).unwrap();
        if moves.validate(mode).is_ok() {
            return moves;
        }
    }
}

fn random_rig(seed: u64) -> Rig {
    let rng = &mut Rng::with_seed(seed);
    let mut rig = Rig::new(|_| {}).among(room());
    rig.tuning = rng.choice(Feel::ALL).unwrap().tuning();
    rig.tuning.shape =
        rng.choice([BodyShape::Capsule, BodyShape::Cylinder, BodyShape::Box]).unwrap();
    rig.moves = random_moves(rng, rig.tuning.mode);
    let mut time = 0.0;
    while time < PLAY {
        let way = DVec2::from_angle(rng.f64() * std::f64::consts::TAU);
        rig = match rng.u8(..16) {
            0..3 => rig.walk(time, way.into()),
            3..9 => rig.at(time, Input::Jump(rng.bool())),
            9 => rig.at(time, Input::Crouch(rng.u8(..3) == 0)),
            10 => rig.at(time, Input::Aim([way.x, 2.0 * rng.f64() - 0.7, way.y].into())),
            11 => rig.at(time, Input::Climb(f64::from(rng.i8(-1..=1)))),
            _ => rig.button(time, rng.choice(BUTTONS).unwrap(), rng.bool()),
        };
        time += if rng.u8(..4) == 0 { 0.0 } else { rng.f64() / 4.0 };
    }
    rig
}

/// Plays one seed, lets go of everything, and gives the moves that were used.
fn soak(seed: u64) -> Vec<&'static str> {
    println!("seed {seed}");
    let rig = random_rig(seed)
        .walk(PLAY, [0.0; 2])
        .at(PLAY, Input::Jump(false))
        .at(PLAY, Input::Crouch(false));
    let run =
        BUTTONS.iter().fold(rig, |rig, button| rig.button(PLAY, button, false)).run(PLAY + 5.0);

    for event in &run.events {
        let at = event.position;
        assert!(at.x.abs() < 7.0 && at.z.abs() < 7.0 && (-0.01..10.0).contains(&at.y), "{event:?}");
        assert!(!matches!(event.kind, EventKind::Crushed | EventKind::Stalled), "{event:?}");
    }
    let active: Vec<_> = run.player.moves.active().collect();
    assert!(active.iter().all(|name| ["fly", "swim", "ladder"].contains(name)), "{active:?}");
    if active.is_empty() {
        assert_eq!(run.player.mover.tuning_in_force(), run.player.mover.tuning());
    }
    for name in MOVES {
        assert_eq!(
            run.starts(name).len(),
            run.ends(name).len() + usize::from(active.contains(&name))
        );
    }
    MOVES.into_iter().filter(|name| !run.starts(name).is_empty()).collect()
}

#[test]
fn random_sets_of_moves_neither_trap_nor_loop() {
    let used: Vec<_> = (0..24).flat_map(soak).collect();
    assert_eq!(MOVES.into_iter().filter(|name| !used.contains(name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn long_soak() {
    let failed: Vec<_> =
        (24..1000).filter(|&seed| std::panic::catch_unwind(|| soak(seed)).is_err()).collect();
    assert_eq!(failed, [0; 0]);
}
