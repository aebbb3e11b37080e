//! `anyhz lint`: frame-rate faults in a game's source, and their fixes.

mod config;
mod machine;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use anyhz_lint::{Linter, Report, Rule};
use clap::ValueEnum;

use self::config::Config;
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
    /// The frame rate that the game was tuned at, whose feel the fixes keep [default: its own cap,
    /// or 60]
    #[arg(long, value_name = "N")]
    hz: Option<f64>,
    /// Report and fix faults on a fixed tick too
    #[arg(long)]
    include_fixed: bool,
    /// Use only these rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    select: Vec<Rule>,
    /// Leave out these rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    ignore: Vec<Rule>,
    /// Pass over what matches this pattern, written as in .gitignore
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Take options from this file [default: the nearest anyhz.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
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
    let linter = linter(args)?;
    let (mut report, mut is_saved) = (linter.lint(&args.paths)?, true);
    if args.fix && !args.diff && !report.rewrites().is_empty() {
        is_saved = save(&report);
        report = linter.lint(&args.paths)?;
    }
    match print(args, &report, out).and_then(|()| out.flush()) {
        // A reader that has seen enough does not make the code clean.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    report.skipped().iter().for_each(|skip| tell("note", text::printable(&skip.to_string())));
    for (path, line) in report.syntax_errors() {
        let path = text::printable(&path.to_string_lossy());
        tell("note", format_args!("{path}:{line}: does not parse, so the file is linted in part"));
    }
    report.errors().iter().for_each(|error| tell("error", text::printable(&error.to_string())));
    tell("summary", text::summary(&report));
    let has_failed = !is_saved || !report.errors().is_empty();
    Ok(ExitCode::from(if has_failed { 2 } else { u8::from(!report.findings().is_empty()) }))
}

/// An option takes the place of the file's setting, but adds to what is ignored or excluded.
fn linter(args: &Args) -> Result<Linter> {
    let config = Config::load(args.config.as_deref(), &args.paths[0])?;
    let select = if args.select.is_empty() { &config.select } else { &args.select };
    let is_wanted = |rule: &Rule| {
        let is_ignored = args.ignore.contains(rule)
            || config.ignore.contains(rule) && !args.select.contains(rule);
        (select.is_empty() || select.contains(rule)) && !is_ignored
    };
    let mut linter = Linter::new()
        .rules(Rule::all().filter(is_wanted))
        .include_fixed(args.include_fixed || config.include_fixed);
    if let Some(hz) = args.hz.or(config.hz) {
        linter = linter.tuned_at(hz);
    }
    for pattern in config.exclude {
        linter = linter.exclude(&config.folder, pattern);
    }
    // A pattern may start from here, as a shell completes it, or from a folder that is searched.
    let searched = args.paths.iter().map(PathBuf::as_path).filter(|path| path.is_dir());
    for folder in searched.chain([Path::new(".")]) {
        for pattern in &args.exclude {
            let pattern =
                pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}"));
            linter = linter.exclude(folder, pattern);
        }
    }
    Ok(linter)
}

/// Returns whether every file was saved.
fn save(report: &Report) -> bool {
    let (mut lines, mut files) = (0, 0);
    for rewrite in report.rewrites() {
        match rewrite.save() {
            Ok(()) => (lines, files) = (lines + rewrite.fixes(), files + 1),
            Err(error) => tell("error", text::printable(&error.to_string())),
        }
    }
    let (findings, saved) = (text::count(lines, "finding"), text::count(files, "file"));
    tell("fixed", format_args!("{findings} in {saved}"));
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
