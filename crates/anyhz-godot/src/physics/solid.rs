//! One of the engine's bodies, as it was last read.

use std::rc::Rc;

use anyhz::glam::{DAffine3, DVec3};
use godot::builtin::Rid;

use super::exceptions::Exceptions;
use super::form::Form;
use super::motion::{Motion, Phase};
use super::obstacle::Obstacle;
use super::one_way::{Passage, USUAL_SIDE};
use super::region::{Ball, Region};
use super::server::{BodyState, Class, Found, Handle, MAX_FOUND, Query, Server, Switches};
use super::ticks::{Tick, Ticks};

/// A still solid that is off the body's path is asked only where it is, and is read in full after
/// this many seconds.
const STALE: f64 = 0.1;

/// A reading takes in the shapes that are near, and this many others in turn. A level can be one
/// body of thousands.
const FAR_PIECES: usize = 8;

/// The size of the query that tests whether a shape is enabled, in metres. It is well over the
/// rounding of Jolt's height fields.
const SPOT: f64 = 0.1;

/// One look at the world. Nothing changes during it, so no solid is read twice.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub count: u64,
    /// Holds all that is near.
    pub ball: Ball,
    /// How far the caller's clock has got, in seconds.
    pub time: f64,
    /// The number of the tick that the server's poses follow.
    pub tick: u64,
    pub ticks: Ticks,
    /// The foot of the body, if it pushes.
    pub pusher: Option<DVec3>,
    /// What distances and speeds in metres are multiplied by, to suit the game's unit of length.
    pub grain: f64,
}

pub struct Solid<S: Server> {
    handle: Handle<S::Node>,
    /// `None` once it is gone.
    state: Option<BodyState>,
    motion: Option<Motion>,
    pieces: Vec<Piece>,
    next_far_piece: usize,
    exceptions: Exceptions,
    read_in: Look,
    /// The count of the last look that found it where it was.
    found_still_in: u64,
    pub bounds: Region,
    pub is_near: bool,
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
    /// `None` unless it was near and solid when it was read.
    obstacle: Option<Obstacle>,
}

impl<S: Server> Solid<S> {
    pub fn new(&Found { body, owner, .. }: &Found) -> Self {
        let (handle, bounds) = (S::handle(body, owner), Region::EMPTY);
        let (state, pieces, next_far_piece, exceptions, read_in, found_still_in, is_near) =
            Default::default();
        Self {
            handle,
            state,
            motion: None,
            pieces,
            next_far_piece,
            exceptions,
            read_in,
            found_still_in,
            bounds,
            is_near,
        }
    }

    pub fn body(&self) -> Rid {
        self.handle.body
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.pieces.iter().filter_map(|piece| piece.obstacle.as_ref())
    }

    pub fn pieces_in(&self, region: Region) -> usize {
        self.pieces.iter().filter(|piece| piece.bounds.meets(region)).count()
    }

    /// Reads as much as could matter to a body whose sweeps are in `path`.
    pub fn update(&mut self, server: &mut S, look: &Look, path: Region) {
        let is_on_path = self.bounds.meets(path);
        let is_due = match self.read_in.count == look.count {
            true => is_on_path && self.pieces.len() > 1 && self.read_in.ball != look.ball,
            false => is_on_path || !self.can_wait(server, look),
        };
        if !self.is_near {
            self.read_whole(server, look);
        } else if is_due {
            self.read(server, look, FAR_PIECES);
        }
    }

    pub fn read_whole(&mut self, server: &mut S, look: &Look) {
        self.read(server, look, usize::MAX);
        self.is_near = self.bounds.reaches(look.ball);
    }

    pub fn is_lively(&self) -> bool {
        self.is_near && self.motion.as_ref().is_some_and(Motion::is_lively)
    }

    /// Takes note of where a tick has put it.
    pub fn note(&mut self, server: &S, number: u64) {
        if let Some((motion, pose)) = self.motion.as_mut().zip(server.placement(&self.handle)) {
            motion.note(number, pose);
        }
    }

    /// Takes note of where its node is as a phase begins.
    pub fn sight(&mut self, server: &S, phase: Phase) {
        // A node that is synced to physics is moved between the phases.
        if let Some(motion) =
            self.motion.as_mut().filter(|_| self.handle.class != Class::Animatable)
        {
            motion.sight(|| server.drawn(&self.handle), phase);
        }
    }

    pub fn tick(&mut self, tick: Tick) {
        let Some(motion) = self.motion.as_mut() else { return };
        motion.tick(tick);
        for Piece { form, offset, side, obstacle, .. } in &mut self.pieces {
            if let Some(obstacle) = obstacle {
                let one_way = obstacle.course.one_way;
                (obstacle.transform, obstacle.course) = motion.place(*offset);
                obstacle.course.one_way =
                    one_way.map(|_| S::Passage::side(&obstacle.transform, *side));
                obstacle.bounds = form.bounds.placed(&obstacle.transform);
            }
        }
    }

    /// See [`Motion::to_drawn`].
    pub fn to_drawn(
        &self,
        server: &S,
        owner: u64,
        time: f64,
        blend: Option<f64>,
    ) -> Option<DAffine3> {
        let motion =
            self.motion.as_ref().filter(|_| self.handle.owner == owner && self.is_lively())?;
        motion.to_drawn(time, server.drawn(&self.handle)?, blend)
    }

    fn can_wait(&mut self, server: &S, look: &Look) -> bool {
        let Some(state) = self.state else { return true };
        let has_looked = std::mem::replace(&mut self.found_still_in, look.count) == look.count;
        !self.is_lively()
            && (look.time - self.read_in.time).abs() < STALE
            && (has_looked || server.placement(&self.handle) == Some(state.placement))
    }

    fn read(&mut self, server: &mut S, look: &Look, far_pieces: usize) {
        let before = std::mem::replace(&mut self.state, server.state(&self.handle));
        self.read_in = *look;
        let Some(state @ BodyState { placement, layer, shapes, .. }) = self.state else {
            (self.pieces, self.bounds) = (Vec::new(), Region::EMPTY);
            return;
        };
        match self.motion.as_mut().filter(|_| self.is_near) {
            Some(motion) => motion.read(&state, look, || server.drawn(&self.handle)),
            None => self.motion = Some(Motion::new(&state, look)),
        }
        self.exceptions.look::<S>(&self.handle, !self.is_near);
        let is_solid = layer & server.mask() != 0 && !self.exceptions.has(server.own().body);
        let has_moved =
            before.is_none_or(|before| (before.placement, before.shapes) != (placement, shapes));
        let is_lively = self.motion.as_ref().is_some_and(Motion::is_lively);
        self.pieces.truncate(shapes);
        self.next_far_piece = (self.next_far_piece + FAR_PIECES) % shapes.max(1);

        for index in 0..shapes {
            let has_turn = (index + shapes - self.next_far_piece) % shapes < far_pieces;
            if !(has_moved || is_lively || has_turn || self.pieces[index].bounds.reaches(look.ball))
            {
                self.pieces[index].obstacle = None;
                continue;
            }
            let (form, offset) = server.shape(&self.handle, index as i32);
            let mut bounds = form.bounds.placed(&(placement * offset));
            if let Some(motion) = self.motion.as_ref().filter(|_| is_lively) {
                bounds = bounds.join(form.bounds.placed(&motion.place(offset).0));
            }
            let is_same = |old: &&Piece| self.is_near && Rc::ptr_eq(&old.form, &form);
            let is_one_way = self.pieces.get(index).filter(is_same).and_then(|old| old.is_one_way);
            let mut piece =
                Piece { bounds, form, offset, is_one_way, side: USUAL_SIDE, obstacle: None };
            if is_solid && piece.bounds.reaches(look.ball) {
                piece.obstacle = self.obstacle(server, index as i32, &mut piece);
            }
            match self.pieces.get_mut(index) {
                Some(old) => *old = piece,
                None => self.pieces.push(piece),
            }
        }
        self.bounds =
            self.pieces.iter().map(|piece| piece.bounds).fold(Region::EMPTY, Region::join);
    }

    /// `None` if the shape is disabled.
    fn obstacle(&self, server: &mut S, index: i32, piece: &mut Piece) -> Option<Obstacle> {
        let (state, offset) = (self.state.as_ref()?, piece.offset);
        let Switches { is_enabled, one_way } =
            S::switches(&self.handle, index).unwrap_or_else(|| {
                let (Piece { form, is_one_way, .. }, pose) =
                    (&mut *piece, state.placement * offset);
                let is_enabled = self.handle.class == Class::Builder
                    || self.is_found(server, index, form, &pose);
                let test = || server.passage().lets_through(self.body(), form, &pose);
                let is_one_way = is_enabled && *is_one_way.get_or_insert_with(test);
                Switches { is_enabled, one_way: is_one_way.then_some(USUAL_SIDE) }
            });
        let (transform, mut course) = self.motion.as_ref()?.place(offset);
        let is_one_way = one_way.is_some() || server.is_marked(&self.handle);
        piece.side = one_way.unwrap_or(USUAL_SIDE);
        course.one_way = is_one_way.then(|| S::Passage::side(&transform, piece.side));
        is_enabled.then(|| Obstacle {
            key: (self.body().to_u64(), index),
            solid: self.handle.owner,
            form: piece.form.clone(),
            transform,
            bounds: piece.bounds,
            course,
            friction_scale: state.friction_scale,
        })
    }

    /// The server does not say whether a shape is disabled, but no query finds one that is.
    fn is_found(&self, server: &mut S, index: i32, form: &Form, transform: &DAffine3) -> bool {
        let (point, outward) = form.sample;
        let outward = transform.transform_vector3(outward).normalize_or_zero();
        let centre = transform.transform_point3(point) + outward * (SPOT / 2.0);
        let found = server.find(Query::Spot, Ball { centre, radius: SPOT });
        found.len() == MAX_FOUND
            || found.iter().any(|found| (found.body, found.index) == (self.body(), index))
    }
}
