//! How far a motion has got, on the body's clock.

use glam::DVec3;

use crate::clock::{self, Nanos};
use crate::limits::{MAX_SPEED, SHORTEST_STRIDE};
use crate::mover::motion::{Key, Motion};
use crate::mover::name::Name;

/// A place in a motion. A leg is the straight way from there to the next key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playback {
    /// When the leg began, and where.
    pub since: Nanos,
    pub from: Key,
    /// How many marks have been reported in this lap.
    pub marked: u8,
    /// The yaw of the keys' frame, less that of the facing.
    pub offset: f64,
    /// Where it was last warped to, in the world.
    pub target: Option<DVec3>,
}

impl Playback {
    /// The key that the leg ends at, and when. A motion that is paused never gets there.
    pub fn end(&self, motion: &Motion) -> Option<(Key, Nanos)> {
        let key = *motion.keys.iter().find(|key| key.time > self.from.time)?;
        let soonest = self.since + clock::nearest(SHORTEST_STRIDE);
        Some((key, self.time_of(key.time, motion).max(soonest)))
    }

    /// The next mark of this leg, and when it comes.
    pub fn next_mark(&self, motion: &Motion) -> Option<(Name, Nanos)> {
        let (&(name, time), (key, _)) =
            (motion.marks.get(usize::from(self.marked))?, self.end(motion)?);
        (time <= key.time).then(|| (name, self.time_of(time, motion)))
    }

    /// Where the keys have got to by `now`.
    pub fn at(&self, now: Nanos, motion: &Motion) -> Key {
        self.end(motion).filter(|&(_, end)| end < Nanos::MAX).map_or(self.from, |(key, end)| {
            let share = now.saturating_sub(self.since) as f64 / (end - self.since) as f64;
            self.from.toward(key, self.from.time + (key.time - self.from.time) * share.min(1.0))
        })
    }

    /// The leg's velocity in the keys' frame. It is by whole nanoseconds, so that it ends on its key.
    pub fn velocity(&self, motion: &Motion) -> DVec3 {
        self.end(motion).filter(|&(_, end)| end < Nanos::MAX).map_or(DVec3::ZERO, |(key, end)| {
            let way = key.position - self.from.position;
            (way / clock::seconds(end - self.since)).clamp_length_max(MAX_SPEED)
        })
    }

    /// Starts the leg again from where it has got to, so that the rest can be changed.
    pub fn cut(&mut self, now: Nanos, motion: &Motion) {
        (self.from, self.since) = (self.at(now, motion), now);
    }

    /// Bends the rest of the keys so that they go by `way` in all. Each leg takes a share by its
    /// length, so a pause stays one. Keys that go nowhere share by time.
    pub fn warp(&self, motion: &mut Motion, way: DVec3) {
        let first = motion.keys.partition_point(|key| key.time <= self.from.time);
        let keys = &mut motion.keys[first..];
        let Some(&last) = keys.last() else { return };
        let follow =
            |(at, gone): (DVec3, f64), key: &Key| (key.position, gone + at.distance(key.position));
        let mut passed = (self.from.position, 0.0);
        let (length, miss) = (keys.iter().fold(passed, follow).1, passed.0 + way - last.position);
        for key in keys {
            passed = follow(passed, key);
            let by_time = (key.time - self.from.time) / (last.time - self.from.time);
            key.position += miss * if length > 0.0 { passed.1 / length } else { by_time };
        }
    }

    fn time_of(&self, time: f64, motion: &Motion) -> Nanos {
        self.since.saturating_add(clock::nearest((time - self.from.time) / motion.play.speed))
    }
}
