//! The five ways to run a scenario.

use std::time::Duration;

use anyhow::Result;
use anyhz::glam::DVec3;

use super::rival::{Rival, Weight};
use super::rules::Player;
use crate::pace::{Pace, seconds};
use crate::scenario::{Scenario, take_due};

/// The rate of the fixed tick, and the one that the per-frame constant is tuned at.
pub const TUNED_HZ: f64 = 60.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Constant,
    Lerp,
    ExpDecay,
    FixedTick,
    Anyhz,
}

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Duration,
    pub position: DVec3,
    pub velocity: DVec3,
}

pub struct Run {
    pub samples: Vec<Sample>,
    /// The longest that an input waited to start moving what is shown.
    pub lag: Duration,
}

impl Method {
    pub const ALL: [Self; 5] =
        [Self::Constant, Self::Lerp, Self::ExpDecay, Self::FixedTick, Self::Anyhz];

    pub fn name(self) -> &'static str {
        match self {
            Self::Constant => "per-frame constant",
            Self::Lerp => "lerp by k * dt",
            Self::ExpDecay => "exp_decay per frame",
            Self::FixedTick => "fixed 60 Hz tick",
            Self::Anyhz => "anyhz",
        }
    }

    pub fn run(self, scenario: &Scenario, pace: &Pace) -> Result<Run> {
        let frames = pace.times(scenario.duration);
        let exponential: Weight = |rate, dt| -(-rate * dt).exp_m1();
        Ok(match self {
            Self::Constant => stepped(scenario, frames, |rate, _| -(-rate / TUNED_HZ).exp_m1()),
            Self::Lerp => stepped(scenario, frames, |rate, dt| (rate * dt).min(1.0)),
            Self::ExpDecay => stepped(scenario, frames, exponential),
            Self::FixedTick => {
                let tick = Duration::from_secs_f64(1.0 / TUNED_HZ);
                let ticks = Pace::Steady(TUNED_HZ);
                let Run { samples, lag } =
                    stepped(scenario, ticks.times(scenario.duration + 2 * tick), exponential);
                Run {
                    samples: frames.map(|time| interpolated(&samples, time)).collect(),
                    lag: lag + tick,
                }
            }
            Self::Anyhz => {
                let (mut mover, mut inputs, mut samples) =
                    (scenario.mover, &scenario.inputs[..], Vec::new());
                for time in frames {
                    mover.replay(take_due(&mut inputs, time), time, &scenario.world)?;
                    samples.push(Sample {
                        time,
                        position: mover.position(),
                        velocity: mover.velocity(),
                    });
                }
                Run { samples, lag: Duration::ZERO }
            }
        })
    }
}

/// Runs a controller that steps to each of `times`, and then reads the input that has come.
fn stepped(scenario: &Scenario, times: impl Iterator<Item = Duration>, weight: Weight) -> Run {
    let mut rival = Rival::new(Player::new(scenario), &scenario.world);
    let (mut inputs, mut run) =
        (&scenario.inputs[..], Run { samples: Vec::new(), lag: Duration::ZERO });
    for time in times {
        if !run.samples.is_empty() {
            rival.step_to(time, weight);
        }
        for &(at, input) in take_due(&mut inputs, time) {
            rival.player.apply(input, seconds(time));
            run.lag = run.lag.max(time - at);
        }
        run.samples.push(Sample {
            time,
            position: rival.player.position,
            velocity: rival.player.velocity,
        });
    }
    run
}

/// What a frame at `time` shows: a blend of the last two ticks that have run.
fn interpolated(ticks: &[Sample], time: Duration) -> Sample {
    let latest = ticks.partition_point(|tick| tick.time <= time) - 1;
    let (from, to) = (ticks[latest.saturating_sub(1)], ticks[latest]);
    let share = seconds(time - to.time) * TUNED_HZ;
    Sample {
        time,
        position: from.position.lerp(to.position, share),
        velocity: from.velocity.lerp(to.velocity, share),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn end(method: Method, text: &str, hz: f64) -> DVec3 {
        let scenario = Scenario::parse(text, "test".as_ref()).unwrap();
        method.run(&scenario, &Pace::Steady(hz)).unwrap().samples.last().unwrap().position
    }

    /// The figures come from Godot 4.6.3, running the same update with `move_and_slide`.
    #[test]
    fn exp_decay_per_frame_ends_where_godot_does() {
        let text = include_str!("../../tests/cases/open/dash-back.toml");
        for (hz, x) in [(30.0, -5.871), (60.0, -5.049), (144.0, -4.644), (240.0, -4.388)] {
            assert!((end(Method::ExpDecay, text, hz).x - x).abs() < 1e-3, "at {hz} Hz");
        }
    }

    /// A rival that snagged on the level would make the comparison unfair.
    #[test]
    fn a_rival_gets_through_every_level_at_a_high_rate() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/solids");
        let read = |name: String| std::fs::read_to_string(folder.join(name)).unwrap();
        let answers: serde_json::Value =
            serde_json::from_str(&read("expected.json".into())).unwrap();
        for (name, answer) in answers.as_object().unwrap() {
            let found = end(Method::ExpDecay, &read(format!("{name}.toml")), 1000.0);
            let (tolerance, a_frames_travel) = (answer["tolerance"].as_f64().unwrap(), 0.008);
            for axis in 0..3 {
                let miss =
                    answer["position"][axis].as_f64().map_or(0.0, |right| found[axis] - right);
                assert!(miss.abs() < tolerance + a_frames_travel, "{name} ends at {found}");
            }
        }
    }
}
