use anyhz::glam::{DAffine3, DVec3};
use anyhz::{BodyShape, Mode};
use godot::classes::{
    AnimatableBody2D, Area2D, CapsuleShape2D, CircleShape2D, CollisionShape2D, IAnimatableBody2D,
    PhysicsBody2D, RectangleShape2D,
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
    /// Give it one `CollisionShape2D` with a rectangle, an upright capsule or a circle. Each frame,
    /// set its input and call `advance`.
    AnyhzBody2D: AnimatableBody2D + IAnimatableBody2D, Host2D, Vector2, PackedVector2Array, Area2D, flags_2d_physics;
    fields {
        /// Seen from above: there is no gravity, and every solid is a wall. The shape must be a circle
        /// or a square.
        #[export]
        top_down: bool = false,
        /// The pixels in one of the tuning's metres. Set it to 1 to tune in pixels.
        #[export(range = (1.0, 256.0, or_greater, suffix = "px"))]
        #[var(set)]
        pixels_per_meter: f64 = Canvas::USUAL_METER,
    }
    methods {
        #[func]
        fn set_pixels_per_meter(&mut self, pixels: f64) {
            if (1.0..=4096.0).contains(&pixels) {
                self.pixels_per_meter = pixels;
                self.show_units();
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

impl Host2D {
    fn rectangle(&self, size: Vector2, placed: DAffine3) -> Result<Outline, &'static str> {
        let (size, mut placed) = (DVec3::new(size.x.into(), size.y.into(), 0.0), placed);
        if !self.1.top_down {
            return Outline::flat(BodyShape::Box, size, placed, self.1.scale());
        }
        // Seen from above, it stands as a cube on the depth of the screen.
        std::mem::swap(&mut placed.matrix3.y_axis, &mut placed.matrix3.z_axis);
        Outline::flat(BodyShape::Box, size.with_z(size.y).with_y(size.x), placed, self.1.scale())
    }
}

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
            true => "Top-down, it needs a CollisionShape2D child with a CircleShape2D or a square.",
            false => {
                "It needs a CollisionShape2D child with a RectangleShape2D, a CapsuleShape2D or a CircleShape2D."
            }
        };
        let child = outline::only(node, CollisionShape2D::is_disabled, missing)?;
        let own =
            if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() };
        let placed =
            canvas.placement(Transform2D { origin: Vector2::ZERO, ..own } * child.get_transform());
        let (radius, height) = match_class! { child.get_shape().ok_or(missing)?,
            rectangle @ RectangleShape2D => return self.rectangle(rectangle.get_size(), placed),
            capsule @ CapsuleShape2D => (capsule.get_radius(), capsule.get_height()),
            circle @ CircleShape2D => (circle.get_radius(), 0.0),
            _ => return Err(missing),
        };
        if canvas.top_down && height > 0.0 {
            return Err(missing);
        }
        Outline::round(radius, height, placed, canvas.scale())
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
