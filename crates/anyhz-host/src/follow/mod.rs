//! What follows a character and has no part in its motion: its camera and its animation state.
//!
//! Each takes a sample on a fixed grid of the body's clock, so it too is the same at any frame rate.
//! A frame only reads on from the last sample.

mod animator;
mod orbit;

use std::time::Duration;

use anyhz::{Event, Mover, World};
use anyhz_moves::Moves;

pub use self::animator::{Animation, Animator};
pub use self::orbit::{Camera, Orbit, View};

const PERIOD: Duration = Duration::from_millis(16);

/// A mover that has gone back by no more than this is taken to be replaying, as in netcode.
const LONGEST_REPLAY: Duration = Duration::from_millis(500);

/// The camera and the animation state of a [`Character`](crate::Character), if it has them.
#[derive(Clone, Debug, Default)]
pub struct Followers {
    /// An orbit camera.
    pub camera: Option<Camera>,
    /// Reports [`AnimationChanged`](anyhz::EventKind::AnimationChanged) and
    /// [`Footstep`](anyhz::EventKind::Footstep).
    pub animator: Option<Animator>,
    sampled: Option<Duration>,
    /// The time of the last sample that was no replay.
    latest: Option<Duration>,
}

impl Followers {
    /// When the next sample is due, from `now` on.
    pub(crate) fn due(&self, now: Duration) -> Option<Duration> {
        (self.camera.is_some() || self.animator.is_some()).then(|| {
            let due = (now.as_nanos() as u64).next_multiple_of(PERIOD.as_nanos() as u64);
            Duration::from_nanos(due) + PERIOD * u32::from(self.sampled == Some(now))
        })
    }

    pub(crate) fn sample(&mut self, mover: &Mover, moves: Option<&Moves>, world: &dyn World) {
        self.sampled = Some(mover.time());
        let behind = self.latest.and_then(|latest| latest.checked_sub(mover.time()));
        let is_new = behind.is_none_or(|it| it > LONGEST_REPLAY);
        if is_new {
            self.latest = self.sampled;
            self.camera.iter_mut().for_each(|camera| camera.sample(mover, world));
        } else {
            self.camera.iter_mut().for_each(|camera| camera.wait(mover));
        }
        self.animator.iter_mut().for_each(|animator| animator.sample(mover, moves, is_new));
    }

    pub(crate) fn hear(&mut self, event: &Event, mover: &Mover, moves: Option<&Moves>) {
        self.animator.iter_mut().for_each(|animator| animator.hear(event, mover, moves));
    }

    pub(crate) fn pop_event(&mut self, mover: &Mover) -> Option<Event> {
        let kind = self.animator.as_mut()?.pop_event()?;
        Some(Event::new(mover.time(), mover.position(), kind))
    }
}

/// The seconds since a sample at `then`, unless the mover has been rolled back or played unseen.
fn since(then: Duration, mover: &Mover) -> Option<f64> {
    mover.time().checked_sub(then).filter(|&gone| gone <= PERIOD).map(|gone| gone.as_secs_f64())
}
