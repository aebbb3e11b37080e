//! The five ways to run a scenario.

use std::time::Duration;

use anyhow::Result;
use anyhz::glam::DVec3;

use super::feed::{Arrival, Feed};
use super::rival::{Rival, Weight};
use super::rules::Player;
use crate::pace::{Pace, seconds};
use crate::scenario::Scenario;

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

#[derive(Default)]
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

    pub fn run(self, scenario: &Scenario, feed: Feed, pace: &Pace) -> Result<Run> {
        let (frames, arrivals) = (pace.times(scenario.duration), feed.arrivals(scenario, pace));
        let weight: Weight = match self {
            Self::Constant => |rate, _, share| -(-rate * share / TUNED_HZ).exp_m1(),
            Self::Lerp => |rate, dt, _| (rate * dt).min(1.0),
            Self::ExpDecay | Self::FixedTick => |rate, dt, _| -(-rate * dt).exp_m1(),
            Self::Anyhz => return exact(scenario, frames, arrivals),
        };
        if self != Self::FixedTick {
            return Ok(stepped(scenario, frames, arrivals, weight));
        }
        let (tick, ticks) = (Duration::from_secs_f64(1.0 / TUNED_HZ), Pace::Steady(TUNED_HZ));
        let ticks: Vec<_> = ticks.times(scenario.duration + 2 * tick).collect();
        let at_next_tick = |arrival: Arrival| Arrival {
            time: ticks[ticks.partition_point(|&tick| tick < arrival.time)],
            ..arrival
        };
        let Run { samples, lag } =
            stepped(scenario, ticks.iter().copied(), arrivals.map(at_next_tick), weight);
        Ok(Run {
            samples: frames.map(|time| interpolated(&samples, time)).collect(),
            lag: lag + tick,
        })
    }
}

fn exact(
    scenario: &Scenario,
    frames: impl Iterator<Item = Duration>,
    arrivals: impl Iterator<Item = Arrival>,
) -> Result<Run> {
    let (mut player, mut arrivals, mut run) =
        (scenario.player(), arrivals.peekable(), Run::default());
    for time in frames {
        while let Some(arrival) = arrivals.next_if(|arrival| arrival.time <= time) {
            scenario.play(&mut player, &[(arrival.time, arrival.input)], arrival.time, drop)?;
            run.lag = run.lag.max(arrival.time - arrival.given);
        }
        scenario.play(&mut player, &[], time, drop)?;
        let (position, velocity) = (player.mover.position(), player.mover.velocity());
        run.samples.push(Sample { time, position, velocity });
    }
    Ok(run)
}

/// Runs a controller that steps to each of `times`, and to any input that arrives between them.
fn stepped(
    scenario: &Scenario,
    times: impl Iterator<Item = Duration>,
    arrivals: impl Iterator<Item = Arrival>,
    weight: Weight,
) -> Run {
    let mut rival = Rival::new(scenario);
    let (mut arrivals, mut run) = (arrivals.peekable(), Run::default());
    for time in times {
        let start = run.samples.last().map(|last| last.time);
        let mut reached = start.unwrap_or_default();
        if start == Some(time) {
            rival.step_to(time, weight, 1.0); // A frame of no length is still a frame.
        }
        let frame = time - reached;
        let mut step_to = |rival: &mut Rival, until: Duration| {
            if until > reached {
                rival.step_to(until, weight, (until - reached).div_duration_f64(frame));
                reached = until;
            }
        };
        while let Some(arrival) = arrivals.next_if(|arrival| arrival.time <= time) {
            step_to(&mut rival, arrival.time);
            rival.player.apply(arrival.input, seconds(arrival.time));
            run.lag = run.lag.max(arrival.time - arrival.given);
        }
        step_to(&mut rival, time);
        let Player { position, velocity, .. } = rival.player;
        run.samples.push(Sample { time, position, velocity });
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
        method
            .run(&scenario, Feed::PerFrame, &Pace::Steady(hz))
            .unwrap()
            .samples
            .last()
            .unwrap()
            .position
    }

    /// The figures come from Godot 4.6.3, running the same update with `move_and_slide`.
    #[test]
    fn exp_decay_per_frame_ends_where_godot_does() {
        let text = include_str!("../../tests/cases/open/dash-back.toml");
        for (hz, x) in [(30.0, -5.871), (60.0, -5.049), (144.0, -4.644), (240.0, -4.388)] {
            assert!((end(Method::ExpDecay, text, hz).x - x).abs() < 1e-3, "at {hz} Hz");
        }
    }

    #[test]
    fn a_rival_slides_down_a_slope_as_the_mover_does() {
        let text = "duration = 1\nstart.position = [0, 1, 0]\n\
                    tuning = { slope_gravity = 1, ground.friction = 1, shape = 'box' }\n\
                    [[solid]]\nbox = { size = [50, 1, 50], rotation_degrees = [0, 0, 20] }";
        let [rival, ours] =
            [Method::ExpDecay, Method::Anyhz].map(|method| end(method, text, 1000.0));
        assert!(ours.x < -1.0 && rival.distance(ours) < 0.02, "{rival} and {ours}");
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
