use anyhz::Mode;
use anyhz::glam::DVec3;
use godot::classes::{AnimatableBody2D, CapsuleShape2D, CircleShape2D, CollisionShape2D};
use godot::prelude::*;

use super::{Host, Outline, only};
use crate::convert::Canvas;
use crate::physics::Space2D;

pub struct Host2D(pub Gd<AnimatableBody2D>, pub Canvas);

impl Host for Host2D {
    type Space = Space2D;

    const NAME: &'static str = "AnyhzBody2D";

    fn node(&self) -> Gd<Node> {
        self.0.clone().upcast()
    }

    fn space(&self) -> Option<Space2D> {
        Space2D::of(self.0.clone().upcast(), self.1)
    }

    fn mode(&self) -> Mode {
        if self.1.top_down { Mode::TopDown } else { Mode::SideView }
    }

    fn outline(&self) -> Result<Outline, &'static str> {
        let Self(node, canvas) = self;
        let children = node.get_children();
        let shapes =
            children.iter_shared().filter_map(|child| child.try_cast::<CollisionShape2D>().ok());
        let missing = match canvas.top_down {
            true => "Top-down, it needs a CollisionShape2D child with a CircleShape2D.",
            false => "It needs a CollisionShape2D child with a CapsuleShape2D or a CircleShape2D.",
        };
        let child = only(shapes.filter(|child| !child.is_disabled()), missing)?;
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
            canvas.affine(Transform2D { origin: Vector2::ZERO, ..own } * child.get_transform());
        let (up, width) = (placed.matrix3.y_axis, placed.matrix3.x_axis.length());
        if height > 0.0 && up.y.abs() < 0.999 * up.length() {
            return Err("Its capsule must be upright. Turn a child, such as the sprite, instead.");
        }
        Ok(Outline::new(
            f64::from(radius) * width,
            f64::from(height) * up.length(),
            placed.translation,
        ))
    }

    fn origin(&self) -> DVec3 {
        self.1.meters(self.0.get_global_position())
    }

    fn set_origin(&self, origin: DVec3) {
        let mut node = self.0.clone();
        // While this is on, Godot holds a new position back until the next tick.
        node.set_sync_to_physics(false);
        node.set_global_position(self.1.pixels(origin));
    }

    fn vector(&self, meters: DVec3) -> Variant {
        self.1.pixels(meters).to_variant()
    }

    fn scale(&self) -> f64 {
        self.1.pixels_per_meter
    }
}
