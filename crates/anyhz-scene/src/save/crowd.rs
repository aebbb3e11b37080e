//! The bytes of a level's save: its changes and all its movers, sealed as a mover's are.

use std::sync::Arc;
use std::time::Duration;

use anyhz_host::{Character, Group};
use anyhz_parry::Changes;
use serde::{Deserialize, Serialize};

use super::{Naming, SavedCharacter, seal, unseal};
use crate::crowd::group_at;
use crate::{Error, Scene};

pub const MARK: u8 = 0xA3;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Deserialize, Serialize)]
struct Saved {
    time: Duration,
    changes: Changes,
    /// In the order that they were made, each with its number as a solid.
    movers: Vec<(u64, SavedCharacter)>,
    /// The group's layout is not frozen, so only the release that wrote it reads it. It lasts for
    /// one beat, and any other release works it out afresh.
    release: String,
    group: Vec<u8>,
}

impl<E> Scene<E> {
    /// What has been done to it, and its `members` in the order that they were made, with their
    /// numbers as solids.
    pub fn save<'a, N: Naming>(
        &self,
        members: impl Iterator<Item = (u64, &'a Character)>,
    ) -> Result<Vec<u8>, Error> {
        let (solids, time, mut movers) = (&self.scenery.solids, self.time, Vec::new());
        for (id, character) in members {
            movers.push((id, SavedCharacter::of::<N>(character)?));
        }
        let changes = solids.save(&solids.snapshot(), time);
        let group = postcard::to_extend(&*self.group, Vec::new()).map_err(Error::state)?;
        seal(MARK, &Saved { time, changes, movers, release: RELEASE.into(), group })
    }

    /// Goes back to what [`save`](Self::save) gave, with as many members, or else changes nothing.
    pub fn restore<N: Naming>(
        &mut self,
        bytes: &[u8],
        members: &mut [(u64, &mut Character)],
    ) -> Result<(), Error> {
        if bytes.first() != Some(&MARK) {
            return Err(Error::state("it is not from a level's save()"));
        }
        let Saved { time, changes, movers, release, group } = unseal(bytes)?;
        let (saved, made) = (movers.len(), members.len());
        if saved != made {
            return Err(Error::State(format!("it has {saved} movers, and the level has {made}")));
        }
        let solids = self.scenery.solids.open(&changes).map_err(|it| Error::state(it.cause))?;

        let renumber = |solid: u64| {
            let place = movers.iter().position(|&(id, _)| id == solid);
            place.map_or(solid, |place| members[place].0)
        };
        let mut opened = Vec::new();
        for (_, saved) in &movers {
            opened.push_mut(saved.open::<N>()?).0.renumber_solids(renumber);
        }
        let group = (release == RELEASE).then(|| postcard::from_bytes::<Group>(&group).ok());
        let mut group = group.flatten().unwrap_or_else(|| group_at(time));
        group.renumber(renumber);

        for ((_, character), (mover, moves)) in members.iter_mut().zip(opened) {
            (character.mover, character.moves) = (mover, Some(moves));
        }
        self.scenery.solids.restore(&solids);
        self.set_time(time);
        self.group = Arc::new(group);
        Ok(())
    }
}
