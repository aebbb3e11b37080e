//! Walks the game's own functions, each as often as is needed and no more.

use std::mem;

use super::scope::{Cadence, Scope};
use super::value::{Order, Origin, Value};
use super::{Frame, Place, Walker};
use crate::Clock;
use crate::form::{
    Call, Expr, ExprKind, Function, Statement, StatementKind, Variable, visit_statements,
};
use crate::language::Language;
use crate::names::{Meaning, Reading, fold, has_word};
use crate::project::{Callees, Entry, FunctionId, MAX_OVERRIDES};

const MAX_CALL_DEPTH: usize = 12;

/// How often a function is walked for callers that look alike. Each wants what it sets and returns.
const MAX_VISITS: u32 = 2;

/// A formula this short is walked for every caller.
const MAX_FORMULA_STATEMENTS: usize = 6;

/// All that may change what is found in a function. With the flag, it stands for all its namesakes.
pub type Visit = (FunctionId, bool, Clock, Cadence, Vec<(Order, Origin)>);

/// A value, and the lasting place that it is, if any.
type Argument = (Value, Option<Place>);

impl<'a> Walker<'a> {
    pub fn enter(&mut self, entry: &Entry<'a>) {
        self.scope = self.flow.scopes.add(Scope::under(None, entry.cadence));
        self.frame = Frame::new(entry.function, self.scope);
        (self.clock, self.hz, self.stack) = (entry.clock, entry.hz, vec![entry.function]);
        self.reached.insert(entry.function);
        let function = self.flow.project.function(entry.function);
        let is_whole = std::ptr::eq(entry.body, &function.body[..]);
        for (index, parameter) in function.parameters.iter().enumerate().filter(|_| is_whole) {
            // LÖVE passes `love.draw` nothing, whatever it asks for.
            let is_delta =
                Meaning::of(&parameter.name) == Meaning::DELTA && function.owner != "love";
            let given = entry.arguments.get(index).copied().flatten();
            let is_any =
                |types: &[&str]| types.iter().any(|name| parameter.type_name.contains(name));
            let is_mouse = is_any(&["MouseMotion", "MouseWheel", "MouseScroll"]);
            let given = given.or(is_delta.then_some(Reading::Delta(None)));
            if let Some(reading) = given.or(is_mouse.then_some(Reading::MouseMotion)) {
                let value = self.reading(reading);
                self.declare(parameter, value, None);
            } else if is_any(&["Added<", "Changed<", "Reader<"]) {
                let value = self.flow.values.opaque(Vec::new(), Origin::OCCASION);
                self.declare(parameter, value, None);
            }
        }
        self.block(entry.body);
        self.flow.memory.rewind(0);
    }

    /// Walks the functions that a call may reach. `None` if the game has none.
    pub fn call_own(&mut self, call: &'a Call, operands: &[Value]) -> Option<Value> {
        let project = self.flow.project;
        let values = &operands[operands.len() - call.arguments.len()..];
        let callees = project.callees(self.frame.function, call);
        let (callees, is_dispatch) = match &callees {
            Callees::These(callees) => (&callees[..], false),
            Callees::Every(callees) => (*callees, true),
        };
        let first = *callees.first()?;
        let is_update = Meaning::of(&call.name).contains(Meaning::UPDATE);
        let is_temporary =
            !is_update && call.receiver.as_ref().is_some_and(|object| self.is_temporary(object));
        let is_plain = matches!(call.arguments.first(), Some(Expr { kind: ExprKind::This, .. }))
            && project.function(first).parameters.len() < values.len();
        let skipped = usize::from(is_plain);
        let mut arguments = self.arguments(&call.arguments[skipped..], &values[skipped..]);
        let mut result = None;
        if let [only] = *callees {
            let is_due = !is_temporary && self.may_visit(only, false, values);
            result = is_due.then(|| self.walk(only, &arguments)).flatten();
        } else if !is_temporary && (!is_dispatch || self.may_visit(first, true, values)) {
            // Most of them are not the one meant, and would take these numbers for something else.
            for (value, _) in arguments.iter_mut().filter(|_| is_dispatch) {
                if self.flow.values[*value].order != Some(1) {
                    *value = self.flow.values.unknown();
                }
            }
            self.walk_each(callees, &arguments);
        }
        let unknown = self.unknown_result(call, operands.to_vec());
        let named = &self.flow.values[unknown];
        let is_event =
            named.origin.contains(Origin::CONTACT) || named.meaning.contains(Meaning::EVENT);
        Some(result.filter(|_| !is_event).unwrap_or(unknown))
    }

    /// A call of a class's own method may reach those of the classes that derive from it. An empty
    /// one stands for all its namesakes.
    pub fn call_overrides(&mut self, call: &'a Call, values: &[Value]) {
        let project = self.flow.project;
        let namesakes = project.named(&call.name);
        if call.other_object().is_some() || namesakes.len() > MAX_OVERRIDES {
            return;
        }
        let is_placeholder = |id: &FunctionId| {
            id.file == self.frame.function.file && project.function(*id).is_placeholder()
        };
        let (class, is_empty) =
            (&project.function(self.frame.function).owner, namesakes.iter().any(is_placeholder));
        let is_override =
            |id: &FunctionId| is_empty || project.derives(project.function(*id), class);
        let overrides: Vec<_> = namesakes.iter().copied().filter(is_override).collect();
        self.call_each(&overrides, &call.arguments, values);
        // What any of them sets afresh is not known to last.
        for statement in overrides.iter().flat_map(|&id| &project.function(id).body) {
            if let StatementKind::Assign { target, operator: None, value } = &statement.kind
                && let ExprKind::Name(name) = &target.kind
                && !value.contains(|part| part.last_name() == Some(name))
                && let Some(place) = self.locate(target)
            {
                let unknown = self.flow.values.opaque(Vec::new(), Origin::UNKNOWN);
                self.store(place, unknown);
            }
        }
    }

    /// Walks the functions that a call reaches through a table, a variable or a signal.
    pub fn call_held(&mut self, call: &'a Call, values: &[Value]) {
        let project = self.flow.project;
        let file = self.frame.function.file;
        let (mut held, skipped) = match (call.name.as_str(), &call.receiver, &call.arguments[..]) {
            ("call", None, [name, ..]) => (project.named_in_text(file, name), 1),
            _ => project.holders.reached_by(file, call),
        };
        held.retain(|&id| call.name.is_empty() || project.function(id).name != call.name);
        self.call_each(&held, &call.arguments[skipped..], &values[skipped..]);
    }

    fn call_each(&mut self, callees: &[FunctionId], written: &'a [Expr], values: &[Value]) {
        if !callees.is_empty() {
            let arguments = self.arguments(written, values);
            self.walk_each(callees, &arguments);
        }
    }

    fn arguments(&mut self, written: &'a [Expr], values: &[Value]) -> Vec<Argument> {
        values.iter().zip(written).map(|(&value, expr)| (value, self.source_of(expr))).collect()
    }

    /// Walks functions of which only one is called, so that none sees what another wrote.
    fn walk_each(&mut self, callees: &[FunctionId], arguments: &[Argument]) {
        let values: Vec<_> = arguments.iter().map(|&(value, _)| value).collect();
        for &callee in callees {
            let mark = self.flow.memory.mark();
            if self.can_enter(callee) && self.visit_count(callee, false, &values) == 1 {
                self.walk(callee, arguments);
            }
            self.flow.memory.rewind(mark);
        }
    }

    /// An object that was made in this frame, so that its methods change nothing that lasts.
    fn is_temporary(&mut self, object: &'a Expr) -> bool {
        let is_local =
            self.locate_object(object, "").is_some_and(|place| self.flow.memory[place].is_local);
        let is_result = matches!(&object.kind, ExprKind::Call(call) if call.constructs);
        is_result || (is_local && self.flow.project.language != Language::GdScript)
    }

    fn may_visit(&mut self, function: FunctionId, is_dispatch: bool, arguments: &[Value]) -> bool {
        if is_dispatch {
            return self.stack.len() < MAX_CALL_DEPTH
                && self.visit_count(function, true, arguments) == 1;
        }
        let callee = self.flow.project.function(function);
        self.can_enter(function)
            && (self.visit_count(function, false, arguments) <= MAX_VISITS
                || is_getter(callee)
                || (!self.frame.is_transparent && is_formula(callee)))
    }

    /// A vector's own `add` changes whichever vector it is given, so says nothing of the game.
    fn can_enter(&self, function: FunctionId) -> bool {
        let class = &self.flow.project.function(function).owner;
        self.stack.len() < MAX_CALL_DEPTH
            && !self.stack.contains(&function)
            && !has_word(class, &["vec", "vector", "quaternion", "matrix", "mat"])
    }

    fn visit_count(&mut self, function: FunctionId, is_dispatch: bool, arguments: &[Value]) -> u32 {
        let telling = Origin::MOUSE_MOTION | Origin::OCCASION;
        let describe = |&value: &Value| {
            (self.flow.values[value].order, self.flow.values[value].origin & telling)
        };
        let arguments = arguments.iter().take(3).map(describe).collect();
        let cadence = self.flow.scopes.cadence(self.scope).min(Cadence::Once);
        let visit = (function, is_dispatch, self.clock, cadence, arguments);
        let count = self.visits.entry(visit).or_default();
        *count += 1;
        *count
    }

    /// Returns what the function does, if anything.
    fn walk(&mut self, id: FunctionId, arguments: &[Argument]) -> Option<Value> {
        let function = self.flow.project.function(id);
        let is_closure = id.file == self.frame.function.file
            && function.parent == Some(self.frame.function.index);
        let mut frame = Frame::new(id, self.scope);
        (frame.is_transparent, frame.caller) = (is_formula(function), Some(self.site));
        if is_closure {
            frame.locals = mem::take(&mut self.frame.locals);
        }
        let (mut caller, site) = (mem::replace(&mut self.frame, frame), self.site);
        let locals = self.frame.locals.mark();
        self.stack.push(id);
        // A function called `update` runs frame after frame, whatever this call of it looks like.
        if self.flow.scopes.cadence(self.scope) <= Cadence::Unsure
            || fold(&function.name) != "update"
        {
            self.reached.insert(id);
        }
        self.bind_parameters(function, arguments);
        self.body(&function.body);
        self.stack.pop();
        self.frame.locals.rewind(locals);
        if is_closure {
            caller.locals = mem::take(&mut self.frame.locals);
        }
        let frame = mem::replace(&mut self.frame, caller);
        (self.site, self.scope) = (site, frame.scope);
        frame.returned
    }

    fn bind_parameters(&mut self, function: &'a Function, arguments: &[Argument]) {
        let is_update = Meaning::of(&function.name).contains(Meaning::UPDATE);
        let is_delta = |parameter: &Variable| Meaning::of(&parameter.name) == Meaning::DELTA;
        let is_sole_number = takes_only_a_number(function);
        // Lua's `ship:update(dt)` gives the ship to a function that is written `(ship, dt)`.
        let takes_receiver = self.file().language == Language::Lua
            && function.parameters.len() == arguments.len() + 1
            && function.parameters.last().is_some_and(is_delta)
            && arguments.last().is_some_and(|last| self.flow.values[last.0].order == Some(1));
        let receiver = takes_receiver.then(|| {
            let this = self.this();
            (self.read(this), Some(this))
        });
        let mut arguments = receiver.iter().chain(arguments);
        for parameter in &function.parameters {
            let (mut value, source) = match arguments.next() {
                Some(&argument) => argument,
                None if Meaning::of(&parameter.name).intersects(Meaning::PACE) => {
                    (self.flow.values.unknown(), None)
                }
                None => (self.flow.values.opaque(Vec::new(), Origin::UNKNOWN), None),
            };
            // A loop with a fixed tick passes a constant.
            let is_tick = is_update && (is_delta(parameter) || is_sole_number);
            if is_tick && self.flow.values[value].order != Some(1) {
                value = self.reading(Reading::Delta(None));
            }
            self.declare(parameter, value, source);
        }
    }
}

/// `update(float step)` is given the time, whatever it calls it.
fn takes_only_a_number(function: &Function) -> bool {
    let is_number =
        |type_name: &str| matches!(type_name, "float" | "double" | "f32" | "f64" | "FrameTime");
    fold(&function.name) == "update"
        && matches!(&function.parameters[..], [only] if is_number(&only.type_name))
}

fn is_getter(function: &Function) -> bool {
    let [Statement { kind: StatementKind::Return(Some(value)), .. }] = &function.body[..] else {
        return false;
    };
    matches!(value.kind, ExprKind::Name(_) | ExprKind::Member(..))
}

/// A short function of two or more parameters and nothing else, such as a home-made lerp.
fn is_formula(function: &Function) -> bool {
    if function.parameters.len() < 2 || function.body.len() > MAX_FORMULA_STATEMENTS {
        return false;
    }
    let mut names: Vec<_> = function.parameters.iter().map(|parameter| &parameter.name).collect();
    let (mut is_pure, mut returns, mut count) = (true, false, 0);
    visit_statements(&function.body, &mut |statement| {
        count += 1;
        match &statement.kind {
            _ if count > 2 * MAX_FORMULA_STATEMENTS => is_pure = false,
            StatementKind::Let(variable, _) => names.push(&variable.name),
            StatementKind::Assign { target, .. } => {
                is_pure &= matches!(&target.kind, ExprKind::Name(name) if names.contains(&name));
            }
            StatementKind::Return(value) => returns |= value.is_some(),
            StatementKind::If { .. } => {}
            _ => is_pure = false,
        }
    });
    is_pure && returns
}
