//! Comments that silence findings: `anyhz: ignore` or `anyhz: ignore-file`, for every rule or for
//! those that follow in square brackets.

use std::ops::Range;

use tree_sitter::Tree;

use crate::Rule;
use crate::form::Span;

const MARKER: &str = "anyhz:";

pub struct Suppressions(Vec<Suppression>);

struct Suppression {
    /// It covers the statements that start in these bytes.
    covers: Range<usize>,
    /// `None` for every rule.
    rules: Option<Vec<String>>,
}

impl Suppressions {
    pub fn of(tree: &Tree, text: &str) -> Self {
        let read = |(at, _)| {
            let node = tree.root_node().descendant_for_byte_range(at, at + MARKER.len())?;
            let comment =
                node.kind().contains("comment").then(|| text.get(at..node.end_byte()))??;
            let rest = comment[MARKER.len()..].trim_start().strip_prefix("ignore")?;
            let (covers, rest) = match rest.strip_prefix("-file") {
                Some(rest) => (0..text.len(), rest),
                None => (covered_line(text, at), rest),
            };
            let list = rest.trim_start().strip_prefix('[').and_then(|list| list.split(']').next());
            let rules = list.map(|list| list.split(',').map(|name| name.trim().into()).collect());
            Some(Suppression { covers, rules })
        };
        Self(text.match_indices(MARKER).filter_map(read).collect())
    }

    pub fn silence(&self, rule: Rule, statement: Span) -> bool {
        self.0.iter().any(|Suppression { covers, rules }| {
            covers.contains(&(statement.start as usize))
                && rules.as_ref().is_none_or(|rules| rules.iter().any(|name| name == rule.name()))
        })
    }
}

/// The line of a comment that follows code, or else the next line.
fn covered_line(text: &str, comment: usize) -> Range<usize> {
    let is_break = ['\n', '\r'];
    let end_of =
        |from: usize| text[from..].find(is_break).map_or(text.len(), |length| from + length);
    let (start, end) = (text[..comment].rfind(is_break).map_or(0, |at| at + 1), end_of(comment));
    let follows_code = text[start..comment].contains(char::is_alphanumeric);
    if follows_code { start..end } else { end..end_of(text.len() - text[end..].trim_start().len()) }
}
