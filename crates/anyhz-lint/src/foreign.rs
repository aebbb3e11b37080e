//! Tells other people's code from the game's own, by where it is kept.

use ignore::DirEntry;

use crate::SkipReason;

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

/// What Unity's own packages unpack among a game's assets.
const UNITY_SAMPLES: [&str; 5] =
    ["examples&extras", "standardassets", "samplescenes", "tutorialinfo", "samples~"];

/// The folders that engines keep plugins in, and what a plugin calls its own samples.
const PLUGIN_FOLDERS: [&str; 3] = ["addons", "plugins", "packages"];
const SAMPLES: [&str; 6] = ["example", "examples", "sample", "samples", "demo", "demos"];

pub fn reason_to_skip(entry: &DirEntry) -> Option<SkipReason> {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    if !entry.file_type().is_some_and(|kind| kind.is_dir()) {
        let is_library = FOREIGN_FILES.contains(&&*name)
            || name.starts_with("stb_")
            || name.ends_with(".min.js");
        return is_library.then_some(SkipReason::Library);
    }
    let name = name.replace([' ', '_', '-'], "");
    let outer = entry.path().iter().rev().skip(1).take(entry.depth());
    let outer: Vec<_> = outer.map(|folder| folder.to_string_lossy().to_ascii_lowercase()).collect();
    let is_in_plugin = outer.iter().skip(1).any(|folder| PLUGIN_FOLDERS.contains(&&**folder));
    // The package manager imports samples to `Assets/Samples`.
    let is_imported = name == "samples" && outer.first().is_some_and(|folder| folder == "assets");
    if UNITY_SAMPLES.contains(&&*name) || is_imported || is_in_plugin && SAMPLES.contains(&&*name) {
        return Some(SkipReason::Sample);
    }
    // A game may well have a folder of targets to shoot at.
    let is_library = FOREIGN_FOLDERS.contains(&&*name)
        && (name != "target" || entry.path().join("CACHEDIR.TAG").exists());
    is_library.then_some(SkipReason::Library)
}
