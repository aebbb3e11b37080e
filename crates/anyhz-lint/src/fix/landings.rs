//! `if x < goal { x += 4 }` and its opposite come to rest only if a step lands on the goal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Withheld, withhold};
use crate::flow::{Effect, Flow, Node, Observation, Written};
use crate::form::Operator;
use crate::verdict::Verdict;

pub fn withhold_landings(flow: &Flow, verdicts: &mut [Verdict]) {
    let mut clamped = FxHashSet::default();
    for reset in flow.observations.iter().filter(|it| matches!(it.effect, Effect::Overwrite(_))) {
        clamped.extend(flow.scopes.outward(reset.stored_in).map(|scope| (reset.place, scope)));
    }
    // What the test around a bare step reads, which is the state and its goal.
    let approach = |step: &Observation| {
        let Effect::Step { amount, written: Written::Around(_) } = &step.effect else {
            return None;
        };
        let (site, guard) = (flow.site(step.site), flow.scopes.get(step.stored_in));
        let &Node::Test(Operator::Less | Operator::Greater, _, goal) =
            flow.values.bare(guard.condition?)
        else {
            return None;
        };
        let may_clamp = clamped.contains(&(step.place, step.stored_in))
            || site.statement.contains(|part| part.as_call().is_some());
        let goal = (step.place, guard.tested.clone(), flow.values[goal].constant.map(f64::to_bits));
        let rises = amount.first()?.coefficient > 0.0;
        (!may_clamp && guard.tested.contains(&step.place?)).then_some((
            goal,
            rises,
            site.position(),
        ))
    };
    let mut by_goal: FxHashMap<_, [Vec<_>; 2]> = FxHashMap::default();
    for (goal, rises, line) in flow.observations.iter().filter_map(approach) {
        by_goal.entry(goal).or_default()[usize::from(rises)].push(line);
    }
    let opposed = by_goal.into_values().filter(|ways| ways.iter().all(|way| !way.is_empty()));
    let lines: FxHashSet<_> = opposed.flatten().flatten().collect();
    withhold(verdicts, Withheld::Landing, |found| lines.contains(&(found.file, found.span)));
}
