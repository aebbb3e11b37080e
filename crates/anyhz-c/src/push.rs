//! A mover's pushes, on the bodies of a game's physics engine.

use std::ffi::c_void;

use anyhz::glam::DVec3;
use anyhz::{Error, RigidBodies, RigidBody};

use crate::handle::{AnyhzMover, call_back};
use crate::mover::with_mover;
use crate::pointer::given;
use crate::solid::AnyhzSolidId;
use crate::status::AnyhzStatus;
use crate::vector::{AnyhzVec3, Axes};

/// A dynamic body of a physics engine, in the world's axes.
#[derive(Default)]
#[repr(C)]
pub struct AnyhzRigidBody {
    /// Its centre of mass.
    pub centre: AnyhzVec3,
    /// That of its centre.
    pub velocity: AnyhzVec3,
    /// As an axis whose length is in radians a second.
    pub spin: AnyhzVec3,
    /// The engine's gravity there, in m/s².
    pub gravity: AnyhzVec3,
    /// The first column of its inverse inertia about its centre, in 1/(kg m²).
    pub inverse_inertia_x: AnyhzVec3,
    /// The second column.
    pub inverse_inertia_y: AnyhzVec3,
    /// The third column.
    pub inverse_inertia_z: AnyhzVec3,
    /// In 1/kg.
    pub inverse_mass: f64,
}

/// Says whether a solid is a body that forces can move, and fills that in. It must not throw.
pub type AnyhzBodyReader = Option<
    unsafe extern "C" fn(user: *mut c_void, solid: AnyhzSolidId, body: *mut AnyhzRigidBody) -> bool,
>;

/// Gives a body an impulse, in newton seconds, at a point of the world. It must not throw.
pub type AnyhzBodyStriker = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        solid: AnyhzSolidId,
        impulse: *const AnyhzVec3,
        point: *const AnyhzVec3,
    ),
>;

struct Bodies {
    read: AnyhzBodyReader,
    strike: AnyhzBodyStriker,
    user: *mut c_void,
    axes: Axes,
    mover: AnyhzMover,
}

impl RigidBodies for Bodies {
    fn get(&mut self, solid: u64) -> Option<RigidBody> {
        let (read, axes, mut it) = (self.read?, self.axes, AnyhzRigidBody::default());
        // SAFETY: C's promise for its function, and the struct outlasts the call.
        call_back(self.mover, || unsafe { read(self.user, solid.cast_signed(), &mut it) })
            .then_some(())?;
        let mut body = RigidBody::default();
        [body.centre, body.velocity, body.gravity] =
            [it.centre, it.velocity, it.gravity].map(|vector| axes.take(vector));
        (body.spin, body.inverse_mass) = (axes.take_spin(it.spin), it.inverse_mass);
        body.inverse_inertia =
            axes.take_tensor([it.inverse_inertia_x, it.inverse_inertia_y, it.inverse_inertia_z]);
        Some(body)
    }

    fn apply_impulse(&mut self, solid: u64, impulse: DVec3, point: DVec3) {
        let (impulse, point) = (self.axes.give(impulse), self.axes.give(point));
        if let Some(strike) = self.strike {
            // SAFETY: as in `get`.
            call_back(self.mover, || unsafe {
                strike(self.user, solid.cast_signed(), &impulse, &point)
            });
        }
    }
}

/// Gives a physics engine the mover's pushes and weight, for a step of `dt` seconds that it is about to
/// take. The mover needs the setting "push", and each body a solid with a mass that follows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_mover_push_bodies(
    mover: AnyhzMover,
    dt: f64,
    read: AnyhzBodyReader,
    strike: AnyhzBodyStriker,
    user: *mut c_void,
) -> AnyhzStatus {
    with_mover(mover, |it| {
        given(read.zip(strike), "read and strike")?;
        Error::check_range("dt", dt, 0.0, f64::MAX)?;
        it.actor.pusher.tick(dt, &mut Bodies { read, strike, user, axes: it.axes, mover });
        Ok(())
    })
}
