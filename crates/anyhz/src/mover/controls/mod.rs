//! Walk, jump, dash and crouch: what is held gives a law, and a press changes the velocity.
//! Nothing here knows how a sweep is made.

mod buttons;
mod facing;
pub mod laws;
mod lead;
mod playback;
mod stick;
mod timers;
mod view;

use core::time::Duration;

use glam::{DVec2, DVec3};

pub use self::buttons::Buttons;
pub use self::facing::{Facing, yaw_of};
pub use self::lead::Lead;
pub use self::playback::Playback;
use self::stick::{allowed, effective_walk, unit};
pub use self::timers::Timers;
#[cfg(feature = "serde")]
pub use self::view::Turn;
pub use self::view::View;
use super::contact::{Body, Build, solve, support};
use super::event::Action;
use super::tolerance::LIFT_OFF;
use crate::clock::{self, Nanos};
use crate::cooldown::Cooldown;
use crate::limits::MAX_SPEED;
use crate::math::{self, with_height};
use crate::tuning::{Mode, Tuning};

/// What is held, and the timers of jump and dash. They stand at the time of the [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub walk: DVec2,
    /// The upward part of the walk, for a body that flies.
    pub climb: f64,
    pub jump: bool,
    pub crouch: bool,
    /// Whether the head is down. It stays so after a release, until there is room.
    pub crouching: bool,
    /// A press that has not jumped yet.
    pub pressed_at: Option<Nanos>,
    pub walked_off_at: Option<Nanos>,
    /// Whether releasing jump would cut the rise.
    pub can_cut: bool,
    pub dash: Cooldown,
    /// Whether a drop through the ground waits for the next look at the world.
    pub is_dropping: bool,
    /// The velocity, in the world, of what a move holds the body to in the air.
    pub carrier: Option<DVec3>,
    /// When the ground or a carrier last had it.
    pub carried_at: Nanos,
    /// What leads the body in place of the walk.
    pub lead: Option<Lead>,
}

/// An input that acts on the motion.
#[derive(Clone, Copy)]
pub enum Command {
    Walk(DVec2),
    Jump(bool),
    Crouch(bool),
    Dash(DVec2),
    Impulse(DVec3),
    Velocity(DVec3),
    JumpWith(DVec3),
}

impl Controls {
    /// Whether `command` would do anything, `elapsed` into the segment and at that `velocity`.
    pub fn would_change(
        &self,
        command: Command,
        body: &Body,
        elapsed: Nanos,
        velocity: impl FnOnce() -> DVec3,
    ) -> bool {
        let mode = body.build.mode;
        match command {
            Command::Walk(walk) => effective_walk(walk, mode) != self.walk,
            Command::Jump(held) => held != self.jump,
            Command::Crouch(held) => held != self.crouch,
            Command::Dash(direction) => {
                self.dash_after(elapsed).is_ready() && allowed(direction, mode) != DVec2::ZERO
            }
            Command::Impulse(impulse) => mode.confine(impulse) != DVec3::ZERO,
            Command::Velocity(wish) => mode.confine(wish) != velocity(),
            Command::JumpWith(_) => true,
        }
    }

    /// Applies a valid command that changes something.
    pub fn apply(&mut self, command: Command, body: &mut Body, tuning: &Tuning) -> Option<Action> {
        let mode = tuning.mode;
        match command {
            Command::Walk(walk) => self.walk = effective_walk(walk, mode),
            Command::Jump(true) => return self.press_jump(body, tuning),
            Command::Jump(false) => self.release_jump(body, tuning),
            Command::Crouch(held) => self.set_crouch(held, body, tuning),
            Command::Dash(direction) => {
                self.dash.try_use();
                let boost = unit(allowed(direction, mode)) * tuning.dash_speed;
                set_velocity(body, body.velocity + with_height(boost, 0.0));
                return Some(Action::Dashed);
            }
            Command::Impulse(impulse) => {
                return self.throw(body, body.velocity + mode.confine(impulse));
            }
            Command::Velocity(velocity) => return self.throw(body, mode.confine(velocity)),
            Command::JumpWith(velocity) => {
                self.spring(body, mode.confine(velocity));
                return Some(Action::Jumped);
            }
        }
        None
    }

    /// Whether a press of jump would jump, `elapsed` into the segment.
    pub fn can_jump(&self, body: &Body, tuning: &Tuning, elapsed: Nanos) -> bool {
        let in_grace =
            |then| (body.time + elapsed).saturating_sub(then) <= clock::nearest(tuning.coyote_time);
        let supported =
            body.is_on_foot() || body.is_wedged() || self.walked_off_at.is_some_and(in_grace);
        supported && launch_speed(tuning) > 0.0
    }

    /// Takes note of a landing, and says whether a waiting press jumped from it.
    pub fn land(&mut self, body: &mut Body, tuning: &Tuning) -> bool {
        self.forget_flight();
        let jumped = self.pressed_at.is_some_and(|then| body.is_within(then, tuning.jump_buffer))
            && self.try_jump(body, tuning);
        if jumped && !self.jump {
            self.release_jump(body, tuning);
        }
        jumped
    }

    pub fn forget_flight(&mut self) {
        (self.walked_off_at, self.can_cut) = (None, false);
    }

    /// Drops the part of the walk that a new mode does not allow.
    pub fn confine(&mut self, mode: Mode) {
        self.walk = effective_walk(self.walk, mode);
    }

    /// The dash's cooldown as it will be `elapsed` into the segment.
    pub fn dash_after(&self, elapsed: Nanos) -> Cooldown {
        let mut dash = self.dash;
        dash.pass(Duration::from_nanos(elapsed));
        dash
    }

    fn press_jump(&mut self, body: &mut Body, tuning: &Tuning) -> Option<Action> {
        (self.jump, self.pressed_at) = (true, Some(body.time));
        Some(if self.try_jump(body, tuning) { Action::Jumped } else { Action::JumpRefused })
    }

    fn try_jump(&mut self, body: &mut Body, tuning: &Tuning) -> bool {
        if !self.can_jump(body, tuning, 0) {
            return false;
        }
        self.spring(body, body.velocity.with_y(body.carried.y + launch_speed(tuning)));
        true
    }

    fn spring(&mut self, body: &mut Body, velocity: DVec3) {
        (self.pressed_at, self.walked_off_at, self.can_cut) = (None, None, true);
        support::take_off(body);
        body.velocity = velocity;
        solve::slide(body, DVec3::ZERO);
    }

    fn release_jump(&mut self, body: &mut Body, tuning: &Tuning) {
        self.jump = false;
        let rise = body.velocity.y - body.carried.y;
        if core::mem::take(&mut self.can_cut) && rise > 0.0 {
            body.velocity.y = body.carried.y + rise * tuning.jump_cut;
        }
    }

    /// Crouches at once. Standing up needs room, so it waits for the next look at the world.
    fn set_crouch(&mut self, held: bool, body: &mut Body, tuning: &Tuning) {
        self.crouch = held;
        if held && !self.crouching {
            self.crouching = true;
            body.resize(Build::under(tuning, true, body.field.scale));
        }
    }

    /// Gives the body a velocity. On the ground, an upward change lifts it off and a downward one
    /// is dropped.
    fn throw(&mut self, body: &mut Body, velocity: DVec3) -> Option<Action> {
        self.can_cut = false;
        let lifted = body.is_on_foot() && velocity.y - body.velocity.y > LIFT_OFF;
        if lifted {
            support::take_off(body);
        }
        let rise = if body.is_grounded() { body.velocity.y } else { velocity.y };
        set_velocity(body, velocity.with_y(rise));
        lifted.then_some(Action::LeftGround)
    }
}

/// In m/s. It is zero where the tuning allows no jump.
fn launch_speed(tuning: &Tuning) -> f64 {
    match tuning.mode {
        Mode::TopDown => 0.0,
        _ => math::sqrt(2.0 * tuning.gravity * tuning.jump_height),
    }
}

fn set_velocity(body: &mut Body, velocity: DVec3) {
    body.velocity = velocity.clamp_length_max(MAX_SPEED);
    solve::slide(body, DVec3::ZERO);
}
