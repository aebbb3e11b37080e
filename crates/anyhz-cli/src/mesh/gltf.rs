//! The triangles of a glTF or GLB scene, where its nodes put them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use anyhz::glam::{DMat4, Mat4, Vec3};
use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Source, View};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic, json};

use super::{MAX_MIB, MAX_TRIANGLES, Mesh};

/// Parts of the names of extensions that change only how a level looks.
const COSMETIC: [&str; 3] = ["_materials_", "_texture_", "_lights_"];

/// Buffer files are found from `folder`.
pub fn read(bytes: Vec<u8>, folder: &Path) -> Result<Mesh> {
    let bytes = match bytes.strip_prefix(b"glTF") {
        Some(header) => {
            let length = header
                .get(4..)
                .and_then(<[u8]>::first_chunk)
                .map(|&bytes| u32::from_le_bytes(bytes));
            ensure!(
                length.is_some_and(|n| (20..=bytes.len()).contains(&(n as usize))),
                "broken GLB: it is cut short"
            );
            bytes
        }
        None => crate::file::decode(bytes).context("broken glTF")?.into_bytes(),
    };
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(&bytes).context("broken glTF")?;
    let document =
        Document::from_json(geometry_only(document.into_json())?).context("broken glTF")?;
    let buffer = |buffer: gltf::Buffer| match buffer.source() {
        Source::Bin => blob.clone().context("a buffer has no data"),
        Source::Uri(uri) => read_buffer(uri, folder),
    };
    let buffers: Vec<Vec<u8>> = document.buffers().map(buffer).collect::<Result<_>>()?;

    let mut mesh = Mesh::default();
    for (part, transform) in placed_meshes(&document)? {
        for primitive in part.primitives() {
            add_primitive(&mut mesh, &primitive, transform, &buffers).with_context(|| {
                format!("mesh {}", part.name().map_or(part.index().to_string(), str::to_owned))
            })?;
        }
    }
    Ok(mesh)
}

/// Leaves out what collisions do not need, so that a fault in it cannot refuse the level.
fn geometry_only(mut root: json::Root) -> Result<json::Root> {
    for extension in std::mem::take(&mut root.extensions_required) {
        let cosmetic = COSMETIC.iter().any(|part| extension.contains(part));
        ensure!(cosmetic, "it needs the extension {extension}; export it without that");
    }
    (root.materials, root.textures, root.images, root.animations) = Default::default();
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        // The crate's own validation would panic on this.
        if let Some(index) =
            primitive.attributes.values().find(|index| index.value() >= root.accessors.len())
        {
            bail!("broken glTF: there is no accessor {index}");
        }
    }
    for accessor in &mut root.accessors {
        accessor.min = Some(vec![0.0; 3].into());
        accessor.max.clone_from(&accessor.min);
    }
    Ok(root)
}

fn read_buffer(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, encoded) =
            data.split_once(";base64,").context("an embedded buffer is not base64")?;
        return base64::prelude::BASE64_STANDARD
            .decode(encoded)
            .context("an embedded buffer is broken");
    }
    let file = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    crate::file::bytes(&folder.join(&*file), MAX_MIB)
}

/// Every mesh of the scene, with its transform. A file with no scene shows all that it has.
fn placed_meshes(document: &Document) -> Result<Vec<(gltf::Mesh<'_>, DMat4)>> {
    if document.nodes().len() == 0 {
        return Ok(document.meshes().map(|mesh| (mesh, DMat4::IDENTITY)).collect());
    }
    let roots: Vec<_> = match document.default_scene().or_else(|| document.scenes().next()) {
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
        placed.extend(node.mesh().map(|mesh| (mesh, transform)));
        pending.extend(node.children().map(|child| (child, transform)));
    }
    Ok(placed)
}

fn add_primitive(
    mesh: &mut Mesh,
    primitive: &Primitive,
    transform: DMat4,
    buffers: &[Vec<u8>],
) -> Result<()> {
    let (mode, positions) = (primitive.mode(), primitive.get(&Semantic::Positions));
    let (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan, Some(positions)) =
        (mode, positions)
    else {
        return Ok(());
    };
    check(&positions, Dimensions::Vec3, &[DataType::F32], buffers).context("its positions")?;
    if let Some(indices) = primitive.indices() {
        let whole = [DataType::U8, DataType::U16, DataType::U32];
        check(&indices, Dimensions::Scalar, &whole, buffers).context("its indices")?;
    }

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let points =
        reader.read_positions().context("its positions have no data")?.take(positions.count());
    let vertices: Vec<_> =
        points.map(|point| transform.transform_point3(Vec3::from(point).into())).collect();
    let indices: Vec<u32> = match primitive.indices() {
        Some(accessor) => reader
            .read_indices()
            .context("its indices have no data")?
            .into_u32()
            .take(accessor.count())
            .collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    // Triangles are solid from both sides, so a strip's winding does not matter.
    let triangles = match mode {
        Mode::TriangleStrip => indices.array_windows().copied().collect(),
        Mode::TriangleFan => indices.array_windows().map(|&[_, b, c]| [indices[0], b, c]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    };
    mesh.append(vertices, triangles)
}

/// The crate's readers trust an accessor's type, count and stride, and panic if they are wrong.
fn check(
    accessor: &Accessor,
    dimensions: Dimensions,
    types: &[DataType],
    buffers: &[Vec<u8>],
) -> Result<()> {
    ensure!(
        accessor.dimensions() == dimensions && types.contains(&accessor.data_type()),
        "they have the wrong type"
    );
    let check_run = |view: View, offset: usize, count: usize, size: usize| {
        ensure!((1..=3 * MAX_TRIANGLES).contains(&count), "there cannot be {count} of them");
        let stride = view.stride().unwrap_or(size);
        ensure!(stride >= size, "they overlap each other");
        let fits = offset.saturating_add(stride * (count - 1) + size) <= view.length()
            && view.offset().saturating_add(view.length()) <= buffers[view.buffer().index()].len();
        ensure!(fits, "they run past the end of their buffer");
        Ok(())
    };
    match accessor.view() {
        Some(view) => check_run(view, accessor.offset(), accessor.count(), accessor.size())?,
        None => ensure!(
            (1..=3 * MAX_TRIANGLES).contains(&accessor.count()),
            "their count is out of range"
        ),
    }
    if let Some(sparse) = accessor.sparse() {
        let (indices, values) = (sparse.indices(), sparse.values());
        check_run(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())?;
        check_run(values.view(), values.offset(), sparse.count(), accessor.size())?;
    }
    Ok(())
}
