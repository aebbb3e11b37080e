//! Reads the triangles of a level file.

mod accessor;
mod gltf;
mod meshopt;
mod obj;
mod polygon;
mod prune;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use anyhz::glam::DVec3;

/// Of a GLB file, or of all the buffers of a glTF file.
const MAX_BINARY_MIB: u64 = 1024;

/// Text is copied as it is decoded and parsed.
const MAX_TEXT_MIB: u64 = 384;

/// Counted after instancing, which can multiply a small file. A level of this many is built in
/// 2 GB of memory.
const MAX_TRIANGLES: usize = 2_000_000;
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn load(path: &Path) -> Result<Mesh> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let max_mib = if extension == "glb" { MAX_BINARY_MIB } else { MAX_TEXT_MIB };
    let bytes = crate::file::bytes(path, max_mib)?;
    let read = || {
        ensure!(!bytes.is_empty(), "the file is empty");
        let mesh = match extension.to_str() {
            Some("gltf" | "glb") => gltf::read(bytes, path)?,
            Some("obj") => obj::read(&crate::file::decode(bytes, path)?)?,
            _ => bail!("a mesh must be a .gltf, .glb or .obj file"),
        };
        ensure!(!mesh.triangles.is_empty(), "the mesh is empty: it has no triangles");
        Ok(mesh)
    };
    read().with_context(|| path.display().to_string())
}

impl Mesh {
    /// Fails if this many more would pass the limit.
    fn check_room(&self, vertices: usize, triangles: usize) -> Result<()> {
        ensure!(
            triangles <= MAX_TRIANGLES - self.triangles.len()
                && vertices <= MAX_VERTICES - self.vertices.len(),
            "the mesh is over the limit of {MAX_TRIANGLES} triangles or {MAX_VERTICES} vertices"
        );
        Ok(())
    }
}
