use std::time::Duration;

use anyhz::describe::Detail;
use anyhz::glam::DVec3;
use anyhz::{Event, EventKind};
use anyhz_moves::Moves;

/// The timers of the ready-made moves and of `anyhz-kit`, which are not the game's business.
const INNER_TIMERS: [&str; 2] = [Moves::TIMER, "anyhz-kit"];

/// An event in one shape for every kind, so that an adapter need not know the kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// Such as `"left_ground"`.
    pub kind: &'static str,
    /// The kind's place in [`EventKind::all`].
    pub place: usize,
    /// On the mover's clock.
    pub time: Duration,
    /// The body's lowest point.
    pub position: DVec3,
    /// Take it apart with no `..`, so that a new part cannot be missed.
    pub detail: Detail,
}

impl Record {
    /// `None` for an event that no game should hear.
    pub fn of(&Event { time, position, kind, .. }: &Event) -> Option<Self> {
        if matches!(kind, EventKind::TimerEnded(name) if INNER_TIMERS.contains(&name.as_str())) {
            return None;
        }
        Some(Self { kind: kind.name(), place: kind.place(), time, position, detail: kind.detail() })
    }
}
