//! Which place a name stands for, and what a store to it does.

use rustc_hash::FxHashMap;

use super::feedback::Trace;
use super::memory::{About, Place};
use super::value::{Node, Origin, Value};
use super::{Cadence, DeltaVariable, Effect, Factor, TICK_SECONDS, Walker, all_of_order, expand};
use crate::Clock;
use crate::form::{Binding, Call, Expr, ExprKind, Variable};
use crate::language::Language;
use crate::names::{Meaning, Reading, fold, has_word, is_component, words};
use crate::project::{Facts, Uses};

/// A variable that is reset by more statements than this is reset in the first of them, if at all.
const MAX_RESETS: usize = 16;

#[derive(Clone, Copy)]
struct Local {
    place: Place,
    binding: Binding,
    /// The place outside the function that it was made from.
    source: Option<Place>,
}

#[derive(Default)]
pub struct Locals<'a> {
    visible: FxHashMap<&'a str, Local>,
    /// Each declaration, with the one that it hides.
    declared: Vec<(&'a str, Option<Local>)>,
    /// The latest that holds the length of the frame.
    delta: Option<(&'a Variable, Place)>,
}

/// The locals as a block began.
pub struct Mark<'a>(usize, Option<(&'a Variable, Place)>);

impl<'a> Locals<'a> {
    pub fn mark(&self) -> Mark<'a> {
        Mark(self.declared.len(), self.delta)
    }

    pub fn rewind(&mut self, Mark(count, delta): Mark<'a>) {
        self.delta = delta;
        for (name, hidden) in self.declared.drain(count..).rev() {
            match hidden {
                Some(local) => self.visible.insert(name, local),
                None => self.visible.remove(name),
            };
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.visible.contains_key(name)
    }
}

impl<'a> Walker<'a> {
    pub fn declare(&mut self, variable: &'a Variable, value: Value, source: Option<Place>) {
        let place = self.bind(&variable.name, variable.binding, source);
        self.store(place, value);
        let (value, values) = (self.read(place), &self.flow.values);
        let is_named = self.flow.memory[place].meaning == Meaning::DELTA;
        let is_bare = matches!(values.bare(value), Node::Delta(Some(_)));
        if values[value].order == Some(1) && (is_named || is_bare) {
            self.frame.locals.delta = Some((variable, place));
        } else {
            self.frame.locals.delta.take_if(|(delta, _)| delta.name == variable.name);
        }
    }

    /// With the value that it has now, since a game may scale it in place.
    pub fn delta_in_scope(&mut self) -> Option<DeltaVariable<'a>> {
        let (Variable { name, type_name, .. }, place) = self.frame.locals.delta?;
        Some(DeltaVariable { name, type_name, value: self.read(place) })
    }

    /// Declares a variable that stands for each item of a collection in turn.
    pub fn declare_item(&mut self, name: &'a str, is_local: bool) {
        let meaning = Meaning::of(name);
        let about =
            About { name: name.into(), meaning, is_local, is_element: true, ..About::default() };
        let item = self.flow.memory.add(about);
        let value = self.flow.memory.state(item, &mut self.flow.values);
        let place = self.bind(name, Binding::Shared, Some(item));
        self.flow.memory.write(place, value);
    }

    pub fn declare_motion_event(&mut self, name: &'a str) {
        let (place, value) =
            (self.bind(name, Binding::Copy, None), self.reading(Reading::MouseMotion));
        self.flow.memory.write(place, value);
    }

    fn bind(&mut self, name: &'a str, binding: Binding, source: Option<Place>) -> Place {
        let meaning = Meaning::of(name);
        let about = About { name: name.into(), meaning, is_local: true, ..About::default() };
        let (place, locals) = (self.flow.memory.add(about), &mut self.frame.locals);
        let hidden = locals.visible.insert(name, Local { place, binding, source });
        locals.declared.push((name, hidden));
        place
    }

    /// Notes a `dt` that is not the engine's, or is scaled by anything but a plain number.
    fn note_clock(&mut self, place: Place, value: Value) {
        let values = &self.flow.values;
        let is_engines =
            |factor: &Factor| matches!(values[factor.value].node, Node::Delta(Some(_)));
        if self.flow.memory[place].meaning.intersects(Meaning::DELTA | Meaning::TIME)
            && values[value].order == Some(1)
            && !expand(values, value).iter().flat_map(|term| &term.factors).all(is_engines)
        {
            self.flow.own_clocks.insert(self.frame.function.file);
        }
    }

    pub fn root(&mut self, file: Option<usize>, class: &'a str) -> Place {
        *self.roots.entry((file, class)).or_insert_with(|| self.flow.memory.add(About::default()))
    }

    pub fn this(&mut self) -> Place {
        let class = &self.flow.project.function(self.frame.function).owner;
        self.root(Some(self.frame.function.file), if class.is_empty() { "self" } else { class })
    }

    pub fn member(&mut self, object: Place, name: &str) -> Place {
        let (project, file) = (self.flow.project, self.frame.function.file);
        self.flow.memory.child(object, name, || project.facts(file, name))
    }

    /// The place that an expression names, if it names one.
    pub fn locate(&mut self, expr: &'a Expr) -> Option<Place> {
        Some(match &expr.kind {
            ExprKind::This => self.this(),
            ExprKind::Name(name) => match self.frame.locals.visible.get(name.as_str()) {
                Some(&Local { binding: Binding::Alias, source: Some(source), .. }) => source,
                Some(local) => local.place,
                None => self.outer_variable(name),
            },
            ExprKind::Dereference(pointer) => self.locate_object(pointer, "")?,
            ExprKind::Member(object, name) => {
                let object = self.locate_object(object, name)?;
                self.member(object, name)
            }
            ExprKind::Index(list, index) => {
                let list = self.locate_object(list, "")?;
                if let Some(key) = index.as_key() {
                    return Some(self.member(list, key));
                }
                let index = self.file().text.get(index.span.range()).filter(|text| text.len() < 40);
                self.flow.memory.child(list, &format!("[{}]", index.unwrap_or("")), Facts::default)
            }
            ExprKind::Call(call) => self.locate_result(call, expr)?,
            _ => return None,
        })
    }

    fn outer_variable(&mut self, name: &str) -> Place {
        let object = if self.file().language.has_implicit_this() {
            self.this()
        } else {
            self.root(self.file().declares(name).then_some(self.frame.function.file), "")
        };
        self.member(object, name)
    }

    /// The place whose member is meant. That of a local may be the object that it refers to.
    pub fn locate_object(&mut self, object: &'a Expr, member: &str) -> Option<Place> {
        if let ExprKind::Name(name) = &object.kind
            && let Some(&Local { binding, source: Some(source), .. }) =
                self.frame.locals.visible.get(name.as_str())
        {
            let about = &self.flow.memory[source];
            let is_vector = is_component(member) && !about.is_element;
            if binding == Binding::Shared || (binding == Binding::ByType && !is_vector) {
                return Some(source);
            }
        }
        self.locate(object)
    }

    /// `get_position()` is the place `position`, and `get_node("Arm")` is some lasting object.
    pub fn locate_result(&mut self, call: &'a Call, whole: &Expr) -> Option<Place> {
        let verb = fold(words(&call.name).next()?);
        let name = match verb.as_str() {
            "unwrap" | "expect" | "borrow" | "as" | "into" if call.receiver.is_some() => {
                return self.locate_object(call.receiver.as_ref()?, "");
            }
            "get" if call.arguments.is_empty() && call.name.len() > 3 => {
                call.name[3..].trim_start_matches('_')
            }
            _ if call.name == "get_mut" && !call.arguments.is_empty() => "[]",
            "get" | "single" | "find" | "at" => self.file().text.get(whole.span.range())?,
            _ if call.name.ends_with("_mut") => &call.name,
            _ => return None,
        };
        let object = self.receiver_place(call)?;
        (name.len() < 80).then(|| self.member(object, name))
    }

    pub fn receiver_place(&mut self, call: &'a Call) -> Option<Place> {
        match &call.receiver {
            Some(receiver) => self.locate_object(receiver, ""),
            None => Some(self.this()),
        }
    }

    /// The lasting place that a new local refers to. A getter's vector is a copy.
    pub fn source_of(&mut self, value: &'a Expr) -> Option<Place> {
        let place = self.locate_object(value, "")?;
        let about = &self.flow.memory[place];
        let is_copy = matches!(value.kind, ExprKind::Call(_))
            && about.meaning.intersects(Meaning::MOTION)
            && !self.file().text[value.span.range()].contains("mut");
        (!about.is_local && !is_copy).then_some(place)
    }

    pub fn read(&mut self, place: Place) -> Value {
        if let Some(tested) = &mut self.tested {
            tested.push(place);
        }
        let value = self.flow.memory.read(place, &mut self.flow.values);
        if self.is_tick_length(place, value) {
            return self.reading(Reading::Delta(Some(1.0)));
        }
        let is_untraced = matches!(self.flow.values[value].node, Node::State(_));
        let kept = self.deltas.get(&self.flow.memory[place].name).filter(|_| is_untraced);
        let value = kept.copied().unwrap_or(value);
        self.note_clock(place, value);
        value
    }

    /// On a fixed tick, a constant such as `STEP = 1 / 60` is the `dt`.
    fn is_tick_length(&self, place: Place, value: Value) -> bool {
        let about = &self.flow.memory[place];
        self.clock == Clock::Fixed
            && self.flow.values[value].constant.is_some_and(|length| TICK_SECONDS.contains(&length))
            && (about.meaning.intersects(Meaning::DELTA | Meaning::TIME)
                || has_word(&about.name, &["step", "tick"]))
    }

    /// A local that is given a new value no longer refers to what it did.
    pub fn rebind(&mut self, target: &Expr, source: Option<Place>) {
        if let ExprKind::Name(name) = &target.kind
            && let Some(local) = self.frame.locals.visible.get_mut(name.as_str())
            && local.binding != Binding::Alias
        {
            local.source = source;
        }
    }

    pub fn store(&mut self, place: Place, value: Value) {
        let value = self.as_named(place, value);
        self.note_clock(place, value);
        if self.flow.memory[place].is_local {
            return self.flow.memory.write(place, value);
        }
        let mut trace = Trace::new(&self.flow, place, self.scope);
        if trace.depends(value) {
            trace.follow(value, self.site);
            // In `v = Vector2(v.x, jump)`, one part is set afresh.
            let parts = match self.flow.values.bare(value) {
                Node::Vector(parts) => parts.clone(),
                _ => Vec::new(),
            };
            let fresh: Vec<_> = parts.into_iter().filter(|&part| !trace.depends(part)).collect();
            let found = trace.found;
            fresh.into_iter().for_each(|part| self.observe(Some(place), Effect::Overwrite(part)));
            self.note_step(place, value);
            if found.iter().any(|found| all_of_order(found.effect.added(), 1)) {
                self.flow.memory.mark_clocked(place);
                self.flow.scopes.get_mut(self.scope).is_timed = true;
            }
            self.flow.observations.extend(found);
            // From here on it is state again, and no longer a sum with `dt` in it.
            let state = self.flow.memory.state(place, &mut self.flow.values);
            self.flow.memory.write(place, state);
        } else {
            let about = &self.flow.memory[place];
            if about.meaning.intersects(Meaning::TIME | Meaning::TIMER)
                && !about.facts.uses.contains(Uses::STEPPED)
                && self.flow.values[value].order == Some(1)
            {
                self.deltas.insert(about.name.clone(), value);
            }
            self.note_reset(place, value);
            self.flow.memory.write(place, value);
            self.reset_pose(place);
        }
    }

    /// A Godot node's position and rotation are views of its transform.
    fn reset_pose(&mut self, stored: Place) {
        let About { name, parent: Some(node), .. } = &self.flow.memory[stored] else { return };
        let (node, is_transform) =
            (*node, matches!(name.as_str(), "transform" | "global_transform"));
        if is_transform && self.flow.project.language == Language::GdScript {
            for view in ["position", "rotation"].map(|view| self.member(node, view)) {
                let value = self.flow.values.opaque(Vec::new(), Origin::STATE);
                self.flow.memory.write(view, value);
            }
        }
    }

    /// A value as it is known once it is in a variable.
    fn as_named(&mut self, place: Place, value: Value) -> Value {
        let (about, values) = (&self.flow.memory[place], &mut self.flow.values);
        let (meaning, summary) = (about.meaning, &values[value]);
        let is_untraced = summary.order.is_none() || summary.origin.contains(Origin::UNKNOWN);
        let is_pointer = summary.origin.intersects(Origin::MOUSE_MOTION | Origin::MOUSE_POSITION);
        let is_surely_time = fold(&about.name) != "delta" || summary.origin.contains(Origin::CLOCK);
        let is_delta = meaning == Meaning::DELTA && !is_pointer && !is_component(&about.name);
        if is_delta && summary.order != Some(1) && is_untraced && is_surely_time {
            return values.add(Node::Delta(None));
        }
        if matches!(summary.node, Node::State(_)) || (self.frame.is_transparent && about.is_local) {
            return value;
        }
        values.add_with(Node::Stored(self.site, value), |summary| {
            summary.meaning = meaning;
            if is_delta && summary.order == Some(0) && !summary.origin.contains(Origin::TICK) {
                summary.order = None;
            }
        })
    }

    fn note_reset(&mut self, place: Place, value: Value) {
        // A lerp that starts from what this frame has already put here has no way back to itself.
        let held = self.flow.memory.read(place, &mut self.flow.values);
        let is_fresh = !self.flow.values[held].origin.contains(Origin::UNKNOWN);
        self.flow.observations.pop_if(|last| {
            matches!(last.effect, Effect::OpenBlend { from, .. } if from == held && is_fresh)
        });
        self.note_overwrite(place, value);
        self.observe(Some(place), Effect::Overwrite(value));
        let (memory, sites) = (&self.flow.memory, self.flow.resets.entry(place).or_default());
        if sites.len() < MAX_RESETS {
            sites.push(self.site);
        }
        let about = &memory[memory.whole(place)];
        let is_force = about.meaning.intersects(Meaning::ACCELERATION | Meaning::IMPULSE);
        let is_summed =
            about.facts.uses.contains(Uses::STEPPED) || self.file().language.has_only_floats();
        if is_force
            && is_summed
            && self.scope == self.frame.scope
            && self.flow.scopes.cadence(self.scope) == Cadence::Steady
            && self.flow.values.is_zero(value)
        {
            self.flow.cleared_forces.insert(about.name.clone());
        }
    }
}
