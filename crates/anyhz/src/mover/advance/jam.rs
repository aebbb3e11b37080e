//! A body with no way on: when that is so, and how it is reported.

use crate::clock::Nanos;
use crate::limits::{BRIEF, CURVES_AT_A_WALL, WORK_PER_WINDOW};
use crate::mover::contact::Body;
use crate::mover::event::{EventKind, Outbox};
use crate::mover::tolerance::SAME_EPISODE;

/// Why the body has no way on, and waits. The later is the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Jam {
    /// It has used up its work.
    Stalled,
    /// It has no room.
    Crushed,
}

/// What happened lately, to keep events and work bounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recent {
    /// When the body was last wedged or jammed, and the worst jam of that episode.
    pub stuck: Option<(Nanos, Option<Jam>)>,
    /// When the current window of work opened, and the segments tried in it.
    pub work: (Nanos, u32),
}

impl Recent {
    pub fn spend_work(&mut self, now: Nanos) -> Result<(), Jam> {
        let (opened, spent) = &mut self.work;
        if now.saturating_sub(*opened) >= BRIEF {
            (*opened, *spent) = (now, 0);
        }
        *spent = spent.saturating_add(1);
        if *spent > WORK_PER_WINDOW { Err(Jam::Stalled) } else { Ok(()) }
    }

    /// Whether segments are coming so quickly that a stride should take their place.
    pub fn is_hurried(&self, body: &Body) -> bool {
        let (opened, spent) = self.work;
        let has_met_wall = body.last_wall.is_some_and(|(then, _)| then >= opened);
        let is_at_wall = has_met_wall || !body.walls.is_empty();
        spent > if is_at_wall { CURVES_AT_A_WALL } else { WORK_PER_WINDOW / 2 }
    }

    /// The worst jam of the episode that the body is in, if it is in one.
    pub fn episode(&self, body: &Body) -> Option<Option<Jam>> {
        self.stuck.filter(|&(then, _)| body.is_within(then, SAME_EPISODE)).map(|(_, worst)| worst)
    }

    /// Reports a jam, or else a wedge, once, and again only if it gets worse.
    pub fn report(&mut self, body: &Body, jam: Option<Jam>, outbox: &mut Outbox) {
        let kind = match jam {
            Some(Jam::Crushed) => EventKind::Crushed,
            Some(Jam::Stalled) => EventKind::Stalled,
            None => EventKind::Wedged,
        };
        let episode = self.episode(body);
        if episode.is_none_or(|worst| jam > worst) {
            outbox.push(body.event(kind));
        }
        self.stuck = Some((body.time, episode.map_or(jam, |worst| jam.max(worst))));
    }
}
