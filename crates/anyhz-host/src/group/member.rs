//! A whole frame of a group whose characters are in a slice.

use std::time::Duration;

use anyhz::{Error, Event, World};

use super::{Group, Layers};
use crate::{Character, Frame};

/// A character, with what its [`Group`] must know of it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Member {
    /// Its number as a solid in the others' events, which should be none of the world's.
    pub id: u64,
    /// Whom it blocks, and who blocks it.
    pub layers: Layers,
    /// Give it input and read it, but advance it by its group.
    pub character: Character,
}

impl Member {
    /// One that blocks all, and that all block.
    pub fn new(id: u64, character: Character) -> Self {
        Self { id, layers: Layers::ALL, character }
    }
}

impl Group {
    /// Moves `members` on by a frame of `dt` seconds, and calls `react` at each event, with the
    /// member standing at its instant. The frame is played to its end even after an error, and the
    /// first one is returned.
    pub fn advance(
        &mut self,
        dt: f64,
        members: &mut [Member],
        world: &dyn World,
        react: impl FnMut(&mut Member, Event),
    ) -> Result<(), Error> {
        self.begin(dt)?;
        self.play(members, world, react)
    }

    /// As [`advance`](Self::advance), up to a `time` on the group's clock.
    pub fn advance_to(
        &mut self,
        time: Duration,
        members: &mut [Member],
        world: &dyn World,
        react: impl FnMut(&mut Member, Event),
    ) -> Result<(), Error> {
        Error::check_range("time", time.as_secs_f64(), self.time.as_secs_f64(), f64::MAX)?;
        self.begin_span(time.saturating_sub(self.time))?;
        self.play(members, world, react)
    }

    fn play(
        &mut self,
        members: &mut [Member],
        mut world: &dyn World,
        mut react: impl FnMut(&mut Member, Event),
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        while self.next_leg(|roll| {
            members.iter().for_each(|it| roll.add(it.id, it.layers, &it.character));
        }) {
            for member in members.iter_mut() {
                let turn = self.turn(member.id, &mut member.character, world);
                let played = member.character.mover.begin_replay(&[], turn.end()).and_then(|leg| {
                    let mut leg = Frame::new(leg);
                    while let Some(event) =
                        leg.next_in(self, turn, &mut member.character, &mut world)
                    {
                        react(member, event);
                    }
                    leg.outcome
                });
                outcome = outcome.and(played);
            }
        }
        outcome
    }
}
