//! Engine calls that change state: moves, forces, setters, and methods that work in place.

use super::value::{Node, Origin, Value};
use super::{Effect, Factor, Place, Term, Walker, Written, expand};
use crate::Clock;
use crate::form::{Call, Expr, ExprKind};
use crate::language::Language;
use crate::names::{Meaning, fold, has_word, vector_operation, words};
use crate::project::Engine;

/// What an engine does with the amount that it is given.
enum Action {
    /// Adds it to this property at once.
    Add(&'static str),
    /// Applies it for the length of a physics tick.
    Force,
    /// Moves at this velocity for the length of the frame.
    Slide,
}

impl<'a> Walker<'a> {
    /// A statement that is an expression, whose value is thrown away.
    pub fn perform(&mut self, expr: &'a Expr) {
        if expr.as_call().and_then(|call| self.through_pointer(call)).is_some() {
            return;
        }
        let value = self.evaluate(expr);
        if self.flow.project.language == Language::JavaScript
            && let Some(object) = changed_in_place(expr)
            && let Some(place) = self.locate_object(object, "")
            && self.flow.memory[place].parent.is_some() | self.flow.memory[place].is_local
        {
            let about = &self.flow.memory[place];
            let is_vector = about.meaning.intersects(Meaning::MOTION | Meaning::ACCELERATION);
            if is_vector || expr.last_name().is_some_and(|name| name != "add") {
                self.store(place, value);
            }
        }
    }

    /// `add_vector(&a, &b)` changes `a`, and `VectorAdd(a, b, c)` sets `c`.
    fn through_pointer(&mut self, call: &'a Call) -> Option<()> {
        let class = call.receiver_name();
        let operation = match self.flow.project.language {
            Language::Cpp if call.receiver.is_none() => vector_operation(&call.name)?,
            Language::CSharp if class.starts_with("Vector") => fold(&call.name),
            _ => return None,
        };
        let is_arithmetic =
            ["add", "sub", "mul", "scale", "div"].iter().any(|verb| operation.starts_with(verb));
        let (result, operands) = match &call.arguments[..] {
            [first, _] if is_arithmetic => (first, &call.arguments[..]),
            [_, _, last] if is_arithmetic => (last, &call.arguments[..2]),
            _ => return None,
        };
        let operands = self.evaluate_all(operands);
        let value = self.maths(&operation, &operands, result.span)?;
        let place = self.locate_object(result, "")?;
        self.store(place, value);
        Some(())
    }

    /// Records what a call does, if it is one of the engine's.
    pub fn engine_call(&mut self, call: &'a Call, name: &str, arguments: &[Value]) {
        let Some(action) = self.action(call, name) else {
            return self.setter(call, name, arguments);
        };
        let amounts = match name {
            "rotate" if arguments.len() == 3 && call.arguments.iter().any(is_mode) => 1..2,
            // The second is a frame of reference.
            "translate" | "rotate"
                if self.flow.project.language == Language::CSharp
                    && arguments.len() == 2
                    && (name == "translate" || self.flow.values[arguments[0]].order != Some(0)) =>
            {
                0..1
            }
            "rotate" | "rotateobjectlocal" | "globalrotate" | "rotateonaxis"
            | "translateonaxis" | "rotatearound" | "rotateaxis" | "rotateonworldaxis"
                if arguments.len() > 1 && !self.is_euler(call) =>
            {
                arguments.len() - 1..arguments.len()
            }
            "rotate" | "translate" | "move" if !call.arguments.iter().any(is_mode) => {
                0..arguments.len()
            }
            "rotate" | "translate" | "addforce" if arguments.len() > 2 => 0..3,
            _ => 0..arguments.len().min(1),
        };
        for index in amounts {
            let (amount, written) = (arguments[index], call.arguments[index].span);
            match action {
                Action::Add(property) => self.add_to(call, property, amount, Written::At(written)),
                // Unity sums the forces of all the frames between two ticks.
                Action::Force
                    if self.clock == Clock::Frame
                        && self.flow.project.language != Language::Cpp =>
                {
                    self.add_to(call, "velocity", amount, Written::Nowhere);
                }
                Action::Force => self.observe(None, Effect::Integrate { amount, is_force: true }),
                Action::Slide => self.observe(None, Effect::Integrate { amount, is_force: false }),
            }
        }
        if name == "moveandslide" && arguments.is_empty() {
            let velocity = self.property(call, "velocity");
            if let Some(amount) = velocity.map(|place| self.read(place)) {
                self.observe(None, Effect::Integrate { amount, is_force: false });
            }
        }
    }

    #[rustfmt::skip]
    fn action(&self, call: &Call, name: &str) -> Option<Action> {
        let receiver = call.receiver_name();
        let language = self.flow.project.language;
        let is_impulse = call.arguments.last()
            .is_some_and(|mode| mode.is_named("Impulse") || mode.is_named("VelocityChange"));
        // Elsewhere these names are a canvas's or a matrix's, which start afresh in every frame.
        let is_node = match language {
            Language::CSharp if name == "move" => {
                let facts = self.flow.project.facts(self.frame.function.file, receiver);
                facts.type_name == "CharacterController" || has_word(receiver, &["controller", "cc"])
            }
            Language::GdScript if name == "move" => {
                receiver.is_empty() && self.file().mentions("extends KinematicBody")
            }
            Language::CSharp if !self.file().is_unity() => receiver.is_empty(),
            Language::GdScript | Language::Rust | Language::CSharp => {
                !has_word(receiver, &["matrix", "canvas", "painter"])
            }
            Language::Cpp => {
                self.flow.project.engine == Engine::Sfml && !matches!(receiver, "" | "std")
            }
            _ => false,
        };
        Some(match name {
            "translate" if is_node => Action::Add("position"),
            "move" if is_node && language != Language::Rust => Action::Add("position"),
            "rotate" | "rotateaxis" if is_node => Action::Add("rotation"),
            "rotatex" | "rotatey"
            | "rotatez" if is_node || !receiver.is_empty() => Action::Add("rotation"),
            "globaltranslate" | "translateobjectlocal" | "moveandcollide" | "movelocalx"
            | "movelocaly" | "translatex" | "translatey" | "translatez" | "translateonaxis"
            | "addactorworldoffset" | "addactorlocaloffset" | "addrelativelocation"
            | "addlocaloffset" | "addworldoffset" | "moveforward"
            | "moveright" => Action::Add("position"),
            "rotateobjectlocal" | "globalrotate" | "rotatearound" | "rotateonaxis"
            | "rotateonworldaxis" | "rotatelocalx" | "rotatelocaly" | "rotatelocalz"
            | "addactorlocalrotation" | "addactorworldrotation" | "addrelativerotation"
            | "addlocalrotation" | "addworldrotation" => Action::Add("rotation"),
            "applycentralimpulse" | "applytorqueimpulse" | "applylinearimpulse" | "addimpulse"
            | "applyangularimpulse" => Action::Add("velocity"),
            "addforce" | "addrelativeforce" | "addtorque" | "addrelativetorque"
            | "addforceatposition"
                if language != Language::GdScript => {
                if is_impulse { Action::Add("velocity") } else { Action::Force }
            }
            "applycentralforce" | "applytorque" if language != Language::Lua => Action::Force,
            "moveandslide" | "moveandslidewithsnap" | "simplemove"
            | "addmovementinput" => Action::Slide,
            _ => return None,
        })
    }

    /// `Rotate(x, y, z)` or `Rotate(angles, Space.World)`, and not `Rotate(axis, angle)`.
    fn is_euler(&self, call: &Call) -> bool {
        call.name == "Rotate" && (call.arguments.len() > 2 || call.arguments.iter().any(is_mode))
    }

    fn property(&mut self, call: &'a Call, name: &str) -> Option<Place> {
        let object = self.receiver_place(call)?;
        Some(self.member(object, name))
    }

    fn add_to(&mut self, call: &'a Call, property: &str, amount: Value, written: Written) {
        let Some(place) = self.property(call, property) else { return };
        let held = self.flow.memory.read(place, &mut self.flow.values);
        let is_set_afresh = match self.flow.values[held].node {
            Node::State(source) => source != place && !self.flow.memory[source].is_element,
            ref node => matches!(node, Node::Stored(..)),
        };
        if !self.flow.memory[place].is_local && !is_set_afresh {
            let amount = expand(&self.flow.values, amount);
            let blend = self.closing_of_gap(place, &amount, written);
            self.observe(Some(place), blend.unwrap_or(Effect::Step { amount, written }));
        }
    }

    /// A move by `(target - position) * weight` is a blend.
    fn closing_of_gap(&self, moved: Place, amount: &[Term], written: Written) -> Option<Effect> {
        let (values, memory) = (&self.flow.values, &self.flow.memory);
        let is_start = |factor: &Factor| {
            let Node::State(start) = values[factor.value].node else { return false };
            // A component moves the object that it is on, whose place is in its transform.
            let holder = memory[start].parent.filter(|&holder| memory[holder].name == "transform");
            let object = holder.and_then(|transform| memory[transform].parent);
            let is_on_object = memory.lineage(moved).skip(1).any(|up| Some(up) == object);
            start == moved || is_on_object && memory[start].name == memory[moved].name
        };
        let Written::At(span) = written else { return None };
        amount.iter().filter(|term| term.coefficient < 0.0).find_map(|term| {
            let index = term.factors.iter().position(is_start)?;
            let weight = vec![term.without(values, index).negative()];
            let is_setting = |factor: &Factor| {
                !values[factor.value].origin.contains(Origin::UNKNOWN) && !factor.divides
            };
            let written = Written::Gap(term.factors[index].value, span);
            // With no weight, it is a move straight to the target.
            let is_partial = !weight[0].factors.is_empty() || weight[0].coefficient < 1.0;
            let is_blend = is_partial && term.factors.iter().all(is_setting);
            is_blend.then_some(Effect::Blend { weight, keeps: false, written })
        })
    }

    /// `set_position(p)` is `position = p`, and `look_at(p)` sets the rotation afresh.
    fn setter(&mut self, call: &'a Call, name: &str, arguments: &[Value]) {
        let property = match name {
            "moveposition" => "position",
            "moverotation" | "lookat" => "rotation",
            _ if words(&call.name).next().is_some_and(|verb| fold(verb) == "set") => {
                call.name.trim_start_matches('_')[3..].trim_start_matches('_')
            }
            _ => return,
        };
        let is_motion = Meaning::of(property).intersects(Meaning::MOTION);
        let value = match arguments {
            _ if property.is_empty() => return,
            _ if name == "lookat" => self.flow.values.opaque(Vec::new(), Origin::STATE),
            [value] => *value,
            [_, _, ..] if is_motion => self.flow.values.add(Node::Vector(arguments.to_vec())),
            _ => return,
        };
        if let Some(place) = self.property(call, property) {
            self.store(place, value);
        }
    }

    /// The value of a JavaScript vector after a method that gives it a new one.
    pub fn replacement(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let values = &mut self.flow.values;
        match (name, arguments) {
            _ if self.flow.project.language != Language::JavaScript => None,
            ("copy" | "copyfrom" | "setscalar", &[value]) => Some(value),
            ("set" | "setto", _) => Some(values.add(Node::Vector(arguments.to_vec()))),
            ("subvectors", &[a, b]) => Some(values.difference(a, b)),
            _ => replaces(name).then(|| values.opaque(arguments.to_vec(), Origin::empty())),
        }
    }
}

fn is_mode(argument: &Expr) -> bool {
    matches!(&argument.kind, ExprKind::Member(class, _) if class.is_named("Space"))
}

fn replaces(name: &str) -> bool {
    name.starts_with("setfrom")
        || name.ends_with("vectors")
        || matches!(name, "fromarray" | "identity")
}

/// The vector at the start of a chain such as `v.copy(a).sub(b).multiplyScalar(2)`.
#[rustfmt::skip]
fn changed_in_place(expr: &Expr) -> Option<&Expr> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    let name = fold(&call.name);
    let changes = replaces(&name) || matches!(
        name.as_str(),
        "add" | "sub" | "subtract" | "mult" | "multiply" | "multiplyscalar" | "dividescalar" | "div"
        | "addself" | "subself" | "lerpself"
        | "addscaledvector" | "addinplace" | "scaleinplace" | "lerp" | "slerp" | "copy" | "copyfrom"
        | "set" | "setto" | "setscalar" | "normalize" | "applyquaternion" | "applyaxisangle"
    ) || (name == "scale" && call.arguments.len() == 1);
    let receiver = call.receiver.as_ref().filter(|_| changes)?;
    if let ExprKind::Call(_) = receiver.kind { changed_in_place(receiver) } else { Some(receiver) }
}
