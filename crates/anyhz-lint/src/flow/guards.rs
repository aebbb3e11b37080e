//! Branches: their conditions, and the signs that one ends its own condition and so runs once.

use super::memory::Place;
use super::scope::{Cadence, Scope, ScopeId, cadence};
use super::value::{Node, Origin, Value};
use super::{Effect, Walker};
use crate::Clock;
use crate::form::{Call, Expr, ExprKind, Operator, Statement, visit_calls};
use crate::names::{Meaning, fold, has_word, words};
use crate::project::Uses;

/// How much of a condition's history is searched for the variables that it reads.
const MAX_TESTED: usize = 48;

pub struct Condition {
    pub value: Value,
    tested: Vec<Place>,
}

impl<'a> Walker<'a> {
    pub fn condition(&mut self, expr: &'a Expr) -> Condition {
        let outer = self.tested.replace(Vec::new());
        let value = self.evaluate(expr);
        let mut tested = std::mem::replace(&mut self.tested, outer).unwrap_or_default();
        let mut pending = vec![value];
        for _ in 0..MAX_TESTED {
            match pending.pop().map(|value| &self.flow.values[value].node) {
                Some(Node::State(place)) => tested.push(*place),
                Some(node) => node.for_each_input(|input| pending.push(input)),
                None => break,
            }
        }
        tested.retain(|&place| !self.flow.memory[place].is_local);
        tested.sort_unstable();
        tested.dedup();
        tested.truncate(MAX_TESTED);
        if let Some(outer) = &mut self.tested {
            outer.extend(&tested);
        }
        Condition { value, tested }
    }

    /// The scope in which a condition has come out as `holds`.
    pub fn scope_where(&mut self, condition: &Condition, holds: bool) -> ScopeId {
        let scope = Scope {
            condition: Some(condition.value),
            tested: condition.tested.clone(),
            ..Scope::under(Some(self.scope), cadence(&self.flow.values, condition.value, holds))
        };
        self.flow.scopes.add(scope)
    }

    /// Records each comparison with a random number that the rest of a condition lets be made.
    pub fn note_rolls(&mut self, test: Value) {
        let values = &self.flow.values;
        match *values.bare(test) {
            _ if !values[test].origin.contains(Origin::RANDOM) => {}
            Node::Test(Operator::And, a, b) => {
                let (roll, other) =
                    if values[b].origin.contains(Origin::RANDOM) { (b, a) } else { (a, b) };
                let (outer, cadence) = (self.scope, cadence(values, other, true));
                self.scope = self.flow.scopes.add(Scope::under(Some(outer), cadence));
                self.note_rolls(roll);
                self.scope = outer;
            }
            Node::Test(operator, ..) if operator.compares() => {
                self.observe(None, Effect::Roll { test })
            }
            _ => {}
        }
    }

    /// The conditions around this statement that read a place.
    fn guards_on(&self, place: Place) -> impl Iterator<Item = (&Scope, Value)> {
        let reads = move |scope: &&Scope| {
            scope.tested.iter().any(|&tested| self.flow.memory.overlap(tested, place))
        };
        let guards = self.flow.scopes.guards(self.scope).filter(reads);
        guards.filter_map(|scope| Some((scope, scope.condition?)))
    }

    /// A flag is cleared, a timer is wound up again, or a position is put back in bounds.
    pub fn note_overwrite(&mut self, place: Place, value: Value) {
        let summary = &self.flow.values[value];
        let is_settled = summary.constant.is_some() || !summary.origin.contains(Origin::UNKNOWN);
        let is_velocity = self.flow.memory[place].meaning.contains(Meaning::VELOCITY);
        let ends = |(scope, _): (&Scope, Value)| {
            scope.cadence == Cadence::Unsure || (is_settled && !is_velocity)
        };
        if self.guards_on(place).any(ends) {
            self.flow.scopes.mark_once(self.scope);
        }
    }

    /// A timer that has run out is put back by its period, or a direction is reversed.
    pub fn note_step(&mut self, place: Place, value: Value) {
        let (about, values) = (&self.flow.memory[place], &self.flow.values);
        let is_timer = about.facts.uses.contains(Uses::CLOCKED)
            && !about.meaning.intersects(Meaning::MOTION)
            && match *values.bare(value) {
                Node::Sum(_, step) => {
                    values[step].order == Some(0) || values[step].constant.is_some()
                }
                _ => false,
            };
        let is_reversal = match *values.bare(value) {
            Node::Negative(_) | Node::Not(_) => true,
            Node::Product(a, b) => [a, b].iter().any(|&side| {
                matches!(values[side].node, Node::Negative(_))
                    || values[side].constant < Some(0.0) && values[side].constant.is_some()
            }),
            _ => false,
        };
        let is_deadline =
            |(_, test): (&Scope, Value)| is_timer || values[test].origin.contains(Origin::CLOCK);
        let is_bounce = is_reversal && self.flow.scopes.get(self.scope).cadence == Cadence::Unsure;
        if is_bounce || self.guards_on(place).any(is_deadline) {
            self.flow.scopes.mark_once(self.scope);
        } else if self.counts_down(place, value) {
            self.flow.scopes.mark_lasting(self.scope);
        }
    }

    /// `if left > 0 { left -= 2; .. }` goes on for as many frames as it takes.
    fn counts_down(&self, place: Place, value: Value) -> bool {
        let (scope, values) = (self.flow.scopes.get(self.scope), &self.flow.values);
        let is_against_zero =
            |test| matches!(*values.bare(test), Node::Test(_, _, bound) if values.is_zero(bound));
        let is_step_down = |step: f64| step < 0.0 && step.fract() == 0.0;
        scope.tested.contains(&place)
            && scope.condition.is_some_and(is_against_zero)
            && !self.flow.memory[place].meaning.contains(Meaning::TALLY)
            && matches!(*values.bare(value), Node::Sum(_, step) if values[step].constant.is_some_and(is_step_down))
    }

    /// A call that restarts what a condition read, removes something, or marks an occasion.
    pub fn note_call(&mut self, call: &'a Call) {
        let scope = self.flow.scopes.get(self.scope);
        if scope.condition.is_none() || scope.cadence >= Cadence::Once {
            return;
        }
        let removals = ["free", "destroy", "despawn", "remove", "splice", "erase", "kill", "die"];
        let occasions = [
            "play",
            "spawn",
            "instantiate",
            "instance",
            "emit",
            "reset",
            "explode",
            "shoot",
            "reflect",
            "bounce",
        ];
        let is_unsure = scope.cadence == Cadence::Unsure && self.is_branch(self.scope);
        let is_restart =
            has_word(&call.name, &["start", "restart", "reset", "stop", "clear", "pop"]);
        let is_occasion =
            is_unsure && (has_word(&call.name, &removals) || has_word(&call.name, &occasions));
        let restarted = call
            .receiver
            .as_ref()
            .filter(|_| is_restart)
            .and_then(|object| self.locate_object(object, ""));
        let was_tested = |object| {
            let is_part = |&tested: &Place| self.flow.memory.lineage(tested).any(|up| up == object);
            self.flow.scopes.guards(self.scope).any(|scope| scope.tested.iter().any(is_part))
        };
        let restarted = restarted.filter(|&object| self.flow.memory[object].parent.is_some());
        if is_occasion || restarted.is_some_and(was_tested) {
            self.flow.scopes.mark_once(self.scope);
        }
    }

    /// A call whose verb says that it happens once, made under a test that does not say so itself.
    #[rustfmt::skip]
    pub fn is_occasion(&self, call: &Call) -> bool {
        let verb = words(&call.name).next().map(fold).unwrap_or_default();
        let is_routine = Meaning::UPDATE | Meaning::MOTION | Meaning::PACE | Meaning::INPUT;
        let is_tested = self.frame.branches > 0;
        match verb.as_str() {
            "new" | "init" | "initialize" | "constructor" => true,
            "hit" | "hurt" | "die" | "kill" | "damage" | "take" | "collect" | "spawn" | "respawn"
            | "create" | "add" | "reset" | "restart" | "setup" | "load" | "start" | "begin"
            | "enter" | "explode" | "destroy" | "on" | "trigger" | "toggle" | "land" | "bounce"
            | "resolve" => {
                is_tested && !Meaning::of(&call.name).intersects(is_routine)
            }
            _ => is_tested && has_word(&call.name, &["destroyed", "died", "killed", "collected"]),
        }
    }

    /// Its own condition is one that may not last, and not only a condition further out.
    fn is_branch(&self, id: ScopeId) -> bool {
        let condition = self.flow.scopes.get(id).condition;
        condition.is_some_and(|test| cadence(&self.flow.values, test, true) == Cadence::Unsure)
    }

    /// The clock of a block that a loop lets run when a frame's worth of time has passed.
    pub fn pacing(&self, condition: &Expr, test: Value, block: &[Statement]) -> Option<Clock> {
        let values = &self.flow.values;
        let &Node::Test(Operator::Less | Operator::Greater, a, b) = values.bare(test) else {
            return None;
        };
        let is_time = |side: Value| {
            values[side].order != Some(0) || values[side].origin.contains(Origin::STEPPED)
        };
        // From 24 to 250 Hz, in seconds or in milliseconds.
        let is_frame = |side: Value| {
            values[side]
                .constant
                .is_some_and(|t| (0.004..0.042).contains(&t) || (4.0..42.0).contains(&t))
        };
        let names_a_frame = |part: &Expr| {
            matches!(part.kind, ExprKind::Name(_) | ExprKind::Member(..))
                && part.last_name().is_some_and(|name| {
                    has_word(name, &["fps", "frame", "step", "timestep", "tick", "dt"])
                })
        };
        let mut updates = false;
        if self.stack.len() <= 2 && (is_time(a) || is_time(b)) {
            visit_calls(block, &mut |call| {
                updates |= Meaning::of(&call.name).contains(Meaning::UPDATE)
            });
        }
        (updates && (is_frame(a) || is_frame(b) || condition.contains(names_a_frame)))
            .then_some(self.clock)
    }
}
