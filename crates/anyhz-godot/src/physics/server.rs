//! The calls into the 2D and 3D physics servers, which differ in little but their names.

use std::cell::Cell;
use std::rc::Rc;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Course, Track};
use godot::classes::*;
use godot::prelude::*;

use super::areas::{Areas, Areas2D, Areas3D};
use super::form::Form;
use super::library::{self, Usage};
use super::one_way::{self, Passage, Passage2D, Passage3D};
use super::query::{Found, Quarry, Query, Query2D, Query3D};
use super::region::Ball;
use super::{shapes_2d, shapes_3d};
use crate::convert::{Canvas, Meters, Units, is_any, object};

/// What a body's node is, which never changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Animatable,
    /// Any other static body.
    Static,
    /// Godot's own character. Until it is seen with a `velocity`, it is a platform that is animated.
    Character,
    /// One of ours.
    Anyhz,
    /// Any other collision object.
    Node,
    /// A tile map, grid map or CSG shape. These never disable a shape.
    Builder,
    /// A script or an addon made it on the server.
    Bare,
}

/// One of the engine's bodies. Its node, if it has one of its own, is freed with it.
pub struct Handle<S: Server> {
    pub body: Rid,
    /// The ID of whatever made it, or zero.
    pub owner: u64,
    pub class: Class,
    node: Option<Gd<S::Node>>,
    /// The same node, if it is a static body.
    fixed: Option<Gd<S::Fixed>>,
    has_walked: Cell<bool>,
    /// How many shapes it had when they were counted, and how many of those its node holds. Any
    /// after those were added through the server.
    shapes: Cell<(usize, usize)>,
}

impl<S: Server> Handle<S> {
    fn node(&self) -> Option<&Gd<S::Node>> {
        self.node.as_ref().filter(|node| node.is_instance_valid())
    }

    pub fn is_character(&self) -> bool {
        self.has_walked.get()
    }

    pub fn is_freed(&self) -> bool {
        self.node.is_some() && self.node().is_none()
    }

    fn node_of_shape(&self, index: i32) -> Option<&Gd<S::Node>> {
        self.node().filter(|_| (index as usize) < self.shapes.get().1)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct BodyState {
    pub placement: DAffine3,
    /// A rigid body or another character. It blocks and carries, but a pebble must not shove.
    pub is_loose: bool,
    /// In kilograms, if it is a rigid body.
    pub mass: Option<f64>,
    /// The velocity of its origin and its spin, and the same for its surface alone.
    pub rates: (DVec3, DVec3),
    pub belt: (DVec3, DVec3),
    pub friction_scale: f64,
    pub layer: u32,
    pub shapes: usize,
}

/// What a node says of one of its shapes.
#[derive(Clone, Copy, PartialEq)]
pub struct Switches {
    pub is_enabled: bool,
    /// If it is one-way, the side from which it is solid, in its own coordinates.
    pub one_way: Option<DVec3>,
}

/// A physics space, as one body sees it.
pub trait Server: Sized + 'static {
    type Units: Units + 'static;
    type Node: GodotClass;
    type Fixed: GodotClass;
    type Query: Query;
    type Passage: Passage;
    type Areas: Areas<Units = Self::Units> + 'static;

    /// Whether a mesh can have a back, from which queries do not see it.
    const HAS_BACK_FACES: bool;

    /// `None` outside the tree, or while a physics thread has the space.
    fn open(body: &Self::Node, units: Self::Units) -> Option<Self>;
    /// Whether it is still the space of its body, which is in the tree, seen with the same mask and units.
    fn serves(&self, body: &Self::Node, units: Self::Units) -> bool;

    fn own(&self) -> &Handle<Self>;
    fn space(&self) -> Rid;
    fn mask(&self) -> u32;
    fn units(&self) -> Self::Units;
    fn passage(&self) -> Self::Passage;
    fn query(&self, quarry: Quarry) -> Self::Query;
    /// Some of the shapes in a small ball, with none passed over.
    fn spot(&mut self, ball: Ball) -> Vec<Found>;

    fn handle(body: Rid, owner: u64) -> Handle<Self>;
    /// The RID of the node that has this ID.
    fn body_of(owner: u64) -> Option<Rid>;
    /// `None` if the body has been freed or taken out of the space, or is soft.
    fn state(&mut self, body: &Handle<Self>) -> Option<BodyState>;
    /// Where a body is, if it is a node's or a builder's, and still there.
    fn placement(&self, body: &Handle<Self>) -> Option<DAffine3>;
    /// Where its node is, which can be a tick ahead of the server or behind it.
    fn drawn(&self, body: &Handle<Self>) -> Option<DAffine3>;
    /// Where the node that made a solid is, whatever its class.
    fn node_pose(&self, owner: u64) -> Option<DAffine3>;
    /// Whether its node is a parent of another. `None` if it has no node of its own.
    fn is_above(body: &Handle<Self>, other: &Gd<Node>) -> Option<bool>;
    /// Whether its node moves only once the server has, at a tick.
    fn is_synced(body: &Handle<Self>) -> bool;
    fn has_mesh(&mut self, body: Rid) -> bool;
    /// Zero if it has been freed.
    fn count_shapes(&self, body: &Handle<Self>) -> usize;
    /// How a shape that has just been counted lies in its body.
    fn offset(&self, body: &Handle<Self>, index: i32) -> DAffine3;
    /// The same with its form, if it is still there.
    fn shape(&self, body: &Handle<Self>, index: i32) -> Option<(Rc<Form>, DAffine3)>;
    /// Sets the friction of our own body, and gives what it was.
    fn swap_friction(&mut self, friction: f64) -> f64;
    fn switches(body: &Handle<Self>, index: i32) -> Option<Switches>;
    /// Whether its node is one-way as a whole.
    fn is_marked(&self, body: &Handle<Self>) -> bool;
    /// The RIDs and IDs of a node's collision exceptions, with `None` for each that has been freed.
    fn exceptions(body: &Handle<Self>) -> Vec<Option<(Rid, InstanceId)>>;
    fn remove_exception(holder: &Handle<Self>, other: Rid);
}

/// Whether the velocity that the server gives a character may be that of a teleport.
fn is_jump(velocity: DVec3, units: impl Units) -> bool {
    Track::new(DAffine3::IDENTITY, Course::default()).scaled(units.grain()).is_jump(velocity, 1.0)
}

macro_rules! server {
    (
        $name:ident: $server:ident, $module:ident, $shapes:ident, $units:ident,
        $world:ident $get_world:ident, $space:ident, $query:ident,
        $spatial:ident, $body:ident, $fixed:ident, $animatable:ident, characters: $character:ident $anyhz:literal,
        areas: $areas:ident, one way: $passage:ident, $one_way:expr
    ) => {
        pub struct $name {
            server: Gd<$server>,
            world: Gd<$world>,
            space_rid: Rid,
            space: Gd<$space>,
            spot: Option<$query>,
            own: Handle<Self>,
            mask: u32,
            units: $units,
            one_way_group: Option<StringName>,
        }

        impl $name {
            /// Keeps track of how many of a body's `shapes` its node holds.
            fn note_count(handle: &Handle<Self>, shapes: usize) {
                let is_new = handle.shapes.get().0 != shapes;
                let Some(node) = is_new.then(|| handle.node()).flatten() else { return };
                let count =
                    |&holder: &i32| node.shape_owner_get_shape_count(holder as u32) as usize;
                let held = node.get_shape_owners().as_slice().iter().map(count).sum();
                handle.shapes.set((shapes, held));
            }
        }

        impl Server for $name {
            type Units = $units;
            type Node = $body;
            type Fixed = $fixed;
            type Query = $query;
            type Passage = $passage;
            type Areas = $areas;

            const HAS_BACK_FACES: bool = !$shapes::MESHES.is_empty();

            fn open(body: &$body, units: $units) -> Option<Self> {
                let world = body.is_inside_tree().then(|| body.$get_world())??;
                let mask = body.get_collision_mask();
                let server = $server::singleton();
                let own = Self::handle(
                    body.get_rid(),
                    server.body_get_object_instance_id(body.get_rid()),
                );
                let (space_rid, space) = (world.get_space(), world.get_direct_space_state()?);
                let one_way_group = $passage::GROUP.map(StringName::from);
                Some(Self {
                    server,
                    world,
                    space_rid,
                    space,
                    spot: None,
                    own,
                    mask,
                    units,
                    one_way_group,
                })
            }

            fn serves(&self, body: &$body, units: $units) -> bool {
                // A body that is disabled is in its world, and in no space.
                let is_in_world = || body.$get_world().is_some_and(|world| world == self.world);
                (body.get_collision_mask(), units) == (self.mask, self.units)
                    && (self.server.body_get_space(self.own.body) == self.space_rid
                        || is_in_world())
            }

            fn spot(&mut self, ball: Ball) -> Vec<Found> {
                let spot = self.spot.take().unwrap_or_else(|| self.query(Quarry::Bodies));
                self.spot.insert(spot).find(ball, self.mask)
            }

            fn own(&self) -> &Handle<Self> {
                &self.own
            }

            fn space(&self) -> Rid {
                self.space_rid
            }

            fn mask(&self) -> u32 {
                self.mask
            }

            fn units(&self) -> $units {
                self.units
            }

            fn passage(&self) -> $passage {
                $passage::new(self.space_rid, self.mask, self.units)
            }

            fn query(&self, quarry: Quarry) -> $query {
                $query::new(self.space.clone(), self.units, quarry)
            }

            fn handle(body: Rid, owner: u64) -> Handle<Self> {
                let node = object::<$body>(owner).filter(|node| node.get_rid() == body);
                let fixed = node.clone().and_then(|node| node.try_cast::<$fixed>().ok());
                let class = match &node {
                    Some(_) if fixed.is_some() && object::<$animatable>(owner).is_some() => {
                        Class::Animatable
                    }
                    Some(_) if fixed.is_some() => Class::Static,
                    Some(node) if node.is_class($anyhz) => Class::Anyhz,
                    Some(_) if object::<$character>(owner).is_some() => Class::Character,
                    Some(_) => Class::Node,
                    None if is_any(
                        owner,
                        &["TileMapLayer", "TileMap", "GridMap", "CSGShape3D"],
                    ) =>
                    {
                        Class::Builder
                    }
                    None => Class::Bare,
                };
                let (has_walked, shapes) = (Cell::new(class == Class::Anyhz), Cell::default());
                Handle { body, owner, class, node, fixed, has_walked, shapes }
            }

            fn body_of(owner: u64) -> Option<Rid> {
                Some(object::<$body>(owner)?.get_rid())
            }

            fn state(
                &mut self,
                handle @ &Handle { body, class, .. }: &Handle<Self>,
            ) -> Option<BodyState> {
                use $module::{BodyMode, BodyParameter, BodyState as Key};
                let (server, units, node) = (&mut self.server, self.units, handle.node());
                // A `StaticBody` needs no direct state, which is dear. That is the one call that takes a
                // freed RID without an error.
                let state = match node.filter(|_| class == Class::Static) {
                    Some(_) if server.body_get_mode(body) == BodyMode::STATIC => None,
                    _ => Some(server.body_get_direct_state(body)?),
                };
                (server.body_get_space(body) == self.space_rid).then_some(())?;
                let placement = server.body_get_state(body, Key::TRANSFORM).try_to().ok()?;
                let (mut all, mut mode) = (Default::default(), BodyMode::STATIC);
                if let Some(state) = &state {
                    let velocity = state.get_velocity_at_local_position(Default::default());
                    all = (units.meters(velocity), units.spin(state.get_angular_velocity()));
                    mode = server.body_get_mode(body);
                }
                if class == Class::Character && !handle.has_walked.get() {
                    let walks = |it: Gd<$character>| it.get_velocity() != Default::default();
                    handle.has_walked.set(object(handle.owner).is_some_and(walks));
                }
                let is_platform = mode == BodyMode::KINEMATIC && !handle.has_walked.get();
                let is_rigid = mode != BodyMode::STATIC && mode != BodyMode::KINEMATIC;
                let is_fixed = matches!(class, Class::Static | Class::Animatable);
                if !(is_platform || is_rigid || is_fixed) && is_jump(all.0, units) {
                    let own = object::<$character>(handle.owner).map(|it| it.get_velocity());
                    all.0 = own.map_or(all.0, |own| units.meters(own));
                }
                // The server adds a platform's constant velocity to that of its motion. Only Godot
                // Physics does so with the spin.
                let belt = match node.and(handle.fixed.as_ref()) {
                    Some(node) => (
                        units.meters(node.get_constant_linear_velocity()),
                        units.spin(node.get_constant_angular_velocity()),
                    ),
                    None if is_platform => Default::default(),
                    None => all,
                };
                let rates = match is_platform {
                    true if $shapes::is_jolt() => (all.0 - belt.0, all.1),
                    true => (all.0 - belt.0, all.1 - belt.1),
                    false => Default::default(),
                };
                let shapes = server.body_get_shape_count(body).try_into().ok()?;
                Self::note_count(handle, shapes);
                Some(BodyState {
                    placement: units.placement(placement),
                    is_loose: mode != BodyMode::STATIC && !is_platform,
                    mass: state
                        .filter(|_| is_rigid)
                        .map(|it| f64::from(it.get_inverse_mass()).recip()),
                    rates,
                    belt: if (belt.0 + belt.1).is_finite() { belt } else { Default::default() },
                    friction_scale: match class {
                        Class::Anyhz => 1.0,
                        _ => (server.body_get_param(body, BodyParameter::FRICTION).try_to())
                            .map_or(1.0, f64::abs),
                    },
                    layer: server.body_get_collision_layer(body),
                    shapes,
                })
            }

            fn placement(&self, handle: &Handle<Self>) -> Option<DAffine3> {
                match handle.class {
                    Class::Builder => drop(self.server.clone().body_get_direct_state(handle.body)?),
                    _ => drop(handle.node()?),
                }
                let placement =
                    self.server.body_get_state(handle.body, $module::BodyState::TRANSFORM);
                Some(self.units.placement(placement.try_to().ok()?))
            }

            fn drawn(&self, handle: &Handle<Self>) -> Option<DAffine3> {
                let node = handle.node().filter(|node| node.is_inside_tree())?;
                Some(self.units.placement(node.get_global_transform()))
            }

            fn node_pose(&self, owner: u64) -> Option<DAffine3> {
                let node = object::<$spatial>(owner).filter(|node| node.is_inside_tree())?;
                Some(self.units.placement(node.get_global_transform()))
            }

            fn is_above(handle: &Handle<Self>, other: &Gd<Node>) -> Option<bool> {
                Some(handle.node()?.is_ancestor_of(other))
            }

            fn is_synced(handle: &Handle<Self>) -> bool {
                handle.class == Class::Animatable
                    && object::<$animatable>(handle.owner)
                        .is_some_and(|node| node.is_sync_to_physics_enabled())
            }

            fn count_shapes(&self, handle: &Handle<Self>) -> usize {
                let is_there = || $server::singleton().body_get_direct_state(handle.body).is_some();
                if handle.node().is_none() && !is_there() {
                    return 0;
                }
                let shapes = self.server.body_get_shape_count(handle.body) as usize;
                Self::note_count(handle, shapes);
                shapes
            }

            fn offset(&self, handle: &Handle<Self>, index: i32) -> DAffine3 {
                self.units.offset(self.server.body_get_shape_transform(handle.body, index))
            }

            fn swap_friction(&mut self, friction: f64) -> f64 {
                let (body, key) = (self.own.body, $module::BodyParameter::FRICTION);
                let old = self.server.body_get_param(body, key).try_to().unwrap_or(1.0);
                self.server.body_set_param(body, key, &friction.to_variant());
                old
            }

            fn has_mesh(&mut self, body: Rid) -> bool {
                let is_hard = self.server.body_get_direct_state(body).is_some();
                let kind =
                    |index| self.server.shape_get_type(self.server.body_get_shape(body, index));
                is_hard
                    && (0..self.server.body_get_shape_count(body))
                        .map(kind)
                        .any(|kind| $shapes::MESHES.contains(&kind))
            }

            fn shape(
                &self,
                handle @ &Handle { body, owner, .. }: &Handle<Self>,
                index: i32,
            ) -> Option<(Rc<Form>, DAffine3)> {
                ((index as usize) < self.count_shapes(handle)).then_some(())?;
                let shape_at = |body, index| {
                    let mut server = $server::singleton();
                    server.body_get_direct_state(body)?;
                    (index < server.body_get_shape_count(body))
                        .then(|| server.body_get_shape(body, index))
                };
                let shape = self.server.body_get_shape(body, index);
                let resource = || {
                    let node = handle.node_of_shape(index)?;
                    let holder = node.shape_find_owner(index);
                    let held = (0..node.shape_owner_get_shape_count(holder))
                        .filter_map(|nth| node.shape_owner_get_shape(holder, nth));
                    held.map(Gd::upcast::<Resource>).find(|held| held.get_rid() == shape)
                };
                let usage = Usage { body, index, owner, shape_at };
                let form = library::form(shape, usage, || $shapes::open(shape, resource));
                Some((form, self.offset(handle, index)))
            }

            fn switches(body: &Handle<Self>, index: i32) -> Option<Switches> {
                let (node, one_way): (_, fn(&Gd<$body>, u32) -> _) =
                    (body.node_of_shape(index)?, $one_way);
                let holder = node.shape_find_owner(index);
                Some(Switches {
                    is_enabled: !node.is_shape_owner_disabled(holder),
                    one_way: one_way(node, holder),
                })
            }

            fn is_marked(&self, body: &Handle<Self>) -> bool {
                self.one_way_group.as_ref().is_some_and(|group| match body.node() {
                    Some(node) => node.is_in_group(group),
                    None => object::<Node>(body.owner).is_some_and(|node| node.is_in_group(group)),
                })
            }

            fn exceptions(body: &Handle<Self>) -> Vec<Option<(Rid, InstanceId)>> {
                let Some(node) = body.node() else { return Vec::new() };
                let known = |other: Variant| {
                    let other = other.try_to::<Gd<$body>>().ok()?;
                    Some((other.get_rid(), other.instance_id()))
                };
                let listed = node.get_collision_exceptions();
                match listed.is_empty() {
                    true => Vec::new(),
                    false => listed.upcast_any_array().iter_shared().map(known).collect(),
                }
            }

            fn remove_exception(holder: &Handle<Self>, other: Rid) {
                if holder.node().is_some() {
                    $server::singleton().body_remove_collision_exception(holder.body, other);
                }
            }
        }
    };
}

server! {
    Server2D: PhysicsServer2D, physics_server_2d, shapes_2d, Canvas,
    World2D get_world_2d, PhysicsDirectSpaceState2D, Query2D,
    Node2D, PhysicsBody2D, StaticBody2D, AnimatableBody2D, characters: CharacterBody2D "AnyhzBody2D",
    areas: Areas2D, one way: Passage2D, one_way::solid_side
}

server! {
    Server3D: PhysicsServer3D, physics_server_3d, shapes_3d, Meters,
    World3D get_world_3d, PhysicsDirectSpaceState3D, Query3D,
    Node3D, PhysicsBody3D, StaticBody3D, AnimatableBody3D, characters: CharacterBody3D "AnyhzBody3D",
    areas: Areas3D, one way: Passage3D, |_, _| None
}
