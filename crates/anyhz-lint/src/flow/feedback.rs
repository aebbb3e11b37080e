//! Traces a stored value back to the same variable's value a frame ago, and says what each
//! statement on the way did to it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::Place;
use super::terms::{Term, all_of_order, expand, expand_until};
use super::value::{Node, Value};
use super::{Effect, Flow, Observation, ScopeId, SiteId, Written};
use crate::names::Meaning;

const MAX_FORMULA_DEPTH: u32 = 4;

pub struct Trace<'f, 'a> {
    flow: &'f Flow<'a>,
    place: Place,
    stored_in: ScopeId,
    carries: FxHashMap<Value, bool>,
    depends: FxHashMap<Value, bool>,
    followed: FxHashSet<Value>,
    pub found: Vec<Observation>,
}

impl<'f, 'a> Trace<'f, 'a> {
    pub fn new(flow: &'f Flow<'a>, place: Place, stored_in: ScopeId) -> Self {
        let (carries, depends, followed, found) = Default::default();
        Self { flow, place, stored_in, carries, depends, followed, found }
    }

    fn may_depend(&self, value: Value) -> bool {
        self.flow.values[value].reads & self.flow.memory[self.place].signature != 0
    }

    /// The old value has some bearing on this one.
    pub fn depends(&mut self, value: Value) -> bool {
        if !self.may_depend(value) {
            return false;
        }
        if let Some(&known) = self.depends.get(&value) {
            return known;
        }
        let (flow, mut depends) = (self.flow, false);
        match flow.values[value].node {
            Node::State(place) => {
                let mut lineage = flow.memory.lineage(place);
                depends =
                    flow.memory.overlap(place, self.place) || lineage.any(|up| up == self.place);
            }
            ref node => node.for_each_input(|input| depends = depends || self.depends(input)),
        }
        self.depends.insert(value, depends);
        depends
    }

    /// This is the old value, perhaps scaled or added to. `target - position` is not.
    fn carries(&mut self, value: Value) -> bool {
        if !self.depends(value) {
            return false;
        }
        if let Some(&known) = self.carries.get(&value) {
            return known;
        }
        let flow = self.flow;
        let carries = match flow.values[value].node {
            Node::State(place) => flow.memory.overlap(place, self.place),
            Node::Stored(_, a)
            | Node::Wrapped(a, _)
            | Node::Like(a)
            | Node::Turn(a)
            | Node::Toward { from: a, .. } => self.carries(a),
            Node::Either(a, b) | Node::Blend { from: a, to: b, .. } => {
                self.carries(a) || self.carries(b)
            }
            Node::Vector(ref parts) => parts.iter().any(|&part| self.carries(part)),
            Node::Sum(..) | Node::Product(..) => self.subject(value).is_some(),
            _ => false,
        };
        self.carries.insert(value, carries);
        carries
    }

    /// The operand through which arithmetic carries the old value.
    fn subject(&mut self, arithmetic: Value) -> Option<Value> {
        let values = &self.flow.values;
        let is_operand = |value| matches!(values[value].node, Node::Stored(..) | Node::Like(_));
        let mut terms = expand_until(values, arithmetic, is_operand);
        terms.retain(|term| term.coefficient > 0.0);
        terms.sort_by_key(|term| term.factors.len());
        let factors = terms.iter().flat_map(|term| &term.factors);
        let mut operands = factors.filter(|factor| !factor.divides).map(|factor| factor.value);
        operands.find(|&operand| operand != arithmetic && self.carries(operand))
    }

    pub fn follow(&mut self, value: Value, site: SiteId) {
        if !self.depends(value) || !self.followed.insert(value) {
            return;
        }
        let flow = self.flow;
        match flow.values[value].node {
            Node::Stored(earlier, inner) => self.follow(inner, earlier),
            Node::Blend { from, to, weight, written } => {
                let Some(subject) = [from, to].into_iter().find(|&end| self.carries(end)) else {
                    return;
                };
                if flow.values[to].order == Some(1) && self.is_slid(site) {
                    self.observe(site, Effect::Integrate { amount: to, is_force: false });
                }
                let (weight, keeps) = (expand(&flow.values, weight), subject != from);
                // A lerp to the state itself and a bit more is a step, so `k * dt` is right.
                let is_step = !keeps && self.runs_ahead(to, 0);
                let written = if is_step { Written::Nowhere } else { Written::At(written) };
                let effect = match is_step && all_of_order(&weight, 1) {
                    true => Effect::Step { amount: weight, written },
                    false => Effect::Blend { weight, keeps, written },
                };
                self.observe(site, effect);
                self.follow(subject, site);
            }
            Node::Toward { from, step, written } if self.carries(from) => {
                let amount = expand(&flow.values, step);
                self.observe(site, Effect::Step { amount, written });
                self.follow(from, site);
            }
            Node::Sum(..) | Node::Product(..) if self.carries(value) => {
                self.arithmetic(value, site)
            }
            Node::Either(..)
            | Node::Vector(_)
            | Node::Like(_)
            | Node::Wrapped(..)
            | Node::Turn(_) => {
                flow.values[value].node.for_each_input(|input| self.follow(input, site));
            }
            ref node => node.for_each_input(|input| self.follow_blends(input, site)),
        }
    }

    /// Some part of a target is the old value plus an offset, or turned by one.
    fn runs_ahead(&mut self, target: Value, depth: u32) -> bool {
        let values = &self.flow.values;
        let is_turn = |value| matches!(values.bare(value), Node::Turn(_));
        let mut found = false;
        match *values.bare(target) {
            _ if depth > MAX_FORMULA_DEPTH => {}
            Node::Sum(..) | Node::Toward { .. } => found = self.carries(target),
            Node::Product(a, b) => found = (is_turn(a) || is_turn(b)) && self.carries(target),
            // A target that was once set near the old value, and is kept, stays where it is.
            Node::Either(a, b) if !self.carries(a) || !self.carries(b) => {}
            Node::Opaque(_) | Node::Blend { .. } => {}
            ref node => node.for_each_input(|part| found |= self.runs_ahead(part, depth + 1)),
        }
        found
    }

    /// It is the velocity of a Godot body, which the engine multiplies by `dt`.
    fn is_slid(&self, site: SiteId) -> bool {
        let (flow, memory) = (self.flow, &self.flow.memory);
        memory[memory.whole(self.place)].name == "velocity"
            && flow.file(flow.site(site)).mentions("move_and_slide(")
    }

    /// A lerp of the old value eases it even inside some other function, as arithmetic need not.
    fn follow_blends(&mut self, value: Value, site: SiteId) {
        if let Node::Blend { .. } | Node::Toward { .. } = self.flow.values.bare(value) {
            self.follow(value, site);
        }
    }

    fn arithmetic(&mut self, value: Value, site: SiteId) {
        let Some(subject) = self.subject(value) else { return };
        let values = &self.flow.values;
        let (mut kept, mut added) = (Vec::new(), Vec::new());
        for term in expand_until(values, value, |part| part == subject) {
            match term.factors.iter().position(|factor| factor.value == subject && !factor.divides)
            {
                Some(index) => kept.push(term.without(values, index)),
                None => added.push(term),
            }
        }
        let written = Written::Around(subject);
        let is_linear = !kept.iter().flat_map(|term| &term.factors).any(|f| self.depends(f.value));
        let lost = lost(&kept);
        if let Some(amount) = self.angle_of(&kept).filter(|_| added.is_empty()) {
            self.observe(site, Effect::Step { amount, written: Written::Nowhere });
        } else if lost.is_empty() {
            added.retain(|term| !self.is_correction(term));
            self.observe(site, Effect::Step { amount: added, written });
        } else if is_linear
            && (approaches(&kept, &lost, &added)
                || kept.len() > 1 && self.has_gap(value, subject, 0))
        {
            self.observe(site, Effect::Blend { weight: lost, keeps: false, written });
        } else if is_linear && !kept.is_empty() {
            let is_driven = added.iter().any(|term| term.coefficient != 0.0);
            self.observe(site, Effect::Scale { kept, lost, is_driven, written });
        } else if let Some(drop) = self.dropped_speed(&kept).filter(|_| added.is_empty()) {
            let (lost, written) = (vec![drop.clone().negative()], Written::Nowhere);
            self.observe(site, Effect::Scale { kept, lost, is_driven: false, written });
        } else if added.is_empty() && kept.len() == 2 && lost.iter().all(is_drag) {
            let written = Written::Nowhere;
            self.observe(site, Effect::Scale { kept, lost, is_driven: false, written });
        }
        self.follow(subject, site);
    }

    /// The second term of Quake's friction, `v *= (speed - speed * k * dt) / speed`. Where the drop
    /// does not grow with the speed, it is a steady brake and is right.
    fn dropped_speed<'t>(&mut self, kept: &'t [Term]) -> Option<&'t Term> {
        let [whole, drop] = kept else { return None };
        let mut is_ratio = |term: &Term| {
            let mut has_speed = |divides| {
                term.factors.iter().any(|part| part.divides == divides && self.depends(part.value))
            };
            has_speed(false) && has_speed(true)
        };
        (is_ratio(whole) && is_ratio(drop) && drop.order == Some(1)).then_some(drop)
    }

    /// Somewhere in the arithmetic is `target - subject`, to be scaled.
    fn has_gap(&self, value: Value, subject: Value, depth: u32) -> bool {
        let values = &self.flow.values;
        let is_gap = |factor| {
            matches!(*values.bare(factor), Node::Sum(_, taken)
            if matches!(values[taken].node, Node::Negative(inner) if inner == subject))
        };
        match *values.bare(value) {
            Node::Product(a, b) if is_gap(a) || is_gap(b) => true,
            Node::Sum(a, b) | Node::Product(a, b) if depth < MAX_FORMULA_DEPTH => {
                [a, b].into_iter().any(|part| self.has_gap(part, subject, depth + 1))
            }
            _ => false,
        }
    }

    /// It is worked out from the old value by some unknown means, as a push out of a wall is.
    fn is_correction(&mut self, term: &Term) -> bool {
        let values = &self.flow.values;
        let is_bare = term.factors.len() == 1
            && term.coefficient.abs() == 1.0
            && !term.meaning.contains(Meaning::HEADING);
        let is_choice = |value| matches!(values[value].node, Node::Either(..));
        is_bare && !is_choice(term.factors[0].value) && self.depends(term.factors[0].value)
    }

    /// The angle that a product of rotations adds.
    fn angle_of(&self, kept: &[Term]) -> Option<Vec<Term>> {
        let [product] = kept else { return None };
        let values = &self.flow.values;
        let angles = product.factors.iter().map(|factor| match values[factor.value].node {
            Node::Turn(angle) => Some(expand(values, angle)),
            _ => None,
        });
        Some(angles.collect::<Option<Vec<_>>>()?.concat()).filter(|angles| !angles.is_empty())
    }

    fn observe(&mut self, site: SiteId, effect: Effect) {
        let (stored_in, place) = (self.stored_in, Some(self.place));
        self.found.push(Observation { site, stored_in, place, effect });
    }
}

/// A share that grows with the speed, as that of air does. One that shrinks is a steady brake.
fn is_drag(lost: &Term) -> bool {
    lost.meaning.contains(Meaning::DAMPING) && lost.factors.iter().all(|factor| !factor.divides)
}

/// One minus `kept`, with its plain numbers summed and last.
fn lost(kept: &[Term]) -> Vec<Term> {
    let (numbers, others): (Vec<_>, Vec<_>) = kept.iter().partition(|term| term.factors.is_empty());
    let number = 1.0 - numbers.iter().map(|term| term.coefficient).sum::<f64>();
    let others = others.into_iter().map(|term| term.clone().negative());
    // In `x + (x + turn - x) * weight`, nothing is lost.
    let others = others.filter(|lost| !kept.iter().any(|term| term.is_same_as(lost)));
    others.chain((number != 0.0).then(|| Term::number(number))).collect()
}

/// What is added has the weight of what is lost, as in `x + (target - x) * weight`.
fn approaches(kept: &[Term], lost: &[Term], added: &[Term]) -> bool {
    let weight = &lost[0];
    added.iter().any(|term| {
        let has_weight = weight.factors.iter().all(|factor| term.factors.contains(factor));
        // A target that is a plain number has been multiplied into the coefficient.
        let is_hidden = term.factors.len() == weight.factors.len() || weight.factors.is_empty();
        has_weight
            && (term.has_coefficient_of(weight)
                || term.clone().negative().has_coefficient_of(weight)
                || (is_hidden && kept.len() > 1))
    })
}
