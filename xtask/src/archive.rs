//! A zip that is written whole or not at all.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{manual, root};

pub struct Archive {
    /// The folder that everything is in.
    top: String,
    /// Each name's contents and Unix permissions.
    files: BTreeMap<String, (Vec<u8>, u32)>,
    pub compression: CompressionMethod,
}

impl Archive {
    /// One that holds our licences.
    pub fn new(top: &str) -> Result<Self> {
        let compression = CompressionMethod::Deflated;
        let mut archive = Self { top: top.into(), files: BTreeMap::new(), compression };
        for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
            archive.copy(root().join(name), name)?;
        }
        Ok(archive)
    }

    pub fn add(&mut self, contents: Vec<u8>, name: &str) {
        self.files.insert(name.into(), (contents, 0o644));
    }

    pub fn add_all(&mut self, files: manual::Files) {
        files.into_iter().for_each(|(name, contents)| self.add(contents, &name));
    }

    pub fn copy(&mut self, file: impl AsRef<Path>, name: &str) -> Result<()> {
        self.add(read(file.as_ref())?, name);
        Ok(())
    }

    pub fn copy_executable(&mut self, file: &Path, name: &str) -> Result<()> {
        self.files.insert(name.into(), (read(file)?, 0o755));
        Ok(())
    }

    pub fn write(self, path: &Path) -> Result<()> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, (contents, permissions)) in self.files {
            let options = SimpleFileOptions::default().unix_permissions(permissions);
            let options = options.compression_method(self.compression);
            zip.start_file(format!("{}/{name}", self.top), options)?;
            zip.write_all(&contents)?;
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let staged = path.with_extension("partial");
        fs::write(&staged, zip.finish()?.into_inner())?;
        Ok(fs::rename(staged, path)?)
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| file.display().to_string())
}
