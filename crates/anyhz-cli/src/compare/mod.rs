//! `anyhz compare`: how much each method depends on the frame rate, and how far it is from true.

mod fairness;
mod feed;
mod method;
mod outline;
mod plot;
mod rival;
mod rules;
mod steering;
mod truth;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use anyhz::Mode;
use serde::Serialize;

use self::feed::Feed;
use self::method::{Method, Run, Sample, TUNED_HZ};
use self::truth::Truth;
use crate::pace::{Pace, UnevenArgs, seconds};
use crate::scenario::Scenario;

const RATES: [f64; 4] = [30.0, TUNED_HZ, 144.0, 240.0];

/// Every frame of every run is kept, so the limits are lower than those of `simulate`.
const MAX_SECONDS: f64 = 3600.0;
const MAX_FRAMES: u64 = 2_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The scenario, a TOML file [default: a dash, a blast and a glide]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    uneven: UnevenArgs,
    /// Draw the paths and speeds in an SVG file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How to print the measurements
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
}

struct Comparison<'a> {
    feed: Feed,
    paces: &'a [Pace],
    /// For each method, a run at each pace.
    runs: Vec<(Method, Vec<Run>)>,
    /// The true path at the frames of each pace, where it is known.
    truth: Option<Vec<Vec<Sample>>>,
}

/// In metres and seconds.
#[derive(Serialize)]
struct Row {
    method: &'static str,
    spread: f64,
    errors: Option<Vec<f64>>,
    lag: f64,
}

#[derive(Serialize)]
struct Table {
    input: Feed,
    methods: Vec<Row>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let scenario = match &args.scenario {
        Some(path) => {
            let scenario = Scenario::load(path)?;
            fairness::check(&scenario).with_context(|| path.display().to_string())?;
            scenario
        }
        None => Scenario::parse(include_str!("default.toml"), "the built-in scenario".as_ref())?,
    };
    let duration = seconds(scenario.duration);
    ensure!(
        duration <= MAX_SECONDS,
        "the duration is {duration} s, and the limit for compare is {MAX_SECONDS}"
    );
    if let Some(path) = &args.plot {
        let is_svg =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(is_svg, "{}: a plot is SVG, so its name must end in .svg", path.display());
    }
    let uneven = args.uneven.pace()?.unwrap_or(Pace::Jitter(1));
    uneven.limit_frames(scenario.duration, MAX_FRAMES)?;

    let paces: Vec<_> = RATES.map(Pace::Steady).into_iter().chain([uneven]).collect();
    let has_view = scenario.tuning.mode != Mode::SideView;
    let mut tables = Vec::new();
    for feed in
        [Feed::Timestamped, Feed::PerFrame].into_iter().chain(has_view.then_some(Feed::Turning))
    {
        let comparison = Comparison::new(&scenario, feed, &paces)?;
        if let (Some(path), Feed::Timestamped) = (&args.plot, feed) {
            std::fs::write(path, plot::draw(&scenario, &comparison)?)
                .with_context(|| path.display().to_string())?;
        }
        tables.push(Table { input: feed, methods: comparison.rows() });
    }
    let labels: Vec<_> = paces.iter().map(Pace::label).collect();
    match args.format {
        Format::Table => write_tables(out, &labels, &tables)?,
        Format::Json => {
            let methods = &tables[0].methods;
            crate::write_json(
                out,
                &serde_json::json!({ "runs": labels, "methods": methods, "inputs": tables }),
            )?;
            writeln!(out)?;
        }
    }
    Ok(())
}

impl<'a> Comparison<'a> {
    fn new(scenario: &Scenario, feed: Feed, paces: &'a [Pace]) -> Result<Self> {
        let runs_of = |method: Method| {
            Ok((
                method,
                paces.iter().map(|pace| method.run(scenario, feed, pace)).collect::<Result<_>>()?,
            ))
        };
        let truth_at = |pace: &Pace| {
            let mut truth = Truth::new(scenario)?;
            truth.view = (feed == Feed::Turning).then_some(feed::yaw);
            let sample = |time| {
                truth.advance_to(time);
                Sample { time, position: truth.player.position, velocity: truth.player.velocity }
            };
            Some(pace.times(scenario.duration).map(sample).collect())
        };
        let runs = Method::ALL.into_iter().map(runs_of).collect::<Result<_>>()?;
        Ok(Self { feed, runs, truth: paces.iter().map(truth_at).collect(), paces })
    }

    fn rows(&self) -> Vec<Row> {
        let tuned = RATES.iter().position(|&hz| hz == TUNED_HZ).unwrap_or_default();
        let row = |(method, runs): &(Method, Vec<Run>)| Row {
            method: method.name(),
            spread: spread(runs),
            errors: self.truth.as_ref().map(|truth| {
                runs.iter()
                    .zip(truth)
                    .map(|(run, truth)| furthest_apart(&run.samples, truth))
                    .collect()
            }),
            lag: seconds(runs[tuned].lag),
        };
        self.runs.iter().map(row).collect()
    }
}

fn spread(runs: &[Run]) -> f64 {
    let pairs = runs.iter().enumerate().flat_map(|(i, a)| runs[..i].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| furthest_apart(&a.samples, &b.samples)).fold(0.0, f64::max)
}

/// The greatest distance between two paths, at the times when both have a frame.
fn furthest_apart(a: &[Sample], b: &[Sample]) -> f64 {
    let apart = |sample: &Sample| {
        let twin = b.binary_search_by_key(&sample.time, |other| other.time).ok()?;
        Some(sample.position.distance(b[twin].position))
    };
    a.iter().filter_map(apart).fold(0.0, f64::max)
}

fn metres(distance: f64) -> String {
    match distance {
        0.0 => "0".into(),
        ..0.001 => format!("{distance:.0e}"),
        _ => format!("{distance:.3}"),
    }
}

fn write_tables(out: &mut impl Write, labels: &[String], tables: &[Table]) -> io::Result<()> {
    let has_truth = tables[0].methods.iter().all(|row| row.errors.is_some());
    if has_truth {
        writeln!(out, "{:>72}", "distance from the true path (m) at")?;
    }
    let line = |name: &str, spread: &str, errors: &[String], lag: &str| {
        let errors: String = errors.iter().map(|error| format!(" {error:>7}")).collect();
        format!("{name:<19} {spread:>10} {errors} {lag:>9}")
    };
    writeln!(
        out,
        "{}",
        line("method", "spread (m)", if has_truth { labels } else { &[] }, "lag (ms)")
    )?;
    for Table { input, methods } in tables {
        writeln!(out, "\n{}:", input.title())?;
        for row in methods {
            let errors: Vec<_> = row.errors.iter().flatten().copied().map(metres).collect();
            let lag = format!("{:.1}", row.lag * 1e3);
            writeln!(out, "{}", line(row.method, &metres(row.spread), &errors, &lag))?;
        }
    }
    writeln!(
        out,
        "\nSpread is the furthest apart that two runs get, out of {}.",
        labels.join(", ")
    )?;
    writeln!(out, "Lag is the longest that an input waits to take effect, at {TUNED_HZ} Hz.")?;
    if !has_truth {
        writeln!(
            out,
            "There is no independent true path among solids or jump pads, or for flight over a floor."
        )?;
    }
    Ok(())
}
