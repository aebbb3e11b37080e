//! One of the engine's bodies, as it was last read.

use std::rc::Rc;

use anyhz::glam::DAffine3;
use godot::builtin::Rid;

use super::exceptions::Exceptions;
use super::form::Form;
use super::obstacle::{Mobility, Obstacle};
use super::region::{Ball, Region};
use super::server::{BodyState, Class, Found, Handle, MAX_FOUND, Query, Server, Switches};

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
    /// On the caller's clock, in seconds: how far it has got, and what the server's transforms
    /// stand for.
    pub time: f64,
    pub known_at: f64,
}

pub struct Solid<S: Server> {
    handle: Handle<S::Node>,
    /// `None` once it is gone.
    state: Option<BodyState>,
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
    transform: DAffine3,
    bounds: Region,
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
        let is_new_ball = self.read_in.ball != look.ball && self.pieces.len() > 1;
        if !self.is_near {
            self.read_whole(server, look);
        } else if self.read_in.count != look.count
            && (self.bounds.meets(path) || !self.can_wait(server, look))
            || is_new_ball && self.bounds.meets(path)
        {
            self.read(server, look, FAR_PIECES);
        }
    }

    pub fn read_whole(&mut self, server: &mut S, look: &Look) {
        self.read(server, look, usize::MAX);
        self.is_near = self.bounds.reaches(look.ball);
    }

    fn can_wait(&mut self, server: &S, look: &Look) -> bool {
        let Some(BodyState { motion, .. }) = &self.state else { return true };
        let has_looked = std::mem::replace(&mut self.found_still_in, look.count) == look.count;
        motion.mobility == Mobility::Static
            && (look.time - self.read_in.time).abs() < STALE
            && (has_looked || server.placement(&self.handle) == Some(motion.placement))
    }

    fn read(&mut self, server: &mut S, look: &Look, far_pieces: usize) {
        let before = std::mem::replace(&mut self.state, server.state(&self.handle));
        self.read_in = *look;
        let Some(BodyState { motion, layer, shapes }) = self.state else {
            (self.pieces, self.bounds) = (Vec::new(), Region::EMPTY);
            return;
        };
        self.exceptions.look::<S>(&self.handle, !self.is_near);
        let is_solid = layer & server.mask() != 0 && !self.exceptions.has(server.own().body);
        let has_moved = before.is_none_or(|before| {
            (before.motion.placement, before.shapes) != (motion.placement, shapes)
        });
        self.pieces.truncate(shapes);
        self.next_far_piece = (self.next_far_piece + FAR_PIECES) % shapes.max(1);

        for index in 0..shapes {
            let has_turn = (index + shapes - self.next_far_piece) % shapes < far_pieces;
            if !(has_moved || has_turn || self.pieces[index].bounds.reaches(look.ball)) {
                self.pieces[index].obstacle = None;
                continue;
            }
            let (form, offset) = server.shape(&self.handle, index as i32);
            let transform = motion.placement * offset;
            let mut piece =
                Piece { bounds: form.bounds.placed(&transform), form, transform, obstacle: None };
            if is_solid && piece.bounds.reaches(look.ball) {
                piece.obstacle = self.obstacle(server, index as i32, &piece, look);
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
    fn obstacle(&self, server: &mut S, index: i32, piece: &Piece, look: &Look) -> Option<Obstacle> {
        let Switches { is_enabled, is_one_way } =
            S::switches(&self.handle, index).unwrap_or_else(|| {
                let is_enabled =
                    self.handle.class == Class::Builder || self.is_found(server, index, piece);
                Switches { is_enabled, is_one_way: false }
            });
        let (motion, Piece { form, transform, bounds, .. }) = (self.state.as_ref()?.motion, piece);
        is_enabled.then(|| Obstacle {
            key: (self.body().to_u64(), index),
            solid: self.handle.owner,
            form: form.clone(),
            transform: *transform,
            bounds: *bounds,
            motion,
            known_at: look.known_at,
            one_way: is_one_way.then(|| -transform.matrix3.y_axis.normalize_or_zero()),
        })
    }

    /// The server does not say whether a shape is disabled, but no query finds one that is.
    fn is_found(&self, server: &mut S, index: i32, Piece { form, transform, .. }: &Piece) -> bool {
        let (point, outward) = form.sample;
        let outward = transform.transform_vector3(outward).normalize_or_zero();
        let centre = transform.transform_point3(point) + outward * (SPOT / 2.0);
        let found = server.find(Query::Spot, Ball { centre, radius: SPOT });
        found.len() == MAX_FOUND
            || found.iter().any(|found| (found.body, found.index) == (self.body(), index))
    }
}
