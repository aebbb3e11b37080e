//! Copies and saves of a mover.

use std::rc::Rc;

use anyhz_scene::Error;
use wasm_bindgen::prelude::*;

use crate::mover::Mover;
use crate::naming::ByObjects;
use crate::port::{Fault, Outcome, fault};

#[wasm_bindgen]
impl Mover {
    pub fn mark_as_clone(&mut self) {
        self.actor.is_clone = true;
    }

    pub fn is_clone(&self) -> bool {
        self.actor.is_clone
    }

    pub fn copy(&mut self, source: &Self, with_level: bool) {
        let with_level = with_level && Rc::ptr_eq(&self.level.0, &source.level.0);
        self.actor.copy(&source.actor, with_level, &mut self.level.0.borrow_mut().scene);
    }

    pub fn save(&self, with_level: bool) -> Result<Vec<u8>, Fault> {
        self.actor.save::<ByObjects>(with_level, &self.level.0.borrow().scene).map_err(fault)
    }

    pub fn restore(&mut self, bytes: &[u8], with_level: bool) -> Outcome {
        let scene = &mut self.level.0.borrow_mut().scene;
        let error = self.actor.restore::<ByObjects>(bytes, with_level, scene).err()?;
        let advice =
            if let Error::OtherLevel(_) = error { ", so pass { level: false }" } else { "" };
        Some(fault(format_args!("{error}{advice}")))
    }
}
