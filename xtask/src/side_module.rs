//! The addon's library for Godot's web export, which is a side module of Emscripten's.

use std::process::Command;

use anyhow::Result;

use crate::addon::target_folder;
use crate::archive::Archive;
use crate::{cargo, licences, output, release, root, run, system};

pub const TARGET: &str = "wasm32-unknown-emscripten";

/// Where `anyhz.gdextension` looks for it.
pub const FOLDER: &str = "bin/web";
pub const FILE: &str = "anyhz_godot.wasm";

const PROFILE: &str = "side-module";

/// What is left to install.
pub fn missing_tools() -> Result<Vec<String>> {
    let emcc = if cfg!(windows) { "emcc.bat" } else { "emcc" };
    let lacks_emcc = output(Command::new(emcc).arg("--version")).is_err();
    let how = "Emscripten 4, for the web: put its emcc on PATH";
    Ok(system::missing_library(TARGET)?.into_iter().chain(lacks_emcc.then(|| how.into())).collect())
}

/// Builds it into an archive, under this name.
pub fn add(archive: &mut Archive, name: &str) -> Result<()> {
    let unwinding = root().join("crates/anyhz-godot/unwind.s");
    let link_arguments = [
        &unwinding.to_string_lossy(),
        "-mexception-handling",
        // All extensions share one namespace, and another may hold godot-rust too.
        "-Wl,-Bsymbolic",
        // Above this the linker runs Binaryen, and conda-forge's Emscripten has one that is too old.
        "-O1",
    ];
    run(cargo()
        .args(["rustc", "--locked", "--profile", PROFILE, "--package", "anyhz-godot", "--lib"])
        .args(["--target", TARGET, "--"])
        .args(link_arguments.map(|argument| format!("-Clink-arg={argument}"))))?;
    archive.copy(target_folder().join(TARGET).join(PROFILE).join(FILE), name)
}

/// Writes a zip that goes over the addon's own.
pub fn package() -> Result<()> {
    system::refuse_without(&missing_tools()?)?;
    let mut archive = Archive::new(&format!("addons/anyhz/{FOLDER}"))?;
    add(&mut archive, FILE)?;
    licences::add(&mut archive, "anyhz-godot", &[TARGET])?;
    release::write(archive, "anyhz-godot-web")
}
