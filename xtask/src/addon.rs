//! Builds the extension into the addon's folder, and zips that.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::archive::Archive;
use crate::{cargo, root, run, system};

const FOLDER: &str = "addons/anyhz";

/// The pages of the manual that the zip holds too, and their names in it.
const PAGES: &[(&str, &str)] = &[
    ("godot.md", "README.md"),
    ("godot-2d.md", "godot-2d.md"),
    ("godot-crowds.md", "godot-crowds.md"),
    ("godot-porting.md", "godot-porting.md"),
    ("godot-third-person.md", "godot-third-person.md"),
    ("godot-up.md", "godot-up.md"),
    ("moves.md", "moves.md"),
    ("multiplayer.md", "multiplayer.md"),
    ("pushing.md", "pushing.md"),
    ("ready-moves.md", "ready-moves.md"),
    ("settings.md", "settings.md"),
    ("systems.md", "systems.md"),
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
    let folder = bin.join(system::host_name());
    fs::create_dir_all(&folder)?;
    // Writing over a library that an editor has loaded would crash the editor.
    let staged = folder.join("staged");
    fs::copy(&built, &staged).with_context(|| built.display().to_string())?;
    Ok(fs::rename(staged, folder.join(library))?)
}

/// The manual, and those of the addon's files whose names are wanted.
pub fn archive(is_wanted: impl Fn(&str) -> bool) -> Result<Archive> {
    let (mut archive, folder) = (Archive::new(FOLDER)?, root().join("godot").join(FOLDER));
    for (page, name) in PAGES {
        archive.copy(root().join("docs").join(page), name)?;
    }
    for file in files_in(&folder)? {
        let name = name_in(&folder, &file)?;
        if is_wanted(&name) {
            archive.copy(file, &name)?;
        }
    }
    Ok(archive)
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
