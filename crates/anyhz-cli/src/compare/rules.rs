//! The model's rules, written out plainly for the rivals and the true path. None of the mover's
//! code is used here, so that measuring it against them means something.

use anyhz::glam::{DVec2, DVec3};
use anyhz::{Input, Mode, Tuning};

use super::steering::Steering;
use crate::scenario::Scenario;

/// Slack on timers, in seconds. The mover counts whole nanoseconds, where these floats round.
const TIMER_SLACK: f64 = 5e-10;

#[derive(Clone)]
pub struct Player {
    pub tuning: Tuning,
    pub position: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
    pub crouching: bool,
    /// Of the ground underfoot.
    pub friction_scale: f64,
    pub ground_normal: DVec3,
    /// The walk, as it is seen from a view with this yaw.
    pub stick: DVec2,
    yaw: f64,
    walk: DVec3,
    climb: f64,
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
            ground_normal: DVec3::Y,
            stick: DVec2::ZERO,
            yaw: 0.0,
            walk: DVec3::ZERO,
            climb: 0.0,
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
            Input::Climb(climb) => self.climb = climb.clamp(-1.0, 1.0),
            Input::Velocity(velocity) => self.apply(Input::Impulse(velocity - self.velocity), time),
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

    /// Lets an updraught take it off the ground.
    pub fn feel_lift(&mut self, time: f64) {
        if self.grounded && self.tuning.mode != Mode::TopDown && self.net_gravity() < 0.0 {
            self.walk_off(time);
        }
    }

    pub fn is_flying(&self) -> bool {
        self.tuning.flying && self.tuning.mode != Mode::TopDown
    }

    pub fn steering(&self) -> Steering {
        let Self { tuning, grounded, ground_normal: normal, .. } = self;
        let (mut walk, mut force) = (self.walk, self.confined(tuning.force.into()));
        if self.is_flying() {
            walk = walk.with_y(self.climb).clamp_length_max(1.0);
        } else {
            let slope = if *grounded { tuning.gravity * tuning.slope_gravity } else { 0.0 };
            force = (force + normal * normal.y * slope).with_y(0.0);
        }
        let mut handling = if *grounded { tuning.ground } else { tuning.air };
        if *grounded && self.crouching {
            handling.speed *= tuning.crouch_speed_scale;
        }
        let grip = if *grounded { self.friction_scale } else { 1.0 };
        Steering { handling, walk, force, grip, is_flying: self.is_flying() }
    }

    /// The downward acceleration at this upward speed, while the fall is within its limit.
    pub fn gravity(&self, rise: f64) -> f64 {
        let Self { tuning, jump_held, .. } = self;
        if self.net_gravity() < 0.0 {
            return if rise < tuning.terminal_velocity { self.net_gravity() } else { 0.0 };
        }
        let gravity = tuning.fall_gravity.filter(|_| rise <= 0.0).unwrap_or(tuning.gravity);
        let hangs = *jump_held && rise.abs() < tuning.hang_speed;
        (gravity - tuning.force[1]).max(0.0) * if hangs { tuning.hang_gravity_scale } else { 1.0 }
    }

    /// Whether a fall at this upward speed is slowing to its limit.
    pub fn is_braking(&self, rise: f64) -> bool {
        rise <= self.terminal() && self.net_gravity() >= 0.0
    }

    /// The upward acceleration at this upward speed, beyond any that the steering gives.
    pub fn fall(&self, rise: f64) -> f64 {
        if self.grounded || self.is_flying() {
            0.0
        } else if self.is_braking(rise) {
            self.tuning.fall_brake.rate() * (self.terminal() - rise)
        } else {
            -self.gravity(rise)
        }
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

    fn net_gravity(&self) -> f64 {
        self.tuning.gravity - self.tuning.force[1]
    }

    fn jump(&mut self) {
        let speed = (2.0 * self.tuning.gravity * self.tuning.jump_height).sqrt();
        if speed > 0.0 && self.tuning.mode != Mode::TopDown {
            (self.velocity.y, self.grounded, self.can_cut) = (speed, false, true);
            (self.pressed_at, self.walked_off_at) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
        }
    }
}
