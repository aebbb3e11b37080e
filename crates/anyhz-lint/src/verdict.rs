//! Puts every effect in a project before the rules, and settles on one verdict for each statement.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fix::{self, Coupling, Withheld};
use crate::flow::{Flow, Observation, Place};
use crate::form::Span;
use crate::project::Project;
use crate::rules::{self, Case, Fault};
use crate::{Clock, Rule};

pub struct Verdict {
    /// An index in [`Project::files`].
    pub file: usize,
    pub span: Span,
    pub rule: Rule,
    pub clock: Clock,
    pub fault: Fault,
    /// The state that must be rewritten together with it.
    members: Vec<Place>,
}

/// In order of file and position.
pub fn judge(project: &Project, hz: f64) -> Vec<Verdict> {
    let flow = Flow::of(project);
    let coupling = Coupling::of(&flow);
    let judge = |observation| judge_one(&flow, &coupling, observation, hz);
    let mut found: Vec<_> = flow.observations.par_iter().filter_map(judge).collect();
    found.sort_by_key(|verdict| (verdict.file, verdict.span));
    let mut verdicts: Vec<Verdict> = Vec::new();
    for verdict in found {
        let earlier =
            verdicts.pop_if(|last| (last.file, last.span) == (verdict.file, verdict.span));
        verdicts.push(match earlier {
            Some(earlier) => merge(earlier, verdict),
            None => verdict,
        });
    }
    withhold_linked(&mut verdicts);
    verdicts
}

fn judge_one(
    flow: &Flow,
    coupling: &Coupling,
    observation: &Observation,
    hz: f64,
) -> Option<Verdict> {
    let (site, place) = (flow.site(observation.site), observation.place);
    let (effect, cadence) = (&observation.effect, flow.cadence(observation));
    let case = Case { flow, site, place, effect, cadence, hz };
    let (rule, mut fault) = rules::check(&case)?;
    let is_rewritable = !matches!(
        fault.fix,
        Err(Withheld::Counter | Withheld::NoRewrite | Withheld::UnseenFeedback)
    );
    if is_rewritable && place.is_some_and(|place| coupling.is_driven_and_damped(place)) {
        fault.fix = Err(Withheld::Coupled);
    } else if fault.fix.is_ok() && case.is_shared() {
        fault.fix = Err(Withheld::Shared);
    }
    let blamed = fault.cause.map_or(site, |cause| flow.site(cause));
    let (file, span) = (blamed.function.file, blamed.statement.span);
    let members = if is_rewritable { coupling.members(observation) } else { Vec::new() };
    Some(Verdict { file, span, rule, clock: site.clock, fault, members })
}

/// Two faults in one statement, or one that was reached by two paths.
fn merge(mut first: Verdict, second: Verdict) -> Verdict {
    let is_guess = |verdict: &Verdict| matches!(verdict.fault.fix, Err(Withheld::UnseenFeedback));
    if is_guess(&first) != is_guess(&second) {
        return if is_guess(&first) { second } else { first };
    }
    first.clock = first.clock.min(second.clock);
    first.members.extend(second.members);
    first.fault.fix = first.fault.fix.and_then(|mut edits| {
        edits.extend(second.fault.fix?);
        edits.sort();
        edits.dedup();
        if fix::overlap(&edits) { Err(Withheld::Shape) } else { Ok(edits) }
    });
    first
}

/// Leaves alone every line that shares state, at any remove, with one that is left alone.
fn withhold_linked(verdicts: &mut [Verdict]) {
    let mut users: FxHashMap<Place, Vec<usize>> = FxHashMap::default();
    for (index, verdict) in verdicts.iter().enumerate() {
        verdict.members.iter().for_each(|&place| users.entry(place).or_default().push(index));
    }
    let withheld = verdicts.iter().filter(|verdict| verdict.fault.fix.is_err());
    let blocked: FxHashSet<_> = withheld.flat_map(|verdict| verdict.members.clone()).collect();
    let mut pending = Vec::from_iter(blocked);
    while let Some(place) = pending.pop() {
        for index in users.remove(&place).unwrap_or_default() {
            let verdict = &mut verdicts[index];
            if verdict.fault.fix.is_ok() {
                verdict.fault.fix = Err(Withheld::Linked);
                pending.extend(&verdict.members);
            }
        }
    }
}
