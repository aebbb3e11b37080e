//! The `[lint]` table of an `anyhz.toml`, which holds a game's usual options.

use std::path::{Path, PathBuf};

use anyhow::Result;
use anyhz_lint::Rule;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::file;

const NAME: &str = "anyhz.toml";
const MAX_MIB: u64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// The folder that its patterns start from.
    #[serde(skip)]
    pub folder: PathBuf,
    pub exclude: Vec<String>,
    #[serde(deserialize_with = "rules")]
    pub select: Vec<Rule>,
    #[serde(deserialize_with = "rules")]
    pub ignore: Vec<Rule>,
    pub include_fixed: bool,
    pub hz: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    lint: Config,
}

impl Config {
    /// The file that was `named`, or else the nearest in or above the `game`.
    pub fn load(named: Option<&Path>, game: &Path) -> Result<Self> {
        let nearest = || {
            let game = game.canonicalize().ok()?;
            game.ancestors().map(|folder| folder.join(NAME)).find(|path| path.is_file())
        };
        let Some(path) = named.map(Path::to_owned).or_else(nearest) else {
            return Ok(Self::default());
        };
        let text = file::text(&path, MAX_MIB)?;
        let File { lint } =
            toml::from_str(&text).map_err(|error| file::toml_error(&path, &text, &error))?;
        let folder = std::path::absolute(&path)?.parent().unwrap_or(&path).into();
        Ok(Self { folder, ..lint })
    }
}

fn rules<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Rule>, D::Error> {
    let names = Vec::<String>::deserialize(list)?;
    names.iter().map(|name| name.parse().map_err(D::Error::custom)).collect()
}
