//! A script's own variables, which ride in the saved state.
//!
//! They are read and set with the body free to be called, since each may have a getter or a setter.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;

use super::host::Dimension;
use super::rig::{Body, with};

/// Each name, with its value in Godot's own encoding.
pub type Variables = Vec<(String, Vec<u8>)>;

fn read<B: Body>(body: &Gd<B>, method: &str) -> Option<Variables> {
    let names = with(body, |driver, _| driver.saved_properties.clone());
    let one = |name: &GString| {
        let (node, path) = (body.upcast_ref::<Node>(), StringName::from(name));
        let value = node.get(&path);
        let is_named = |it: VarDictionary| it.get_or_nil("name").stringify() == *name;
        if value.is_nil() && !node.get_property_list().iter_shared().any(is_named) {
            return Err(format!("saved_properties has \"{name}\", which is not a property"));
        }
        let kinds =
            [VariantType::OBJECT, VariantType::CALLABLE, VariantType::SIGNAL, VariantType::RID];
        if kinds.contains(&value.get_type()) {
            return Err(format!("\"{name}\" holds {value}, and only plain data can be saved"));
        }
        Ok((name.to_string(), var_to_bytes(&value).to_vec()))
    };
    let variables = names.as_slice().iter().map(one).collect::<Result<_, _>>();
    crate::report(format_args!("{}.{method}", B::Host::NAME), variables)
}

pub fn save<B: Body>(body: &Gd<B>) -> Option<Vec<u8>> {
    let variables = read(body, "save_state")?;
    with(body, |driver, host| driver.save(host, variables))
}

pub fn save_compact<B: Body>(body: &Gd<B>) -> Option<Vec<u8>> {
    let variables = read(body, "save_compact_state")?;
    with(body, |driver, host| driver.save_compact(host, variables))
}

pub fn checksum<B: Body>(body: &Gd<B>) -> Option<u32> {
    let variables = read(body, "get_state_checksum")?;
    with(body, |driver, host| driver.checksum(host, &variables))
}

/// Only what the body lists is set, whatever the state has.
pub fn restore<B: Body>(body: &Gd<B>, state: &PackedByteArray) -> Option<()> {
    let (variables, names) = with(body, |driver, host| {
        Some((driver.restore(host, state)?, driver.saved_properties.clone()))
    })?;
    for (name, value) in variables.into_iter().filter(|(name, _)| names.contains(name.as_str())) {
        if body.is_instance_valid() {
            body.clone().upcast_mut::<Node>().set(name.as_str(), &bytes_to_var(&value.into()));
        }
    }
    Some(())
}
