//! Where solids have lately appeared or vanished, for the movers whose plans are older.

use std::time::Duration;

use anyhz::Change;
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};

use super::body::Body;

/// No mover plans further ahead.
pub const LONGEST_PLAN: Duration = Duration::from_millis(100);

/// Past this many, one box takes in the rest of an instant's, so that the list stays short.
const MOST_APART: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Notice {
    pub time: Duration,
    pub reach: Aabb,
    pub is_zone: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn post(&mut self, body: &Body, time: Duration) {
        let (reach, is_zone) =
            (body.reach(time, LONGEST_PLAN.as_secs_f64()), body.shape.zone.is_some());
        self.0.retain(|old| old.time.abs_diff(time) <= LONGEST_PLAN);
        let is_full = self.0.len() >= MOST_APART;
        match self.0.iter_mut().rfind(|old| is_full && (old.time, old.is_zone) == (time, is_zone)) {
            Some(old) => old.reach.merge(&reach),
            None => self.0.push(Notice { time, reach, is_zone }),
        }
    }
}

pub fn change(time: Duration, is_zone: bool) -> Change {
    if is_zone { Change::Zone(time) } else { Change::Solid(time) }
}
