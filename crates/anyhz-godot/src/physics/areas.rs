//! The calls into the engine that find and read areas.

use std::rc::Rc;

use anyhz::Zone;
use anyhz::glam::DAffine3;
use godot::classes::*;
use godot::prelude::*;

use super::form::Form;
use super::library::{self, Usage};
use super::region::Ball;
use super::server::MAX_FOUND;
use super::{shapes_2d, shapes_3d};
use crate::convert::{Canvas, Meters, Units, object};

/// One enabled shape of an area.
pub struct Volume {
    pub zone: Zone,
    pub form: Rc<Form>,
    pub transform: DAffine3,
}

/// The areas of a space, as one body sees them. An area is known by its node's ID.
pub trait Areas {
    type Units;

    fn new(space: Rid, body: u64, units: Self::Units) -> Self;
    /// Those in a ball and on a layer of `mask`, but for the body's own children.
    fn find(&mut self, ball: Ball, mask: u32) -> Vec<u64>;
    /// Adds the shapes of one, if it is still there.
    fn read(&self, area: u64, volumes: &mut Vec<Volume>);
}

macro_rules! areas {
    ($name:ident: $server:ident, $shapes:ident, $units:ident, $query:ident, $ball:ident, $transform:ident, $area:ident) => {
        pub struct $name {
            space: Rid,
            body: u64,
            units: $units,
            query: Gd<$query>,
            ball: Gd<$ball>,
        }

        impl Areas for $name {
            type Units = $units;

            fn new(space: Rid, body: u64, units: $units) -> Self {
                let (mut query, ball) = ($query::new_gd(), $ball::new_gd());
                query.set_shape(&ball);
                query.set_collide_with_areas(true);
                query.set_collide_with_bodies(false);
                Self { space, body, units, query, ball }
            }

            fn find(&mut self, Ball { centre, radius }: Ball, mask: u32) -> Vec<u64> {
                let (mut found, mut passed) = (Vec::new(), Array::<Rid>::new());
                let Some(mut space) = $server::singleton().space_get_direct_state(self.space)
                else {
                    return found;
                };
                let radius = (radius * self.units.scale()) as f32;
                if self.ball.get_radius() != radius {
                    self.ball.set_radius(radius);
                    // This waits for a physics thread to take the radius in.
                    $server::singleton().shape_get_type(self.ball.get_rid());
                }
                self.query
                    .set_transform($transform::IDENTITY.translated(self.units.vector(centre)));
                self.query.set_collision_mask(mask);
                loop {
                    self.query.set_exclude(&passed);
                    let results =
                        space.intersect_shape_ex(&self.query).max_results(MAX_FOUND as i32).done();
                    for result in results.iter_shared() {
                        passed
                            .push(result.get_or_nil("rid").try_to::<Rid>().unwrap_or(Rid::Invalid));
                        found.extend(
                            result.get_or_nil("collider_id").try_to::<i64>().map(|id| id as u64),
                        );
                    }
                    if results.len() < MAX_FOUND {
                        break;
                    }
                }
                let is_own = |area: u64| {
                    let pair = object::<Node>(self.body).zip(object::<Node>(area));
                    pair.is_some_and(|(body, area)| body.is_ancestor_of(&area))
                };
                found.sort_unstable();
                found.dedup();
                found.retain(|&area| !is_own(area));
                found
            }

            fn read(&self, area: u64, volumes: &mut Vec<Volume>) {
                let Some(node) = object::<$area>(area).filter(|node| node.is_inside_tree()) else {
                    return;
                };
                let zone = Zone::new(area, node.get_collision_layer());
                let placement = self.units.placement(node.get_global_transform());
                // With no way to ask after a freed area, its forms are kept only while they are held.
                let usage =
                    Usage { body: node.get_rid(), index: 0, owner: area, shape_at: |_, _| None };
                let holders = node.get_shape_owners();
                let holders = holders.as_slice().iter().map(|&holder| holder as u32);
                for holder in holders.filter(|&holder| !node.is_shape_owner_disabled(holder)) {
                    let transform =
                        placement * self.units.offset(node.shape_owner_get_transform(holder));
                    let count = node.shape_owner_get_shape_count(holder);
                    for shape in
                        (0..count).filter_map(|nth| node.shape_owner_get_shape(holder, nth))
                    {
                        let open =
                            || $shapes::open(shape.get_rid(), || Some(shape.clone().upcast()));
                        let form = library::form(shape.get_rid(), usage, open);
                        volumes.push(Volume { zone, form, transform });
                    }
                }
            }
        }
    };
}

areas! {
    Areas2D: PhysicsServer2D, shapes_2d, Canvas, PhysicsShapeQueryParameters2D, CircleShape2D, Transform2D, Area2D
}

areas! {
    Areas3D: PhysicsServer3D, shapes_3d, Meters, PhysicsShapeQueryParameters3D, SphereShape3D, Transform3D, Area3D
}
