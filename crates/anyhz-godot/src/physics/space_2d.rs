//! Reads the 2D physics server. Each shape is drawn out into a prism through the screen.

use anyhz::glam::{DQuat, DVec3};
use anyhz_parry::Solid;
use godot::classes::physics_server_2d::{BodyMode, BodyParameter, BodyState, ShapeType};
use godot::classes::{
    AnimatableBody2D, CircleShape2D, CollisionObject2D, PhysicsBody2D, PhysicsDirectSpaceState2D,
    PhysicsServer2D, PhysicsShapeQueryParameters2D,
};
use godot::prelude::*;

use super::form::{self, Form};
use super::obstacle::{Mobility, Obstacle};
use super::{Found, Space, query};
use crate::convert::{Canvas, Units, object};

/// How far a prism reaches each way, in pixels: beyond any body.
const DEPTH: f64 = 4096.0;

/// The space as one body sees it.
pub struct Space2D {
    body: Gd<PhysicsBody2D>,
    state: Gd<PhysicsDirectSpaceState2D>,
    canvas: Canvas,
}

impl Space2D {
    /// `None` outside the tree, or while a physics thread has the space.
    pub fn of(body: Gd<PhysicsBody2D>, canvas: Canvas) -> Option<Self> {
        let state =
            body.is_inside_tree().then(|| body.get_world_2d())??.get_direct_space_state()?;
        Some(Self { body, state, canvas })
    }

    fn obstacle(&self, &Found { body, shape: index, solid }: &Found) -> Option<Obstacle> {
        let (mut server, owner, canvas) =
            (PhysicsServer2D::singleton(), object(solid), self.canvas);
        let shape = server.body_get_shape(body, index);
        let kind = server.shape_get_type(shape);
        let form = form::cached(
            shape,
            solid,
            false,
            || server.shape_get_data(shape),
            |data| build(kind, data),
        );

        // The server can be a tick ahead of a node, or behind it. Feet belong on what is drawn.
        let placement: Transform2D =
            match owner.clone().and_then(|owner| owner.try_cast::<AnimatableBody2D>().ok()) {
                Some(node) => node.get_global_transform(),
                None => server.body_get_state(body, BodyState::TRANSFORM).try_to().ok()?,
            };
        let transform = placement * server.body_get_shape_transform(body, index);
        let is = |class: &str| owner.as_ref().is_some_and(|owner| owner.is_class(class));
        let is_character = is("CharacterBody2D") || is("AnyhzBody2D");
        let node = owner.and_then(|owner| owner.try_cast::<CollisionObject2D>().ok());
        let is_one_way = node.is_some_and(|node| {
            node.is_shape_owner_one_way_collision_enabled(node.shape_find_owner(index))
        });
        let state = server.body_get_direct_state(body)?;
        Some(Obstacle {
            solid,
            form,
            transform: canvas.affine(transform),
            mobility: match server.body_get_mode(body) {
                BodyMode::STATIC => Mobility::Static,
                BodyMode::KINEMATIC if !is_character => Mobility::Platform,
                _ => Mobility::Loose,
            },
            velocity: canvas
                .meters(state.get_velocity_at_local_position(transform.origin - placement.origin)),
            spin: canvas.axes().matrix3.z_axis.normalize()
                * f64::from(state.get_angular_velocity()),
            friction_scale: server
                .body_get_param(body, BodyParameter::FRICTION)
                .try_to()
                .map_or(1.0, f64::abs),
            one_way: is_one_way.then(|| canvas.direction_in(-transform.b).normalize_or_zero()),
        })
    }
}

impl Space for Space2D {
    fn obstacles(&self, centre: DVec3, radius: f64) -> Vec<Obstacle> {
        let (mut circle, mut parameters) =
            (CircleShape2D::new_gd(), PhysicsShapeQueryParameters2D::new_gd());
        circle.set_radius((radius * self.canvas.pixels_per_meter) as f32);
        parameters.set_shape(&circle);
        parameters.set_transform(Transform2D::IDENTITY.translated(self.canvas.vector(centre)));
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
        found.iter().filter_map(|found| self.obstacle(found)).collect()
    }
}

fn at(point: Vector2, depth: f64) -> DVec3 {
    DVec3::new(point.x.into(), point.y.into(), depth)
}

fn build(kind: ShapeType, data: &Variant) -> Option<Form> {
    let rod = |radius| {
        Solid::cylinder(radius, 2.0 * DEPTH).rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z))
    };
    let wall = |&[a, b]: &[Vector2; 2]| {
        [at(a, -DEPTH), at(b, -DEPTH), at(a, DEPTH), at(a, DEPTH), at(b, -DEPTH), at(b, DEPTH)]
    };
    let points = || data.try_to::<PackedVector2Array>().ok().map(|points| points.to_vec());
    Some(match kind {
        ShapeType::RECTANGLE => Form::of([Solid::cuboid(at(data.try_to().ok()?, DEPTH) * 2.0)]),
        ShapeType::CIRCLE => Form::of([rod(data.try_to().ok()?)]),
        ShapeType::CAPSULE => {
            // The radius and the height, of which the radius is always the smaller.
            let size = at(data.try_to().ok()?, 0.0).truncate();
            let (radius, end) = (size.min_element(), size.max_element() / 2.0 - size.min_element());
            let middle = Solid::cuboid(DVec3::new(radius, end, DEPTH) * 2.0);
            Form::of([middle, rod(radius).at([0.0, end, 0.0]), rod(radius).at([0.0, -end, 0.0])])
        }
        ShapeType::CONVEX_POLYGON => Form::of([Solid::convex_hull(
            points()?.into_iter().flat_map(|point| [at(point, -DEPTH), at(point, DEPTH)]),
        )]),
        ShapeType::CONCAVE_POLYGON => {
            Form::of([form::soup(points()?.as_chunks().0.iter().flat_map(wall).collect())])
        }
        ShapeType::SEGMENT => {
            let ends: Rect2 = data.try_to().ok()?;
            Form::of([form::soup(wall(&[ends.position, ends.size]).into())])
        }
        ShapeType::WORLD_BOUNDARY => {
            let parts: VarArray = data.try_to().ok()?;
            Form::HalfSpace {
                normal: at(parts.get(0)?.try_to().ok()?, 0.0),
                distance: parts.get(1)?.try_to().ok()?,
            }
        }
        _ => return None,
    })
}
