//! The moves with the name of each value, so that one which a save lacks takes its default.
//!
//! JSON would lose the sign of a zero, and with it the checksum.

use js_sys::{Array, Object, Reflect};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

/// One value of a tree, which follows the table or list that it is in.
#[derive(Deserialize, Serialize)]
pub struct Entry {
    depth: u8,
    name: String,
    value: Value,
}

/// Stored by position, so a new kind goes last.
#[derive(Deserialize, Serialize, PartialEq)]
enum Value {
    Null,
    Flag(bool),
    Whole(u32),
    Bits([u8; 8]),
    Text(String),
    Table,
    List,
}

/// All of `moves`, but for each move that it lacks and each memory that is as in `blank`. The
/// settings of a move are kept whole, since a later release may have other defaults.
pub fn list(moves: &JsValue, blank: &JsValue) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (name, value) in members(moves) {
        if name == "memory" {
            entries.push(Entry { depth: 0, name: name.clone(), value: Value::Table });
            let blank = members(&Reflect::get(blank, &name.into()).unwrap_or_default());
            for ((name, value), (_, blank)) in members(&value).zip(blank) {
                let (held, blank) = (flatten(1, name, &value), flatten(1, String::new(), &blank));
                if held.iter().map(|it| &it.value).ne(blank.iter().map(|it| &it.value)) {
                    entries.extend(held);
                }
            }
        } else if !value.is_null() {
            entries.extend(flatten(0, name, &value));
        }
    }
    entries
}

/// The object that [`list`] was given, less what it left out.
pub fn table(entries: &[Entry]) -> JsValue {
    // With no prototype, no name has a meaning of its own.
    let empty = || JsValue::from(Object::create(JsValue::NULL.unchecked_ref::<Object>()));
    let mut open = vec![empty()];
    for Entry { depth, name, value } in entries {
        let value = match value {
            Value::Null => JsValue::NULL,
            Value::Flag(flag) => (*flag).into(),
            Value::Whole(number) => (*number).into(),
            Value::Bits(bits) => f64::from_le_bytes(*bits).into(),
            Value::Text(text) => text.into(),
            Value::Table => empty(),
            Value::List => Array::new().into(),
        };
        open.truncate(usize::from(*depth) + 1);
        match open[open.len() - 1].dyn_ref::<Array>() {
            Some(list) => _ = list.push(&value),
            None => _ = Reflect::set(&open[open.len() - 1], &name.into(), &value),
        }
        open.push(value);
    }
    open.swap_remove(0)
}

fn flatten(depth: u8, name: String, from: &JsValue) -> Vec<Entry> {
    let value = match (from.as_f64(), from.as_bool(), from.as_string()) {
        (Some(number), ..) if number.to_bits() == f64::from(number as u32).to_bits() => {
            Value::Whole(number as u32)
        }
        (Some(number), ..) => Value::Bits(number.to_le_bytes()),
        (_, Some(flag), _) => Value::Flag(flag),
        (.., Some(text)) => Value::Text(text),
        _ if from.is_array() => Value::List,
        _ if from.is_object() => Value::Table,
        _ => Value::Null,
    };
    let is_list = value == Value::List;
    let mut entries = vec![Entry { depth, name, value }];
    for (name, member) in members(from) {
        entries.extend(flatten(depth + 1, if is_list { String::new() } else { name }, &member));
    }
    entries
}

fn members(of: &JsValue) -> impl Iterator<Item = (String, JsValue)> + use<> {
    let pairs =
        if of.is_object() { Object::entries(of.unchecked_ref::<Object>()) } else { Array::new() };
    pairs.into_iter().map(|pair| {
        let pair: Array = pair.unchecked_into();
        (pair.get(0).as_string().unwrap_or_default(), pair.get(1))
    })
}
