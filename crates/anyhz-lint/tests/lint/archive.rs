//! A test game is one text file, in which each line `=== path` begins a file of the game.

pub const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lint/games");

/// The path and the text of each file.
pub fn files(archive: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = archive.trim_start_matches("=== ").split("\n=== ");
    parts
        .map(|part| part.split_once('\n').unwrap_or((part, "")))
        .map(|(path, text)| (path.trim(), text))
}
