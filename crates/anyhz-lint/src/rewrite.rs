//! A file with its fixes made, and how it is saved.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16LE};

use crate::Error;
use crate::fix::{self, Edit};
use crate::language::Language;
use crate::parse::{Parsed, count_errors};

/// The fixes to one file. Nothing is written until [`Rewrite::save`].
#[derive(Clone, Debug)]
pub struct Rewrite {
    path: PathBuf,
    language: Language,
    before: String,
    after: String,
    fixes: usize,
}

impl Rewrite {
    pub(crate) fn new(parsed: &Parsed, fixes: &[&[Edit]]) -> Option<Self> {
        let (file, mut edits) = (&parsed.file, fixes.concat());
        edits.sort();
        // Every fix that calls `pow` asks for the same `#include`.
        edits.dedup();
        (!edits.is_empty() && !fix::overlap(&edits)).then(|| Self {
            path: file.path.clone(),
            language: file.language,
            before: file.text.clone(),
            after: fix::apply(&file.text, &edits),
            fixes: fixes.len(),
        })
    }

    /// The file, by way of the path that was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its text as it was read.
    pub fn before(&self) -> &str {
        &self.before
    }

    /// Its text with the fixes.
    pub fn after(&self) -> &str {
        &self.after
    }

    /// How many findings it mends.
    pub fn fixes(&self) -> usize {
        self.fixes
    }

    /// Replaces the file in one step, in the encoding and with the permissions that it had.
    ///
    /// # Errors
    ///
    /// If the file is read-only, has changed since it was read, would no longer parse or cannot be
    /// written. It is then as it was.
    pub fn save(&self) -> Result<(), Error> {
        self.replace().map_err(|cause| Error::NotFixed { path: self.path.clone(), cause })
    }

    fn replace(&self) -> io::Result<()> {
        let refuse = |reason: &str| Err(io::Error::other(reason));
        // Through any symbolic link, which stays one.
        let path = self.path.canonicalize()?;
        let (metadata, saved) = (fs::metadata(&path)?, fs::read(&path)?);
        let [errors_before, errors_after] =
            [&self.before, &self.after].map(|text| count_errors(self.language, text));
        if metadata.permissions().readonly() {
            return refuse("it is read-only");
        } else if errors_after.is_none() || errors_after > errors_before {
            return refuse("the fixed code would not parse");
        } else if encoded_as(&saved, &self.before) != saved {
            return refuse("it has changed since it was read, or has broken characters");
        }
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        draft.write_all(&encoded_as(&saved, &self.after))?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away. Anyone else comes to own it, as with an editor.
            let _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// The text in the encoding of the file that it was `saved` as, with that file's byte order mark.
fn encoded_as(saved: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(saved).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return saved[..mark].iter().copied().chain(text.encode_utf16().flat_map(bytes)).collect();
    }
    // Bytes that are not UTF-8 were read as U+FFFD. Each such character gets its own bytes back.
    let mut replaced = saved.utf8_chunks().flat_map(|chunk| {
        let own = chunk.valid().matches('\u{fffd}').map(str::as_bytes);
        own.chain([chunk.invalid()])
    });
    let parts =
        text.split('\u{fffd}').map(|part| [part.as_bytes(), replaced.next().unwrap_or(&[])]);
    saved[..mark].iter().chain(parts.flatten().flatten()).copied().collect()
}
