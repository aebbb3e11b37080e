//! Tells what a call is: a reading of the engine, a function of maths, or one of the game's own.

use super::Walker;
use super::scope::{Cadence, Scope};
use super::value::{Node, Origin, Value};
use crate::Clock;
use crate::form::{Call, Expr, ExprKind, Variable};
use crate::names::{
    Meaning, Reading, fold, has_word, is_component, reading_of_call, vector_operation,
};

/// Methods that call a closure on each item.
const LOOPS: [&str; 8] =
    ["foreach", "each", "map", "filter", "traverse", "iterate", "retainmut", "foreachalive"];

impl<'a> Walker<'a> {
    pub fn call(&mut self, call: &'a Call, expr: &'a Expr) -> Value {
        let name = fold(&call.name);
        if let Some(reading) = reading_of_call(call, &name, self.file().language) {
            return self.read_engine(reading, call);
        }
        if let Some(value) = self.iterate(call, &name) {
            return value;
        }
        let object = call.receiver.as_ref().filter(|receiver| !self.is_namespace(receiver));
        let operands = self.evaluate_all(object.into_iter().chain(&call.arguments));
        let arguments = &operands[usize::from(object.is_some())..];
        self.note_call(call);
        let known = self.library_call(call, &name, expr, &operands);
        if let Some(value) = known.or_else(|| self.replacement(&name, arguments)) {
            self.engine_call(call, &name, arguments);
            return value;
        }
        let outer = self.scope;
        if self.is_occasion(call) {
            self.scope = self.flow.scopes.add(Scope::under(Some(outer), Cadence::Once));
        } else if self.flow.scopes.cadence(outer) == Cadence::Unsure
            && (name.starts_with("update") || name == "tick")
        {
            let scope = Scope { is_update: true, ..Scope::under(Some(outer), Cadence::Steady) };
            self.scope = self.flow.scopes.add(scope);
        }
        if self.flow.scopes.cadence(self.scope) <= Cadence::Unsure
            && !self.flow.project.named(&call.name).is_empty()
        {
            self.flow.paths.steady_calls.insert((self.frame.function.file, expr.span));
        }
        self.call_overrides(call, arguments);
        self.call_held(call, arguments);
        let is_followed = !call.constructs && !is_accessor(call);
        let result = is_followed.then(|| self.call_own(call, &operands)).flatten();
        self.scope = outer;
        if let Some(value) = result {
            return value;
        }
        self.engine_call(call, &name, arguments);
        match self.locate_result(call, expr) {
            Some(place) if arguments.is_empty() => self.read(place),
            _ => self.unknown_result(call, operands),
        }
    }

    /// The value of a function of maths. One that the game defines itself is read instead, unless
    /// its name leaves no doubt.
    fn library_call(
        &mut self,
        call: &Call,
        name: &str,
        whole: &Expr,
        operands: &[Value],
    ) -> Option<Value> {
        let last = call.arguments.last().unwrap_or(whole).span;
        if name == "new" && call.receiver.is_some() {
            let arguments = &operands[operands.len() - call.arguments.len()..];
            return self.maths(&fold(call.receiver_name()), arguments, whole.span);
        }
        if let Some(operation) =
            vector_operation(&call.name).filter(|operation| !operation.is_empty())
        {
            let operation = if operation == "rotate" { "rotated" } else { &operation };
            return self.maths(operation, operands, last);
        }
        let is_own = call.receiver.is_none() && !self.flow.project.named(&call.name).is_empty();
        let is_in_doubt = if name.contains("lerp") {
            self.takes_weight_first(call)
        } else {
            is_own && name != "clamp"
        };
        if is_in_doubt { None } else { self.maths(name, operands, last) }
    }

    /// The game has its own `lerp(t, from, to)`.
    fn takes_weight_first(&self, call: &Call) -> bool {
        let project = self.flow.project;
        let is_weight = |parameter: &Variable| {
            has_word(&parameter.name, &["t", "p", "f", "percent", "amount", "alpha"])
        };
        let is_end =
            |parameter: &Variable| has_word(&parameter.name, &["b", "dst", "to", "min", "max"]);
        let own = project.named(&call.name).first().map(|&id| &project.function(id).parameters[..]);
        let Some([first, _, last]) = own else { return false };
        is_end(last) || (is_weight(first) && !is_weight(last))
    }

    fn read_engine(&mut self, reading: Reading, call: &'a Call) -> Value {
        let inputs = self.evaluate_all(&call.arguments);
        let parameters = &self.flow.project.function(self.frame.function).parameters;
        let is_fixed_time = |parameter: &Variable| {
            parameter.type_name.contains("Time<Fixed>")
                && call.receiver.as_ref().is_some_and(|time| time.is(&parameter.name))
        };
        if matches!(reading, Reading::Delta(_)) && parameters.iter().any(is_fixed_time) {
            return self.reading(Reading::Tick);
        } else if self.clock == Clock::Fixed && fold(&call.name) == "getprocessdeltatime" {
            // It is the frame's, so no fix to a tick can use it.
            return self.reading(Reading::Delta(None));
        } else if reading != Reading::Random {
            return self.reading(reading);
        }
        let is_float = |end: &Expr| self.file().text[end.span.range()].contains(['.', 'f']);
        let ends = inputs.iter().map(|&end| self.flow.values[end].constant);
        if ends.eq([Some(0.0), Some(1.0)]) && call.arguments.iter().any(is_float) {
            return self.reading(Reading::RandomFraction);
        }
        self.flow.values.opaque(inputs, Origin::RANDOM)
    }

    pub fn unknown_result(&mut self, call: &Call, operands: Vec<Value>) -> Value {
        let meaning = Meaning::of(&call.name);
        let set = || Meaning::of(call.receiver_name());
        let asks_of_keys = has_word(&call.name, &["contains", "includes", "has"])
            && set() & (Meaning::INPUT | Meaning::EVENT | Meaning::PREVIOUS) == Meaning::INPUT;
        if asks_of_keys {
            return self.reading(Reading::Held);
        }
        let is_question =
            has_word(&call.name, &["is", "has", "can"]) && !has_word(&call.name, &["empty"]);
        let is_contact = meaning.contains(Meaning::CONTACT)
            || has_word(&call.name, &["contains", "point", "ceiling", "wall", "cast"])
                && !has_word(&call.name, &["to"]);
        self.flow.values.add_with(Node::Opaque(operands), |summary| {
            summary.meaning = meaning;
            summary.origin.set(Origin::TEXT, has_word(&call.name, &["str", "string", "format"]));
            summary.origin.set(Origin::UNKNOWN, !is_question);
            if is_contact {
                summary.origin |= Origin::CONTACT;
            }
            if meaning.intersects(Meaning::TIME | Meaning::DELTA) {
                summary.order = None;
            }
        })
    }

    /// `Mathf` in `Mathf.Min(a, b)`, which is not an operand as `a` is in `a.min(b)`.
    #[rustfmt::skip]
    fn is_namespace(&self, receiver: &Expr) -> bool {
        let is_path = matches!(receiver.kind, ExprKind::Name(_) | ExprKind::Member(..));
        let Some(name) = receiver.last_name().filter(|_| is_path) else { return false };
        !self.frame.locals.contains(name) && (
            matches!(name.as_str(), "Vector2" | "Vector3" | "Vector" | "Vec2" | "Vec3" | "Quat"
                | "Quaternion" | "Color" | "std" | "glm" | "f32" | "f64" | "lume" | "Calc" | "GD")
            || has_word(name, &["math", "mathf", "maths", "util", "utils", "helper", "helpers"])
        )
    }

    /// `bullets.forEach(bullet => ...)` is a loop.
    fn iterate(&mut self, call: &'a Call, name: &str) -> Option<Value> {
        let closure = call.arguments.iter().find(|argument| argument.is_function());
        let closure = closure.filter(|_| LOOPS.contains(&name))?;
        let project = self.flow.project;
        let closure = project.function(project.function_in(self.frame.function, closure)?);
        let (site, returned) = (self.site, self.frame.returned);
        let names = closure.parameters.iter().map(|parameter| &parameter.name);
        self.each_loop(names, call.receiver.as_ref().or(call.arguments.first())?, &closure.body);
        (self.site, self.frame.returned) = (site, returned);
        Some(self.flow.values.opaque(Vec::new(), Origin::UNKNOWN))
    }
}

/// `position.setX(..)` says more of which object changes than the body of `setX` does.
fn is_accessor(call: &Call) -> bool {
    let (verb, property) = call.name.split_at_checked(3).unwrap_or_default();
    call.receiver.is_some()
        && matches!((fold(verb).as_str(), call.arguments.len()), ("get", 0) | ("set", 1))
        && is_component(property.trim_start_matches('_'))
}
