//! `anyhz lint`: frame-rate faults in a game's source, and their fixes.

mod machine;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use anyhz_lint::{Linter, Report, Rule};
use clap::ValueEnum;

use crate::tell;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Files, and folders to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Rewrite each line that can keep its feel
    #[arg(long)]
    fix: bool,
    /// Show what --fix would change, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// The frame rate that the game was tuned at, whose feel the fixes keep
    #[arg(long, value_name = "N", default_value_t = 60.0)]
    hz: f64,
    /// Report and fix faults on a fixed tick too
    #[arg(long)]
    include_fixed: bool,
    /// Use only these rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    select: Vec<Rule>,
    /// Leave out these rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    ignore: Vec<Rule>,
    /// Describe a rule, or all of them
    #[arg(long, value_name = "RULE", exclusive = true)]
    explain: Option<Option<Rule>>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    if let Some(rule) = args.explain {
        text::explain(rule, out)?;
        return Ok(ExitCode::SUCCESS);
    }
    let is_selected = |rule: &Rule| args.select.is_empty() || args.select.contains(rule);
    let rules = Rule::all().filter(is_selected).filter(|rule| !args.ignore.contains(rule));
    let linter = Linter::new().rules(rules).include_fixed(args.include_fixed).tuned_at(args.hz);
    let (mut report, mut is_saved) = (linter.lint(&args.paths)?, true);
    if args.fix && !args.diff && !report.rewrites().is_empty() {
        is_saved = save(&report, args.hz);
        report = linter.lint(&args.paths)?;
    }
    match print(args, &report, out).and_then(|()| out.flush()) {
        // A reader that has seen enough does not make the code clean.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    report.skipped().iter().for_each(|skip| tell("note", text::printable(&skip.to_string())));
    report.errors().iter().for_each(|error| tell("error", text::printable(&error.to_string())));
    tell("summary", text::summary(&report, args.hz));
    let has_failed = !is_saved || !report.errors().is_empty();
    Ok(ExitCode::from(if has_failed { 2 } else { u8::from(!report.findings().is_empty()) }))
}

/// Returns whether every file was saved.
fn save(report: &Report, hz: f64) -> bool {
    let (mut lines, mut files) = (0, 0);
    for rewrite in report.rewrites() {
        match rewrite.save() {
            Ok(()) => (lines, files) = (lines + rewrite.fixes(), files + 1),
            Err(error) => tell("error", text::printable(&error.to_string())),
        }
    }
    let (findings, saved) = (text::count(lines, "finding"), text::count(files, "file"));
    tell("fixed", format_args!("{findings} in {saved}, to feel as at {hz} Hz"));
    files == report.rewrites().len()
}

fn print(args: &Args, report: &Report, out: &mut impl Write) -> io::Result<()> {
    match args.format {
        _ if args.diff => text::diff(report, out),
        Format::Text => text::findings(report.findings(), out),
        Format::Json => machine::json(report.findings(), out),
        Format::Sarif => machine::sarif(report.findings(), out),
        Format::Github => machine::github(report.findings(), out),
    }
}
