//! The character controller. Each room uses only those in the rows above it.
//!
//! | Room | Knows | Never knows |
//! |---|---|---|
//! | `law` | A start and some settings, giving a curve | The world, buttons |
//! | `contact` | Planes, support and footing | Buttons, jump timers |
//! | `controls` | Walk, jump, dash and crouch, giving a law and changes of velocity | How a sweep is made |
//! | `advance` | The order of things within an instant | |
//! | `snapshot` | A frozen struct for each stored version | |

mod advance;
mod contact;
mod controls;
mod event;
mod input;
mod law;
#[cfg(feature = "serde")]
mod snapshot;
mod tolerance;

use core::time::Duration;

use glam::{DVec2, DVec3};

pub use self::advance::Events;
use self::advance::{State, Timeline};
pub use self::event::{Contact, Event, EventKind};
pub use self::input::Input;
use crate::cooldown::Cooldown;
use crate::error::{Error, no_longer_than};
use crate::limits::{MAX_DISTANCE, MAX_SPEED};
use crate::tuning::Tuning;
use crate::world::World;

/// A character whose path is the same, bit for bit, at any frame rate.
///
/// The body is an upright capsule, and its position is its lowest point. Inputs take effect at
/// [`time`](Self::time). To time one within a frame, use [`replay`](Self::replay).
///
/// A mover is plain data. A copy is a snapshot, and advancing a copy is a prediction.
#[doc(alias = "CharacterController", alias = "CharacterBody3D")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Mover {
    timeline: Timeline,
}

impl Mover {
    /// A body at rest at time zero, placed as by [`teleport`](Self::teleport).
    pub fn new(
        tuning: Tuning,
        position: impl Into<DVec3>,
        world: &dyn World,
    ) -> Result<Self, Error> {
        tuning.validate()?;
        let mut mover = Self { timeline: Timeline::new(State::new(tuning)) };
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
        let end = self.timeline.clock.after(dt.into())?;
        Ok(Events::new(&mut self.timeline, world, &[], end))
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
        let mut reached = self.timeline.clock;
        for (time, input) in inputs {
            input.validate()?;
            reached = reached.at(*time)?;
        }
        reached.at(until)?;
        let end = self.timeline.clock.at(until)?;
        Ok(Events::new(&mut self.timeline, world, inputs, end))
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
        self.timeline.apply(&Input::Jump(held));
    }

    /// Holds or releases crouch. After a release, the body stands as soon as there is room.
    pub fn set_crouch(&mut self, held: bool) {
        self.timeline.apply(&Input::Crouch(held));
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
        self.timeline.apply(&input);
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
        self.timeline.end_segment().place(position, velocity, world);
        Ok(())
    }

    /// Changes the tuning from now on.
    pub fn set_tuning(&mut self, tuning: Tuning) -> Result<(), Error> {
        tuning.validate()?;
        if tuning != *self.tuning() {
            self.timeline.end_segment().set_tuning(tuning);
        }
        Ok(())
    }

    /// Makes the mover look at the world again now. It sweeps up to 0.1 s ahead, so call this when
    /// a solid near it appears, vanishes or changes its velocity.
    ///
    /// This is an input like any other: the path depends on when it is called.
    pub fn world_changed(&mut self) {
        self.timeline.end_segment();
    }

    /// The time since the mover was made.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.timeline.clock.now)
    }

    /// The lowest point of the body.
    pub fn position(&self) -> DVec3 {
        self.timeline.motion().0
    }

    /// The velocity, in m/s. It includes the motion of a platform. It leaves out the rise and fall
    /// of slopes and steps, so on still ground its y is zero.
    pub fn velocity(&self) -> DVec3 {
        self.timeline.motion().1
    }

    /// Whether the body is standing on something.
    #[doc(alias = "is_on_floor")]
    pub fn is_grounded(&self) -> bool {
        self.timeline.state.body.is_grounded()
    }

    /// What the body is standing on. In [`Mode::TopDown`](crate::Mode::TopDown) that is nothing.
    pub fn ground(&self) -> Option<Contact> {
        let body = &self.timeline.state.body;
        let ground = body.ground().filter(|_| body.is_grounded())?;
        Some(ground.contact(self.position(), body.shape()))
    }

    /// Whether the body is crouching, by choice or for lack of room.
    pub fn is_crouching(&self) -> bool {
        self.timeline.state.controls.crouching
    }

    /// A copy of the dash's cooldown, for a bar on the screen.
    pub fn dash_cooldown(&self) -> Cooldown {
        self.timeline.state.controls.dash_after(self.timeline.elapsed())
    }

    /// The tuning in force.
    pub fn tuning(&self) -> &Tuning {
        &self.timeline.state.tuning
    }
}
