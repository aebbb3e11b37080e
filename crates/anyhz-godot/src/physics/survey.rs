//! Finds meshes from behind.
//!
//! A query sees a one-sided triangle only if its centre is in front, so what one query finds depends
//! on where it stands. A capsule can meet such a triangle only if some of its axis is in front. Then
//! so is a corner of any box round the axis, and a query from each corner misses none that matters.

use std::collections::VecDeque;

use anyhz::glam::DVec3;
use anyhz::{BodyShape, Sweep};
use godot::builtin::Rid;

use super::look::Look;
use super::query::{Found, Quarry};
use super::region::{Ball, Region};
use super::search::Search;
use super::server::Server;
use super::space::Space;

/// How far the body can go before the next survey, in metres, and how much further straight on.
const SPARE: DVec3 = DVec3::new(2.0, 1.0, 2.0);
const AHEAD: f64 = 3.0;

/// A survey holds for this many ticks, since meshes may come and go.
const TICKS: u64 = 30;

/// How many bodies with no mesh are remembered, besides two for each of ours.
const MAX_PLAIN: usize = 1024;

pub struct Survey {
    /// Where the axis of a capsule can be with no mesh unseen, and the tick when that was found.
    region: Region,
    tick: u64,
}

/// What the surveys of one space share, so that a crowd makes few.
pub struct Surveys<S: Server> {
    search: Search<S::Query>,
    /// The latest bodies that were found to have no mesh, each with the middle of that survey.
    plain: VecDeque<(Rid, DVec3)>,
    /// Those of this tick or frame.
    made: VecDeque<Made>,
}

struct Made {
    region: Region,
    mask: u32,
    radius: f64,
    meshes: Vec<Found>,
}

impl<S: Server> Surveys<S> {
    pub fn new(server: &S) -> Self {
        let search = Search::new(server.query(Quarry::Bodies));
        Self { search, plain: VecDeque::new(), made: VecDeque::new() }
    }

    pub fn forget(&mut self) {
        self.made.clear();
    }
}

impl Default for Survey {
    fn default() -> Self {
        Self { region: Region::EMPTY, tick: 0 }
    }
}

impl Survey {
    pub fn expire(&mut self, tick: u64) {
        if tick.abs_diff(self.tick) > TICKS {
            self.region = Region::EMPTY;
        }
    }

    /// The bodies with meshes that a sweep through `path`, or those soon after it, could meet.
    pub fn cover<S: Server>(
        &mut self,
        (server, space, look): (&mut S, &Space<S>, &Look),
        (sweep, path): (&Sweep, Region),
        known: impl Iterator<Item = Found>,
    ) -> Vec<Found> {
        // Any part of a flat-footed body can be all that is in front.
        let rounding = if sweep.shape == BodyShape::Capsule { sweep.radius } else { 0.0 };
        let axis = path.grown(DVec3::splat(-rounding));
        if !S::HAS_BACK_FACES || self.region.holds(axis) {
            return Vec::new();
        }
        let (Surveys { search, plain, made }, mask) =
            (&mut *space.surveys.borrow_mut(), server.mask());
        self.tick = look.tick;
        let serves = |it: &&Made| it.mask == mask && it.radius >= sweep.radius;
        if let Some(made) = made.iter().rev().filter(serves).find(|made| made.region.holds(axis)) {
            self.region = made.region;
            return made.meshes.clone();
        }
        let ahead = look.walker.velocity.normalize_or_zero() * AHEAD;
        self.region = axis.join(axis.moved(ahead)).grown(SPARE);
        let (middle, radius) =
            (self.region.centre(), 2.0 * self.region.half().length() + sweep.radius);
        // Each corner's query reaches half as far again from the middle, and so did the earlier one.
        let nearby =
            plain.iter().filter(|(_, spot)| spot.distance_squared(middle) < 9.0 * radius * radius);
        let mut found: Vec<_> = known.collect();
        search.pass_over(found.iter().map(|it| it.body).chain(nearby.map(|&(body, _)| body)));
        let known = found.len();
        for centre in self.region.corners() {
            found.extend(search.find(Ball { centre, radius }.rounded_up(look.grain), mask).0);
        }
        let mut new = found.split_off(known);
        new.sort_unstable_by_key(|it| it.body.to_u64());
        new.dedup_by_key(|it| it.body);
        plain
            .extend(new.extract_if(.., |it| !server.has_mesh(it.body)).map(|it| (it.body, middle)));
        plain.drain(..plain.len().saturating_sub(MAX_PLAIN + 2 * space.population()));
        found.extend(&new);
        made.drain(..made.len().saturating_sub(space.population()));
        made.push_back(Made { region: self.region, mask, radius: sweep.radius, meshes: found });
        new
    }
}
