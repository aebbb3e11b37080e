//! An event as one move sees it, and what the move can do there.
//!
//! Moves work in the body's frame, whose y is its up, and relative to what carries the body.

use core::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Error, EventKind, Mover, World};

use crate::memory::{Past, Record};
use crate::sense::ROUNDING;

pub struct Moment<'a> {
    pub mover: &'a mut Mover,
    pub world: &'a dyn World,
    pub event: EventKind,
    pub past: Past,
    /// That of the move whose turn it is.
    pub record: Record,
    /// Whether a [`Support`](crate::rule::Role::Support) is active.
    pub is_borne: bool,
}

impl Moment<'_> {
    /// Brings the past up to this event.
    pub fn remember(&mut self) {
        let time = self.time();
        match self.event {
            EventKind::JumpRefused => self.past.jump_pressed_at = Some(time),
            EventKind::Jumped => self.past.jump_pressed_at = None,
            _ => {}
        }
        self.past.facing = self.walk().normalize_or(self.past.facing);
        let wall = self.upright_wall().map(|wall| wall.normal);
        let was_on_wall = core::mem::replace(&mut self.past.was_on_wall, wall.is_some());
        let just_left = self.past.wall.filter(|_| was_on_wall).map(|(normal, _)| normal);
        if let Some(normal) = wall.or(just_left) {
            self.past.wall = Some((normal, time));
        }
    }

    pub fn time(&self) -> Duration {
        self.mover.time()
    }

    pub fn is_within(&self, then: Duration, seconds: f64) -> bool {
        self.time().saturating_sub(then) <= Duration::from_secs_f64(seconds)
    }

    /// Sets when the move's time is up.
    pub fn last_for(&mut self, seconds: f64) {
        self.record.until = self.time() + Duration::try_from_secs_f64(seconds).unwrap_or_default();
    }

    pub fn is_time_up(&self) -> bool {
        self.time() >= self.record.until
    }

    /// Whether this event is the moves' own timer.
    pub fn is_alarm(&self) -> bool {
        matches!(self.event, EventKind::TimerEnded(name) if name == crate::Moves::TIMER)
    }

    pub fn is_supported(&self) -> bool {
        self.is_borne || self.mover.is_grounded()
    }

    /// Whether this event is a press of the button.
    pub fn is_pressed(&self, button: &str) -> bool {
        matches!(self.event, EventKind::Pressed(name) if name == button)
    }

    /// Whether this event is a press of jump that nothing has used.
    pub fn is_jump_pressed(&self) -> bool {
        self.event == EventKind::JumpRefused && self.past.jump_pressed_at.is_some()
    }

    /// Whether such a press came within the tuning's `jump_buffer`.
    pub fn is_jump_waiting(&self) -> bool {
        let buffer = self.mover.tuning().jump_buffer;
        self.past.jump_pressed_at.is_some_and(|then| self.is_within(then, buffer))
    }

    /// Sets the velocity to `stride` over that of what the body goes `with`.
    pub fn set_stride(&mut self, with: DVec3, stride: DVec3) -> Result<(), Error> {
        // Any change makes a jump one that cannot be cut, so rounding must not count as one.
        if self.stride_over(with).abs_diff_eq(stride, ROUNDING) {
            return Ok(());
        }
        self.mover.set_velocity(with + self.mover.to_world(stride))
    }

    /// Jumps to `height` above what it goes `with`, at the horizontal part of `stride`. A press that has already
    /// been released gives a jump that is already cut.
    pub fn jump(&mut self, with: DVec3, stride: DVec3, height: f64) -> Result<(), Error> {
        let tuning = self.mover.tuning();
        let kept = if self.mover.is_jump_held() { 1.0 } else { tuning.jump_cut };
        let rise = libm::sqrt(2.0 * tuning.gravity * height) * kept;
        self.past.jump_pressed_at = None;
        self.mover.jump_with(with + self.mover.to_world(stride.with_y(rise)))
    }
}
