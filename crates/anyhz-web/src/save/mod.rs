//! The bytes of a mover's `save()`, which every later release must open.
//!
//! They are [`MARK`], a [`Saved`] in postcard, and the CRC-32 of those two. The first release wrote
//! the core's compact form, which has another mark.

mod crowd;
mod first;
mod named;

use std::fmt::Display;

use anyhz::compact;
use anyhz_host::Character;
use anyhz_moves::Moves;
use anyhz_parry::Changes;
use crc::{CRC_32_ISO_HDLC, Crc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use self::named::Entry;
use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault};
use crate::rollback::Kept;
use crate::settings::{from_object, to_object};

const MARK: u8 = 0xA2;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

#[derive(Deserialize, Serialize)]
struct Saved {
    character: SavedCharacter,
    level: Option<Changes>,
}

#[derive(Deserialize, Serialize)]
struct SavedCharacter {
    /// In the compact form, which has versions of its own.
    mover: Vec<u8>,
    moves: Vec<Entry>,
}

#[wasm_bindgen]
impl Mover {
    pub fn save(&self, with_level: bool) -> Result<Vec<u8>, Fault> {
        let (solids, time) = (&self.level.0.borrow().scene.solids, self.body.mover.time());
        let level = with_level.then(|| solids.save(&self.level_as_kept().solids, time));
        seal(MARK, &Saved { character: SavedCharacter::of(&self.body)?, level })
    }

    pub fn restore(&mut self, bytes: &[u8], with_level: bool) -> Outcome {
        self.try_restore(bytes, with_level).err()
    }
}

impl Mover {
    fn try_restore(&mut self, bytes: &[u8], with_level: bool) -> Result<(), Fault> {
        let ((mover, moves), changes) = match bytes.first() {
            Some(&MARK) => {
                let Saved { character, level } = unseal(bytes)?;
                (character.open()?, level)
            }
            Some(&crowd::MARK) => return Err(refusal("it is a level's, and not a mover's")),
            _ => {
                let (mover, moves): (anyhz::Mover, first::Moves) =
                    compact::decode(bytes).map_err(fault)?;
                ((mover, from_object(to_object(&moves)?)?), None)
            }
        };
        let level = changes.filter(|_| with_level).map_or(Ok(None), |it| self.open_level(&it))?;
        (self.body.moves, self.body.mover) = (Some(moves), mover);
        self.go_back_to(level);
        Ok(())
    }

    fn open_level(&self, changes: &Changes) -> Result<Option<Kept>, Fault> {
        match self.level.0.borrow().scene.solids.open(changes) {
            Ok(solids) => Ok(Some(Kept { solids, group: None })),
            // Nothing is lost by taking such a mover to another level.
            Err(_) if changes.is_empty() => Ok(None),
            Err(error) => Err(refusal(format_args!("{}, so pass {{ level: false }}", error.cause))),
        }
    }
}

impl SavedCharacter {
    fn of(character: &Character) -> Result<Self, Fault> {
        let moves = to_object(&character.moves.unwrap_or_default())?;
        Ok(Self {
            mover: compact::encode(&character.mover).map_err(fault)?,
            moves: named::list(&moves, &to_object(&Moves::default())?),
        })
    }

    fn open(&self) -> Result<(anyhz::Mover, Moves), Fault> {
        Ok((compact::decode(&self.mover).map_err(fault)?, from_object(named::table(&self.moves))?))
    }
}

fn seal(mark: u8, saved: &impl Serialize) -> Result<Vec<u8>, Fault> {
    let mut bytes = postcard::to_extend(saved, vec![mark]).map_err(fault)?;
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    Ok(bytes)
}

fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    match bytes.split_last_chunk() {
        Some((signed @ [_, plain @ ..], sum)) if CRC.checksum(signed).to_le_bytes() == *sum => {
            postcard::from_bytes(plain).map_err(|_| refusal("it is of a later release"))
        }
        _ => Err(refusal("it is damaged or cut short")),
    }
}

fn refusal(cause: impl Display) -> Fault {
    fault(format_args!("this is not a usable state: {cause}"))
}
