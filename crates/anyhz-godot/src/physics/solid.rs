//! One of the engine's bodies, as one of ours last read it.

use std::rc::Rc;

use anyhz::glam::{DAffine3, DVec3};
use anyhz::{Heft, Track};
use anyhz_host::{Intrusion, Moment};
use godot::builtin::Rid;

use super::form::Form;
use super::look::Look;
use super::motion::{Motion, Phase};
use super::obstacle::{Obstacle, Role};
use super::one_way::{Passage, USUAL_SIDE};
use super::outing::Outing;
use super::query::MAX_FOUND;
use super::reading::{FEW_SHAPES, Reading};
use super::region::{Ball, Region};
use super::server::{BodyState, Class, Handle, Server, Switches};

/// Where a query cannot list the shapes that are near, this many are asked where they are.
const POLLED_PIECES: usize = 1024;

/// The size of the query that tests whether a shape is enabled, in metres. It is well over the
/// rounding of Jolt's height fields.
const SPOT: f64 = 0.1;

pub struct Solid<S: Server> {
    pub reading: Rc<Reading<S>>,
    /// `None` once it is gone.
    state: Option<BodyState>,
    pub motion: Option<Box<Motion>>,
    /// What a script has said of its motion, in place of what the engine says.
    pub given: Option<Track>,
    pieces: Vec<Piece>,
    next_far_piece: usize,
    next_polled_piece: usize,
    /// The count and the ball of the last look that read it.
    read_in: (u64, Ball),
    /// The count of the last look that made sure of its bounds.
    glanced_in: u64,
    /// Its last reading, if it has never been seen to move.
    settled: Option<Settled>,
    /// How it has come into the body, if it is loose and has.
    pub intrusion: Option<Intrusion>,
    pub bounds: Region,
    pub is_near: bool,
}

#[derive(Clone, Copy)]
struct Settled {
    /// See [`Reading::edition`].
    edition: u64,
    /// The look's time, and whether its clock was in step.
    time: f64,
    is_in_step: bool,
}

struct Piece {
    form: Rc<Form>,
    /// How it lies in the body.
    offset: DAffine3,
    bounds: Region,
    /// Whether a test has shown it to be one-way, if it has no node to say so.
    is_one_way: Option<bool>,
    /// The side from which it is solid if it is one-way, in its own coordinates.
    side: DVec3,
    /// Whether it was near when it was read. It has an obstacle if it was solid too.
    was_near: bool,
    obstacle: Option<Rc<Obstacle>>,
}

impl<S: Server> Solid<S> {
    pub fn new(reading: Rc<Reading<S>>) -> Self {
        Self {
            reading,
            state: None,
            motion: None,
            given: None,
            pieces: Vec::new(),
            next_far_piece: 0,
            next_polled_piece: 0,
            read_in: Default::default(),
            glanced_in: 0,
            settled: None,
            intrusion: None,
            bounds: Region::EMPTY,
            is_near: false,
        }
    }

    pub fn handle(&self) -> &Handle<S> {
        &self.reading.handle
    }

    pub fn body(&self) -> Rid {
        self.handle().body
    }

    pub fn is_character(&self) -> bool {
        self.state.is_some_and(|state| state.is_loose && state.mass.is_none())
    }

    pub fn is_rigid(&self) -> bool {
        self.state.is_some_and(|state| state.mass.is_some())
    }

    /// Whether it has too many shapes to read them all, any of which a game may move.
    pub fn is_sprawling(&self) -> bool {
        self.pieces.len() > FEW_SHAPES && self.handle().class != Class::Builder
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Rc<Obstacle>> {
        self.pieces.iter().filter_map(|piece| piece.obstacle.as_ref())
    }

    pub fn pieces_in(&self, region: Region) -> usize {
        self.pieces.iter().filter(|piece| piece.bounds.meets(region)).count()
    }

    /// Reads as much as could matter to a body whose sweeps are in `path`.
    pub fn update(&mut self, server: &mut S, look: &Look, path: Region) {
        if !self.is_near {
            return self.read_whole(server, look);
        }
        let is_due = if self.read_in.0 == look.count {
            self.pieces.len() > 1 && self.read_in.1 != look.ball && self.bounds.meets(path)
        } else {
            self.bounds.meets(path) || !self.glance(server, look) || self.bounds.meets(path)
        };
        if is_due && self.is_unchanged(server, look) {
            self.read_in = (look.count, look.ball);
        } else if is_due {
            self.read(server, look, FEW_SHAPES);
        }
    }

    /// For a character that is off the path. Unless this look has read it, it is no obstacle.
    pub fn stand_aside(&mut self, look: &Look) {
        if self.read_in.0 != look.count {
            self.pieces.iter_mut().for_each(|piece| piece.obstacle = None);
            (self.intrusion, self.settled) = (None, None);
        }
    }

    pub fn read_whole(&mut self, server: &mut S, look: &Look) {
        self.read(server, look, usize::MAX);
        self.is_near = self.bounds.reaches(look.ball);
    }

    /// Whether a shape that a query has found was already known to be near.
    pub fn knows_near(&self, index: i32, look: &Look) -> bool {
        self.pieces.get(index as usize).is_some_and(|piece| piece.bounds.reaches(look.ball))
    }

    /// Whether any of its next shapes in turn has been moved.
    pub fn poll(&mut self, server: &S) -> bool {
        let (count, first) = (self.pieces.len(), self.next_polled_piece);
        self.next_polled_piece = (first + POLLED_PIECES) % count.max(1);
        let mut turns = (0..count.min(POLLED_PIECES)).map(|nth| (first + nth) % count);
        server.count_shapes(self.handle()) != count
            || turns.any(|it| server.offset(self.handle(), it as i32) != self.pieces[it].offset)
    }

    pub fn is_lively(&self) -> bool {
        self.is_near
            && self.settled.is_none()
            && self.motion.as_ref().is_some_and(|motion| motion.is_lively())
    }

    /// Takes note of where it is as a phase begins, after the tick that has this `number`.
    pub fn note(&mut self, server: &S, phase: Phase, number: Option<u64>, round: u64) {
        let is_followed = self.state.is_some_and(|state| !state.is_loose) && self.given.is_none();
        let noted = number
            .filter(|_| is_followed)
            .and_then(|it| Some((it, self.reading.placement(server, round)?)));
        self.settled
            .take_if(|_| noted.zip(self.state).is_some_and(|((_, now), old)| now != old.placement));
        let Some(motion) = self.motion.as_mut().filter(|_| is_followed && self.settled.is_none())
        else {
            return;
        };
        noted.inspect(|&(number, pose)| motion.note(number, pose));
        // A node that is synced to physics is moved between the phases.
        if self.reading.handle.class != Class::Animatable {
            motion.sight(|| server.drawn(&self.reading.handle), phase);
        }
    }

    /// Whether a replay may have it somewhere else than where it was last read.
    pub fn has_past(&self, look: &Look) -> bool {
        let replayed = look.ticks.replayed();
        replayed.is_some()
            && self.motion.as_ref().is_some_and(|motion| motion.differed_at(replayed))
    }

    /// Where its course has it at `time`.
    pub fn pose_at(&self, time: f64) -> Option<DAffine3> {
        if self.settled.is_some() {
            return Some(self.state?.placement);
        }
        let (pose, course) = self.motion.as_ref()?.place(DAffine3::IDENTITY);
        Some(course.shift(time) * pose)
    }

    /// The latest that is known of where it is.
    pub fn latest_pose(&self, server: &mut S) -> Option<DAffine3> {
        self.given.is_none().then_some(())?;
        let node = server.drawn(self.handle()).filter(|_| !S::is_synced(self.handle()));
        node.or_else(|| Some(server.state(self.handle())?.placement))
    }

    pub fn next_change(&self, after: Moment) -> Option<Moment> {
        self.motion.as_ref().filter(|_| self.is_lively())?.next_change(after)
    }

    /// Changes its motion, and puts its shapes on the new course.
    pub fn steer(&mut self, change: impl FnOnce(&mut Motion)) {
        let Some(motion) = self.motion.as_mut() else { return };
        change(motion);
        self.settled = None;
        for Piece { form, offset, side, obstacle, .. } in &mut self.pieces {
            if let Some(obstacle) = obstacle.as_mut().map(Rc::make_mut) {
                let one_way = obstacle.course.one_way;
                (obstacle.transform, obstacle.course) = motion.place(*offset);
                obstacle.course.one_way =
                    one_way.map(|_| S::Passage::side(&obstacle.transform, *side));
                obstacle.bounds = form.bounds.placed(&obstacle.transform);
            }
        }
    }

    /// Puts a character on the latest course of the floor that it shares with the body, or is in the air over.
    pub fn reseat(&mut self, look: &Look) {
        let is_aboard = |it: &Outing| it.berth_on_deck(look).is_some() || !it.gait.is_grounded;
        let outing = self.reading.outing.get().filter(is_aboard);
        let Some((outing, state)) = outing.zip(self.state) else { return };
        let mut course = outing.course(self.handle().owner, state.placement.translation, look);
        if let Some(Intrusion::Shallow(way)) = self.intrusion {
            course.pivot += way;
        }
        self.steer(|motion| motion.follow(state.placement, course));
    }

    /// Makes sure of its bounds at little cost. False if only a full reading can.
    fn glance(&mut self, server: &mut S, look: &Look) -> bool {
        let Some(BodyState { placement, shapes, .. }) = self.state else { return true };
        if std::mem::replace(&mut self.glanced_in, look.count) == look.count {
            return true;
        }
        let (reading, round) = (&self.reading, look.round);
        let mut now = || {
            reading
                .placement(server, round)
                .or_else(|| Some(reading.state(server, round)?.placement))
        };
        if self.is_lively()
            || self.given.is_some()
            || self.has_past(look)
            || now() != Some(placement)
        {
            return false;
        }
        let is_watched = |piece: &Piece| {
            shapes <= FEW_SHAPES || self.is_sprawling() && piece.bounds.reaches(look.ball)
        };
        let mut watched = self.pieces.iter().enumerate().filter(|(_, piece)| is_watched(piece));
        server.count_shapes(self.handle()) == shapes
            && watched.all(|(index, old)| {
                let shape = reading.shape(server, index, round);
                shape.is_some_and(|(form, offset)| form == old.form && offset == old.offset)
            })
    }

    /// Whether a reading would give just what the last one did.
    fn is_unchanged(&self, server: &mut S, look: &Look) -> bool {
        let Some(Settled { edition, time, is_in_step }) = self.settled else { return false };
        // Its past starts afresh when the clock is put back, or falls in or out of step.
        (time <= look.time && is_in_step == look.ticks.is_in_step)
            && self.given.is_none()
            && !self.has_past(look)
            && self.pieces.iter().all(|piece| piece.was_near || !piece.bounds.reaches(look.ball))
            && self.reading.edition(server, look.round) == Some(edition)
    }

    /// Reads the shapes that are near, and so many others in turn. A level can be one body of thousands.
    fn read(&mut self, server: &mut S, look: &Look, far_pieces: usize) {
        let before = std::mem::replace(&mut self.state, self.reading.state(server, look.round));
        (self.read_in, self.intrusion, self.settled) = ((look.count, look.ball), None, None);
        self.read_motion(server, look);
        let Some(state @ BodyState { placement, shapes, is_loose, .. }) = self.state else {
            (self.pieces, self.bounds, self.given) = (Vec::new(), Region::EMPTY, None);
            return;
        };
        let is_solid = self.is_solid(&state, server, look);
        let has_moved =
            before.is_none_or(|before| (before.placement, before.shapes) != (placement, shapes));
        let is_lively = is_loose
            || self.given.is_some()
            || self.motion.as_ref().is_some_and(|motion| motion.is_lively());
        self.pieces.truncate(shapes);
        self.next_far_piece = (self.next_far_piece + FEW_SHAPES) % shapes.max(1);

        for index in 0..shapes {
            let has_turn = (index + shapes - self.next_far_piece) % shapes < far_pieces;
            let is_far = |old: &&mut Piece| {
                !(has_moved || is_lively || has_turn || old.bounds.reaches(look.ball))
            };
            if let Some(old) = self.pieces.get_mut(index).filter(is_far) {
                (old.obstacle, old.was_near) = (None, false);
                continue;
            }
            let Some((form, offset)) = self.reading.shape(server, index, look.round) else {
                self.pieces.truncate(index);
                break;
            };
            let mut bounds = form.bounds.placed(&(placement * offset));
            if let Some(motion) = self.motion.as_ref().filter(|_| is_lively) {
                bounds = bounds.join(form.bounds.placed(&motion.place(offset).0));
            }
            let is_same = |old: &&Piece| self.is_near && old.form == form;
            let is_one_way = self.pieces.get(index).filter(is_same).and_then(|old| old.is_one_way);
            let (side, was_near) = (USUAL_SIDE, bounds.reaches(look.ball));
            let mut piece =
                Piece { bounds, form, offset, is_one_way, side, was_near, obstacle: None };
            if is_solid && was_near {
                piece.obstacle = self.obstacle(server, look, index, &mut piece).map(Rc::new);
            }
            match self.pieces.get_mut(index) {
                Some(old) => *old = piece,
                None => self.pieces.push(piece),
            }
        }
        self.bounds =
            self.pieces.iter().map(|piece| piece.bounds).fold(Region::EMPTY, Region::join);
        if is_loose {
            self.make_way(look, state.mass.map(|mass| look.walker.heft(mass)));
        }
        if !is_lively && self.motion.as_ref().is_some_and(|motion| motion.is_settled()) {
            let edition = self.reading.edition(server, look.round);
            let (time, is_in_step) = (look.time, look.ticks.is_in_step);
            self.settled = edition.map(|edition| Settled { edition, time, is_in_step });
        }
    }

    fn read_motion(&mut self, server: &S, look: &Look) {
        let (handle, is_character) = (&self.reading.handle, self.is_character());
        let Some(state) = &mut self.state else { return };
        if is_character {
            // The server learns where a character has gone only at the next tick.
            let node = self.reading.stance.get().or_else(|| server.drawn(handle));
            state.placement = node.unwrap_or(state.placement);
        }
        let motion = self.motion.get_or_insert_with(|| Box::new(Motion::new(state, look)));
        if let Some(track) = self.given {
            state.placement = track.pose_at(look.time);
            return motion.follow(track.pose(), track.course());
        }
        if let Some(outing) = self.reading.latest_outing(look) {
            let course = outing.course(handle.owner, state.placement.translation, look);
            return motion.follow(state.placement, course);
        }
        motion.read(state, look, self.is_near, || server.drawn(handle));
    }

    fn is_solid(&self, state: &BodyState, server: &S, look: &Look) -> bool {
        !self.reading.excepts(server.own().body, look.round, !self.is_near)
            && state.layer & server.mask() != 0
            && state.mass.is_none_or(|mass| look.walker.heft(mass) != Heft::Slight)
    }

    fn role(&self, server: &S, look: &Look) -> Role {
        match self.reading.outing.get().and_then(|it| it.gait.floor) {
            Some(floor) if floor == server.own().owner => Role::Rider(look.walker.shape.height),
            _ if self.is_character() => Role::Yielding,
            _ => Role::Solid,
        }
    }

    /// Keeps it from pushing the body out, where it has come into that. A heavy one does, unless it only
    /// lies on the body's head.
    fn make_way(&mut self, look: &Look, heft: Option<Heft>) {
        let (body, centre) = (look.walker.shape.within(0.0), self.bounds.centre());
        for Piece { obstacle: slot, .. } in &mut self.pieces {
            let Some(obstacle) = slot.as_mut().filter(|it| it.can_meet(&body)) else { continue };
            let mut deepest = None;
            obstacle.contacts(&body, |hit| deepest = body.first(deepest.into_iter().chain([hit])));
            let intrusion = deepest.and_then(|contact| Intrusion::of(&body, &contact, centre));
            let intrusion =
                intrusion.filter(|it| heft != Some(Heft::Heavy) || it.is_resting_on(&body));
            match intrusion {
                Some(Intrusion::Shallow(mut way)) => {
                    let obstacle = Rc::make_mut(obstacle);
                    // One that pushes follows a crate a frame too far when that strikes a wall. It must
                    // back out, as the engine would squeeze the crate from between the two.
                    if heft == Some(Heft::Light)
                        && look.walker.is_pushing(way, obstacle.course.belt)
                    {
                        way = way.clamp_length_max(Intrusion::SLOP * body.radius);
                        obstacle.role = Role::Yielding;
                    }
                    obstacle.shift(way);
                }
                Some(Intrusion::Deep) => *slot = None,
                None => {}
            }
            self.intrusion = self.intrusion.or(intrusion);
        }
    }

    /// `None` if the shape is disabled.
    fn obstacle(
        &self,
        server: &mut S,
        look: &Look,
        index: usize,
        piece: &mut Piece,
    ) -> Option<Obstacle> {
        let (state, offset) = (self.state.as_ref()?, piece.offset);
        let Switches { is_enabled, one_way } =
            self.reading.switches(index, look.round).unwrap_or_else(|| {
                let (Piece { form, is_one_way, .. }, pose) =
                    (&mut *piece, state.placement * offset);
                let is_enabled = self.handle().class == Class::Builder
                    || self.is_found(server, index as i32, form, &pose);
                let test = || server.passage().lets_through(self.body(), form, &pose);
                let is_one_way = is_enabled && *is_one_way.get_or_insert_with(test);
                Switches { is_enabled, one_way: is_one_way.then_some(USUAL_SIDE) }
            });
        let (transform, mut course) = self.motion.as_ref()?.place(offset);
        if let Some(mass) = state.mass {
            look.walker.heft(mass).steady(&mut course, look.walker.shape.up());
        }
        let is_one_way = one_way.is_some() || self.reading.is_marked(server, look.round);
        piece.side = one_way.unwrap_or(USUAL_SIDE);
        course.one_way = is_one_way.then(|| S::Passage::side(&transform, piece.side));
        is_enabled.then(|| Obstacle {
            key: (self.body().to_u64(), index as i32),
            solid: self.handle().owner,
            form: piece.form.clone(),
            transform,
            bounds: piece.bounds,
            course,
            friction_scale: state.friction_scale,
            role: self.role(server, look),
        })
    }

    /// The server does not say whether a shape is disabled, but no query finds one that is.
    fn is_found(&self, server: &mut S, index: i32, form: &Form, transform: &DAffine3) -> bool {
        let (point, outward) = form.sample;
        let outward = transform.transform_vector3(outward).normalize_or_zero();
        let centre = transform.transform_point3(point) + outward * (SPOT / 2.0);
        let found = server.spot(Ball { centre, radius: SPOT });
        found.len() == MAX_FOUND
            || found.iter().any(|found| (found.body, found.index) == (self.body(), index))
    }
}
