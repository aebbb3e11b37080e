//! Scenarios with known answers: by numerical integration in `open`, and by geometry in the rest.

use std::path::Path;

use serde_json::Value;

use crate::{Folder, assert_near};

const PACES: [&str; 9] = [
    "--hz 1",
    "--hz 7",
    "--hz 30",
    "--hz 59.94",
    "--hz 144",
    "--hz 1000",
    "--jitter 1",
    "--jitter 2",
    "--frame-times frames.txt",
];

fn check(set: &str, count: usize) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(set);
    let read = |name: &str| std::fs::read_to_string(cases.join(name)).unwrap();
    let answers: serde_json::Map<_, _> = serde_json::from_str(&read("expected.json")).unwrap();
    assert_eq!(answers.len(), count);
    for (name, answer) in answers {
        println!("{name}");
        let folder = Folder::new().with("s.toml", read(&format!("{name}.toml")));
        let folder = folder.with("frames.txt", "11.0622\n0\n16.5993\n143.2\n4.0001\n");
        let ends = PACES.map(|pace| {
            let run = folder.run(&format!("simulate s.toml --format json {pace}")).json();
            check_inside(&run["frames"], &answer["inside"]);
            (run["frames"].as_array().unwrap().last().unwrap().clone(), run["events"].clone())
        });
        assert!(ends.iter().all(|end| format!("{end:?}") == format!("{:?}", ends[0])));

        let (frame, events) = &ends[0];
        let landings = events.as_array().unwrap().iter().filter(|event| event["kind"] == "landed");
        let landings: Value = landings.map(|event| event["t"].clone()).collect();
        for (key, found) in [
            ("position", &frame["position"]),
            ("velocity", &frame["velocity"]),
            ("landings", &landings),
        ] {
            let (Some(expected), found) = (answer[key].as_array(), found.as_array().unwrap())
            else {
                continue;
            };
            assert_eq!(found.len(), expected.len(), "{key}");
            for (found, expected) in
                found.iter().zip(expected).filter(|(_, expected)| !expected.is_null())
            {
                assert_near(
                    found,
                    expected.as_f64().unwrap(),
                    answer["tolerance"].as_f64().unwrap(),
                );
            }
        }
        assert!(answer["grounded"].is_null() || answer["grounded"] == frame["grounded"]);
        for (kind, count) in answer["events"].as_object().into_iter().flatten() {
            let found = events.as_array().unwrap().iter().filter(|event| event["kind"] == **kind);
            assert_eq!(*count, found.count(), "{kind} in {events}");
        }
    }
}

/// `corners` are the low and high ones of a box. A null leaves that side open.
fn check_inside(frames: &Value, corners: &Value) {
    for (frame, axis) in frames.as_array().unwrap().iter().flat_map(|f| [(f, 0), (f, 1), (f, 2)]) {
        let found = frame["position"][axis].as_f64().unwrap();
        let [low, high] = [0, 1].map(|corner| corners[corner][axis].as_f64().unwrap_or(found));
        assert!((low..=high).contains(&found), "{frame} is outside {corners}");
    }
}

#[test]
fn open_air_and_floor() {
    check("open", 18);
}

#[test]
fn solids() {
    check("solids", 15);
}

#[test]
fn contacts() {
    check("contacts", 13);
}

#[test]
fn platforms() {
    check("platforms", 2);
}

#[test]
fn flat_feet() {
    check("flat", 8);
}

#[test]
fn laws() {
    check("laws", 5);
}

#[test]
fn trains_and_lifts() {
    check("moving", 6);
}

#[test]
fn any_up() {
    check("up", 5);
}

#[test]
fn root_motion() {
    check("motion", 5);
}

#[test]
fn snags() {
    check("snags", 4);
}
