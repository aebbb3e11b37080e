//! The systems that releases are built for, from any one machine.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::addon::target_folder;
use crate::{cargo, output, run};

/// The oldest glibc and macOS that a release runs on.
const GLIBC: &str = "2.28";
const MACOS: &str = "11.0";

pub struct System {
    /// Its folder in the addon, and its part of a zip's name.
    pub name: &'static str,
    /// Rust's targets. There are two in a universal binary.
    pub targets: &'static [&'static str],
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Windows,
    Macos,
    Linux,
}

pub const ALL: [System; 4] = [
    System { name: "windows-x86_64", targets: &["x86_64-pc-windows-gnu"], kind: Kind::Windows },
    System {
        name: "macos",
        targets: &["aarch64-apple-darwin", "x86_64-apple-darwin"],
        kind: Kind::Macos,
    },
    System { name: "linux-x86_64", targets: &["x86_64-unknown-linux-gnu"], kind: Kind::Linux },
    System { name: "linux-arm64", targets: &["aarch64-unknown-linux-gnu"], kind: Kind::Linux },
];

/// The name of this machine's system.
pub fn host_name() -> String {
    match (OS, ARCH) {
        ("macos", _) => OS.into(),
        (_, "aarch64") => format!("{OS}-arm64"),
        _ => format!("{OS}-{ARCH}"),
    }
}

/// Rust's targets for all of them.
pub fn targets() -> Vec<&'static str> {
    ALL.map(|system| system.targets).concat()
}

/// Fails before any long build, with all that is left to install.
pub fn refuse_without(missing: &[String]) -> Result<()> {
    ensure!(missing.is_empty(), "this build needs:\n  {}", missing.join("\n  "));
    Ok(())
}

/// How to get Rust's library for a target, unless it is there.
pub fn missing_library(target: &str) -> Result<Option<String>> {
    let folder =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    let how = format!("Rust's library for {target}: rustup target add {target}");
    Ok((!Path::new(folder.trim()).is_dir()).then_some(how))
}

/// What is left to install, to build for all of them.
pub fn missing_tools() -> Result<Vec<String>> {
    let mut missing = Vec::new();
    for target in targets() {
        missing.extend(missing_library(target)?);
    }
    if output(Command::new("x86_64-w64-mingw32-gcc").arg("--version")).is_err() {
        let how = "apt install gcc-mingw-w64-x86-64-win32, or brew install mingw-w64";
        missing.push(format!("MinGW, for Windows: {how}"));
    }
    if output(Command::new("cargo-zigbuild").args(["zig", "cc", "--", "--version"])).is_err() {
        missing.push("zig, for macOS and Linux: pip install ziglang cargo-zigbuild".into());
    }
    Ok(missing)
}

/// Gamepads are timed by two of macOS's frameworks, which only Apple's SDK has. So the linker gets empty
/// ones, and leaves their symbols to be found on the player's machine. Gives cargo's setting for that.
fn framework_stubs() -> Result<String> {
    let folder = target_folder().join("frameworks");
    for name in ["CoreFoundation", "IOKit"] {
        let framework = folder.join(format!("{name}.framework"));
        let stub = format!(
            "--- !tapi-tbd\ntbd-version: 4\ntargets: [ x86_64-macos, arm64-macos ]\n\
             install-name: /System/Library/Frameworks/{name}.framework/Versions/A/{name}\n...\n"
        );
        std::fs::create_dir_all(&framework)?;
        std::fs::write(framework.join(format!("{name}.tbd")), stub)?;
    }
    let search = format!("-Lframework={}", folder.display());
    let flags =
        serde_json::to_string(&[search.as_str(), "-Clink-arg=-Wl,-undefined,dynamic_lookup"])?;
    Ok(format!("target.'cfg(target_os = \"macos\")'.rustflags={flags}"))
}

impl System {
    /// Builds a package for release, and gives the folder that it is in.
    pub fn build(&self, package: &str) -> Result<PathBuf> {
        self.build_as(package, "release")
    }

    /// The same, with a profile of its own.
    pub fn build_as(&self, package: &str, profile: &str) -> Result<PathBuf> {
        let (subcommand, target, suffix) = match self.kind {
            // zig would export every symbol of a DLL, which has room for only 65,535.
            Kind::Windows => ("build", self.targets[0], String::new()),
            Kind::Macos => ("zigbuild", "universal2-apple-darwin", String::new()),
            Kind::Linux => ("zigbuild", self.targets[0], format!(".{GLIBC}")),
        };
        let stubs = matches!(self.kind, Kind::Macos).then(framework_stubs).transpose()?;
        run(cargo()
            .args([subcommand, "--locked", "--profile", profile, "--package", package])
            .args(["--target", &format!("{target}{suffix}")])
            .args(["--config", &format!("profile.{profile}.package.{package}.strip=true")])
            .args(stubs.iter().flat_map(|setting| ["--config", setting]))
            .env("MACOSX_DEPLOYMENT_TARGET", MACOS))?;
        Ok(target_folder().join(target).join(profile))
    }

    pub fn library_file(&self, name: &str) -> String {
        match self.kind {
            Kind::Windows => format!("{name}.dll"),
            Kind::Macos => format!("lib{name}.dylib"),
            Kind::Linux => format!("lib{name}.so"),
        }
    }

    pub fn program_file(&self, name: &str) -> String {
        match self.kind {
            Kind::Windows => format!("{name}.exe"),
            Kind::Macos | Kind::Linux => name.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::phones::Phone;
    use crate::side_module;

    #[test]
    fn the_extension_looks_for_each_system_once() {
        let listed = include_str!("../../godot/addons/anyhz/anyhz.gdextension");
        for system in &ALL {
            let path = format!("\"bin/{}/{}\"", system.name, system.library_file("anyhz_godot"));
            assert_eq!(listed.matches(&path).count(), 1, "{path}");
        }
        let phones = Phone::value_variants();
        assert!(phones.iter().all(|phone| listed.contains(phone.library().1)));
        assert!(listed.contains(&format!("{}/{}", side_module::FOLDER, side_module::FILE)));
        assert_eq!(listed.matches("\"bin/").count(), ALL.len() + phones.len() + 1);
    }
}
