//! Finds the source files under the given paths, and which game each belongs to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::Language;
use crate::{Error, Skip, SkipReason, foreign};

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
    exclusions: Vec<Gitignore>,
    seen: FxHashSet<OsString>,
    projects: FxHashMap<OsString, PathBuf>,
}

impl Discovery {
    /// Each pattern comes with the folder that it starts from.
    pub fn excluding(patterns: &[(PathBuf, String)]) -> Result<Self, Error> {
        let compile = |group: &[(PathBuf, String)]| {
            let folder = &group[0].0;
            let folder = folder.canonicalize().map_err(|cause| Error::io(folder, cause))?;
            let mut builder = GitignoreBuilder::new(folder);
            let added =
                group.iter().try_for_each(|(_, line)| builder.add_line(None, line).map(drop));
            added.and_then(|()| builder.build()).map_err(|error| Error::Pattern(error.to_string()))
        };
        let exclusions =
            patterns.chunk_by(|a, b| a.0 == b.0).map(compile).collect::<Result<_, _>>()?;
        Ok(Self { exclusions, ..Self::default() })
    }

    pub fn search(&mut self, root: &Path) -> Result<(), Error> {
        let real_root = root.canonicalize().map_err(|cause| Error::io(root, cause))?;
        let (note, skipped) = mpsc::channel();
        let (exclusions, given, real) =
            (self.exclusions.clone(), root.to_owned(), real_root.clone());
        let is_wanted = move |entry: &DirEntry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let path = real_path(entry, &given, &real);
            let is_code = is_folder || Language::of(&path).is_some();
            if !is_code || exclusions.iter().any(|list| list.matched(&path, is_folder).is_ignore())
            {
                return false;
            }
            let Some(reason) = foreign::reason_to_skip(entry) else { return true };
            let _ = note.send(Skip { path: shown_path(entry), reason });
            false
        };
        let mut walk = WalkBuilder::new(root);
        walk.require_git(false).sort_by_file_name(Ord::cmp).filter_entry(is_wanted);
        for entry in walk.build() {
            match entry {
                Ok(entry) => self.consider(&entry, root, &real_root),
                // A line of a `.gitignore` that is not a valid pattern is passed over, as git does.
                Err(error) if !error.is_io() => {}
                Err(error) => self.errors.push(Error::io(root, std::io::Error::other(error))),
            }
        }
        self.skipped.extend(skipped.try_iter());
        Ok(())
    }

    fn consider(&mut self, entry: &DirEntry, root: &Path, real_root: &Path) {
        let (path, is_named) = (entry.path(), entry.depth() == 0);
        let is_file =
            entry.file_type().is_some_and(|kind| kind.is_file()) || is_named && path.is_file();
        match Language::of(path).filter(|_| is_file) {
            // Declarations of types hold no code.
            Some(_) if !is_named && path.to_string_lossy().ends_with(".d.ts") => {}
            Some(language) => {
                let real = real_path(entry, root, real_root);
                let project = self.project_of(real.parent().unwrap_or(&real));
                if self.seen.insert(real.into()) {
                    let path = shown_path(entry);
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

fn real_path(entry: &DirEntry, root: &Path, real_root: &Path) -> PathBuf {
    let inner = entry.path().strip_prefix(root).ok().filter(|_| entry.depth() > 0);
    inner.map_or_else(|| real_root.into(), |inner| real_root.join(inner))
}

fn shown_path(entry: &DirEntry) -> PathBuf {
    entry.path().strip_prefix(".").unwrap_or(entry.path()).into()
}
