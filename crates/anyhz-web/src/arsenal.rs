//! A mover's weapons. The first call that changes them arms it.

use anyhz_kit::{Arsenal, Settings};
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault, outcome, put};
use crate::settings::{from_object, to_object};

#[wasm_bindgen]
impl Mover {
    pub fn weapon_settings(&self) -> Result<JsValue, Fault> {
        to_object(
            &self.actor.arsenal.as_ref().map_or_else(Settings::default, |held| *held.settings()),
        )
    }

    pub fn set_weapon_settings(&mut self, settings: JsValue) -> Outcome {
        from_object(settings)
            .and_then(|settings| self.armed().set_settings(settings).map_err(fault))
            .err()
    }

    pub fn set_firing(&mut self, held: bool) {
        self.armed().set_firing(held);
    }

    pub fn set_throwing(&mut self, held: bool) {
        self.armed().set_throwing(held);
    }

    pub fn set_target(&mut self, solid: u32, x: f64, y: f64, z: f64) -> Outcome {
        outcome(self.armed().set_target(solid.into(), [x, y, z]))
    }

    pub fn grenade_charge(&self) -> f64 {
        self.actor.arsenal.as_ref().map_or(1.0, |held| held.grenade_cooldown().progress())
    }

    /// Says whether there is such a grenade, and puts its position.
    pub fn grenade(&self, index: usize) -> bool {
        let position = self.actor.arsenal.as_ref().and_then(|held| held.grenades().nth(index));
        position.inspect(|&position| put(&[position])).is_some()
    }
}

impl Mover {
    fn armed(&mut self) -> &mut Arsenal {
        self.actor.arsenal.get_or_insert_default()
    }
}
