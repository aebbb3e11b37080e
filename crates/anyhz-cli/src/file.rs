//! Reads whole files, within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::UTF_8;

pub fn bytes(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let read = || {
        let (file, limit) = (File::open(path)?, max_mib << 20);
        let too_large = || format!("the file is over the limit of {max_mib} MiB");
        let length = file.metadata()?.len();
        ensure!(length <= limit, too_large());
        // A pipe or a device has no length to check beforehand.
        let mut bytes = Vec::with_capacity(length as usize + 1);
        ensure!(file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit, too_large());
        Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}

pub fn text(path: &Path, max_mib: u64) -> Result<String> {
    decode(bytes(path, max_mib)?, path).with_context(|| path.display().to_string())
}

/// UTF-8, or what a byte order mark names, with every line ending in `\n`. No more than two copies
/// are held at a time.
pub fn decode(bytes: Vec<u8>, path: &Path) -> Result<String> {
    let (text, encoding, is_broken) = UTF_8.decode(&bytes);
    let mut text = text.into_owned();
    drop(bytes);
    // A logger that crashed leaves zeros at the end, and old DOS tools an end-of-file mark.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    ensure!(
        !text.contains('\0'),
        "the file is binary, or UTF-16 with no byte order mark; save it as UTF-8"
    );
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    // In a comment they do no harm, so they refuse nothing. Elsewhere this explains the error.
    if let Some((before, _)) = text.split_once('\u{fffd}').filter(|_| is_broken) {
        let (line, encoding) = (before.matches('\n').count() + 1, encoding.name());
        let cause = format!("some characters are not {encoding}, and are read as \u{fffd}");
        let place = format!("{}:{line}", path.display());
        crate::tell("warning", format_args!("{place}: {cause}; save the file as UTF-8"));
    }
    Ok(text)
}

/// An error in some TOML, with the start of its line.
pub fn toml_error(path: &Path, text: &str, error: &toml::de::Error) -> anyhow::Error {
    let span = error.span().unwrap_or_default();
    let index = text.get(..span.start).map_or(0, |before| before.matches('\n').count());
    let line: String = text.lines().nth(index).unwrap_or_default().chars().take(60).collect();
    // Text that is pasted from a web page may have spaces that only look right.
    let cause = match text.get(span).is_some_and(|at_fault| at_fault.contains('\u{a0}')) {
        true => "there is a no-break space here; type an ordinary one",
        false => error.message(),
    };
    anyhow!("{}:{}: `{}`: {cause}", path.display(), index + 1, line.trim())
}
