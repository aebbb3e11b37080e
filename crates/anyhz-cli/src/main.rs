//! The `anyhz` command: files in, tables and plots out.

mod capture;
mod compare;
mod convert;
mod file;
mod lint;
mod mesh;
mod pace;
mod scenario;
mod simulate;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

/// Game movement that is the same at any frame rate
#[derive(Parser)]
#[command(name = "anyhz", version)]
enum Command {
    /// Run a scenario, and print every frame and event
    Simulate(simulate::Args),
    /// Run a scenario by five methods at several frame rates, and measure how they differ
    Compare(compare::Args),
    /// Turn a friction or lerp constant into one that holds at any frame rate
    Convert(convert::Args),
    /// Find the lines of a game that depend on the frame rate, and fix them
    Lint(lint::Args),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut code = ExitCode::SUCCESS;
    let outcome = match Command::parse() {
        Command::Simulate(args) => simulate::run(&args, &mut out),
        Command::Compare(args) => compare::run(&args, &mut out),
        Command::Convert(args) => convert::run(&args, &mut out),
        Command::Lint(args) => lint::run(&args, &mut out).map(|verdict| code = verdict),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        Err(error) if !is_closed_pipe(&error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
        _ => code,
    }
}

/// A reader such as `head` has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes to stderr. `eprintln!` would panic if that were closed.
fn tell(level: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{level}: {message}");
}

/// Writes one JSON value. Unlike `serde_json::to_writer`, it fails with the plain I/O error.
fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    Ok(serde_json::to_writer(out, value)?)
}
