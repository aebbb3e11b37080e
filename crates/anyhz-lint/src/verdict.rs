//! Puts every effect in a project before the rules, and settles on one verdict for each statement.

use rayon::prelude::*;

use crate::fix::{self, Coupling, Ties, Withheld};
use crate::flow::{Flow, Observation};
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
    pub ties: Ties,
    /// It is to be reported, and so to be fixed.
    pub is_wanted: bool,
}

/// In order of file and position.
pub fn judge(project: &Project, is_wanted: impl Fn(&Verdict) -> bool) -> Vec<Verdict> {
    let flow = Flow::of(project);
    let coupling = Coupling::of(&flow);
    let judge = |observation| judge_one(&flow, &coupling, observation);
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
    verdicts.iter_mut().for_each(|verdict| verdict.is_wanted = is_wanted(verdict));
    fix::withhold_strides(&flow, &mut verdicts);
    fix::withhold_bounces(&flow, &mut verdicts);
    fix::withhold_landings(&flow, &mut verdicts);
    fix::withhold_linked(&flow.memory, &mut verdicts);
    verdicts
}

fn judge_one(flow: &Flow, coupling: &Coupling, observation: &Observation) -> Option<Verdict> {
    let (site, place) = (flow.site(observation.site), observation.place);
    let (effect, cadence) = (&observation.effect, flow.cadence(observation));
    let case = Case { flow, site, place, effect, cadence };
    let (rule, mut fault) = rules::check(&case)?;
    let is_rewritable = !matches!(
        fault.fix,
        Err(Withheld::Counter | Withheld::NoRewrite | Withheld::UnseenFeedback)
    );
    if is_rewritable && place.is_some_and(|place| coupling.is_driven_and_damped(place, effect)) {
        fault.fix = Err(Withheld::Coupled);
    } else if fault.fix.is_ok() && case.is_shared() {
        fault.fix = Err(Withheld::Shared);
    } else if fault.fix.is_ok() && case.is_throttled() {
        fault.fix = Err(Withheld::Throttled);
    }
    let blamed = fault.cause.map_or(site, |cause| flow.site(cause));
    let (file, span) = blamed.position();
    let ties = if is_rewritable { Ties::of(flow, observation) } else { Ties::default() };
    Some(Verdict { file, span, rule, clock: site.clock, fault, ties, is_wanted: true })
}

/// Two faults in one statement, or one that was reached by two paths.
fn merge(mut first: Verdict, second: Verdict) -> Verdict {
    let is_guess = |verdict: &Verdict| matches!(verdict.fault.fix, Err(Withheld::UnseenFeedback));
    if is_guess(&first) != is_guess(&second) {
        return if is_guess(&first) { second } else { first };
    }
    first.clock = first.clock.min(second.clock);
    first.fault.severity = first.fault.severity.max(second.fault.severity);
    first.ties.join(second.ties);
    first.fault.fix = first.fault.fix.and_then(|mut edits| {
        edits.extend(second.fault.fix?);
        edits.sort();
        edits.dedup();
        if fix::overlap(&edits) { Err(Withheld::Shape) } else { Ok(edits) }
    });
    first
}
