//! Rolling a level back.

use std::sync::Arc;

use super::Level;
use super::body::Body;
use super::notices::Notices;
use super::table::Table;

/// A level's solids, and all that they were to do, at one moment. It shares them with the level.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub(super) bodies: Table,
    pub(super) notices: Notices,
}

impl Level {
    /// What [`restore`](Self::restore) goes back to. Take one with each copy of the movers.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { bodies: self.bodies.clone(), notices: self.notices.clone() }
    }

    /// Undoes every change since a snapshot of this level was taken, but for the poses that it has
    /// [followed](Self::follow). Solids that are then added get the same numbers again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let undone = std::mem::replace(&mut self.bodies, snapshot.bodies.clone());
        for solid in undone.differences(&snapshot.bodies) {
            if let (Some(new), Some(old)) = (undone.get(solid), snapshot.bodies.get(solid))
                && new.route.followed.is_some()
                && Arc::ptr_eq(&new.shape, &old.shape)
            {
                let kept = Body { presence: old.presence, ..Body::clone(new) };
                *self.bodies.slot(solid) = Some(Arc::new(kept));
            }
            let body = self.bodies.get(solid).cloned();
            let body = body.as_deref();
            self.index.update(solid, body);
            self.leaving.extend(body.filter(|it| it.presence.is_removed).map(|_| solid));
            body.into_iter().for_each(|body| self.note_kind(body));
            let last = body.and_then(|body| body.route.legs.back()).map(|leg| leg.since);
            self.last_change = self.last_change.max(last);
        }
        self.notices = snapshot.notices.clone();
        self.last_change = self.last_change.max(self.notices.0.iter().map(|it| it.time).max());
    }
}
