//! How often a branch is taken. A step in one that is taken once is not a step every frame.

use std::iter::successors;

use super::memory::Place;
use super::value::{Node, Origin, Summary, Value, Values};
use crate::form::Operator;
use crate::names::Meaning;

/// How many enclosing conditions bear on a statement, counting those of its callers.
const MAX_GUARDS: usize = 32;

/// How many levels of `and` and `or` are read in a condition.
const MAX_LOGIC: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub enum Cadence {
    /// Frame after frame, for as long as something lasts.
    #[default]
    Steady,
    /// Behind a test that may last or may not, such as `distance < reach`.
    Unsure,
    /// At a collision or a timeout, or behind a condition that the branch itself ends.
    Once,
    /// In the one frame of a key press.
    Press,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct ScopeId(u32);

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub cadence: Cadence,
    pub condition: Option<Value>,
    /// Which way the condition came out.
    pub holds: bool,
    /// What the condition reads.
    pub tested: Vec<Place>,
    /// It is the body of a loop over many things.
    pub repeats: bool,
    /// It does something that ends its own condition.
    pub ends_itself: bool,
    /// It steps something by `dt`, so its author expects it to last.
    pub is_timed: bool,
    /// All that it does is count what its own condition tests, as `if age < life { age += 1 }`.
    pub only_counts: bool,
    /// It is a call of an update, which is not made for a single hit.
    pub is_update: bool,
    /// The cadence of its parent, with all those further out.
    pub inherited: Cadence,
}

impl Scope {
    pub fn under(parent: Option<ScopeId>, cadence: Cadence) -> Self {
        Self { parent, cadence, ..Self::default() }
    }

    fn own_cadence(&self) -> Cadence {
        let is_once = self.ends_itself && !self.is_timed;
        if is_once { self.cadence.max(Cadence::Once) } else { self.cadence }
    }
}

#[derive(Default)]
pub struct Scopes(Vec<Scope>);

impl Scopes {
    pub fn add(&mut self, mut scope: Scope) -> ScopeId {
        scope.inherited = self.cadence_around(&scope);
        self.0.push(scope);
        ScopeId(self.0.len() as u32 - 1)
    }

    pub fn get(&self, id: ScopeId) -> &Scope {
        &self.0[id.0 as usize]
    }

    pub fn get_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.0[id.0 as usize]
    }

    /// The scope, then those around it.
    pub fn outward(&self, id: ScopeId) -> impl Iterator<Item = ScopeId> {
        successors(Some(id), |&inner| self.get(inner).parent).take(MAX_GUARDS)
    }

    pub fn guards(&self, id: ScopeId) -> impl Iterator<Item = &Scope> {
        self.outward(id).map(|id| self.get(id))
    }

    pub fn cadence(&self, id: ScopeId) -> Cadence {
        self.get(id).inherited.max(self.get(id).own_cadence())
    }

    fn cadence_around(&self, scope: &Scope) -> Cadence {
        let around = scope.parent.map_or(Cadence::Steady, |parent| self.cadence(parent));
        if scope.is_update && around == Cadence::Unsure { Cadence::Steady } else { around }
    }

    /// Passes down what was learnt of each scope after those inside it had been walked.
    pub fn settle(&mut self) {
        for index in 0..self.0.len() {
            self.0[index].inherited = self.cadence_around(&self.0[index]);
        }
    }

    /// Its own test is no reason to doubt that it runs frame after frame.
    pub fn mark_lasting(&mut self, id: ScopeId) {
        if self.get(id).cadence == Cadence::Unsure {
            self.get_mut(id).cadence = Cadence::Steady;
        }
    }

    pub fn mark_once(&mut self, id: ScopeId) {
        self.get_mut(id).cadence = Cadence::Once.max(self.get(id).cadence);
    }
}

/// How often a condition comes out as `holds`.
pub fn cadence(values: &Values, condition: Value, holds: bool) -> Cadence {
    Judge { values, depth: 0 }.cadence(condition, holds)
}

#[derive(Clone, Copy)]
struct Judge<'v> {
    values: &'v Values,
    depth: u32,
}

impl Judge<'_> {
    fn cadence(self, condition: Value, holds: bool) -> Cadence {
        let (summary, inner) = (&self.values[condition], Self { depth: self.depth + 1, ..self });
        match summary.node {
            _ if self.depth > MAX_LOGIC => Cadence::Unsure,
            Node::Stored(..) if summary.meaning.contains(Meaning::GROUND) => Cadence::Steady,
            Node::Stored(_, stored) => self.cadence(stored, holds).max(named(summary, holds)),
            Node::Not(opposite) => self.cadence(opposite, !holds),
            Node::Test(operator @ (Operator::And | Operator::Or), a, b) => {
                let (first, second) = (inner.cadence(a, holds), inner.cadence(b, holds));
                if (operator == Operator::And) != holds {
                    first.min(second)
                } else if self.is_memory(a) != self.is_memory(b) {
                    Cadence::Once.max(first).max(second)
                } else {
                    first.max(second)
                }
            }
            Node::Test(operator, a, b) => inner.comparison(operator, [a, b], holds),
            _ => flag(summary, holds),
        }
    }

    /// A flag from the frame before, as in `down && !was_down`.
    fn is_memory(self, value: Value) -> bool {
        let summary = &self.values[value];
        let is_bound = matches!(summary.node, Node::Test(Operator::Less | Operator::Greater, ..));
        summary.meaning.contains(Meaning::PREVIOUS) && !is_bound
    }

    fn comparison(self, operator: Operator, [a, b]: [Value; 2], holds: bool) -> Cadence {
        let (left, right) = (&self.values[a], &self.values[b]);
        if matches!(left.node, Node::Number(_)) && !matches!(right.node, Node::Number(_)) {
            return self.comparison(operator.mirrored(), [b, a], holds);
        }
        let (origin, meaning) = (left.origin | right.origin, left.meaning | right.meaning);
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let is_equal = is_equality && (operator == Operator::Equal) == holds;
        let is_greater = !is_equality && (operator == Operator::Greater) == holds;
        let is_timer = left.meaning.intersects(Meaning::TIME | Meaning::TIMER)
            || (left.order != Some(0) && !left.meaning.intersects(Meaning::MOTION));
        let is_counted = left.origin.intersects(Origin::REMAINDER | Origin::STEPPED);
        let is_literal = |number| matches!(right.node, Node::Number(found) if found == number);
        let is_roll = origin.contains(Origin::RANDOM) && !is_timer;
        match () {
            _ if is_roll && holds => Cadence::Once,
            _ if is_roll => Cadence::Steady,
            _ if is_equal && origin.contains(Origin::REMAINDER) => Cadence::Once,
            _ if is_equal && is_counted && is_literal(0.0) => Cadence::Unsure,
            _ if is_equal && is_counted && right.constant.is_some() => Cadence::Once,
            // Two things meet, or none is left.
            _ if is_equal && (left.meaning & right.meaning).contains(Meaning::POSE) => {
                Cadence::Unsure
            }
            _ if is_equal && is_literal(0.0) && meaning.contains(Meaning::EXTENT) => {
                Cadence::Unsure
            }
            _ if is_equality && is_literal(0.0) => self.cadence(a, !is_equal),
            _ if is_equality && is_literal(1.0) => self.cadence(a, is_equal),
            _ if is_equality && meaning.contains(Meaning::PREVIOUS) && !is_equal => Cadence::Once,
            _ if is_equality => flag(left, is_equal).max(flag(right, is_equal)),
            _ if origin.intersects(Origin::PRESS | Origin::MOUSE_MOTION | Origin::OCCASION) => {
                Cadence::Once
            }
            _ if origin.contains(Origin::HELD) || meaning.contains(Meaning::INPUT) => {
                Cadence::Steady
            }
            // A timer that is still running.
            _ if is_timer && is_greater == self.values.is_zero(b) => Cadence::Steady,
            _ => Cadence::Unsure,
        }
    }
}

fn flag(summary: &Summary, holds: bool) -> Cadence {
    let occasional = Origin::CONTACT | Origin::MOUSE_MOTION | Origin::OCCASION;
    match summary.origin {
        _ if !holds || summary.meaning.contains(Meaning::GROUND) => Cadence::Steady,
        origin if origin.contains(Origin::PRESS) => match summary.node {
            // Some other line sets it from a press, but it may be a switch that stays on.
            Node::State(_) | Node::Either(..) => Cadence::Once,
            _ => Cadence::Press,
        },
        origin if origin.intersects(occasional) => Cadence::Once,
        origin if origin.contains(Origin::UNKNOWN) && !origin.contains(Origin::HELD) => {
            named(summary, holds).max(Cadence::Unsure)
        }
        _ => named(summary, holds),
    }
}

fn named(summary: &Summary, holds: bool) -> Cadence {
    let is_event = holds && summary.meaning.intersects(Meaning::EVENT | Meaning::CONTACT);
    if is_event { Cadence::Once } else { Cadence::Steady }
}
