//! Gives each expression its symbolic value.

use super::value::{Node, Origin, Value, Values};
use super::{Effect, Place, ScopeId, Term, Walker, expand};
use crate::Clock;
use crate::form::{Expr, ExprKind, Operator};
use crate::names::{Meaning, Reading, fold, is_component, reading_of_member};
use crate::project::{Engine, Uses};

impl<'a> Walker<'a> {
    pub fn evaluate(&mut self, expr: &'a Expr) -> Value {
        let value = self.value_of(expr);
        if !self.frame.is_transparent {
            self.flow.evaluated.push((self.site, expr, value));
        }
        value
    }

    pub fn evaluate_all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Value> {
        exprs.into_iter().map(|expr| self.evaluate(expr)).collect()
    }

    fn value_of(&mut self, expr: &'a Expr) -> Value {
        let node = match &expr.kind {
            ExprKind::Number(number) => Node::Number(*number),
            ExprKind::Bool(truth) => Node::Number(f64::from(*truth)),
            ExprKind::Text(_) => return self.flow.values.opaque(Vec::new(), Origin::TEXT),
            ExprKind::Member(object, name) => return self.member_value(expr, object, name),
            ExprKind::Name(name) if name == "deltaTime" && self.is_p5_global(name) => {
                Node::Delta(Some(0.001))
            }
            ExprKind::Name(_) | ExprKind::This | ExprKind::Index(..) | ExprKind::Dereference(_) => {
                if let Some(place) = self.locate(expr) {
                    return self.read(place);
                }
                let mut parts = Vec::new();
                expr.for_each_child(|part| parts.push(part));
                Node::Opaque(self.evaluate_all(parts))
            }
            ExprKind::Call(call) => return self.call(call, expr),
            ExprKind::Negate(inner) => Node::Negative(self.evaluate(inner)),
            ExprKind::Not(inner) => {
                let inner = self.evaluate(inner);
                match *self.flow.values.bare(inner) {
                    Node::Number(truth) => Node::Number(f64::from(truth == 0.0)),
                    _ => Node::Not(inner),
                }
            }
            ExprKind::Binary(Operator::And, left, right) => {
                let condition = self.condition(left);
                let scope = self.scope_where(&condition, true);
                Node::Test(Operator::And, condition.value, self.evaluate_in(scope, right))
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                return self.binary(*operator, left, right);
            }
            ExprKind::Choice(parts) => {
                let condition = self.condition(&parts[0]);
                let scopes = [true, false].map(|holds| self.scope_where(&condition, holds));
                let arms = [0, 1].map(|side| self.evaluate_in(scopes[side], &parts[side + 1]));
                return self.one_of(arms, scopes);
            }
            ExprKind::Record(fields) => {
                Node::Vector(self.evaluate_all(fields.iter().map(|(_, part)| part)))
            }
            ExprKind::Function(_) => Node::Opaque(Vec::new()),
            ExprKind::Other(parts) => {
                let parts = self.evaluate_all(parts);
                return self.flow.values.opaque(parts, Origin::UNKNOWN);
            }
        };
        self.flow.values.add(node)
    }

    fn is_p5_global(&self, name: &str) -> bool {
        let is_hidden = self.file().declares(name) || self.frame.locals.contains(name);
        self.flow.project.engine == Engine::P5 && !is_hidden
    }

    fn evaluate_in(&mut self, scope: ScopeId, expr: &'a Expr) -> Value {
        let outer = std::mem::replace(&mut self.scope, scope);
        let value = self.evaluate(expr);
        self.scope = outer;
        value
    }

    fn member_value(&mut self, expr: &'a Expr, object: &'a Expr, name: &str) -> Value {
        let language = self.file().language;
        if let Some(reading) = reading_of_member(object, name, language) {
            return self.reading(reading);
        }
        let is_derived = matches!(name, "normalized" | "magnitude" | "sqrMagnitude")
            || matches!(name, "TotalSeconds" | "TotalMilliseconds" | "Milliseconds");
        if ["ZERO", "zero", "Zero", "ZeroVector"].contains(&name) {
            return self.flow.values.number(0.0);
        } else if name.eq_ignore_ascii_case("one") {
            let one = self.flow.values.number(1.0);
            return self.flow.values.add(Node::Vector(vec![one; 3]));
        }
        let is_reading = match &object.kind {
            ExprKind::Member(outer, name) => reading_of_member(outer, name, language).is_some(),
            _ => false,
        };
        if !is_derived
            && !is_reading
            && let Some(place) = self.locate(expr)
        {
            return self.read(place);
        }
        let whole = self.evaluate(object);
        if is_component(name) {
            return self.flow.memory.component(whole, name, &mut self.flow.values);
        }
        self.maths(&fold(name), &[whole], expr.span).unwrap_or_else(|| {
            let meaning = Meaning::of(name);
            self.flow.values.add_with(Node::Opaque(vec![whole]), |summary| {
                summary.meaning = meaning;
                summary.order = summary.order.filter(|_| meaning != Meaning::DELTA);
            })
        })
    }

    pub fn reading(&mut self, reading: Reading) -> Value {
        let (node, origin) = match reading {
            Reading::Delta(unit) => (Node::Delta(unit), Origin::empty()),
            Reading::Tick if self.clock == Clock::Fixed => {
                (Node::Delta(Some(1.0)), Origin::empty())
            }
            Reading::Tick => (Node::Opaque(Vec::new()), Origin::TICK),
            Reading::Clock(unit) => (Node::Clock(unit), Origin::CLOCK),
            Reading::MouseMotion => (Node::Opaque(Vec::new()), Origin::MOUSE_MOTION),
            Reading::MousePosition => (Node::Opaque(Vec::new()), Origin::MOUSE_POSITION),
            Reading::Press => (Node::Opaque(Vec::new()), Origin::PRESS),
            Reading::Held => (Node::Opaque(Vec::new()), Origin::HELD),
            Reading::RandomFraction => (Node::Fraction, Origin::RANDOM),
            Reading::Random => (Node::Opaque(Vec::new()), Origin::RANDOM),
        };
        self.flow.values.add_with(node, |summary| summary.origin |= origin)
    }

    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        let values = &mut self.flow.values;
        match operator {
            Operator::Add => values.add(Node::Sum(left, right)),
            Operator::Subtract => self.subtract(left, right),
            Operator::Multiply => self.multiply(left, right),
            Operator::Divide if is_own_length(values, left, right) => {
                values.direction(vec![left, right])
            }
            Operator::Divide => values.quotient(left, right),
            Operator::Remainder => {
                let modulus = values[right].constant;
                values.add_with(Node::Wrapped(left, modulus), |summary| {
                    summary.origin |= Origin::REMAINDER
                })
            }
            Operator::Other => values.opaque(vec![left, right], Origin::UNKNOWN),
            // `speed || 5` is a default, and `ready and 5 or 0` is a choice.
            Operator::Or if values[right].constant.is_some() => values.either(left, right),
            _ => values.add(Node::Test(operator, left, right)),
        }
    }

    fn multiply(&mut self, left: Value, right: Value) -> Value {
        let values = &self.flow.values;
        let is_timed_mouse = |motion: Value, time: Value| {
            let has_motion = |term: &Term| {
                let mut factors = term.factors.iter();
                !term.origin.contains(Origin::HELD)
                    && factors.any(|factor| is_always_motion(values, factor.value))
            };
            (values[motion].order, values[time].order) == (Some(0), Some(1))
                && !matches!(values.bare(time), Node::Turn(_))
                && values[motion].origin.contains(Origin::MOUSE_MOTION)
                && expand(values, motion).iter().all(|it| has_motion(it) || it.coefficient == 0.0)
        };
        if is_timed_mouse(left, right) || is_timed_mouse(right, left) {
            self.observe(None, Effect::TimedMouse);
        }
        self.flow.values.add(Node::Product(left, right))
    }

    /// A reading less its copy from the frame before is how far it moved in this frame.
    fn subtract(&mut self, left: Value, right: Value) -> Value {
        let values = &self.flow.values;
        let (now, before) = (&values[left], &values[right]);
        let is_copy = before.meaning.contains(Meaning::PREVIOUS);
        let is_pointer =
            now.origin.contains(Origin::MOUSE_POSITION) || now.meaning.contains(Meaning::POINTER);
        let is_renewed = || {
            let uses = |&place: &Place| self.flow.memory[place].facts.uses;
            values.states_in(right).iter().any(|place| uses(place).contains(Uses::RENEWED))
        };
        match *values.bare(left) {
            // A copy that is not renewed may be of the last shot, so no fix can rely on it.
            Node::Clock(unit) if is_copy || is_renewed() => {
                let delta = Node::Delta(unit.filter(|_| is_renewed()));
                self.flow.values.add_with(delta, |summary| summary.origin |= Origin::CLOCK)
            }
            _ if is_copy && is_pointer => self.reading(Reading::MouseMotion),
            _ => self.flow.values.difference(left, right),
        }
    }
}

/// Whichever way its branches go, it is mouse motion or nothing. On another it may be a key's axis.
fn is_always_motion(values: &Values, value: Value) -> bool {
    let has_motion = |way: Value| values[way].origin.contains(Origin::MOUSE_MOTION);
    has_motion(value) && values.every_way(value, |way| has_motion(way) || values.is_zero(way))
}

/// `dx / sqrt(dx * dx + dy * dy)`, where `dx` is the gap between two things.
fn is_own_length(values: &Values, gap: Value, length: Value) -> bool {
    let reads = values[gap].reads;
    matches!((values.bare(gap), values.bare(length)), (Node::Sum(..), Node::Opaque(_)))
        && values[gap].order == Some(0)
        && reads.count_ones() > 1
        && values[length].reads & reads == reads
}
