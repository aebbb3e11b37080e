//! Builds the npm package and the playground.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::addon::target_folder;
use crate::{cargo, licences, manual, root, run};

const TARGET: &str = "wasm32-unknown-unknown";

/// Compiler flags that shrink the download. Vector instructions copy structs in fewer bytes, and
/// round as scalar ones do. Inlining a function with a large frame copies its structs field by field.
const SMALL: [&str; 3] =
    ["-Ctarget-feature=+simd128", "-Cllvm-args=-inline-max-stacksize=400", "--cfg=anyhz_npm"];

/// Writes `dist/anyhz-VERSION.tgz`.
pub fn package() -> Result<()> {
    build()?;
    let package = root().join("web/anyhz");
    let _ = fs::remove_dir_all(package.join("docs"));
    manual::write(manual::from_page("web.md", "docs")?, &package)?;
    for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(root().join(name), package.join(name)).context(name)?;
    }
    fs::write(package.join("LICENSE-CRATES"), licences::notices("anyhz-web", &[TARGET])?)?;
    let dist = root().join("dist");
    fs::create_dir_all(&dist)?;
    run(npm().args(["pack", "--workspace", "anyhz", "--silent", "--pack-destination"]).arg(dist))
}

/// Writes the playground to `dist/playground/index.html`, which needs no other file.
pub fn playground(serves: bool) -> Result<()> {
    build()?;
    run(npm().args(["run", "build-playground"]))?;
    if serves { run(npm().args(["run", "serve-playground"])) } else { Ok(()) }
}

/// A command that plays Godot's web export of a game in Chromium, and prints its console.
pub fn godot_player(export: &Path) -> Result<Command> {
    install()?;
    let mut node = Command::new("node");
    node.arg(root().join("web/godot/play-export.js")).arg(export);
    Ok(node)
}

/// Leaves the package in `web/anyhz/dist`, where the tests and the playground import it from.
fn build() -> Result<()> {
    install()?;
    let arguments = ["build", "--package", "anyhz-web", "--profile", "web", "--target", TARGET];
    run(cargo().args(arguments).env("CARGO_ENCODED_RUSTFLAGS", SMALL.join("\x1f")))
        .with_context(|| format!("if the target is missing, `rustup target add {TARGET}`"))?;
    run(cargo()
        .args(["run", "--quiet", "--package", "xtask-bindgen", "--"])
        .arg(target_folder().join(TARGET).join("web/anyhz_web.wasm"))
        .arg(root().join("web/anyhz/build")))?;
    // It skips the passes that take out repeats, since LZMA packs a repeat better than what replaces it.
    run(npm().args(["run", "shrink"]))?;
    run(npm().args(["run", "build"]))
}

fn install() -> Result<()> {
    run(npm().args(["install", "--no-save", "--no-audit", "--no-fund"]))
        .context("this needs npm, and Node 20.19 or later")
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root().join("web"));
    npm
}
