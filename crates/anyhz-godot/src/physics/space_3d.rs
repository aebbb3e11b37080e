//! Reads the 3D physics server.

use anyhz::glam::DVec3;
use anyhz_parry::Solid;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState, ShapeType};
use godot::classes::{
    AnimatableBody3D, PhysicsBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::prelude::*;

use super::form::{self, Form};
use super::obstacle::{Mobility, Obstacle};
use super::{Found, Space, query};
use crate::convert::{affine, narrow, object, wide};

/// The space as one body sees it.
pub struct Space3D {
    body: Gd<PhysicsBody3D>,
    state: Gd<PhysicsDirectSpaceState3D>,
}

impl Space3D {
    /// `None` outside the tree, or while a physics thread has the space.
    pub fn of(body: Gd<PhysicsBody3D>) -> Option<Self> {
        let state =
            body.is_inside_tree().then(|| body.get_world_3d())??.get_direct_space_state()?;
        Some(Self { body, state })
    }
}

impl Space for Space3D {
    fn obstacles(&self, centre: DVec3, radius: f64) -> Vec<Obstacle> {
        let (mut ball, mut parameters) =
            (SphereShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
        ball.set_radius(radius as f32);
        parameters.set_shape(&ball);
        parameters.set_transform(Transform3D::IDENTITY.translated(narrow(centre)));
        parameters.set_collision_mask(self.body.get_collision_mask());
        let exceptions = self.body.clone().get_collision_exceptions();
        parameters.set_exclude(
            &exceptions
                .iter_shared()
                .chain([self.body.clone()])
                .map(|body| body.get_rid())
                .collect(),
        );
        let found = query(|most| {
            self.state.clone().intersect_shape_ex(&parameters).max_results(most).done()
        });
        found.iter().filter_map(obstacle).collect()
    }
}

fn obstacle(&Found { body, shape: index, solid }: &Found) -> Option<Obstacle> {
    let (mut server, owner) = (PhysicsServer3D::singleton(), object(solid));
    let is = |class: &str| owner.as_ref().is_some_and(|owner| owner.is_class(class));
    if is("SoftBody3D") {
        return None;
    }
    let shape = server.body_get_shape(body, index);
    let kind = server.shape_get_type(shape);
    let large = matches!(kind, ShapeType::CONCAVE_POLYGON | ShapeType::HEIGHTMAP);
    let form = form::cached(
        shape,
        solid,
        large,
        || server.shape_get_data(shape),
        |data| build(kind, data),
    );

    // Calls into Godot are most of a frame's cost, so only a kinematic body is asked its class.
    let mode = server.body_get_mode(body);
    let kinematic = owner.clone().filter(|_| mode == BodyMode::KINEMATIC);
    let state = server.body_get_direct_state(body)?;
    // The server can be a tick ahead of a node, or behind it. Feet belong on what is drawn.
    let placement = match kinematic.and_then(|owner| owner.try_cast::<AnimatableBody3D>().ok()) {
        Some(node) => node.get_global_transform(),
        None => server.body_get_state(body, BodyState::TRANSFORM).try_to().ok()?,
    };
    let transform = affine(placement) * affine(server.body_get_shape_transform(body, index));
    Some(Obstacle {
        solid,
        form,
        transform,
        mobility: match mode {
            BodyMode::STATIC => Mobility::Static,
            BodyMode::KINEMATIC if !is("CharacterBody3D") && !is("AnyhzBody3D") => {
                Mobility::Platform
            }
            _ => Mobility::Loose,
        },
        velocity: wide(
            state.get_velocity_at_local_position(narrow(transform.translation) - placement.origin),
        ),
        spin: wide(state.get_angular_velocity()),
        friction_scale: server
            .body_get_param(body, BodyParameter::FRICTION)
            .try_to()
            .map_or(1.0, f64::abs),
        one_way: None,
    })
}

fn build(kind: ShapeType, data: &Variant) -> Option<Form> {
    let field = |key: &str| data.try_to::<VarDictionary>().ok()?.get(key);
    let number = |key| field(key)?.try_to::<f64>().ok();
    let points = |data: &Variant| -> Option<Vec<DVec3>> {
        Some(
            data.try_to::<PackedVector3Array>()
                .ok()?
                .as_slice()
                .iter()
                .copied()
                .map(wide)
                .collect(),
        )
    };
    let solid = match kind {
        ShapeType::BOX => Solid::cuboid(wide(data.try_to().ok()?) * 2.0),
        ShapeType::SPHERE => Solid::sphere(data.try_to().ok()?),
        ShapeType::CAPSULE => {
            Solid::capsule(number("radius")?, number("height")?.max(2.0 * number("radius")?))
        }
        ShapeType::CYLINDER => Solid::cylinder(number("radius")?, number("height")?),
        ShapeType::CONVEX_POLYGON => Solid::convex_hull(points(data)?),
        ShapeType::CONCAVE_POLYGON => {
            // Godot's triangles face the side from which they wind clockwise.
            let mesh = form::soup(
                points(&field("faces")?)?
                    .as_chunks()
                    .0
                    .iter()
                    .flat_map(|&[a, b, c]| [a, c, b])
                    .collect(),
            );
            if field("backface_collision")?.booleanize() { mesh } else { mesh.one_sided() }
        }
        ShapeType::HEIGHTMAP => {
            let heights = field("heights")?.try_to::<PackedFloat32Array>().ok()?.to_vec();
            return Some(Form::Heights {
                width: field("width")?.try_to::<u32>().ok()? as usize,
                heights,
            });
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane: Plane = data.try_to().ok()?;
            return Some(Form::HalfSpace { normal: wide(plane.normal), distance: plane.d.into() });
        }
        _ => return None,
    };
    Some(Form::of([solid]))
}
