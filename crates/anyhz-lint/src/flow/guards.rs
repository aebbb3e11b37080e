//! Branches: their conditions, and the signs that one ends its own condition and so runs once.

use super::memory::Place;
use super::scope::{Cadence, Scope, ScopeId, cadence};
use super::value::{MAX_SEARCHED, Node, Origin, Value};
use super::{Effect, TICK_SECONDS, Walker};
use crate::form::{Call, Expr, Operator, Statement, StatementKind, visit_calls};
use crate::names::{Meaning, fold, has_word, words};
use crate::project::{Uses, literal};

/// Calls between the start of a frame and a cap on its rate. A loop of ticks may be one deeper.
const MAX_PACING_DEPTH: usize = 2;

/// Words in the name of a function that answers an event.
#[rustfmt::skip]
const HAPPENINGS: [&str; 10] = [
    "destroyed", "died", "killed", "collected", "bonus", "pickup", "powerup", "impulse",
    "knockback", "recoil",
];

/// Words in the name of a call that is made at a hit or a timeout, and not while something lasts.
#[rustfmt::skip]
const OUTCOMES: [&str; 18] = [
    "free", "destroy", "despawn", "remove", "splice", "erase", "kill", "die", "play", "spawn",
    "instantiate", "instance", "emit", "reset", "explode", "shoot", "reflect", "bounce",
];

pub struct Condition {
    pub value: Value,
    tested: Vec<Place>,
}

impl<'a> Walker<'a> {
    pub fn condition(&mut self, expr: &'a Expr) -> Condition {
        let outer = self.tested.replace(Vec::new());
        let value = self.evaluate(expr);
        let mut tested = std::mem::replace(&mut self.tested, outer).unwrap_or_default();
        tested.extend(self.flow.values.states_in(value));
        tested.retain(|&place| !self.flow.memory[place].is_local);
        tested.sort_unstable();
        tested.dedup();
        tested.truncate(MAX_SEARCHED);
        if let Some(outer) = &mut self.tested {
            outer.extend(&tested);
        }
        Condition { value, tested }
    }

    /// The scope in which a condition has come out as `holds`.
    pub fn scope_where(&mut self, condition: &Condition, holds: bool) -> ScopeId {
        let scope = Scope {
            condition: Some(condition.value),
            holds,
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
                self.note_rolls_under(cadence(values, other, true), roll);
            }
            Node::Test(operator, ..) if operator.compares() => {
                self.observe(None, Effect::Roll { test })
            }
            _ => {}
        }
    }

    /// `wants_to_jump = random() < 0.01`, which may as well be a choice that is made once.
    pub fn note_stored_roll(&mut self, value: Value) {
        if self.flow.values[value].origin.contains(Origin::RANDOM) {
            self.note_rolls_under(Cadence::Unsure, value);
        }
    }

    fn note_rolls_under(&mut self, cadence: Cadence, test: Value) {
        let outer = self.scope;
        self.scope = self.flow.scopes.add(Scope::under(Some(outer), cadence));
        self.note_rolls(test);
        self.scope = outer;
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
        let meaning = self.flow.memory[place].meaning;
        let ends = |(scope, test): (&Scope, Value)| {
            (scope.cadence == Cadence::Unsure || is_settled && !meaning.contains(Meaning::VELOCITY))
                && !self.still_differs(test, scope.holds, value)
        };
        // After an early return there is a whole frame's work, which is bound to move something.
        let may_end = self.frame.branches > 0 || !meaning.intersects(Meaning::MOTION);
        // The time is noted under a test of the time, so as to wait from now.
        let is_clock = |value: Value| self.flow.values[value].origin.contains(Origin::CLOCK);
        let restarts = matches!(self.flow.values.bare(value), Node::Clock(_))
            && self.flow.scopes.get(self.scope).condition.is_some_and(is_clock)
            && self.scope != self.frame.scope;
        if restarts || may_end && self.guards_on(place).any(ends) {
            self.flow.scopes.get_mut(self.scope).ends_itself = true;
        }
    }

    /// `state = RUNNING` does not end `state != DEAD`, nor `moving = true` a test of `moving`.
    fn still_differs(&self, test: Value, holds: bool, value: Value) -> bool {
        let values = &self.flow.values;
        let &Node::Test(operator, _, barred) = values.bare(test) else {
            let is_flag = matches!(values.bare(test), Node::State(_));
            return is_flag && values[value].constant == Some(f64::from(holds));
        };
        let is_other = match (values.bare(barred), values.bare(value)) {
            (Node::Number(barred), _) => values[value].constant.is_some_and(|new| new != *barred),
            (&Node::State(barred), &Node::State(new)) => {
                let is_case = |place| !self.flow.memory[place].facts.uses.contains(Uses::VARIES);
                barred != new && is_case(barred) && is_case(new)
            }
            _ => false,
        };
        is_other && operator == if holds { Operator::Unequal } else { Operator::Equal }
    }

    /// A timer that has run out is put back by its period, or a direction or a flag is reversed.
    pub fn note_step(&mut self, place: Place, value: Value) {
        let (about, values) = (&self.flow.memory[place], &self.flow.values);
        let is_timer = about.facts.uses.contains(Uses::CLOCKED)
            && !about.meaning.intersects(Meaning::MOTION)
            && matches!(*values.bare(value), Node::Sum(_, step)
                if values[step].order == Some(0) || values[step].constant.is_some());
        let is_reversal = match *values.bare(value) {
            Node::Negative(_) | Node::Not(_) => true,
            Node::Product(a, b) => [a, b].iter().any(|&side| {
                matches!(values[side].node, Node::Negative(_))
                    || values[side].constant.is_some_and(|factor| factor < 0.0)
            }),
            _ => false,
        };
        let is_ended = |(_, test): (&Scope, Value)| {
            is_timer || is_reversal || values[test].origin.contains(Origin::CLOCK)
        };
        let scope = self.flow.scopes.get(self.scope);
        let is_velocity = scope.condition.is_some() && about.meaning.contains(Meaning::VELOCITY);
        let is_bounce = is_reversal && (is_velocity || scope.cadence == Cadence::Unsure);
        if is_reversal && scope.condition.is_some() {
            self.flow.reversals.push((place, self.scope));
        }
        // `flags |= CROUCHED` sets a flag as surely as `crouched = true`.
        if matches!(values.bare(value), Node::Test(..)) {
            self.note_overwrite(place, value);
        } else if is_bounce || self.guards_on(place).any(is_ended) {
            self.flow.scopes.mark_once(self.scope);
        } else if self.counts_down(place, value) {
            self.flow.scopes.mark_lasting(self.scope);
        }
    }

    /// A branch that only adds one to what it tests goes on until the count is reached.
    pub fn note_count(&mut self, scope: ScopeId, block: &'a [Statement]) {
        if let [Statement { kind: StatementKind::Assign { target, operator, value }, .. }] = block
            && matches!(operator, Some(Operator::Add | Operator::Subtract))
            && literal(value) == Some(1.0)
            && let Some(count) = self.locate(target)
            && self.flow.scopes.get(scope).tested.contains(&count)
            && !self.flow.memory[count].meaning.contains(Meaning::TALLY)
        {
            self.flow.scopes.mark_lasting(scope);
            self.flow.scopes.get_mut(scope).only_counts = true;
        }
    }

    /// `if left > 0 { left -= 2; .. }` goes on for as many frames as it takes.
    fn counts_down(&self, place: Place, value: Value) -> bool {
        let (scope, values) = (self.flow.scopes.get(self.scope), &self.flow.values);
        let is_against_zero =
            |test| matches!(*values.bare(test), Node::Test(_, _, bound) if values.is_zero(bound));
        let &Node::Sum(_, step) = values.bare(value) else { return false };
        scope.tested.contains(&place)
            && scope.condition.is_some_and(is_against_zero)
            && !self.flow.memory[place].meaning.contains(Meaning::TALLY)
            && values[step].constant.is_some_and(|step| step < 0.0 && step.fract() == 0.0)
    }

    /// A call that restarts what a condition read, removes something, or marks an occasion.
    pub fn note_call(&mut self, call: &'a Call) {
        let scope = self.flow.scopes.get(self.scope);
        if scope.condition.is_none() || scope.cadence >= Cadence::Once {
            return;
        }
        let is_restart =
            has_word(&call.name, &["start", "restart", "reset", "stop", "clear", "pop"]);
        // An animation is asked for in every frame that it is to go on.
        let is_animation =
            has_word(&call.name, &["play"]) && fold(call.receiver_name()).contains("anim");
        let is_occasion =
            self.is_branch(self.scope) && has_word(&call.name, &OUTCOMES) && !is_animation;
        let restarted = call.receiver.as_ref().filter(|_| is_restart);
        let restarted = restarted.and_then(|object| self.locate_object(object, ""));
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
        // `if !game_over` holds for most of a game.
        let scope = self.flow.scopes.get(self.scope);
        let is_denial = |test| matches!(self.flow.values.bare(test), Node::Not(_));
        let is_usual = verb == "spawn" && scope.holds && scope.condition.is_some_and(is_denial);
        let is_tested = self.frame.branches > u32::from(is_usual);
        match verb.as_str() {
            "new" | "init" | "initialize" | "constructor" => true,
            "hit" | "hurt" | "die" | "kill" | "damage" | "take" | "collect" | "spawn" | "respawn"
            | "create" | "add" | "reset" | "restart" | "setup" | "load" | "start" | "begin"
            | "enter" | "explode" | "destroy" | "on" | "trigger" | "toggle" | "land" | "bounce"
            | "resolve" => {
                is_tested && !Meaning::of(&call.name).intersects(is_routine)
            }
            _ => is_tested && has_word(&call.name, &HAPPENINGS),
        }
    }

    /// Its own condition is one that may not last, and not only a condition further out.
    fn is_branch(&self, id: ScopeId) -> bool {
        let (Scope { condition, tested, .. }, memory) =
            (self.flow.scopes.get(id), &self.flow.memory);
        let has_happened = |&flag: &Place| Meaning::of(&memory[flag].name) != memory[flag].meaning;
        condition.is_some_and(|test| cadence(&self.flow.values, test, true) == Cadence::Unsure)
            || tested.iter().filter(|&&flag| memory[flag].facts.stays_set()).any(has_happened)
    }

    /// A test that lets the game be updated once a frame's worth of time has passed.
    pub fn paces(&self, condition: &Expr, test: Value, block: &[Statement], repeats: bool) -> bool {
        let values = &self.flow.values;
        let is_timed = |value: Value| {
            let summary = &values[value];
            summary.order != Some(0) || summary.origin.contains(Origin::STEPPED)
        };
        let is_tick =
            |time: f64| TICK_SECONDS.contains(&time) || TICK_SECONDS.contains(&(time / 1e3));
        let is_frame = |side: Value| values[side].constant.is_some_and(is_tick);
        let is_named = |words: &[&str]| {
            condition.contains(|part| part.as_call().is_none() && part.has_word(words))
        };
        let is_due = || match *values.bare(test) {
            _ if repeats && is_named(&["lag", "accumulator", "accum", "ticks"]) => true,
            Node::Test(Operator::Less | Operator::Greater, a, b) if is_timed(a) || is_timed(b) => {
                is_frame(a)
                    || is_frame(b)
                    || is_named(&["fps", "frame", "step", "timestep", "tick", "dt"])
            }
            _ => false,
        };
        let mut updates = false;
        if self.stack.len() <= MAX_PACING_DEPTH + usize::from(repeats) && is_due() {
            visit_calls(block, &mut |call| {
                updates |= Meaning::of(&call.name).contains(Meaning::UPDATE)
            });
        }
        updates
    }
}
