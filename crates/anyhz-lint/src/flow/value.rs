//! Symbolic values: what each expression is, in terms of `dt` and of the state as the frame began.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::memory::Place;
use super::{SiteId, Written};
use crate::form::{Operator, Span};
use crate::names::Meaning;

/// A longer chain of operations is forgotten, which bounds the stack of all that reads values.
const MAX_DEPTH: u16 = 150;

/// How much of a value's history is searched for the variables that it reads.
pub const MAX_SEARCHED: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(u32);

#[derive(Clone)]
pub enum Node {
    Number(f64),
    /// The length of the frame, in units of so many seconds if that is known.
    Delta(Option<f64>),
    /// The time now, likewise.
    Clock(Option<f64>),
    /// A random number from 0 to 1.
    Fraction,
    State(Place),
    Sum(Value, Value),
    Product(Value, Value),
    Negative(Value),
    Inverse(Value),
    /// A lerp. `written` is where its weight is.
    Blend {
        from: Value,
        to: Value,
        weight: Value,
        written: Span,
    },
    /// A step of limited length toward a target, or a turn. `written` is where its size is.
    Toward {
        from: Value,
        step: Value,
        written: Written,
    },
    /// A rotation by an angle. To multiply by it is to add the angle.
    Turn(Value),
    Vector(Vec<Value>),
    /// One or the other, as after a branch or from `min`.
    Either(Value, Value),
    /// Much the same thing: a component of it, or it turned or rounded.
    Like(Value),
    /// A remainder, with its modulus if that is known.
    Wrapped(Value, Option<f64>),
    /// What a statement put in a variable.
    Stored(SiteId, Value),
    /// A comparison, `and` or `or`.
    Test(Operator, Value, Value),
    Not(Value),
    /// Some function of these.
    Opaque(Vec<Value>),
}

impl Node {
    pub fn for_each_input(&self, mut visit: impl FnMut(Value)) {
        match *self {
            Self::Number(_) | Self::Delta(_) | Self::Clock(_) | Self::Fraction | Self::State(_) => {
            }
            Self::Negative(a) | Self::Inverse(a) | Self::Turn(a) | Self::Like(a) => visit(a),
            Self::Not(a) | Self::Stored(_, a) | Self::Wrapped(a, _) => visit(a),
            Self::Sum(a, b) | Self::Product(a, b) | Self::Either(a, b) | Self::Test(_, a, b) => {
                [a, b].into_iter().for_each(visit);
            }
            Self::Toward { from, step, .. } => [from, step].into_iter().for_each(visit),
            Self::Blend { from, to, weight, .. } => [from, to, weight].into_iter().for_each(visit),
            Self::Vector(ref parts) | Self::Opaque(ref parts) => {
                parts.iter().copied().for_each(visit)
            }
        }
    }
}

bitflags::bitflags! {
    /// What went into a value.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Origin: u16 {
        const MOUSE_MOTION = 1;
        const MOUSE_POSITION = 1 << 1;
        const PRESS = 1 << 2;
        const HELD = 1 << 3;
        const CONTACT = 1 << 4;
        const RANDOM = 1 << 5;
        const CLOCK = 1 << 6;
        const REMAINDER = 1 << 7;
        const TEXT = 1 << 8;
        /// A variable that is not a known constant.
        const STATE = 1 << 9;
        /// A variable that is set from itself.
        const STEPPED = 1 << 10;
        /// A function that could not be read.
        const UNKNOWN = 1 << 11;
        /// A branch that is taken only now and then.
        const OCCASION = 1 << 12;
        /// The length of the frame.
        const DELTA = 1 << 13;
        /// The length of a fixed tick, read in a frame.
        const TICK = 1 << 14;
    }
}

/// The power of `dt` that a value is in proportion to, or `None` if it has no one power.
pub type Order = Option<i8>;

pub fn order_of_product(a: Order, b: Order) -> Order {
    a?.checked_add(b?)
}

#[derive(Clone)]
pub struct Summary {
    pub node: Node,
    pub order: Order,
    pub constant: Option<f64>,
    pub origin: Origin,
    pub meaning: Meaning,
    /// A bit for each variable that it reads, to rule most of them out at once.
    pub reads: u64,
    depth: u16,
}

#[derive(Default)]
pub struct Values {
    all: Vec<Summary>,
    /// The part of a vector along each axis, once it has been asked for.
    pub components: FxHashMap<(Value, usize), Value>,
}

impl Index<Value> for Values {
    type Output = Summary;

    fn index(&self, value: Value) -> &Summary {
        &self.all[value.0 as usize]
    }
}

impl Values {
    pub fn add(&mut self, node: Node) -> Value {
        self.add_with(node, |_| {})
    }

    /// Adds a value, of which the caller knows more than its inputs tell.
    pub fn add_with(&mut self, node: Node, adjust: impl FnOnce(&mut Summary)) -> Value {
        let (mut origin, mut meaning, mut reads, mut depth) = Default::default();
        node.for_each_input(|input| {
            let input = &self[input];
            origin |= input.origin;
            meaning |= input.meaning;
            reads |= input.reads;
            depth = input.depth.max(depth);
        });
        let (order, constant) = (self.order_of(&node), self.constant_of(&node));
        let mut summary =
            Summary { node, order, constant, origin, meaning, reads, depth: depth + 1 };
        if matches!(summary.node, Node::Delta(_)) {
            summary.origin |= Origin::DELTA;
        }
        if depth >= MAX_DEPTH {
            (summary.node, summary.depth) = (Node::Opaque(Vec::new()), 0);
            summary.origin |= Origin::UNKNOWN;
        }
        adjust(&mut summary);
        self.all.push(summary);
        Value(self.all.len() as u32 - 1)
    }

    pub fn number(&mut self, number: f64) -> Value {
        self.add(Node::Number(number))
    }

    pub fn opaque(&mut self, inputs: Vec<Value>, origin: Origin) -> Value {
        self.add_with(Node::Opaque(inputs), |summary| summary.origin |= origin)
    }

    /// It may be anything, a multiple of `dt` included.
    pub fn unknown(&mut self) -> Value {
        self.add_with(Node::Opaque(Vec::new()), |summary| {
            (summary.order, summary.origin) = (None, Origin::UNKNOWN)
        })
    }

    /// A function whose result does not grow with `dt` though its inputs may, such as a sign.
    pub fn timeless(&mut self, inputs: Vec<Value>) -> Value {
        self.add_with(Node::Opaque(inputs), |summary| summary.order = Some(0))
    }

    /// A unit vector or a part of one, which keeps no trace of the time that went into it.
    pub fn direction(&mut self, inputs: Vec<Value>) -> Value {
        self.add_with(Node::Opaque(inputs), |summary| {
            (summary.order, summary.meaning) = (Some(0), summary.meaning | Meaning::HEADING);
            summary.origin -= Origin::DELTA;
        })
    }

    pub fn either(&mut self, a: Value, b: Value) -> Value {
        if a == b { a } else { self.add(Node::Either(a, b)) }
    }

    pub fn difference(&mut self, a: Value, b: Value) -> Value {
        let negative = self.add(Node::Negative(b));
        self.add(Node::Sum(a, negative))
    }

    pub fn quotient(&mut self, a: Value, b: Value) -> Value {
        let inverse = self.add(Node::Inverse(b));
        self.add(Node::Product(a, inverse))
    }

    /// The node under any names that it was stored by.
    pub fn bare(&self, value: Value) -> &Node {
        match &self[value].node {
            Node::Stored(_, inner) => self.bare(*inner),
            node => node,
        }
    }

    /// The variables that it was worked out from.
    pub fn states_in(&self, value: Value) -> Vec<Place> {
        let (mut pending, mut places) = (vec![value], Vec::new());
        for _ in 0..MAX_SEARCHED {
            match pending.pop().map(|value| &self[value].node) {
                Some(Node::State(place)) => places.push(*place),
                Some(node) => node.for_each_input(|input| pending.push(input)),
                None => break,
            }
        }
        places
    }

    pub fn is_inverse(&self, value: Value) -> bool {
        matches!(self[value].node, Node::Inverse(_))
    }

    pub fn is_zero(&self, value: Value) -> bool {
        self[value].constant == Some(0.0)
    }

    /// Whichever way its branches go, it is a known number that passes the test.
    pub fn is_always(&self, value: Value, test: impl Fn(f64) -> bool) -> bool {
        self.every_way(value, |way| self[way].constant.is_some_and(&test))
    }

    /// Whichever way its branches go, it passes the test.
    pub fn every_way(&self, value: Value, test: impl Fn(Value) -> bool) -> bool {
        let mut pending = vec![value];
        for _ in 0..MAX_DEPTH {
            let Some(value) = pending.pop() else { return true };
            match *self.bare(value) {
                Node::Either(a, b) => pending.extend([a, b]),
                _ if test(value) => {}
                _ => return false,
            }
        }
        false
    }

    fn order_of(&self, node: &Node) -> Order {
        match *node {
            Node::Number(_) | Node::State(_) | Node::Test(..) | Node::Not(_) => Some(0),
            Node::Delta(_) => Some(1),
            Node::Clock(_) => None,
            Node::Product(a, b) => order_of_product(self[a].order, self[b].order),
            Node::Inverse(a) => self[a].order?.checked_neg(),
            Node::Opaque(_) | Node::Blend { .. } | Node::Toward { .. } => {
                self.shared_order(node).filter(|&order| order == 0)
            }
            _ => self.shared_order(node),
        }
    }

    /// The order that all inputs have. Zero has every order.
    fn shared_order(&self, node: &Node) -> Order {
        let mut shared: Option<Order> = None;
        node.for_each_input(|input| {
            let order = self[input].order;
            if !self.is_zero(input) {
                shared = Some(order.filter(|_| shared.is_none_or(|shared| shared == order)));
            }
        });
        shared.unwrap_or(Some(0))
    }

    fn constant_of(&self, node: &Node) -> Option<f64> {
        let of = |value: Value| self[value].constant;
        let constant = match *node {
            Node::Number(number) => number,
            Node::Sum(a, b) => of(a)? + of(b)?,
            Node::Product(a, b) => of(a)? * of(b)?,
            Node::Negative(a) => -of(a)?,
            Node::Inverse(a) => of(a)?.recip(),
            Node::Stored(_, a) => of(a)?,
            Node::Vector(ref parts) if parts.iter().all(|&part| self.is_zero(part)) => 0.0,
            Node::Like(a) if self.is_zero(a) => 0.0,
            _ => return None,
        };
        constant.is_finite().then_some(constant)
    }
}
