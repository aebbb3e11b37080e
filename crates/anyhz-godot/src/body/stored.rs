//! A body's state as bytes: JSON for saved games, and the compact form for peers.

use std::error::Error;

use anyhz::{Controller, Mover, compact};
use anyhz_moves::Moves;
use godot::prelude::*;
use serde_json::Value;

use super::variables::Variables;
use crate::convert::object;

/// The most bytes of JSON, which is many times what any state takes.
const MAX_JSON: usize = 65_536;

/// A mover, with its ready-made moves if it has any.
pub type State = (Mover, Option<Moves>);

/// A body with no moves is its mover alone. One with variables is a list of its state and those.
pub fn to_json((mover, moves): State, variables: Variables) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut json = match moves {
        Some(moves) => serde_json::to_vec(&Controller::new(mover, moves)),
        None => serde_json::to_vec(&mover),
    }?;
    if !variables.is_empty() {
        json = [b"[", &json[..], b",", &serde_json::to_vec(&variables)?[..], b"]"].concat();
    }
    check_length(&json).map(|()| json)
}

fn check_length(json: &[u8]) -> Result<(), Box<dyn Error>> {
    let too_long = || format!("a state has at most {MAX_JSON} bytes, not {}", json.len()).into();
    (json.len() <= MAX_JSON).then_some(()).ok_or_else(too_long)
}

/// Instance ids differ between peers, so each solid is sent as its node's path from the body.
pub fn to_compact(
    (mut mover, moves): State,
    variables: Variables,
    body: &Node,
) -> Result<Vec<u8>, anyhz::Error> {
    let mut solids = Vec::new();
    mover.renumber_solids(|solid| {
        let place = solids.iter().position(|&known| known == solid).unwrap_or_else(|| {
            solids.push(solid);
            solids.len() - 1
        });
        place as u64
    });
    let path = |solid| {
        let node = object::<Node>(solid).filter(|it| it.is_inside_tree() && body.is_inside_tree());
        node.map(|node| body.get_path_to(&node).to_string())
    };
    compact::encode(&(mover, moves, solids.into_iter().map(path).collect::<Vec<_>>(), variables))
}

/// Reads either form.
pub fn read(bytes: &[u8], body: &Node) -> Result<(State, Variables), Box<dyn Error>> {
    if bytes.first() == Some(&compact::MARK) {
        return Ok(from_compact(bytes, body)?);
    }
    check_length(bytes)?;
    from_json(bytes).map_err(|error| format!("this is not a saved state: {error}").into())
}

pub fn check_state(bytes: &PackedByteArray, body: &Node) -> Result<(), Box<dyn Error>> {
    read(bytes.as_slice(), body).map(drop)
}

fn from_json(bytes: &[u8]) -> serde_json::Result<(State, Variables)> {
    let (state, variables) = match serde_json::from_slice::<Value>(bytes)? {
        list @ Value::Array(_) => serde_json::from_value(list)?,
        state => (state, Variables::new()),
    };
    if state.get("moves").is_none() {
        return Ok(((serde_json::from_value(state)?, None), variables));
    }
    let Controller { mover, moves, .. } = serde_json::from_value(state)?;
    Ok(((mover, Some(moves)), variables))
}

/// A solid whose node is not found here gets 0, which is no object's id.
fn from_compact(bytes: &[u8], body: &Node) -> Result<(State, Variables), anyhz::Error> {
    let (mut mover, moves, paths, variables): (Mover, _, Vec<Option<String>>, _) =
        compact::decode(bytes)?;
    let find = |place: u64| {
        let path = paths.get(usize::try_from(place).ok()?)?.as_deref()?;
        body.is_inside_tree().then(|| body.get_node_or_null(path))?
    };
    mover.renumber_solids(|place| find(place).map_or(0, |node| node.instance_id().to_i64() as u64));
    Ok(((mover, moves), variables))
}
