//! The bytes of a mover's save, which every later release must open.
//!
//! They are [`MARK`], a [`Saved`] in postcard, and the CRC-32 of those two. The first release wrote
//! the core's compact form, which has another mark.

mod crowd;
mod first;
mod named;

use anyhz::{Mover, compact};
use anyhz_host::Character;
use anyhz_moves::Moves;
use anyhz_parry::Changes;
use crc::{CRC_32_ISO_HDLC, Crc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::named::{Entry, Naming, Value};
use crate::rollback::Kept;
use crate::{Actor, Error, Scene};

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

impl Actor {
    /// Its mover and moves, and perhaps what has been done to its level.
    pub fn save<N: Naming>(
        &self,
        with_level: bool,
        scene: &Scene<impl Sized>,
    ) -> Result<Vec<u8>, Error> {
        let (solids, time) = (&scene.scenery.solids, self.body.mover.time());
        let level = with_level.then(|| solids.save(&self.level_as_kept(scene).solids, time));
        seal(MARK, &Saved { character: SavedCharacter::of::<N>(&self.body)?, level })
    }

    /// Goes back to what [`save`](Self::save) gave, or else changes nothing.
    pub fn restore<N: Naming>(
        &mut self,
        bytes: &[u8],
        with_level: bool,
        scene: &mut Scene<impl Sized>,
    ) -> Result<(), Error> {
        let ((mover, moves), changes) = match bytes.first() {
            Some(&MARK) => {
                let Saved { character, level } = unseal(bytes)?;
                (character.open::<N>()?, level)
            }
            Some(&crowd::MARK) => return Err(Error::state("it is a level's, and not a mover's")),
            _ => {
                let (mover, moves): (Mover, first::Moves) = compact::decode(bytes)?;
                ((mover, N::moves(&N::entries(&moves)?)?), None)
            }
        };
        let level = changes.filter(|_| with_level).map_or(Ok(None), |it| open(&it, scene))?;
        (self.body.moves, self.body.mover) = (Some(moves), mover);
        self.go_back_to(level, scene);
        Ok(())
    }
}

fn open<E>(changes: &Changes, scene: &Scene<E>) -> Result<Option<Kept>, Error> {
    match scene.scenery.solids.open(changes) {
        Ok(solids) => Ok(Some(Kept { solids, group: None })),
        // Nothing is lost by taking such a mover to another level.
        Err(_) if changes.is_empty() => Ok(None),
        Err(error) => Err(Error::OtherLevel(error.cause)),
    }
}

impl SavedCharacter {
    fn of<N: Naming>(character: &Character) -> Result<Self, Error> {
        let moves = named::stored::<N>(&character.moves.unwrap_or_default())?;
        Ok(Self { mover: compact::encode(&character.mover)?, moves })
    }

    fn open<N: Naming>(&self) -> Result<(Mover, Moves), Error> {
        Ok((compact::decode(&self.mover)?, N::moves(&self.moves)?))
    }
}

fn seal(mark: u8, saved: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut bytes = postcard::to_extend(saved, vec![mark]).map_err(Error::state)?;
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    Ok(bytes)
}

fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    match bytes.split_last_chunk() {
        Some((signed @ [_, plain @ ..], sum)) if CRC.checksum(signed).to_le_bytes() == *sum => {
            postcard::from_bytes(plain).map_err(|_| Error::state("it is of a later release"))
        }
        _ => Err(Error::state("it is damaged or cut short")),
    }
}
