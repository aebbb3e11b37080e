//! One long replay, whose hash must be the same on every system.
//!
//! Each kind of player visits each kind of solid, and plays there at random. The level and the
//! inputs are made with arithmetic and square roots alone, which every system rounds alike.

mod level;
mod players;
mod script;

use std::error::Error;
use std::time::Duration;

use anyhz::{Controller, Event, Mover, compact};
use anyhz_parry::Level;

pub use crate::level::all as level;
use crate::players::Player;

/// What [`Hashes::path`] must be. It moves only to correct a wrong result or to extend the replay.
pub const PINNED: u64 = 0xcf20_ed07_9781_0f00;

const FRAME: Duration = Duration::from_millis(100);

/// What the replay comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hashes {
    /// Of every frame's position and velocity, and every event's time.
    pub path: u64,
    /// Of every frame's checksum. It is not pinned, since each new setting moves it.
    pub states: u64,
}

/// Plays the replay.
pub fn hashes() -> Result<Hashes, Box<dyn Error>> {
    const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    let mut hashes = Hashes { path: FNV_OFFSET, states: FNV_OFFSET };
    for (seed, player) in (0..).zip(players::all()) {
        play(player, seed, &mut hashes, |_| {})?;
    }
    Ok(hashes)
}

/// For the npm package to play: the pinned hash, the whole level as its debug text, and for each player
/// its tuning, whether it has the game's own move, any ready-made moves, and its inputs.
pub fn describe() -> Result<impl serde::Serialize, Box<dyn Error>> {
    let mut tours = Vec::new();
    for (seed, Player { tuning, moves: (own, ready), has_rope }) in (0..).zip(players::all()) {
        tours.push((tuning, own.is_some(), ready, script::tour(seed, has_rope)?));
    }
    Ok((format!("{PINNED:x}"), format!("{:?}", level::all()), tours))
}

fn play(
    player: Player,
    seed: u64,
    Hashes { path, states }: &mut Hashes,
    mut hear: impl FnMut(Event),
) -> Result<(), Box<dyn Error>> {
    let level = Level::new(level::all())?;
    let script = script::tour(seed, player.has_rope)?;
    let mut body = Controller::new(Mover::new(player.tuning, [0.0; 3], &level)?, player.moves);
    let mut inputs = script.as_slice();
    while !inputs.is_empty() {
        let until = body.mover.time() + FRAME;
        let due;
        (due, inputs) = inputs.split_at(inputs.partition_point(|(time, _)| *time <= until));
        body.replay(due, until, &level, |event| {
            mix(path, event.time.as_nanos() as u64);
            hear(event);
        })?;
        for vector in [body.mover.position(), body.mover.velocity()] {
            vector.to_array().iter().for_each(|part| mix(path, part.to_bits()));
        }
        mix(states, body.mover.checksum_with(&body.moves)?.into());
        // As if a server had corrected it, which must change nothing.
        body = compact::decode(&compact::encode(&body)?)?;
    }
    Ok(())
}

/// FNV-1a.
fn mix(hash: &mut u64, word: u64) {
    for byte in word.to_le_bytes() {
        *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use anyhz::EventKind;

    use super::*;

    #[test]
    fn the_replay_hash_is_pinned() {
        let path = hashes().unwrap().path;
        assert_eq!(path, PINNED, "the path has changed: {path:#x}");
    }

    #[test]
    fn every_zone_is_entered_and_every_ready_made_move_starts() {
        let (mut zones, mut moves) = (BTreeSet::new(), BTreeSet::new());
        for (seed, player) in (0..).zip(players::all()).filter(|(_, it)| it.moves.1.is_some()) {
            let hear = |event: Event| match event.kind {
                EventKind::EnteredZone(zone) => drop(zones.insert(zone.id)),
                EventKind::MoveStarted(name) => drop(moves.insert(name.to_string())),
                _ => {}
            };
            play(player, seed, &mut Hashes { path: 0, states: 0 }, hear).unwrap();
        }
        assert_eq!((zones.len(), moves.len()), (level::zones().len(), 14), "{zones:?} {moves:?}");
    }

    #[test]
    fn every_plain_player_meets_every_solid() {
        let is_plain = |it: &Player| {
            it.tuning.mode == anyhz::Mode::Free
                && matches!(it.moves, (None, None))
                && !it.has_rope
                && !it.tuning.flying
        };
        for (seed, player) in (0..).zip(players::all()).filter(|(_, player)| is_plain(player)) {
            let mut unmet: BTreeSet<_> = (0..level::solids().len() as u64).collect();
            let hear = |event: Event| {
                if let EventKind::Landed { contact, .. } | EventKind::Contact { contact, .. } =
                    event.kind
                {
                    unmet.remove(&contact.solid);
                }
            };
            play(player, seed, &mut Hashes { path: 0, states: 0 }, hear).unwrap();
            assert!(unmet.is_empty(), "player {seed} never met {unmet:?}");
        }
    }
}
