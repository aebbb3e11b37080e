//! Which state is both pushed and damped, so that no one line of it can be rewritten.

use rustc_hash::FxHashMap;

use crate::flow::{Cadence, Effect, Factor, Flow, Memory, Node, Place, Term, Written};
use crate::language::Language;
use crate::names::{fold, has_word};

bitflags::bitflags! {
    /// The parts of a vector. A number has them all.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Axes: u8 {
        const X = 1;
        const Y = 1 << 1;
        const Z = 1 << 2;
        const W = 1 << 3;
    }
}

impl Axes {
    /// The vector or colour that a place is a part of, and which part. Any other place is whole.
    pub fn of(memory: &Memory, place: Place) -> (Place, Self) {
        let axis = match memory[place].name.as_str() {
            "x" | "X" | "r" => Self::X,
            "y" | "Y" | "g" => Self::Y,
            "z" | "Z" | "b" => Self::Z,
            "w" | "W" | "a" | "A" => Self::W,
            _ => return (place, Self::all()),
        };
        let vector = memory[place].parent.filter(|_| memory.whole(place) != place);
        vector.map_or((place, Self::all()), |vector| (vector, axis))
    }
}

pub struct Coupling<'f, 'a> {
    flow: &'f Flow<'a>,
    /// For each vector or number, the parts of it that are damped, and those that are pushed.
    damped: FxHashMap<Place, Axes>,
    pushed: FxHashMap<Place, Axes>,
}

impl<'f, 'a> Coupling<'f, 'a> {
    pub fn of(flow: &'f Flow<'a>) -> Self {
        let mut coupling = Self { flow, damped: Default::default(), pushed: Default::default() };
        for observation in &flow.observations {
            let is_steady = flow.cadence(observation) <= Cadence::Unsure;
            let Some(place) = observation.place.filter(|_| is_steady) else { continue };
            let table = match &observation.effect {
                Effect::Scale { .. } | Effect::Blend { .. } => &mut coupling.damped,
                Effect::Step { written: Written::Limit(_), .. } => continue,
                Effect::Step { .. } => &mut coupling.pushed,
                _ => continue,
            };
            *table.entry(Axes::of(&flow.memory, place).0).or_default() |=
                changed(flow, place, &observation.effect);
        }
        coupling
    }

    /// Friction and acceleration act on it both, and settle at a speed that depends on the two.
    pub fn is_driven_and_damped(&self, place: Place, effect: &Effect) -> bool {
        let (whole, _) = Axes::of(&self.flow.memory, place);
        let [damped, pushed] = [&self.damped, &self.pushed]
            .map(|table| table.get(&whole).copied().unwrap_or_default());
        changed(self.flow, place, effect).intersects(damped & pushed)
    }
}

/// The parts of a vector that an effect on it changes.
pub fn changed(flow: &Flow, place: Place, effect: &Effect) -> Axes {
    match (Axes::of(&flow.memory, place).1, effect) {
        (axes, Effect::Step { amount, .. }) if axes.is_all() || amount.is_empty() => {
            amount.iter().map(|term| direction(flow, term)).collect()
        }
        (axes, _) => axes,
    }
}

/// The axes along which a term may point.
fn direction(flow: &Flow, term: &Term) -> Axes {
    let values = &flow.values;
    let is_number = |factor: &Factor| {
        values[factor.value].constant.is_some()
            || matches!(values[factor.value].node, Node::Delta(_))
    };
    // Beside some other factor, gravity may be a strength and that factor its direction.
    let is_alone = term.factors.iter().filter(|factor| !is_number(factor)).count() == 1;
    let along = |factor: &Factor| match &values[factor.value].node {
        Node::Vector(parts) if parts.len() > 1 => {
            let axes = parts.iter().zip(Axes::all().iter());
            axes.filter(|&(&part, _)| !values.is_zero(part)).map(|(_, axis)| axis).collect()
        }
        // Unreal's z is up.
        Node::State(place) if flow.project.language != Language::Cpp => {
            let about = &flow.memory[*place];
            let is_of_vectors = about
                .parent
                .is_some_and(|class| has_word(&flow.memory[class].name, &["vector", "vec"]));
            let is_upright = match fold(&about.name).as_str() {
                "up" | "down" => is_of_vectors,
                "gravity" => is_alone && !is_number(factor) && !about.facts.is_assigned(),
                _ => false,
            };
            if is_upright { Axes::Y } else { Axes::all() }
        }
        _ => Axes::all(),
    };
    term.factors.iter().map(along).fold(Axes::all(), Axes::intersection)
}
