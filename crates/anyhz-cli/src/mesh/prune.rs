//! Leaves out of a glTF document what collisions do not need, so that it cannot refuse the level.

use anyhow::{Context, Result, bail};
use gltf::Document;
use serde_json::{Map, Value, json};

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Parts of the names of extensions that are read, or that do not change the shape of a level.
const HARMLESS: [&str; 7] = [
    INSTANCING,
    "_mesh_quantization",
    "_meshopt_compression",
    "_materials_",
    "_texture_",
    "_lights_",
    "_animation_",
];

type Object = Map<String, Value>;

pub fn geometry_only(json: &[u8]) -> Result<Document> {
    let mut root: Object = serde_json::from_slice(json).context("broken glTF")?;
    let required = root.get("extensionsRequired").and_then(Value::as_array).into_iter().flatten();
    let is_unknown = |name: &&str| !HARMLESS.iter().any(|part| name.contains(part));
    if let Some(extension) = required.filter_map(Value::as_str).find(is_unknown) {
        bail!("it needs the extension {extension}; export it without that");
    }
    let lists = ["scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"];
    keep(&mut root, &[&["asset", "scene"], &lists[..]].concat());
    for scene in items(&mut root, "scenes") {
        scene.entry("nodes").or_insert(json!([]));
    }
    for node in items(&mut root, "nodes") {
        let placement = ["matrix", "translation", "rotation", "scale", "extensions"];
        keep(node, &[&["mesh", "children"], &placement[..]].concat());
    }
    let mut accessors = 0_u32;
    for accessor in items(&mut root, "accessors") {
        // The crate asks for bounds, which some exporters leave out.
        accessor.extend(["min", "max"].map(|bound| (bound.into(), json!([0, 0, 0]))));
        accessors += 1;
    }
    for mesh in items(&mut root, "meshes") {
        if let Some(Value::Array(primitives)) = mesh.get_mut("primitives") {
            primitives.retain(|primitive| !primitive["attributes"]["POSITION"].is_null());
        }
        for primitive in items(mesh, "primitives") {
            let positions = primitive["attributes"]["POSITION"].take();
            // The crate's own validation would panic on this.
            if positions.as_f64().is_some_and(|index| index >= f64::from(accessors)) {
                bail!("broken glTF: there is no accessor {positions}");
            }
            keep(primitive, &["indices", "mode"]);
            primitive.insert("attributes".into(), json!({ "POSITION": positions }));
        }
    }
    let mut root = root.into();
    drop_points(&mut root);
    Document::from_json(serde_json::from_value(root).context("broken glTF")?).context("broken glTF")
}

/// glTF lets a whole number be written as `3.0`, which the crate would refuse.
fn drop_points(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_points),
        Value::Object(members) => members.values_mut().for_each(drop_points),
        _ => {
            let is_whole = |number: &f64| (*number as u32 as f64).to_bits() == number.to_bits();
            if let Some(whole) = value.as_f64().filter(is_whole) {
                *value = (whole as u32).into();
            }
        }
    }
}

fn keep(object: &mut Object, keys: &[&str]) {
    object.retain(|key, _| keys.contains(&key.as_str()));
}

fn items<'a>(object: &'a mut Object, key: &str) -> impl Iterator<Item = &'a mut Object> {
    let list = object.get_mut(key).and_then(Value::as_array_mut);
    list.into_iter().flatten().filter_map(Value::as_object_mut)
}
