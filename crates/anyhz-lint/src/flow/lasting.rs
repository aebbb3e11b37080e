//! Drops the effects that are gone by the end of the frame.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cadence, Effect, Flow, Observation, Scope, Site, SiteId, Term};
use crate::form::{Expr, StatementKind};
use crate::language::Language;
use crate::names::Meaning;

impl Flow<'_> {
    pub(super) fn keep_lasting(&mut self) {
        let undone = undone_steps(self);
        let all = std::mem::take(&mut self.observations).into_iter().enumerate();
        let lasting =
            all.filter(|(index, effect)| !undone.contains(index) && !self.is_wiped(effect));
        self.observations = lasting.map(|(_, observation)| observation).collect();
    }

    /// `speed = collide(speed)` keeps something of the old value, even where it cannot be traced.
    fn passes_on(&self, site: &Site) -> bool {
        let StatementKind::Assign { target, value, .. } = &site.statement.kind else {
            return false;
        };
        let text = |expr: &Expr| self.file(site).text.get(expr.span.range());
        value.contains(|part| text(part) == text(target))
    }

    /// Its state is given a new value in every frame, or is scratch space.
    fn is_wiped(&self, observation: &Observation) -> bool {
        let (Some(place), Effect::Step { .. } | Effect::Scale { .. } | Effect::Blend { .. }) =
            (observation.place, &observation.effect)
        else {
            return false;
        };
        let site = self.site(observation.site);
        // The parameters of two Bevy systems may have one name and be different things.
        let shares_names = self.project.language != Language::Rust;
        let is_sure = |id: &SiteId| {
            let reset = self.site(*id);
            let Scope { parent, cadence, .. } = *self.scopes.get(reset.scope);
            // The old value was traced past this one, so it had been saved.
            let is_bypassed = reset.function == site.function && *id < observation.site;
            let is_in_update =
                Meaning::of(&self.project.function(reset.function).name).contains(Meaning::UPDATE);
            let is_each_frame = is_in_update && parent.is_none() && cadence == Cadence::Steady;
            let is_around = || self.scopes.outward(site.scope).any(|up| up == reset.scope);
            !is_bypassed && !self.passes_on(reset) && (shares_names && is_each_frame || is_around())
        };
        let is_reset =
            |place| self.resets.get(&place).is_some_and(|sites| sites.iter().any(is_sure));
        let is_scratch = |outer| self.memory[outer].meaning.contains(Meaning::SCRATCH);
        let whole = self.memory.whole(place);
        is_reset(place)
            || is_reset(whole)
            || self.cleared_forces.contains(&self.memory[whole].name)
            || self.memory.lineage(place).any(is_scratch)
    }
}

/// The steps that come in opposite pairs in one block, as around the drawing of a shadow.
fn undone_steps(flow: &Flow) -> FxHashSet<usize> {
    let (mut latest, mut undone) = (FxHashMap::default(), FxHashSet::default());
    for (index, observation) in flow.observations.iter().enumerate() {
        let Effect::Step { amount, .. } = &observation.effect else { continue };
        let is_opposite = |(_, earlier): &(usize, &Vec<Term>)| {
            earlier.len() == amount.len()
                && earlier.iter().zip(amount).all(|(a, b)| a.clone().negative().is_same_as(b))
        };
        let before =
            latest.insert((observation.place, flow.site(observation.site).scope), (index, amount));
        undone.extend(before.filter(is_opposite).into_iter().flat_map(|(first, _)| [first, index]));
    }
    undone
}
