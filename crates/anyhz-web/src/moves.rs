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
        to_object(&self.held_moves())
    }

    pub fn set_moves(&mut self, moves: JsValue) -> Outcome {
        let shared = self.level.0.borrow();
        let world = shared.scene.world(self.mask, self.body.push);
        let set = |moves| self.body.set_moves(Some(&moves), &world).map_err(fault);
        from_object(moves).and_then(set).err()
    }

    pub fn is_doing(&self, name: &str) -> bool {
        self.body.moves.iter().flat_map(Moves::active).any(|active| active == name)
    }

    pub fn dash_charges(&self) -> Option<u32> {
        self.body.moves.as_ref()?.dash_charges(&self.body.mover)
    }

    /// Says whether there is one, and puts it.
    pub fn grapple_anchor(&self) -> bool {
        let anchor = self.body.moves.as_ref().and_then(Moves::grapple_anchor);
        let anchor = anchor.map(|held| self.body.mover.tether().map_or(held, |rope| rope.anchor));
        anchor.inspect(|&anchor| put(&[anchor])).is_some()
    }
}
