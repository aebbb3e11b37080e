//! Ground made of triangles.

use anyhz::glam::DVec3;

/// A square grid of `cells` a side, centred on the origin, with the height given for each x and z.
pub fn terrain(
    cells: u32,
    cell: f64,
    mut height: impl FnMut(f64, f64) -> f64,
) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let (side, mut vertices, mut faces) = (cells + 1, Vec::new(), Vec::new());
    for i in 0..side * side {
        let [x, z] =
            [i % side, i / side].map(|line| (f64::from(line) - f64::from(cells) / 2.0) * cell);
        vertices.push(DVec3::new(x, height(x, z), z));
        if i % side < cells && i / side < cells {
            faces.extend([[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
        }
    }
    (vertices, faces)
}
