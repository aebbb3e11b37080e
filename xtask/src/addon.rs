//! Builds the extension into the addon's folder, and zips that.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::archive::Archive;
use crate::{cargo, manual, root, run, system};

const FOLDER: &str = "addons/anyhz";

const README: &str = "# anyhz for Godot 4

A `CharacterBody3D` and a `CharacterBody2D` whose paths are the same at any frame rate.

[Start here](godot.md), or open a scene in one of the `example_` folders and run it with F6.
[Recipes](godot-recipes.md), [the reference](godot-reference.md) and [the whole manual](SUMMARY.md) have the rest.
";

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
        Profile::Release => ("addon", "addon"),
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
    archive.add_all(manual::from_readme(README, "docs")?);
    // Godot must not import the manual's pictures.
    archive.add(Vec::new(), "docs/.gdignore");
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
