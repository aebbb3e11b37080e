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
    /// `None` if the scenario has solids, which this knows nothing of.
    pub fn new(scenario: &'a Scenario) -> Option<Self> {
        scenario.pieces.is_empty().then(|| Self {
            player: Player::new(scenario),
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
        let Player { position, velocity, grounded, tuning, .. } = self.player;
        let (terminal, falling) =
            (self.player.terminal(), !grounded && velocity.y > self.player.terminal());
        let to_terminal =
            if falling { (velocity.y - terminal) / tuning.gravity } else { f64::INFINITY };
        let after = |h: f64| {
            let (first, middle) = self.runge_kutta(velocity, h / 2.0, falling);
            let (second, end) = self.runge_kutta(middle, h / 2.0, falling);
            (position + (first + second), end)
        };

        let mut h = self.step.min(left).min(to_terminal);
        let mut next_step = (2.0 * self.step).min(LONGEST_STEP);
        let allowed = TOLERANCE * (1.0 + velocity.length());
        while h > SHORTEST_STEP
            && after(h).1.distance(self.runge_kutta(velocity, h, falling).1) > allowed
        {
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
        } else if h == to_terminal {
            self.player.velocity.y = terminal;
        }
        h
    }

    /// The displacement and the velocity after one classical fourth-order step.
    fn runge_kutta(&self, velocity: DVec3, h: f64, falling: bool) -> (DVec3, DVec3) {
        let player = &self.player;
        let acceleration = |velocity: DVec3| {
            let vertical = match (player.grounded, falling) {
                (true, _) => 0.0,
                (false, true) => -player.tuning.gravity,
                (false, false) => {
                    -player.tuning.fall_brake.rate() * (velocity.y - player.terminal())
                }
            };
            ((player.target() - velocity) * player.rate(velocity)).with_y(vertical)
        };
        let a = acceleration(velocity);
        let b = acceleration(velocity + a * h / 2.0);
        let c = acceleration(velocity + b * h / 2.0);
        let d = acceleration(velocity + c * h);
        ((velocity + (a + b + c) * h / 6.0) * h, velocity + (a + 2.0 * (b + c) + d) * h / 6.0)
    }
}

#[cfg(test)]
mod tests;
