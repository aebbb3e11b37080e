//! The true path in open air or over a floor: the model's differential equation, integrated in
//! Runge-Kutta steps that shrink until halving them changes nothing.

use std::time::Duration;

use anyhz::Input;
use anyhz::glam::DVec3;

use super::rules::Player;
use crate::pace::seconds;
use crate::scenario::{Scenario, take_due};

/// The error allowed in one step, as a share of the speed plus 1 m/s.
const TOLERANCE: f64 = 1e-13;

/// In seconds. The shortest is taken whatever its error, to get over a jump in the rate.
const SHORTEST_STEP: f64 = 1e-13;
const LONGEST_STEP: f64 = 0.005;

/// A turning view is held at its yaw in the middle of each span this long. That is good to 0.1 mm.
const VIEW_SPAN: Duration = Duration::from_millis(1);

pub struct Truth<'a> {
    pub player: Player,
    pub landings: Vec<f64>,
    /// The yaw of the view at each time, if it turns.
    pub view: Option<fn(Duration) -> f64>,
    floor: f64,
    inputs: &'a [(Duration, Input)],
    time: Duration,
    step: f64,
}

impl<'a> Truth<'a> {
    /// `None` if the scenario has walls or jump pads, which this knows nothing of. To a body that
    /// flies, the floor is a wall.
    pub fn new(scenario: &'a Scenario) -> Option<Self> {
        let player = Player::new(scenario);
        let has_walls =
            !scenario.pieces.is_empty() || (player.is_flying() && scenario.floor.is_some());
        (!has_walls && scenario.pads().is_empty()).then(|| Self {
            player,
            landings: Vec::new(),
            view: None,
            floor: scenario.floor.unwrap_or(f64::NEG_INFINITY),
            inputs: &scenario.inputs,
            time: Duration::ZERO,
            step: LONGEST_STEP,
        })
    }

    pub fn advance_to(&mut self, until: Duration) {
        for &(time, input) in take_due(&mut self.inputs, until) {
            self.integrate_to(time);
            self.player.apply(input, seconds(time));
        }
        self.integrate_to(until);
    }

    fn integrate_to(&mut self, until: Duration) {
        // Counting down to zero, in short spans, keeps the shortest step above rounding.
        while self.time < until {
            let end =
                until.min(self.time + self.view.map_or(Duration::from_millis(100), |_| VIEW_SPAN));
            if let Some(view) = self.view {
                let (stick, yaw) = (self.player.stick, view((self.time + end) / 2));
                self.player.apply(Input::Steer { stick, yaw, dt: 0.0 }, seconds(self.time));
            }
            let mut left = seconds(end - self.time);
            while left > 0.0 {
                left -= self.take_step(left, seconds(end) - left);
            }
            self.time = end;
        }
    }

    /// Takes one step of at most `left` seconds from `now`, and returns its length.
    fn take_step(&mut self, left: f64, now: f64) -> f64 {
        self.player.feel_lift(now);
        let Player { position, velocity, grounded, .. } = self.player;
        let steering = self.player.steering();
        let acceleration = |velocity: DVec3| {
            let fall = self.player.fall(velocity.y);
            steering.acceleration(velocity, fall) + DVec3::Y * fall
        };
        let after = |h: f64| {
            let first = Step::take(acceleration, velocity, h / 2.0);
            let second = Step::take(acceleration, first.velocity, h / 2.0);
            (position + (first.moved + second.moved), second.velocity)
        };
        let error = |h: f64| {
            let whole = Step::take(acceleration, velocity, h);
            whole.velocity.distance(after(h).1).max(whole.chatter)
        };

        let mut h = self.step.min(left);
        let mut next_step = (2.0 * self.step).min(LONGEST_STEP);
        while h > SHORTEST_STEP && error(h) > TOLERANCE * (1.0 + velocity.length()) {
            h /= 2.0;
            next_step = h.max(SHORTEST_STEP);
        }
        let lands = !grounded && after(h).0.y < self.floor;
        if lands {
            let mut above = 0.0;
            for _ in 0..60 {
                let middle = (above + h) / 2.0;
                if after(middle).0.y < self.floor { h = middle } else { above = middle }
            }
        }

        (self.player.position, self.player.velocity) = after(h);
        self.step = next_step;
        if lands {
            self.player.position.y = self.floor;
            self.player.land(now + h);
            self.landings.push(now + h);
        }
        h
    }
}

/// One classical fourth-order step.
struct Step {
    moved: DVec3,
    velocity: DVec3,
    /// How far its stages disagree, in m/s, if they lie on both sides of a jump in the law. Their
    /// errors could then cancel, and halving the step would not show it.
    chatter: f64,
}

impl Step {
    fn take(acceleration: impl Fn(DVec3) -> DVec3, start: DVec3, h: f64) -> Self {
        let a = acceleration(start);
        let b = acceleration(start + a * h / 2.0);
        let c = acceleration(start + b * h / 2.0);
        let d = acceleration(start + c * h);
        let swing = (b - c).abs().max_element();
        Self {
            moved: (start + (a + b + c) * h / 6.0) * h,
            velocity: start + (a + 2.0 * (b + c) + d) * h / 6.0,
            chatter: if swing > (a - b).abs().max_element() / 2.0 { swing * h } else { 0.0 },
        }
    }
}

#[cfg(test)]
mod tests;
