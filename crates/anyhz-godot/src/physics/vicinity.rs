//! The bodies round one of ours.
//!
//! A query costs little unless it finds something, and under Jolt it finds a mesh once for each
//! triangle. So a body is found once, and from then on is read directly while queries pass over it.

use anyhz::Sweep;
use anyhz::glam::DVec3;
use godot::builtin::Rid;
use godot::classes::Engine;
use godot::obj::Singleton;

use super::exceptions::Exceptions;
use super::obstacle::Obstacle;
use super::region::{Ball, Region};
use super::server::{MAX_FOUND, Search, Server};
use super::solid::Solid;
use crate::convert::Units;

/// How far beyond a sweep to look for solids that are on their way, in metres: 7.5 m/s over the
/// longest sweep.
pub const APPROACH: f64 = 0.75;

/// A ball's radius is a whole number of these, in metres, so that it seldom changes.
const RADIUS_STEP: f64 = 0.25;

/// How far the body can go before the next survey, in metres.
const SURVEY_SPARE: DVec3 = DVec3::new(1.5, 1.0, 1.5);

/// A survey holds for this many ticks, since meshes may come and go.
const SURVEY_TICKS: u64 = 30;

/// A solid is forgotten once it is this many metres from anything that has just been asked about.
const FORGOTTEN: f64 = 12.0;

/// Godot Physics looks at no more than 2,048 shapes in the box round a query, and does not say when
/// there were more. With this many known to be there, the query is made in parts.
const CROWD: usize = 512;

/// The most times that a crowded query is halved.
const MAX_HALVINGS: u32 = 4;

pub struct Vicinity<S> {
    pub server: S,
    /// In order of RID, so that ties do not depend on the order of finding.
    seen: Vec<Seen>,
    /// Counts looks. A solid is read once in each.
    look: u64,
    /// The bodies that each search passes over.
    passed_over: [Vec<Rid>; 2],
    exceptions: Exceptions,
    /// The shapes that reach into `ball`, in order of key.
    pub obstacles: Vec<Obstacle>,
    ball: Ball,
    /// Where the axis of a capsule can be with no mesh unseen, and the tick of that survey.
    surveyed: Option<(Region, u64)>,
    /// The time on the caller's clock, in seconds, that the server's transforms stand for.
    known_at: f64,
}

struct Seen {
    solid: Solid,
    read_in: u64,
}

impl<S: Server> Vicinity<S> {
    pub fn new(mut server: S) -> Self {
        for search in [Search::Near, Search::Wide, Search::Spot] {
            server.pass_over(search, &[]);
        }
        let (seen, passed_over, exceptions, obstacles, ball) = Default::default();
        Self {
            server,
            seen,
            look: 0,
            passed_over,
            exceptions,
            obstacles,
            ball,
            surveyed: None,
            known_at: 0.0,
        }
    }

    /// Takes in all that has changed within a ball.
    pub fn look(&mut self, ball: Ball, known_at: f64) {
        (self.look, self.known_at) = (self.look + 1, known_at);
        let tick = Engine::singleton().get_physics_frames();
        self.surveyed.take_if(|(_, then)| tick - *then > SURVEY_TICKS);
        let own = self.server.own();
        self.exceptions.look(&mut self.server, own, false);
        self.gather(ball);
    }

    /// Makes sure that `obstacles` has all that the sweep could meet.
    pub fn cover(&mut self, sweep: &Sweep) {
        let axis = Region::of(sweep).grown(DVec3::splat(-sweep.radius));
        let has_news = S::HAS_BACK_FACES
            && self.surveyed.is_none_or(|(region, _)| !region.holds(axis))
            && self.survey(axis.grown(SURVEY_SPARE), sweep.radius);
        if Ball::holding(sweep, self.ball.centre).grown(APPROACH).radius > self.ball.radius {
            self.gather(
                Ball::holding(sweep, Region::of(sweep).centre()).grown(APPROACH + RADIUS_STEP),
            );
        } else if has_news {
            self.gather(self.ball);
        }
    }

    fn gather(&mut self, ball: Ball) {
        let ball = Ball { radius: (ball.radius / RADIUS_STEP).ceil() * RADIUS_STEP, ..ball };
        // After a teleport, a body's far shapes may be the near ones.
        let has_leapt = ball.centre.distance(self.ball.centre) > ball.radius + self.ball.radius;
        let mut near = Vec::new();
        for Seen { solid, read_in } in
            self.seen.iter_mut().filter(|seen| seen.solid.bounds.reaches(ball))
        {
            if *read_in != self.look || has_leapt {
                let was_near = *read_in + 1 == self.look && !has_leapt;
                solid.read(&mut self.server, was_near.then_some(ball));
                *read_in = self.look;
            }
            near.push(solid.body);
        }
        let has_news = near != self.passed_over[Search::Near as usize];
        if self.search_whole(&mut near, ball, ball.region(), MAX_HALVINGS) || has_news {
            let own = self.server.own();
            self.exceptions.look(&mut self.server, own, true);
        }
        self.seen.retain(|Seen { solid, .. }| {
            !solid.is_gone() && solid.bounds.reaches(ball.grown(FORGOTTEN))
        });

        self.ball = ball;
        self.obstacles.clear();
        for Seen { solid, .. } in self.seen.iter().filter(|seen| seen.solid.bounds.reaches(ball)) {
            if !self.exceptions.has(solid.body) {
                solid.add_obstacles(&mut self.server, ball, self.known_at, &mut self.obstacles);
            }
        }
    }

    /// Searches a ball that stands for `region`, and then each part of the region if it is crowded.
    fn search_whole(
        &mut self,
        known: &mut Vec<Rid>,
        ball: Ball,
        region: Region,
        halvings: u32,
    ) -> bool {
        let mut has_news = self.search(Search::Near, known, ball);
        let near = self.seen.iter().filter(|seen| seen.solid.bounds.meets(ball.region()));
        if halvings > 0
            && near.map(|seen| seen.solid.pieces_in(ball.region())).sum::<usize>() >= CROWD
        {
            let (units, half) = (self.server.units(), region.half() / 2.0);
            let flattened = |vector: DVec3| units.meters(units.vector(vector));
            let radius = flattened(half).length();
            // In 2D the parts behind the screen are those in front of it.
            let offsets = Region::about(DVec3::ZERO, half).corners();
            for offset in
                offsets.filter(|&offset| (offset - flattened(offset)).min_element() > -half.x / 2.0)
            {
                let centre = region.centre() + offset;
                has_news |= self.search_whole(
                    known,
                    Ball { centre, radius },
                    Region::about(centre, half),
                    halvings - 1,
                );
            }
        }
        has_news
    }

    /// Finds every mesh that could be met by a capsule whose axis is in `region`.
    ///
    /// A query sees a one-sided triangle only if its centre is in front. The capsule can meet one
    /// only if some of its axis is in front, and then so is a corner of the region.
    fn survey(&mut self, region: Region, radius: f64) -> bool {
        self.surveyed = Some((region, Engine::singleton().get_physics_frames()));
        let radius = ((2.0 * region.half().length() + radius) / RADIUS_STEP).ceil() * RADIUS_STEP;
        let mut known = self.seen.iter().map(|seen| seen.solid.body).collect();
        let found = region
            .corners()
            .map(|centre| self.search(Search::Wide, &mut known, Ball { centre, radius }));
        found.fold(false, |any, found| any | found)
    }

    /// Reads every body in a ball that is not `known`, and says whether there was one.
    fn search(&mut self, search: Search, known: &mut Vec<Rid>, ball: Ball) -> bool {
        let before = known.len();
        loop {
            if self.passed_over[search as usize] != *known {
                self.passed_over[search as usize].clone_from(known);
                self.server.pass_over(search, known);
            }
            let (found, fresh) = (self.server.find(search, ball), known.len());
            for found in &found {
                if known[fresh..].contains(&found.body) {
                    continue;
                }
                known.push(found.body);
                let place = self
                    .seen
                    .binary_search_by_key(&found.body.to_u64(), |seen| seen.solid.body.to_u64());
                let seen = Seen { solid: Solid::new(&mut self.server, found), read_in: self.look };
                match place {
                    Ok(place) => self.seen[place] = seen,
                    Err(place) => self.seen.insert(place, seen),
                }
            }
            if found.len() < MAX_FOUND {
                return known.len() > before;
            }
        }
    }
}
