//! Copies of a mover, which take its level's changes with them.

use std::rc::Rc;

use anyhz_parry::Snapshot;
use wasm_bindgen::prelude::*;

use crate::mover::Mover;

#[wasm_bindgen]
impl Mover {
    pub fn mark_as_clone(&mut self) {
        self.is_clone = true;
    }

    pub fn is_clone(&self) -> bool {
        self.is_clone
    }

    pub fn copy(&mut self, source: &Self, with_level: bool) {
        self.body.clone_from(&source.body);
        self.arsenal.clone_from(&source.arsenal);
        let with_level = with_level && Rc::ptr_eq(&self.level.0, &source.level.0);
        match &source.kept {
            // The source is in play, so this one is becoming a snapshot of it.
            None if with_level => self.kept = Some(source.level_as_kept()),
            kept => self.go_back_to(kept.clone().filter(|_| with_level)),
        }
    }
}

impl Mover {
    pub(crate) fn level_as_kept(&self) -> Snapshot {
        self.kept.clone().unwrap_or_else(|| self.level.0.borrow().solids.snapshot())
    }

    /// For a mover that has just taken on a state, and the level that went with that.
    pub(crate) fn go_back_to(&mut self, level: Option<Snapshot>) {
        self.kept = level;
        if let Some(level) = self.kept.take_if(|_| !self.is_clone) {
            self.level.0.borrow_mut().solids.restore(&level);
        }
        self.keep_time();
    }
}
