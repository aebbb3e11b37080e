//! The character controller. Each room uses only those in the rows above it.
//!
//! | Room | Knows | Never knows |
//! |---|---|---|
//! | `law` | A start and some settings, giving a curve | The world, buttons |
//! | `contact` | Planes, support and footing | Buttons, jump timers |
//! | `controls` | Walk, jump, dash and crouch, giving a law and changes of velocity | How a sweep is made |
//! | `advance` | The order of things within an instant | |
//! | `snapshot` | A frozen struct for each stored version | |

mod act;
mod advance;
mod contact;
mod controls;
mod event;
mod frame;
mod guide;
mod input;
mod law;
mod motion;
mod name;
#[cfg(feature = "compact")]
mod peers;
mod pull;
mod read;
mod shown;
#[cfg(feature = "serde")]
mod snapshot;
mod tolerance;

use core::time::Duration;

use glam::{DVec2, DVec3};

pub use self::advance::Events;
use self::advance::{Frame, Outlook, State, Timeline};
use self::controls::Command;
pub use self::event::{Contact, Detail, Event, EventKind};
pub use self::input::Input;
pub use self::law::Tether;
pub use self::motion::{Key, Motion, Play};
pub use self::name::Name;
pub use self::pull::Advance;
pub use self::shown::Shown;
use crate::error::Error;
use crate::math;
use crate::tuning::Tuning;
use crate::world::{self, World};

/// A character whose path is the same, bit for bit, at any frame rate.
///
/// Its position is the lowest point of its axis, along its [up](Self::up). Inputs take effect at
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
        Self::new_at(tuning, position, Duration::ZERO, world)
    }

    /// The same for one that joins a world late, with `time` on its clock.
    pub fn new_at(
        tuning: Tuning,
        position: impl Into<DVec3>,
        time: Duration,
        world: &dyn World,
    ) -> Result<Self, Error> {
        tuning.validate()?;
        let now = u64::try_from(time.as_nanos()).unwrap_or(u64::MAX);
        let mut mover = Self { timeline: Timeline::new(State::new(tuning)) };
        mover.timeline.clock = crate::Clock { now, carry: 0.0 }.checked()?;
        mover.timeline.state.body.time = now;
        mover.teleport(position, DVec3::ZERO, world)?;
        // It was nowhere before, so it has not landed.
        mover.timeline.actions.clear();
        Ok(mover)
    }

    /// Moves on by one frame of `dt` seconds, from zero to a day.
    ///
    /// What is left over from whole nanoseconds is carried, so the clock does not drift.
    #[doc(alias = "move_and_slide", alias = "update", alias = "step")]
    #[inline]
    pub fn advance<'a>(
        &'a mut self,
        dt: impl Into<f64>,
        world: &'a dyn World,
    ) -> Result<Events<'a>, Error> {
        self.timeline.state.check(world)?;
        let frame = Frame::lasting(&mut self.timeline, dt.into())?;
        Ok(Events::new(&mut self.timeline, world, frame))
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
        let frame = Frame::replaying(&self.timeline, inputs, until)?;
        if !inputs.is_empty() {
            self.timeline.rehearse(inputs)?;
        }
        self.timeline.state.check(world)?;
        inputs.iter().try_for_each(|(_, input)| match input {
            Input::Tuning(tuning) | Input::Override(Some(tuning)) => world::check(world, tuning),
            Input::Up(up) => world::check_tilt(world, math::direction(*up) != Some(DVec3::Y)),
            _ => Ok(()),
        })?;
        Ok(Events::new(&mut self.timeline, world, frame))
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

    /// Walks by a stick, as seen from a view that turns. Call it before each advance of `dt` seconds,
    /// with the view's `yaw` as it was just read: in radians about y, with zero facing -z.
    ///
    /// The stick is x to the right and y back, and acts at once. The yaw is taken to be that at the
    /// end of the frame, and the walk turns along a curve through the readings, once in every
    /// [`look_period`](Tuning::look_period). For a timestamped reading, `dt` is zero.
    #[doc(alias = "mouse_look")]
    pub fn steer(
        &mut self,
        stick: impl Into<DVec2>,
        yaw: impl Into<f64>,
        dt: impl Into<f64>,
    ) -> Result<(), Error> {
        self.apply(Input::Steer { stick: stick.into(), yaw: yaw.into(), dt: dt.into() })
    }

    /// Holds the upward part of the walk, from -1 to 1, for a body that is
    /// [`flying`](Tuning::flying). The whole walk is cut to a length of 1.
    pub fn set_climb(&mut self, climb: f64) -> Result<(), Error> {
        self.apply(Input::Climb(climb))
    }

    /// Says where the player is pointing, by a vector of any length. Only moves read it.
    pub fn set_aim(&mut self, aim: impl Into<DVec3>) -> Result<(), Error> {
        self.apply(Input::Aim(aim.into()))
    }

    /// Holds or releases jump. A press jumps, holding glides, and a release cuts the rise.
    pub fn set_jump(&mut self, held: bool) {
        self.timeline.command(Command::Jump(held));
    }

    /// Holds or releases crouch. After a release, the body stands as soon as there is room.
    pub fn set_crouch(&mut self, held: bool) {
        self.timeline.command(Command::Crouch(held));
    }

    /// Drops through the one-way solid that the body stands on. Anywhere else it does nothing.
    pub fn drop_through(&mut self) {
        self.timeline.drop_through();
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

    /// Holds or releases a button of the game's own. A change is an [`EventKind::Pressed`] or
    /// [`EventKind::Released`], and does nothing else. Up to 16 can be held at once.
    pub fn set_button(&mut self, name: &str, held: bool) -> Result<(), Error> {
        self.apply(Input::Button(Name::new(name)?, held))
    }

    /// Applies any input but a teleport or an up now. The next advance reports the events that it causes.
    pub fn apply(&mut self, input: Input) -> Result<(), Error> {
        input.validate()?;
        self.timeline.apply(&input, None)
    }

    /// Puts the body somewhere else, keeping its clock, held input, timers and cooldown.
    ///
    /// Inside a solid, it is moved to the nearest room. On walkable ground and not rising, it is
    /// grounded. Once time has passed, a change of footing is reported as a landing with no speed,
    /// or as leaving the ground.
    pub fn teleport(
        &mut self,
        position: impl Into<DVec3>,
        velocity: impl Into<DVec3>,
        world: &dyn World,
    ) -> Result<(), Error> {
        let teleport = Input::Teleport { position: position.into(), velocity: velocity.into() };
        teleport.validate()?;
        self.timeline.apply(&teleport, Some(world))
    }

    /// Changes the tuning from now on.
    pub fn set_tuning(&mut self, tuning: Tuning) -> Result<(), Error> {
        self.apply(Input::Tuning(tuning))
    }

    /// Makes the mover look at the world again now. It sweeps up to 0.1 s ahead, so call this when
    /// a solid near it appears, vanishes or changes its velocity.
    ///
    /// This is an input like any other: the path depends on when it is called.
    pub fn world_changed(&mut self) {
        self.timeline.end_segment();
    }

    /// Makes the mover look for zones again now, after one has appeared, vanished or moved. It does
    /// not change the path.
    pub fn zones_changed(&mut self) {
        self.timeline.zones.outlook = Outlook::Unknown;
    }

    /// Adds an impulse toward a wall that has just begun to give way, and so must not stop it.
    pub(crate) fn follow_wall(&mut self, impulse: DVec3, world: &dyn World) -> Result<(), Error> {
        self.timeline.end_segment().renew_walls(world);
        self.add_impulse(impulse)
    }
}
