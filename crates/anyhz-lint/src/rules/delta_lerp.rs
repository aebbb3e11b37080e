use super::{Case, Definition, Fault, wording};
use crate::Severity;
use crate::fix::Withheld;
use crate::flow::{Effect, Term, all_of_order, per_second};

pub(super) const RULE: Definition = Definition {
    name: "delta-lerp",
    check,
    doc: "\
State is blended toward a target by the weight `k * dt`.

That is the first term of the true weight, `1 - exp(-k * dt)`. It is close at high rates, too
quick at low ones, and overshoots on a frame longer than `1 / k` seconds.

```gdscript
x = lerp(x, target, 10 * delta)                         # before
x = lerp(x, target, 1.0 - exp(-10.9392934076 * delta))  # after, with --hz 60
```

The new rate closes exactly the share that the old line did at 60 Hz, which a rate of 10 would not.
A setting in place of the number stays in the line, as `1.0 - pow(1.0 - K / 60.0, 60.0 * delta)`.
A weight made with `exp` or `pow` of `dt` is not reported, nor is the step `lerp(x, x + v, k * dt)`.
",
};

fn check(case: &Case) -> Option<Fault> {
    let (weight, fix) = match case.effect {
        Effect::Blend { weight, keeps, written } if is_proportional(weight) => {
            (weight, case.rewriter().and_then(|rewriter| rewriter.blend(*written, weight, *keeps)))
        }
        Effect::OpenBlend { from, weight } if all_of_order(weight, 1) && case.is_live(*from) => {
            (weight, Err(Withheld::UnseenFeedback))
        }
        _ => return None,
    };
    let reason = format!("{} is blended by a weight in proportion to `dt`", case.subject());
    let rate =
        per_second(weight, case.values()).filter(|&rate| rate > 0.0 && all_of_order(weight, 1));
    let kept = rate.map(|rate| move |hz: f64| 1.0 - rate / hz);
    let consequence = kept.and_then(|kept| wording::remainder("the gap keeps", kept));
    let severity = kept.map_or(Severity::Medium, wording::severity);
    Some(Fault { severity, ..Fault::new(reason, consequence, fix) })
}

/// `k * dt`, or `1 - k * dt` as the weight of the other end.
fn is_proportional(weight: &[Term]) -> bool {
    match weight {
        [one, rest @ ..] if one.factors.is_empty() && one.coefficient == 1.0 => {
            all_of_order(rest, 1)
        }
        _ => all_of_order(weight, 1),
    }
}
