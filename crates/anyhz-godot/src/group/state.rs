//! The state of a group node and of all the bodies under it.

use std::collections::HashMap;
use std::error::Error;

use anyhz_host::Group;
use godot::prelude::*;

use super::{Bodies, Groups};
use crate::body::{AnyhzBody2D, AnyhzBody3D, Body, variables, with};
use crate::convert::{object, solid_of};

/// The groups, the path of each solid that they name by its place in that list, and the paths of the
/// members whose states follow.
type Header = (Groups, Vec<Option<String>>, Vec<String>);

pub fn save(node: &Node, mut groups: Groups) -> Result<Array<PackedByteArray>, Box<dyn Error>> {
    let path = |solid| {
        let other = object::<Node>(solid).filter(|it| it.is_inside_tree() && node.is_inside_tree());
        other.map(|other| node.get_path_to(&other).to_string())
    };
    let (mut places, mut solids) = (HashMap::new(), Vec::new());
    for group in &mut groups {
        group.renumber(|solid| {
            *places.entry(solid).or_insert_with(|| {
                solids.push(path(solid));
                solids.len() as u64 - 1
            })
        });
    }
    let Bodies { solid, flat } = Bodies::under(node);
    let (mut members, mut states) = (Vec::new(), Array::new());
    for (id, state) in solid.into_iter().map(save_body).chain(flat.into_iter().map(save_body)) {
        members.push(path(id).ok_or("it must be in the scene tree")?);
        states.push(&PackedByteArray::from(state.ok_or("one of its bodies cannot be saved")?));
    }
    let header: Header = (groups, solids, members);
    states.push_front(&PackedByteArray::from(serde_json::to_vec(&header)?));
    Ok(states)
}

/// Restores the bodies under `node`, and gives the groups.
pub fn restore(node: &Node, state: &Array<PackedByteArray>) -> Result<Groups, Box<dyn Error>> {
    let header = serde_json::from_slice::<Header>(state.front().unwrap_or_default().as_slice());
    let (mut groups, solids, members) =
        header.map_err(|error| format!("this is not a group's state: {error}"))?;
    (members.len() + 1 == state.len())
        .then_some(())
        .ok_or("some of its bodies' states are missing")?;
    let find = |path: &String| node.get_node_or_null(path.as_str());
    // A bad state changes nothing, so all are read before any is given.
    let found = members.iter().map(find).zip(state.iter_shared().skip(1));
    let found: Vec<_> = found.filter_map(|(body, state)| Some((body?, state))).collect();
    found.iter().try_for_each(|(body, state)| crate::body::check_state(state, body))?;
    let id = |place: u64| solids.get(usize::try_from(place).ok()?)?.as_ref().and_then(find);
    for group in &mut groups {
        // Those that are not here get numbers that are no object's.
        group.renumber(|place| id(place).map_or(place, |it| solid_of(&it)));
    }
    for (body, state) in found.into_iter().filter(|(body, _)| body.is_instance_valid()) {
        match body.try_cast::<AnyhzBody3D>().map_err(Gd::try_cast::<AnyhzBody2D>) {
            Ok(body) => _ = variables::restore(&body, &state),
            Err(Ok(body)) => _ = variables::restore(&body, &state),
            Err(Err(_)) => {}
        }
    }
    Ok(groups)
}

fn save_body<B: Body>(body: Gd<B>) -> (u64, Option<Vec<u8>>) {
    (solid_of(&body), variables::save_compact(&body))
}

pub fn checksum(node: &Node, [one, other]: &Groups) -> u32 {
    fn sum<B: Body>(group: &Group, bodies: Vec<Gd<B>>) -> u32 {
        let one = |body: Gd<B>| {
            let own = variables::checksum(&body).unwrap_or_default();
            own.wrapping_add(with(&body, |driver, _| group.checksum([&driver.body])))
        };
        bodies.into_iter().map(one).fold(0, u32::wrapping_add)
    }
    let Bodies { solid, flat } = Bodies::under(node);
    sum(one, solid).wrapping_add(sum(other, flat))
}
