//! Godot's rigid bodies, for a [`Pusher`](anyhz::Pusher) to act on.

use anyhz::glam::{DMat3, DVec3};
use anyhz::{RigidBodies, RigidBody};
use godot::classes::*;
use godot::prelude::*;

use crate::convert::{Canvas, Meters, Units, object, wide};

macro_rules! rigid_bodies {
    ($units:ident: $server:ident, $module:ident, $body:ident, $state:ident, $inertia:expr) => {
        impl $units {
            fn rigid_state(solid: u64) -> Option<Gd<$state>> {
                use $module::BodyMode;
                let (body, mut server) = (object::<$body>(solid)?.get_rid(), $server::singleton());
                let is_free =
                    [BodyMode::RIGID, BodyMode::RIGID_LINEAR].contains(&server.body_get_mode(body));
                is_free.then(|| server.body_get_direct_state(body))?
            }
        }

        impl RigidBodies for $units {
            fn get(&mut self, solid: u64) -> Option<RigidBody> {
                let (state, mut body) = (Self::rigid_state(solid)?, RigidBody::default());
                let inverse_inertia: fn(&$state) -> DMat3 = $inertia;
                body.centre =
                    self.meters(state.get_transform().origin + state.get_center_of_mass());
                body.velocity = self.meters(state.get_linear_velocity());
                body.spin = self.spin(state.get_angular_velocity());
                body.inverse_mass = state.get_inverse_mass().into();
                body.inverse_inertia = inverse_inertia(&state) * (self.scale() * self.scale());
                body.gravity = self.meters(state.get_total_gravity());
                Some(body)
            }

            fn apply_impulse(&mut self, solid: u64, impulse: DVec3, point: DVec3) {
                if let Some(mut state) = Self::rigid_state(solid) {
                    let arm = self.vector(point) - state.get_transform().origin;
                    state.apply_impulse_ex(self.vector(impulse)).position(arm).done();
                }
            }
        }
    };
}

rigid_bodies! {
    Canvas: PhysicsServer2D, physics_server_2d, PhysicsBody2D, PhysicsDirectBodyState2D,
    |state| DMat3::IDENTITY * f64::from(state.get_inverse_inertia())
}

rigid_bodies! {
    Meters: PhysicsServer3D, physics_server_3d, PhysicsBody3D, PhysicsDirectBodyState3D,
    |state| {
        let [x, y, z] = state.get_inverse_inertia_tensor().to_cols().map(wide);
        DMat3::from_cols(x, y, z)
    }
}
