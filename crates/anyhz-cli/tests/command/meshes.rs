//! Levels in OBJ, glTF and GLB.

use base64::Engine;
use serde_json::{Value, json};

use crate::{Folder, Outcome, assert_near};

/// A unit square in x and y, and then the indices of its two triangles.
fn buffer() -> Vec<u8> {
    let corners = [[-1_f32, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
    let indices = [0_u16, 1, 2, 0, 2, 3].into_iter().flat_map(u16::to_le_bytes);
    corners.into_iter().flatten().flat_map(f32::to_le_bytes).chain(indices).collect()
}

/// Its nodes lay the square flat, 10 m wide, at y = 2.
fn scene(uri: Option<&str>) -> Value {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let mut scene = json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_materials_unlit"],
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"children": [1], "matrix": [5, 0, 0, 0, 0, 5, 0, 0, 0, 0, 5, 0, 0, -3, 0, 1]},
            {"mesh": 0, "translation": [0, 1, 0], "rotation": [half, 0, 0, half]},
            {"mesh": 0, "translation": [3, 5, 3]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 60}],
        "buffers": [{"byteLength": 60}],
    });
    if let Some(uri) = uri {
        scene["buffers"][0]["uri"] = uri.into();
    }
    scene
}

fn embedded() -> Value {
    scene(Some(&format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(buffer())
    )))
}

fn changed(path: &str, value: Value) -> Vec<u8> {
    let mut scene = embedded();
    *scene.pointer_mut(path).unwrap() = value;
    scene.to_string().into()
}

fn glb() -> Vec<u8> {
    let json = format!("{:1024}", scene(None).to_string()).into_bytes();
    let chunk =
        |kind: &[u8], data: Vec<u8>| [&(data.len() as u32).to_le_bytes(), kind, &data].concat();
    let chunks = [chunk(b"JSON", json), chunk(b"BIN\0", buffer())].concat();
    [b"glTF", &2_u32.to_le_bytes()[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

/// Drops a body on the mesh, from a scenario that is not in the working folder.
fn drop_on(name: &str, contents: impl AsRef<[u8]>) -> Outcome {
    let scenario = format!("duration = 2\nstart.position = [3, 12, 2]\n[[solid]]\nmesh = '{name}'");
    let folder = Folder::new().with("maps/s.toml", scenario).with("maps/a b.bin", buffer());
    folder
        .with(&format!("maps/{}", name.replace("gone", "other")), contents)
        .run("simulate maps/s.toml --format json")
}

#[test]
fn every_format_gives_the_same_floor() {
    let obj = "mtllib gone.mtl\no floor\nusemtl stone\nv -5 2 -5\nv 5 2 -5\nv 5 2 5\nv -5 2 5\nvn 0 1 0\nf 1//1 2//1 3//1 -1//1\nf 1//1 1//1 2//1\n";
    let files: [(&str, Vec<u8>); 9] = [
        ("m.obj", obj.into()),
        ("m.OBJ", format!("\u{feff}{}", obj.replace('\n', "\r\n")).into()),
        ("m.gltf", embedded().to_string().into()),
        ("m.gltf", format!("\u{feff}{}", scene(Some("a%20b.bin"))).into()),
        ("m.gltf", changed("/scenes", json!([]))),
        (
            "m.gltf",
            changed("/meshes/0/primitives/0", json!({"attributes": {"POSITION": 0}, "mode": 6})),
        ),
        ("m.gltf", changed("/meshes/0/primitives/0/mode", json!(5))),
        ("m.gltf", changed("/accessors/0/count", json!(4.0))),
        ("m.glb", glb()),
    ];
    for (name, contents) in files {
        let frame = drop_on(name, contents).last_frame();
        assert_near(&frame["position"][1], 2.0, 1e-5);
        assert_eq!(frame["grounded"], true);
    }
}

#[test]
fn what_is_not_geometry_does_not_refuse_a_level() {
    let added = |key: &str, value: Value| {
        let mut scene = embedded();
        scene[key] = value;
        scene.to_string().into()
    };
    let pointer = json!({"sampler": 0, "target": {"path": "pointer"}});
    let (floor, bare) = (&embedded()["meshes"][0]["primitives"][0], json!({"attributes": {}}));
    let scenes = [
        added("animations", json!([{"channels": [pointer], "samplers": []}])),
        added("cameras", json!([{"type": "fisheye"}])),
        changed("/extensionsRequired/0", json!("KHR_animation_pointer")),
        changed("/scenes", json!([{"name": "Empty"}, {"nodes": [0]}])),
        changed("/meshes/0/primitives", json!([bare, floor])),
        changed("/meshes/0/primitives/0/attributes", json!({"POSITION": 0, "_HEAT": 1})),
    ];
    let corners = "v -5 2 -5 # First.\nv 5 \\\n 2 -5 0.1 0.2 0.3\nv\t5 2 5 1\nv -5 2 5\n";
    let objs = [
        format!("# From C:\\maps\\\n{corners}f 1 2 3 4# Top."),
        format!("{corners}vt 0.5\nvn 1\nf 1/1 2/1\\\n3/1 \\\n4/1\n"),
        format!("f 1 2 3 4\nl 1 2\ncurv 0 1 1 2\n{corners}"),
    ];
    let files = scenes.map(|scene| ("m.gltf", scene)).into_iter();
    for (name, contents) in files.chain(objs.map(|obj| ("m.obj", obj.into_bytes()))) {
        assert_near(&drop_on(name, contents).last_frame()["position"][1], 2.0, 1e-5);
    }
}

/// Copies of the square, 2 m up. The second is laid flat and stretched under the body, 1 m higher.
fn instanced(copies: usize) -> Value {
    let floats = |list: &[f32]| list.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>();
    let turns = [0_i16, 0, 0, 32767, 23170, 0, 0, 23170].map(i16::to_le_bytes).concat();
    let (moves, scales) = ([-9.0, 0.0, 0.0, 6.0, 1.0, 0.0], [1.0, 1.0, 1.0, 4.0, 3.0, 1.0]);
    let data = [buffer(), floats(&moves), floats(&scales), turns].concat();
    let uri = format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(&data));
    let mut scene = scene(Some(&uri));
    let attributes = json!({"attributes": {"TRANSLATION": 2, "SCALE": 3, "ROTATION": 4}});
    scene["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    scene["nodes"] = json!([
        {"mesh": 0, "translation": [0, 2, 0], "extensions": {"EXT_mesh_gpu_instancing": attributes}}
    ]);
    scene["bufferViews"][0]["byteLength"] = data.len().into();
    for (offset, numbers, kind) in [(60, 5126, "VEC3"), (84, 5126, "VEC3"), (108, 5122, "VEC4")] {
        scene["accessors"].as_array_mut().unwrap().push(json!({
            "bufferView": 0, "byteOffset": offset, "componentType": numbers, "count": copies,
            "type": kind,
        }));
    }
    scene
}

#[test]
fn each_instance_is_scaled_turned_and_moved_within_its_node() {
    assert_near(
        &drop_on("m.gltf", instanced(2).to_string()).last_frame()["position"][1],
        3.0,
        1e-5,
    );
    drop_on("m.gltf", instanced(9).to_string()).assert_refused(&["instances", "past the end"]);
}

/// gltfpack 1.3 made each from `ramp.obj`, with the options in its name. They hold whole numbers,
/// normalised ones and floats, in both versions of meshopt's codec.
const PACKED: [&[u8]; 5] = [
    include_bytes!("../meshes/ramp.glb"),
    include_bytes!("../meshes/ramp-vpn.glb"),
    include_bytes!("../meshes/ramp-c.glb"),
    include_bytes!("../meshes/ramp-cc-vpf.glb"),
    include_bytes!("../meshes/ramp-cz.glb"),
];

#[test]
fn a_quantised_or_compressed_level_is_the_one_that_was_exported() {
    let height = |outcome: Outcome| outcome.last_frame()["position"][1].clone();
    let exported = height(drop_on("m.obj", include_str!("../meshes/ramp.obj"))).as_f64().unwrap();
    for glb in PACKED {
        // Positions keep 14 bits of the ramp's 12 m.
        assert_near(&height(drop_on("m.glb", glb)), exported, 12.0 / 16_384.0);
    }
}

#[test]
fn damaged_meshopt_data_is_refused() {
    let mut glb = PACKED[2].to_vec();
    let data = glb.windows(4).position(|name| name == b"BIN\0").unwrap() + 4;
    glb[data..].fill(0xff);
    drop_on("m.glb", glb).assert_refused(&["m.glb", "broken meshopt data in buffer view 0"]);
}

#[test]
fn a_concave_face_leaves_its_notch_open_from_whichever_corner_it_starts() {
    // A floor in the shape of a U. The body falls at x = 3 and z = 2.
    let outline = [[-6, -6], [12, -6], [12, 6], [6, 6], [6, -2], [0, -2], [0, 6], [-6, 6]];
    for (shift, is_in_notch) in [(0, true), (5, false)] {
        for first in 0..outline.len() {
            let corners = outline.iter().cycle().skip(first).take(outline.len());
            let vertices: String =
                corners.map(|[x, z]| format!("v {} 2 {z}\n", x + shift)).collect();
            let frame = drop_on("m.obj", format!("f 1 2 3 4 5 6 7 8\n{vertices}")).last_frame();
            assert_eq!(frame["grounded"], !is_in_notch, "from corner {first}");
        }
    }
}

#[test]
fn a_mesh_past_the_limit_is_refused() {
    let fan = format!("v 0 0 0\nf{}", " 1".repeat(2_000_003));
    drop_on("m.obj", fan).assert_refused(&["line 2", "limit of 2000000 triangles"]);
}

#[test]
fn a_bad_mesh_names_its_file_and_cause() {
    let files: [(&str, Vec<u8>, &str); 20] = [
        ("gone.glb", glb(), "gone.glb"),
        ("m.fbx", glb(), "must be a .gltf, .glb or .obj"),
        ("m.obj", Vec::new(), "empty"),
        ("m.obj", "v 0 0 0\n".into(), "no triangles"),
        ("m.obj", "v 0 0 0\nf 1 1 1\n".into(), "no triangle with any area"),
        (
            "m.obj",
            "v 0 0 0\nf 1 2 3\nf 1 3 1\n".into(),
            "broken OBJ at line 2: there is no vertex 3",
        ),
        ("m.obj", "v 0 \\\n0 0\n\nf 1 1 -2\n".into(), "line 4: there is no vertex `-2`"),
        ("m.obj", "# Map\r\nv 0 0,5 0\r\n".into(), "line 2: `0,5` is not a number"),
        ("m.obj", "v 0 0 \\".into(), "line 1: a vertex needs three numbers"),
        ("m.obj", "v 0 0 0\nv 1 0 0\nv nan 0 1\nf 1 2 3\n".into(), "finite"),
        ("m.glb", glb()[..500].into(), "cut short"),
        ("m.gltf", "{".into(), "broken glTF"),
        ("m.gltf", scene(Some("lost.bin")).to_string().into(), "lost.bin"),
        ("m.gltf", changed("/extensionsRequired/0", json!("KHR_draco_mesh_compression")), "draco"),
        ("m.gltf", changed("/nodes/0/children/0", json!(0)), "cycle"),
        (
            "m.gltf",
            changed("/meshes/0/primitives/0/attributes/POSITION", json!(9)),
            "no accessor 9",
        ),
        ("m.gltf", changed("/accessors/0/count", json!(0)), "cannot be 0"),
        ("m.gltf", changed("/accessors/0/count", json!(3)), "uses vertex 3"),
        ("m.gltf", changed("/accessors/1/componentType", json!(5126)), "wrong type"),
        ("m.gltf", changed("/bufferViews/0/byteOffset", json!(u64::MAX)), "past the end"),
    ];
    for (name, contents, cause) in files {
        drop_on(name, contents).assert_refused(&["s.toml:4: solid.mesh:", name, cause]);
    }
}
