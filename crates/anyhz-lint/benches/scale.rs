//! Times a whole run beside parsing alone, at one size and at ten times that.
//!
//! `cargo bench -p anyhz-lint` uses the test games, nearly all of whose code runs in every frame.
//! `cargo bench -p anyhz-lint -- /absolute/folder` uses the source files in a folder.

#[path = "../tests/lint/archive.rs"]
mod archive;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhz_lint::Linter;
use rayon::prelude::*;
use tree_sitter::{Language, Parser};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The smaller run is of at least this much source.
const LEAST_BYTES: usize = 2 << 20;
const ROUNDS: usize = 5;

/// Set for the child process whose peak memory is read.
const FOLDER_TO_WEIGH: &str = "ANYHZ_FOLDER_TO_WEIGH";

fn main() -> Result<()> {
    if let Some(folder) = env::var_os(FOLDER_TO_WEIGH) {
        Linter::new().lint([folder])?;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        print!("{}", peak.map_or("unknown", str::trim));
        return Ok(());
    }
    let sources = match env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        Some(folder) => sources_in(Path::new(&folder))?,
        None => test_games()?,
    };
    let bytes: usize = sources.iter().map(|(_, text)| text.len()).sum();
    let least_copies = LEAST_BYTES.div_ceil(bytes.max(1));
    println!("  files    MB  parse (s)  lint (s)  ratio  peak memory");
    for copies in [least_copies, 10 * least_copies] {
        let folder = tempfile::tempdir()?;
        let files = write_copies(folder.path(), &sources, copies)?;
        let [parse, lint] = race(folder.path(), &files)?;
        let child =
            Command::new(env::current_exe()?).env(FOLDER_TO_WEIGH, folder.path()).output()?;
        let (megabytes, peak) = ((copies * bytes) as f64 / 1e6, String::from_utf8(child.stdout)?);
        let (count, ratio) = (files.len(), lint / parse);
        println!("{count:>7} {megabytes:>5.1} {parse:>10.3} {lint:>9.3} {ratio:>6.2}  {peak}");
    }
    Ok(())
}

/// The median seconds of each, run in turn on the same number of threads.
fn race(folder: &Path, files: &[PathBuf]) -> Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let trees = files.par_iter().with_max_len(1).filter(|path| parse(path).is_some()).count();
        times[0].push(start.elapsed().as_secs_f64());
        let start = Instant::now();
        let linted = Linter::new().include_fixed(true).lint([folder])?.files();
        times[1].push(start.elapsed().as_secs_f64());
        if trees != linted {
            return Err(format!("{trees} files were parsed, but {linted} were linted").into());
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}

fn parse(path: &Path) -> Option<tree_sitter::Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar(path)?).ok()?;
    parser.parse(fs::read(path).ok()?, None)
}

fn grammar(path: &Path) -> Option<Language> {
    let grammar = match path.extension()?.to_str()? {
        "gd" => tree_sitter_gdscript::LANGUAGE,
        "cs" => tree_sitter_c_sharp::LANGUAGE,
        "rs" => tree_sitter_rust::LANGUAGE,
        "js" => tree_sitter_javascript::LANGUAGE,
        "ts" => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        "lua" => tree_sitter_lua::LANGUAGE,
        "c" | "h" | "cpp" | "hpp" => tree_sitter_cpp::LANGUAGE,
        _ => return None,
    };
    Some(grammar.into())
}

fn test_games() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(archive::GAMES)? {
        let text = fs::read_to_string(entry?.path())?;
        sources.extend(archive::files(&text).map(|(path, text)| (path.into(), text.into())));
    }
    sources.retain(|(path, _): &(PathBuf, _)| grammar(path).is_some());
    Ok(sources)
}

fn sources_in(folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut sources = Vec::new();
    for entry in ignore::Walk::new(folder) {
        let path = entry?.into_path();
        if path.is_file() && grammar(&path).is_some() {
            sources.push((path.clone(), fs::read(path)?));
        }
    }
    Ok(sources)
}

/// Writes them as one game, less the files that the linter would skip and the parser would not.
fn write_copies(
    folder: &Path,
    sources: &[(PathBuf, Vec<u8>)],
    copies: usize,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for copy in 0..copies {
        let part = folder.join(copy.to_string());
        fs::create_dir(&part)?;
        for (index, (path, bytes)) in sources.iter().enumerate() {
            let file =
                part.join(index.to_string()).with_extension(path.extension().unwrap_or_default());
            fs::write(&file, bytes)?;
            files.push(file);
        }
    }
    for skip in Linter::new().lint([folder])?.skipped() {
        fs::remove_file(skip.path())?;
    }
    files.retain(|file| file.exists());
    Ok(files)
}
