//! Cuts a face into triangles.

use anyhow::{Result, ensure};
use anyhz::glam::DVec3;
use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;

/// The time to cut a concave face can grow with the square of its corners.
const MAX_CONCAVE_CORNERS: usize = 10_000;

/// Adds at most two triangles fewer than it has `corners`, which are indices of `vertices`.
pub fn cut(corners: &[u32], vertices: &[DVec3], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    let point = |index: u32| vertices[index as usize];
    let fan = || corners.array_windows().map(|&[_, b, c]| [corners[0], b, c]);
    let area = |[a, b, c]: [u32; 3]| (point(b) - point(a)).cross(point(c) - point(a));
    // A fan covers the face exactly, unless one of its triangles is folded back over the others.
    let normal: DVec3 = fan().map(area).sum();
    if !normal.is_finite() || fan().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        triangles.extend(fan());
        return Ok(());
    }
    ensure!(
        corners.len() <= MAX_CONCAVE_CORNERS,
        "a concave face is over the limit of {MAX_CONCAVE_CORNERS} corners"
    );
    let points: Vec<_> = corners.iter().map(|&index| point(index).to_array()).collect();
    let (mut flat, mut ears) = (Vec::new(), Vec::<usize>::new());
    if project3d_to_2d(&points, points.len(), &mut flat) {
        Earcut::new().earcut(flat, &[], &mut ears);
    }
    triangles.extend(ears.as_chunks().0.iter().map(|ear| ear.map(|corner| corners[corner])));
    Ok(())
}
