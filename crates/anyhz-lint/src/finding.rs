//! One faulty statement, as it is reported.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Rule;
use crate::fix::Withheld;
use crate::verdict::Verdict;

/// What paces a piece of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Clock {
    /// The display. A loop that only caps its rate still slows down, so it is one of these.
    Frame,
    /// A fixed tick. A fault there is harmless until the tick rate changes.
    Fixed,
}

impl fmt::Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Frame => "frame",
            Self::Fixed => "fixed",
        })
    }
}

/// How much a fault changes the game between 30 and 144 Hz. A greater one compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Its pace changes by less than a tenth.
    Low,
    /// By less than half, or it is nearly right and its constant is not known.
    Medium,
    /// By more, or it overshoots.
    High,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        })
    }
}

/// A statement whose outcome depends on the frame rate.
#[derive(Clone, Debug)]
pub struct Finding {
    path: PathBuf,
    line: usize,
    source_line: String,
    highlight: Range<usize>,
    rule: Rule,
    clock: Clock,
    severity: Severity,
    reason: String,
    consequence: Option<String>,
    withheld: Option<String>,
}

impl Finding {
    /// `line_starts` are those of `text`.
    pub(crate) fn new(path: &Path, text: &str, line_starts: &[usize], verdict: &Verdict) -> Self {
        let statement = verdict.span.range();
        let line = line_starts.partition_point(|&start| start <= statement.start);
        let start = line_starts[line - 1];
        let end = line_starts.get(line).copied().unwrap_or(text.len());
        let source_line = text[start..end].trim_end();
        let within = |offset: usize| (offset - start).min(source_line.len());
        Self {
            path: path.into(),
            line,
            source_line: source_line.into(),
            highlight: within(statement.start)..within(statement.end),
            rule: verdict.rule,
            clock: verdict.clock,
            severity: verdict.fault.severity,
            reason: verdict.fault.reason.clone(),
            consequence: verdict.fault.consequence.clone(),
            withheld: verdict.fault.fix.as_ref().err().map(Withheld::to_string),
        }
    }

    /// The file, by way of the path that was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line where the statement starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The text of that line.
    pub fn source_line(&self) -> &str {
        &self.source_line
    }

    /// The bytes of [`Self::source_line`] that the statement takes up.
    pub fn highlight(&self) -> Range<usize> {
        self.highlight.clone()
    }

    /// The rule that it breaks.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What paces it.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// What it does at other rates, where the constants are known.
    pub fn consequence(&self) -> Option<&str> {
        self.consequence.as_deref()
    }

    /// Why it is not rewritten, or `None` if it can be. Any lines after the first are code to add.
    pub fn why_unfixable(&self) -> Option<&str> {
        self.withheld.as_deref()
    }
}

/// The offset of each line. A line ends in LF, CRLF or CR.
pub fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect()
}
