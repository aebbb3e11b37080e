//! The bytes of a level's `save()`: its changes and all its movers, sealed as a mover's are.
//!
//! JavaScript holds the movers, so it shows each before a save or a restore, and has each take its
//! state back after a restore.

use std::mem::take;
use std::rc::Rc;
use std::time::Duration;

use anyhz_host::Group;
use anyhz_parry::Changes;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{SavedCharacter, refusal, seal, unseal};
use crate::crowd::group_at;
use crate::level::Level;
use crate::mover::Mover;
use crate::port::{Fault, fault};

pub const MARK: u8 = 0xA3;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Deserialize, Serialize)]
struct Saved {
    time: Duration,
    changes: Changes,
    /// In the order that they were made, each with its number as a solid.
    movers: Vec<(u32, SavedCharacter)>,
    /// The group's layout is not frozen, so only the release that wrote it reads it. It lasts for
    /// one beat, and any other release works it out afresh.
    release: String,
    group: Vec<u8>,
}

#[wasm_bindgen]
impl Level {
    pub fn save(&self) -> Result<Vec<u8>, Fault> {
        let shared = &mut *self.0.borrow_mut();
        let (roll, solids, time) =
            (take(&mut shared.crowd.roll), &shared.scene.solids, shared.time);
        let mut movers = Vec::new();
        for (id, _, character) in &roll {
            movers.push((*id, SavedCharacter::of(character)?));
        }
        let changes = solids.save(&solids.snapshot(), time);
        let group = postcard::to_extend(&*shared.crowd.group, Vec::new()).map_err(fault)?;
        seal(MARK, &Saved { time, changes, movers, release: RELEASE.into(), group })
    }

    pub fn restore(&self, bytes: &[u8]) -> Result<(), Fault> {
        let shared = &mut *self.0.borrow_mut();
        let mut roll = take(&mut shared.crowd.roll);
        if bytes.first() != Some(&MARK) {
            return Err(refusal("it is not from a level's save()"));
        }
        let Saved { time, changes, movers, release, group } = unseal(bytes)?;
        let (saved, made) = (movers.len(), roll.len());
        if saved != made {
            return Err(refusal(format_args!("it has {saved} movers, and the level has {made}")));
        }
        let solids = shared.scene.solids.open(&changes).map_err(|error| refusal(error.cause))?;

        let ids: Vec<u32> = roll.iter().map(|(id, ..)| *id).collect();
        let renumber = |solid: u64| {
            let place = movers.binary_search_by_key(&solid, |(id, _)| (*id).into());
            place.map_or(solid, |place| ids[place].into())
        };
        for ((_, saved), (.., character)) in movers.iter().zip(&mut roll) {
            let (mover, moves) = saved.open()?;
            (character.mover, character.moves) = (mover, Some(moves));
            character.mover.renumber_solids(renumber);
        }
        let group = (release == RELEASE).then(|| postcard::from_bytes::<Group>(&group).ok());
        let mut group = group.flatten().unwrap_or_else(|| group_at(time));
        group.renumber(renumber);

        shared.scene.solids.restore(&solids);
        shared.set_time(time);
        roll.reverse();
        (shared.crowd.roll, shared.crowd.group) = (roll, Rc::new(group));
        Ok(())
    }
}

#[wasm_bindgen]
impl Mover {
    /// Takes the next of the states that its level has restored.
    pub fn take_back(&mut self) {
        if let Some((.., restored)) = self.level.0.borrow_mut().crowd.roll.pop() {
            (self.body.mover, self.body.moves) = (restored.mover, restored.moves);
        }
    }
}
