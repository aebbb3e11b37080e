//! Finds the amounts that some line with no finding takes as one frame's step: a ray that looks a
//! step ahead, or a move that was not traced. To scale only the other lines would part them.

use rustc_hash::FxHashSet;

use super::links::{Variables, is_position, made_of};
use super::{Withheld, withhold};
use crate::flow::{Cadence, Effect, Flow, Node, Origin, Place, Site, Term, Value, expand};
use crate::form::{Expr, ExprKind, Operator, StatementKind};
use crate::names::{Meaning, has_word, is_drawing};
use crate::verdict::Verdict;

/// Words in the name of a call or a property that looks along a path.
const PROBES: [&str; 7] = ["ray", "raycast", "linecast", "cast", "sweep", "trace", "test"];

pub fn withhold_strides(flow: &Flow, verdicts: &mut [Verdict]) {
    let reported: FxHashSet<_> = verdicts.iter().map(|found| (found.file, found.span)).collect();
    let is_unreported = |site: &Site| !reported.contains(&site.position());
    let unreported = || flow.steady_sites().filter(|site| is_unreported(site));
    let mut ahead: Vec<_> = unreported().flat_map(|site| taken(flow, site)).collect();
    let (mut moves, mut timed) = (ahead.clone(), Vec::new());
    moves.extend(unreported().flat_map(|site| handed_over(flow, site)));
    for observation in &flow.observations {
        let amount = observation.effect.added();
        timed.extend(made_of(flow, amount, 1));
        if let Effect::Integrate { amount, .. } = observation.effect {
            timed.extend(flow.values.states_in(amount));
        }
        if observation.place.is_some_and(|place| is_position(flow.memory[place].meaning))
            && flow.cadence(observation) == Cadence::Steady
            && is_unreported(flow.site(observation.site))
        {
            moves.extend(made_of(flow, amount, 0));
        }
        // A step that is taken back at a wall must stay as long as the one that was made.
        if let [step] = amount
            && step.coefficient == -1.0
            && step.factors.len() == 1
            && is_unreported(flow.site(observation.site))
        {
            ahead.extend(made_of(flow, amount, 0));
        }
    }
    // What is multiplied by `dt` somewhere is an amount for each second, and not for each frame.
    let timed: FxHashSet<_> = timed.into_iter().map(|place| flow.memory.whole(place)).collect();
    let [ahead, moves] = [ahead, moves].map(|places| {
        let is_untimed = |&place: &Place| !timed.contains(&flow.memory.whole(place));
        Variables::of(&flow.memory, places.into_iter().filter(is_untimed))
    });
    let is_velocity = |place: Place| flow.memory[place].meaning.contains(Meaning::VELOCITY);
    withhold(verdicts, Withheld::Stride, |Verdict { ties, .. }| {
        ties.members.iter().any(|&(place, _)| is_velocity(place) && moves.may_hold(place))
            || !ties.step.is_empty() && ties.step.iter().all(|&place| ahead.may_hold(place))
    });
}

/// What a statement gives, whole or in a vector, to an unknown function that may move by it.
fn handed_over(flow: &Flow, site: &Site) -> Vec<Place> {
    let StatementKind::Evaluate(Expr { kind: ExprKind::Call(call), .. }) = &site.statement.kind
    else {
        return Vec::new();
    };
    let is_known = has_word(&call.name, &["set", "print", "log", "emit", "force", "impulse"])
        || is_drawing(call)
        || !flow.project.named(&call.name).is_empty();
    let values =
        call.arguments.iter().filter(|_| !is_known).filter_map(|arg| flow.value_at(site, arg));
    let states = |value: Value| match *flow.values.bare(value) {
        Node::State(place) => vec![place],
        Node::Vector(_) => flow.values.states_in(value),
        _ => Vec::new(),
    };
    values.flat_map(states).collect()
}

/// What a statement adds to a position with no `dt`, or gives to a probe.
fn taken(flow: &Flow, site: &Site) -> Vec<Place> {
    let is_probe = |expr: &Expr| expr.has_word(&PROBES);
    let untimed = |value: Value| made_of(flow, &expand(&flow.values, value), 0);
    let of_part = |part: &Expr| flow.value_at(site, part).map_or(Vec::new(), untimed);
    let mut places = match &site.statement.kind {
        StatementKind::Evaluate(Expr { kind: ExprKind::Call(call), .. }) if is_drawing(call) => {
            return Vec::new();
        }
        StatementKind::Assign { target, value, .. } if target.contains(is_probe) => of_part(value),
        _ => Vec::new(),
    };
    let is_start = |term: &Term| {
        term.coefficient == 1.0
            && term.factors.len() == 1
            && (is_position(term.meaning) || term.origin.contains(Origin::UNKNOWN))
    };
    for (part, value) in flow.parts(site) {
        match &part.kind {
            ExprKind::Call(call)
                if is_probe(part) || call.receiver.as_ref().is_some_and(is_probe) =>
            {
                places.extend(call.arguments.iter().flat_map(of_part));
            }
            ExprKind::Binary(Operator::Add | Operator::Subtract, ..) => {
                let mut terms = expand(&flow.values, value);
                if let Some(start) = terms.iter().position(is_start) {
                    terms.remove(start);
                    places.extend(made_of(flow, &terms, 0));
                }
            }
            _ => {}
        }
    }
    places
}
