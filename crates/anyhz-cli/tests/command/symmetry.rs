//! Every stored scenario, changed in a way that must change its path to match.

use std::path::Path;

use anyhz::glam::{DQuat, DVec3, EulerRot};
use serde_json::{Value, json};

use crate::Folder;

/// In metres. The scenarios' own answers are no closer.
const SAME_PLACE: f64 = 0.005;

/// A map of all space: each axis is multiplied by its sign, and then all is tipped, shifted and
/// given a steady velocity.
#[derive(Clone, Copy)]
struct Map {
    signs: DVec3,
    tip: DQuat,
    shift: DVec3,
    carry: DVec3,
}

const SAME: Map =
    Map { signs: DVec3::ONE, tip: DQuat::IDENTITY, shift: DVec3::ZERO, carry: DVec3::ZERO };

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
        ("motion", Value::Array(key)) => {
            (0..3).for_each(|axis| {
                key[axis + 1] = json!(key[axis + 1].as_f64().unwrap() * signs[axis])
            });
        }
        (
            "aim" | "center" | "impulse" | "launch" | "points" | "position" | "up" | "velocity",
            _,
        ) => {
            *value = json!((vector(value) * signs).to_array());
        }
        _ => {}
    }
}

fn entries_of<'a>(scenario: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    scenario.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn change(place: &mut Value, by: impl Fn(DVec3) -> DVec3) {
    *place = json!(by(vector(place)).to_array());
}

/// The same scenario on a slab, as the endless floor can neither tip nor move.
fn on_a_slab(mut scenario: Value) -> Value {
    if let Some(floor) = scenario.as_object_mut().unwrap().remove("floor") {
        let slab = json!({"box": {"center": [0, floor.as_f64().unwrap() - 1.0, 0], "size": [900, 2, 900]}});
        let solids: Vec<_> =
            entries_of(&mut scenario, "solid").map(Value::take).chain([slab]).collect();
        scenario["solid"] = solids.into();
    }
    scenario
}

fn mapped(mut scenario: Value, Map { signs, tip, shift, carry }: Map) -> Value {
    flip("", &mut scenario, signs);
    let (turn, put, run) = (|it| tip * it, |it| tip * it + shift, |it| tip * it + carry);
    let turn_any = |table: &mut Value| {
        for key in ["aim", "impulse", "launch", "spin_degrees", "up"] {
            table.get_mut(key).into_iter().for_each(|it| change(it, turn));
        }
    };
    let start = &mut scenario["start"];
    change(&mut start["position"], put);
    change(&mut start["velocity"], run);
    change(&mut start["up"], |up| tip * up.normalize_or(DVec3::Y));
    entries_of(&mut scenario, "input").for_each(turn_any);
    for list in ["solid", "zone"] {
        for entry in entries_of(&mut scenario, list) {
            turn_any(entry);
            change(&mut entry["velocity"], run);
            for (key, shape) in
                entry.as_object_mut().unwrap().iter_mut().filter(|it| it.1.is_object())
            {
                change(&mut shape["center"], put);
                if tip != DQuat::IDENTITY && !["sphere", "gravity"].contains(&key.as_str()) {
                    change(&mut shape["rotation_degrees"], |degrees| {
                        let DVec3 { x, y, z } = degrees.map(f64::to_radians);
                        let turned = tip * DQuat::from_euler(EulerRot::XYZEx, x, y, z);
                        DVec3::from(turned.to_euler(EulerRot::XYZEx)).map(f64::to_degrees)
                    });
                }
            }
        }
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

fn frames_of(scenario: &Value) -> Vec<Value> {
    let folder = Folder::new().with("s.toml", entries(scenario).join("\n"));
    let mut run = folder.run("simulate s.toml --format json --hz 7").json();
    serde_json::from_value(run["frames"].take()).unwrap()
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
        let is_carried = map.carry != DVec3::ZERO;
        let plain = if is_carried || map.tip != DQuat::IDENTITY { on_a_slab(plain) } else { plain };
        let (frames, mut changed) = (frames_of(&plain), mapped(plain.clone(), map));
        // A body in the air knows of no train. One that has an up of its own would be given another
        // frame, and one in a plane cannot be carried or tipped out of it.
        let has_frame =
            plain.pointer("/start/up").is_some() || plain.pointer("/tuning/mode").is_some();
        // In a lift, a lift that rises to a ceiling is a press that comes down on a floor.
        let is_tie = map.carry.y != 0.0 && file.ends_with("crush-ceiling.toml");
        let is_unfit = is_tie || (is_carried && frames[0]["grounded"] == false);
        if is_unfit || (has_frame && (is_carried || map.tip != DQuat::IDENTITY)) {
            continue;
        }
        edit(&mut changed);
        let gaps = frames.iter().zip(frames_of(&changed)).map(|(plain, changed)| {
            let carried = map.shift + map.carry * plain["t"].as_f64().unwrap();
            vector(&changed["position"])
                .distance(map.tip * (vector(&plain["position"]) * map.signs) + carried)
        });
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
fn a_train_carries_the_path() {
    assert_symmetry(Map { carry: DVec3::new(-17.0, 0.0, 6.0), ..SAME }, |_| {});
}

#[test]
fn a_lift_carries_the_path() {
    assert_symmetry(Map { carry: DVec3::Y * 4.5, ..SAME }, |_| {});
    assert_symmetry(Map { carry: DVec3::Y * -7.5, ..SAME }, |_| {});
}

#[test]
fn tipping_it_all_with_up_tips_the_path() {
    let tip = DQuat::from_rotation_arc(DVec3::Y, DVec3::new(0.6, -0.48, 0.64));
    assert_symmetry(Map { tip, ..SAME }, |_| {});
}

#[test]
fn the_order_of_the_solids_makes_no_difference() {
    assert_symmetry(SAME, |scenario| {
        if let Some(Value::Array(solids)) = scenario.get_mut("solid") {
            solids.reverse();
        }
    });
}
