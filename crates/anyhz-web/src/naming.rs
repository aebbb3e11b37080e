//! The names of the moves' values in a save, by way of JavaScript's objects.

use anyhz_moves::Moves;
use anyhz_scene::{Entry, Error, Naming, Value};
use js_sys::{Array, Object, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::port::Fault;
use crate::settings::{from_object, to_object};

pub struct ByObjects;

impl Naming for ByObjects {
    fn entries(value: &impl Serialize) -> Result<Vec<Entry>, Error> {
        let mut entries = Vec::new();
        flatten(&to_object(value).map_err(refusal)?, 0, &mut entries);
        Ok(entries)
    }

    fn moves(entries: &[Entry]) -> Result<Moves, Error> {
        from_object(table(entries)).map_err(refusal)
    }
}

fn refusal(fault: Fault) -> Error {
    Error::State(fault.message())
}

fn flatten(tree: &JsValue, depth: u8, entries: &mut Vec<Entry>) {
    for pair in Object::entries(tree.unchecked_ref::<Object>()) {
        let pair: Array = pair.unchecked_into();
        let (name, member) = (pair.get(0).as_string().filter(|_| !tree.is_array()), pair.get(1));
        let value = match (member.as_f64(), member.as_bool(), member.as_string()) {
            (Some(number), ..) => number.into(),
            (_, Some(flag), _) => Value::Flag(flag),
            (.., Some(text)) => Value::Text(text),
            _ if member.is_array() => Value::List,
            _ if member.is_object() => Value::Table,
            _ => Value::Null,
        };
        entries.push(Entry { depth, name: name.unwrap_or_default(), value });
        if member.is_object() {
            flatten(&member, depth + 1, entries);
        }
    }
}

fn table(entries: &[Entry]) -> JsValue {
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
