//! What the player and the game can do to the body.

use glam::{DVec2, DVec3};

use super::MAX_SPEED;
use super::event::EventKind;
use super::state::State;
use crate::clock::Nanos;
use crate::error::{Error, finite, no_longer_than};
use crate::math::{self, horizontal, with_height};
use crate::tuning::Mode;

/// A walk vector shorter than this is a stick at rest.
const DEAD_ZONE: f64 = 1e-5;

/// One change of input, as data, for logs and [`Mover::replay`](crate::Mover::replay).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Input {
    /// See [`Mover::set_walk`](crate::Mover::set_walk).
    Walk(DVec2),
    /// See [`Mover::set_jump`](crate::Mover::set_jump).
    Jump(bool),
    /// See [`Mover::dash`](crate::Mover::dash).
    Dash(DVec2),
    /// See [`Mover::add_impulse`](crate::Mover::add_impulse).
    Impulse(DVec3),
    /// See [`Mover::set_crouch`](crate::Mover::set_crouch).
    Crouch(bool),
}

impl Input {
    /// Checks the input, as a [`Mover`](crate::Mover) does on being given it.
    pub fn validate(&self) -> Result<(), Error> {
        match *self {
            Self::Walk(walk) => finite("walk", walk.extend(0.0)).map(drop),
            Self::Dash(DVec2::ZERO) => Err(Error::Zero { name: "dash" }),
            Self::Dash(direction) => finite("dash", direction.extend(0.0)).map(drop),
            Self::Impulse(impulse) => no_longer_than("impulse", impulse, MAX_SPEED).map(drop),
            Self::Jump(_) | Self::Crouch(_) => Ok(()),
        }
    }
}

/// An event that an input caused, waiting for the next advance to report it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Action {
    #[default]
    Jumped,
    Dashed,
    LeftGround,
}

impl From<Action> for EventKind {
    fn from(action: Action) -> Self {
        match action {
            Action::Jumped => Self::Jumped,
            Action::Dashed => Self::Dashed,
            Action::LeftGround => Self::LeftGround,
        }
    }
}

/// The part of a horizontal vector that `mode` allows.
fn allowed(vector: DVec2, mode: Mode) -> DVec2 {
    horizontal(mode.confine(with_height(vector, 0.0)))
}

/// The direction of a vector that is not zero. Scaling first keeps the squares in range.
fn unit(vector: DVec2) -> DVec2 {
    let scaled = vector / vector.abs().max_element();
    scaled / scaled.length()
}

/// The walk vector that the law uses.
pub(super) fn effective_walk(walk: DVec2, mode: Mode) -> DVec2 {
    let walk = allowed(walk, mode);
    match walk.length() {
        ..DEAD_ZONE => DVec2::ZERO,
        ..=1.0 => walk,
        _ => unit(walk),
    }
}

impl State {
    /// Whether `input` at time `now` would do anything. If not, it must not start a segment:
    /// games repeat their input every frame, and the path would depend on the frame rate.
    pub fn is_changed_by(&self, input: Input, now: Nanos) -> bool {
        let mode = self.tuning.mode;
        match input {
            Input::Walk(walk) => effective_walk(walk, mode) != self.controls.walk,
            Input::Jump(held) => held != self.controls.jump,
            Input::Crouch(held) => held != self.controls.crouch,
            Input::Dash(direction) => {
                self.dash_at(now).is_ready() && allowed(direction, mode) != DVec2::ZERO
            }
            Input::Impulse(impulse) => mode.confine(impulse) != DVec3::ZERO,
        }
    }

    /// Applies a valid input that changes something.
    pub fn apply(&mut self, input: Input) -> Option<Action> {
        let mode = self.tuning.mode;
        match input {
            Input::Walk(walk) => self.controls.walk = effective_walk(walk, mode),
            Input::Jump(true) => return self.press_jump(),
            Input::Jump(false) => self.release_jump(),
            Input::Crouch(held) => self.set_crouch(held),
            Input::Dash(direction) => {
                self.controls.dash.try_use();
                self.add_velocity(with_height(
                    unit(allowed(direction, mode)) * self.tuning.dash_speed,
                    0.0,
                ));
                return Some(Action::Dashed);
            }
            Input::Impulse(impulse) => return self.add_impulse(mode.confine(impulse)),
        }
        None
    }

    fn press_jump(&mut self) -> Option<Action> {
        self.controls.jump = true;
        self.controls.pressed_at = Some(self.time);
        let supported = self.grounded
            || self.is_wedged()
            || self.within(self.controls.walked_off_at, self.tuning.coyote_time);
        (supported && self.jump()).then_some(Action::Jumped)
    }

    /// Leaves the ground, unless the tuning allows no jump.
    pub fn jump(&mut self) -> bool {
        let speed = math::sqrt(2.0 * self.tuning.gravity * self.tuning.jump_height);
        if speed == 0.0 || self.top_down() {
            return false;
        }
        (self.grounded, self.stuck) = (false, None);
        self.controls.pressed_at = None;
        self.controls.walked_off_at = None;
        self.controls.can_cut = true;
        self.velocity.y = self.controls.ground_rise + speed;
        self.slide_velocity();
        true
    }

    fn release_jump(&mut self) {
        self.controls.jump = false;
        let rise = self.velocity.y - self.controls.ground_rise;
        if core::mem::take(&mut self.controls.can_cut) && rise > 0.0 {
            self.velocity.y = self.controls.ground_rise + rise * self.tuning.jump_cut;
        }
    }

    /// Crouches at once. Standing up needs room, so it waits for the next look at the world.
    fn set_crouch(&mut self, held: bool) {
        self.controls.crouch = held;
        if held && !self.crouching {
            self.crouching = true;
            self.walls.retain(|wall| wall.normal.y >= 0.0);
        }
    }

    fn add_impulse(&mut self, impulse: DVec3) -> Option<Action> {
        self.controls.can_cut = false;
        let lifted = self.grounded && impulse.y > 0.0;
        self.grounded &= !lifted;
        self.add_velocity(if self.grounded { impulse.with_y(0.0) } else { impulse });
        lifted.then_some(Action::LeftGround)
    }

    fn add_velocity(&mut self, change: DVec3) {
        self.velocity = (self.velocity + change).clamp_length_max(MAX_SPEED);
        self.slide_velocity();
    }
}
