//! What can go wrong, and why a file may be passed over.

use std::io;
use std::path::{Path, PathBuf};

use crate::lower::MAX_DEPTH;
use crate::parse::{MAX_MIB, MAX_PARSE_SECONDS};
use crate::{MAX_HZ, MIN_HZ, Rule};

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file's fixes were not saved.
    #[error("{} is left as it was: {cause}", path.display())]
    #[non_exhaustive]
    NotFixed {
        /// Which one.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// No rule has this name.
    #[error("there is no rule `{0}`; the rules are {rules}", rules = rule_names())]
    UnknownRule(String),
    /// No game is tuned at this rate.
    #[error("the rate must be from {MIN_HZ} to {MAX_HZ} Hz, not {0}")]
    Rate(f64),
    /// A pattern to exclude is not valid.
    #[error("cannot exclude: {0}")]
    Pattern(String),
    /// The worker threads could not be started.
    #[error("could not start threads: {0}")]
    Threads(String),
}

fn rule_names() -> String {
    Rule::all().map(Rule::name).collect::<Vec<_>>().join(", ")
}

impl Error {
    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.into(), cause }
    }
}

/// A file or folder that was not linted. It displays as the path and the reason.
#[derive(Clone, Debug, thiserror::Error)]
#[error("skipped {}: {reason}", path.display())]
pub struct Skip {
    pub(crate) path: PathBuf,
    pub(crate) reason: SkipReason,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum SkipReason {
    #[error("it is not a file of GDScript, C#, Rust, JavaScript, TypeScript, HTML, Lua, C or C++")]
    NotSource,
    #[error("it is named as a library or as a build's output")]
    Library,
    #[error("it is a sample that came with an engine or a plugin")]
    Sample,
    #[error("it is binary, or UTF-16 with no byte order mark")]
    Binary,
    #[error("it is minified")]
    Minified,
    #[error("it is over the limit of {MAX_MIB} MiB")]
    TooLarge,
    #[error("it is nested past the limit of {MAX_DEPTH} levels")]
    TooDeep,
    #[error("it did not parse in the limit of {MAX_PARSE_SECONDS} s")]
    TooSlow,
}

impl Skip {
    /// The file, by way of the path that was given.
    pub fn path(&self) -> &Path {
        &self.path
    }
}
