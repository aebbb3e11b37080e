//! Compiles Jolt as its own release build does, with the shim.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/shim.cpp");
    let (jolt, mut sources) = (jolt_folder()?, Vec::new());
    find_sources(&jolt.join("Jolt"), &mut sources)?;
    // The rigid character is not used, and its private names clash with the ragdoll's.
    sources.retain(|source| !source.ends_with("Character.cpp"));
    sources.sort();
    // One unit compiles the headers once, and inlines across files as Jolt's own LTO does.
    let mut whole = String::new();
    for source in sources.iter().chain([&Path::new("src/shim.cpp").canonicalize()?]) {
        writeln!(whole, "#include \"{}\"", source.display())?;
    }
    let unit = Path::new(&env::var("OUT_DIR")?).join("jolt.cpp");
    fs::write(&unit, whole)?;

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").warnings(false).include(jolt).define("NDEBUG", None).file(unit);
    if env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        for flag in ["-mavx2", "-mbmi", "-mpopcnt", "-mlzcnt", "-mf16c", "-mfma"] {
            build.flag_if_supported(flag);
        }
    }
    Ok(build.try_compile("jolt")?)
}

fn jolt_folder() -> Result<PathBuf, Box<dyn Error>> {
    let output =
        Command::new(env::var("CARGO")?).args(["metadata", "--format-version=1"]).output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest =
        packages.find(|it| it["name"] == "joltc-sys").and_then(|it| it["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("cargo did not fetch joltc-sys")?)
        .with_file_name("JoltC/JoltPhysics"))
}

fn find_sources(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_sources(&path, found)?;
        } else if path.extension().is_some_and(|it| it == "cpp") {
            found.push(path);
        }
    }
    Ok(())
}
