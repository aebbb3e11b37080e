//! Scores the linter against the labels in `accuracy/labels.tsv`.
//!
//! `cargo run --release -p anyhz-lint --example score -- FOLDER` reads each game from
//! `FOLDER/owner/name`, and prints the commands that fetch any that are missing.

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::path::{self, Path};

use anyhz_lint::Linter;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LABELS: &str = include_str!("../accuracy/labels.tsv");

/// For each file that was read, whether each listed line is a fault or is in doubt.
type Files<'a> = BTreeMap<&'a Path, BTreeMap<usize, bool>>;

#[derive(Default)]
struct Score {
    files: u32,
    found: u32,
    missed: u32,
    false_alarms: u32,
}

fn main() -> Result<()> {
    let folder = path::absolute(env::args_os().nth(1).ok_or("usage: score FOLDER")?)?;
    let (games, mut score) = (games()?, Score::default());
    let missing: Vec<_> = games.keys().filter(|(name, _)| !folder.join(name).is_dir()).collect();
    for (name, commit) in &missing {
        let game = folder.join(name);
        println!(
            "git clone https://github.com/{name} {game:?} && git -C {game:?} checkout {commit}"
        );
    }
    if !missing.is_empty() {
        return Err("some games are missing; run the commands above".into());
    }
    for ((name, _), files) in &games {
        score.add(&folder.join(name), files)?;
    }
    let Score { files, found, missed, false_alarms } = score;
    let share = |wrong: u32| f64::from(found) / f64::from(found + wrong);
    println!("{} games, {files} files, {} faults", games.len(), found + missed);
    println!("{found} found, {missed} missed, {false_alarms} false alarms");
    println!("precision {:.2}, recall {:.2}", share(false_alarms), share(missed));
    Ok(())
}

/// By repository and commit.
fn games() -> Result<BTreeMap<(&'static str, &'static str), Files<'static>>> {
    let mut games = BTreeMap::<_, Files>::new();
    for row in LABELS.lines().skip(1) {
        let [name, commit, path, faults, doubts] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("not five cells: {row}").into());
        };
        let lines = games.entry((name, commit)).or_default().entry(Path::new(path)).or_default();
        for (list, is_fault) in [(faults, true), (doubts, false)] {
            for line in list.split(' ').filter(|&line| line != "-") {
                lines.insert(line.parse()?, is_fault);
            }
        }
    }
    Ok(games)
}

impl Score {
    fn add(&mut self, game: &Path, files: &Files) -> Result<()> {
        let report = Linter::new().include_fixed(true).lint([game])?;
        for (path, labels) in files {
            let path = game.join(path);
            if !path.is_file() {
                return Err(format!("{} is missing", path.display()).into());
            }
            let own = report.findings().iter().filter(|finding| finding.path() == path);
            let mut lines: Vec<_> = own.map(|finding| finding.line()).collect();
            lines.dedup();
            for line in lines.iter().filter(|line| !labels.contains_key(line)) {
                println!("false alarm {}:{line}", path.display());
                self.false_alarms += 1;
            }
            for (line, _) in labels.iter().filter(|&(_, &is_fault)| is_fault) {
                if lines.contains(line) {
                    self.found += 1;
                } else {
                    println!("missed {}:{line}", path.display());
                    self.missed += 1;
                }
            }
            self.files += 1;
        }
        Ok(())
    }
}
