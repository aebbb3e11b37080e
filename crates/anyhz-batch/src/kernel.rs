//! The loop over particles, written once for every vector width.
//!
//! All of it must be inlined into `dispatch!`, which is what turns the instruction set on.

use fearless_simd::prelude::*;

use crate::batch::{Batch, Rates};
use crate::weights::Weights;

/// The top three bits of a float's exponent. A speed with none of them set is under 3e-29, and is
/// made zero. Drag would otherwise leave it subnormal for ever, which many processors are slow at.
const MOVING: u32 = 0x7000_0000;

/// Vectors whose weights are worked out before any is stepped. Each polynomial is one long chain of
/// operations, and in a loop of their own the processor overlaps many.
const BLOCK: usize = 32;

#[inline(always)]
pub(crate) fn step<S: Simd, const AXES: usize>(simd: S, mut batch: Batch<AXES>) {
    let lanes = S::f32s::LEN;
    let (length, dt) = (batch.len(), batch.dt);
    let whole = length - length % lanes;
    match batch.rates {
        Rates::Shared(rate) => {
            let weights = Weights::new(simd, S::f32s::splat(simd, rate), dt);
            for axis in 0..AXES {
                let positions = batch.positions[axis].chunks_exact_mut(lanes);
                let velocities = batch.velocities[axis].chunks_exact_mut(lanes);
                for (position, velocity) in positions.zip(velocities) {
                    step_vector(simd, position, velocity, weights, batch.gravity[axis], dt);
                }
            }
            step_rest(simd, &mut batch, whole, weights);
        }
        Rates::Each(rates) => {
            let mut block = [Weights::new(simd, S::f32s::splat(simd, 0.0), dt); BLOCK];
            for start in (0..whole).step_by(BLOCK * lanes) {
                let range = start..whole.min(start + BLOCK * lanes);
                Weights::fill(simd, &mut block, &rates[range.clone()], dt);
                for axis in 0..AXES {
                    let positions = batch.positions[axis][range.clone()].chunks_exact_mut(lanes);
                    let velocities = batch.velocities[axis][range.clone()].chunks_exact_mut(lanes);
                    for ((position, velocity), &weights) in positions.zip(velocities).zip(&block) {
                        step_vector(simd, position, velocity, weights, batch.gravity[axis], dt);
                    }
                }
            }
            let weights = Weights::new(simd, padded(simd, &rates[whole..]), dt);
            step_rest(simd, &mut batch, whole, weights);
        }
    }
}

/// Steps one axis of as many particles as a vector holds.
#[inline(always)]
fn step_vector<S: Simd>(
    simd: S,
    position: &mut [f32],
    velocity: &mut [f32],
    Weights { lost, coasted, pushed }: Weights<S>,
    gravity: f32,
    dt: f32,
) {
    let (p, v) = (S::f32s::from_slice(simd, position), S::f32s::from_slice(simd, velocity));
    // Adding the change keeps a slight drag, which would be rounded out of a factor near 1.
    let (p, v) = if gravity == 0.0 {
        (v.mul_add(coasted, p), v.mul_add(-lost, v))
    } else {
        (p + v.mul_add(coasted, pushed * (gravity * dt)), v + v.mul_add(-lost, coasted * gravity))
    };
    p.store_slice(position);
    let is_at_rest = (v.to_bits() & MOVING).simd_eq(0);
    is_at_rest.select(S::f32s::splat(simd, 0.0), v).store_slice(velocity);
}

/// Steps the particles from `start` on, which do not fill a vector, by the same arithmetic.
#[inline(always)]
fn step_rest<S: Simd, const AXES: usize>(
    simd: S,
    batch: &mut Batch<AXES>,
    start: usize,
    weights: Weights<S>,
) {
    for axis in 0..AXES {
        let position = &mut batch.positions[axis][start..];
        let velocity = &mut batch.velocities[axis][start..];
        let (mut p, mut v) = (padded(simd, position), padded(simd, velocity));
        step_vector(
            simd,
            p.as_mut_slice(),
            v.as_mut_slice(),
            weights,
            batch.gravity[axis],
            batch.dt,
        );
        position.copy_from_slice(&p.as_slice()[..position.len()]);
        velocity.copy_from_slice(&v.as_slice()[..velocity.len()]);
    }
}

#[inline(always)]
fn padded<S: Simd>(simd: S, values: &[f32]) -> S::f32s {
    let mut vector = S::f32s::splat(simd, 0.0);
    vector.as_mut_slice()[..values.len()].copy_from_slice(values);
    vector
}

/// The first rate that is negative or NaN.
#[inline(always)]
pub(crate) fn first_bad_rate<S: Simd>(simd: S, rates: &[f32]) -> Option<usize> {
    let vectors = rates.chunks_exact(S::f32s::LEN);
    let mut is_good = padded(simd, vectors.remainder()).simd_ge(0.0);
    for vector in vectors {
        is_good &= S::f32s::from_slice(simd, vector).simd_ge(0.0);
    }
    if is_good.all_true() { None } else { rates.iter().position(|&k| k < 0.0 || k.is_nan()) }
}
