//! The addon's libraries for Android and iOS, which each need their maker's SDK.

use std::env::consts::OS;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::addon::target_folder;
use crate::archive::Archive;
use crate::{cargo, licences, release, run};

/// The oldest Android and iOS that a release is built for.
const ANDROID_API: u32 = 24;
const IOS: &str = "14.0";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Phone {
    /// With the NDK that ANDROID_NDK_HOME names
    Android,
    /// With Xcode, on macOS
    Ios,
}

impl Phone {
    /// Writes a zip that goes over the addon's own.
    pub fn package(self) -> Result<()> {
        let (target, path) = self.library();
        let (variable, value, link_argument) = match self {
            // Android 15 has pages of 16 KB.
            Self::Android => (
                "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER",
                ndk_linker()?.into_os_string(),
                "-Wl,-z,max-page-size=16384",
            ),
            Self::Ios => {
                ensure!(OS == "macos", "building for iOS needs Xcode, on macOS");
                (
                    "IPHONEOS_DEPLOYMENT_TARGET",
                    IOS.into(),
                    "-Wl,-install_name,@rpath/libanyhz_godot.dylib",
                )
            }
        };
        run(cargo()
            .args(["rustc", "--locked", "--profile", "addon", "--package", "anyhz-godot", "--lib"])
            .args(["--target", target, "--", "-Cstrip=symbols"])
            .arg(format!("-Clink-arg={link_argument}"))
            .env(variable, value))?;

        let (folder, file) = path.rsplit_once('/').unwrap_or_default();
        let mut archive = Archive::new(&format!("addons/anyhz/{folder}"))?;
        archive.copy_executable(&target_folder().join(target).join("addon").join(file), file)?;
        licences::add(&mut archive, "anyhz-godot", &[target])?;
        release::write(archive, &format!("anyhz-godot-{}", folder.trim_start_matches("bin/")))
    }

    /// Rust's target, and where `anyhz.gdextension` looks for it.
    pub fn library(self) -> (&'static str, &'static str) {
        match self {
            Self::Android => ("aarch64-linux-android", "bin/android-arm64/libanyhz_godot.so"),
            Self::Ios => ("aarch64-apple-ios", "bin/ios-arm64/libanyhz_godot.dylib"),
        }
    }
}

fn ndk_linker() -> Result<PathBuf> {
    let ndk = std::env::var_os("ANDROID_NDK_HOME")
        .context("building for Android needs its NDK: set ANDROID_NDK_HOME to that folder")?;
    // The NDK has one toolchain for each of these, whatever the processor.
    let (host, suffix) = match OS {
        "macos" => ("darwin", ""),
        "windows" => ("windows", ".cmd"),
        _ => ("linux", ""),
    };
    let linker = PathBuf::from(ndk).join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/aarch64-linux-android{ANDROID_API}-clang{suffix}"
    ));
    ensure!(linker.is_file(), "ANDROID_NDK_HOME is no NDK, as there is no {}", linker.display());
    Ok(linker)
}
