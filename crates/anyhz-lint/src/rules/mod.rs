//! The rules. Each has a file with its doc, its check and its fix.

mod case;
mod constant_lerp;
mod delta_lerp;
mod extra_delta;
mod frame_counter;
mod linear_damping;
mod missing_delta;
mod per_frame_chance;
mod per_frame_decay;
mod wording;

use std::fmt;
use std::str::FromStr;

pub use self::case::{Case, Fault};
use crate::Error;

struct Definition {
    name: &'static str,
    /// Markdown. Its first paragraph is one line.
    doc: &'static str,
    check: fn(&Case) -> Option<Fault>,
}

const DEFINITIONS: [Definition; 8] = [
    per_frame_decay::RULE,
    constant_lerp::RULE,
    delta_lerp::RULE,
    linear_damping::RULE,
    missing_delta::RULE,
    extra_delta::RULE,
    per_frame_chance::RULE,
    frame_counter::RULE,
];

/// A kind of fault. It is parsed from its name, such as `"missing-delta"`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule(usize);

impl Rule {
    /// Every rule.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len()).map(Self)
    }

    /// Its name, in lower case with hyphens.
    pub fn name(self) -> &'static str {
        DEFINITIONS[self.0].name
    }

    /// What it finds, in a line.
    pub fn summary(self) -> &'static str {
        self.doc().lines().next().unwrap_or_default()
    }

    /// What it finds, why that is a fault and how to mend it, in Markdown.
    pub fn doc(self) -> &'static str {
        DEFINITIONS[self.0].doc
    }
}

pub fn check(case: &Case) -> Option<(Rule, Fault)> {
    Rule::all().find_map(|rule| Some((rule, (DEFINITIONS[rule.0].check)(case)?)))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|rule| rule.name() == name).ok_or_else(|| Error::UnknownRule(name.into()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
