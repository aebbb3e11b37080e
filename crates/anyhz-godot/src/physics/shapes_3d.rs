//! Reads the 3D physics server's shapes.

use std::error::Error;
use std::sync::LazyLock;

use anyhz::glam::DVec3;
use anyhz_parry::Solid;
use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    CapsuleShape3D, ConcavePolygonShape3D, CylinderShape3D, PhysicsServer3D, ProjectSettings,
    Resource,
};
use godot::init::GdextBuild;
use godot::prelude::*;

use super::form::Form;
use super::library::{Small, Source, part};
use crate::convert::{object, solid_of, wide};

/// Godot Physics copies a mesh each time that it is asked for one. A mesh with no resource is asked
/// for only so often that this many triangles are copied for each look.
const COPIED_PER_LOOK: usize = 256;

/// The kinds of shape that can be one-sided.
pub const MESHES: [ShapeType; 2] = [ShapeType::CONCAVE_POLYGON, ShapeType::HEIGHTMAP];

pub fn open(shape: Rid, resource: impl FnOnce() -> Option<Gd<Resource>>) -> Box<dyn Source> {
    let server = PhysicsServer3D::singleton();
    let kind = server.shape_get_type(shape);
    let read = move || server.shape_get_data(shape);
    let mut large: Box<dyn Source> = match kind {
        ShapeType::CONCAVE_POLYGON => Box::new(Mesh {
            read,
            resource: resource().map(|resource| resource.instance_id()),
            faces: PackedArray::new(),
            is_one_sided: true,
            looks_to_skip: 0,
        }),
        ShapeType::HEIGHTMAP => Box::new(HeightMap { read, width: 0, heights: PackedArray::new() }),
        ShapeType::CAPSULE | ShapeType::CYLINDER => {
            let resource = resource().as_ref().map_or(0, solid_of);
            let size = move || girth(resource, &read).to_variant();
            return Box::new(Small::new(size, move |data| build(kind, data)));
        }
        _ => return Box::new(Small::new(read, move |data| build(kind, data))),
    };
    large.has_changed();
    large
}

/// A radius and a height. The server makes a dictionary of them, so any resource is asked instead.
fn girth(resource: u64, read: impl Fn() -> Variant) -> Vector2 {
    let size = Vector2::new;
    let capsule =
        object::<CapsuleShape3D>(resource).map(|it| size(it.get_radius(), it.get_height()));
    let cylinder =
        || object::<CylinderShape3D>(resource).map(|it| size(it.get_radius(), it.get_height()));
    capsule.or_else(cylinder).unwrap_or_else(|| {
        let data = read();
        let [radius, height] =
            ["radius", "height"].map(|key| field(&data, key).unwrap_or_default());
        size(radius, height)
    })
}

fn build(kind: ShapeType, data: &Variant) -> Result<Form, Box<dyn Error>> {
    let girth = || part::<Vector2>(data).map(|size| [size.x, size.y].map(f64::from));
    let solid = match kind {
        ShapeType::BOX => Solid::cuboid(wide(part(data)?) * 2.0),
        ShapeType::SPHERE => Solid::sphere(part(data)?),
        ShapeType::CAPSULE => {
            girth().map(|[radius, height]| Solid::capsule(radius, height.max(2.0 * radius)))?
        }
        ShapeType::CYLINDER => girth().map(|[radius, height]| Solid::cylinder(radius, height))?,
        ShapeType::CONVEX_POLYGON => {
            let points = part::<PackedVector3Array>(data)?;
            return Ok(Form::hull(
                points.as_slice().iter().copied().map(wide).collect(),
                DVec3::ONE,
            )?);
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane: Plane = part(data)?;
            return Ok(Form::half_space(wide(plane.normal), f64::from(plane.d) * boundary_side()));
        }
        _ => return Err("it is a ray, or of a kind that is not solid".into()),
    };
    Ok(Form::of([solid])?)
}

pub fn is_jolt() -> bool {
    // The engine reads it once, as it starts.
    static IS_JOLT: LazyLock<bool> = LazyLock::new(|| {
        let settings = ProjectSettings::singleton();
        settings.get_setting_with_override("physics/3d/physics_engine").stringify()
            == "Jolt Physics"
    });
    *IS_JOLT
}

/// Before Godot 4.7, Jolt puts a world boundary on the other side of its origin.
fn boundary_side() -> f64 {
    if is_jolt() && GdextBuild::before_api("4.7") { -1.0 } else { 1.0 }
}

fn field<T: FromGodot>(data: &Variant, key: &str) -> Option<T> {
    data.try_to::<VarDictionary>().ok()?.get(key)?.try_to().ok()
}

/// Packed arrays are copied on writing. So while one is held, any other at its address is the same.
fn is_shared<T>(a: &[T], b: &[T]) -> bool {
    std::ptr::eq(a, b)
}

struct Mesh<R> {
    read: R,
    /// A resource hands over its faces with no copy.
    resource: Option<InstanceId>,
    faces: PackedVector3Array,
    is_one_sided: bool,
    looks_to_skip: usize,
}

impl<R: Fn() -> Variant> Source for Mesh<R> {
    fn has_changed(&mut self) -> bool {
        if self.looks_to_skip > 0 {
            self.looks_to_skip -= 1;
            return false;
        }
        let resource =
            self.resource.and_then(|id| Gd::<ConcavePolygonShape3D>::try_from_instance_id(id).ok());
        let (faces, has_back) = match &resource {
            Some(resource) => (resource.get_faces(), resource.is_backface_collision_enabled()),
            None => {
                let data = (self.read)();
                (
                    field(&data, "faces").unwrap_or_default(),
                    field(&data, "backface_collision") == Some(true),
                )
            }
        };
        let (old, new) = (self.faces.as_slice(), faces.as_slice());
        let is_copy = !is_shared(old, new) && old == new;
        if is_copy && resource.is_none() {
            self.looks_to_skip = self.weight() / COPIED_PER_LOOK;
        }
        let is_same = (is_copy || is_shared(old, new)) && self.is_one_sided != has_back;
        (self.faces, self.is_one_sided) = (faces, !has_back);
        !is_same
    }

    fn build(&self) -> Result<Form, Box<dyn Error>> {
        Ok(Form::faces(self.faces.clone(), self.is_one_sided)?)
    }

    fn weight(&self) -> usize {
        self.faces.len() / 3
    }
}

struct HeightMap<R> {
    read: R,
    width: u32,
    heights: PackedFloat32Array,
}

impl<R: Fn() -> Variant> Source for HeightMap<R> {
    fn has_changed(&mut self) -> bool {
        let data = (self.read)();
        let heights: PackedFloat32Array = field(&data, "heights").unwrap_or_default();
        let width = field(&data, "width").unwrap_or_default();
        let is_same = is_shared(self.heights.as_slice(), heights.as_slice()) && self.width == width;
        (self.heights, self.width) = (heights, width);
        !is_same
    }

    fn build(&self) -> Result<Form, Box<dyn Error>> {
        Ok(Form::heights(self.width as usize, self.heights.to_vec()))
    }

    fn weight(&self) -> usize {
        self.heights.len()
    }
}
