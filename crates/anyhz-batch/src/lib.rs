//! Exact drag and gravity for particles and crowds, over plain `f32` slices.
//!
//! Each call solves `dv/dt = gravity - rate v` for velocity and position, so the path does not
//! depend on the frame rate. It uses the widest vector instructions that the processor has, chosen
//! when the program runs.
//!
//! ```
//! use anyhz::Decay;
//!
//! let (mut x, mut y) = (vec![0.0; 1000], vec![0.0; 1000]);
//! let (mut vx, mut vy) = (vec![6.0; 1000], vec![8.0; 1000]);
//! let drag = Decay::from_rate(2.0)?;
//! for _frame in 0..600 {
//!     anyhz_batch::step([&mut x, &mut y], [&mut vx, &mut vy], drag, [0.0, -9.8], 1.0 / 60.0)?;
//! }
//! assert!((x[0] - 6.0 / 2.0).abs() < 1e-4 && (vy[0] + 9.8 / 2.0).abs() < 1e-4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! On every processor, a step is within 4e-7 of the true result, relative to the size of its terms.
//! `docs/batch.md` has the exact bound.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `threads` | Calls on more than 65,536 particles are shared among rayon's threads. |

mod batch;
mod error;
mod kernel;
#[cfg(test)]
mod tests;
mod weights;

use anyhz::Decay;
use fearless_simd::Level;

use crate::batch::{Batch, Rates};
pub use crate::error::Error;

/// Moves particles on by `dt` seconds, all under the same drag.
///
/// There is one slice of positions and one of velocities for each of the `AXES`, all equally long.
/// `gravity` is any steady acceleration. For a wind, add `wind * drag.rate()` to it.
pub fn step<const AXES: usize>(
    positions: [&mut [f32]; AXES],
    velocities: [&mut [f32]; AXES],
    drag: Decay,
    gravity: [f32; AXES],
    dt: impl Into<f64>,
) -> Result<(), Error> {
    let rates = Rates::Shared(drag.rate() as f32);
    Batch { positions, velocities, rates, gravity, dt: dt.into() as f32 }.run(Level::new())
}

/// Like [`step`], with a drag for each particle: the `k` in `exp(-k * dt)`, from zero to infinity.
pub fn step_each<const AXES: usize>(
    positions: [&mut [f32]; AXES],
    velocities: [&mut [f32]; AXES],
    rates: &[f32],
    gravity: [f32; AXES],
    dt: impl Into<f64>,
) -> Result<(), Error> {
    let rates = Rates::Each(rates);
    Batch { positions, velocities, rates, gravity, dt: dt.into() as f32 }.run(Level::new())
}

/// The example in the manual, run as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/batch.md")]
struct Manual;
