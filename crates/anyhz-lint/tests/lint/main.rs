//! The linter, run on games that are written to a temporary folder.

mod archive;
mod files;
mod findings;
mod fixes;
mod refusals;
mod runs;

use std::fs;
use std::path::PathBuf;

use anyhz_lint::{Linter, Report};

struct Game(tempfile::TempDir);

impl Game {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn from_archive(archive: &str) -> Self {
        archive::files(archive).fold(Self::new(), |game, (path, text)| game.with(path, text))
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn lint(&self) -> Report {
        Linter::new().include_fixed(true).lint([self.0.path()]).unwrap()
    }

    /// Saves every fix, and checks that a second run would change nothing.
    #[track_caller]
    fn fix(&self) {
        self.lint().rewrites().iter().for_each(|rewrite| rewrite.save().unwrap());
        let again = self.lint();
        assert!(again.rewrites().is_empty(), "{:?}", again.findings());
    }

    /// Each finding as `path:line rule`, with ` fixed` after one on a fixed tick.
    fn findings(&self) -> Vec<String> {
        let describe = |finding: &anyhz_lint::Finding| {
            let path = finding.path().strip_prefix(self.0.path()).unwrap().display();
            let clock = if finding.clock() == anyhz_lint::Clock::Fixed { " fixed" } else { "" };
            format!("{path}:{} {}{clock}", finding.line(), finding.rule()).replace('\\', "/")
        };
        self.lint().findings().iter().map(describe).collect()
    }
}

/// A Godot script whose `_process` has these lines, from line 3.
fn process(lines: &str) -> String {
    format!("extends Node2D\nfunc _process(delta):\n\t{}\n", lines.replace('\n', "\n\t"))
}
