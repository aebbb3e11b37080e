//! One of the engine's bodies, as it was last read.

use std::rc::Rc;

use anyhz::glam::{DAffine3, DVec3};
use godot::builtin::Rid;

use super::exceptions::Exceptions;
use super::form::Form;
use super::library;
use super::obstacle::{Motion, Obstacle};
use super::region::{Ball, Region};
use super::server::{BodyState, Class, Found, MAX_FOUND, Search, Server, Switches};

/// Each look reads the shapes that are near, and this many others in turn. A level can be one body
/// of thousands.
const FAR_PIECES_PER_LOOK: usize = 8;

/// The size of the query that tests whether a shape is enabled, in metres. It is well over the
/// rounding of Jolt's height fields.
const SPOT: f64 = 0.1;

pub struct Solid {
    pub body: Rid,
    owner: u64,
    class: Class,
    /// `None` once it is gone.
    state: Option<BodyState>,
    pieces: Vec<Piece>,
    next_far_piece: usize,
    pub bounds: Region,
    exceptions: Exceptions,
}

struct Piece {
    form: Rc<Form>,
    /// How it lies in the body.
    offset: DAffine3,
    bounds: Region,
}

impl Solid {
    pub fn new(server: &mut impl Server, &Found { body, owner, .. }: &Found) -> Self {
        let mut solid = Self {
            body,
            owner,
            class: server.class(body, owner),
            state: None,
            pieces: Vec::new(),
            next_far_piece: 0,
            bounds: Region::EMPTY,
            exceptions: Exceptions::default(),
        };
        solid.read(server, None);
        solid
    }

    pub fn is_gone(&self) -> bool {
        self.state.is_none()
    }

    /// Reads it again: all of it, or as much as could matter within a ball.
    pub fn read(&mut self, server: &mut impl Server, within: Option<Ball>) {
        let before =
            std::mem::replace(&mut self.state, server.state(self.body, self.owner, self.class));
        let Some(BodyState { motion: Motion { placement, .. }, shapes, .. }) = self.state else {
            (self.pieces, self.bounds) = (Vec::new(), Region::EMPTY);
            return;
        };
        let mut has_changed = before.is_none_or(|before| before.motion.placement != placement);
        let within = within.filter(|_| shapes == self.pieces.len() && !has_changed);
        has_changed |= shapes != self.pieces.len();
        self.pieces.truncate(shapes);
        self.next_far_piece = (self.next_far_piece + FAR_PIECES_PER_LOOK) % shapes.max(1);

        for index in 0..shapes {
            let has_turn = (index + shapes - self.next_far_piece) % shapes < FAR_PIECES_PER_LOOK;
            if has_turn || within.is_none_or(|ball| self.pieces[index].bounds.reaches(ball)) {
                let (shape, offset) = server.shape(self.body, index as i32);
                let usage = server.usage(self.body, index as i32, self.owner);
                let form = library::form(shape, usage, || server.source(shape, usage));
                let piece =
                    Piece { bounds: form.bounds.placed(&(placement * offset)), form, offset };
                match self.pieces.get_mut(index) {
                    Some(old) => has_changed |= std::mem::replace(old, piece).bounds != old.bounds,
                    None => self.pieces.push(piece),
                }
            }
        }
        if has_changed {
            self.bounds =
                self.pieces.iter().map(|piece| piece.bounds).fold(Region::EMPTY, Region::join);
        }
        if matches!(self.class, Class::Animatable | Class::Character | Class::Node) {
            self.exceptions.look(server, (self.body, self.owner), false);
        }
    }

    pub fn pieces_in(&self, region: Region) -> usize {
        self.pieces.iter().filter(|piece| piece.bounds.meets(region)).count()
    }

    /// Adds its shapes that reach into a ball, if they are solid to the server's own body.
    /// Their places stand for the time `known_at`.
    pub fn add_obstacles(
        &self,
        server: &mut impl Server,
        ball: Ball,
        known_at: f64,
        to: &mut Vec<Obstacle>,
    ) {
        let Some(BodyState { motion, layer, .. }) = self.state else { return };
        if layer & server.mask() == 0 || self.exceptions.has(server.own().0) {
            return;
        }
        let near = (0..).zip(&self.pieces).filter(|(_, piece)| piece.bounds.reaches(ball));
        for (index, Piece { form, offset, bounds }) in near {
            let transform = motion.placement * *offset;
            let Switches { is_enabled, is_one_way } = match self.class {
                Class::Builder => None,
                Class::Bare => {
                    let is_enabled = self.is_found(server, index, form, &transform);
                    Some(Switches { is_enabled, is_one_way: false })
                }
                _ => server.switches(self.body, index, self.owner),
            }
            .unwrap_or(Switches { is_enabled: true, is_one_way: false });
            to.extend(is_enabled.then(|| Obstacle {
                key: (self.body.to_u64(), index),
                solid: self.owner,
                form: form.clone(),
                transform,
                bounds: *bounds,
                motion,
                known_at,
                one_way: is_one_way.then(|| -transform.matrix3.y_axis.normalize_or_zero()),
            }));
        }
    }

    /// The server does not say whether a shape is disabled, but no query finds one that is.
    fn is_found(
        &self,
        server: &mut impl Server,
        index: i32,
        form: &Form,
        transform: &DAffine3,
    ) -> bool {
        let (point, outward) = form.sample;
        let outward: DVec3 = transform.transform_vector3(outward).normalize_or_zero();
        let centre = transform.transform_point3(point) + outward * (SPOT / 2.0);
        let found = server.find(Search::Spot, Ball { centre, radius: SPOT });
        found.len() == MAX_FOUND
            || found.iter().any(|found| (found.body, found.index) == (self.body, index))
    }
}
