//! The variables that a frame touches, as a tree of places, and what each holds so far.

use std::iter::successors;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::value::{Node, Origin, Summary, Value, Values};
use crate::form::Name;
use crate::names::{Meaning, fold, is_component};
use crate::project::{Facts, Uses};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place(u32);

#[derive(Clone, Default)]
pub struct About {
    pub name: Name,
    pub parent: Option<Place>,
    pub meaning: Meaning,
    pub facts: Facts,
    /// It is gone by the next frame.
    pub is_local: bool,
    /// It is one of many, as `bullets[i].x` is.
    pub is_element: bool,
    /// One bit, which it shares with all that overlaps it.
    pub signature: u64,
}

#[derive(Default)]
struct Cell {
    about: About,
    /// Under each spelling that has been met, and under the one that they share.
    members: FxHashMap<Name, Place>,
    components: Vec<Place>,
    /// Its value as the frame began.
    state: Option<Value>,
    written: Option<Write>,
}

#[derive(Clone, Copy)]
struct Write {
    value: Value,
    time: u32,
}

#[derive(Default)]
pub struct Memory {
    cells: Vec<Cell>,
    /// What each write replaced, so that a branch can be undone.
    journal: Vec<(Place, Option<Write>)>,
    time: u32,
}

impl Index<Place> for Memory {
    type Output = About;

    fn index(&self, place: Place) -> &About {
        &self.cell(place).about
    }
}

impl Memory {
    fn cell(&self, place: Place) -> &Cell {
        &self.cells[place.0 as usize]
    }

    fn cell_mut(&mut self, place: Place) -> &mut Cell {
        &mut self.cells[place.0 as usize]
    }

    pub fn add(&mut self, about: About) -> Place {
        self.cells.push(Cell { about, ..Cell::default() });
        Place(self.cells.len() as u32 - 1)
    }

    /// The member of that name. `facts` is asked only the first time.
    pub fn child(&mut self, parent: Place, name: &str, facts: impl FnOnce() -> Facts) -> Place {
        if let Some(&child) = self.cell(parent).members.get(name) {
            return child;
        }
        let shared = canonical(name);
        let known = self.cell(parent).members.get(&shared).copied();
        let child = known.unwrap_or_else(|| self.add_child(parent, name, facts));
        self.cell_mut(parent).members.extend([(shared, child), (name.into(), child)]);
        child
    }

    fn add_child(&mut self, parent: Place, name: &str, facts: impl FnOnce() -> Facts) -> Place {
        let outer = &self[parent];
        let mut about = About { name: name.into(), parent: Some(parent), ..outer.clone() };
        about.is_element |= name.starts_with('[');
        let is_part = is_component(name) || name.starts_with('[');
        if !is_part || (outer.meaning - Meaning::TALLY).is_empty() && is_component(name) {
            (about.meaning, about.facts) = (Meaning::of(name), facts());
            about.facts.uses |= outer.facts.uses & (Uses::INTEGER | Uses::FLOAT);
            if about.facts.stays_set() {
                about.meaning -= Meaning::EVENT | Meaning::CONTACT;
            }
            // The one field of a `Velocity` component is that velocity, whatever it is called.
            let is_whole_velocity = about.meaning.is_empty() && fold(&outer.name) == "velocity";
            let is_free = !about.meaning.intersects(Meaning::MOTION | Meaning::POINTER);
            if is_whole_velocity || is_free && about.facts.acts_as_velocity() {
                about.meaning = Meaning::VELOCITY;
            }
        }
        let is_vector = Meaning::MOTION | Meaning::PACE | Meaning::HEADING | Meaning::IMPULSE;
        let is_vector = about.meaning.intersects(is_vector | Meaning::INPUT | Meaning::CHANGE);
        if is_component(name) && !is_vector {
            about.meaning |= Meaning::of(name);
        }
        if about.signature == 0 {
            about.signature = 1 << (self.cells.len() % 64);
        }
        let child = self.add(about);
        if is_component(name) {
            self.cell_mut(parent).components.push(child);
        }
        child
    }

    pub fn mark_clocked(&mut self, place: Place) {
        self.cell_mut(place).about.facts.uses |= Uses::CLOCKED;
    }

    /// The place, then all that it is a part of.
    pub fn lineage(&self, place: Place) -> impl Iterator<Item = Place> {
        successors(Some(place), |&inner| self[inner].parent)
    }

    /// The vector that a component belongs to, or else the place itself.
    pub fn whole(&self, place: Place) -> Place {
        let is_whole = |&outer: &Place| !is_component(&self[outer].name);
        let whole = self.lineage(place).find(is_whole);
        whole.filter(|&whole| self[whole].parent.is_some()).unwrap_or(place)
    }

    /// They are the same, or one is a component of the other.
    pub fn overlap(&self, a: Place, b: Place) -> bool {
        let holds = |outer, inner| {
            let mut wholes = successors(Some(inner), |&part| {
                self[part].parent.filter(|_| is_component(&self[part].name))
            });
            wholes.any(|whole| whole == outer)
        };
        holds(a, b) || holds(b, a)
    }

    pub fn write(&mut self, place: Place, value: Value) {
        self.time += 1;
        let write = Write { value, time: self.time };
        let replaced = self.cell_mut(place).written.replace(write);
        self.journal.push((place, replaced));
    }

    pub fn read(&mut self, place: Place, values: &mut Values) -> Value {
        let (value, time) = self.read_whole(place, values);
        let is_newer =
            |part: &Place| self.cell(*part).written.is_some_and(|write| write.time > time);
        let newer: Vec<_> = self.cell(place).components.iter().copied().filter(is_newer).collect();
        let mut parts: Vec<_> = newer.iter().map(|&part| self.read(part, values)).collect();
        let is_untouched = |(&part, &value): (&Place, &Value)| self.cell(part).state == Some(value);
        if parts.is_empty() || (time == 0 && newer.iter().zip(&parts).all(is_untouched)) {
            return value;
        }
        if parts.len() == 1 && !values.is_zero(value) {
            return values.either(value, parts.remove(0));
        }
        values.add(Node::Vector(parts))
    }

    /// Leaves out what has been written to its components. Also gives the time of the write.
    fn read_whole(&mut self, place: Place, values: &mut Values) -> (Value, u32) {
        let own = self.cell(place).written;
        let time = |write: Option<Write>| write.map(|write| write.time);
        let is_newer = |outer: Place| time(self.cell(outer).written) > time(own);
        match (self[place].parent, own) {
            (Some(parent), _) if self.lineage(parent).any(is_newer) => {
                let (outer, time) = self.read_whole(parent, values);
                (self.member(outer, place, values), time)
            }
            (_, Some(write)) => (write.value, write.time),
            _ => (self.state(place, values), 0),
        }
    }

    /// The member of `outer` that corresponds to `place`.
    fn member(&mut self, outer: Value, place: Place, values: &mut Values) -> Value {
        let about = self[place].clone();
        let is_motion =
            about.name == "delta" && values[outer].origin.contains(Origin::MOUSE_MOTION);
        if is_component(&about.name) || values[outer].order == Some(1) || is_motion {
            return self.component(outer, &about.name, values);
        }
        match values[outer].node {
            Node::State(object) => {
                let member = self.child(object, &about.name, || about.facts);
                self.state(member, values)
            }
            // To pick an object is not to reset its members.
            _ if !about.is_local => self.state(place, values),
            _ => values.add_with(Node::Opaque(vec![outer]), |summary| describe(&about, summary)),
        }
    }

    pub fn component(&mut self, whole: Value, name: &str, values: &mut Values) -> Value {
        let axis = ["x", "y", "z"].iter().position(|axis| name.eq_ignore_ascii_case(axis));
        if let Some(known) = axis.and_then(|axis| values.components.get(&(whole, axis)).copied()) {
            return known;
        }
        let mut of = |inner, values: &mut Values| self.component(inner, name, values);
        let part = match (values[whole].node.clone(), axis) {
            (Node::State(vector), _) => {
                let part = self.child(vector, name, Facts::default);
                self.state(part, values)
            }
            (Node::Stored(site, inner), Some(_)) => {
                let (inner, meaning) = (of(inner, values), values[whole].meaning);
                values.add_with(Node::Stored(site, inner), |summary| summary.meaning = meaning)
            }
            (Node::Sum(a, b), Some(_)) => {
                let sum = Node::Sum(of(a, values), of(b, values));
                values.add(sum)
            }
            (Node::Either(a, b), Some(_)) => {
                let (a, b) = (of(a, values), of(b, values));
                values.either(a, b)
            }
            (Node::Negative(inner), Some(_)) => {
                let inner = of(inner, values);
                values.add(Node::Negative(inner))
            }
            (Node::Vector(parts), Some(axis)) if axis < parts.len() => parts[axis],
            _ => values.add(Node::Like(whole)),
        };
        values.components.extend(axis.map(|axis| ((whole, axis), part)));
        part
    }

    pub fn state(&mut self, place: Place, values: &mut Values) -> Value {
        if let Some(state) = self.cell(place).state {
            return state;
        }
        let about = &self[place];
        let is_delta = about.meaning == Meaning::DELTA
            && !about.facts.uses.intersects(Uses::MOUSE | Uses::STEERED)
            && !is_component(&about.name);
        let state = if is_delta {
            values.add(Node::Delta(None))
        } else {
            values.add_with(Node::State(place), |summary| {
                describe(about, summary);
                // A lone zero is a placeholder, for a value that an editor or a constructor gives.
                summary.constant = about.facts.constant().filter(|&constant| constant != 0.0);
                summary.origin.set(Origin::STATE, summary.constant.is_none());
                summary.reads = about.signature;
            })
        };
        *self.cell_mut(place).state.insert(state)
    }

    /// A point to come back to with [`Self::undo`].
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    /// Takes back every write since `mark`, and gives what each place written had come to hold.
    pub fn undo(&mut self, mark: usize, values: &mut Values) -> Vec<(Place, Value)> {
        let mut places: Vec<_> = self.journal[mark..].iter().map(|&(place, _)| place).collect();
        places.sort_unstable();
        places.dedup();
        let held =
            places.into_iter().map(|place| (place, self.read_whole(place, values).0)).collect();
        self.rewind(mark);
        held
    }

    pub fn rewind(&mut self, mark: usize) {
        for (place, replaced) in self.journal.split_off(mark).into_iter().rev() {
            self.cell_mut(place).written = replaced;
        }
    }

    /// What a place holds after a branch that made these writes, which are in order of place.
    pub fn read_after(
        &mut self,
        writes: &[(Place, Value)],
        place: Place,
        values: &mut Values,
    ) -> Value {
        let written = |place| writes.binary_search_by_key(&place, |&(place, _)| place).ok();
        match (written(place), self[place].parent.and_then(written)) {
            (Some(own), _) => writes[own].1,
            (_, Some(outer)) => self.member(writes[outer].1, place, values),
            _ => self.read_whole(place, values).0,
        }
    }

    /// The first place that is yet to be made. Locals from there on end with the block they are in.
    pub fn next_place(&self) -> Place {
        Place(self.cells.len() as u32)
    }
}

/// Says of a value what its variable's name and other uses do.
fn describe(about: &About, summary: &mut Summary) {
    let uses = about.facts.uses;
    summary.meaning = about.meaning;
    for (known, origin) in [
        (Uses::MOUSE, Origin::MOUSE_MOTION),
        (Uses::TIMED, Origin::DELTA),
        (Uses::PRESS, Origin::PRESS),
        (Uses::HELD, Origin::HELD),
        (Uses::TEXT, Origin::TEXT),
        (Uses::STEPPED, Origin::STEPPED),
    ] {
        if uses.contains(known) {
            summary.origin |= origin;
        }
    }
    // An angle that the mouse steers is not itself mouse motion, but a sum kept for this frame is.
    let is_steered = uses.contains(Uses::STEERED);
    let is_motion = about.meaning.is_mouse_motion()
        || (is_steered
            && about.meaning.intersects(Meaning::CHANGE | Meaning::INPUT)
            && !about.meaning.contains(Meaning::POSE));
    if is_motion {
        summary.origin |= Origin::MOUSE_MOTION;
    }
    let is_time = about.meaning.intersects(Meaning::TIME | Meaning::DELTA)
        && about.facts.constant().is_none();
    if is_time || uses.contains(Uses::TIMED) || (is_steered && !is_motion) {
        summary.order = None;
    }
}

/// One name for all the ways that engines offer the same property.
fn canonical(name: &str) -> Name {
    let folded = fold(name);
    let prefixes = ["global", "local", "world", "actor", "relative", "component"];
    match prefixes.iter().find_map(|prefix| folded.strip_prefix(prefix)).unwrap_or(&folded) {
        "position" | "location" | "origin" => "position".into(),
        "rotation" | "eulerangles" | "rotationdegrees" => "rotation".into(),
        "transform" => "transform".into(),
        _ => folded,
    }
}
