//! A player's controls, with no engine: what is held and when, and what that does to a character.
//!
//! | Module | Job |
//! |---|---|
//! | this one | Putting input in order on the character's clock |
//! | `clock` | Where a real instant falls in a frame |
//! | `action`, `gaze` | What is held, and where the player looks |
//! | `hands` | Telling the mover |

mod action;
mod clock;
mod gaze;
mod hands;

use std::collections::VecDeque;
use std::time::Duration;

use anyhz::glam::DVec2;
use anyhz::{Error, Mover, World};
use anyhz_moves::Moves;

pub use self::action::{Action, Piloting, Scheme};
use self::clock::Clock;
use self::gaze::Gaze;
use self::hands::Hands;
use crate::Character;
use crate::follow::{Camera, View};

/// The view also turns by itself: by a stick, a camera's swing, a spinning floor or a new up. The mover
/// is told of that on a grid of its own clock, with this period.
const TICK: Duration = Duration::from_millis(4);

/// A turn that has no time is spread over its frame in at most this many pieces.
const MOST_PIECES: u32 = 32;

/// More input than this is waiting only for a character that nothing advances.
const MOST_WAITING: usize = 1 << 16;

/// One of the engine's frames, as it is about to be played.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// The real time just after the engine took in its events, on the clock that stamps them.
    pub now: Duration,
    /// The frame's length in the game's seconds.
    pub delta: f64,
    /// The game's seconds for each real one.
    pub time_scale: f64,
    /// How far the mover's clock is behind the frame's start, as it is under fixed ticks.
    pub behind: Duration,
}

#[derive(Clone, Copy, Debug)]
enum Gesture {
    Hold(u64, Action, f64),
    Look(DVec2),
    ReleaseAll,
}

/// Plays a player's input on a [`Character`], each piece at its own time within a [`Frame`](crate::Frame).
///
/// In each frame, call [`begin_frame`](Self::begin_frame), give it the engine's events, and advance the
/// character as ever. An event's `stamp` is when it really happened. One with none is at the frame's start.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    /// They can be changed at any time.
    pub settings: Piloting,
    clock: Clock,
    /// The start and the length of the frame on the mover's clock, and its time scale.
    start: Duration,
    length: Duration,
    time_scale: f64,
    /// In order of time on the mover's clock.
    queue: VecDeque<(Duration, Gesture)>,
    was_timed: bool,
    hands: Hands,
    gaze: Gaze,
    /// Where it last saw the mover's clock, when it last acted, and its next tick.
    reached: Option<Duration>,
    acted_at: Duration,
    next_tick: Duration,
}

impl Pilot {
    /// Says which frame the next events belong to.
    pub fn begin_frame(&mut self, mover: &Mover, frame: FrameTime) {
        self.follow_clock(mover);
        self.start = mover.time().saturating_add(frame.behind);
        (self.length, self.time_scale) = (span(frame.delta), frame.time_scale);
        let real = Some(frame.delta / frame.time_scale).filter(|real| is_span(*real));
        self.clock.begin_frame(frame.now.as_secs_f64(), real);
    }

    /// Holds an action, with a strength from 0 to 1. A `source` is any number for one key, button,
    /// finger or axis, and an action is held until all its sources have let go.
    pub fn hold(&mut self, source: u64, action: Action, strength: f64, stamp: Option<Duration>) {
        let earlier = self.queue.iter().rev().find_map(|&(time, gesture)| match gesture {
            Gesture::Hold(by, held, _) => ((by, held) == (source, action)).then_some(time),
            Gesture::ReleaseAll => Some(time),
            Gesture::Look(_) => None,
        });
        let time = match stamp {
            Some(stamp) => self.place(stamp),
            // A tap with no times lasts for its frame, or it would move nothing.
            None if strength == 0.0 && earlier.is_some() => self.start + self.length,
            None => self.start,
        };
        self.was_timed = if strength > 0.0 { stamp.is_some() } else { self.was_timed };
        self.enqueue(
            time.max(earlier.unwrap_or_default()),
            Gesture::Hold(source, action, strength),
        );
    }

    /// Turns the view to the right and down, by radians. With no stamp, that takes the whole frame.
    pub fn look(&mut self, by: DVec2, stamp: Option<Duration>) {
        if !by.is_finite() || by == DVec2::ZERO {
            return;
        }
        if let Some(stamp) = stamp {
            return self.enqueue(self.place(stamp), Gesture::Look(by));
        }
        let pieces = (self.length.div_duration_f64(TICK).ceil() as u32).clamp(1, MOST_PIECES);
        for piece in 0..pieces {
            let middle = self.start + self.length / (2 * pieces) * (2 * piece + 1);
            self.enqueue(middle, Gesture::Look(by / f64::from(pieces)));
        }
    }

    /// Lets go of everything, after all that it has been given.
    pub fn release_all(&mut self) {
        let last = self.queue.back().map_or(self.start, |&(time, _)| time);
        self.enqueue(last, Gesture::ReleaseAll);
    }

    /// Has it say again what is held, after a restore. It does so anyway if the mover's clock has jumped.
    pub fn remind(&mut self) {
        self.hands.forget();
        self.next_tick = Duration::ZERO;
    }

    /// Whether the latest press came with a stamp.
    pub fn was_timed(&self) -> bool {
        self.was_timed
    }

    /// When it next acts, which may be now.
    pub(crate) fn due(&mut self, mover: &Mover) -> Duration {
        self.follow_clock(mover);
        let next = self.queue.front().map_or(self.next_tick, |&(time, _)| time.min(self.next_tick));
        next.max(mover.time())
    }

    pub(crate) fn keep_up(&mut self, mover: &Mover) {
        self.reached = Some(mover.time());
    }

    /// Does one thing that is due, so that the moves hear of each press before the next.
    pub(crate) fn act(
        &mut self,
        mover: &mut Mover,
        moves: Option<&Moves>,
        mut camera: Option<&mut Camera>,
    ) -> Result<(), Error> {
        let now = mover.time();
        self.gaze.turn(self.stick_turn(now), &self.settings, mover, camera.as_deref_mut());
        self.acted_at = now;
        let mut change = None;
        if self.next_tick <= now {
            let next = (now.as_nanos() as u64 + 1).next_multiple_of(TICK.as_nanos() as u64);
            self.next_tick = Duration::from_nanos(next);
        } else {
            match self.queue.pop_front().map(|(_, gesture)| gesture) {
                Some(Gesture::Hold(source, action, strength)) => {
                    change = self.hands.hold(source, action, strength);
                }
                Some(Gesture::Look(by)) => self.gaze.turn(by, &self.settings, mover, camera),
                Some(Gesture::ReleaseAll) => return self.hands.let_go(&self.settings, mover),
                None => {}
            }
        }
        self.hands.tell(change, &self.settings, &self.gaze, mover, moves)
    }

    fn place(&self, stamp: Duration) -> Duration {
        self.start + span(self.clock.place(stamp.as_secs_f64()) * self.time_scale)
    }

    fn enqueue(&mut self, time: Duration, gesture: Gesture) {
        if self.queue.len() == MOST_WAITING {
            self.queue = [(Duration::ZERO, Gesture::ReleaseAll)].into();
        }
        self.queue.insert(self.queue.partition_point(|&(at, _)| at <= time), (time, gesture));
    }

    /// If the game has put the mover at another time, play carries on from there.
    fn follow_clock(&mut self, mover: &Mover) {
        let now = mover.time();
        let then = self.reached.replace(now);
        if then != Some(now) {
            let carry =
                |time: &mut Duration| *time = now + time.saturating_sub(then.unwrap_or(now));
            self.queue.iter_mut().for_each(|(time, _)| carry(time));
            carry(&mut self.start);
            self.acted_at = now;
            self.remind();
        }
    }

    /// How far a stick has turned the view since the pilot last acted.
    fn stick_turn(&self, now: Duration) -> DVec2 {
        let stick = self.hands.held().look(self.settings.dead_zone);
        stick * self.settings.turn_speed * now.saturating_sub(self.acted_at).as_secs_f64()
    }
}

/// What a character's pilot sees. The turns that wait for their time show at once.
impl Character {
    /// Where to draw from: the eye, or the orbit camera if it has one. `None` with no pilot.
    pub fn view(&self, world: &dyn World) -> Option<View> {
        self.gaze().map(|(gaze, camera)| gaze.view(&self.mover, camera.as_ref(), world))
    }

    /// The view's yaw about its up, with zero along -z, and its pitch upward, in radians.
    pub fn look_angles(&self) -> Option<(f64, f64)> {
        self.gaze().map(|(gaze, _)| gaze.angles(&self.mover))
    }

    /// Turns the view to these angles, as far as its limits allow.
    pub fn set_look_angles(&mut self, yaw: f64, pitch: f64) -> Result<(), Error> {
        Error::check_range("yaw", yaw, -1e6, 1e6)?;
        Error::check_range("pitch", pitch, -1e6, 1e6)?;
        if let Some(((old_yaw, old_pitch), pilot)) = self.look_angles().zip(self.pilot.as_mut()) {
            let (by, camera) =
                (DVec2::new(old_yaw - yaw, old_pitch - pitch), &mut self.followers.camera);
            pilot.gaze.turn(by, &pilot.settings, &self.mover, camera.as_mut());
            pilot.next_tick = Duration::ZERO;
        }
        Ok(())
    }

    /// Takes its pilot away, which lets go of all that it holds.
    pub fn dismiss_pilot(&mut self) -> Result<(), Error> {
        self.pilot.take().map_or(Ok(()), |mut it| it.hands.let_go(&it.settings, &mut self.mover))
    }

    fn gaze(&self) -> Option<(Gaze, Option<Camera>)> {
        let (pilot, mut camera) = (self.pilot.as_ref()?, self.followers.camera);
        let waiting = pilot.queue.iter().filter_map(|&(_, gesture)| match gesture {
            Gesture::Look(by) => Some(by),
            _ => None,
        });
        let now = pilot.reached.unwrap_or_default();
        let (mut gaze, by) = (pilot.gaze, waiting.sum::<DVec2>() + pilot.stick_turn(now));
        gaze.turn(by, &pilot.settings, &self.mover, camera.as_mut());
        Some((gaze, camera))
    }
}

fn is_span(seconds: f64) -> bool {
    (0.0..1e9).contains(&seconds)
}

/// What is not a length of time is none.
fn span(seconds: f64) -> Duration {
    if is_span(seconds) { Duration::from_secs_f64(seconds) } else { Duration::ZERO }
}
