//! Which lines can be rewritten only together. If only one of `v += g` and `x += v` were, the
//! height of a jump would come to depend on the rate.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Withheld;
use super::coupling::{Axes, changed};
use crate::flow::{About, Flow, Memory, Observation, Place, Term};
use crate::form::Name;
use crate::names::{Meaning, fold};
use crate::project::Uses;
use crate::verdict::Verdict;

/// The state that ties one fault to other lines.
#[derive(Default)]
pub struct Ties {
    /// What it changes, and the velocities that it changes that by.
    pub members: Vec<(Place, Axes)>,
    /// The variables that its step is made of.
    pub step: Vec<Place>,
}

impl Ties {
    pub fn of(flow: &Flow, observation: &Observation) -> Self {
        let (memory, values, amount) = (&flow.memory, &flow.values, observation.effect.added());
        let own = observation.place.map(|place| (place, changed(flow, place, &observation.effect)));
        let factors = amount.iter().flat_map(|term| &term.factors);
        // A speed that has been clamped on the way is still that speed.
        let velocities = factors.flat_map(|factor| values.states_in(factor.value));
        let velocities = velocities
            .filter(|&place| memory[place].meaning.intersects(Meaning::PACE))
            .filter(|&place| memory[place].facts.uses.contains(Uses::STEPPED))
            .map(|place| (place, Axes::of(memory, place).1));
        let members = own.into_iter().chain(velocities).collect();
        Self { members, step: made_of(flow, amount, 0) }
    }

    pub fn join(&mut self, other: Self) {
        self.members.extend(other.members);
        self.step.extend(other.step);
    }
}

/// The variables in the terms that have `dt` to this power, other than positions.
pub fn made_of(flow: &Flow, terms: &[Term], order: i8) -> Vec<Place> {
    let factors =
        terms.iter().filter(|term| term.order == Some(order)).flat_map(|term| &term.factors);
    let places = factors.flat_map(|factor| flow.values.states_in(factor.value));
    places.filter(|&place| !is_position(flow.memory[place].meaning)).collect()
}

pub fn is_position(meaning: Meaning) -> bool {
    meaning & (Meaning::POSE | Meaning::PACE | Meaning::HEADING) == Meaning::POSE
}

/// One way to refer to a variable. With no types, `body.velocity` in one class may be the
/// `velocity` of any other.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Alias {
    Same(Place),
    Own(Name),
    Borrowed(Name),
    /// With the name of the object that it is reached through.
    Through(Name, Name),
}

/// The ways by which a variable is known or, if `seen_by_others`, those that may be the same one.
fn aliases(memory: &Memory, place: Place, seen_by_others: bool) -> Vec<Alias> {
    let whole = memory.whole(place);
    let (about, mut aliases) = (&memory[whole], vec![Alias::Same(whole)]);
    let object = memory.lineage(whole).skip(1).find(|&outer| !memory[outer].name.starts_with('['));
    if let Some(object) = object.filter(|_| about.meaning.contains(Meaning::VELOCITY)) {
        let (object, name) = (fold(&memory[object].name), fold(&about.name));
        let kind = if object.is_empty() != seen_by_others { Alias::Own } else { Alias::Borrowed };
        aliases.push(kind(name.clone()));
        aliases.extend((!object.is_empty()).then_some(Alias::Through(object, name)));
    }
    aliases
}

/// A set of variables, by all their aliases.
pub struct Variables<'m>(&'m Memory, FxHashSet<Alias>);

impl<'m> Variables<'m> {
    pub fn of(memory: &'m Memory, places: impl IntoIterator<Item = Place>) -> Self {
        Self(memory, places.into_iter().flat_map(|place| aliases(memory, place, true)).collect())
    }

    pub fn may_hold(&self, place: Place) -> bool {
        aliases(self.0, place, false).iter().any(|alias| self.1.contains(alias))
    }
}

/// Leaves alone every line that shares state, at any remove, with one that is left alone. A line
/// that is not to be reported is left alone too.
pub fn withhold_linked(memory: &Memory, verdicts: &mut [Verdict]) {
    let keys = |verdict: &Verdict, seen_by_others| {
        let mut keys = Vec::new();
        // A silenced line does not hold back others that only move the same thing.
        let is_tied = |place: Place| verdict.is_wanted || !is_position(memory[place].meaning);
        for &(place, axes) in verdict.ties.members.iter().filter(|member| is_tied(member.0)) {
            for alias in aliases(memory, place, seen_by_others) {
                keys.extend(axes.iter().map(|axis| (alias.clone(), axis)));
            }
            // A run that is slowed while its jump is not no longer clears the same gap.
            let About { name, meaning, parent, .. } = &memory[place];
            if is_position(*meaning) && matches!(fold(name).as_str(), "x" | "y" | "z") {
                keys.extend(parent.map(|whole| (Alias::Same(whole), Axes::empty())));
            }
        }
        keys
    };
    let mut users: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, verdict) in verdicts.iter().enumerate() {
        keys(verdict, false).into_iter().for_each(|key| users.entry(key).or_default().push(index));
    }
    let left = verdicts.iter().filter(|verdict| verdict.fault.fix.is_err() || !verdict.is_wanted);
    let blocked: FxHashSet<_> = left.flat_map(|verdict| keys(verdict, true)).collect();
    let mut pending = Vec::from_iter(blocked);
    while let Some(key) = pending.pop() {
        for index in users.remove(&key).unwrap_or_default() {
            let verdict = &mut verdicts[index];
            if verdict.fault.fix.is_ok() {
                verdict.fault.fix = Err(Withheld::Linked);
                pending.extend(keys(verdict, true));
            }
        }
    }
}
