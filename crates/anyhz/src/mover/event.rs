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

impl Event {
    /// One that something other than the mover reports.
    pub fn new(time: Duration, position: DVec3, kind: EventKind) -> Self {
        Self { time, position, kind }
    }
}

/// All that an event can carry, side by side. Each kind has some of it, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Detail {
    /// In m/s.
    pub impact_speed: Option<f64>,
    /// What the body met.
    pub contact: Option<Contact>,
    /// Of a timer, a button, a move, a mark or a state.
    pub name: Option<Name>,
    /// What the body entered or left.
    pub zone: Option<Zone>,
}

/// Declares each kind with its help, what it carries of a [`Detail`], and its name. One that only
/// an [`Advance`](crate::Advance) reports ends in `for moves`.
macro_rules! events {
    ($(
        $(#[doc = $help:literal])+
        $(#[non_exhaustive] $record:ident { $($(#[$field_help:meta])+ $field:ident: $type:ty,)+ })?
        $($plain:ident $(($only:ident: $only_type:ty))?)?
        => $name:literal $(for $audience:ident)?,
    )+) => {
        /// What happened in an [`Event`].
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum EventKind {$(
            $(#[doc = $help])+
            $(#[non_exhaustive] $record { $($(#[$field_help])+ $field: $type,)+ })?
            $($plain $(($only_type))?)?,
        )+}

        enum Place { $($($record)? $($plain)?,)+ }

        impl EventKind {
            /// How many kinds there are.
            pub const COUNT: usize = [$($name),+].len();

            /// One of each kind, in order and carrying defaults, with its doc comment.
            pub fn all() -> [(Self, &'static str); Self::COUNT] {
                [$((
                    $(Self::$record { $($field: Default::default()),+ })?
                    $(Self::$plain $((<$only_type>::default()))?)?,
                    concat!($($help, "\n"),+),
                )),+]
            }

            /// Its place in [`all`](Self::all), which may differ in another release.
            pub fn place(&self) -> usize {
                match self {$(
                    $(Self::$record { .. } => Place::$record as usize,)?
                    $(Self::$plain { .. } => Place::$plain as usize,)?
                )+}
            }

            /// Its name in files, such as `"left_ground"`.
            pub fn name(&self) -> &'static str {
                [$($name),+][self.place()]
            }

            /// Whether only an [`Advance`](crate::Advance) reports it, and [`Events`](crate::Events)
            /// does not.
            pub fn is_for_moves(&self) -> bool {
                [$(!concat!($(stringify!($audience))?).is_empty()),+][self.place()]
            }

            /// What it carries.
            pub fn detail(&self) -> Detail {
                let none = Detail::default();
                match *self {$(
                    $(Self::$record { $($field),+ } => Detail { $($field: Some($field),)+ ..none },)?
                    $(Self::$plain $(($only))? => Detail { $($only: Some($only),)? ..none },)?
                )+}
            }
        }
    };
}

events! {
    /// It jumped.
    Jumped => "jumped",
    /// It dashed.
    Dashed => "dashed",
    /// It walked off the ground, or was lifted off it.
    LeftGround => "left_ground",
    /// It came down on ground that it can stand on.
    #[non_exhaustive]
    Landed {
        /// The speed of the fall that was stopped, in m/s.
        impact_speed: f64,
        /// What it landed on.
        contact: Contact,
    } => "landed",
    /// It met a wall, a ceiling or a steep slope. Sliding on along it, over seams and round
    /// curves, is the same contact.
    #[non_exhaustive]
    Contact {
        /// How fast the two were closing, in m/s.
        impact_speed: f64,
        /// What it met.
        contact: Contact,
    } => "contact",
    /// It is caught between surfaces that it cannot stand on. It can still steer and jump.
    Wedged => "wedged",
    /// Solids leave it no room. Until they do, it can only walk by a way that is open.
    Crushed => "crushed",
    /// Gravity has ended a rise.
    Apex => "apex" for moves,
    /// It no longer touches any wall.
    LeftWall => "left_wall" for moves,
    /// One of the game's [timers](crate::Mover::start_timer) has run out.
    TimerEnded(name: Name) => "timer_ended",
    /// One of the game's [buttons](crate::Mover::set_button) went down.
    Pressed(name: Name) => "pressed",
    /// One of the game's buttons came up.
    Released(name: Name) => "released",
    /// It found no way on within its limit of work, and stops for 8 ms before it tries again.
    Stalled => "stalled" for moves,
    /// It came to touch a zone.
    EnteredZone(zone: Zone) => "entered_zone",
    /// It is clear of a zone.
    LeftZone(zone: Zone) => "left_zone",
    /// A move has [started](crate::Mover::announce). This is the cue for its animation and sound.
    MoveStarted(name: Name) => "move_started",
    /// A move has ended.
    MoveEnded(name: Name) => "move_ended",
    /// Jump was pressed with nothing to jump from. The press waits for a landing.
    JumpRefused => "jump_refused" for moves,
    /// Something that a move may depend on is different: what is held, the game's tuning, a
    /// velocity or position that was set, or that the body touches a wall.
    Changed => "changed" for moves,
    /// A motion has come to one of its [marks](crate::Motion::marked).
    Marked(name: Name) => "marked",
    /// It has stopped at the point that it was told to [walk to](crate::Mover::walk_to).
    Arrived => "arrived",
    /// Its animation state has become the one of this name. Only a character with an animator has this.
    AnimationChanged(name: Name) => "animation_changed",
    /// It has walked one more step. Only a character with an animator has this.
    Footstep => "footstep",
}

/// Where the body touches a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The point that touches.
    pub point: DVec3,
    /// The unit direction from the solid toward the body.
    pub normal: DVec3,
    /// The solid's number, as the [`World`](crate::World) gave it.
    pub solid: u64,
    /// The solid's velocity at the point, in m/s.
    pub velocity: DVec3,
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
    /// A teleport put it on the ground.
    Landed,
    Arrived,
}

impl Action {
    /// Its event, for a body whose ground is met at `contact`.
    pub fn kind(self, contact: Contact) -> EventKind {
        match self {
            Self::Jumped => EventKind::Jumped,
            Self::Dashed => EventKind::Dashed,
            Self::LeftGround => EventKind::LeftGround,
            Self::Pressed(name) => EventKind::Pressed(name),
            Self::Released(name) => EventKind::Released(name),
            Self::JumpRefused => EventKind::JumpRefused,
            Self::Started(name) => EventKind::MoveStarted(name),
            Self::Ended(name) => EventKind::MoveEnded(name),
            Self::Arrived => EventKind::Arrived,
            Self::Landed => EventKind::Landed { impact_speed: 0.0, contact },
        }
    }
}

/// Events on their way to the caller. One step of the mover makes fewer than it can hold.
#[derive(Debug, Default)]
pub struct Outbox(arrayvec::ArrayVec<Event, { MAX_ATTEMPTS + 6 }>);

impl Outbox {
    pub fn push(&mut self, event: Event) {
        _ = self.0.try_push(event);
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.0.pop_at(0)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
