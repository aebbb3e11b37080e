//! One `Vec3` eased toward a target.

use std::hint::black_box;

use anyhow::{Result, ensure};
use bevy_math::{StableInterpolate, Vec3};
use fastrand::Rng;

use crate::race::{Medians, race};

const PASSES: usize = 500;

/// The start, the target, the rate and `dt`.
type Call = (Vec3, Vec3, f32, f32);

pub fn vec3() -> Result<Medians> {
    // Every call has a rate and a frame of its own, so that neither side can hoist its `exp`.
    let mut rng = Rng::with_seed(1);
    let mut call = || {
        let mut point = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 100.0;
        (point(), point(), 1.0 + 29.0 * rng.f32(), 1.0 / (30.0 + 210.0 * rng.f32()))
    };
    let calls: Vec<Call> = (0..512).map(|_| call()).collect();

    let ours = |(from, to, rate, dt): Call| anyhz::exp_decay(from, to, rate, dt);
    let peer = |(mut from, to, rate, dt): Call| {
        from.smooth_nudge(&to, rate, dt);
        from
    };
    let agree = calls.iter().all(|&call| ours(call).abs_diff_eq(peer(call), 1e-4));
    ensure!(agree, "exp_decay and smooth_nudge disagree");
    race(PASSES * calls.len(), || repeat(&calls, ours), || repeat(&calls, peer))
}

#[inline(never)]
fn repeat(calls: &[Call], decay: impl Fn(Call) -> Vec3) -> Result<()> {
    for _ in 0..PASSES {
        for &call in black_box(calls) {
            black_box(decay(call));
        }
    }
    Ok(())
}
