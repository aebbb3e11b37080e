use core::time::Duration;

use glam::DVec3;

use super::name::Name;
use crate::limits::MAX_ATTEMPTS;
use crate::world::Zone;

/// Something that happened to the body, at its true time and not its frame's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// When, on the mover's clock.
    pub time: Duration,
    /// Where the body was.
    pub position: DVec3,
    /// What happened.
    pub kind: EventKind,
}

/// What happened in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It jumped.
    Jumped,
    /// It dashed.
    Dashed,
    /// It walked off the ground, or an impulse lifted it off.
    LeftGround,
    /// It came down on ground that it can stand on.
    #[non_exhaustive]
    Landed {
        /// The speed of the fall that was stopped, in m/s.
        impact_speed: f64,
        /// What it landed on.
        contact: Contact,
    },
    /// It met a wall, a ceiling or a steep slope. Sliding on along it, over seams and round
    /// curves, is the same contact.
    #[non_exhaustive]
    Contact {
        /// How fast the two were closing, in m/s.
        impact_speed: f64,
        /// What it met.
        contact: Contact,
    },
    /// It is caught between surfaces that it cannot stand on. It can still steer and jump.
    Wedged,
    /// Solids leave it no room. It holds still until they do.
    Crushed,
    /// Gravity has ended a rise.
    Apex,
    /// It no longer touches any wall.
    LeftWall,
    /// One of the game's [timers](crate::Mover::start_timer) has run out.
    TimerEnded(Name),
    /// One of the game's [buttons](crate::Mover::set_button) went down.
    Pressed(Name),
    /// One of the game's buttons came up.
    Released(Name),
    /// It found no way on within its limit of work, and stops for 8 ms before it tries again.
    Stalled,
    /// It came to touch a zone.
    EnteredZone(Zone),
    /// It is clear of a zone.
    LeftZone(Zone),
    /// A move [announced](crate::Mover::announce) that it has started.
    MoveStarted(Name),
    /// A move announced that it has ended.
    MoveEnded(Name),
    /// Jump was pressed with nothing to jump from. The press waits for a landing.
    JumpRefused,
    /// Something that a move may depend on is different: what is held, the game's tuning, a
    /// velocity or position that was set, or that the body touches a wall.
    Changed,
}

impl EventKind {
    /// Whether only an [`Advance`](crate::Advance) reports it, and [`Events`](crate::Events) does
    /// not. Those are `Apex`, `LeftWall`, `Stalled`, `JumpRefused` and `Changed`.
    pub fn is_for_moves(&self) -> bool {
        matches!(
            self,
            Self::Apex | Self::LeftWall | Self::Stalled | Self::JumpRefused | Self::Changed
        )
    }
}

/// Where the body touches a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The point that touches.
    pub point: DVec3,
    /// The unit direction from the solid toward the body.
    pub normal: DVec3,
    /// The solid's number, as the [`World`](crate::World) gave it.
    pub solid: u64,
}

/// An event that an input caused, waiting for the next advance to report it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Jumped,
    Dashed,
    LeftGround,
    Pressed(Name),
    Released(Name),
    JumpRefused,
    Started(Name),
    Ended(Name),
}

impl From<Action> for EventKind {
    fn from(action: Action) -> Self {
        match action {
            Action::Jumped => Self::Jumped,
            Action::Dashed => Self::Dashed,
            Action::LeftGround => Self::LeftGround,
            Action::Pressed(name) => Self::Pressed(name),
            Action::Released(name) => Self::Released(name),
            Action::JumpRefused => Self::JumpRefused,
            Action::Started(name) => Self::MoveStarted(name),
            Action::Ended(name) => Self::MoveEnded(name),
        }
    }
}

/// Events on their way to the caller. One step of the mover makes fewer than it can hold. Most frames
/// make none, so the list is not filled in until the first.
#[derive(Debug, Default)]
pub struct Outbox(Option<tinyvec::ArrayVec<[Option<Event>; MAX_ATTEMPTS + 6]>>);

impl Outbox {
    pub fn push(&mut self, event: Event) {
        self.0.get_or_insert_default().try_push(Some(event));
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.0.as_mut().filter(|list| !list.is_empty())?.remove(0)
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }
}
