use anyhz::glam::{DVec2, DVec3};
use anyhz::{BodyShape, Mode};
use godot::classes::{
    AnimatableBody3D, Area3D, BoxShape3D, CapsuleShape3D, CollisionShape3D, CylinderShape3D,
    IAnimatableBody3D, PhysicsBody3D, SphereShape3D,
};
use godot::prelude::*;

use super::class::body_class;
use super::host::Host;
use super::outline::{self, Outline};
use crate::convert::{Meters, Units, narrow, wide};
use crate::physics::Server3D;

body_class! {
    /// A character whose path is the same at any frame rate.
    ///
    /// Give it one `CollisionShape3D` with a sphere, or an upright capsule, cylinder or box. A box
    /// keeps to the axes as the body turns. Each frame, set its input and call `advance`.
    AnyhzBody3D: AnimatableBody3D + IAnimatableBody3D, Host3D, Vector3, PackedVector3Array, Area3D, flags_3d_physics;
    fields {}
    methods {
        /// Walks along `Vector3(stick.x, 0, stick.y)`, turned by `yaw` about y. Call it before each
        /// `advance` with the yaw of the view, and the walk turns the same at any frame rate.
        #[func]
        fn steer(&mut self, stick: Vector2, yaw: f64) {
            self.driver.steer(DVec2::new(stick.x.into(), stick.y.into()), yaw);
        }

        /// The level direction that `steer` faces at this instant, for handlers. It is zero after `set_walk`.
        #[func]
        fn get_steer_facing(&self) -> Vector3 {
            narrow(self.driver.body.mover.facing().unwrap_or_default())
        }

        /// How far spinning floors have turned it about y in all, in radians. Add the change to a
        /// camera's yaw, and the view turns with a platform.
        #[func]
        fn get_platform_turn(&self) -> f64 {
            self.driver.body.mover.ground_turn()
        }

        fn units(&self) -> Meters {
            Meters
        }

        fn host(&self) -> Host3D {
            Host3D(self.base().clone())
        }
    }
}

pub struct Host3D(Gd<AnimatableBody3D>);

impl Host for Host3D {
    type Units = Meters;
    type Server = Server3D;

    const NAME: &'static str = "AnyhzBody3D";

    fn id(&self) -> InstanceId {
        self.0.instance_id()
    }

    fn node(&self) -> &Node {
        &self.0
    }

    fn units(&self) -> Meters {
        Meters
    }

    fn physics_node(&self) -> &PhysicsBody3D {
        &self.0
    }

    fn mode(&self) -> Mode {
        Mode::Free
    }

    fn outline(&self) -> Result<Outline, &'static str> {
        let missing = "It needs a CollisionShape3D child with a BoxShape3D, a CylinderShape3D, a CapsuleShape3D or a SphereShape3D.";
        let child = outline::only(&self.0, CollisionShape3D::is_disabled, missing)?;
        let basis =
            if self.0.is_inside_tree() { self.0.get_global_basis() } else { self.0.get_basis() };
        let placed =
            Meters.placement(Transform3D::new(basis, Vector3::ZERO) * child.get_transform());
        let flat = |shape, size| Outline::flat(shape, wide(size), placed, 1.0);
        let (radius, height) = match_class! { child.get_shape().ok_or(missing)?,
            capsule @ CapsuleShape3D => (capsule.get_radius(), capsule.get_height()),
            sphere @ SphereShape3D => (sphere.get_radius(), 0.0),
            cuboid @ BoxShape3D => return flat(BodyShape::Box, cuboid.get_size()),
            cylinder @ CylinderShape3D => {
                let width = 2.0 * cylinder.get_radius();
                return flat(BodyShape::Cylinder, Vector3::new(width, cylinder.get_height(), width));
            },
            _ => return Err(missing),
        };
        Outline::round(radius, height, placed, 1.0)
            .ok_or("Its capsule must be upright. Tilt a child, such as the camera, instead.")
    }

    fn origin(&self) -> DVec3 {
        wide(self.0.get_global_position())
    }

    fn set_origin(&mut self, origin: DVec3) {
        // While this is on, Godot holds a new position back until the next tick.
        self.0.set_sync_to_physics(false);
        self.0.set_global_position(narrow(origin));
    }
}
