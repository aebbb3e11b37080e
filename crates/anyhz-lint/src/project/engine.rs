//! Which engine a game is made with, and what its settings say.

use std::fs;
use std::path::Path;

use super::File;
use crate::language::Language;

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Godot,
    Unity,
    MonoGame,
    /// With the 15 of its version 0.15.
    Bevy(u32),
    Love,
    Sfml,
    P5,
    /// A page that asks for its own frames.
    Browser,
    Other,
}

/// The first Bevy with `delta_secs` in place of `delta_seconds`.
pub const BEVY_WITH_SECS: u32 = 15;

/// The first Bevy that ticks at 64 Hz, and not at 60.
const BEVY_AT_64_HZ: u32 = 12;

impl Engine {
    /// `top` is the top folder of the game.
    pub fn of(language: Language, files: &[&File], top: &Path) -> Self {
        let mentions = |text| files.iter().any(|file| file.mentions(text));
        match language {
            Language::GdScript => Self::Godot,
            Language::CSharp if files.iter().any(|file| file.is_unity()) => Self::Unity,
            Language::CSharp if mentions("Godot") => Self::Godot,
            Language::CSharp if mentions("GameTime") => Self::MonoGame,
            Language::Rust if mentions("bevy") || mentions("Res<Time") => {
                let by_use = BEVY_WITH_SECS - u32::from(mentions("delta_seconds()"));
                Self::Bevy(bevy_version(top).unwrap_or(by_use))
            }
            Language::Cpp if mentions("SFML/") => Self::Sfml,
            Language::Lua if mentions("love.") => Self::Love,
            Language::JavaScript if mentions("function setup(") && mentions("createCanvas(") => {
                Self::P5
            }
            Language::JavaScript if mentions("equestAnim") || mentions("setAnimationLoop") => {
                Self::Browser
            }
            _ => Self::Other,
        }
    }

    /// The rate of its fixed tick, unless the game's code sets another.
    pub fn tick_hz(self, top: &Path) -> Option<f64> {
        match self {
            Self::Godot => {
                let settings = settings(top, "project.godot").or(settings(top, "engine.cfg"));
                let settings = settings.unwrap_or_default();
                let keys = ["common/physics_ticks_per_second", "common/physics_fps", "fixed_fps"];
                value_of(&settings, &keys).map_or(Some(60.0), |hz| hz.parse().ok())
            }
            Self::Unity => match settings(top, "ProjectSettings/TimeManager.asset") {
                Some(settings) => unity_tick_hz(&settings),
                None => Some(50.0),
            },
            Self::Bevy(BEVY_AT_64_HZ..) => Some(64.0),
            Self::Bevy(_) | Self::MonoGame => Some(60.0),
            _ => None,
        }
    }
}

/// The nearest file of this name.
fn settings(top: &Path, name: &str) -> Option<String> {
    let folders = top.ancestors().filter(|folder| folder.is_absolute());
    let path = folders.map(|folder| folder.join(name)).find(|path| path.is_file())?;
    Some(encoding_rs::UTF_8.decode(&fs::read(path).ok()?).0.into_owned())
}

/// What follows `key =` or `key:`.
fn value_of<'t>(settings: &'t str, keys: &[&str]) -> Option<&'t str> {
    let mut pairs = settings.lines().filter_map(|line| line.split_once(['=', ':']));
    Some(pairs.find(|(key, _)| keys.contains(&key.trim()))?.1.trim())
}

/// The tick is in seconds or, from Unity 6, a count of some small unit.
fn unity_tick_hz(settings: &str) -> Option<f64> {
    let number = |key| value_of(settings, &[key])?.parse::<f64>().ok();
    let counted = || Some(number("m_Numerator")? / number("m_Denominator")? / number("m_Count")?);
    number("Fixed Timestep").map(f64::recip).or_else(counted)
}

fn bevy_version(top: &Path) -> Option<u32> {
    let manifest = settings(top, "Cargo.toml")?;
    let table = || value_of(manifest.split_once("dependencies.bevy]")?.1, &["version"]);
    let requirement = value_of(&manifest, &["bevy"]).or_else(table)?;
    requirement.split_once("0.")?.1.split(['.', '"', '-']).next()?.parse().ok()
}
