//! The bodies round one of ours.
//!
//! A query costs little unless it finds something, and under Jolt it finds a mesh once for each
//! triangle. So a body is found once, and from then on is read directly while queries pass over it.

use anyhz::Sweep;
use anyhz::glam::{DAffine3, DVec3};

use super::exceptions::Exceptions;
use super::motion::Phase;
use super::obstacle::Obstacle;
use super::region::{Ball, Region};
use super::search::Search;
use super::server::{Found, Query, Server};
use super::solid::{Look, Solid};
use super::survey::Survey;
use super::ticks::{self, Tick, Ticks};
use crate::convert::Units;

/// How far beyond a sweep to look for solids that are on their way, in metres: 7.5 m/s over the
/// longest sweep.
pub const APPROACH: f64 = 0.75;

/// A solid is forgotten once it is this many metres from the ball.
const FORGOTTEN: f64 = 16.0;

/// Godot Physics looks at no more than 2,048 shapes in the box round a query, and does not say when
/// there were more. With this many known to be there, the query is made in parts.
const CROWD: usize = 512;

/// The most times that a crowded query is halved.
const MAX_HALVINGS: u32 = 4;

pub struct Vicinity<S: Server> {
    pub server: S,
    /// In order of RID, so that ties do not depend on the order of finding.
    seen: Vec<Solid<S>>,
    pub look: Look,
    search: Search,
    survey: Survey,
    exceptions: Exceptions,
}

impl<S: Server> Vicinity<S> {
    pub fn new(server: S) -> Self {
        let (seen, look, survey, exceptions) = Default::default();
        Self { server, seen, look, search: Search::new(Query::Near), survey, exceptions }
    }

    /// The shapes that are near, in order of key.
    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        let is_solid = |solid: &&Solid<S>| solid.is_near && !self.exceptions.has(solid.body());
        self.seen.iter().filter(is_solid).flat_map(Solid::obstacles)
    }

    /// Takes in what has changed within a ball. The solids in `path` are read in full.
    pub fn look(&mut self, ball: Ball, path: Region, time: f64, ticks: Ticks, grain: f64) {
        self.look = Look {
            count: self.look.count + 1,
            time,
            tick: ticks::latest_number(),
            ticks,
            grain,
            ..self.look
        };
        self.survey.expire();
        self.exceptions.look::<S>(self.server.own(), false);
        self.gather(ball, path);
    }

    /// Notes the poses as a phase begins. Those after a tick are left to a look, if there is one.
    pub fn note_poses(&mut self, phase: Phase) {
        let number = (phase == Phase::Tick).then(ticks::latest_number);
        for solid in self.seen.iter_mut().filter(|solid| solid.is_near) {
            if let Some(number) = number.filter(|&number| number != self.look.tick) {
                solid.note(&self.server, number);
            }
            solid.sight(&self.server, phase);
        }
    }

    pub fn is_lively(&self) -> bool {
        self.seen.iter().any(Solid::is_lively)
    }

    pub fn tick(&mut self, tick: Tick) {
        self.seen.iter_mut().filter(|solid| solid.is_lively()).for_each(|solid| solid.tick(tick));
    }

    pub fn to_drawn(&self, owner: u64, time: f64, blend: Option<f64>) -> Option<DAffine3> {
        self.seen.iter().find_map(|solid| solid.to_drawn(&self.server, owner, time, blend))
    }

    pub fn doubt(&mut self) {
        self.seen.iter_mut().for_each(|solid| solid.is_near = false);
        self.survey = Survey::default();
        self.exceptions.look::<S>(self.server.own(), true);
    }

    /// Makes sure that the obstacles have all that the sweep could meet.
    pub fn cover(&mut self, sweep: &Sweep) {
        let path = Region::of(sweep);
        self.look.time = sweep.time.as_secs_f64();
        let meshes = self.survey.cover(&mut self.server, sweep, self.seen.iter().map(Solid::body));
        for mesh in &meshes {
            self.add(mesh);
        }
        let approach = APPROACH * self.look.grain;
        if Ball::holding(sweep, self.look.ball.centre).grown(approach).radius
            > self.look.ball.radius
        {
            self.gather(
                Ball::holding(sweep, path.centre()).grown(approach + Ball::STEP * self.look.grain),
                path,
            );
        } else {
            let near = self.seen.iter_mut().filter(|solid| solid.is_near);
            near.for_each(|solid| solid.update(&mut self.server, &self.look, path));
        }
    }

    fn gather(&mut self, ball: Ball, path: Region) {
        let old = std::mem::replace(&mut self.look.ball, ball.rounded_up());
        let (ball, look) = (self.look.ball, &self.look);
        let has_leapt = ball.centre.distance(old.centre) > ball.radius + old.radius;
        self.seen.retain_mut(|solid| {
            // After a teleport, a body's far shapes may be the near ones.
            solid.is_near &= !has_leapt;
            if solid.bounds.reaches(ball) {
                solid.update(&mut self.server, look, path);
            }
            solid.is_near = solid.bounds.reaches(ball);
            solid.is_near || solid.bounds.reaches(ball.grown(FORGOTTEN * look.grain))
        });
        let has_news =
            self.search.pass_over(self.seen.iter().filter(|solid| solid.is_near).map(Solid::body));
        if self.search_whole(ball, ball.region(), MAX_HALVINGS) || has_news {
            self.exceptions.look::<S>(self.server.own(), true);
        }
    }

    /// Searches a ball that stands for `region`, and then each part of the region if it is crowded.
    fn search_whole(&mut self, ball: Ball, region: Region, halvings: u32) -> bool {
        let found = self.search.find(&mut self.server, ball);
        found.iter().for_each(|found| self.add(found));
        let mut has_news = !found.is_empty();
        let near = self.seen.iter().filter(|solid| solid.is_near);
        if halvings > 0 && near.map(|solid| solid.pieces_in(ball.region())).sum::<usize>() >= CROWD
        {
            let (units, half) = (self.server.units(), region.half() / 2.0);
            let flattened = |vector: DVec3| units.meters(units.vector(vector));
            // In 2D the parts behind the screen are those in front of it.
            let is_distinct =
                |&offset: &DVec3| (offset - flattened(offset)).min_element() > -half.x / 2.0;
            for offset in Region::about(DVec3::ZERO, half).corners().filter(is_distinct) {
                let (centre, radius) = (region.centre() + offset, flattened(half).length());
                has_news |= self.search_whole(
                    Ball { centre, radius },
                    Region::about(centre, half),
                    halvings - 1,
                );
            }
        }
        has_news
    }

    fn add(&mut self, found: &Found) {
        let place =
            self.seen.binary_search_by_key(&found.body.to_u64(), |solid| solid.body().to_u64());
        let place = place.unwrap_or_else(|place| {
            self.seen.insert(place, Solid::new(found));
            place
        });
        self.seen[place].read_whole(&mut self.server, &self.look);
    }
}
