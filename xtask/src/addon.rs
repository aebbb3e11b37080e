//! Builds the extension into the addon's folder, and zips that.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{cargo, root, run};

const FOLDER: &str = "addons/anyhz";

/// Files from elsewhere in the repository that the zip holds too, and their names in it.
const EXTRAS: [(&str, &str); 6] = [
    ("docs/godot.md", "README.md"),
    ("docs/godot-porting.md", "godot-porting.md"),
    ("docs/moves.md", "moves.md"),
    ("docs/pushing.md", "pushing.md"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
];

pub enum Profile {
    Dev,
    Release,
}

pub fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Builds the library, and puts it where `anyhz.gdextension` looks for it on this platform.
pub fn install(profile: Profile) -> Result<()> {
    let (name, output) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    run(cargo().args(["build", "--package", "anyhz-godot", "--profile", name]))?;

    let library = format!("{DLL_PREFIX}anyhz_godot{DLL_SUFFIX}");
    let (built, bin) = (
        target_folder().join(output).join(&library),
        root().join("godot").join(FOLDER).join("bin"),
    );
    let folder = bin.join(format!("{OS}-{ARCH}"));
    fs::create_dir_all(&folder)?;
    // Writing over a library that an editor has loaded would crash the editor.
    let staged = folder.join("staged");
    fs::copy(&built, &staged).with_context(|| built.display().to_string())?;
    Ok(fs::rename(staged, folder.join(library))?)
}

pub fn package(path: &Path) -> Result<()> {
    let project = root().join("godot");
    let mut files: Vec<_> =
        EXTRAS.iter().map(|(from, to)| (root().join(from), format!("{FOLDER}/{to}"))).collect();
    for file in files_in(&project.join(FOLDER))? {
        let name = name_in(&project, &file)?;
        files.push((file, name));
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut zip = ZipWriter::new(File::create(path)?);
    for (file, name) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&fs::read(&file).with_context(|| file.display().to_string())?)?;
    }
    zip.finish()?;
    Ok(())
}

/// Every file below a folder, in order.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

/// A file's path within a project, with forward slashes.
pub fn name_in(project: &Path, file: &Path) -> Result<String> {
    Ok(file.strip_prefix(project)?.to_string_lossy().replace('\\', "/"))
}
