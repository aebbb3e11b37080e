//! The engine's query for the shapes in a ball.

use std::cell::RefCell;

use godot::classes::*;
use godot::prelude::*;

use super::region::Ball;
use crate::convert::{Canvas, Meters, Units};

/// The most results that one query gives. Jolt gives one for each triangle.
pub const MAX_FOUND: usize = 16;

/// The most sizes of ball that are kept.
const MAX_BALLS: usize = 64;

thread_local! {
    /// By radius. Jolt builds a shape anew each time that it is set, so all queries share these.
    static BALLS: RefCell<Vec<(f32, Gd<Resource>)>> = RefCell::default();
}

/// This must come before the engine stops.
pub fn forget_balls() {
    BALLS.take();
}

/// One shape of one body or area that a query has found.
#[derive(Clone, Copy)]
pub struct Found {
    pub body: Rid,
    pub index: i32,
    /// The ID of the body's node, or zero.
    pub owner: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quarry {
    Bodies,
    Areas,
}

pub trait Query {
    fn pass_over(&mut self, bodies: &[Rid]);
    /// Up to [`MAX_FOUND`] shapes that are on a layer of `mask`.
    fn find(&mut self, ball: Ball, mask: u32) -> Vec<Found>;
}

fn found(result: VarDictionary) -> Option<Found> {
    Some(Found {
        body: result.get("rid")?.try_to().ok()?,
        index: result.get("shape")?.try_to().ok()?,
        owner: result.get("collider_id")?.try_to::<i64>().ok()? as u64,
    })
}

macro_rules! query {
    ($name:ident: $server:ident, $space:ident, $parameters:ident, $ball:ident, $transform:ident, $units:ident) => {
        pub struct $name {
            space: Gd<$space>,
            /// Never `None`. godot-rust would count a reference to a bare one at each call.
            parameters: Option<Gd<$parameters>>,
            units: $units,
            /// What the parameters were last given.
            radius: Option<f32>,
            mask: Option<u32>,
        }

        impl $name {
            pub fn new(space: Gd<$space>, units: $units, quarry: Quarry) -> Self {
                let mut parameters = $parameters::new_gd();
                parameters.set_collide_with_areas(quarry == Quarry::Areas);
                parameters.set_collide_with_bodies(quarry == Quarry::Bodies);
                Self { space, parameters: Some(parameters), units, radius: None, mask: None }
            }

            fn parameters(&mut self) -> &mut Gd<$parameters> {
                self.parameters.get_or_insert_with($parameters::new_gd)
            }

            fn resize(&mut self, radius: f32) {
                BALLS.with_borrow_mut(|balls| {
                    let mut alike = balls.iter().filter(|(size, _)| *size == radius);
                    let kept = alike.find_map(|(_, ball)| ball.clone().try_cast::<$ball>().ok());
                    let ball = kept.unwrap_or_else(|| {
                        let mut ball = $ball::new_gd();
                        ball.set_radius(radius);
                        // With physics on a thread, a write waits in a queue until something is read.
                        $server::singleton().shape_get_type(ball.get_rid());
                        balls.drain(..balls.len().saturating_sub(MAX_BALLS));
                        balls.push((radius, ball.clone().upcast()));
                        ball
                    });
                    self.parameters().set_shape(&ball);
                });
            }
        }

        impl Query for $name {
            fn pass_over(&mut self, bodies: &[Rid]) {
                self.parameters().set_exclude(&Array::from(bodies));
            }

            fn find(&mut self, ball: Ball, mask: u32) -> Vec<Found> {
                let radius = (ball.radius * self.units.scale()) as f32;
                if self.radius.replace(radius) != Some(radius) {
                    self.resize(radius);
                }
                if self.mask.replace(mask) != Some(mask) {
                    self.parameters().set_collision_mask(mask);
                }
                let origin = self.units.vector(ball.centre);
                self.parameters().set_transform($transform { origin, ..$transform::IDENTITY });
                let query =
                    self.space.intersect_shape_ex(godot::meta::ref_to_arg(&self.parameters));
                query.max_results(MAX_FOUND as i32).done().iter_shared().filter_map(found).collect()
            }
        }
    };
}

query! {
    Query2D: PhysicsServer2D, PhysicsDirectSpaceState2D, PhysicsShapeQueryParameters2D, CircleShape2D,
    Transform2D, Canvas
}

query! {
    Query3D: PhysicsServer3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D, SphereShape3D,
    Transform3D, Meters
}
