//! `if x > edge { speed = -speed }` gets back inside only if every step is as long as the last.

use rustc_hash::FxHashSet;

use super::links::{Variables, is_position};
use super::{Withheld, withhold};
use crate::flow::{Effect, Flow, Place, ScopeId};
use crate::verdict::Verdict;

pub fn withhold_bounces(flow: &Flow, verdicts: &mut [Verdict]) {
    let memory = &flow.memory;
    let is_moved = |place: Place| is_position(memory[place].meaning);
    let resets = flow.observations.iter().filter(|observation| {
        matches!(observation.effect, Effect::Overwrite(_))
            && observation.place.is_some_and(is_moved)
    });
    let put_back: FxHashSet<_> = resets.map(|reset| reset.stored_in).collect();
    let may_stick = |&&(direction, scope): &&(Place, ScopeId)| {
        // A test of the direction lets it turn only once.
        let mut tested = flow.scopes.guards(scope).flat_map(|guard| &guard.tested);
        flow.scopes.get(scope).tested.iter().any(|&place| is_moved(place))
            && !tested.any(|&place| memory.overlap(place, direction))
            && !put_back.contains(&scope)
    };
    let reversed =
        Variables::of(memory, flow.reversals.iter().filter(may_stick).map(|turn| turn.0));
    withhold(verdicts, Withheld::Bounce, |found| {
        found.ties.step.iter().any(|&place| reversed.may_hold(place))
    });
}
