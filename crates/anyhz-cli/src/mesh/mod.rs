//! Reads the triangles of a level file.

mod gltf;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use anyhz::glam::DVec3;

const MAX_MIB: u64 = 1024;

/// Counted after instancing, which can multiply a small file. It also bounds the vertices.
const MAX_TRIANGLES: usize = 10_000_000;

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn load(path: &Path) -> Result<Mesh> {
    let bytes = crate::file::bytes(path, MAX_MIB)?;
    let read = || {
        ensure!(!bytes.is_empty(), "the file is empty");
        let mesh = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gltf" | "glb") => gltf::read(bytes, path.parent().unwrap_or(path))?,
            Some("obj") => read_obj(&crate::file::decode(bytes)?)?,
            _ => bail!("a mesh must be a .gltf, .glb or .obj file"),
        };
        ensure!(!mesh.triangles.is_empty(), "the mesh is empty: it has no triangles");
        Ok(mesh)
    };
    read().with_context(|| path.display().to_string())
}

impl Mesh {
    /// Adds a part, whose triangles count its own vertices from zero.
    fn append(&mut self, vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Result<()> {
        ensure!(
            self.triangles.len() + triangles.len() <= MAX_TRIANGLES
                && self.vertices.len() + vertices.len() <= 3 * MAX_TRIANGLES,
            "the mesh is over the limit of {MAX_TRIANGLES} triangles"
        );
        if let Some(index) =
            triangles.iter().flatten().find(|&&index| index as usize >= vertices.len())
        {
            bail!("a triangle uses vertex {index}, but there are only {}", vertices.len());
        }
        let first = self.vertices.len() as u32;
        self.triangles
            .extend(triangles.into_iter().map(|triangle| triangle.map(|index| first + index)));
        self.vertices.extend(vertices);
        Ok(())
    }
}

fn read_obj(text: &str) -> Result<Mesh> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let no_materials = |_: &Path| Ok(Default::default());
    let (models, _) =
        tobj::load_obj_buf(&mut text.as_bytes(), &options, no_materials).context("broken OBJ")?;
    let mut mesh = Mesh::default();
    for part in models.into_iter().map(|model| model.mesh) {
        let vertices = part.positions.as_chunks().0.iter().copied().map(DVec3::from_array);
        mesh.append(vertices.collect(), part.indices.as_chunks().0.to_vec())?;
    }
    Ok(mesh)
}
