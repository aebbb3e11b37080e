//! Copies of a mover, which take its level's changes with them.

use std::rc::Rc;

use anyhz_host::Group;
use anyhz_parry::Snapshot;
use wasm_bindgen::prelude::*;

use crate::level::Shared;
use crate::mover::Mover;

/// A level as it was.
#[derive(Clone)]
pub struct Kept {
    pub solids: Snapshot,
    /// How its movers stood to each other. A mover's bytes leave this out, and a beat renews it.
    pub group: Option<Rc<Group>>,
}

#[wasm_bindgen]
impl Mover {
    pub fn mark_as_clone(&mut self) {
        self.is_clone = true;
    }

    pub fn is_clone(&self) -> bool {
        self.is_clone
    }

    pub fn copy(&mut self, source: &Self, with_level: bool) {
        let (body, from) = (&mut self.body, &source.body);
        (body.mover, body.moves, body.push) = (from.mover, from.moves, from.push);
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
    pub(crate) fn level_as_kept(&self) -> Kept {
        self.kept.clone().unwrap_or_else(|| {
            let Shared { scene, crowd, .. } = &*self.level.0.borrow();
            Kept { solids: scene.solids.snapshot(), group: Some(crowd.group.clone()) }
        })
    }

    /// For a mover that has just taken on a state, and the level that went with that.
    pub(crate) fn go_back_to(&mut self, level: Option<Kept>) {
        self.kept = level;
        if let Some(Kept { solids, group }) = self.kept.take_if(|_| !self.is_clone) {
            let Shared { scene, crowd, .. } = &mut *self.level.0.borrow_mut();
            scene.solids.restore(&solids);
            crowd.group = group.unwrap_or_default();
        }
        self.keep_time();
    }
}
