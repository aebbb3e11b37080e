//! Finds meshes from behind.
//!
//! A query sees a one-sided triangle only if its centre is in front, so what one query finds depends
//! on where it stands. A capsule can meet such a triangle only if some of its axis is in front. Then
//! so is a corner of any box round the axis, and a query from each corner misses none that matters.

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Sweep};
use godot::builtin::Rid;
use godot::classes::Engine;
use godot::obj::Singleton;

use super::region::{Ball, Region};
use super::search::Search;
use super::server::{Found, Query, Server};

/// How far the body can go before the next survey, in metres.
const SPARE: DVec3 = DVec3::new(2.0, 1.0, 2.0);

/// A survey holds for this many ticks, since meshes may come and go.
const TICKS: u64 = 30;

/// How many bodies with no mesh are remembered.
const MAX_PLAIN: usize = 32;

pub struct Survey {
    search: Search,
    /// Where the axis of a capsule can be with no mesh unseen, and the tick when that was found.
    region: Region,
    tick: u64,
    /// The latest bodies that were found to have no mesh.
    plain: Vec<Rid>,
}

impl Default for Survey {
    fn default() -> Self {
        Self { search: Search::new(Query::Wide), region: Region::EMPTY, tick: 0, plain: Vec::new() }
    }
}

impl Survey {
    pub fn expire(&mut self) {
        if Engine::singleton().get_physics_frames() - self.tick > TICKS {
            self.region = Region::EMPTY;
        }
    }

    /// The bodies with meshes that the sweep, or those soon after it, could meet.
    pub fn cover<S: Server>(
        &mut self,
        server: &mut S,
        sweep: &Sweep,
        known: impl Iterator<Item = Rid>,
    ) -> Vec<Found> {
        // Any part of a flat-footed body can be all that is in front.
        let rounding = if sweep.shape == BodyShape::Capsule { sweep.radius } else { 0.0 };
        let axis = Region::of(sweep).grown(DVec3::splat(-rounding));
        if !S::HAS_BACK_FACES || self.region.holds(axis) {
            return Vec::new();
        }
        (self.region, self.tick) = (axis.grown(SPARE), Engine::singleton().get_physics_frames());
        self.plain.drain(..self.plain.len().saturating_sub(MAX_PLAIN));
        self.search.pass_over(known.chain(self.plain.iter().copied()));
        let radius = 2.0 * self.region.half().length() + sweep.radius;
        let balls = self.region.corners().map(|centre| Ball { centre, radius }.rounded_up());
        let mut found: Vec<_> = balls.flat_map(|ball| self.search.find(server, ball)).collect();
        self.plain.extend(
            found.extract_if(.., |found| !server.has_mesh(found.body)).map(|found| found.body),
        );
        found
    }
}
