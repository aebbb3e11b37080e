//! The ready-made moves and feels.

use anyhz_moves::{Feel, Moves};
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::port::{Fault, Outcome, fault, put};
use crate::settings::{from_object, to_object};

/// These moves, with the default of each setting that they leave out.
#[wasm_bindgen]
pub fn complete_moves(moves: JsValue) -> Result<JsValue, Fault> {
    to_object(&from_object::<Moves>(moves)?)
}

/// The name, tuning and moves of a feel, or nothing past the last.
#[wasm_bindgen]
pub fn feel(index: usize) -> Result<JsValue, Fault> {
    to_object(&Feel::ALL.get(index).map(|feel| (feel.name(), feel.tuning(), feel.moves())))
}

#[wasm_bindgen]
impl Mover {
    pub fn moves(&self) -> Result<JsValue, Fault> {
        to_object(&self.actor.moves())
    }

    pub fn set_moves(&mut self, moves: JsValue) -> Outcome {
        let shared = self.level.0.borrow();
        let world = self.actor.world(&shared.scene);
        let set = |moves| self.actor.body.set_moves(Some(&moves), &world).map_err(fault);
        from_object(moves).and_then(set).err()
    }

    pub fn is_doing(&self, name: &str) -> bool {
        self.actor.is_doing(name)
    }

    pub fn refill_moves(&mut self) {
        self.actor.body.refill_moves();
    }

    pub fn dash_charges(&self) -> Option<u32> {
        self.actor.body.moves.as_ref()?.dash_charges(&self.actor.body.mover)
    }

    /// Says whether there is one, and puts it.
    pub fn grapple_anchor(&self) -> bool {
        self.actor.grapple_anchor().inspect(|&anchor| put(&[anchor])).is_some()
    }
}
