//! A body that is pressed into a nook of planes comes to rest or slides on, and never shakes.

use std::f64::consts::FRAC_PI_2;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{EventKind, Tuning};
use anyhz_parry::Level;
use fastrand::Rng;

use crate::room::between;
use crate::scene::*;
use crate::script::{Script, steady};
use crate::soak::chosen_seeds;
use crate::swing::Swing;

/// Sloping ground, with two or three walls that lean either way across a walk along x.
fn nook(rng: &mut Rng) -> Level {
    let tilt = |rng: &mut Rng, most: f64| if rng.bool() { between(rng, -most, most) } else { 0.0 };
    let ground = DQuat::from_scaled_axis(DVec3::new(tilt(rng, 0.45), 0.0, tilt(rng, 0.45)));
    let mut solids = vec![face([0.0; 3], ground * DVec3::Y)];
    for side in [1.0, -1.0, between(rng, -1.0, 1.0)].into_iter().take(rng.usize(2..=3)) {
        let turn = DQuat::from_rotation_y(side * between(rng, 0.05, FRAC_PI_2));
        let normal = turn * DQuat::from_rotation_z(tilt(rng, 0.7)) * DVec3::NEG_X;
        solids.push(face((DVec3::Y - normal * between(rng, 1.6, 2.0)).into(), normal));
    }
    Level::new(solids).unwrap()
}

/// Any law, with or without a wind.
fn tune(tuning: &mut Tuning, rng: &mut Rng) {
    *tuning = Tuning::default();
    let laws = [tuning.ground, approaching(40.0, 30.0), strafing(8.0, 60.0, 6.0)];
    (tuning.shape, tuning.ground) = (SHAPES[rng.usize(..3)], laws[rng.usize(..3)]);
    if rng.bool() {
        tuning.force = [between(rng, -3.0, 3.0), 0.0, between(rng, -3.0, 3.0)];
    }
}

/// Whether it never jams, and turns right round at most three times in the last second.
fn ends_calmly(script: &Script, level: &Level) -> bool {
    let (mut swing, mut reversals) = (Swing::at(script.position), 0);
    let run = script.play(level, steady(240.0), |mover| {
        let is_late = (script.duration - mover.time()).as_secs_f64() < 1.0;
        reversals += usize::from(swing.reverses(mover.position()) && is_late);
    });
    let is_jam = |kind: &EventKind| matches!(kind, EventKind::Crushed | EventKind::Stalled);
    run.times(is_jam).is_empty() && reversals <= 3
}

#[test]
fn a_walk_into_a_nook_ends_calmly() {
    let shakes = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let (level, pace) = (nook(rng), if rng.bool() { 1.0 } else { between(rng, 0.1, 1.0) });
        let script = Script::new(4.0).from([0.0, 0.3, 0.0]).walk(pace, 0.0);
        !ends_calmly(&script.tuned(|tuning| tune(tuning, rng)), &level)
    };
    assert_eq!(Vec::from_iter(chosen_seeds(600).filter(shakes)), [0; 0]);
}
