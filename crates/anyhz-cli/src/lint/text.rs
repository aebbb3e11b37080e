//! Findings, diffs and rule docs for people to read.

use std::cmp::Reverse;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use anyhz_lint::{Finding, Report, Rule, Severity};
use similar::TextDiff;

/// The worst come first.
pub fn findings(findings: &[Finding], out: &mut impl Write) -> io::Result<()> {
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    let mut ranked = Vec::from_iter(findings);
    ranked.sort_by_key(|finding| (finding.clock(), Reverse(finding.severity())));
    let mut has_shown_code = false;
    for finding in ranked {
        let line = AnnotationKind::Primary.span(finding.highlight()).label(finding.consequence());
        let snippet = Snippet::source(finding.source_line())
            .path(printable(&finding.path().to_string_lossy()))
            .line_start(finding.line())
            .annotation(line);
        let level = match finding.severity() {
            Severity::Low => Level::NOTE.with_name("slight"),
            Severity::Medium => Level::NOTE.with_name("mild"),
            _ => Level::WARNING,
        };
        let title = level.primary_title(finding.reason()).id(finding.rule().name());
        // The lines to add are the same for every finding, so they are shown once.
        let why = finding.why_unfixable().map(|why| match why.split_once('\n') {
            Some((first, _)) if std::mem::replace(&mut has_shown_code, true) => first,
            _ => why,
        });
        let note = why.map(|why| Level::NOTE.with_name("no fix").message(why));
        writeln!(out, "{}\n", renderer.render(&[title.element(snippet).elements(note)]))?;
    }
    Ok(())
}

pub fn diff(report: &Report, out: &mut impl Write) -> io::Result<()> {
    for rewrite in report.rewrites() {
        let path = printable(&rewrite.path().to_string_lossy());
        // `patch` needs to be told where a name with a space in it ends.
        let path = if path.contains(' ') { path + "\t" } else { path };
        let diff = TextDiff::from_lines(rewrite.before(), rewrite.after());
        diff.unified_diff().header(&path, &path).to_writer(&mut *out)?;
    }
    Ok(())
}

pub fn explain(rule: Option<Rule>, out: &mut impl Write) -> io::Result<()> {
    let rules = Rule::all().filter(|&other| rule.is_none_or(|rule| rule == other));
    let sections: Vec<_> = rules.map(|rule| format!("## {rule}\n\n{}", rule.doc())).collect();
    write!(out, "{}", sections.join("\n"))
}

pub fn summary(report: &Report) -> String {
    let findings = report.findings();
    let mut summary =
        format!("{} in {}", count(findings.len(), "finding"), count(report.files(), "file"));
    if report.files_parsed_in_part() > 0 {
        summary += &format!(" ({} parsed only in part)", report.files_parsed_in_part());
    }
    let fixable = findings.iter().filter(|finding| finding.why_unfixable().is_none()).count();
    if fixable > 0 {
        summary += &format!("; `--fix` rewrites {fixable}");
    }
    if report.left_out_as_fixed() > 0 {
        let hidden = report.left_out_as_fixed();
        summary += &format!("; `--include-fixed` shows {hidden} more on a fixed tick");
    }
    summary
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A file's name may hold characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
