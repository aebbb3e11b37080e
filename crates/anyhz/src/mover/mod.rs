//! The character controller.
//!
//! Frames read the motion and never change it. A [`State`] is the body at the start of a segment,
//! and a [`Plan`] is the path from there, already swept through the world. A frame only moves the
//! clock along the plan. The state moves when a plan runs out or an input changes something.
//!
//! | Job | Modules |
//! |---|---|
//! | The laws of motion | `steering`, `fall`, `input` |
//! | A path from a state | `segment`, `walls`, `bounds` |
//! | Fitting the path to the world | `plan`, `follow`, `survey`, `touch`, `place` |
//! | Reading the world | `probe`, `footing`, `surface`, `shape` |

mod bounds;
mod event;
mod events;
mod fall;
mod follow;
mod footing;
mod input;
mod place;
mod plan;
mod probe;
mod segment;
mod shape;
#[cfg(feature = "serde")]
mod snapshot;
mod state;
mod steering;
mod surface;
mod survey;
mod touch;
mod walls;

use core::time::Duration;

use glam::{DVec2, DVec3};
use tinyvec::ArrayVec;

use self::event::Outbox;
pub use self::event::{Contact, Event, EventKind};
pub use self::events::Events;
pub use self::input::Input;
use self::input::{Action, effective_walk};
use self::plan::Plan;
use self::state::State;
use self::survey::Stop;
use crate::clock::{self, Clock, Nanos};
use crate::cooldown::Cooldown;
use crate::error::{Error, no_longer_than};
use crate::tuning::Tuning;
use crate::world::World;

/// The furthest from the origin that a body can be put, in metres. `f64` resolves 0.1 µm there.
pub(crate) const MAX_DISTANCE: f64 = 1e9;

/// The highest speed, in m/s: a millimetre per tick of the clock.
const MAX_SPEED: f64 = 1e6;

/// Events that inputs can leave for the next advance. Only dashes with no cooldown could make more.
const MAX_ACTIONS: usize = 14;

/// A character whose path is the same, bit for bit, at any frame rate.
///
/// The body is an upright capsule, and its position is its lowest point. Inputs take effect at
/// [`time`](Self::time). To time one within a frame, use [`replay`](Self::replay).
///
/// A mover is plain data. A copy is a snapshot, and advancing a copy is a prediction.
#[doc(alias = "CharacterController", alias = "CharacterBody3D")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    clock: Clock,
    state: State,
    /// `None` from a change of state until time next passes. Planning any sooner would let a frame
    /// of no length come between two inputs of one instant.
    plan: Option<Plan>,
    actions: ArrayVec<[Action; MAX_ACTIONS]>,
}

impl Mover {
    /// A body at rest at time zero, placed as by [`teleport`](Self::teleport).
    pub fn new(
        tuning: Tuning,
        position: impl Into<DVec3>,
        world: &dyn World,
    ) -> Result<Self, Error> {
        tuning.validate()?;
        let mut state = State { tuning, ..State::default() };
        state.controls.dash.set_period(tuning.dash_cooldown)?;
        let mut mover =
            Self { clock: Clock::default(), state, plan: None, actions: ArrayVec::new() };
        mover.teleport(position, DVec3::ZERO, world)?;
        Ok(mover)
    }

    /// Moves on by one frame of `dt` seconds, from zero to a day.
    ///
    /// What is left over from whole nanoseconds is carried, so the clock does not drift.
    #[doc(alias = "move_and_slide", alias = "update", alias = "step")]
    pub fn advance<'a>(
        &'a mut self,
        dt: impl Into<f64>,
        world: &'a dyn World,
    ) -> Result<Events<'a>, Error> {
        let end = self.clock.after(dt.into())?;
        Ok(Events::new(self, world, &[], end))
    }

    /// Moves on to `time`.
    pub fn advance_to<'a>(
        &'a mut self,
        time: Duration,
        world: &'a dyn World,
    ) -> Result<Events<'a>, Error> {
        self.replay(&[], time, world)
    }

    /// Moves on to `until`, applying each input at its own time on the way.
    ///
    /// The inputs must be in order, from [`time`](Self::time) to `until`. This is both a frame
    /// with timestamped input and the replay after a rollback.
    ///
    /// ```
    /// use anyhz::{EventKind, Floor, Input, Mover, Tuning};
    /// use std::time::Duration;
    ///
    /// let (world, ms) = (Floor::default(), Duration::from_millis);
    /// let mut mover = Mover::new(Tuning::default(), [0.0; 3], &world)?;
    /// let tap = [(ms(3), Input::Jump(true)), (ms(9), Input::Jump(false))];
    /// let events: Vec<_> = mover.replay(&tap, ms(16), &world)?.map(|e| (e.time, e.kind)).collect();
    /// assert_eq!(events, [(ms(3), EventKind::Jumped)]);
    /// # Ok::<(), anyhz::Error>(())
    /// ```
    pub fn replay<'a>(
        &'a mut self,
        inputs: &'a [(Duration, Input)],
        until: Duration,
        world: &'a dyn World,
    ) -> Result<Events<'a>, Error> {
        let mut reached = self.clock;
        for (time, input) in inputs {
            input.validate()?;
            reached = reached.at(*time)?;
        }
        reached.at(until)?;
        let end = self.clock.at(until)?;
        Ok(Events::new(self, world, inputs, end))
    }

    /// The next landing within `seconds`, if the input stays as it is. The mover is not touched.
    pub fn predict_landing(
        &self,
        seconds: impl Into<f64>,
        world: &dyn World,
    ) -> Result<Option<Event>, Error> {
        let mut future = *self;
        let mut events = future.advance(seconds, world)?;
        let landing = events.find(|event| matches!(event.kind, EventKind::Landed { .. }));
        events.stop();
        Ok(landing)
    }

    /// Holds a walk direction, as x and z. A length over 1 is cut to 1.
    pub fn set_walk(&mut self, walk: impl Into<DVec2>) -> Result<(), Error> {
        self.apply(Input::Walk(walk.into()))
    }

    /// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
    pub fn set_jump(&mut self, held: bool) {
        self.apply_valid(Input::Jump(held));
    }

    /// Holds or releases crouch. After a release, the body stands as soon as there is room.
    pub fn set_crouch(&mut self, held: bool) {
        self.apply_valid(Input::Crouch(held));
    }

    /// Dashes along a direction of any length, as x and z. During the cooldown it does nothing.
    pub fn dash(&mut self, direction: impl Into<DVec2>) -> Result<(), Error> {
        self.apply(Input::Dash(direction.into()))
    }

    /// Adds to the velocity, in m/s. On the ground, an upward part lifts the body off and a
    /// downward part is dropped.
    #[doc(alias = "knockback")]
    pub fn add_impulse(&mut self, impulse: impl Into<DVec3>) -> Result<(), Error> {
        self.apply(Input::Impulse(impulse.into()))
    }

    /// Applies any input now. The next advance reports the events that it causes.
    pub fn apply(&mut self, input: Input) -> Result<(), Error> {
        input.validate()?;
        self.apply_valid(input);
        Ok(())
    }

    /// Puts the body somewhere else, keeping its clock, held input and cooldown.
    ///
    /// Inside a solid, it is moved to the nearest room. On walkable ground and not rising, it is
    /// grounded, with no landing.
    pub fn teleport(
        &mut self,
        position: impl Into<DVec3>,
        velocity: impl Into<DVec3>,
        world: &dyn World,
    ) -> Result<(), Error> {
        let position = no_longer_than("position", position.into(), MAX_DISTANCE)?;
        let velocity = no_longer_than("velocity", velocity.into(), MAX_SPEED)?;
        self.end_segment();
        self.state.place(position, velocity, world);
        Ok(())
    }

    /// Changes the tuning from now on.
    pub fn set_tuning(&mut self, tuning: Tuning) -> Result<(), Error> {
        tuning.validate()?;
        if tuning != self.state.tuning {
            self.end_segment();
            let state = &mut self.state;
            state.controls.dash.set_period(tuning.dash_cooldown)?;
            if core::mem::replace(&mut state.tuning, tuning).mode != tuning.mode {
                state.let_go();
                state.velocity = tuning.mode.confine(state.velocity);
                state.controls.walk = effective_walk(state.controls.walk, tuning.mode);
            }
        }
        Ok(())
    }

    /// Makes the mover look at the world again now. It sweeps up to 0.1 s ahead, so call this when
    /// a solid near it appears, vanishes or changes its velocity.
    ///
    /// This is an input like any other: the path depends on when it is called.
    pub fn world_changed(&mut self) {
        self.end_segment();
    }

    /// The time since the mover was made.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.clock.now)
    }

    /// The lowest point of the body.
    pub fn position(&self) -> DVec3 {
        self.motion().0
    }

    /// The velocity, in m/s. It includes the motion of a platform. It leaves out the rise and fall
    /// of slopes and steps, so on still ground its y is zero.
    pub fn velocity(&self) -> DVec3 {
        self.motion().1
    }

    /// Whether the body is standing on something.
    #[doc(alias = "is_on_floor")]
    pub fn is_grounded(&self) -> bool {
        self.state.grounded
    }

    /// What the body is standing on. In [`Mode::TopDown`](crate::Mode::TopDown) that is nothing.
    pub fn ground(&self) -> Option<Contact> {
        let ground = self.state.ground.filter(|_| self.state.grounded)?;
        Some(ground.contact(self.position(), self.state.shape()))
    }

    /// Whether the body is crouching, by choice or for lack of room.
    pub fn is_crouching(&self) -> bool {
        self.state.crouching
    }

    /// A copy of the dash's cooldown, for a bar on the screen.
    pub fn dash_cooldown(&self) -> Cooldown {
        self.state.dash_at(self.clock.now)
    }

    /// The tuning in force.
    pub fn tuning(&self) -> &Tuning {
        &self.state.tuning
    }

    /// The position and velocity at the clock's time.
    fn motion(&self) -> (DVec3, DVec3) {
        let State { time, position, velocity, .. } = self.state;
        match &self.plan {
            Some(plan) => {
                let (moved, velocity) = plan.segment.at(self.clock.now - time);
                (position + moved, velocity)
            }
            None => (position, velocity),
        }
    }

    /// Brings the state up to the clock, so that it can be changed.
    fn end_segment(&mut self) {
        let (position, velocity) = self.motion();
        self.state.move_to(self.clock.now, position, velocity);
        self.plan = None;
    }

    fn apply_valid(&mut self, input: Input) {
        if self.state.is_changed_by(input, self.clock.now) {
            self.end_segment();
            if let Some(action) = self.state.apply(input) {
                self.actions.try_push(action);
            }
        }
    }

    fn pop_action(&mut self) -> Option<Event> {
        (!self.actions.is_empty()).then(|| self.state.event(self.actions.remove(0).into()))
    }

    /// Does one piece of work toward a later time: makes a plan, or follows it.
    fn step_toward(&mut self, goal: Nanos, world: &dyn World, outbox: &mut Outbox) {
        let Some(plan) = &self.plan else {
            self.plan = Some(self.state.plan(world, outbox));
            return;
        };
        let end = self.state.time + plan.stop.span;
        self.clock.now = goal.min(end);
        if self.clock.now == end {
            let Stop { span, surface } = plan.stop;
            self.end_segment();
            if let Some(surface) = surface {
                let surface = surface.later(clock::seconds(span));
                self.state.touch(&self.state.probe(world), surface, outbox);
            }
        }
    }
}
