//! Times anyhz beside its fastest peers: `cargo xtask bench`.

mod course;
mod decay;
mod groups;
mod hills;
mod movers;
mod particles;
mod planet;
mod race;
mod rapier;

use std::io::{Write, stdout};

use anyhow::Result;
use anyhz::BodyShape;
use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use serde_json::{Map, json};

use crate::race::Medians;

struct Case {
    name: &'static str,
    /// What one timing is for, and who the peer is.
    work: &'static str,
    /// The highest ratio of ours to the peer's that we aim for.
    goal: Option<f64>,
    run: fn() -> Result<Medians>,
}

const CASES: [Case; 21] = [
    Case {
        name: "decay",
        work: "a Vec3; bevy_math's smooth_nudge",
        goal: Some(1.05),
        run: decay::vec3,
    },
    Case {
        name: "batch_shared",
        work: "4,096 particles; the inexact loop",
        goal: Some(1.15),
        run: || particles::shared_rate(4096),
    },
    Case {
        name: "batch_each",
        work: "4,096 particles; the exact scalar loop",
        goal: Some(0.2),
        run: || particles::rate_each(4096),
    },
    Case {
        name: "mover_steering",
        work: "a frame at 60 Hz; rapier's controller",
        goal: Some(0.16),
        run: movers::steering,
    },
    Case {
        name: "mover_looking",
        work: "a frame at 60 Hz, with a turning view; rapier's controller",
        goal: Some(0.4),
        run: movers::looking,
    },
    Case {
        name: "mover_held",
        work: "a frame at 240 Hz; rapier's controller",
        goal: Some(0.04),
        run: movers::held,
    },
    Case {
        name: "mover_box",
        work: "a box's frame at 60 Hz; a capsule's",
        goal: Some(1.3),
        run: || movers::against_capsule(BodyShape::Box),
    },
    Case {
        name: "mover_cylinder",
        work: "a cylinder's frame at 60 Hz; a capsule's",
        goal: Some(1.6),
        run: || movers::against_capsule(BodyShape::Cylinder),
    },
    Case {
        name: "mover_planet",
        work: "a steering frame at 60 Hz on a 20 m planet; on the flat",
        goal: Some(2.0),
        run: || planet::against_flat(1, movers::STEER),
    },
    Case {
        name: "mover_planet_held",
        work: "the same, turning twice a second; on the flat",
        goal: Some(2.0),
        run: || planet::against_flat(30, 1.5),
    },
    Case {
        name: "mover_mesh_1m",
        work: "a frame at 60 Hz on 1 m cells; rapier's controller",
        goal: Some(0.5),
        run: || hills::run(1.0),
    },
    Case {
        name: "mover_mesh_30cm",
        work: "a frame at 60 Hz on 30 cm cells; rapier's controller",
        goal: Some(0.5),
        run: || hills::run(0.3),
    },
    Case {
        name: "mover_mesh_10cm",
        work: "a frame at 60 Hz on 10 cm cells; rapier's controller",
        goal: Some(0.5),
        run: || hills::run(0.1),
    },
    Case {
        name: "mover_mesh",
        work: "a frame at 60 Hz on 3 cm cells; rapier's controller",
        goal: Some(0.5),
        run: || hills::run(0.03),
    },
    Case {
        name: "batch_each_steep",
        work: "4,096 particles, rate * dt to 3; the exact scalar loop",
        goal: None,
        run: || particles::steep_rate_each(4096),
    },
    Case {
        name: "million_shared",
        work: "1,000,000 particles; the inexact loop",
        goal: None,
        run: || particles::shared_rate(1_000_000),
    },
    Case {
        name: "million_each",
        work: "1,000,000 particles; the exact scalar loop",
        goal: None,
        run: || particles::rate_each(1_000_000),
    },
    Case {
        name: "mover_crowd",
        work: "one mover's frame among 10,000; among 1,000",
        goal: None,
        run: movers::crowd,
    },
    Case {
        name: "group_spread",
        work: "one member's frame among 1,000 that wander; one that meets none",
        goal: None,
        run: groups::spread,
    },
    Case {
        name: "group_packed",
        work: "one member's frame among 200 that chase a point; one that meets none",
        goal: None,
        run: groups::packed,
    },
    Case {
        name: "group_large",
        work: "one member's frame in a group of 10,000; in one of 1,000",
        goal: Some(1.2),
        run: groups::large,
    },
];

/// Runs anyhz and a peer in turn on the same work, and prints the median times
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// The cases to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(CASES.map(|case| case.name)))]
    names: Vec<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
}

fn main() -> Result<()> {
    let Arguments { names, format } = Arguments::parse();
    let is_chosen = |case: &&Case| names.is_empty() || names.iter().any(|name| name == case.name);
    let cases = CASES.iter().filter(is_chosen);
    match format {
        Format::Table => print_table(cases, &mut stdout()),
        Format::Json => print_json(cases, &mut stdout()),
    }
}

fn print_table<'a>(cases: impl Iterator<Item = &'a Case>, out: &mut impl Write) -> Result<()> {
    writeln!(out, "name                  ours (ns)     peer (ns)  ratio  goal  work; peer")?;
    for Case { name, work, goal, run } in cases {
        let Medians { ours, peer } = run()?;
        let (ratio, goal) = (ours / peer, goal.map_or(String::new(), |goal| format!("{goal:.2}")));
        writeln!(out, "{name:<17} {ours:>13.1} {peer:>13.1} {ratio:>6.3} {goal:>5}  {work}")?;
    }
    Ok(writeln!(
        out,
        "\nA mover is {} bytes, with nothing on the heap.",
        size_of::<anyhz::Mover>()
    )?)
}

fn print_json<'a>(cases: impl Iterator<Item = &'a Case>, out: &mut impl Write) -> Result<()> {
    let mut results = Map::new();
    for case in cases {
        let Medians { ours, peer } = (case.run)()?;
        results.insert(case.name.into(), json!({ "ours_ns": ours, "peer_ns": peer }));
    }
    Ok(writeln!(out, "{:#}", json!(results))?)
}
