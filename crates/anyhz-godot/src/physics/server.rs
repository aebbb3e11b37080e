//! The calls into the 2D and 3D physics servers, which differ in little but their names.

use anyhz::glam::DAffine3;
use godot::classes::*;
use godot::prelude::*;

use super::library::{Source, Usage};
use super::obstacle::{Mobility, Motion};
use super::region::Ball;
use super::{shapes_2d, shapes_3d};
use crate::convert::{Canvas, Meters, Units, object};

/// The most results that one query gives. Jolt gives one for each triangle.
pub const MAX_FOUND: usize = 16;

/// One shape of one body that a query has found.
pub struct Found {
    pub body: Rid,
    pub index: i32,
    /// The ID of the body's node, or zero.
    pub owner: u64,
}

/// Each has a query of its own, which keeps its list of bodies to pass over.
#[derive(Clone, Copy)]
pub enum Search {
    Near,
    Wide,
    Spot,
}

/// What a body's node is, which never changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// Its node can be a tick ahead of the server, or behind it. Feet belong on what is drawn.
    Animatable,
    Character,
    /// Any other collision object.
    Node,
    /// A tile map, grid map or CSG shape. These never disable a shape.
    Builder,
    /// A script or an addon made it on the server.
    Bare,
}

pub struct BodyState {
    pub motion: Motion,
    pub layer: u32,
    pub shapes: usize,
}

/// What a node says of one of its shapes.
pub struct Switches {
    pub is_enabled: bool,
    pub is_one_way: bool,
}

/// A physics space, as one body sees it. Any RID that is passed in must be alive, but for `state`'s.
pub trait Server: Sized {
    type Units: Units;
    type Node;

    /// Whether a mesh can have a back that queries do not see.
    const HAS_BACK_FACES: bool;

    /// `None` outside the tree, or while a physics thread has the space.
    fn open(body: &Self::Node, units: Self::Units) -> Option<Self>;
    /// Whether it is still this body's space, seen with the same mask and units.
    fn serves(&self, body: &Self::Node, units: Self::Units) -> bool;

    /// The body's RID and its node's ID.
    fn own(&self) -> (Rid, u64);
    fn mask(&self) -> u32;
    fn units(&self) -> Self::Units;
    fn pass_over(&mut self, search: Search, bodies: &[Rid]);
    fn find(&mut self, search: Search, ball: Ball) -> Vec<Found>;

    fn class(&self, body: Rid, owner: u64) -> Class;
    /// `None` if the body has been freed or taken out of the space, or is soft.
    fn state(&mut self, body: Rid, owner: u64, class: Class) -> Option<BodyState>;
    /// A shape, and how it lies in its body.
    fn shape(&self, body: Rid, index: i32) -> (Rid, DAffine3);
    fn usage(&self, body: Rid, index: i32, owner: u64) -> Usage;
    fn source(&self, shape: Rid, usage: Usage) -> Box<dyn Source>;
    fn switches(&self, body: Rid, index: i32, owner: u64) -> Option<Switches>;
    /// The RIDs and IDs of a node's collision exceptions, with `None` for each that has been freed.
    fn exceptions(&self, owner: u64) -> Vec<Option<(Rid, u64)>>;
    fn remove_exception(&mut self, holder: Rid, other: Rid);
}

macro_rules! server {
    (
        $name:ident: $server:ident, $module:ident, $shapes:ident, $units:ident, back faces: $backs:literal,
        $world:ident $get_world:ident, $space:ident, $query:ident, $ball:ident, $transform:ident,
        $object:ident, $body:ident, $animatable:ident, characters: $characters:expr,
        one way: $is_one_way:expr
    ) => {
        pub struct $name {
            server: Gd<$server>,
            world: Gd<$world>,
            space_rid: Rid,
            space: Gd<$space>,
            queries: [(Gd<$query>, Gd<$ball>, f32); 3],
            own: (Rid, u64),
            mask: u32,
            units: $units,
        }

        impl $name {
            /// The node of a body, if the body is the node's own.
            fn node(body: Rid, owner: u64) -> Option<Gd<$object>> {
                object::<$object>(owner).filter(|node| node.get_rid() == body)
            }
        }

        impl Server for $name {
            type Units = $units;
            type Node = $body;

            const HAS_BACK_FACES: bool = $backs;

            fn open(body: &$body, units: $units) -> Option<Self> {
                let world = body.is_inside_tree().then(|| body.$get_world())??;
                let mask = body.get_collision_mask();
                let queries = [(); 3].map(|()| {
                    let (mut query, ball) = ($query::new_gd(), $ball::new_gd());
                    query.set_shape(&ball);
                    query.set_collision_mask(mask);
                    let radius = ball.get_radius();
                    (query, ball, radius)
                });
                let server = $server::singleton();
                let own = (body.get_rid(), server.body_get_object_instance_id(body.get_rid()));
                let (space_rid, space) = (world.get_space(), world.get_direct_space_state()?);
                Some(Self { server, world, space_rid, space, queries, own, mask, units })
            }

            fn serves(&self, body: &$body, units: $units) -> bool {
                (body.get_rid(), body.get_collision_mask(), units)
                    == (self.own.0, self.mask, self.units)
                    && body.is_inside_tree()
                    && body.$get_world().is_some_and(|world| world == self.world)
                    && self.world.get_direct_space_state().is_some()
            }

            fn own(&self) -> (Rid, u64) {
                self.own
            }

            fn mask(&self) -> u32 {
                self.mask
            }

            fn units(&self) -> $units {
                self.units
            }

            fn pass_over(&mut self, search: Search, bodies: &[Rid]) {
                let bodies = bodies.iter().copied().chain([self.own.0]).collect();
                self.queries[search as usize].0.set_exclude(&bodies);
            }

            fn find(&mut self, search: Search, Ball { centre, radius }: Ball) -> Vec<Found> {
                let (query, ball, size) = &mut self.queries[search as usize];
                let radius = (radius * self.units.scale()) as f32;
                // Jolt builds a shape anew each time that it is set.
                if std::mem::replace(size, radius) != radius {
                    ball.set_radius(radius);
                }
                query.set_transform($transform::IDENTITY.translated(self.units.vector(centre)));
                let read = |result: VarDictionary| {
                    Some(Found {
                        body: result.get("rid")?.try_to().ok()?,
                        index: result.get("shape")?.try_to().ok()?,
                        owner: result.get("collider_id")?.try_to::<i64>().ok()? as u64,
                    })
                };
                let results =
                    self.space.intersect_shape_ex(&*query).max_results(MAX_FOUND as i32).done();
                results.iter_shared().filter_map(read).collect()
            }

            fn class(&self, body: Rid, owner: u64) -> Class {
                let is_any = |node: &Object, classes: &[&str]| {
                    classes.iter().any(|&class| node.is_class(class))
                };
                let builders = ["TileMapLayer", "TileMap", "GridMap", "CSGShape3D"];
                match Self::node(body, owner) {
                    Some(node) if is_any(&node, &$characters) => Class::Character,
                    Some(node) if is_any(&node, &[stringify!($animatable)]) => Class::Animatable,
                    Some(_) => Class::Node,
                    None if object::<Object>(owner)
                        .is_some_and(|node| is_any(&node, &builders)) =>
                    {
                        Class::Builder
                    }
                    None => Class::Bare,
                }
            }

            fn state(&mut self, body: Rid, owner: u64, class: Class) -> Option<BodyState> {
                use $module::{BodyMode, BodyParameter, BodyState as Key};
                let (server, units) = (&mut self.server, self.units);
                // This is the one call that takes a freed RID without an error.
                let state = server.body_get_direct_state(body)?;
                (server.body_get_space(body) == self.space_rid).then_some(())?;
                let placement: $transform = match class {
                    Class::Animatable => object::<$animatable>(owner)?.get_global_transform(),
                    _ => server.body_get_state(body, Key::TRANSFORM).try_to().ok()?,
                };
                let motion = Motion {
                    placement: units.placement(placement),
                    mobility: match server.body_get_mode(body) {
                        BodyMode::STATIC => Mobility::Static,
                        BodyMode::KINEMATIC if class != Class::Character => Mobility::Platform,
                        _ => Mobility::Loose,
                    },
                    velocity: units
                        .meters(state.get_velocity_at_local_position(Default::default())),
                    spin: units.spin(state.get_angular_velocity()),
                    friction_scale: server
                        .body_get_param(body, BodyParameter::FRICTION)
                        .try_to()
                        .map_or(1.0, f64::abs),
                };
                let shapes = server.body_get_shape_count(body).try_into().ok()?;
                Some(BodyState { motion, layer: server.body_get_collision_layer(body), shapes })
            }

            fn shape(&self, body: Rid, index: i32) -> (Rid, DAffine3) {
                let offset = self.server.body_get_shape_transform(body, index);
                (self.server.body_get_shape(body, index), self.units.offset(offset))
            }

            fn usage(&self, body: Rid, index: i32, owner: u64) -> Usage {
                let shape_at = |body, index| {
                    let mut server = $server::singleton();
                    server.body_get_direct_state(body)?;
                    (index < server.body_get_shape_count(body))
                        .then(|| server.body_get_shape(body, index))
                };
                Usage { body, index, owner, shape_at }
            }

            fn source(
                &self,
                shape: Rid,
                Usage { body, index, owner, .. }: Usage,
            ) -> Box<dyn Source> {
                let resource = Self::node(body, owner).and_then(|node| {
                    let holder = node.shape_find_owner(index);
                    let held = (0..node.shape_owner_get_shape_count(holder))
                        .filter_map(|nth| node.shape_owner_get_shape(holder, nth));
                    held.map(Gd::upcast::<Resource>).find(|held| held.get_rid() == shape)
                });
                $shapes::open(shape, resource)
            }

            fn switches(&self, body: Rid, index: i32, owner: u64) -> Option<Switches> {
                let node = Self::node(body, owner)?;
                let (holder, is_one_way): (_, fn(&$object, u32) -> bool) =
                    (node.shape_find_owner(index), $is_one_way);
                let is_enabled = !node.is_shape_owner_disabled(holder);
                Some(Switches { is_enabled, is_one_way: is_one_way(&node, holder) })
            }

            fn exceptions(&self, owner: u64) -> Vec<Option<(Rid, u64)>> {
                let Some(node) = object::<$body>(owner) else { return Vec::new() };
                let known = |other: Variant| {
                    let other = other.try_to::<Gd<$body>>().ok()?;
                    Some((other.get_rid(), other.instance_id().to_i64() as u64))
                };
                node.get_collision_exceptions()
                    .upcast_any_array()
                    .iter_shared()
                    .map(known)
                    .collect()
            }

            fn remove_exception(&mut self, holder: Rid, other: Rid) {
                self.server.body_remove_collision_exception(holder, other);
            }
        }
    };
}

server! {
    Server2D: PhysicsServer2D, physics_server_2d, shapes_2d, Canvas, back faces: false,
    World2D get_world_2d, PhysicsDirectSpaceState2D, PhysicsShapeQueryParameters2D, CircleShape2D, Transform2D,
    CollisionObject2D, PhysicsBody2D, AnimatableBody2D, characters: ["CharacterBody2D", "AnyhzBody2D"],
    one way: CollisionObject2D::is_shape_owner_one_way_collision_enabled
}

server! {
    Server3D: PhysicsServer3D, physics_server_3d, shapes_3d, Meters, back faces: true,
    World3D get_world_3d, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D, SphereShape3D, Transform3D,
    CollisionObject3D, PhysicsBody3D, AnimatableBody3D, characters: ["CharacterBody3D", "AnyhzBody3D"],
    one way: |_, _| false
}
