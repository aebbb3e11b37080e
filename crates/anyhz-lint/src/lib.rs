//! Finds the lines of a game that behave differently at another frame rate, and rewrites them.
//!
//! ```no_run
//! let report = anyhz_lint::Linter::new().lint(["my_game"])?;
//! for finding in report.findings() {
//!     println!("{}:{}: {}", finding.path().display(), finding.line(), finding.reason());
//! }
//! # Ok::<(), anyhz_lint::Error>(())
//! ```
//!
//! It reads GDScript, C#, Rust, JavaScript, TypeScript, Lua, C and C++, and the scripts in HTML.

// A file is parsed (`parse`) and lowered (`lower`) to a form that all languages share (`form`). The
// files of a game are indexed together (`project`), and one frame of it is run on symbols (`flow`).
// Each thing that the frame does is put before the rules (`rules`), which word a fix (`fix`).

mod discover;
mod error;
mod finding;
mod fix;
mod flow;
mod foreign;
mod form;
mod html;
mod language;
mod lower;
mod names;
mod parse;
mod project;
mod rewrite;
mod rules;
mod suppress;
mod verdict;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::discover::{Candidate, Discovery};
use self::error::SkipReason;
pub use self::error::{Error, Skip};
pub use self::finding::{Clock, Finding, Severity};
use self::parse::{Parsed, Unread};
use self::project::Project;
pub use self::rewrite::Rewrite;
pub use self::rules::Rule;
use self::verdict::Verdict;

const DEFAULT_HZ: f64 = 60.0;
const MIN_HZ: f64 = 1.0;
const MAX_HZ: f64 = 10_000.0;

/// Room for the deepest nesting in each of the deepest chain of calls. Little of it is ever
/// touched.
const STACK_BYTES: usize = 256 << 20;

/// What to look for.
#[derive(Clone, Debug)]
pub struct Linter {
    rules: Vec<Rule>,
    includes_fixed: bool,
    hz: Option<f64>,
    /// Each pattern, with the folder that it starts from.
    exclusions: Vec<(PathBuf, String)>,
}

impl Default for Linter {
    fn default() -> Self {
        Self::new()
    }
}

impl Linter {
    /// Every rule, on code that runs each frame, for a game that was tuned at the rate that
    /// it caps itself to, or else at 60 Hz.
    pub fn new() -> Self {
        let rules = Rule::all().collect();
        Self { rules, includes_fixed: false, hz: None, exclusions: Vec::new() }
    }

    /// Uses only these rules.
    pub fn rules(self, rules: impl IntoIterator<Item = Rule>) -> Self {
        Self { rules: rules.into_iter().collect(), ..self }
    }

    /// Whether to report and fix faults on a fixed tick, which are otherwise only counted.
    pub fn include_fixed(self, includes_fixed: bool) -> Self {
        Self { includes_fixed, ..self }
    }

    /// The frame rate whose feel the fixes keep. A fixed tick, a timer and a lower cap keep their
    /// own.
    pub fn tuned_at(self, hz: f64) -> Self {
        Self { hz: Some(hz), ..self }
    }

    /// Passes over what a pattern would match as a line of a `.gitignore` in `folder`.
    pub fn exclude(mut self, folder: impl Into<PathBuf>, pattern: impl Into<String>) -> Self {
        self.exclusions.push((folder.into(), pattern.into()));
        self
    }

    /// Lints files, and the source files in folders.
    ///
    /// # Errors
    ///
    /// If a path does not exist, a pattern is not valid, or the rate is not from 1 to 10,000 Hz. A
    /// file that cannot be read does not stop the rest, and is in [`Report::errors`].
    pub fn lint(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Report, Error> {
        if let Some(hz) = self.hz.filter(|hz| !(MIN_HZ..=MAX_HZ).contains(hz)) {
            return Err(Error::Rate(hz));
        }
        let mut discovery = Discovery::excluding(&self.exclusions)?;
        paths.into_iter().try_for_each(|path| discovery.search(path.as_ref()))?;
        discovery.candidates.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        Ok(pool.map_err(|error| Error::Threads(error.to_string()))?.install(|| self.run(discovery)))
    }

    fn run(&self, Discovery { candidates, skipped, errors, .. }: Discovery) -> Report {
        let mut games = BTreeMap::<_, Vec<_>>::new();
        for candidate in &candidates {
            let game = (candidate.project.as_os_str(), candidate.language.family());
            games.entry(game).or_default().push(candidate);
        }
        let reports: Vec<_> =
            games.into_par_iter().map(|(_, files)| self.lint_game(&files)).collect();
        let mut whole =
            reports.into_iter().fold(Report { skipped, errors, ..Report::default() }, Report::join);
        // The findings of each file are in order already.
        whole.findings.par_sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        whole.rewrites.par_sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        whole.partial.sort();
        whole
    }

    /// The files of one game in one language.
    fn lint_game(&self, candidates: &[&Candidate]) -> Report {
        let outcomes: Vec<_> =
            candidates.par_iter().with_max_len(1).map(|candidate| parse::read(candidate)).collect();
        let (mut report, mut files) = (Report::default(), Vec::new());
        for (candidate, outcome) in candidates.iter().zip(outcomes) {
            match outcome {
                Ok(parsed) => files.push(parsed),
                Err(Unread::Skipped(reason)) => {
                    report.skipped.push(Skip { path: candidate.path.clone(), reason })
                }
                Err(Unread::Failed(error)) => report.errors.push(error),
            }
        }
        let first_error = |parsed: &Parsed| Some((parsed.file.path.clone(), parsed.first_error?));
        report.partial = files.iter().filter_map(first_error).collect();
        let Candidate { language, project: top, .. } = candidates[0];
        let sources = files.iter().map(|parsed| &parsed.file).collect();
        let project = Project::new(sources, language.family(), top, self.hz);
        let verdicts = verdict::judge(&project, |verdict| {
            self.is_selected(&files[verdict.file], verdict)
                && (self.includes_fixed || verdict.clock == Clock::Frame)
        });
        let by_file = verdicts.par_chunk_by(|a, b| a.file == b.file);
        let found = by_file.map(|verdicts| self.report_file(&files[verdicts[0].file], verdicts));
        let report = Report { files: files.len(), ..report }
            .join(found.reduce(Report::default, Report::join));
        // The form is many small allocations, so even freeing it is shared out.
        drop(project);
        files.into_par_iter().for_each(drop);
        report
    }

    fn is_selected(&self, parsed: &Parsed, verdict: &Verdict) -> bool {
        self.rules.contains(&verdict.rule)
            && !parsed.suppressions.silence(verdict.rule, verdict.span)
    }

    fn report_file(&self, parsed: &Parsed, verdicts: &[Verdict]) -> Report {
        let selected = verdicts.iter().filter(|verdict| self.is_selected(parsed, verdict));
        let (shown, hidden): (Vec<_>, Vec<_>) = selected.partition(|verdict| verdict.is_wanted);
        let (file, lines) = (&parsed.file, finding::line_starts(&parsed.file.text));
        let fixes: Vec<_> =
            shown.iter().filter_map(|verdict| verdict.fault.fix.as_deref().ok()).collect();
        let describe = |verdict: &&Verdict| Finding::new(&file.path, &file.text, &lines, verdict);
        Report {
            findings: shown.iter().map(describe).collect(),
            rewrites: Vec::from_iter(Rewrite::new(parsed, &fixes)),
            hidden: hidden.len(),
            ..Report::default()
        }
    }
}

/// What a run found.
#[derive(Debug, Default)]
pub struct Report {
    findings: Vec<Finding>,
    rewrites: Vec<Rewrite>,
    skipped: Vec<Skip>,
    errors: Vec<Error>,
    files: usize,
    partial: Vec<(PathBuf, usize)>,
    hidden: usize,
}

impl Report {
    /// In order of path and line.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// One for each file with a finding that can be fixed.
    pub fn rewrites(&self) -> &[Rewrite] {
        &self.rewrites
    }

    /// The files that are past a limit or are not source code, and the files and folders that are
    /// other people's code.
    pub fn skipped(&self) -> &[Skip] {
        &self.skipped
    }

    /// The files and folders that could not be read.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// How many files were linted.
    pub fn files(&self) -> usize {
        self.files
    }

    /// How many of those had syntax errors or macros, and were linted as far as they parsed.
    pub fn files_parsed_in_part(&self) -> usize {
        self.partial.len()
    }

    /// Each of those, with the first line that did not parse.
    pub fn syntax_errors(&self) -> impl Iterator<Item = (&Path, usize)> {
        self.partial.iter().map(|(path, line)| (path.as_path(), *line))
    }

    /// How many faults were left out of [`Self::findings`] for being on a fixed tick.
    pub fn left_out_as_fixed(&self) -> usize {
        self.hidden
    }

    fn join(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.rewrites.extend(other.rewrites);
        self.skipped.extend(other.skipped);
        self.errors.extend(other.errors);
        self.partial.extend(other.partial);
        Self { files: self.files + other.files, hidden: self.hidden + other.hidden, ..self }
    }
}
