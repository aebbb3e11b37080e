//! Particles in three axes, under drag and gravity.

use std::hint::black_box;

use anyhow::{Result, ensure};
use anyhz::Decay;
use fastrand::Rng;

use crate::race::{Medians, race};

const GRAVITY: [f32; 3] = [0.0, -9.8, 0.0];
const DT: f32 = 1.0 / 60.0;

/// Particle steps in one timing, which makes it last milliseconds.
const WORK: usize = 2_000_000;

/// Drag would soon make the peers' speeds subnormal, and the peers unfairly slow. So every particle
/// is thrown again after this many steps, on both sides.
const FLIGHT: usize = 20;

#[derive(Clone)]
struct Cloud {
    positions: [Vec<f32>; 3],
    velocities: [Vec<f32>; 3],
}

pub fn shared_rate(count: usize) -> Result<Medians> {
    let drag = Decay::from_rate(1.5)?;
    let ours = |cloud: &mut Cloud| {
        let (positions, velocities) = cloud.slices();
        Ok(anyhz_batch::step(positions, velocities, black_box(drag), GRAVITY, black_box(DT))?)
    };
    let factor = drag.per_frame(60.0)? as f32;
    compare(count, ours, |cloud| cloud.step_inexactly(black_box(factor), black_box(DT)))
}

/// Rates to 10 a second, as of sparks and smoke.
pub fn rate_each(count: usize) -> Result<Medians> {
    rates_up_to(10.0, count)
}

/// Rates that take most of the speed in one frame, where our series alone does not reach.
pub fn steep_rate_each(count: usize) -> Result<Medians> {
    rates_up_to(3.0 / DT, count)
}

fn rates_up_to(highest: f32, count: usize) -> Result<Medians> {
    let mut rng = Rng::with_seed(2);
    let rates: Vec<f32> = (0..count).map(|_| highest * (0.05 + 0.95 * rng.f32())).collect();
    let ours = |cloud: &mut Cloud| {
        let (positions, velocities) = cloud.slices();
        Ok(anyhz_batch::step_each(positions, velocities, &rates, GRAVITY, black_box(DT))?)
    };
    let peer = |cloud: &mut Cloud| cloud.step_one_by_one(&rates, black_box(DT));

    let (mut a, mut b) = (Cloud::thrown(count), Cloud::thrown(count));
    ours(&mut a)?;
    peer(&mut b);
    let mut pairs = a.positions.iter().flatten().zip(b.positions.iter().flatten());
    ensure!(pairs.all(|(a, b)| (a - b).abs() < 1e-3), "the batch and the scalar loop disagree");
    compare(count, ours, peer)
}

fn compare(
    count: usize,
    ours: impl Fn(&mut Cloud) -> Result<()>,
    peer: impl Fn(&mut Cloud),
) -> Result<Medians> {
    let (thrown, flights) = (Cloud::thrown(count), WORK.div_ceil(count * FLIGHT));
    let fly = |cloud: &mut Cloud, step: &dyn Fn(&mut Cloud) -> Result<()>| {
        for _ in 0..flights {
            cloud.velocities.clone_from(&thrown.velocities);
            (0..FLIGHT).try_for_each(|_| step(black_box(cloud)))?;
        }
        Ok(())
    };
    let peer = |cloud: &mut Cloud| {
        peer(cloud);
        Ok(())
    };
    let (mut a, mut b) = (thrown.clone(), thrown.clone());
    race(flights * FLIGHT, || fly(&mut a, &ours), || fly(&mut b, &peer))
}

impl Cloud {
    fn thrown(count: usize) -> Self {
        let mut rng = Rng::with_seed(3);
        let mut axis = |()| (0..count).map(|_| 40.0 * rng.f32() - 20.0).collect();
        Self { positions: [(); 3].map(&mut axis), velocities: [(); 3].map(&mut axis) }
    }

    fn slices(&mut self) -> ([&mut [f32]; 3], [&mut [f32]; 3]) {
        (
            self.positions.each_mut().map(Vec::as_mut_slice),
            self.velocities.each_mut().map(Vec::as_mut_slice),
        )
    }

    /// The usual loop, which does not even pay for gravity.
    fn step_inexactly(&mut self, factor: f32, dt: f32) {
        for (positions, velocities) in self.positions.iter_mut().zip(&mut self.velocities) {
            for (x, v) in positions.iter_mut().zip(velocities) {
                *v *= factor;
                *x += *v * dt;
            }
        }
    }

    /// The closed form, with one `exp` and one division for each particle.
    fn step_one_by_one(&mut self, rates: &[f32], dt: f32) {
        let (mut positions, mut velocities) = self.slices();
        for (i, &rate) in rates.iter().enumerate() {
            let (kept, per_rate) = ((-rate * dt).exp(), 1.0 / rate);
            let coasted = (1.0 - kept) * per_rate;
            let pushed = (dt - coasted) * per_rate;
            for ((x, v), gravity) in positions.iter_mut().zip(&mut velocities).zip(GRAVITY) {
                x[i] += v[i] * coasted + gravity * pushed;
                v[i] = v[i] * kept + gravity * coasted;
            }
        }
    }
}
