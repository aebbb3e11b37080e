//! What the engine has said of one of its bodies in a round, for all of ours.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhz::glam::{DAffine3, DVec3};
use godot::builtin::Rid;

use super::exceptions::Exceptions;
use super::form::Form;
use super::look::Look;
use super::outing::Outing;
use super::region::Region;
use super::server::{BodyState, Class, Handle, Server, Switches};

/// A form, and how it lies in its body.
pub type Shape = (Rc<Form>, DAffine3);

/// The most shapes of a body that are all read each time.
pub const FEW_SHAPES: usize = 8;

/// An answer, and the round that it holds for.
struct Memo<T>(RefCell<Option<(u64, T)>>);

pub struct Reading<S: Server> {
    pub handle: Handle<S>,
    /// Its last frame, if it is one of ours and under `advance`.
    pub outing: Cell<Option<Outing>>,
    /// The number of the last frame that it had in a group, unless it has moved alone since.
    pub group: Cell<Option<u64>>,
    /// If it is on the roster: its place there, where its node is, and its shapes' bounds about that.
    pub seat: Cell<Option<usize>>,
    pub stance: Cell<Option<DAffine3>>,
    pub extent: Cell<Region>,
    /// Counts the answers that have differed from the ones before.
    changes: Cell<u64>,
    is_read_whole: Memo<bool>,
    state: Memo<Option<BodyState>>,
    placement: Memo<Option<DAffine3>>,
    is_marked: Memo<bool>,
    exceptions: RefCell<(u64, Exceptions)>,
    shapes: RefCell<Vec<ShapeMemos>>,
}

#[derive(Default)]
struct ShapeMemos {
    shape: Memo<Option<Shape>>,
    switches: Memo<Option<Switches>>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<S: Server> Reading<S> {
    pub fn new(handle: Handle<S>) -> Self {
        Self {
            handle,
            outing: Cell::default(),
            group: Cell::default(),
            seat: Cell::default(),
            stance: Cell::default(),
            extent: Cell::new(Region::EMPTY),
            changes: Cell::default(),
            is_read_whole: Memo::default(),
            state: Memo::default(),
            placement: Memo::default(),
            is_marked: Memo::default(),
            exceptions: RefCell::default(),
            shapes: RefCell::default(),
        }
    }

    /// A number that stays the same for as long as every answer does. `None` if it has more than a
    /// few shapes, or one that only a query can tell of.
    pub fn edition(&self, server: &mut S, round: u64) -> Option<u64> {
        let is_whole = self.recall(&self.is_read_whole, round, || {
            let Some(BodyState { shapes, .. }) = self.state(server, round) else { return false };
            self.excepts(self.handle.body, round, false);
            self.is_marked(server, round);
            let is_told = |index| {
                self.shape(server, index, round).is_some()
                    && (self.switches(index, round).is_some()
                        || self.handle.class == Class::Builder)
            };
            shapes <= FEW_SHAPES && (0..shapes).all(is_told)
        });
        (is_whole && !self.handle.is_freed()).then(|| self.changes.get())
    }

    /// Its last frame, unless it has stopped being advanced.
    pub fn latest_outing(&self, look: &Look) -> Option<Outing> {
        self.outing.get().filter(|outing| outing.is_recent(look))
    }

    /// Whether it is one of ours, and walls are driving it on.
    pub fn is_shoved(&self) -> bool {
        self.outing.get().is_some_and(|outing| outing.gait.shoved != DVec3::ZERO)
    }

    /// Whether the two are in one group, which then says how they meet.
    pub fn is_fellow(&self, other: &Self) -> bool {
        self.group.get().is_some() && self.group == other.group
    }

    pub fn state(&self, server: &mut S, round: u64) -> Option<BodyState> {
        self.recall(&self.state, round, || server.state(&self.handle))
            .filter(|_| !self.handle.is_freed())
    }

    pub fn placement(&self, server: &S, round: u64) -> Option<DAffine3> {
        self.recall(&self.placement, round, || server.placement(&self.handle))
    }

    pub fn is_marked(&self, server: &S, round: u64) -> bool {
        self.recall(&self.is_marked, round, || server.is_marked(&self.handle))
    }

    /// Whether it has an exception for a body. See [`Exceptions::look`].
    pub fn excepts(&self, body: Rid, round: u64, urgent: bool) -> bool {
        let (read_in, exceptions) = &mut *self.exceptions.borrow_mut();
        if std::mem::replace(read_in, round) != round || urgent && exceptions.is_spoilt() {
            self.count_change(exceptions.look::<S>(&self.handle, urgent));
        }
        exceptions.has(body)
    }

    /// `None` if the shape has gone since the round began.
    pub fn shape(&self, server: &S, index: usize, round: u64) -> Option<Shape> {
        self.of_shape(index, |it| {
            self.recall(&it.shape, round, || server.shape(&self.handle, index as i32))
        })
    }

    /// For a shape that has just been read.
    pub fn switches(&self, index: usize, round: u64) -> Option<Switches> {
        self.of_shape(index, |it| {
            self.recall(&it.switches, round, || S::switches(&self.handle, index as i32))
        })
    }

    fn recall<T: Clone + PartialEq>(
        &self,
        memo: &Memo<T>,
        round: u64,
        ask: impl FnOnce() -> T,
    ) -> T {
        match &mut *memo.0.borrow_mut() {
            Some((asked_in, answer)) if *asked_in == round => answer.clone(),
            memo => {
                let answer = ask();
                self.count_change(memo.as_ref().is_none_or(|(_, old)| *old != answer));
                memo.insert((round, answer)).1.clone()
            }
        }
    }

    fn count_change(&self, has_changed: bool) {
        self.changes.update(|count| count + u64::from(has_changed));
    }

    fn of_shape<T>(&self, index: usize, read: impl FnOnce(&ShapeMemos) -> T) -> T {
        let mut shapes = self.shapes.borrow_mut();
        if shapes.len() <= index {
            shapes.resize_with(index + 1, ShapeMemos::default);
        }
        read(&shapes[index])
    }
}
