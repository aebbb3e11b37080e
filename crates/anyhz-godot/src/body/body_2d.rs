use anyhz::Mode;
use anyhz::glam::DVec3;
use godot::classes::{
    AnimatableBody2D, CapsuleShape2D, CircleShape2D, CollisionShape2D, IAnimatableBody2D,
    PhysicsBody2D,
};
use godot::prelude::*;

use super::class::body_class;
use super::host::Host;
use super::outline::{self, Outline};
use crate::convert::{Canvas, Units};
use crate::physics::Server2D;

body_class! {
    /// A 2D character whose path is the same at any frame rate, in pixels with y down.
    ///
    /// Give it one `CollisionShape2D` with an upright capsule or a circle. Each frame, set its input
    /// and call `advance`.
    AnyhzBody2D: AnimatableBody2D + IAnimatableBody2D, Host2D, Vector2;
    fields {
        /// Seen from above: there is no gravity, and every solid is a wall. The shape must be a circle.
        #[export]
        top_down: bool = false,
        /// The pixels in one of the tuning's metres. Set it to 1 to tune in pixels.
        #[export(range = (1.0, 256.0, or_greater, suffix = "px"))]
        #[var(set)]
        pixels_per_meter: f64 = 32.0,
    }
    methods {
        #[func]
        fn set_pixels_per_meter(&mut self, pixels: f64) {
            if (1.0..=4096.0).contains(&pixels) {
                self.pixels_per_meter = pixels;
            } else {
                godot_error!("AnyhzBody2D.pixels_per_meter: it must be from 1 to 4096, but is {pixels}");
            }
        }

        fn units(&self) -> Canvas {
            Canvas { pixels_per_meter: self.pixels_per_meter, top_down: self.top_down }
        }

        fn host(&self) -> Host2D {
            Host2D(self.base().clone(), self.units())
        }
    }
}

pub struct Host2D(Gd<AnimatableBody2D>, Canvas);

impl Host for Host2D {
    type Units = Canvas;
    type Server = Server2D;

    const NAME: &'static str = "AnyhzBody2D";

    fn id(&self) -> InstanceId {
        self.0.instance_id()
    }

    fn node(&self) -> &Node {
        &self.0
    }

    fn units(&self) -> Canvas {
        self.1
    }

    fn physics_node(&self) -> &PhysicsBody2D {
        &self.0
    }

    fn mode(&self) -> Mode {
        if self.1.top_down { Mode::TopDown } else { Mode::SideView }
    }

    fn outline(&self) -> Result<Outline, &'static str> {
        let Self(node, canvas) = self;
        let missing = match canvas.top_down {
            true => "Top-down, it needs a CollisionShape2D child with a CircleShape2D.",
            false => "It needs a CollisionShape2D child with a CapsuleShape2D or a CircleShape2D.",
        };
        let child = outline::only(node, CollisionShape2D::is_disabled, missing)?;
        let (radius, height) = match child.get_shape().ok_or(missing)?.try_cast::<CapsuleShape2D>()
        {
            Ok(_) if canvas.top_down => return Err(missing),
            Ok(capsule) => (capsule.get_radius(), capsule.get_height()),
            Err(other) => {
                (other.try_cast::<CircleShape2D>().map_err(|_| missing)?.get_radius(), 0.0)
            }
        };
        let own =
            if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() };
        let placed =
            canvas.placement(Transform2D { origin: Vector2::ZERO, ..own } * child.get_transform());
        Outline::upright(radius, height, placed)
            .ok_or("Its capsule must be upright. Turn a child, such as the sprite, instead.")
    }

    fn origin(&self) -> DVec3 {
        self.1.meters(self.0.get_global_position())
    }

    fn set_origin(&mut self, origin: DVec3) {
        // While this is on, Godot holds a new position back until the next tick.
        self.0.set_sync_to_physics(false);
        self.0.set_global_position(self.1.vector(origin));
    }
}
