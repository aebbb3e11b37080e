//! The triangles of a glTF or GLB scene, where its nodes put them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use anyhz::glam::{DMat4, Mat4, Vec3};
use base64::Engine;
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Document, Glb, Node, Primitive, Semantic};

use super::accessor::{self, Buffers};
use super::prune::{INSTANCING, geometry_only};
use super::{MAX_BINARY_MIB, Mesh, meshopt};

/// Buffer files are found beside `path`.
pub fn read(bytes: Vec<u8>, path: &Path) -> Result<Mesh> {
    let (document, mut blob) = match bytes.strip_prefix(b"glTF") {
        Some(header) => {
            let length = header
                .get(4..)
                .and_then(<[u8]>::first_chunk)
                .map(|&bytes| u32::from_le_bytes(bytes));
            ensure!(
                length.is_some_and(|n| (20..=bytes.len()).contains(&(n as usize))),
                "broken GLB: it is cut short"
            );
            let Glb { json, bin, .. } = Glb::from_slice(&bytes).context("broken GLB")?;
            (geometry_only(&json)?, bin)
        }
        None => {
            let text = crate::file::decode(bytes, path).context("broken glTF")?;
            (geometry_only(text.as_bytes())?, None)
        }
    };
    let (folder, mut room) = (path.parent().unwrap_or(path), MAX_BINARY_MIB << 20);
    let unstored = meshopt::unstored_buffers(&document);
    let buffer = |buffer: gltf::Buffer| {
        let data = match buffer.source() {
            _ if unstored.contains(&buffer.index()) => {
                let fits = buffer.length() as u64 <= room;
                ensure!(fits, "unpacked, it is over the limit of {MAX_BINARY_MIB} MiB");
                Cow::Owned(vec![0; buffer.length()])
            }
            Source::Bin => blob.take().context("a buffer has no data")?,
            Source::Uri(uri) => Cow::Owned(read_buffer(uri, folder, room.div_ceil(1 << 20))?),
        };
        room = room.saturating_sub(data.len() as u64);
        Ok(data)
    };
    let mut buffers: Vec<_> = document.buffers().map(buffer).collect::<Result<_>>()?;
    meshopt::unpack(&document, &mut buffers)?;

    let mut mesh = Mesh::default();
    let mut add = |part: gltf::Mesh, places: &[DMat4]| {
        let name = || part.name().map_or(part.index().to_string(), str::to_owned);
        part.primitives()
            .try_for_each(|primitive| add_primitive(&mut mesh, &primitive, places, &buffers))
            .with_context(|| format!("mesh {}", name()))
    };
    // A file with no nodes shows all that it has.
    if document.nodes().len() == 0 {
        document.meshes().try_for_each(|part| add(part, &[DMat4::IDENTITY]))?;
    }
    for (node, transform) in placed_nodes(&document)? {
        if let Some(part) = node.mesh() {
            let places = instances(&document, &node, transform, &buffers)
                .with_context(|| format!("the instances of node {}", node.index()))?;
            add(part, &places)?;
        }
    }
    Ok(mesh)
}

fn read_buffer(uri: &str, folder: &Path, max_mib: u64) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, encoded) =
            data.split_once(";base64,").context("an embedded buffer is not base64")?;
        return base64::prelude::BASE64_STANDARD
            .decode(encoded)
            .context("an embedded buffer is broken");
    }
    let file = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    crate::file::bytes(&folder.join(&*file), max_mib)
}

/// Every node of the scene, with its transform.
fn placed_nodes(document: &Document) -> Result<Vec<(Node<'_>, DMat4)>> {
    let first_in_use = || document.scenes().find(|scene| scene.nodes().len() > 0);
    let roots: Vec<_> = match document.default_scene().or_else(first_in_use) {
        Some(scene) => scene.nodes().collect(),
        None => {
            let children: HashSet<_> = document
                .nodes()
                .flat_map(|node| node.children())
                .map(|node| node.index())
                .collect();
            document.nodes().filter(|node| !children.contains(&node.index())).collect()
        }
    };
    let mut pending: Vec<_> = roots.into_iter().map(|node| (node, DMat4::IDENTITY)).collect();
    let (mut seen, mut placed) = (HashSet::new(), Vec::new());
    while let Some((node, parent)) = pending.pop() {
        ensure!(
            seen.insert(node.index()),
            "node {} is in a cycle, or has two parents",
            node.index()
        );
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        pending.extend(node.children().map(|child| (child, transform)));
        placed.push((node, transform));
    }
    Ok(placed)
}

/// Where each copy of a node's mesh is. A node that is not instanced has one.
fn instances(
    document: &Document,
    node: &Node,
    transform: DMat4,
    buffers: &Buffers,
) -> Result<Vec<DMat4>> {
    let attribute = |name: &str| {
        let index = node.extension_value(INSTANCING)?.get("attributes")?.get(name)?;
        let accessor = index.as_u64().and_then(|index| document.accessors().nth(index as usize));
        Some(accessor.with_context(|| format!("there is no accessor {index}")))
    };
    let vectors = |name| attribute(name).map_or(Ok(Vec::new()), |a| accessor::vectors(a?, buffers));
    let (moves, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
    let turns =
        attribute("ROTATION").map_or(Ok(Vec::new()), |a| accessor::rotations(a?, buffers))?;
    let counts = [moves.len(), turns.len(), scales.len()];
    let count = counts.into_iter().fold(1, usize::max);
    ensure!(counts.iter().all(|&n| n == 0 || n == count), "their lists differ in length");
    Mesh::default().check_room(0, count)?;
    let place = |index: usize| {
        let own = Mat4::from_scale_rotation_translation(
            scales.get(index).copied().unwrap_or(Vec3::ONE),
            turns.get(index).copied().unwrap_or_default(),
            moves.get(index).copied().unwrap_or_default(),
        );
        transform * own.as_dmat4()
    };
    Ok((0..count).map(place).collect())
}

fn add_primitive(
    mesh: &mut Mesh,
    primitive: &Primitive,
    places: &[DMat4],
    buffers: &Buffers,
) -> Result<()> {
    let (mode, positions) = (primitive.mode(), primitive.get(&Semantic::Positions));
    let (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan, Some(positions)) =
        (mode, positions)
    else {
        return Ok(());
    };
    let points = accessor::vectors(positions, buffers).context("its positions")?;
    let indices = match primitive.indices() {
        Some(list) => accessor::indices(list, buffers).context("its indices")?,
        None => (0..points.len() as u32).collect(),
    };
    // Triangles are solid from both sides, so a strip's winding does not matter.
    let triangles = match mode {
        Mode::TriangleStrip => indices.array_windows().copied().collect(),
        Mode::TriangleFan => indices.array_windows().map(|&[_, b, c]| [indices[0], b, c]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    };
    if let Some(index) = triangles.iter().flatten().find(|&&index| index as usize >= points.len()) {
        bail!("a triangle uses vertex {index}, but there are only {}", points.len());
    }
    let in_all = |count: usize| count.saturating_mul(places.len());
    mesh.check_room(in_all(points.len()), in_all(triangles.len()))?;
    for place in places {
        let first = mesh.vertices.len() as u32;
        mesh.triangles.extend(triangles.iter().map(|corners| corners.map(|index| first + index)));
        mesh.vertices.extend(points.iter().map(|point| place.transform_point3(point.as_dvec3())));
    }
    Ok(())
}
