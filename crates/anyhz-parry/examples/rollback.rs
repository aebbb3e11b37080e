//! A late input, corrected by rollback: `cargo run -p anyhz-parry --example rollback`.
//!
//! A player runs at a wall and jumps it. A spectator, at another frame rate, hears of the jump
//! late, and sees the player hit the wall. It restores a snapshot, replays, and has the same bits.

use std::time::Duration;

use anyhz::{Floor, Input, Mover, Tuning};
use anyhz_parry::{Level, Solid};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ms = Duration::from_millis;
    let wall = Solid::cuboid([0.5, 1.0, 8.0]).at([5.0, 0.5, 0.0]);
    let world = (Floor::default(), Level::new([wall])?);
    let mut start = Mover::new(Tuning::default(), [0.0; 3], &world)?;
    start.set_walk([1.0, 0.0])?;
    let (jump, now) = ((ms(403), Input::Jump(true)), ms(750));

    let mut player = start;
    player.replay(&[jump], now, &world)?;

    // A mover is plain data, so the spectator's history is a list of copies.
    let (mut spectator, mut history) = (start, Vec::new());
    while spectator.time() < now {
        history.push(spectator);
        spectator.advance_to(spectator.time() + ms(25), &world)?;
    }
    println!("player             {:.3}", player.position());
    println!("spectator's guess  {:.3}", spectator.position());

    // The jump arrives. Go back to before it, and replay every input since.
    spectator = *history.iter().rfind(|then| then.time() < jump.0).ok_or("the input is too old")?;
    spectator.replay(&[jump], now, &world)?;
    println!("after rollback     {:.3}", spectator.position());
    assert_eq!(spectator, player);
    Ok(())
}
