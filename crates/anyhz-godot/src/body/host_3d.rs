use anyhz::Mode;
use anyhz::glam::DVec3;
use godot::classes::{AnimatableBody3D, CapsuleShape3D, CollisionShape3D, SphereShape3D};
use godot::prelude::*;

use super::{Host, Outline, only};
use crate::convert::{affine, narrow, wide};
use crate::physics::Space3D;

pub struct Host3D(pub Gd<AnimatableBody3D>);

impl Host for Host3D {
    type Space = Space3D;

    const NAME: &'static str = "AnyhzBody3D";

    fn node(&self) -> Gd<Node> {
        self.0.clone().upcast()
    }

    fn space(&self) -> Option<Space3D> {
        Space3D::of(self.0.clone().upcast())
    }

    fn mode(&self) -> Mode {
        Mode::Free
    }

    fn outline(&self) -> Result<Outline, &'static str> {
        let children = (0..self.0.get_child_count()).filter_map(|index| self.0.get_child(index));
        let shapes = children.filter_map(|child| child.try_cast::<CollisionShape3D>().ok());
        let missing = "It needs a CollisionShape3D child with a CapsuleShape3D or a SphereShape3D.";
        let child = only(shapes.filter(|child| !child.is_disabled()), missing)?;
        let (radius, height) = match child.get_shape().ok_or(missing)?.try_cast::<CapsuleShape3D>()
        {
            Ok(capsule) => (capsule.get_radius(), capsule.get_height()),
            Err(other) => {
                (other.try_cast::<SphereShape3D>().map_err(|_| missing)?.get_radius(), 0.0)
            }
        };

        let basis =
            if self.0.is_inside_tree() { self.0.get_global_basis() } else { self.0.get_basis() };
        let placed = affine(Transform3D::new(basis, Vector3::ZERO) * child.get_transform());
        let (up, width) = (placed.matrix3.y_axis, placed.matrix3.x_axis.length());
        if height > 0.0 && up.y.abs() < 0.999 * up.length() {
            return Err("Its capsule must be upright. Tilt a child, such as the camera, instead.");
        }
        Ok(Outline::new(
            f64::from(radius) * width,
            f64::from(height) * up.length(),
            placed.translation,
        ))
    }

    fn origin(&self) -> DVec3 {
        wide(self.0.get_global_position())
    }

    fn set_origin(&self, origin: DVec3) {
        let mut node = self.0.clone();
        // While this is on, Godot holds a new position back until the next tick.
        node.set_sync_to_physics(false);
        node.set_global_position(narrow(origin));
    }

    fn vector(&self, meters: DVec3) -> Variant {
        narrow(meters).to_variant()
    }

    fn scale(&self) -> f64 {
        1.0
    }
}
