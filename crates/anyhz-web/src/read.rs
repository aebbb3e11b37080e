//! What JavaScript can read of a mover. A method that returns nothing puts its vector.

use anyhz::glam::DVec3;
use wasm_bindgen::prelude::*;

use crate::event::put_contact;
use crate::level::put_hit;
use crate::mover::Mover;
use crate::port::{Fault, put};
use crate::settings::to_object;

#[wasm_bindgen]
impl Mover {
    pub fn time(&self) -> f64 {
        self.actor.body.mover.time().as_secs_f64()
    }

    pub fn position(&self) {
        put(&[self.actor.body.mover.position()]);
    }

    pub fn centre(&self) {
        put(&[self.actor.body.mover.body().centre()]);
    }

    pub fn eye(&self) {
        put(&[self.actor.body.mover.eye()]);
    }

    pub fn velocity(&self) {
        put(&[self.actor.body.mover.velocity()]);
    }

    pub fn real_velocity(&self) {
        put(&[self.actor.body.mover.real_velocity()]);
    }

    pub fn ground_velocity(&self) {
        put(&[self.actor.body.mover.ground_velocity()]);
    }

    pub fn walk(&self) {
        let walk = self.actor.body.mover.walk();
        put(&[DVec3::new(walk.x, self.actor.body.mover.climb(), walk.y)]);
    }

    pub fn aim(&self) {
        put(&[self.actor.body.mover.aim()]);
    }

    /// Says whether there is one, and puts its anchor, and then its length and steering.
    pub fn tether(&self) -> bool {
        let tether = self.actor.body.mover.tether();
        tether
            .inspect(|it| put(&[it.anchor, DVec3::new(it.length, it.steering, 0.0), it.velocity]))
            .is_some()
    }

    pub fn is_in_zone(&self, layers: u32) -> bool {
        self.actor.body.mover.zones().any(|zone| zone.layers & layers != 0)
    }

    /// Puts what the body would meet on this way.
    pub fn cast(&self, x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64) {
        let (from, motion) = (DVec3::new(x, y, z), DVec3::new(dx, dy, dz));
        put_hit(self.actor.body.mover.cast(
            from,
            motion,
            &self.actor.world(&self.level.0.borrow().scene),
        ));
    }

    pub fn ground(&self) -> bool {
        put_contact(self.actor.body.mover.ground())
    }

    pub fn wall(&self) -> bool {
        put_contact(self.actor.body.mover.walls().next())
    }

    pub fn ceiling(&self) -> bool {
        put_contact(self.actor.body.mover.ceiling())
    }

    pub fn ground_turn(&self) -> f64 {
        self.actor.body.mover.ground_turn()
    }

    pub fn is_grounded(&self) -> bool {
        self.actor.body.mover.is_grounded()
    }

    pub fn is_crouching(&self) -> bool {
        self.actor.body.mover.is_crouching()
    }

    pub fn is_jump_held(&self) -> bool {
        self.actor.body.mover.is_jump_held()
    }

    pub fn is_crouch_held(&self) -> bool {
        self.actor.body.mover.is_crouch_held()
    }

    pub fn can_jump(&self) -> bool {
        self.actor.body.mover.can_jump()
    }

    pub fn is_button_held(&self, name: &str) -> bool {
        self.actor.body.mover.is_button_held(name)
    }

    /// NaN if it is not running.
    pub fn timer(&self, name: &str) -> f64 {
        self.actor.body.mover.timer(name).map_or(f64::NAN, |left| left.as_secs_f64())
    }

    pub fn dash_charge(&self) -> f64 {
        self.actor.body.mover.dash_cooldown().progress()
    }

    pub fn tuning(&self) -> Result<JsValue, Fault> {
        to_object(self.actor.body.mover.tuning())
    }

    pub fn tuning_in_force(&self) -> Result<JsValue, Fault> {
        to_object(self.actor.body.mover.tuning_in_force())
    }
}
