//! Reads whole files, within a limit, in the encodings that editors and shells save.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, WINDOWS_1252};

pub fn bytes(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let read = || {
        let (file, limit) = (File::open(path)?, max_mib << 20);
        let too_large = || format!("the file is over the limit of {max_mib} MiB");
        ensure!(file.metadata()?.len() <= limit, too_large());
        // A pipe or a device has no length to check beforehand.
        let mut bytes = Vec::new();
        ensure!(file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit, too_large());
        Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}

pub fn text(path: &Path, max_mib: u64) -> Result<String> {
    decode(bytes(path, max_mib)?).with_context(|| path.display().to_string())
}

/// The text, with every line ending in `\n`. A byte order mark says the encoding. Without one it is
/// UTF-8 or, failing that, Windows-1252.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    // A logger that crashed leaves zeros, and old DOS tools leave an end-of-file mark.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    ensure!(!text.contains('\0'), "the file is not text, or is UTF-16 with no byte order mark");
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}
