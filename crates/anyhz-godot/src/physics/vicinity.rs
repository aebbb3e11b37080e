//! The bodies round one of ours.
//!
//! A query costs little unless it finds something, and under Jolt it finds a mesh once for each
//! triangle. So a body is found once, and from then on is read directly while queries pass over it.

use std::rc::Rc;

use anyhz::Sweep;
use anyhz::glam::{DAffine3, DVec3};
use godot::builtin::Rid;

use super::look::{Deck, Look};
use super::motion::Phase;
use super::obstacle::Obstacle;
use super::query::{Found, Quarry};
use super::reading::Reading;
use super::region::{Ball, Region};
use super::search::Search;
use super::server::Server;
use super::solid::Solid;
use super::space::{Follower, Space};
use super::survey::Survey;
use super::throng::Throng;
use super::ticks::{Step, Ticks};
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
    pub space: Rc<Space<S>>,
    /// Our body, as the others read it.
    pub own: Rc<Reading<S>>,
    /// In order of RID, so that ties do not depend on the order of finding.
    seen: Vec<Solid<S>>,
    throng: Throng<S>,
    /// The solid that the body last stood on, which is followed however far off it is.
    pub floor: Option<u64>,
    /// If that is one of ours, the RID of the solid at the foot of the stack, which is followed too.
    pub stack_floor: Option<Rid>,
    /// Whether the body passes through characters that nothing shoves, as it parts from some.
    pub is_drifting: bool,
    pub look: Look,
    search: Search<S::Query>,
    survey: Survey,
}

impl<S: Server> Follower for Vicinity<S> {
    /// The poses after a tick are left to a look, if there is one.
    fn note_poses(&mut self, phase: Phase, tick: u64, round: u64) {
        let number = (phase == Phase::Tick && tick != self.look.tick).then_some(tick);
        for solid in self.seen.iter_mut().filter(|solid| solid.is_near) {
            solid.note(&self.server, phase, number, round);
        }
    }
}

impl<S: Server> Vicinity<S> {
    pub fn new(server: S, space: Rc<Space<S>>) -> Self {
        let (seen, floor, stack_floor, is_drifting, look, survey) = Default::default();
        let own = space.reading(server.own().body, server.own().owner);
        let throng = Throng::new(own.clone());
        let search = Search::new(server.query(Quarry::Bodies));
        Self {
            server,
            space,
            own,
            seen,
            throng,
            floor,
            stack_floor,
            is_drifting,
            look,
            search,
            survey,
        }
    }

    /// In order of key.
    pub fn near(&self) -> impl Iterator<Item = &Solid<S>> {
        self.seen.iter().filter(|solid| solid.is_near)
    }

    /// Sets the solids on their courses for a step that `ticks` has taken.
    pub fn step(&mut self, step: Step, ticks: Ticks) {
        self.look.ticks = ticks;
        for solid in self.seen.iter_mut().filter(|solid| solid.is_lively()) {
            solid.steer(|motion| motion.step(step, &ticks));
        }
        self.seat_passengers(step.time());
    }

    fn seat_passengers(&mut self, time: f64) {
        self.look.deck = self.deck();
        let Some(Deck { course, .. }) = self.look.deck else { return };
        let mut look = Look { time, ..self.look };
        let foot = &mut look.walker.shape.from;
        *foot += course.velocity_at(*foot, time) * (time - look.walker.shape.time.as_secs_f64());
        self.seen.iter_mut().filter(|it| it.is_near).for_each(|solid| solid.reseat(&look));
    }

    pub fn deck(&mut self) -> Option<Deck> {
        let (base, _) = self.base().filter(|(base, _)| base.is_lively())?;
        let (pose, course) = base.motion.as_ref()?.place(DAffine3::IDENTITY);
        Some(Deck { solid: base.handle().owner, pose, course })
    }

    /// The shapes that are near, in order of key.
    pub fn obstacles(&self) -> impl Iterator<Item = &Rc<Obstacle>> {
        let is_solid = |it: &&Solid<S>| {
            let is_passed = self.is_drifting && it.is_character() && !it.reading.is_shoved();
            it.obstacles().next().is_some()
                && (!is_passed || Some(it.handle().owner) == self.floor)
                && !self.own.excepts(it.body(), self.look.round, false)
        };
        self.near().filter(is_solid).flat_map(Solid::obstacles)
    }

    /// The solid that the body last stood on, with what is needed to read it.
    pub fn floor(&mut self) -> Option<(&mut Solid<S>, &mut S)> {
        let floor = self.floor?;
        let is_floor = |solid: &&mut Solid<S>| solid.is_near && solid.handle().owner == floor;
        Some((self.seen.iter_mut().find(is_floor)?, &mut self.server))
    }

    /// The same for the floor of the stack that it is in, or else its own.
    pub fn base(&mut self) -> Option<(&mut Solid<S>, &mut S)> {
        let Some(base) = self.stack_floor else { return self.floor() };
        Some((self.seen.iter_mut().find(|it| it.is_near && it.body() == base)?, &mut self.server))
    }

    fn find_stack_floor(&mut self) -> Option<Rid> {
        let floor = self.floor?;
        // One of its own group is not among the solids.
        let body = match self.floor() {
            Some((solid, _)) => solid.handle().is_character().then(|| solid.body())?,
            None => S::body_of(floor)?,
        };
        let (body, owner) = self.space.reading(body, floor).latest_outing(&self.look)?.berth?.base;
        (body != self.own.handle.body).then(|| self.solid(body, owner).body())
    }

    /// Takes in what has changed within a look's ball. The solids in `path` are read in full.
    pub fn look(&mut self, look: &Look, path: Region) {
        self.look = Look { ball: self.look.ball, deck: self.deck(), ..*look };
        self.stack_floor = self.find_stack_floor();
        self.survey.expire(look.tick);
        self.own.excepts(self.own.handle.body, look.round, false);
        self.gather(look.ball, path);
        self.seat_passengers(look.time);
    }

    /// Has the next look read everything afresh, or all but the floor.
    pub fn doubt(&mut self, spares_floor: bool) {
        let spared = self.floor.filter(|_| spares_floor);
        self.seen.iter_mut().for_each(|it| it.is_near &= Some(it.handle().owner) == spared);
        self.survey = Survey::default();
        self.space.surveys.borrow_mut().forget();
        self.look.round = self.space.round_after(None);
        self.own.excepts(self.own.handle.body, self.look.round, true);
    }

    /// Makes sure that the obstacles have all that the sweep could meet. `path` is its bounds.
    pub fn cover(&mut self, sweep: &Sweep, path: Region) {
        self.look.time = sweep.time.as_secs_f64();
        let known = self.seen.iter().filter(|solid| !solid.is_character()).map(|solid| Found {
            body: solid.body(),
            index: 0,
            owner: solid.handle().owner,
        });
        for mesh in
            &self.survey.cover((&mut self.server, &self.space, &self.look), (sweep, path), known)
        {
            self.add(mesh, true);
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
            let near = self.seen.iter_mut().filter(|it| it.is_near && !it.handle().is_character());
            near.for_each(|solid| solid.update(&mut self.server, &self.look, path));
            self.meet_characters(path);
        }
    }

    fn gather(&mut self, ball: Ball, path: Region) {
        let old = std::mem::replace(&mut self.look.ball, ball.rounded_up(self.look.grain));
        self.review(old, path);
        self.list_characters();
        // A query is the cheapest way to learn which of very many shapes are near.
        let is_known =
            |it: &&Solid<S>| it.is_near && !it.is_sprawling() && !it.handle().is_character();
        let known = self.seen.iter().filter(is_known).map(Solid::body).chain(self.throng.bodies());
        let has_news = self.search.pass_over(known);
        let has_found = self.search_whole(self.look.ball, self.look.ball.region(), MAX_HALVINGS);
        if has_found {
            self.list_characters();
        }
        if has_found || has_news {
            self.own.excepts(self.own.handle.body, self.look.round, true);
        }
        // The base has been read again, and may have just set off.
        self.look.deck = self.deck();
        self.meet_characters(path.join(Region::of(&self.look.walker.shape)));
    }

    fn list_characters(&mut self) {
        self.throng.list(&mut self.space.roster.borrow_mut(), &self.server, &self.look);
    }

    /// Reads the solids that it knows of, now that the look's ball has come from an `old` one.
    fn review(&mut self, old: Ball, path: Region) {
        let (ball, look, mut roster) = (self.look.ball, &self.look, self.space.roster.borrow_mut());
        let has_leapt = ball.centre.distance(old.centre) > ball.radius + old.radius;
        roster.call(&self.server, look);
        self.seen.retain_mut(|solid| {
            let is_floor = solid.is_near && Some(solid.handle().owner) == self.floor;
            let is_base = Some(solid.body()) == self.stack_floor;
            let is_kept = is_floor || is_base || solid.given.is_some() || solid.has_past(look);
            if solid.handle().is_character() {
                let is_near = roster.read(&solid.reading, &self.server, look).reaches(ball);
                match is_kept {
                    true => solid.update(&mut self.server, look, Region::ALL),
                    false => solid.stand_aside(look),
                }
                solid.is_near = (is_kept || is_near) && !solid.reading.is_fellow(&self.own);
                return solid.is_near;
            }
            // After a teleport, a body's far shapes may be the near ones.
            if has_leapt && solid.bounds.reaches(ball) {
                solid.read_whole(&mut self.server, look);
            } else if is_kept || solid.bounds.reaches(ball) {
                solid.update(&mut self.server, look, path);
            }
            solid.is_near = is_kept || solid.bounds.reaches(ball);
            solid.is_near || solid.bounds.reaches(ball.grown(FORGOTTEN * look.grain))
        });
    }

    /// Reads the bystanders that are in `path`, or that a floor could carry there.
    fn meet_characters(&mut self, path: Region) {
        let mut bystanders = std::mem::take(&mut self.throng.bystanders);
        for met in bystanders.extract_if(.., |it| it.is_carried || it.bounds.meets(path)) {
            let state = met.reading.state(&mut self.server, self.look.round);
            if state.is_some_and(|state| state.layer & self.server.mask() != 0) {
                let place = self.place_of(met.reading);
                self.seen[place].update(&mut self.server, &self.look, Region::ALL);
            }
        }
        self.throng.bystanders = bystanders;
    }

    /// Searches a ball that stands for `region`, and then each part of the region if it is crowded.
    fn search_whole(&mut self, ball: Ball, region: Region, halvings: u32) -> bool {
        let (found, is_complete) = self.search.find(ball, self.server.mask());
        let mut has_news = found.iter().fold(false, |any, it| self.add(it, false) | any);
        for solid in self.seen.iter_mut().filter(|it| !is_complete && it.is_sprawling()) {
            if solid.is_near && solid.poll(&self.server) {
                solid.read_whole(&mut self.server, &self.look);
            }
        }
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

    /// Reads a body, unless that shape of it, or the body if that is `enough`, is known to be here.
    fn add(&mut self, found: &Found, enough: bool) -> bool {
        let place =
            self.seen.binary_search_by_key(&found.body.to_u64(), |solid| solid.body().to_u64());
        let is_known = |it: &Solid<S>| {
            !it.handle().is_character()
                && (enough || it.is_near && it.knows_near(found.index, &self.look))
        };
        if place.is_ok_and(|place| is_known(&self.seen[place])) {
            return false;
        }
        let reading = self.space.reading(found.body, found.owner);
        if reading.handle.is_character() {
            self.space.roster.borrow_mut().read(&reading, &self.server, &self.look);
            self.throng.add(reading);
            return true;
        }
        let place = self.place_of(reading);
        self.seen[place].read_whole(&mut self.server, &self.look);
        true
    }

    /// The solid that has this RID and ID, however far off it is.
    pub fn solid(&mut self, body: Rid, owner: u64) -> &mut Solid<S> {
        let place = self.place_of(self.space.reading(body, owner));
        &mut self.seen[place]
    }

    fn place_of(&mut self, reading: Rc<Reading<S>>) -> usize {
        let key = reading.handle.body.to_u64();
        self.seen.binary_search_by_key(&key, |solid| solid.body().to_u64()).unwrap_or_else(
            |place| {
                self.seen.insert(place, Solid::new(reading));
                place
            },
        )
    }
}
