//! `anyhz simulate`: prints each frame as it is made.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use anyhz::describe::Detail;
use anyhz::{Contact, Event, EventKind, Floor, Mover};
use anyhz_host::Record;
use serde::Serialize;

use crate::pace::{self, Pace, UnevenArgs};
use crate::scenario::{Scenario, take_due};
use crate::write_json;

/// A day at 1,000 Hz is within this.
const MAX_FRAMES: u64 = 100_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The scenario, a TOML file
    scenario: PathBuf,
    /// Frames a second, such as 144 or 59.94 [default: 60]
    #[arg(long, value_name = "N", group = "pace", value_parser = pace::parse_hz, allow_negative_numbers = true)]
    hz: Option<f64>,
    #[command(flatten)]
    uneven: UnevenArgs,
    /// How to print the run
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Rounded, with events between the frames
    #[default]
    Table,
    /// Frames alone, with every digit
    Csv,
    /// Frames and events, with every digit
    Json,
}

#[derive(Serialize)]
struct FrameRecord {
    t: f64,
    position: [f64; 3],
    velocity: [f64; 3],
    grounded: bool,
    crouching: bool,
    eye_height: f64,
    up: [f64; 3],
    yaw: f64,
}

#[derive(Serialize)]
struct EventRecord {
    t: f64,
    kind: &'static str,
    position: [f64; 3],
    #[serde(flatten)]
    impact: Option<Impact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<u64>,
    /// Of a move or a button.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

#[derive(Serialize)]
struct Impact {
    impact_speed: f64,
    point: [f64; 3],
    normal: [f64; 3],
    /// `None` is the floor.
    solid: Option<u64>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let scenario = Scenario::load(&args.scenario)?;
    let pace = args.uneven.pace()?.unwrap_or(Pace::Steady(args.hz.unwrap_or(60.0)));
    pace.limit_frames(scenario.duration, MAX_FRAMES)?;

    let mut printer = Printer::start(out, args.format)?;
    let (mut player, mut inputs, mut events) =
        (scenario.player(), &scenario.inputs[..], Vec::new());
    for time in pace.times(scenario.duration) {
        let hear = |event| events.extend(Record::of(&event).filter(|_| is_shown(&event)));
        scenario.play(&mut player, take_due(&mut inputs, time), time, hear).with_context(|| {
            format!(
                "{}: in the frame that ends at {} s",
                args.scenario.display(),
                pace::seconds(time)
            )
        })?;
        events.drain(..).try_for_each(|event| printer.event(event.into()))?;
        printer.frame(&(&player.mover).into())?;
    }
    Ok(printer.finish()?)
}

/// What only the moves need to hear is left out. A stall is kept, since it shows in the path.
fn is_shown(&Event { kind, .. }: &Event) -> bool {
    !kind.is_for_moves() || kind == EventKind::Stalled
}

struct Printer<W> {
    out: W,
    format: Format,
    separator: &'static str,
    /// JSON lists the events after the frames.
    events: Vec<EventRecord>,
}

impl<W: Write> Printer<W> {
    fn start(mut out: W, format: Format) -> io::Result<Self> {
        match format {
            Format::Table => {
                for heading in ["t", "x", "y", "z", "vx", "vy", "vz"] {
                    write!(out, "{heading:>10} ")?;
                }
                writeln!(out, " state")?;
            }
            Format::Csv => writeln!(out, "t,x,y,z,vx,vy,vz,grounded,crouching")?,
            Format::Json => write!(out, "{{\"frames\": [")?,
        }
        Ok(Self { out, format, separator: "", events: Vec::new() })
    }

    fn frame(&mut self, frame: &FrameRecord) -> io::Result<()> {
        let numbers = [frame.t].into_iter().chain(frame.position).chain(frame.velocity);
        match self.format {
            Format::Table => {
                for number in numbers {
                    // No "-0.0000".
                    write!(self.out, "{:>10.4} ", if number.abs() < 5e-5 { 0.0 } else { number })?;
                }
                let stance = if frame.crouching { ", crouching" } else { "" };
                writeln!(self.out, " {}{stance}", if frame.grounded { "ground" } else { "air" })
            }
            Format::Csv => {
                for number in numbers {
                    write!(self.out, "{number:?},")?;
                }
                writeln!(self.out, "{},{}", frame.grounded, frame.crouching)
            }
            Format::Json => self.json_item(frame),
        }
    }

    fn event(&mut self, event: EventRecord) -> io::Result<()> {
        match self.format {
            Format::Table => {
                write!(self.out, "{:>10.4}  * {}", event.t, event.kind.replace('_', " "))?;
                if let Some(Impact { impact_speed, solid, .. }) = event.impact {
                    let solid = solid.map_or("the floor".into(), |solid| format!("solid {solid}"));
                    write!(self.out, " at {impact_speed:.2} m/s on {solid}")?;
                }
                if let Some(zone) = event.zone {
                    write!(self.out, " {zone}")?;
                }
                if let Some(name) = event.name {
                    write!(self.out, " {name:?}")?;
                }
                writeln!(self.out)?;
            }
            Format::Csv => {}
            Format::Json => self.events.push(event),
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        if let Format::Json = self.format {
            write!(self.out, "\n], \"events\": [")?;
            self.separator = "";
            for event in std::mem::take(&mut self.events) {
                self.json_item(&event)?;
            }
            writeln!(self.out, "\n]}}")?;
        }
        Ok(())
    }

    fn json_item(&mut self, item: &impl Serialize) -> io::Result<()> {
        writeln!(self.out, "{}", std::mem::replace(&mut self.separator, ","))?;
        write_json(&mut self.out, item)
    }
}

impl From<&Mover> for FrameRecord {
    fn from(mover: &Mover) -> Self {
        Self {
            t: pace::seconds(mover.time()),
            position: mover.position().into(),
            velocity: mover.velocity().into(),
            grounded: mover.is_grounded(),
            crouching: mover.is_crouching(),
            eye_height: mover.eye_height(),
            up: mover.up().into(),
            yaw: mover.yaw(),
        }
    }
}

impl From<Record> for EventRecord {
    fn from(Record { kind, time, position, detail, .. }: Record) -> Self {
        let Detail { impact_speed, contact, name, zone } = detail;
        let impact = |(impact_speed, Contact { point, normal, solid, .. })| {
            let solid = Some(solid).filter(|&solid| solid != Floor::SOLID);
            Impact { impact_speed, point: point.into(), normal: normal.into(), solid }
        };
        Self {
            t: pace::seconds(time),
            kind,
            position: position.into(),
            impact: impact_speed.zip(contact).map(impact),
            zone: zone.map(|zone| zone.id),
            name: name.map(|name| name.to_string()),
        }
    }
}
