//! Copies of an actor, which take its level's changes with them.

use std::sync::Arc;

use anyhz_host::Group;
use anyhz_parry::Snapshot;

use crate::{Actor, Scene};

/// A level as it was.
#[derive(Clone)]
pub(crate) struct Kept {
    pub solids: Snapshot,
    /// How its actors stood to each other. A mover's bytes leave this out, and a beat renews it.
    pub group: Option<Arc<Group>>,
}

impl Actor {
    /// Takes on the state of another. `with_level` is only for one of the same scene: a clone then
    /// keeps the level as it is, and a copy from that clone puts it back.
    pub fn copy<E>(&mut self, source: &Self, with_level: bool, scene: &mut Scene<E>) {
        let (body, from) = (&mut self.body, &source.body);
        (body.mover, body.moves, body.push) = (from.mover, from.moves, from.push);
        self.arsenal.clone_from(&source.arsenal);
        match &source.kept {
            // The source is in play, so this one is becoming a snapshot of it.
            None if with_level => self.kept = Some(source.level_as_kept(scene)),
            kept => self.go_back_to(kept.clone().filter(|_| with_level), scene),
        }
    }

    pub(crate) fn level_as_kept<E>(&self, scene: &Scene<E>) -> Kept {
        self.kept.clone().unwrap_or_else(|| Kept {
            solids: scene.scenery.solids.snapshot(),
            group: Some(scene.group.clone()),
        })
    }

    /// For an actor that has just taken on a state, and the level that went with that.
    pub(crate) fn go_back_to<E>(&mut self, level: Option<Kept>, scene: &mut Scene<E>) {
        self.kept = level;
        if let Some(Kept { solids, group }) = self.kept.take_if(|_| !self.is_clone) {
            scene.scenery.solids.restore(&solids);
            scene.group = group.unwrap_or_default();
        }
        self.keep_time(scene);
    }
}
