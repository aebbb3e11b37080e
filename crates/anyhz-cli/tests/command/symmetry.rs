//! Every stored scenario, changed in a way that must change its path to match.

use std::path::Path;

use anyhz::glam::DVec3;
use serde_json::{Value, json};

use crate::Folder;

/// In metres. The scenarios' own answers are no closer.
const SAME_PLACE: f64 = 0.005;

/// A map of all space: each axis is multiplied by its sign, and then shifted.
#[derive(Clone, Copy)]
struct Map {
    signs: DVec3,
    shift: DVec3,
}

const SAME: Map = Map { signs: DVec3::ONE, shift: DVec3::ZERO };

fn vector(value: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| value[axis].as_f64().unwrap_or(0.0)))
}

fn flip(key: &str, value: &mut Value, signs: DVec3) {
    // A rotation keeps its sense about the normal of a mirror, and loses it about the other axes.
    let axial = signs * signs.element_product();
    match (key, &mut *value) {
        (_, Value::Object(table)) => table.iter_mut().for_each(|(key, it)| flip(key, it, signs)),
        (_, Value::Array(list)) if list.iter().any(|it| !it.is_number()) => {
            list.iter_mut().for_each(|it| flip(key, it, signs));
        }
        ("walk" | "dash", Value::Array(_)) => {
            let way = vector(value);
            *value = json!([way.x * signs.x, way.y * signs.z]);
        }
        ("rotation_degrees" | "spin_degrees", _) => {
            *value = json!((vector(value) * axial).to_array());
        }
        ("center" | "impulse" | "points" | "position" | "velocity", _) => {
            *value = json!((vector(value) * signs).to_array());
        }
        _ => {}
    }
}

fn mapped(mut scenario: Value, Map { signs, shift }: Map) -> Value {
    flip("", &mut scenario, signs);
    let add = |place: &mut Value| *place = json!((vector(place) + shift).to_array());
    add(&mut scenario["start"]["position"]);
    for solid in scenario.get_mut("solid").and_then(Value::as_array_mut).into_iter().flatten() {
        let shapes = solid.as_object_mut().unwrap().values_mut().filter(|it| it.is_object());
        shapes.for_each(|shape| add(&mut shape["center"]));
    }
    scenario
}

/// As inline TOML, which has JSON's numbers, flags and strings.
fn inline(value: &Value) -> String {
    match value {
        Value::Object(_) => format!("{{{}}}", entries(value).join(", ")),
        Value::Array(list) => {
            format!("[{}]", list.iter().map(inline).collect::<Vec<_>>().join(","))
        }
        _ => value.to_string(),
    }
}

fn entries(table: &Value) -> Vec<String> {
    table.as_object().unwrap().iter().map(|(key, it)| format!("{key} = {}", inline(it))).collect()
}

fn path_of(scenario: &Value) -> Vec<DVec3> {
    let folder = Folder::new().with("s.toml", entries(scenario).join("\n"));
    let run = folder.run("simulate s.toml --format json --hz 7").json();
    run["frames"].as_array().unwrap().iter().map(|frame| vector(&frame["position"])).collect()
}

fn assert_symmetry(map: Map, edit: impl Fn(&mut Value)) {
    let list = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let sets = list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"));
    let files = sets.flat_map(|set| list(&set));
    let scenarios: Vec<_> = files.filter(|it| it.extension().unwrap() == "toml").collect();
    assert!(scenarios.len() > 60);
    let mut strays = Vec::new();
    for file in scenarios {
        let plain: Value = toml::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
        let mut changed = mapped(plain.clone(), map);
        edit(&mut changed);
        let gaps = (path_of(&plain).into_iter().zip(path_of(&changed)))
            .map(|(plain, changed)| changed.distance(plain * map.signs + map.shift));
        let worst = gaps.fold(0.0, f64::max);
        strays.extend((worst > SAME_PLACE).then_some((file, worst)));
    }
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn a_mirror_mirrors_the_path() {
    assert_symmetry(Map { signs: DVec3::new(-1.0, 1.0, 1.0), ..SAME }, |_| {});
    assert_symmetry(Map { signs: DVec3::new(1.0, 1.0, -1.0), ..SAME }, |_| {});
}

#[test]
fn a_half_turn_turns_the_path() {
    assert_symmetry(Map { signs: DVec3::new(-1.0, 1.0, -1.0), ..SAME }, |_| {});
}

#[test]
fn a_shift_of_100_km_shifts_the_path() {
    assert_symmetry(Map { shift: DVec3::new(80_000.3, 0.0, -60_000.7), ..SAME }, |_| {});
}

#[test]
fn the_order_of_the_solids_makes_no_difference() {
    assert_symmetry(SAME, |scenario| {
        if let Some(Value::Array(solids)) = scenario.get_mut("solid") {
            solids.reverse();
        }
    });
}
