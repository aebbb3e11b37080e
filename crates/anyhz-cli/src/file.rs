//! Reads whole files, within a limit, in the encodings that editors and shells save.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use anyhz_lint::Encoding;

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
    decode(bytes(path, max_mib)?).with_context(|| path.display().to_string())
}

/// The text, with every line ending in `\n`. No more than two copies are held at a time.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = Encoding::decode(&bytes).context("the file is not text")?.1;
    drop(bytes);
    // Old DOS tools leave an end-of-file mark.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    Ok(text)
}
