//! The names of the moves' values in a save, by way of a JSON tree. No JSON text is written.

use std::iter::Peekable;
use std::slice::Iter;

use anyhz_moves::Moves;
use anyhz_scene::{Entry, Error, Naming, Value};
use serde::Serialize;
use serde_json::Value as Json;

pub(crate) struct ByJson;

impl Naming for ByJson {
    fn entries(value: &impl Serialize) -> Result<Vec<Entry>, Error> {
        let mut entries = Vec::new();
        flatten(&serde_json::to_value(value).map_err(Error::state)?, 0, &mut entries);
        Ok(entries)
    }

    fn moves(entries: &[Entry]) -> Result<Moves, Error> {
        let tree = grow(&Value::Table, 0, &mut entries.iter().peekable());
        serde_json::from_value(tree).map_err(Error::state)
    }
}

fn flatten(tree: &Json, depth: u8, entries: &mut Vec<Entry>) {
    let named = tree.as_object().into_iter().flatten().map(|(name, it)| (name.as_str(), it));
    for (name, member) in named.chain(tree.as_array().into_iter().flatten().map(|it| ("", it))) {
        let value = match member {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Flag(*flag),
            Json::Number(number) => number.as_f64().unwrap_or_default().into(),
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(_) => Value::List,
            Json::Object(_) => Value::Table,
        };
        entries.push(Entry { depth, name: name.into(), value });
        flatten(member, depth + 1, entries);
    }
}

/// A value, with those of the `rest` that are its members, at this `depth`.
fn grow(value: &Value, depth: u16, rest: &mut Peekable<Iter<Entry>>) -> Json {
    let members = std::iter::from_fn(|| {
        let member = rest.next_if(|entry| u16::from(entry.depth) == depth)?;
        Some((member.name.clone(), grow(&member.value, depth + 1, rest)))
    });
    match value {
        Value::Null => Json::Null,
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(number) => (*number).into(),
        Value::Bits(bits) => f64::from_le_bytes(*bits).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Table => members.collect(),
        Value::List => members.map(|(_, member)| member).collect(),
    }
}
