//! A mover's orbit camera and its animation state. The first call that changes one gives it that.

use anyhz_host::{Animator, Camera};
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault, outcome, put, put_pose};
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
impl Mover {
    pub fn orbit_settings(&self) -> Result<JsValue, Fault> {
        to_object(self.camera().settings())
    }

    pub fn set_orbit_settings(&mut self, settings: JsValue) -> Outcome {
        let camera = self.actor.body.followers.camera.get_or_insert_default();
        from_object(settings).and_then(|it| camera.set_settings(it).map_err(fault)).err()
    }

    pub fn camera_yaw(&self) -> f64 {
        self.camera().yaw(&self.actor.body.mover)
    }

    pub fn camera_pitch(&self) -> f64 {
        self.camera().pitch()
    }

    pub fn turn_camera(&mut self, yaw: f64, pitch: f64) -> Outcome {
        let camera = self.actor.body.followers.camera.get_or_insert_default();
        outcome(camera.turn(&self.actor.body.mover, yaw, pitch))
    }

    pub fn recentre_camera(&mut self) {
        self.actor.body.followers.camera.get_or_insert_default().recentre(&self.actor.body.mover);
    }

    pub fn view(&self) {
        let scene = &self.level.0.borrow().scene;
        let view = self.camera().view(&self.actor.body.mover, &self.actor.world(scene));
        put_pose(view.position, view.rotation);
    }

    pub fn animation_settings(&self) -> Result<JsValue, Fault> {
        to_object(&self.animator().settings)
    }

    pub fn set_animation_settings(&mut self, settings: JsValue) -> Outcome {
        let set = |settings: anyhz_host::Animation| {
            settings.validate().map_err(fault)?;
            self.actor.body.followers.animator.get_or_insert_default().settings = settings;
            Ok(())
        };
        from_object(settings).and_then(set).err()
    }

    pub fn animation_state(&self) -> String {
        self.animator().state().into()
    }

    pub fn distance_walked(&self) -> f64 {
        self.animator().distance()
    }

    pub fn local_velocity(&self) {
        put(&[Animator::local_velocity(&self.actor.body.mover)]);
    }
}

impl Mover {
    fn camera(&self) -> Camera {
        self.actor.body.followers.camera.unwrap_or_default()
    }

    fn animator(&self) -> Animator {
        self.actor.body.followers.animator.unwrap_or_default()
    }
}
