//! Finds meshes from behind.
//!
//! A query sees a one-sided triangle only if its centre is in front, so what one query finds depends
//! on where it stands. A capsule can meet such a triangle only if some of its axis is in front. Then
//! so is a corner of any box round the axis, and a query from each corner misses none that matters.

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Sweep};
use godot::builtin::Rid;

use super::region::{Ball, Region};
use super::search::Search;
use super::server::{Found, Query, Server};
use super::space::Space;
use super::ticks;

/// How far the body can go before the next survey, in metres.
const SPARE: DVec3 = DVec3::new(2.0, 1.0, 2.0);

/// A survey holds for this many ticks, since meshes may come and go.
const TICKS: u64 = 30;

/// How many bodies with no mesh are remembered, besides two for each of ours.
const MAX_PLAIN: usize = 32;

pub struct Survey {
    search: Search,
    /// Where the axis of a capsule can be with no mesh unseen, and the tick when that was found.
    region: Region,
    tick: u64,
}

/// What the surveys of one space share, so that a crowd makes few.
#[derive(Default)]
pub struct Surveys {
    /// The latest bodies that were found to have no mesh.
    plain: Vec<Rid>,
    /// Those of this tick or frame.
    made: Vec<Made>,
}

struct Made {
    region: Region,
    mask: u32,
    radius: f64,
    meshes: Vec<Found>,
}

impl Surveys {
    pub fn forget(&mut self) {
        self.made.clear();
    }
}

impl Default for Survey {
    fn default() -> Self {
        Self { search: Search::new(Query::Wide), region: Region::EMPTY, tick: 0 }
    }
}

impl Survey {
    pub fn expire(&mut self, tick: u64) {
        if tick.abs_diff(self.tick) > TICKS {
            self.region = Region::EMPTY;
        }
    }

    /// The bodies with meshes that the sweep, or those soon after it, could meet.
    pub fn cover<S: Server>(
        &mut self,
        server: &mut S,
        sweep: &Sweep,
        space: &Space<S>,
        known: impl Iterator<Item = Found>,
    ) -> Vec<Found> {
        // Any part of a flat-footed body can be all that is in front.
        let rounding = if sweep.shape == BodyShape::Capsule { sweep.radius } else { 0.0 };
        let axis = Region::of(sweep).grown(DVec3::splat(-rounding));
        if !S::HAS_BACK_FACES || self.region.holds(axis) {
            return Vec::new();
        }
        let (Surveys { plain, made }, mask) = (&mut *space.surveys.borrow_mut(), server.mask());
        self.tick = ticks::latest_number();
        let serves = |it: &&Made| it.mask == mask && it.radius >= sweep.radius;
        if let Some(made) = made.iter().filter(serves).find(|made| made.region.holds(axis)) {
            self.region = made.region;
            return made.meshes.clone();
        }
        self.region = axis.grown(SPARE);
        plain.drain(..plain.len().saturating_sub(MAX_PLAIN + 2 * space.population()));
        let mut found: Vec<_> = known.collect();
        self.search.pass_over(found.iter().map(|it| it.body).chain(plain.iter().copied()));
        let (radius, known) = (2.0 * self.region.half().length() + sweep.radius, found.len());
        for centre in self.region.corners() {
            found.extend(self.search.find(server, Ball { centre, radius }.rounded_up()).0);
        }
        let mut new = found.split_off(known);
        new.sort_unstable_by_key(|it| it.body.to_u64());
        new.dedup_by_key(|it| it.body);
        plain.extend(new.extract_if(.., |it| !server.has_mesh(it.body)).map(|it| it.body));
        found.extend(&new);
        made.drain(..made.len().saturating_sub(space.population()));
        made.push(Made { region: self.region, mask, radius: sweep.radius, meshes: found });
        new
    }
}
