//! How a scenario's input reaches a controller. Every method is given the same.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use anyhz::Input;
use anyhz::glam::DVec2;

use crate::pace::{Pace, seconds};
use crate::scenario::{Scenario, take_due};

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Feed {
    Timestamped,
    PerFrame,
    /// As `PerFrame`, with each walk seen from a view that turns by [`yaw`].
    Turning,
}

/// An input, and the time when a controller gets it.
pub struct Arrival {
    pub time: Duration,
    /// When the player gave it.
    pub given: Duration,
    pub input: Input,
}

/// Half a turn a second with a weave on top, in radians. It starts gently.
pub fn yaw(time: Duration) -> f64 {
    let t = seconds(time);
    let eased = (2.0 * t).min(1.0);
    eased * eased * (3.0 - 2.0 * eased) * (PI * t + 0.5 * (TAU * t).sin())
}

impl Feed {
    pub fn title(self) -> &'static str {
        match self {
            Self::Timestamped => "Input with timestamps",
            Self::PerFrame => "Input read once a frame",
            Self::Turning => "The same, with a turning view",
        }
    }

    pub fn arrivals(self, scenario: &Scenario, pace: &Pace) -> impl Iterator<Item = Arrival> {
        let (mut inputs, mut stick) = (&scenario.inputs[..], DVec2::ZERO);
        let ends = pace.times(scenario.duration).skip(1).chain([scenario.duration]);
        pace.times(scenario.duration).zip(ends).flat_map(move |(start, end)| {
            let mut frame = Vec::new();
            for &(given, mut input) in take_due(&mut inputs, start) {
                if let (Self::Turning, Input::Walk(walk)) = (self, input) {
                    (stick, input) = (walk, Input::Steer { stick: walk, yaw: yaw(start), dt: 0.0 });
                }
                let time = if self == Self::Timestamped { given } else { start };
                frame.push(Arrival { time, given, input });
            }
            if self == Self::Turning {
                // A game turns its view and then moves, so a frame is given the yaw that it shows.
                let input = Input::Steer { stick, yaw: yaw(end), dt: seconds(end - start) };
                frame.push(Arrival { time: start, given: start, input });
            }
            frame
        })
    }
}
