//! `feel`, and the `[moves]` tables.
//!
//! The names and types of the settings come from their stored form, so a new one needs nothing here.

use anyhow::Result;
use anyhz_moves::{Feel, Moves};
use serde_json::{Map, Value, json};

use super::field::Field;

pub fn read_feel(field: &Field) -> Result<Feel> {
    field.choice(&Feel::ALL.iter().map(|&feel| (feel.name(), feel)).collect::<Vec<_>>())
}

/// Changes the moves of a feel, or adds to them.
pub fn read(table: &Field, moves: Moves) -> Result<Moves> {
    let mut all = settings(moves)?;
    table.allow(&keys(&all))?;
    for (name, field) in table.members()? {
        let Some(given) = field.table_or_false()? else {
            all[name] = Value::Null;
            continue;
        };
        if all[name].is_null() {
            all[name] = settings(serde_json::from_value(json!({ name: {} }))?)?[name].take();
        }
        given.allow(&all[name].as_object().map(keys).unwrap_or_default())?;
        for (key, value) in given.members()? {
            let setting = &mut all[name][key];
            *setting = match setting {
                Value::Bool(_) => value.flag()?.into(),
                _ if setting.is_u64() => value.whole()?.into(),
                _ => value.number()?.into(),
            };
        }
    }
    Ok(serde_json::from_value(all.into())?)
}

/// Those of the moves that it has.
pub fn names(moves: Moves) -> Result<Vec<String>> {
    Ok(settings(moves)?.into_iter().filter(|(_, it)| !it.is_null()).map(|(name, _)| name).collect())
}

/// The settings of each move by its name, or null for one that is left out.
fn settings(moves: Moves) -> Result<Map<String, Value>> {
    let mut all: Map<_, _> = serde_json::from_value(serde_json::to_value(moves)?)?;
    all.remove("memory");
    Ok(all)
}

fn keys(table: &Map<String, Value>) -> Vec<&str> {
    table.keys().map(String::as_str).collect()
}
