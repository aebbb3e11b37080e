//! Mouse look: a yaw that is read once a frame, resampled onto a fixed input clock.
//!
//! A yaw that is held through its frame is half a frame early, by an amount that depends on the
//! rate. But both ends of a frame are known before it is advanced, so a curve through the readings
//! gives the yaw in between, and the walk takes it up at each tick of a clock that no frame sets.

use core::f64::consts::TAU;

use glam::DVec2;

use super::stick;
use crate::clock::Nanos;
use crate::math;
use crate::mover::tolerance::{FRAME_JOIN, LONGEST_CURVED_FRAME, STALL};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub stick: DVec2,
    /// The yaw at the last tick, which the walk follows. Angles are in radians.
    pub facing: f64,
    /// The latest reading.
    pub yaw: f64,
    /// How the view gets to it, if it was turning.
    pub turn: Option<Turn>,
}

/// The yaw over one frame: with `s` running from 0 to 1, it is short of its end by
/// `(1 - s) (angle + bend s)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub end: Nanos,
    /// At least a nanosecond.
    pub span: Nanos,
    pub angle: f64,
    pub bend: f64,
}

impl View {
    pub fn new(yaw: f64) -> Self {
        Self { stick: DVec2::ZERO, facing: yaw, yaw, turn: None }
    }

    /// Takes in the stick, and the yaw that the view has `span` after `now`.
    pub fn read(&mut self, stick: DVec2, yaw: f64, now: Nanos, span: Nanos) {
        self.stick = stick::deflection(stick);
        if span == 0 && yaw == self.yaw {
            return; // A frame of no length must not break the curve.
        }
        let angle = math::remainder(yaw - self.yaw_at(now), TAU);
        let last = self.turn.filter(|last| last.end.abs_diff(now) <= FRAME_JOIN);
        let (last_span, last_angle) = last.map_or((span, 0.0), |last| (last.span, last.angle));

        // The quadratic through three readings, by divided differences. After a stall it would
        // overshoot, so a line serves.
        let ratio = span as f64 / last_span as f64;
        let is_smooth = ratio <= STALL && span <= LONGEST_CURVED_FRAME;
        let bend =
            if is_smooth { (angle - last_angle * ratio) * ratio / (1.0 + ratio) } else { 0.0 };

        let is_turning = span > 0 && (angle, bend) != (0.0, 0.0);
        (self.yaw, self.turn) =
            (yaw, is_turning.then_some(Turn { end: now + span, span, angle, bend }));
    }

    /// Takes up the yaw, if `now` is a tick, and says whether that turned the walk.
    pub fn tick(&mut self, now: Nanos, period: Nanos) -> bool {
        let facing = if now.is_multiple_of(period) { self.yaw_at(now) } else { self.facing };
        core::mem::replace(&mut self.facing, facing) != facing
    }

    /// The next tick that could turn the walk. A still view has none, and so costs nothing.
    pub fn next_tick(&self, now: Nanos, period: Nanos) -> Option<Nanos> {
        let is_turning = self.facing != self.yaw || self.turn.is_some_and(|turn| turn.end > now);
        is_turning.then(|| (now + 1).next_multiple_of(period))
    }

    /// The stick, turned about y to the facing.
    pub fn walk(&self) -> DVec2 {
        let (sin, cos) = math::sin_cos(self.facing);
        DVec2::new(cos, -sin).rotate(self.stick)
    }

    fn yaw_at(&self, time: Nanos) -> f64 {
        let Some(Turn { end, span, angle, bend }) = self.turn else { return self.yaw };
        let left = end.saturating_sub(time) as f64 / span as f64;
        self.yaw - left * (angle + bend * (1.0 - left))
    }
}
