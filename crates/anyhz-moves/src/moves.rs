//! A set of moves.

use anyhz::glam::DVec3;
use anyhz::{Error, Event, EventKind, Mode, Move, Mover, World};

use crate::memory::{Past, Record};
use crate::moment::Moment;
use crate::rules::*;
use crate::turns::{Slot, take_turns};

macro_rules! moves {
    ($($field:ident: $type:ident,)+) => {
        /// The moves that a character has, with their memory. It starts with none.
        ///
        /// Those from `fly` to `wall_slide` are states. The body is in one at a time, and an earlier
        /// one takes over from a later. The rest go with any. Each reports
        /// [`MoveStarted`](EventKind::MoveStarted) and [`MoveEnded`](EventKind::MoveEnded) under its
        /// field's name, and adjusts the game's tuning in between.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
        pub struct Moves {
            $(
                #[doc = concat!("See [`", stringify!($type), "`].")]
                pub $field: Option<$type>,
            )+
            memory: Memory,
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
        struct Memory {
            past: Past,
            $($field: Record,)+
        }

        anyhz::settings!(@describe Moves, "", $(
            $field: anyhz::describe::Setting::new::<$type>($type::NAME, "")
        ),+);

        impl Moves {
            /// The names of the moves that it has.
            pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
                [$(self.$field.map(|_| $type::NAME)),+].into_iter().flatten()
            }

            /// The names of the moves that are going on.
            pub fn active(&self) -> impl Iterator<Item = &'static str> + use<> {
                [$(self.memory.$field.is_active.then_some($type::NAME)),+].into_iter().flatten()
            }

            fn validate_each(&self) -> Result<(), Error> {
                $(self.$field.iter().try_for_each($type::validate)?;)+
                Ok(())
            }

            fn slots(&mut self) -> [Slot<'_>; [$($type::NAME),+].len()] {
                [$(Slot {
                    name: $type::NAME,
                    rule: self.$field.as_ref().map(|rule| rule as _),
                    record: &mut self.memory.$field,
                }),+]
            }
        }
    };
}

crate::each_move!(moves);

impl Moves {
    /// The one timer of the mover's that the moves use.
    pub const TIMER: &'static str = "anyhz_moves";

    /// Checks every setting, and that the moves suit each other and a body in this `mode`.
    pub fn validate(&self, mode: Mode) -> Result<(), Error> {
        self.validate_each()?;
        if self.swim.zip(self.ladder).is_some_and(|(swim, ladder)| swim.layer == ladder.layer) {
            return Err(Error::conflict(Swim::NAME, Ladder::NAME, "they have the same layer"));
        }
        if self.wall_run.is_some() && mode != Mode::Free {
            return Err(Error::conflict(
                WallRun::NAME,
                "a 2D mode",
                "there is no way along a wall",
            ));
        }
        let stops_in_time = |slide: &Slide| {
            Error::check_range("slide.end_speed", slide.end_speed, 0.0, slide.speed)
        };
        self.slide.iter().try_for_each(stops_in_time)
    }

    /// Makes a change of settings act now. Otherwise it acts at the mover's next event.
    pub fn refresh(&mut self, mover: &mut Mover, world: &dyn World) -> Result<(), Error> {
        self.hear(EventKind::Changed, mover, world)
    }

    /// Gives back air jumps, air dashes and wall runs, as ground does. It is for a pickup or a pad.
    pub fn refill(&mut self) {
        let Memory { air_jump, dash, wall_run, .. } = &mut self.memory;
        (air_jump.uses, dash.uses, wall_run.uses) = (0, 0, 0);
    }

    /// How many dashes are saved up, if they are limited by [`charges`](Dash::charges).
    pub fn dash_charges(&self, mover: &Mover) -> Option<u32> {
        let dash = self.dash.filter(|dash| dash.charges > 0)?;
        Some(dash.charges_at(mover.time(), self.memory.past.dash_charged_at))
    }

    /// Takes the settings of `other`, and keeps what these moves remember.
    pub fn adopt(&mut self, other: &Self) {
        *self = Self { memory: self.memory, ..*other };
    }

    /// Where the grapple is hooked, as of the last event. On a solid that moves, draw its rope to the
    /// anchor of the mover's [tether](Mover::tether).
    pub fn grapple_anchor(&self) -> Option<DVec3> {
        self.memory.grapple.is_active.then_some(self.memory.grapple.vector)
    }

    fn hear(
        &mut self,
        event: EventKind,
        mover: &mut Mover,
        world: &dyn World,
    ) -> Result<(), Error> {
        self.validate(mover.tuning().mode)?;
        let (past, anchor) = (self.memory.past, self.grapple_anchor());
        let mut now =
            Moment { mover, world, event, past, record: Record::default(), is_borne: false };
        now.remember();
        let outcome = take_turns(&mut self.slots(), &mut now);
        self.memory.past = now.past;
        // A rope must not outlive its grapple, even one that was taken away.
        if anchor.is_some() && self.grapple_anchor().is_none() {
            mover.set_tether(None)?;
        }
        outcome
    }
}

impl Move for Moves {
    fn react(&mut self, event: &Event, mover: &mut Mover, world: &dyn World) -> Result<(), Error> {
        self.hear(event.kind, mover, world)
    }
}
