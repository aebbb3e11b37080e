//! The licences of what a release links.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::addon::files_in;
use crate::archive::Archive;
use crate::{cargo, output};

/// How the names of a crate's licence files start.
const NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

const PREFACE: &str = "\
anyhz is linked with the crates below, unchanged. Each one's source is at its address.

It also holds Rust's standard library, whose notices are in THIRD-PARTY-RUST.html, and parts of the
linker's runtime: on Windows, MinGW-w64's (public domain and ZPL-2.1) and GCC's (GPL-3.0-or-later
WITH GCC-exception-3.1); on other desktops, zig's (MIT) and LLVM's libunwind (Apache-2.0 WITH
LLVM-exception); on phones and the web, LLVM's.

";

/// Adds the notices of all that `package` links on any of the targets.
pub fn add(archive: &mut Archive, package: &str, targets: &[&str]) -> Result<()> {
    archive.add([PREFACE, &notices(package, targets)?].concat().into(), "THIRD-PARTY.txt");

    let sysroot = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let standard = Path::new(sysroot.trim()).join("share/doc/rust/COPYRIGHT-library.html");
    archive.copy(standard, "THIRD-PARTY-RUST.html")
}

/// A list of the crates that `package` links, and then the texts of their licences.
pub fn notices(package: &str, targets: &[&str]) -> Result<String> {
    let (mut notices, mut texts) = (String::new(), BTreeMap::<_, Vec<_>>::new());
    for linked in linked(package, targets)? {
        let field = |key| linked[key].as_str().unwrap_or_default();
        let name = format!("{} {}", field("name"), field("version"));
        writeln!(notices, "{name} ({}) {}", field("license"), field("repository"))?;
        let authors = linked["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for author in authors {
            writeln!(notices, "    by {author}")?;
        }
        let found = licence_texts(Path::new(field("manifest_path")), field("license"));
        for text in found.with_context(|| format!("no licence was found for {name}"))? {
            texts.entry(text).or_default().push(name.clone());
        }
    }
    for (text, names) in texts {
        write!(notices, "\n{:=<100}\nFor {}:\n\n{text}\n", "", names.join(", "))?;
    }
    Ok(notices)
}

/// Cargo's metadata for each crate that is linked and is not ours.
fn linked(package: &str, targets: &[&str]) -> Result<Vec<Value>> {
    // The tree has the features of this one package, and the metadata those of the whole workspace.
    let tree = output(
        cargo()
            .args(["tree", "--locked", "--package", package, "--prefix", "none"])
            .args(["--edges", "normal,no-proc-macro"])
            .args(targets.iter().flat_map(|target| ["--target", target])),
    )?;
    let in_tree: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&output(
        cargo()
            .args(["metadata", "--locked", "--format-version", "1"])
            .args(targets.iter().flat_map(|target| ["--filter-platform", target])),
    )?)?;
    // The tree prints our own crates with their folders, so they do not match.
    let is_linked = |it: &&Value| {
        let [name, version] = ["name", "version"].map(|key| it[key].as_str().unwrap_or_default());
        in_tree.contains(format!("{name} v{version}").as_str())
    };
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    Ok(packages.iter().filter(is_linked).cloned().collect())
}

/// The crate's own files, with those of any code that it bundles, or else the standard texts.
fn licence_texts(manifest: &Path, expression: &str) -> Result<BTreeSet<String>> {
    let (folder, mut texts) = (manifest.with_file_name(""), BTreeSet::new());
    let mut has_own = false;
    for file in files_in(&folder)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if NAMES.iter().any(|start| name.starts_with(start)) {
            texts.insert(String::from_utf8_lossy(&fs::read(&file)?).trim().to_owned());
            has_own |= file.parent() == manifest.parent();
        }
    }
    if !has_own {
        for needed in spdx::Expression::parse_mode(expression, spdx::ParseMode::LAX)?.requirements()
        {
            texts.insert(needed.req.license.id().context("it is not standard")?.text().into());
        }
    }
    Ok(texts)
}
