//! A mover's pushes, on the bodies of a physics engine in JavaScript.

use anyhz::glam::{DMat3, DVec3};
use anyhz::{Push, RigidBodies, RigidBody};
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault};
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
extern "C" {
    /// The package's own bridge, and none of a game's code.
    pub type Bodies;

    /// The centre, velocity, spin and gravity, the inverse inertia, and the inverse mass.
    #[wasm_bindgen(method)]
    fn read(this: &Bodies, solid: u32) -> Option<Vec<f64>>;

    #[wasm_bindgen(method)]
    fn strike(this: &Bodies, solid: u32, impulse_and_point: &[f64]);
}

impl RigidBodies for &Bodies {
    fn get(&mut self, solid: u64) -> Option<RigidBody> {
        let numbers: [f64; 22] = self.read(solid as u32)?.try_into().ok()?;
        let mut body = RigidBody::default();
        [body.centre, body.velocity, body.spin, body.gravity] =
            [0, 3, 6, 9].map(|start| DVec3::from_slice(&numbers[start..]));
        body.inverse_inertia = DMat3::from_cols_slice(&numbers[12..]);
        body.inverse_mass = numbers[21];
        Some(body)
    }

    fn apply_impulse(&mut self, solid: u64, impulse: DVec3, point: DVec3) {
        self.strike(solid as u32, [impulse.to_array(), point.to_array()].as_flattened());
    }
}

#[wasm_bindgen]
pub fn default_push() -> Result<JsValue, Fault> {
    to_object(&Push::default())
}

#[wasm_bindgen]
impl Mover {
    pub fn push(&self) -> Result<JsValue, Fault> {
        to_object(&self.actor.body.push)
    }

    pub fn set_push(&mut self, settings: JsValue) -> Outcome {
        from_object(settings).and_then(|push| self.actor.set_push(push).map_err(fault)).err()
    }

    /// Gives the impulses for one of the engine's steps.
    pub fn push_on(&mut self, mut bodies: &Bodies, seconds: f64) {
        self.actor.pusher.tick(seconds, &mut bodies);
    }
}
