//! Characters on one clock, which block, ride and nudge each other.
//!
//! They look at each other only at beats, which are fixed on that clock, so no frame has a say. At a
//! beat, each two that are near share out the gap between them, and each gets a plane at the end of
//! its share: a fence. Until the next beat, each moves alone within its fences.
//!
//! | Module | Job |
//! |---|---|
//! | `figure`, `sighting` | A member's shape, and all that the others see of it at a beat |
//! | `neighbours` | Which members are near each other |
//! | `fence` | The rule for one pair |
//! | `place`, `roll` | What the group keeps for each member, and who the members are |
//! | `turn`, `view` | A member's part in a leg, and its fences as solids |
//! | `member` | A whole frame, for those who keep their characters in a slice |

mod fence;
mod figure;
mod member;
mod neighbours;
mod place;
mod roll;
mod sighting;
mod turn;
mod view;

use std::time::Duration;

use anyhz::{Clock, Error};

pub(crate) use self::figure::Figure;
pub use self::member::Member;
use self::neighbours::Neighbours;
use self::place::{Meeting, Place};
pub use self::roll::Roll;
pub use self::sighting::Layers;
pub use self::turn::Turn;

/// [`Group::BEAT`] in seconds.
const BEAT: f64 = Group::BEAT.as_secs_f64();

/// Advances characters together, with the same bits at any frame rate and in any order.
///
/// It owns no characters: its members are those that it is shown at each beat. With them in a
/// slice, [`advance`](Self::advance) is a whole frame. An engine that keeps them elsewhere plays the
/// frame in legs:
///
/// ```
/// use anyhz::{Floor, Mover, Tuning, World};
/// use anyhz_host::{Character, Frame, Group, Layers};
///
/// let (mut group, mut world) = (Group::default(), &Floor::default() as &dyn World);
/// let mut all = Vec::new();
/// let span = group.begin(2.0)?;
/// for (id, x) in [(1, -3.0), (2, 3.0)] {
///     let mut mover = Mover::new(Tuning::default(), [x, 0.0, 0.0], world)?;
///     mover.set_walk([-x, 0.0])?;
///     let frame = Frame::new(mover.begin_replay(&[], mover.time() + span)?);
///     all.push((id, Character::new(mover, None), frame));
/// }
///
/// while group.next_leg(|roll| all.iter().for_each(|it| roll.add(it.0, Layers::ALL, &it.1))) {
///     for (id, character, frame) in &mut all {
///         let turn = group.turn(*id, character, world);
///         while let Some(event) = frame.next_in(&mut group, turn, character, &mut world) {
///             println!("{id}: {}", event.kind.name());
///         }
///     }
/// }
/// assert!((all[1].1.mover.position().x - 0.4).abs() < 0.002);
/// # Ok::<(), anyhz::Error>(())
/// ```
///
/// A clone, with clones of the members, is a snapshot.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "crowd")]
pub struct Group {
    /// The end of the latest leg.
    time: Duration,
    /// Carries the parts of a nanosecond from frame to frame.
    clock: Clock,
    /// The last beat at which the members looked at each other.
    beat: Option<Duration>,
    are_layers_mutual: bool,
    /// In order of id.
    places: Vec<Place>,
    #[cfg_attr(feature = "serde", serde(skip))]
    frame: Progress,
    #[cfg_attr(feature = "serde", serde(skip))]
    neighbours: Neighbours,
    #[cfg_attr(feature = "serde", serde(skip))]
    meeting: Meeting,
}

/// How far the current frame has got.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// What is still to play.
    left: Duration,
    /// The length of the latest leg.
    leg: Duration,
    is_new: bool,
    /// The place of the member that had the last turn.
    last: usize,
}

impl Group {
    /// The time between two looks. A new member, a teleport or a change of layers counts from the
    /// next.
    pub const BEAT: Duration = Duration::from_millis(8);

    /// One in which two members meet only if each has the other in its mask, as in Avian and Rapier.
    /// By default a member is blocked by all that its own mask has, as in Godot.
    pub fn with_mutual_layers() -> Self {
        Self { are_layers_mutual: true, ..Self::default() }
    }

    /// The time on its clock, which starts at zero. Members' own clocks may differ from it.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Begins a frame of `dt` seconds, from zero to a day, and gives its length in whole
    /// nanoseconds. Each member's own frame must be that long.
    pub fn begin(&mut self, dt: f64) -> Result<Duration, Error> {
        let before = self.clock;
        self.clock = before.after(dt)?;
        self.begin_span(self.clock.time() - before.time())
    }

    /// As [`begin`](Self::begin), for a host whose frames are whole nanoseconds.
    pub fn begin_span(&mut self, span: Duration) -> Result<Duration, Error> {
        Clock::default().after(span.as_secs_f64())?;
        Error::check_range("time", self.time.as_secs_f64(), 0.0, MAX_SECONDS)?;
        (self.frame.left, self.frame.is_new) = (span, true);
        Ok(span)
    }

    /// Starts the next leg of the frame, or gives `false` if there is none. Each member then takes
    /// its [`turn`](Self::turn), in any order.
    ///
    /// At a beat it calls `show`, which must [add](Roll::add) every member.
    pub fn next_leg(&mut self, show: impl FnOnce(&mut Roll)) -> bool {
        let is_new = std::mem::take(&mut self.frame.is_new);
        if self.frame.left.is_zero() && !is_new {
            return false;
        }
        let into_beat = Duration::from_nanos((self.time.as_nanos() % Self::BEAT.as_nanos()) as u64);
        self.frame.leg = self.frame.left.min(Self::BEAT - into_beat);
        if into_beat.is_zero() && is_new {
            // Input that waits for this instant comes before the look, as it does within a frame.
            self.frame.leg = Duration::ZERO;
        } else if into_beat.is_zero() {
            self.look(show);
        }
        self.time += self.frame.leg;
        self.frame.left -= self.frame.leg;
        true
    }

    /// Replaces each id, and the number of each solid that a member stands on, for a state that goes
    /// to a peer with other numbers. Do the same by `Mover::renumber_solids`.
    pub fn renumber(&mut self, mut renumber: impl FnMut(u64) -> u64) {
        self.places.iter_mut().for_each(|place| place.renumber(&mut renumber));
        roll::sort(&mut self.places);
    }

    /// A number that two peers compare at the same [`time`](Self::time), to learn whether they
    /// agree. Neither ids nor the order of the `members` count.
    #[cfg(feature = "compact")]
    pub fn checksum<'a>(&self, members: impl IntoIterator<Item = &'a crate::Character>) -> u32 {
        // Sums of CRCs could cancel, as a CRC is linear.
        let mixed = |sum: u32| (sum ^ sum >> 16).wrapping_mul(0x9E37_79B1).rotate_left(13);
        let each = members
            .into_iter()
            .map(|member| member.mover.checksum_with(&(self.time, member.moves)).map_or(0, mixed));
        each.fold(0, u32::wrapping_add)
    }

    fn look(&mut self, show: impl FnOnce(&mut Roll)) {
        Roll::call(&mut self.places, show);
        self.neighbours.update(self.places.iter().map(|place| place.seen.range()));
        for index in 0..self.places.len() {
            Place::rank(&mut self.places, index, self.neighbours.of(index));
        }
        for index in 0..self.places.len() {
            let near = self.neighbours.of(index);
            if Place::is_disturbed(&self.places, index, near) {
                self.meeting.hold(&self.places, index, near, self.are_layers_mutual);
                self.places[index].take(&self.meeting);
            }
        }
        self.beat = Some(self.time);
    }
}

/// A mover's clock stops here too, after three centuries.
const MAX_SECONDS: f64 = 1e10;
