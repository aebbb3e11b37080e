//! Walks blocks, branches and loops.

use super::memory::Place;
use super::scope::{Cadence, Scope, ScopeId, cadence};
use super::value::{Node, Origin, Value};
use super::{Site, SiteId, Walker};
use crate::Clock;
use crate::form::{Expr, ExprKind, Name, Operator, Repeat, Statement, StatementKind};
use crate::language::Language;
use crate::names::{Meaning, has_word, is_canvas, is_drawing};

/// How one side of a branch came out.
struct Outcome {
    writes: Vec<(Place, Value)>,
    /// The scope at its end, unless it leaves the block that the branch is in.
    end: Option<ScopeId>,
}

impl<'a> Walker<'a> {
    /// Returns whether the end of the block is reached.
    pub fn block(&mut self, block: &'a [Statement]) -> bool {
        let locals = self.frame.locals.mark();
        let mut rest = block;
        let mut goes_on = true;
        while let (true, [statement, after @ ..]) = (goes_on, rest) {
            // What follows a `return` in C# is another branch of an `#if`.
            let has_twin = self.file().language == Language::CSharp
                && matches!(statement.kind, StatementKind::Return(_))
                && !after.is_empty();
            goes_on = self.statement(statement, after) || has_twin;
            rest = after;
        }
        self.frame.locals.rewind(locals);
        goes_on
    }

    fn statement(&mut self, statement: &'a Statement, after: &'a [Statement]) -> bool {
        let site = self.begin(statement);
        let mut goes_on = true;
        match &statement.kind {
            StatementKind::Let(variable, expr) => {
                let value = match expr {
                    Some(expr) => self.evaluate(expr),
                    None => self.flow.values.number(0.0),
                };
                let source = expr.as_ref().and_then(|expr| self.source_of(expr));
                self.declare(variable, value, source);
            }
            StatementKind::Assign { target, operator, value } => {
                self.assign(target, *operator, value)
            }
            StatementKind::Evaluate(expr) => self.perform(expr),
            StatementKind::If { condition, then, otherwise } => {
                return self.branch(site, condition, [then, otherwise], after);
            }
            // It outlasts this frame, and is walked by itself.
            StatementKind::Loop(_, body) if self.own_frames.contains(&body.as_ptr()) => {}
            StatementKind::Loop(Repeat::While(condition), body) => self.while_loop(condition, body),
            StatementKind::Loop(Repeat::Each(names, items), body) => {
                self.each_loop(names.iter(), items, body);
            }
            StatementKind::Return(expr) => {
                expr.iter().for_each(|expr| self.give_back(expr));
                goes_on = false;
            }
            StatementKind::Leave => goes_on = false,
        }
        self.end(site);
        goes_on
    }

    fn begin(&mut self, statement: &'a Statement) -> Option<SiteId> {
        if self.frame.is_transparent {
            return None;
        }
        let (start, delta) = (self.flow.evaluated.len(), self.delta_in_scope());
        self.site = SiteId(self.flow.sites.len() as u32);
        self.flow.sites.push(Site {
            function: self.frame.function,
            statement,
            scope: self.scope,
            function_scope: self.frame.scope,
            clock: self.clock,
            hz: self.hz,
            delta,
            id: self.site,
            caller: self.frame.caller,
            evaluated: start..start,
        });
        Some(self.site)
    }

    fn end(&mut self, site: Option<SiteId>) {
        if let Some(SiteId(index)) = site {
            self.flow.sites[index as usize].evaluated.end = self.flow.evaluated.len();
        }
    }

    fn assign(&mut self, target: &'a Expr, operator: Option<Operator>, expr: &'a Expr) {
        let mut value = self.evaluate(expr);
        if let Some(operator) = operator {
            let old = self.evaluate(target);
            value = self.binary(operator, old, value);
        } else if let ExprKind::Name(_) = target.kind {
            let source = self.source_of(expr);
            self.rebind(target, source);
        }
        let targets = match &target.kind {
            ExprKind::Record(parts) => parts.iter().map(|(_, part)| part).collect(),
            _ => vec![target],
        };
        if targets.len() > 1 {
            value = self.flow.values.opaque(vec![value], Origin::UNKNOWN);
        }
        for target in targets {
            if let Some(place) = self.locate(target) {
                if !self.flow.memory[place].is_local {
                    self.note_stored_roll(value);
                }
                self.store(place, value);
            }
        }
    }

    fn give_back(&mut self, expr: &'a Expr) {
        let mut value = self.evaluate(expr);
        let (values, scopes) = (&mut self.flow.values, &self.flow.scopes);
        let is_occasional =
            scopes.cadence(self.scope) > scopes.cadence(self.frame.scope).max(Cadence::Unsure);
        if is_occasional && !values.is_zero(value) {
            value =
                values.add_with(Node::Like(value), |summary| summary.origin |= Origin::OCCASION);
        } else if !self.frame.is_transparent && !matches!(values[value].node, Node::State(_)) {
            // A test is judged by its parts: `!is_colliding()` is no collision.
            let is_test = matches!(values.bare(value), Node::Test(..) | Node::Not(_));
            value = values.add_with(Node::Stored(self.site, value), |summary| {
                summary.meaning.remove(if is_test { Meaning::CONTACT } else { Meaning::empty() });
            });
        }
        self.frame.returned =
            Some(self.frame.returned.map_or(value, |other| values.either(other, value)));
    }

    fn branch(
        &mut self,
        site: Option<SiteId>,
        expr: &'a Expr,
        arms: [&'a [Statement]; 2],
        after: &'a [Statement],
    ) -> bool {
        let condition = self.condition(expr);
        self.end(site);
        let is_early_exit =
            matches!(arms[0].last().map(|last| &last.kind), Some(StatementKind::Return(_)));
        let is_choice = !matches!(arms[1], [] | [Statement { kind: StatementKind::If { .. }, .. }]);
        // A roll that picks what to draw changes nothing that lasts.
        let is_skip = matches!(arms[0], [Statement { kind: StatementKind::Leave, .. }]);
        if !is_choice && !only_draws(if is_skip { after } else { arms[0] }) {
            self.note_rolls(condition.value);
        }
        if let Node::Number(known) = *self.flow.values.bare(condition.value) {
            return self.block(arms[usize::from(known == 0.0)]);
        }
        // A cap on the frame rate does not make what it lets through any less of a frame.
        if arms[1].is_empty()
            && self.paces(expr, condition.value, if is_early_exit { after } else { arms[0] }, false)
        {
            self.hz = None;
            return is_early_exit || self.block(arms[0]);
        }
        let scopes = [true, false].map(|holds| self.scope_where(&condition, holds));
        (0..2).for_each(|side| self.note_count(scopes[side], arms[side]));
        let newest = self.flow.memory.next_place();
        self.frame.branches += 1;
        let [yes, no] = [0, 1].map(|side| self.arm(scopes[side], arms[side], newest));
        self.frame.branches -= 1;
        match (yes.end, no.end) {
            (Some(_), Some(_)) => self.merge([yes.writes, no.writes], scopes),
            (Some(end), None) => self.resume(end, yes.writes),
            (None, Some(end)) => self.resume(end, no.writes),
            (None, None) => return false,
        }
        true
    }

    /// Walks a block and takes back its writes.
    fn arm(&mut self, scope: ScopeId, block: &'a [Statement], newest: Place) -> Outcome {
        let (outer, mark) = (std::mem::replace(&mut self.scope, scope), self.flow.memory.mark());
        let end = self.block(block).then_some(self.scope);
        self.scope = outer;
        Outcome { writes: self.take_back(mark, newest), end }
    }

    /// Writes to locals from `newest` on are dropped.
    fn take_back(&mut self, mark: usize, newest: Place) -> Vec<(Place, Value)> {
        let memory = &mut self.flow.memory;
        let mut writes = memory.undo(mark, &mut self.flow.values);
        writes.retain(|&(place, _)| {
            !memory[place].is_local || memory.lineage(place).any(|up| up < newest)
        });
        writes
    }

    /// Walks the body of a function. What follows an early `return` may not have been done.
    pub fn body(&mut self, body: &'a [Statement]) {
        let (outer, newest) = (self.scope, self.flow.memory.next_place());
        let mark = self.flow.memory.mark();
        self.block(body);
        if self.scope != outer {
            let (rest, writes) = (self.scope, self.take_back(mark, newest));
            self.scope = outer;
            self.merge([writes, Vec::new()], [rest, outer]);
        }
    }

    /// One side left early, so the rest of the block is under the condition of the other.
    fn resume(&mut self, scope: ScopeId, writes: Vec<(Place, Value)>) {
        self.scope = scope;
        writes.into_iter().for_each(|(place, value)| self.flow.memory.write(place, value));
    }

    fn merge(&mut self, sides: [Vec<(Place, Value)>; 2], scopes: [ScopeId; 2]) {
        let mut places: Vec<_> = sides.iter().flatten().map(|&(place, _)| place).collect();
        places.sort_unstable();
        places.dedup();
        let mut merged = Vec::with_capacity(places.len());
        for place in places {
            let (memory, values) = (&mut self.flow.memory, &mut self.flow.values);
            let held = sides.each_ref().map(|writes| memory.read_after(writes, place, values));
            merged.push((place, self.one_of(held, scopes)));
        }
        merged.into_iter().for_each(|(place, value)| self.flow.memory.write(place, value));
    }

    /// The value after a branch. One that is zero but for an occasional side is occasional itself.
    pub fn one_of(&mut self, [a, b]: [Value; 2], scopes: [ScopeId; 2]) -> Value {
        let outer = self.flow.scopes.cadence(self.scope).max(Cadence::Unsure);
        let is_rare = |scope| self.flow.scopes.cadence(scope) > outer;
        let values = &self.flow.values;
        let is_delta = |side| matches!(values.bare(side), Node::Delta(_));
        // The game pauses by making its `dt` zero.
        if is_delta(a) && values.is_zero(b) || is_delta(b) && values.is_zero(a) {
            self.flow.own_clocks.insert(self.frame.function.file);
        }
        if let Some(same) = self.without_clamp([a, b], scopes[0]).or((a == b).then_some(a)) {
            return same;
        }
        let is_occasional =
            (is_rare(scopes[0]) && values.is_zero(b)) || (is_rare(scopes[1]) && values.is_zero(a));
        // A number that is drawn now and then, and kept, is no roll of this frame's.
        let is_drawn = [a, b].map(|side| values[side].origin.contains(Origin::RANDOM));
        self.flow.values.add_with(Node::Either(a, b), |summary| {
            summary.origin |= if is_occasional { Origin::OCCASION } else { Origin::empty() };
            summary.origin.set(Origin::RANDOM, is_drawn == [true; 2]);
        })
    }

    /// `if x < 0 { x = 0 }` is a `max`, and leaves `x` as it is in any ordinary frame. So does any
    /// branch that puts a constant in place of `dt`. A test before a division is taken to pass.
    fn without_clamp(&self, [then, otherwise]: [Value; 2], scope: ScopeId) -> Option<Value> {
        let values = &self.flow.values;
        let is_delta =
            |time: Value| values[time].order == Some(1) && values[time].meaning == Meaning::DELTA;
        let test = values.bare(self.flow.scopes.get(scope).condition?);
        let is_clamp = matches!(*test, Node::Test(Operator::Less | Operator::Greater, tested, limit)
            if tested == otherwise && values[limit].constant == values[then].constant);
        let is_guarded_division = matches!(*values.bare(then), Node::Product(whole, by)
            if whole == otherwise && values.is_inverse(by) && values[by].constant.is_none());
        match (values[then].constant, values[otherwise].constant) {
            (None, None) if is_guarded_division && values[otherwise].order.is_none() => Some(then),
            (Some(_), None) if is_clamp || is_delta(otherwise) => Some(otherwise),
            (None, Some(_)) if is_delta(then) => Some(then),
            _ => None,
        }
    }

    /// A `while` within a frame catches up on fixed ticks, goes through a list, or else searches or
    /// drains a queue.
    fn while_loop(&mut self, expr: &'a Expr, body: &'a [Statement]) {
        let condition = self.condition(expr);
        let counts_ticks = expr.is_named("check_update_time");
        let pace = (self.clock, self.hz);
        let mut scope = Scope::under(Some(self.scope), Cadence::Steady);
        if counts_ticks || self.paces(expr, condition.value, body, true) {
            self.begin_ticks();
        } else if is_cursor(expr) {
            scope.repeats = true;
        } else {
            scope.cadence = Cadence::Once;
        }
        self.loop_body(scope, body);
        (self.clock, self.hz) = pace;
    }

    pub fn each_loop(
        &mut self,
        names: impl Iterator<Item = &'a Name>,
        items: &'a Expr,
        body: &'a [Statement],
    ) {
        let (value, pace) = (self.evaluate(items), (self.clock, self.hz));
        let is_ticking = self.paces(items, value, body, true);
        if is_ticking {
            self.begin_ticks();
        }
        let is_counted = matches!(self.flow.values.bare(value), Node::Test(..));
        let is_news = |part: &Expr| {
            part.meaning().intersects(Meaning::EVENT | Meaning::CONTACT)
                || part.has_word(&["read", "reader", "drain", "poll"])
        };
        // A list that a restart may have replaced is still there in every other frame.
        let values = &self.flow.values;
        let is_rare = |way| cadence(values, way, true) >= Cadence::Once;
        let is_news = items.contains(is_news)
            || !is_counted
                && is_rare(value)
                && values.every_way(value, |way| is_rare(way) || values.is_zero(way));
        let is_fresh = matches!(self.flow.values.bare(value), Node::Vector(_) | Node::Number(_))
            && !self.flow.values[value].origin.contains(Origin::STATE);
        let locals = self.frame.locals.mark();
        for name in names {
            if !is_counted && self.flow.values[value].origin.contains(Origin::MOUSE_MOTION) {
                self.declare_motion_event(name);
            } else {
                self.declare_item(name, is_fresh);
            }
        }
        let cadence = if is_news { Cadence::Once } else { Cadence::Steady };
        let scope = Scope { repeats: !is_ticking, ..Scope::under(Some(self.scope), cadence) };
        self.loop_body(scope, body);
        (self.clock, self.hz) = pace;
        self.frame.locals.rewind(locals);
    }

    fn begin_ticks(&mut self) {
        (self.clock, self.hz, self.has_own_ticks) = (Clock::Fixed, None, true);
    }

    fn loop_body(&mut self, scope: Scope, body: &'a [Statement]) {
        let (scope, newest) = (self.flow.scopes.add(scope), self.flow.memory.next_place());
        let writes = self.arm(scope, body, newest).writes;
        self.merge([writes, Vec::new()], [scope, self.scope]);
    }
}

/// `i--`, `i < count` or `it != end`.
fn is_cursor(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Binary(operator, left, _) if operator.compares() => is_cursor(left),
        ExprKind::Name(name) => has_word(name, &["i", "j", "it", "iter", "index", "idx"]),
        _ => false,
    }
}

fn only_draws(block: &[Statement]) -> bool {
    let draws = |statement: &Statement| match &statement.kind {
        StatementKind::Evaluate(Expr { kind: ExprKind::Call(call), .. }) => is_drawing(call),
        StatementKind::Assign {
            target: Expr { kind: ExprKind::Member(object, _), .. }, ..
        } => is_canvas(object),
        StatementKind::If { then, otherwise, .. } => {
            only_draws(then) && (otherwise.is_empty() || only_draws(otherwise))
        }
        StatementKind::Loop(_, body) => only_draws(body),
        _ => false,
    };
    let is_action = |statement: &&Statement| !matches!(statement.kind, StatementKind::Let(..));
    let mut actions = block.iter().filter(is_action).peekable();
    actions.peek().is_some() && actions.all(draws)
}
