//! The triangles of an OBJ file. Only `v` and `f` bear on them, so nothing else can refuse a level.

use anyhow::{Context, Result, ensure};
use anyhz::glam::DVec3;

use super::Mesh;

pub fn read(text: &str) -> Result<Mesh> {
    let broken = |line: usize| format!("broken OBJ at line {line}");
    let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()).zip(1..);
    let (mut mesh, mut words) = (Mesh::default(), Vec::new());
    // A face may come before its vertices, so the highest is checked last. This has its line too.
    let mut highest = None;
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
            let top = add_face(&mut mesh, &words[1..]).with_context(|| broken(line))?;
            if top > highest.map(|(index, _)| index) {
                highest = top.zip(Some(line));
            }
        }
    }
    if let Some((index, line)) = highest {
        let (number, count) = (index as usize + 1, mesh.vertices.len());
        ensure!(number <= count, "{}: there is no vertex {number}, only {count}", broken(line));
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

/// Cuts a polygon into a fan, and gives its highest index.
fn add_face(mesh: &mut Mesh, words: &[&str]) -> Result<Option<u32>> {
    let index = |word: &&str| {
        let number = word.split('/').next().and_then(|number| number.parse::<i32>().ok());
        // Numbers count from 1, or back from the latest vertex.
        let index = number.map(|n| if n < 0 { mesh.vertices.len() as i32 + n } else { n - 1 });
        let index = index.and_then(|index| u32::try_from(index).ok());
        index.with_context(|| format!("there is no vertex `{word}`"))
    };
    let corners: Vec<_> = words.iter().map(index).collect::<Result<_>>()?;
    mesh.check_room(0, corners.len().saturating_sub(2))?;
    mesh.triangles.extend(corners.array_windows().map(|&[_, b, c]| [corners[0], b, c]));
    Ok(corners.into_iter().max())
}
