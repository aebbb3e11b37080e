//! The `[[solid]]` entries.

use std::path::Path;

use anyhow::Result;
use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::{Level, Solid};

use super::field::Field;
use crate::mesh::{self, Mesh};

const SHAPES: [&str; 5] = ["box", "sphere", "capsule", "hull", "mesh"];

/// A solid as the file gives it. Plots draw this, as a level keeps its shapes to itself.
pub struct Piece {
    pub shape: Shape,
    pub center: DVec3,
    pub rotation: DQuat,
    velocity: DVec3,
    spin: DVec3,
    is_one_way: bool,
    friction_scale: f64,
}

pub enum Shape {
    Box { size: DVec3 },
    Capsule { radius: f64, height: f64 },
    Hull { points: Vec<DVec3> },
    Mesh(Mesh),
}

impl Piece {
    /// Mesh files are found from `folder`. The entry may have its `own` keys too.
    pub fn read(entry: &Field, folder: &Path, own: &[&str]) -> Result<Self> {
        entry.allow(&[&SHAPES[..], &["velocity", "spin_degrees"], own].concat())?;
        let (kind, field) = entry.one_of(&SHAPES)?;
        let number = |key| field.require(key)?.number();
        let shape = match kind {
            "box" => {
                field.allow(&["center", "size", "rotation_degrees"])?;
                Shape::Box { size: field.require("size")?.xyz()? }
            }
            "sphere" => {
                field.allow(&["center", "radius"])?;
                Shape::Capsule { radius: number("radius")?, height: 2.0 * number("radius")? }
            }
            "capsule" => {
                field.allow(&["center", "radius", "height", "rotation_degrees"])?;
                Shape::Capsule { radius: number("radius")?, height: number("height")? }
            }
            "hull" => {
                field.allow(&["center", "points", "rotation_degrees"])?;
                let points = field.require("points")?.items()?;
                Shape::Hull { points: points.iter().map(Field::xyz).collect::<Result<_>>()? }
            }
            _ => {
                // A scenario saved on Windows should find its mesh anywhere.
                let mesh = mesh::load(&folder.join(field.text()?.replace('\\', "/")));
                Shape::Mesh(field.check(mesh.map_err(|error| format!("{error:#}")))?)
            }
        };
        let turn =
            field.read("rotation_degrees", Field::xyz)?.unwrap_or_default().map(f64::to_radians);
        Ok(Self {
            shape,
            center: field.read("center", Field::xyz)?.unwrap_or_default(),
            rotation: about(DVec3::Z, turn.z) * about(DVec3::Y, turn.y) * about(DVec3::X, turn.x),
            velocity: entry.read("velocity", Field::xyz)?.unwrap_or_default(),
            spin: entry.read("spin_degrees", Field::xyz)?.unwrap_or_default().map(f64::to_radians),
            is_one_way: entry.read("one_way", Field::flag)?.unwrap_or_default(),
            friction_scale: entry.read("friction_scale", Field::number)?.unwrap_or(1.0),
        })
    }

    pub fn solid(&self) -> Solid {
        let solid = match &self.shape {
            Shape::Box { size } => Solid::cuboid(*size),
            Shape::Capsule { radius, height } => Solid::capsule(*radius, *height),
            Shape::Hull { points } => Solid::convex_hull(points.iter().copied()),
            Shape::Mesh(mesh) => {
                Solid::mesh(mesh.vertices.iter().copied(), mesh.triangles.iter().copied())
            }
        };
        let solid = if self.is_one_way { solid.one_way() } else { solid };
        solid
            .at(self.center)
            .rotated(self.rotation)
            .moving(self.velocity)
            .spinning(self.spin)
            .friction_scale(self.friction_scale)
    }
}

/// The level of the `solids` that these entries gave.
pub fn level(entries: &[Field], solids: impl Iterator<Item = Solid>) -> Result<Level> {
    Level::new(solids).map_err(|error| blame(&entries[error.solid], &error.cause))
}

/// Puts a level's complaint about an entry at the key that it concerns.
fn blame(entry: &Field, cause: &anyhz_parry::Cause) -> anyhow::Error {
    let Ok((_, shape)) = entry.one_of(&SHAPES) else { return entry.error(cause) };
    let named = match cause {
        anyhz_parry::Cause::OutOfRange { name: "position", .. } => shape.get("center"),
        anyhz_parry::Cause::OutOfRange { name: "spin", .. } => entry.get("spin_degrees"),
        anyhz_parry::Cause::OutOfRange { name, .. } => entry.get(name).or_else(|| shape.get(name)),
        _ => None,
    };
    match (named, shape.text()) {
        (Some(field), _) => field.error(cause),
        (None, Ok(file)) => shape.error(format_args!("{file}: {cause}")),
        (None, Err(_)) => shape.error(cause),
    }
}

/// glam's own would call the system's `sin`, and a scenario must give the same bits everywhere.
fn about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}
