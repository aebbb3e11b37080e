//! A scene's actors, advanced together. The library holds them, so it calls each in turn.

use std::sync::Arc;
use std::time::Duration;

use anyhz::{Error, World};
use anyhz_host::{Character, Group, Roll};

use crate::{Actor, Scene};

impl<E> Scene<E> {
    /// Begins a frame of `dt` seconds, and gives the time that it will end at.
    pub fn begin(&mut self, dt: f64) -> Result<Duration, Error> {
        self.begin_by(|group| group.begin(dt))
    }

    /// Begins a frame that ends at a time.
    pub fn begin_until(&mut self, until: Duration) -> Result<Duration, Error> {
        let now = self.time;
        Error::check_range("time", until.as_secs_f64(), now.as_secs_f64(), f64::MAX)?;
        self.begin_by(|group| group.begin_span(until.saturating_sub(now)))
    }

    /// Whether the next leg may ask for its members to be shown.
    pub fn is_at_beat(&self) -> bool {
        since_beat(self.group.time()).is_zero()
    }

    /// Starts the next leg of the frame, if there is one, and gives the time that it ends at. Each
    /// member then [takes its turn](Actor::begin_turn).
    pub fn next_leg(&mut self, show: impl FnOnce(&mut Roll)) -> Option<Duration> {
        self.set_time(self.reached);
        let start = self.group.time();
        let has_leg = Arc::make_mut(&mut self.group).next_leg(show);
        self.reached += self.group.time() - start;
        // Only a time past the beat is ahead of every member, however the frames fall.
        let to_beat = since_beat(Group::BEAT - since_beat(self.reached));
        let earliest = self.reached + to_beat + Duration::from_nanos(1);
        self.scenery.solids.put_changes_off(has_leg.then_some(earliest));
        has_leg.then_some(self.reached)
    }

    /// A number that peers compare, to learn whether they agree on all these members.
    pub fn checksum<'a>(&self, members: impl IntoIterator<Item = &'a Character>) -> u32 {
        // The movers' own times count, and not how long they have been together.
        Group::default().checksum(members)
    }

    fn begin_by(
        &mut self,
        begin: impl FnOnce(&mut Group) -> Result<Duration, Error>,
    ) -> Result<Duration, Error> {
        // Beats keep to the level's clock, which a mover that went alone or was restored has moved.
        if since_beat(self.group.time()) != since_beat(self.time) {
            self.group = Arc::new(group_at(self.time));
        }
        let span = begin(Arc::make_mut(&mut self.group))?;
        self.reached = self.time;
        Ok(self.time + span)
    }
}

impl Actor {
    /// Begins its part in the current leg, as a frame of its own. `id` is its number as a solid.
    pub fn begin_turn(&mut self, id: u64, scene: &mut Scene<impl World>) -> Result<(), Error> {
        let world = scene.scenery.world(self.mask, self.body.push);
        let turn = Arc::make_mut(&mut scene.group).turn(id, &mut self.body, &world);
        self.begin_until(turn.end(), scene)?;
        self.turn = Some(turn);
        Ok(())
    }
}

/// A group that has seen no one, whose beats fall where those of a level at this `time` do.
pub(crate) fn group_at(time: Duration) -> Group {
    let mut group = Group::default();
    if group.begin_span(since_beat(time)).is_ok() {
        while group.next_leg(|_| ()) {}
    }
    group
}

fn since_beat(time: Duration) -> Duration {
    // A second is a whole number of beats.
    Duration::new(0, time.subsec_nanos() % Group::BEAT.subsec_nanos())
}
