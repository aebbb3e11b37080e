//! What a player and a game's own moves can do to a mover.

use anyhz::Tether;
use anyhz::glam::DVec3;
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::port::{Outcome, outcome};

#[wasm_bindgen]
impl Mover {
    pub fn set_walk(&mut self, x: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.set_walk([x, z]))
    }

    pub fn steer(&mut self, right: f64, back: f64, yaw: f64, dt: f64) -> Outcome {
        outcome(self.actor.body.mover.steer([right, back], yaw, dt))
    }

    pub fn set_jump(&mut self, held: bool) {
        self.actor.body.mover.set_jump(held);
    }

    pub fn set_crouch(&mut self, held: bool) {
        self.actor.body.mover.set_crouch(held);
    }

    pub fn drop_through(&mut self) {
        self.actor.body.mover.drop_through();
    }

    pub fn dash(&mut self, x: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.dash([x, z]))
    }

    pub fn add_impulse(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.add_impulse([x, y, z]))
    }

    pub fn set_velocity(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.set_velocity([x, y, z]))
    }

    pub fn teleport(&mut self, x: f64, y: f64, z: f64, vx: f64, vy: f64, vz: f64) -> Outcome {
        let scene = &self.level.0.borrow().scene;
        let world = self.actor.world(scene);
        outcome(self.actor.body.mover.teleport([x, y, z], [vx, vy, vz], &world))
    }

    pub fn start_timer(&mut self, name: &str, seconds: f64) -> Outcome {
        outcome(self.actor.body.mover.start_timer(name, seconds))
    }

    pub fn stop_timer(&mut self, name: &str) -> Outcome {
        outcome(self.actor.body.mover.stop_timer(name))
    }

    pub fn set_button(&mut self, name: &str, held: bool) -> Outcome {
        outcome(self.actor.body.mover.set_button(name, held))
    }

    pub fn set_climb(&mut self, climb: f64) -> Outcome {
        outcome(self.actor.body.mover.set_climb(climb))
    }

    pub fn set_aim(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.set_aim([x, y, z]))
    }

    pub fn jump_with(&mut self, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.actor.body.mover.jump_with([x, y, z]))
    }

    /// `motion` is the anchor, and then its velocity.
    pub fn tie(&mut self, motion: &[f64], length: f64, steering: f64) -> Outcome {
        let mut tether = Tether::new(DVec3::from_slice(motion), length);
        (tether.steering, tether.velocity) = (steering, DVec3::from_slice(&motion[3..]));
        outcome(self.actor.body.mover.set_tether(Some(tether)))
    }

    pub fn untie(&mut self) -> Outcome {
        outcome(self.actor.body.mover.set_tether(None))
    }

    pub fn announce(&mut self, name: &str, has_started: bool) -> Outcome {
        outcome(self.actor.body.mover.announce(name, has_started))
    }
}
