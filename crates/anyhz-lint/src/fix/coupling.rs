//! Which lines can be rewritten only together, or not at all.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::{Cadence, Effect, Flow, Node, Observation, Origin, Place, Written};
use crate::names::Meaning;

pub struct Coupling<'f, 'a> {
    flow: &'f Flow<'a>,
    /// For each vector or number, the parts of it that are damped, and those that are pushed.
    damped: FxHashMap<Place, FxHashSet<Place>>,
    pushed: FxHashMap<Place, FxHashSet<Place>>,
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
                Effect::Step { amount, .. } if !amount.is_empty() => &mut coupling.pushed,
                _ => continue,
            };
            table.entry(flow.memory.whole(place)).or_default().insert(place);
        }
        coupling
    }

    /// Friction and acceleration act on it both, and settle at a speed that depends on the two.
    pub fn is_driven_and_damped(&self, place: Place) -> bool {
        let memory = &self.flow.memory;
        let touches = |table: &FxHashMap<Place, FxHashSet<Place>>| {
            let parts = table.get(&memory.whole(place));
            parts.is_some_and(|parts| parts.iter().any(|&part| memory.overlap(part, place)))
        };
        touches(&self.damped) && touches(&self.pushed)
    }

    /// The state that an effect changes, and the velocities that it changes it by. If only one of
    /// `v += g` and `x += v` were rewritten, the height of a jump would come to depend on the rate.
    pub fn members(&self, observation: &Observation) -> Vec<Place> {
        let (memory, values) = (&self.flow.memory, &self.flow.values);
        let mut places = Vec::from_iter(observation.place);
        if let Effect::Step { amount, .. } = &observation.effect {
            let factors = amount.iter().flat_map(|term| &term.factors);
            places.extend(factors.filter_map(|factor| match values[factor.value].node {
                Node::State(place)
                    if memory[place].meaning.intersects(Meaning::PACE)
                        && values[factor.value].origin.contains(Origin::STEPPED) =>
                {
                    Some(place)
                }
                _ => None,
            }));
        }
        places.into_iter().map(|place| memory.whole(place)).collect()
    }
}
