//! What a body tells the other characters, and how it parts from them.

use anyhz::Mover;
use anyhz::glam::DVec3;
use anyhz_host::{Gait, Parting};

use super::outing::{Berth, Outing};
use super::scene::Scene;
use super::server::Server;
use super::vicinity::Vicinity;

impl<S: Server> Vicinity<S> {
    /// The space's phase, and the seconds that the body has been advanced by in that.
    pub fn progress(&self) -> (u64, f64) {
        let (phase, last) = (self.space.phase(), self.own.outing.get());
        last.map(|outing| outing.progress).filter(|last| last.0 == phase).unwrap_or((phase, 0.0))
    }

    /// The way out from among the characters that the body was in at the last look.
    fn parting(&self) -> Parting {
        let mut parting = Parting::default();
        for other in self.near().filter(|solid| solid.is_character()) {
            let is_solid = |_: &_| !self.own.excepts(other.body(), self.look.round, false);
            if let Some(intrusion) = other.intrusion.filter(is_solid) {
                let is_first = self.own.handle.body.to_u64() < other.body().to_u64();
                parting.add(&self.look.walker.shape, intrusion, other.bounds.centre(), is_first);
            }
        }
        parting
    }
}

impl<S: Server> Scene<S> {
    /// Tells of a frame of `seconds` in which the mover has gone some `way`. Its node belongs at
    /// `origin`, and is drawn at `drawn`.
    pub fn publish(
        &self,
        mover: &Mover,
        (way, seconds): (DVec3, f64),
        [origin, drawn]: [DVec3; 2],
    ) {
        let mut vicinity = self.vicinity.borrow_mut();
        let (phase, before) = vicinity.progress();
        let last = vicinity.own.outing.get().and_then(|outing| outing.berth);
        let berth = vicinity.base().filter(|_| mover.is_grounded()).and_then(|(solid, _)| {
            let spot =
                solid.pose_at(mover.time().as_secs_f64())?.inverse().transform_point3(origin);
            let base = (solid.body(), solid.handle().owner);
            let from = last.filter(|last| last.base == base).map_or(spot, |last| last.spot);
            spot.is_finite().then_some(Berth { base, spot, drift: (spot - from) / seconds })
        });
        let (gait, progress) = (Gait::new(mover, way, seconds), (phase, before + seconds));
        let (offset, counts) = (origin - drawn, vicinity.look.counts);
        vicinity.own.outing.set(Some(Outing { gait, offset, berth, progress, counts }));
    }

    /// For when its node may have been moved.
    pub fn note_move(&self) {
        let Vicinity { space, own, server, .. } = &*self.vicinity.borrow();
        space.roster.borrow_mut().locate(own, server);
    }

    /// For a body that the engine moves.
    pub fn withdraw(&self) {
        self.vicinity.borrow().own.outing.set(None);
        self.set_group(None);
    }

    /// `group` is the number of a group's frame. Those that have the same leave each other to the group.
    pub fn set_group(&self, group: Option<u64>) {
        self.vicinity.borrow().own.group.set(group);
    }

    /// After a look, has the mover part from any characters that it is in, and gives the impulse for that.
    pub fn part(&mut self, mover: &mut Mover) -> DVec3 {
        let mut vicinity = self.vicinity.borrow_mut();
        let (parting, id) = (vicinity.parting(), vicinity.own.handle.owner);
        let was_drifting = std::mem::replace(&mut vicinity.is_drifting, parting.is_drifting(mover));
        drop(vicinity);
        if was_drifting != parting.is_drifting(mover) && self.is_plan_spoilt() {
            mover.world_changed();
        }
        parting.impulse(mover, id)
    }
}
