//! Finds the source files under the given paths, and which game each belongs to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::Language;
use crate::{Error, Skip, SkipReason};

/// Folders of other people's code, and of what a build makes.
#[rustfmt::skip]
const FOREIGN_FOLDERS: [&str; 15] = [
    "nodemodules", "bowercomponents", "vendor", "vendored",
    "thirdparty", "3rdparty", "external", "extern", "deps", "libs", "libraries", "packagecache",
    "dist", "target", "intermediate",
];

/// Libraries that games copy in as single files.
#[rustfmt::skip]
const FOREIGN_FILES: [&str; 14] = [
    "three.js", "three.module.js", "three.core.js", "phaser.js", "pixi.js", "p5.js", "babylon.js",
    "matter.js", "cannon.js", "jquery.js", "raylib.h", "raymath.h", "raygui.h", "rlgl.h",
];

/// A folder with one of these in it is the top of a game.
const PROJECT_MARKERS: [&str; 5] =
    ["project.godot", "Cargo.toml", "package.json", "main.lua", "ProjectSettings"];

pub struct Candidate {
    pub path: PathBuf,
    pub language: Language,
    /// The top folder of its game, or empty if none is marked.
    pub project: PathBuf,
    /// It was named, and not found in a folder.
    pub is_named: bool,
}

#[derive(Default)]
pub struct Discovery {
    pub candidates: Vec<Candidate>,
    pub skipped: Vec<Skip>,
    pub errors: Vec<Error>,
    seen: FxHashSet<OsString>,
    projects: FxHashMap<OsString, PathBuf>,
}

impl Discovery {
    pub fn search(&mut self, root: &Path) -> Result<(), Error> {
        let real_root = root.canonicalize().map_err(|cause| Error::io(root, cause))?;
        let mut walk = WalkBuilder::new(root);
        walk.require_git(false)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(|entry| !is_foreign(entry));
        for entry in walk.build() {
            match entry {
                Ok(entry) => self.consider(&entry, root, &real_root),
                // A line of a `.gitignore` that is not a valid pattern is passed over, as git does.
                Err(error) if !error.is_io() => {}
                Err(error) => self.errors.push(Error::io(root, std::io::Error::other(error))),
            }
        }
        Ok(())
    }

    fn consider(&mut self, entry: &DirEntry, root: &Path, real_root: &Path) {
        let (path, is_named) = (entry.path(), entry.depth() == 0);
        let is_file = if is_named {
            path.is_file()
        } else {
            entry.file_type().is_some_and(|kind| kind.is_file())
        };
        match Language::of(path).filter(|_| is_file) {
            Some(language) => {
                let inner = path.strip_prefix(root).ok().filter(|_| !is_named);
                let real = inner.map_or_else(|| real_root.into(), |inner| real_root.join(inner));
                let project = self.project_of(real.parent().unwrap_or(&real));
                if self.seen.insert(real.into()) {
                    let path = path.strip_prefix(".").unwrap_or(path).into();
                    self.candidates.push(Candidate { path, language, project, is_named });
                }
            }
            None if is_named && !path.is_dir() => {
                self.skipped.push(Skip { path: path.into(), reason: SkipReason::NotSource });
            }
            None => {}
        }
    }

    fn project_of(&mut self, folder: &Path) -> PathBuf {
        if let Some(known) = self.projects.get(folder.as_os_str()) {
            return known.clone();
        }
        let project = match folder.parent() {
            _ if PROJECT_MARKERS.iter().any(|marker| folder.join(marker).exists()) => folder.into(),
            Some(parent) => self.project_of(parent),
            None => PathBuf::new(),
        };
        self.projects.insert(folder.into(), project.clone());
        project
    }
}

fn is_foreign(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    if entry.file_type().is_some_and(|kind| kind.is_dir()) {
        let name = name.replace([' ', '_', '-'], "");
        // A game may well have a folder of targets to shoot at.
        return FOREIGN_FOLDERS.contains(&&*name)
            && (name != "target" || entry.path().join("CACHEDIR.TAG").exists());
    }
    FOREIGN_FILES.contains(&&*name)
        || name.starts_with("stb_")
        || name.ends_with(".min.js")
        || name.ends_with(".d.ts")
}
