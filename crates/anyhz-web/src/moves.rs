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
        to_object(&self.moves)
    }

    pub fn set_moves(&mut self, moves: JsValue) -> Outcome {
        from_object(moves).and_then(|moves| self.adopt(&moves).map_err(fault)).err()
    }

    pub fn is_doing(&self, name: &str) -> bool {
        self.moves.active().any(|active| active == name)
    }

    /// Says whether there is one, and puts it.
    pub fn grapple_anchor(&self) -> bool {
        self.moves.grapple_anchor().inspect(|&anchor| put(&[anchor])).is_some()
    }
}

impl Mover {
    fn adopt(&mut self, moves: &Moves) -> Result<(), anyhz::Error> {
        moves.validate(self.body.tuning().mode)?;
        self.moves.adopt(moves);
        self.moves.refresh(&mut self.body, &*self.level.0.borrow())
    }
}
