//! What `cargo xtask bench-c` measures C and .NET against: the same frames on a bare mover and level.
//!
//! It takes the frames in a second and how many each walk is held for. It prints the least
//! nanoseconds that a frame took in any round, and the sum of every x, which the others must match.

use std::error::Error;
use std::time::Instant;

use anyhz::{Mover, Tuning};
use anyhz_parry::{Level, Solid};

const FRAMES: u32 = 4000;
const ROUNDS: u32 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let number = |place| std::env::args().nth(place).unwrap_or_default().parse::<u32>();
    let (hz, hold) = (f64::from(number(1)?), number(2)?);
    let block = |it: u32| {
        let centre = [f64::from(it % 20) * 4.0 - 38.0, 0.0, f64::from(it / 20) * 4.0 - 38.0];
        Solid::cuboid([1.5, if it.is_multiple_of(3) { 4.0 } else { 0.5 }, 1.5]).at(centre)
    };
    let floor = Solid::cuboid([400.0, 1.0, 400.0]).at([0.0, -0.5, 0.0]);
    let level = Level::new((0..400).map(block).chain([floor]))?;
    let walk = |frame: u32| f64::from(frame - frame % hold) / hz;
    let walks: Vec<_> = (0..FRAMES).map(walk).map(|it| [it.cos(), (1.3 * it).sin()]).collect();

    let (mut least, mut sum) = (f64::INFINITY, 0.0);
    for _ in 0..ROUNDS {
        let (mut mover, start) = (Mover::new(Tuning::default(), [0.0; 3], &level)?, Instant::now());
        for &walk in &walks {
            mover.set_walk(walk)?;
            mover.advance(1.0 / hz, &level)?.for_each(|event| _ = std::hint::black_box(event));
            sum += mover.position().x;
        }
        least = least.min(start.elapsed().as_secs_f64());
    }
    println!("{} {sum:.6}", least * 1e9 / f64::from(FRAMES));
    Ok(())
}
