//! The level that movers share.

#![expect(clippy::too_many_arguments, reason = "only plain numbers cross without garbage")]

use std::cell::RefCell;
use std::rc::Rc;

use anyhz::glam::{DQuat, DVec3};
use anyhz::{Floor, Hit, OpenAir};
use anyhz_host::{Character, Layers};
use anyhz_parry::Pose;
use anyhz_scene::{Scene, Scenery};
use wasm_bindgen::prelude::*;

use crate::port::{Fault, Outcome, fault, outcome, put, put_pose, time};
use crate::solid::Solid;

#[derive(Default)]
pub struct Shared {
    pub scene: Scene,
    /// Its movers as they were last shown, until that is used.
    pub roll: Vec<(u32, Layers, Character)>,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Level(pub(crate) Rc<RefCell<Shared>>);

#[wasm_bindgen]
impl Level {
    #[wasm_bindgen(constructor)]
    pub fn new(floor: Option<f64>, solids: Vec<Solid>) -> Result<Self, Fault> {
        let floor = floor.map(Floor::at).transpose().map_err(fault)?;
        let solids = anyhz_parry::Level::new(solids.into_iter().map(|solid| solid.0));
        let scene = Scene::new(Scenery { floor, solids: solids.map_err(fault)?, engine: OpenAir });
        Ok(Self(Rc::new(RefCell::new(Shared { scene, roll: Vec::new() }))))
    }

    /// Frees its solids, though movers still hold it.
    pub fn clear(&self) {
        self.0.take();
    }

    pub fn time(&self) -> f64 {
        self.0.borrow().scene.time().as_secs_f64()
    }

    pub fn count(&self) -> usize {
        self.0.borrow().scene.scenery.solids.count()
    }

    pub fn has(&self, solid: usize) -> bool {
        self.0.borrow().scene.scenery.solids.contains(solid)
    }

    pub fn is_enabled(&self, solid: usize) -> bool {
        self.0.borrow().scene.scenery.solids.is_enabled(solid)
    }

    pub fn add(&self, solid: Solid) -> Result<usize, Fault> {
        let scene = &mut self.0.borrow_mut().scene;
        let (time, solids) = (scene.time(), &mut scene.scenery.solids);
        solids.add(solid.0, time).map_err(|error| fault(error.cause))
    }

    pub fn remove(&self, solid: usize) -> Outcome {
        let scene = &mut self.0.borrow_mut().scene;
        let (time, solids) = (scene.time(), &mut scene.scenery.solids);
        outcome(solids.remove(solid, time))
    }

    pub fn set_enabled(&self, solid: usize, enabled: bool) -> Outcome {
        let scene = &mut self.0.borrow_mut().scene;
        let (time, solids) = (scene.time(), &mut scene.scenery.solids);
        outcome(solids.set_enabled(solid, enabled, time))
    }

    pub fn set_velocity(&self, solid: usize, x: f64, y: f64, z: f64, seconds: f64) -> Outcome {
        let solids = &mut self.0.borrow_mut().scene.scenery.solids;
        let set = |time| outcome(solids.set_velocity(solid, [x, y, z], time));
        time(seconds).map_or_else(Some, set)
    }

    pub fn set_spin(&self, solid: usize, x: f64, y: f64, z: f64, seconds: f64) -> Outcome {
        let solids = &mut self.0.borrow_mut().scene.scenery.solids;
        time(seconds).map_or_else(Some, |time| outcome(solids.set_spin(solid, [x, y, z], time)))
    }

    /// The pose is a position and then a quaternion, and `has` says which of them are given.
    pub fn move_to(
        &self,
        solid: usize,
        pose: &[f64],
        has_position: bool,
        has_rotation: bool,
        from: f64,
        to: f64,
        is_followed: bool,
    ) -> Outcome {
        let pose = Pose {
            position: has_position.then(|| DVec3::from_slice(pose)),
            rotation: has_rotation.then(|| DQuat::from_slice(&pose[3..])),
        };
        let go = if is_followed { anyhz_parry::Level::follow } else { anyhz_parry::Level::move_to };
        let solids = &mut self.0.borrow_mut().scene.scenery.solids;
        time(from).and_then(|from| go(solids, solid, pose, from, time(to)?).map_err(fault)).err()
    }

    /// Puts the solid's position, and then its whole rotation or else its turn so far.
    pub fn place(&self, solid: usize, seconds: f64, is_whole: bool) -> Outcome {
        let solids = &self.0.borrow().scene.scenery.solids;
        let place = |time| {
            let turn =
                if is_whole { solids.rotation(solid, time) } else { solids.turn(solid, time) };
            put_pose(solids.position(solid, time).unwrap_or_default(), turn.unwrap_or_default());
        };
        time(seconds).map(place).err()
    }

    /// Puts what a ball would meet on this way, or with no radius a ray.
    pub fn cast(
        &self,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        radius: f64,
        seconds: f64,
        mask: u32,
    ) -> Outcome {
        let (from, motion) = (DVec3::new(x, y, z), DVec3::new(dx, dy, dz));
        let cast = |time| self.0.borrow().scene.scenery.cast(from, motion, radius, time, mask);
        time(seconds).map(cast).map(put_hit).err()
    }
}

/// Puts the point, the normal, and the solid with the fraction, which is NaN for a miss.
pub fn put_hit(hit: Option<Hit>) {
    put(&hit.map_or([DVec3::NAN; 3], |hit| {
        [hit.point, hit.normal, DVec3::new(hit.solid as f64, hit.fraction, 0.0)]
    }));
}
