//! Walk, jump, dash and crouch: what is held gives a law, and a press changes the velocity.
//! Nothing here knows how a sweep is made.

use core::time::Duration;

use glam::{DVec2, DVec3};

use super::contact::{Body, Shape, walls};
use super::event::Action;
use super::input::Input;
use super::law::{Fall, Law};
use super::tolerance::DEAD_ZONE;
use crate::clock::Nanos;
use crate::cooldown::Cooldown;
use crate::limits::{MAX_RATE, MAX_SPEED};
use crate::math::{self, horizontal, with_height};
use crate::tuning::{Heading, Mode, Tuning};

/// What is held, and the timers of jump and dash. They stand at the time of the [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub walk: DVec2,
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
}

impl Controls {
    /// Whether `input`, coming `elapsed` into the segment, would do anything. If not, it must not
    /// end the segment: games repeat their input every frame, and the path would depend on the rate.
    pub fn are_changed_by(&self, input: &Input, mode: Mode, elapsed: Nanos) -> bool {
        match *input {
            Input::Walk(walk) => effective_walk(walk, mode) != self.walk,
            Input::Jump(held) => held != self.jump,
            Input::Crouch(held) => held != self.crouch,
            Input::Dash(direction) => {
                self.dash_after(elapsed).is_ready() && allowed(direction, mode) != DVec2::ZERO
            }
            Input::Impulse(impulse) => mode.confine(impulse) != DVec3::ZERO,
        }
    }

    /// Applies a valid input that changes something.
    pub fn apply(&mut self, input: &Input, body: &mut Body, tuning: &Tuning) -> Option<Action> {
        let mode = tuning.mode;
        match *input {
            Input::Walk(walk) => self.walk = effective_walk(walk, mode),
            Input::Jump(true) => return self.press_jump(body, tuning),
            Input::Jump(false) => self.release_jump(body, tuning),
            Input::Crouch(held) => self.set_crouch(held, body, tuning),
            Input::Dash(direction) => {
                self.dash.try_use();
                let boost = unit(allowed(direction, mode)) * tuning.dash_speed;
                set_velocity(body, body.velocity + with_height(boost, 0.0));
                return Some(Action::Dashed);
            }
            Input::Impulse(impulse) => return self.add_impulse(mode.confine(impulse), body),
        }
        None
    }

    /// Takes note of a landing, and says whether a waiting press jumped from it.
    pub fn land(&mut self, body: &mut Body, tuning: &Tuning) -> bool {
        self.forget_flight();
        self.pressed_at.is_some_and(|then| body.is_within(then, tuning.jump_buffer))
            && self.jump(body, tuning)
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

    /// The vertical law in the air.
    pub fn fall(&self, body: &Body, tuning: &Tuning) -> Fall {
        let limit =
            if self.jump { tuning.glide_terminal_velocity } else { tuning.terminal_velocity };
        Fall::new(body.velocity.y, tuning.gravity, limit, tuning.fall_brake.rate)
    }

    /// The horizontal law for the ground or the air, before walls have their say.
    pub fn law(&self, body: &Body, tuning: &Tuning, fall: Fall) -> Law {
        let grounded = body.is_grounded();
        let handling = if grounded { &tuning.ground } else { &tuning.air };
        let scale = body.ground().filter(|_| grounded).map_or(1.0, |ground| ground.friction_scale);
        let [friction, pushback] = match self.walk {
            DVec2::ZERO => [handling.idle.unwrap_or(handling.friction); 2],
            _ => [handling.friction, handling.pushback],
        }
        .map(|decay| (decay.rate * scale).min(MAX_RATE));
        Law {
            speed: handling.speed
                * if grounded && self.crouching { tuning.crouch_speed_scale } else { 1.0 },
            walk: self.walk,
            friction,
            pushback,
            blend: handling.blend,
            fall: if handling.heading == Heading::Full { fall } else { Fall::STILL },
        }
    }

    fn press_jump(&mut self, body: &mut Body, tuning: &Tuning) -> Option<Action> {
        (self.jump, self.pressed_at) = (true, Some(body.time));
        let supported = body.is_grounded()
            || body.is_wedged()
            || self.walked_off_at.is_some_and(|then| body.is_within(then, tuning.coyote_time));
        (supported && self.jump(body, tuning)).then_some(Action::Jumped)
    }

    /// Leaves the ground, unless the tuning allows no jump.
    fn jump(&mut self, body: &mut Body, tuning: &Tuning) -> bool {
        let speed = math::sqrt(2.0 * tuning.gravity * tuning.jump_height);
        if speed == 0.0 || tuning.mode == Mode::TopDown {
            return false;
        }
        (self.pressed_at, self.walked_off_at, self.can_cut) = (None, None, true);
        body.take_off();
        body.velocity.y = body.ground_rise + speed;
        walls::slide(body);
        true
    }

    fn release_jump(&mut self, body: &mut Body, tuning: &Tuning) {
        self.jump = false;
        let rise = body.velocity.y - body.ground_rise;
        if core::mem::take(&mut self.can_cut) && rise > 0.0 {
            body.velocity.y = body.ground_rise + rise * tuning.jump_cut;
        }
    }

    /// Crouches at once. Standing up needs room, so it waits for the next look at the world.
    fn set_crouch(&mut self, held: bool, body: &mut Body, tuning: &Tuning) {
        self.crouch = held;
        if held && !self.crouching {
            self.crouching = true;
            body.resize(Shape::new(tuning, true));
        }
    }

    fn add_impulse(&mut self, impulse: DVec3, body: &mut Body) -> Option<Action> {
        self.can_cut = false;
        let lifted = body.is_grounded() && impulse.y > 0.0;
        if lifted {
            body.take_off();
        }
        let change = if body.is_grounded() { impulse.with_y(0.0) } else { impulse };
        set_velocity(body, body.velocity + change);
        lifted.then_some(Action::LeftGround)
    }
}

fn set_velocity(body: &mut Body, velocity: DVec3) {
    body.velocity = velocity.clamp_length_max(MAX_SPEED);
    walls::slide(body);
}

/// The walk vector that the law uses.
fn effective_walk(walk: DVec2, mode: Mode) -> DVec2 {
    let walk = allowed(walk, mode);
    match walk.length() {
        ..DEAD_ZONE => DVec2::ZERO,
        ..=1.0 => walk,
        _ => unit(walk),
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
