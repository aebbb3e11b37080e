//! The model's rules, written out plainly for the rivals and the true path. None of the mover's
//! code is used here, so that measuring it against them means something.

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Blend, Handling, Heading, Input, Mode, Tuning};

use crate::scenario::Scenario;

/// Slack on timers, in seconds. The mover counts whole nanoseconds, where these floats round.
const TIMER_SLACK: f64 = 5e-10;

/// A speed under this, in m/s, has no heading of its own.
const AT_REST: f64 = 1e-9;

#[derive(Clone)]
pub struct Player {
    pub tuning: Tuning,
    pub position: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
    pub crouching: bool,
    /// Of the ground underfoot.
    pub friction_scale: f64,
    /// The walk, as it is seen from a view with this yaw.
    pub stick: DVec2,
    yaw: f64,
    walk: DVec3,
    jump_held: bool,
    can_cut: bool,
    pressed_at: f64,
    walked_off_at: f64,
    dashed_at: f64,
}

impl Player {
    /// Takes only its starting place from the mover, which has pushed it out of any solid.
    pub fn new(scenario: &Scenario) -> Self {
        let (tuning, grounded) = (scenario.tuning, scenario.mover.is_grounded());
        let mut player = Self {
            tuning,
            position: scenario.mover.position(),
            velocity: DVec3::ZERO,
            grounded,
            crouching: false,
            friction_scale: 1.0,
            stick: DVec2::ZERO,
            yaw: 0.0,
            walk: DVec3::ZERO,
            jump_held: false,
            can_cut: false,
            pressed_at: f64::NEG_INFINITY,
            walked_off_at: f64::NEG_INFINITY,
            dashed_at: f64::NEG_INFINITY,
        };
        player.velocity = player.confined(if grounded {
            scenario.velocity.with_y(0.0)
        } else {
            scenario.velocity
        });
        player
    }

    pub fn apply(&mut self, input: Input, time: f64) {
        match input {
            Input::Walk(stick) => self.apply(Input::Steer { stick, yaw: self.yaw, dt: 0.0 }, time),
            Input::Steer { stick, yaw, .. } => {
                (self.stick, self.yaw) = (stick, yaw);
                let turned = if yaw == 0.0 { stick } else { DVec2::from_angle(-yaw).rotate(stick) };
                let (direction, length) = self.direction(turned);
                self.walk = if length < 1e-5 { DVec3::ZERO } else { direction * length.min(1.0) };
            }
            Input::Crouch(held) => self.crouching = held,
            Input::Jump(true) if !self.jump_held => {
                (self.jump_held, self.pressed_at) = (true, time);
                if self.grounded
                    || time - self.walked_off_at <= self.tuning.coyote_time + TIMER_SLACK
                {
                    self.jump();
                }
            }
            Input::Jump(false) if self.jump_held => {
                self.jump_held = false;
                if std::mem::take(&mut self.can_cut) && self.velocity.y > 0.0 {
                    self.velocity.y *= self.tuning.jump_cut;
                }
            }
            Input::Dash(direction)
                if time - self.dashed_at >= self.tuning.dash_cooldown - TIMER_SLACK =>
            {
                let (direction, length) = self.direction(direction);
                if length > 0.0 {
                    self.velocity += direction * self.tuning.dash_speed;
                    self.dashed_at = time;
                }
            }
            Input::Impulse(impulse) if self.confined(impulse) != DVec3::ZERO => {
                let impulse = self.confined(impulse);
                self.grounded &= impulse.y <= 0.0;
                self.velocity += if self.grounded { impulse.with_y(0.0) } else { impulse };
                self.can_cut = false;
            }
            _ => {}
        }
    }

    pub fn land(&mut self, time: f64) {
        (self.grounded, self.velocity.y) = (true, 0.0);
        if time - self.pressed_at <= self.tuning.jump_buffer + TIMER_SLACK {
            self.jump();
            if !self.jump_held && std::mem::take(&mut self.can_cut) {
                self.velocity.y *= self.tuning.jump_cut;
            }
        }
    }

    pub fn walk_off(&mut self, time: f64) {
        (self.grounded, self.walked_off_at) = (false, time);
    }

    /// The velocity that the horizontal velocity decays toward.
    pub fn target(&self) -> DVec3 {
        let scale =
            if self.grounded && self.crouching { self.tuning.crouch_speed_scale } else { 1.0 };
        self.walk * self.handling().speed * scale
    }

    /// The rate `k` of that decay, at `velocity`.
    pub fn rate(&self, velocity: DVec3) -> f64 {
        let full = self.handling().heading == Heading::Full;
        let counted = if full { velocity } else { velocity.with_y(0.0) };
        if counted.length() >= AT_REST {
            return self.rate_heading(counted);
        }
        if !full || self.grounded || self.terminal() == 0.0 || self.tuning.gravity == 0.0 {
            return self.rate_heading(self.walk);
        }
        // Falling from rest, it heads the way that it accelerates, which depends on the rate itself.
        let narrow = |(low, high): (f64, f64), _| {
            let rate = low.midpoint(high);
            let implied = self.rate_heading((self.target() * rate).with_y(-self.tuning.gravity));
            if implied > rate { (rate, high) } else { (low, rate) }
        };
        (0..70).fold((0.0, 10_000.0), narrow).0
    }

    fn rate_heading(&self, direction: DVec3) -> f64 {
        let Handling { friction, pushback, idle, blend, .. } = *self.handling();
        let d = direction.normalize_or_zero().dot(self.walk);
        let share = if blend == Blend::Linear { (d + 1.0) / 2.0 } else { d.clamp(0.0, 1.0) };
        let rate = match self.walk {
            DVec3::ZERO => idle.unwrap_or(friction).rate(),
            _ => pushback.rate() + (friction.rate() - pushback.rate()) * share,
        };
        rate * if self.grounded { self.friction_scale } else { 1.0 }
    }

    /// The vertical velocity at which gravity gives way to the fall brake.
    pub fn terminal(&self) -> f64 {
        -if self.jump_held {
            self.tuning.glide_terminal_velocity
        } else {
            self.tuning.terminal_velocity
        }
    }

    pub fn confined(&self, vector: DVec3) -> DVec3 {
        match self.tuning.mode {
            Mode::SideView => vector.with_z(0.0),
            Mode::TopDown => vector.with_y(0.0),
            _ => vector,
        }
    }

    fn direction(&self, xz: DVec2) -> (DVec3, f64) {
        let vector = self.confined(DVec3::new(xz.x, 0.0, xz.y));
        ((vector / vector.abs().max_element()).normalize_or_zero(), vector.x.hypot(vector.z))
    }

    fn handling(&self) -> &Handling {
        if self.grounded { &self.tuning.ground } else { &self.tuning.air }
    }

    fn jump(&mut self) {
        let speed = (2.0 * self.tuning.gravity * self.tuning.jump_height).sqrt();
        if speed > 0.0 && self.tuning.mode != Mode::TopDown {
            (self.velocity.y, self.grounded, self.can_cut) = (speed, false, true);
            (self.pressed_at, self.walked_off_at) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
        }
    }
}
