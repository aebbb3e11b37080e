//! Findings for programs to read.

use std::io::{self, Write};

use anyhz_lint::{Finding, Rule, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::write_json;

/// All but the separator and the characters that RFC 3986 leaves unreserved.
const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

const SARIF_SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

pub fn json(findings: &[Finding], out: &mut impl Write) -> io::Result<()> {
    let object = |finding: &Finding| {
        json!({
            "path": finding.path().to_string_lossy(),
            "line": finding.line(),
            "column": columns(finding)[0],
            "rule": finding.rule().name(),
            "clock": finding.clock().to_string(),
            "severity": finding.severity().to_string(),
            "message": message(finding),
            "fixable": finding.why_unfixable().is_none(),
            "why_unfixable": finding.why_unfixable(),
        })
    };
    write_json(out, &findings.iter().map(object).collect::<Value>())?;
    writeln!(out)
}

pub fn sarif(findings: &[Finding], out: &mut impl Write) -> io::Result<()> {
    let rule = |rule: Rule| {
        json!({
            "id": rule.name(),
            "shortDescription": { "text": rule.summary() },
            "fullDescription": { "text": description(rule) },
            "help": { "text": rule.doc(), "markdown": rule.doc() },
        })
    };
    let result = |finding: &Finding| {
        let [start, end] = columns(finding);
        // Square brackets would start a link, and braces a placeholder.
        let text = message(finding)
            .replace('[', "\\[")
            .replace(']', "\\]")
            .replace('{', "{{")
            .replace('}', "}}");
        json!({
            "ruleId": finding.rule().name(),
            "level": if finding.severity() == Severity::High { "warning" } else { "note" },
            "message": { "text": text },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri(finding) },
                "region": { "startLine": finding.line(), "startColumn": start, "endColumn": end },
            }}],
            "properties": {
                "clock": finding.clock().to_string(),
                "severity": finding.severity().to_string(),
            },
        })
    };
    let rules: Value = Rule::all().map(rule).collect();
    let driver = json!({ "name": "anyhz", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let run = json!({
        "tool": { "driver": driver },
        "columnKind": "unicodeCodePoints",
        "results": findings.iter().map(result).collect::<Value>(),
    });
    write_json(out, &json!({ "$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [run] }))?;
    writeln!(out)
}

pub fn github(findings: &[Finding], out: &mut impl Write) -> io::Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    for finding in findings {
        let file = escape(&slashed_path(finding)).replace(':', "%3A").replace(',', "%2C");
        let (line, [column, _], rule) = (finding.line(), columns(finding), finding.rule());
        let message = escape(&message(finding));
        let level = if finding.severity() == Severity::High { "warning" } else { "notice" };
        writeln!(out, "::{level} file={file},line={line},col={column},title={rule}::{message}")?;
    }
    Ok(())
}

/// What a rule finds and why that is a fault, on one line.
fn description(rule: Rule) -> String {
    rule.doc().split("\n\n").take(2).collect::<Vec<_>>().join(" ").replace('\n', " ")
}

fn message(finding: &Finding) -> String {
    match finding.consequence() {
        Some(consequence) => format!("{}: {consequence}", finding.reason()),
        None => finding.reason().into(),
    }
}

/// Of the statement's first character and the one after its last on that line, from 1.
fn columns(finding: &Finding) -> [usize; 2] {
    let bytes = finding.highlight();
    [bytes.start, bytes.end].map(|offset| finding.source_line()[..offset].chars().count() + 1)
}

fn slashed_path(finding: &Finding) -> String {
    finding.path().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn uri(finding: &Finding) -> String {
    let path = slashed_path(finding);
    let encoded = utf8_percent_encode(&path, ESCAPED_IN_URI).to_string();
    match finding.path().is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/')),
        false => encoded,
    }
}
