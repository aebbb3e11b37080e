//! Reads the 2D physics server's shapes. Each is drawn out into a prism through the screen.

use std::error::Error;

use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::Solid;
use godot::classes::physics_server_2d::ShapeType;
use godot::classes::{PhysicsServer2D, Resource};
use godot::prelude::*;

use super::form::Form;
use super::library::{Small, Source, part};

/// How far a prism reaches each way, in pixels: beyond any body.
const DEPTH: f64 = 4096.0;

/// The kinds of shape that can be one-sided.
pub const MESHES: [ShapeType; 0] = [];

pub fn is_jolt() -> bool {
    false
}

pub fn open(shape: Rid, _: impl FnOnce() -> Option<Gd<Resource>>) -> Box<dyn Source> {
    let server = PhysicsServer2D::singleton();
    let kind = server.shape_get_type(shape);
    Box::new(Small::new(move || server.shape_get_data(shape), move |data| build(kind, data)))
}

fn at(point: Vector2, depth: f64) -> DVec3 {
    DVec3::new(point.x.into(), point.y.into(), depth)
}

fn build(kind: ShapeType, data: &Variant) -> Result<Form, Box<dyn Error>> {
    let rod = |radius| {
        Solid::cylinder(radius, 2.0 * DEPTH).rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z))
    };
    let wall = |&[a, b]: &[Vector2; 2]| {
        [[at(a, -DEPTH), at(b, -DEPTH), at(a, DEPTH)], [at(a, DEPTH), at(b, -DEPTH), at(b, DEPTH)]]
    };
    let points = || part::<PackedVector2Array>(data).map(|points| points.to_vec());
    Ok(match kind {
        ShapeType::RECTANGLE => Form::of([Solid::cuboid(at(part(data)?, DEPTH) * 2.0)])?,
        ShapeType::CIRCLE => Form::of([rod(part(data)?)])?,
        ShapeType::CAPSULE => {
            // The radius and the height, of which the radius is always the smaller.
            let size = at(part(data)?, 0.0).truncate();
            let radius = size.min_element();
            let end = (size.max_element() / 2.0 - radius).max(0.0);
            let middle = Solid::cuboid(DVec3::new(radius, end, DEPTH) * 2.0);
            Form::of([middle, rod(radius).at([0.0, end, 0.0]), rod(radius).at([0.0, -end, 0.0])])?
        }
        ShapeType::CONVEX_POLYGON => prism(&points()?)?,
        ShapeType::CONCAVE_POLYGON => {
            Form::mesh(points()?.as_chunks().0.iter().flat_map(wall).collect(), false)?
        }
        ShapeType::SEGMENT => {
            let ends: Rect2 = part(data)?;
            Form::mesh(wall(&[ends.position, ends.size]).into(), false)?
        }
        ShapeType::WORLD_BOUNDARY => {
            let parts: VarArray = part(data)?;
            let nth = |index| parts.get(index).unwrap_or_default();
            Form::half_space(at(part(&nth(0))?, 0.0), part(&nth(1))?)
        }
        _ => return Err("it is a ray, or of a kind that is not solid".into()),
    })
}

/// A hull is built to a tolerance that follows its longest side. So this one is built as deep as it
/// is wide, and drawn out afterward.
fn prism(points: &[Vector2]) -> Result<Form, anyhz_parry::Cause> {
    let width = points.iter().map(|point| point.distance_to(points[0]).into()).fold(0.0, f64::max);
    let corners = points.iter().flat_map(|&point| [at(point, -width), at(point, width)]);
    Form::hull(corners.collect(), DVec3::new(1.0, 1.0, DEPTH / width))
}
