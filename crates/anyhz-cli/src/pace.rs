//! When frames happen.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::capture;

/// Options for frames of uneven length.
#[derive(clap::Args)]
pub struct UnevenArgs {
    /// Use uneven frames, with zero-length frames and stalls, drawn from this seed
    #[arg(long, value_name = "SEED", group = "pace", allow_negative_numbers = true)]
    jitter: Option<u64>,
    /// Use the frame times of a PresentMon or MangoHud log, or a column of milliseconds
    #[arg(long, value_name = "FILE", group = "pace")]
    frame_times: Option<PathBuf>,
    /// Take this process from a PresentMon log: a name, a process ID or a swap chain address
    #[arg(long, value_name = "NAME", requires = "frame_times")]
    process: Option<String>,
}

impl UnevenArgs {
    pub fn pace(&self) -> Result<Option<Pace>> {
        Ok(match &self.frame_times {
            Some(path) => Some(Pace::Captured(capture::load(path, self.process.as_deref())?)),
            None => {
                ensure!(self.process.is_none(), "--process needs --frame-times");
                self.jitter.map(Pace::Jitter)
            }
        })
    }
}

pub enum Pace {
    /// Frames a second.
    Steady(f64),
    /// A seed.
    Jitter(u64),
    /// Frame lengths, which repeat. At least one is not zero.
    Captured(Vec<Duration>),
}

pub fn parse_hz(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(hz) if hz.is_finite() && hz > 0.0 => Ok(hz),
        _ => Err("it must be a finite number above zero, such as 59.94".into()),
    }
}

impl Pace {
    pub fn label(&self) -> String {
        match self {
            Self::Steady(hz) => format!("{hz} Hz"),
            Self::Jitter(_) => "jitter".into(),
            Self::Captured(_) => "capture".into(),
        }
    }

    /// Refuses a run that would have more than `max` frames, before it starts.
    pub fn limit_frames(&self, duration: Duration, max: u64) -> Result<()> {
        let seconds = duration.as_secs_f64();
        let frames = match self {
            Self::Steady(hz) => seconds * hz,
            Self::Jitter(_) => seconds * 60.0,
            Self::Captured(frames) => {
                seconds * frames.len() as f64 / frames.iter().sum::<Duration>().as_secs_f64()
            }
        };
        ensure!(
            frames <= max as f64,
            "{seconds} s would take {frames:.3e} frames, and the limit is {max}"
        );
        Ok(())
    }

    /// The time of every frame: the first at zero and the last at `duration`.
    pub fn times(&self, duration: Duration) -> impl Iterator<Item = Duration> {
        let sum = |time: &mut Duration, length| {
            *time += length;
            Some(*time)
        };
        let later: Box<dyn Iterator<Item = Duration>> = match self {
            // Each is rounded by itself, so that rounding does not add up.
            Self::Steady(hz) => Box::new(
                (1_u64..).map(move |n| Duration::from_nanos((n as f64 * 1e9 / hz).round() as u64)),
            ),
            Self::Jitter(seed) => Box::new(jitter(*seed).scan(Duration::ZERO, sum)),
            Self::Captured(frames) => {
                Box::new(frames.iter().copied().cycle().scan(Duration::ZERO, sum))
            }
        };
        [Duration::ZERO]
            .into_iter()
            .chain(later)
            .take_while(move |&time| time < duration)
            .chain([duration])
    }
}

/// Frames of 2 to 30 ms. In every 50, one has no length and one is a stall of 100 to 250 ms.
fn jitter(seed: u64) -> impl Iterator<Item = Duration> {
    // SplitMix64. A seed in a bug report must give the same frames in every release.
    let mut state = seed;
    let mut between = move |low: u64, high: u64| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (mixed ^ (mixed >> 31)) % (high - low)
    };
    let (empty, stall) = (between(0, 15), between(15, 40));
    (0..50).cycle().map(move |frame| match frame {
        _ if frame == empty => Duration::ZERO,
        _ if frame == stall => Duration::from_nanos(between(100_000_000, 250_000_000)),
        _ => Duration::from_nanos(between(2_000_000, 30_000_000)),
    })
}

/// Seconds that print as they were typed. `Duration::as_secs_f64` rounds twice.
pub fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}
