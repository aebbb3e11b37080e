//! What the engine has said of one of its bodies in a round, for all of ours.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhz::glam::DAffine3;
use godot::builtin::Rid;

use super::exceptions::Exceptions;
use super::form::Form;
use super::outing::Outing;
use super::server::{BodyState, Handle, Server, Switches};

/// A form, and how it lies in its body.
pub type Shape = (Rc<Form>, DAffine3);

/// An answer, and the round that it holds for.
struct Memo<T>(RefCell<Option<(u64, T)>>);

pub struct Reading<S: Server> {
    pub handle: Handle<S::Node>,
    /// Its last frame, if it is one of ours and under `advance`.
    pub outing: Cell<Option<Outing>>,
    /// The ID of the group that advances it, if one does.
    pub group: Cell<Option<u64>>,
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

impl<T: Clone> Memo<T> {
    fn get(&self, round: u64, ask: impl FnOnce() -> T) -> T {
        match &mut *self.0.borrow_mut() {
            Some((asked_in, answer)) if *asked_in == round => answer.clone(),
            memo => memo.insert((round, ask())).1.clone(),
        }
    }
}

impl<S: Server> Reading<S> {
    pub fn new(handle: Handle<S::Node>) -> Self {
        let (outing, group, state, placement, is_marked, exceptions, shapes) = Default::default();
        Self { handle, outing, group, state, placement, is_marked, exceptions, shapes }
    }

    /// Whether the two are in one group, which then says how they meet.
    pub fn is_fellow(&self, other: &Self) -> bool {
        self.group.get().is_some() && self.group == other.group
    }

    pub fn state(&self, server: &mut S, round: u64) -> Option<BodyState> {
        self.state.get(round, || server.state(&self.handle)).filter(|_| !self.handle.is_freed())
    }

    pub fn placement(&self, server: &S, round: u64) -> Option<DAffine3> {
        self.placement.get(round, || server.placement(&self.handle))
    }

    pub fn is_marked(&self, server: &S, round: u64) -> bool {
        self.is_marked.get(round, || server.is_marked(&self.handle))
    }

    /// Whether it has an exception for a body. See [`Exceptions::look`].
    pub fn excepts(&self, body: Rid, round: u64, urgent: bool) -> bool {
        let (read_in, exceptions) = &mut *self.exceptions.borrow_mut();
        if std::mem::replace(read_in, round) != round || urgent && exceptions.is_spoilt() {
            exceptions.look::<S>(&self.handle, urgent);
        }
        exceptions.has(body)
    }

    /// `None` if the shape has gone since the round began.
    pub fn shape(&self, server: &S, index: usize, round: u64) -> Option<Shape> {
        self.of_shape(index, |it| it.shape.get(round, || server.shape(&self.handle, index as i32)))
    }

    /// For a shape that has just been read.
    pub fn switches(&self, index: usize, round: u64) -> Option<Switches> {
        self.of_shape(index, |it| {
            it.switches.get(round, || S::switches(&self.handle, index as i32))
        })
    }

    fn of_shape<T>(&self, index: usize, read: impl FnOnce(&ShapeMemos) -> T) -> T {
        let mut shapes = self.shapes.borrow_mut();
        if shapes.len() <= index {
            shapes.resize_with(index + 1, ShapeMemos::default);
        }
        read(&shapes[index])
    }
}
