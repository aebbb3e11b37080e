use anyhz::{Error, Hit, Mover, OpenAir, Push, Sweep, Tuning, World};
use anyhz_moves::Moves;

use crate::follow::Followers;
use crate::group::Figure;
use crate::pilot::Pilot;
use crate::setup::Setup;

/// A mover with its ready-made moves. The settings that it holds are always good ones.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Character {
    /// Give it input and read it, but advance it by a [`Frame`](crate::Frame).
    pub mover: Mover,
    /// Their settings and memory.
    pub moves: Option<Moves>,
    /// How it pushes, if it does.
    pub push: Option<Push>,
    /// Its camera and its animation state, which are not saved.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub followers: Followers,
    /// The controls of the player that it belongs to, which are not saved either.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub pilot: Option<Pilot>,
    /// What was last refused, so that each refusal is told once.
    #[cfg_attr(feature = "serde", serde(skip))]
    refused: Vec<&'static str>,
}

impl Character {
    /// One that does not push.
    pub fn new(mover: Mover, moves: Option<Moves>) -> Self {
        let (followers, refused) = Default::default();
        Self { mover, moves, push: None, followers, pilot: None, refused }
    }

    /// Gives each bad setting in `wanted` its last good value, and puts the tuning and the push in
    /// force. The moves are for [`set_moves`](Self::set_moves), once the body is in its place.
    ///
    /// Pass all that the game has asked for each time. A setting that was refused for the sake of
    /// another is then taken as soon as the other allows.
    pub fn accept(&mut self, wanted: &mut Setup, tell: impl FnMut(&Error)) -> Result<(), Error> {
        let is_in_force = wanted.tuning == *self.mover.tuning() && wanted.push == self.push;
        if is_in_force && wanted.moves.is_none() {
            self.refused.clear();
            return Ok(());
        }
        let good = || Setup { moves: self.moves, tuning: *self.mover.tuning(), push: self.push };
        let refusals = wanted.mend(good);
        refusals.iter().filter(|error| !self.refused.contains(&error.name())).for_each(tell);
        self.refused = refusals.iter().map(Error::name).collect();
        self.push = wanted.push;
        if wanted.tuning != *self.mover.tuning() {
            self.mover.set_tuning(wanted.tuning)?;
        }
        Ok(())
    }

    /// Gives back air jumps, air dashes and wall runs, as a floor does.
    pub fn refill_moves(&mut self) {
        self.moves.iter_mut().for_each(Moves::refill);
    }

    /// Its body as it is now, as a world of one still solid with this number, for shots and sight.
    pub fn as_solid(&self, solid: u64) -> impl World + use<> {
        Target { figure: Figure::of(&self.mover.body()), solid }
    }

    /// Whether the last [`accept`](Self::accept) found a bad setting.
    pub fn has_refused(&self) -> bool {
        !self.refused.is_empty()
    }

    /// Makes these settings act from now, with the memory that it has. A move that has gone ends.
    pub fn set_moves(&mut self, settings: Option<&Moves>, world: &dyn World) -> Result<(), Error> {
        if settings.is_none() && self.moves.is_none() {
            return Ok(());
        }
        let mut moves = self.moves.unwrap_or_default();
        moves.adopt(settings.unwrap_or(&Moves::default()));
        if settings.is_none() || Some(moves) != self.moves {
            moves.refresh(&mut self.mover, world)?;
            self.moves = settings.map(|_| moves);
        }
        Ok(())
    }
}

/// At the origin, with the default tuning.
impl Default for Character {
    fn default() -> Self {
        let mover = Mover::new(Tuning::default(), [0.0; 3], &OpenAir);
        Self::new(mover.expect("the default tuning is valid"), None)
    }
}

struct Target {
    figure: Figure,
    solid: u64,
}

impl World for Target {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        let mut hit = sweep.hit_convex(|point| self.figure.nearest(point))?;
        hit.solid = self.solid;
        Some(hit)
    }
}
