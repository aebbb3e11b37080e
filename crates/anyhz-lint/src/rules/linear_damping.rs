use super::{Case, Definition, Fault, wording};
use crate::Severity;
use crate::flow::{Effect, Node, Term, all_of_order, expand, per_second};
use crate::names::Meaning;

pub(super) const RULE: Definition = Definition {
    name: "linear-damping",
    check,
    doc: "\
State is damped by `1 - k * dt`, or divided by `1 + k * dt`.

Both only come near `exp(-k * dt)`. The first damps too much at low rates, and reverses the motion
on a frame longer than `1 / k` seconds. The second damps too little. `v -= v * k * dt` is the first
in other words.

```gdscript
velocity *= 1 - 5 * delta                # before
velocity *= exp(-5.22068261938 * delta)  # after, with --hz 60
```

Damping on a velocity that is also accelerated is reported but not rewritten.
",
};

fn check(case: &Case) -> Option<Fault> {
    let Effect::Scale { kept, lost, is_driven, written } = case.effect else { return None };
    let values = case.values();
    let divides = !is_loss(lost);
    let rate = per_second(&if divides { divisor_rate(case, kept)? } else { lost.clone() }, values);
    let kept = rate.map(|rate| {
        move |hz: f64| if divides { (1.0 + rate / hz).recip() } else { 1.0 - rate / hz }
    });
    let consequence = kept.and_then(|kept| wording::remainder("keeps", kept));
    let severity = kept.map_or(Severity::Medium, wording::severity);
    let reason = format!("{} is damped by a factor that is linear in `dt`", case.subject());
    let fix = case.rewriter().and_then(|rewriter| rewriter.scale(*written, *is_driven));
    Some(Fault { severity, ..Fault::new(reason, consequence, fix) })
}

fn is_loss(terms: &[Term]) -> bool {
    // `v += v * deceleration * dt` has its sign in the setting.
    all_of_order(terms, 1)
        && (terms[0].coefficient > 0.0 || terms[0].meaning.contains(Meaning::DAMPING))
}

/// The `k * dt` of a factor `1 / (1 + k * dt)`.
fn divisor_rate(case: &Case, kept: &[Term]) -> Option<Vec<Term>> {
    let [Term { coefficient: 1.0, factors, .. }] = kept else { return None };
    let [factor] = factors[..] else { return None };
    let Node::Inverse(divisor) = case.values()[factor.value].node else { return None };
    let (ones, rate): (Vec<_>, Vec<_>) =
        expand(case.values(), divisor).into_iter().partition(|term| term.factors.is_empty());
    (matches!(ones[..], [Term { coefficient: 1.0, .. }]) && is_loss(&rate)).then_some(rate)
}
