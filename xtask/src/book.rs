//! Builds the manual, and checks its links.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{root, run};

/// Writes `dist/book`.
pub fn build() -> Result<()> {
    let (docs, book) = (root().join("docs"), root().join("dist/book"));
    let contents = fs::read_to_string(docs.join("SUMMARY.md"))?;
    for page in fs::read_dir(&docs)? {
        let name = page?.file_name().display().to_string();
        let is_lost = name.ends_with(".md") && !contents.contains(&format!("({name})"));
        ensure!(!is_lost || name == "SUMMARY.md", "docs/SUMMARY.md does not list {name}");
    }
    run(Command::new("mdbook").arg("build").arg(&docs).arg("--dest-dir").arg(&book))
        .context("this needs mdbook 0.5 and lychee")?;
    run(Command::new("lychee")
        .args(["--offline", "--include-fragments", "--no-progress", "--root-dir"])
        .args([&book, &book])
        .args(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"])
        .current_dir(root()))
}
