//! The triangles of an OBJ file. Only `v` and `f` bear on them, so nothing else can refuse a level.

use anyhow::{Context, Result, ensure};
use anyhz::glam::DVec3;

use super::{Mesh, polygon};

pub fn read(text: &str) -> Result<Mesh> {
    let broken = |line: usize| format!("broken OBJ at line {line}");
    let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()).zip(1..);
    let (mut mesh, mut words) = (Mesh::default(), Vec::new());
    // A face may come before its vertices, so all are cut last. Each has its line and its corners.
    let (mut faces, mut corners, mut triangles) = (Vec::new(), Vec::new(), 0);
    while let Some((mut rest, line)) = lines.next() {
        if !matches!(rest.split([' ', '\t', '\\']).next(), Some("v" | "f")) {
            continue;
        }
        words.clear();
        while let Some(start) = rest.strip_suffix('\\') {
            words.extend(start.split_whitespace());
            rest = lines.next().map_or("", |(next, _)| next);
        }
        words.extend(rest.split_whitespace());
        if words[0] == "v" {
            add_vertex(&mut mesh, &words[1..]).with_context(|| broken(line))?;
        } else {
            let (face, first) = (&words[1..], corners.len());
            triangles += face.len().saturating_sub(2);
            mesh.check_room(0, triangles).with_context(|| broken(line))?;
            for word in face {
                corners.push(corner(word, &mesh).with_context(|| broken(line))?);
            }
            faces.extend((face.len() > 2).then_some((line, first..corners.len())));
        }
    }
    for (line, range) in faces {
        let (face, count) = (&corners[range], mesh.vertices.len());
        let number = face.iter().max().map_or(0, |&highest| highest as usize + 1);
        ensure!(number <= count, "{}: there is no vertex {number}, only {count}", broken(line));
        polygon::cut(face, &mesh.vertices, &mut mesh.triangles).with_context(|| broken(line))?;
    }
    Ok(mesh)
}

/// A weight or a colour may follow the position.
fn add_vertex(mesh: &mut Mesh, words: &[&str]) -> Result<()> {
    let number =
        |word: &str| word.parse().ok().with_context(|| format!("`{word}` is not a number"));
    let [x, y, z] = words.first_chunk().context("a vertex needs three numbers")?.map(number);
    mesh.check_room(1, 0)?;
    mesh.vertices.push(DVec3::new(x?, y?, z?));
    Ok(())
}

/// The index of a corner's vertex. Numbers count from 1, or back from the latest vertex.
fn corner(word: &str, mesh: &Mesh) -> Result<u32> {
    let number = word.split('/').next().and_then(|number| number.parse::<i32>().ok());
    let index = number.map(|n| if n < 0 { mesh.vertices.len() as i32 + n } else { n - 1 });
    let index = index.and_then(|index| u32::try_from(index).ok());
    index.with_context(|| format!("there is no vertex `{word}`"))
}
