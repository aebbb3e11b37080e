//! Every described setting is a key of a scenario.

use anyhz::Tuning;
use anyhz::describe::{Described, Kind};
use anyhz_host::paths;
use anyhz_moves::Moves;

use crate::Folder;

#[test]
fn each_setting_is_read_and_checked_under_its_own_key() {
    for (table, kind) in [("tuning", Tuning::KIND), ("moves", Moves::KIND)] {
        for (path, setting) in paths(kind) {
            let (bad, cause) = match setting.kind {
                Kind::Count | Kind::Number | Kind::Rate => ("20000", "must be at most"),
                Kind::Vector => ("[0, 20000, 0]", "must be at most"),
                Kind::Flag => ("1", "expected true or false"),
                Kind::Choice { .. } => ("'none'", "unknown value"),
                Kind::Table { .. } => ("1", "expected a table"),
            };
            let folder =
                Folder::new().with("a.toml", format!("duration = 0\n{table}.{path} = {bad}"));
            folder.run("simulate a.toml").assert_refused(&[&format!("2: {table}.{path}: "), cause]);
        }
    }
}
